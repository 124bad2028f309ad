"""Fills in from the sources what language.toml says of letters, and words what was taken and left out.

A key that is missing, or came from sources and was not edited, gains what `signs` finds. One that a person wrote stays.
The apostrophe's shape is part of every key, so it is only chosen while the pack has no word with one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from typing import NamedTuple
from unicodedata import category

from hocak_lsp.model.language import Language
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.english_weights import listed_log_probabilities, with_english
from hocak_lsp.packs.facts import MOST_LETTERS, Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import Pack
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.text.orthography import APOSTROPHE, is_sign
from hocak_lsp.text.punctuation import Punctuated, Weight
from hocak_lsp.text.tokens import APOSTROPHES, QUOTES, SHAPES
from hocak_lsp.training.signs import Place, Survey

_LEAST_SHARE = 1e-4
"""A letter that is rarer than this among words is a stray, and no part of the alphabet."""
_COMMON = -12.0
"""ln of the share of English text that a word must have for its signs to be English's."""
_UNSEEN_LETTER = 2.0
"""A word that no source has elsewhere is less likely than one that they have once by so many nats a letter."""
_MOST_SHOWN = 8
_GLOTTAL_STOP = "ʔ"


class Found(NamedTuple):
    """For each of these keys of language.toml, what sources have given it."""

    alphabet: str = ""
    initial: str = ""
    final: str = ""
    unheard: str = ""

    @classmethod
    def parse(cls, letters: str) -> "Found":
        return cls(*letters.split(" ")[: len(cls._fields)])

    def text(self) -> str:
        """As the ledger has it."""
        return " ".join(self).rstrip()


class Lettering(NamedTuple):
    facts: Facts
    found: Found
    account: list[str]
    """Lines for the builder."""


def find_letters(
    facts: Facts, sources: Sequence[Source], base: Measured, earlier: Found, english: Pack | None, more: bool = False
) -> Lettering:
    """With `more`, even an alphabet that was edited gains the sources' letters."""
    # The bundled language's signs are settled, whatever a source may do.
    settled = bool(facts.language.alphabet) and facts.language.code == defaults().main
    if not sources or (settled and not (more or earlier.alphabet)):
        return Lettering(facts, earlier, [])
    survey = Survey(() if settled else sources, facts.language.orthography.signs, lambda words: _common(english, words))
    if not (settled or any(facts.language.apostrophe in word for word in base.words)):
        facts = _with_apostrophe(facts, survey, earlier)
    language = facts.language
    earlier = Found(*(text.translate(str.maketrans(language.orthography.letters.shapes)) for text in earlier))
    known, groups = language.alphabet, _groups(language, survey)
    grows = more or set(known) in (set(), set(earlier.alphabet))
    places = {sign: survey.places(shapes, sign in known) for sign, shapes in groups.items()}
    # A letter that was found before and is not there now was taken out on purpose.
    unwanted = set(earlier.alphabet if known else "").difference(known)
    places = {sign: own for sign, own in places.items() if own and (sign in known or grows) and sign not in unwanted}

    found = _found(places, language.apostrophe)
    keys = {key: _gained(facts, key, getattr(earlier, key), getattr(found, key)) for key in Found._fields[1:]}
    draft = replace(language, alphabet=_in_order({*known, *places}), initial=keys["initial"], final=keys["final"])
    letters, strays = _letters(draft, sources)
    found = found._replace(alphabet="".join({*letters, *places}) if grows else "")
    if new := set(found.alphabet).difference(known, unwanted):
        facts = facts.setting("alphabet", _in_order([*known, *sorted(new)]))
    for key, value in reversed(keys.items()):
        if not set(value) <= set(getattr(language, key)):
            facts = facts.setting(key, value)
    together = Found(*("".join(sorted({*old, *own})) for old, own in zip(earlier, found, strict=True)))
    return Lettering(facts, together, list(_account(facts.language, survey, groups, strays if grows else "")))


def _common(english: Pack | None, words: Sequence[str]) -> set[str]:
    logs = listed_log_probabilities(english, words) if english else ()
    return {word for word, likelihood in zip(words, logs, strict=False) if likelihood > _COMMON}


def _with_apostrophe(facts: Facts, survey: Survey, earlier: Found) -> Facts:
    """Its shape is the one that the alphabet was typed with, or else the sources' commonest."""
    stated = facts.stated("apostrophe")
    if not stated and facts.stated("distinct") is None and survey.is_distinct(_GLOTTAL_STOP):
        facts = facts.setting("distinct", _GLOTTAL_STOP)
    shapes = "".join(shape for shape in APOSTROPHES if shape not in facts.language.distinct)
    typed = [x for x in facts.stated("alphabet") or "" if x in shapes and x not in APOSTROPHE + earlier.alphabet]
    if stated and stated not in earlier.alphabet:
        return facts  # A person wrote it.
    shape = "".join(typed[:1]) or stated or survey.commonest(shapes, survey.places(shapes)) or APOSTROPHE
    return facts if shape == facts.language.apostrophe else facts.setting("apostrophe", shape)


def _groups(language: Language, survey: Survey) -> dict[str, str]:
    """The shapes of each sign that the sources have, under the one that the pack writes or would."""
    groups = {language.apostrophe: "".join(shape for shape in APOSTROPHES if shape not in language.distinct)}
    for shapes in SHAPES[1:]:
        if len(own := [shape for shape in shapes if shape in language.alphabet]) < 2:
            groups["".join(own) or survey.commonest(shapes, [Place.INSIDE]) or survey.commonest(shapes, Place)] = shapes
    groups |= {sign: sign for sign in sorted(survey.signs.difference(*groups.values()))}
    key = language.orthography.key
    # One that is ignored, or is a notation for another letter, is already dealt with.
    return {sign: shapes for sign, shapes in groups.items() if sign == key(sign) and survey.seen(shapes, *Place)}


def _found(places: dict[str, list[Place]], apostrophe: str) -> Found:
    """Learners leave signs out, as they do diacritics. An apostrophe that is only inside words may be an elision."""
    places = {sign: own for sign, own in places.items() if not _is_mark(sign)}
    initial, final = ("".join(x for x in places if place in places[x]) for place in (Place.INITIAL, Place.FINAL))
    elides = apostrophe in QUOTES and apostrophe not in initial + final
    return Found("", initial, final, "".join(x for x in places if not (x == apostrophe and elides)))


def _gained(facts: Facts, key: str, earlier: str, found: str) -> str:
    known = "".join(x for x in getattr(facts.language, key) if not _is_mark(x))
    unedited = set(known) == set(earlier) and (known or facts.stated(key) is None)
    return known + "".join(sign for sign in found if sign not in known) if unedited else known


def _is_mark(letter: str) -> bool:
    return category(letter).startswith("M")


def _in_order(letters: Sequence[str] | set[str]) -> str:
    """Marks go first, since after a letter they would be read as part of it."""
    return "".join(sorted(sorted(letters) if isinstance(letters, set) else letters, key=lambda x: not _is_mark(x)))


def _letters(language: Language, sources: Sequence[Source]) -> tuple[str, str]:
    """Those of the sources' words, and the strays."""
    orthography, entries = language.orthography, [entry for source in sources for entry in source.entries]
    texts = (*(line for source in sources for line in source.sentences), *(entry.headword for entry in entries))
    letters = Counter("".join(orthography.keys(sorted({w for text in texts for w in orthography.word.findall(text)}))))
    # A letter may be in few words, but common ones: à and où in French.
    uses: Counter[str] = Counter()
    for entry in (entry for entry in entries if entry.frequency):
        uses.update(dict.fromkeys(orthography.key(entry.headword), entry.frequency))
    few, seldom = _LEAST_SHARE * letters.total(), _LEAST_SHARE * uses.total()
    # A digit or backtick inside a word is a slip, unless it has been taken for a letter.
    usual = Counter(
        {x: n for x, n in letters.items() if not is_sign(x) or x in language.alphabet + language.apostrophe}
    )
    room = MOST_LETTERS - len(set(language.alphabet).difference(usual))
    taken = {x for x, seen in usual.most_common(room) if seen >= few or uses[x] > seldom}
    return "".join(sorted(taken)), "".join(sorted(usual.keys() - taken - set(language.alphabet)))


def _account(language: Language, survey: Survey, groups: dict[str, str], strays: str) -> Iterator[str]:
    yield f"Alphabet: {_spaced(language.alphabet)}"
    left_out = []
    for sign, shapes in groups.items():
        inside = sign in language.alphabet
        free = inside and (_is_mark(sign) or not is_sign(sign))
        allowed = {Place.INITIAL: sign in language.initial, Place.INSIDE: inside, Place.FINAL: sign in language.final}
        seen = {place: words for place in Place if (words := survey.seen(shapes, place))}
        if taken := [_where(place, words) for place, words in seen.items() if allowed[place] or free]:
            others = "".join(shape for shape in shapes if shape != sign and survey.seen(shape, *Place))
            also = f"; also written {_spaced(others)}" if others else ""
            yield f"Taken as a letter: {_spaced(sign)} {', '.join(taken)}{also}"
        left_out += [(sign, place, words) for place, words in seen.items() if not (allowed[place] or free)]
    for place in Place:  # Numbers are told of together.
        if numbers := [each for each in left_out if each[0].isdigit() and each[1] is place]:
            left_out = [each for each in left_out if each not in numbers]
            left_out.append(("".join(x for x, _, _ in numbers), place, set().union(*(w for _, _, w in numbers))))
    for signs, place, words in sorted(left_out, key=lambda each: -len(each[2]))[:_MOST_SHOWN]:
        yield f"Not taken as a letter: {_spaced(signs)} {_where(place, words)}"
    if strays:
        yield f"Too rare for the alphabet: {_spaced(strays)}"
    if left_out or strays:
        yield "To take one, add it to alphabet (and to initial or final) in language.toml, and build --from-scratch"
    own, shapes = language.apostrophe, groups.get(language.apostrophe, "")
    if (usual := survey.commonest(shapes, survey.places(shapes) if shapes else ())).isalpha() and usual != own:
        yield f'Fixes write {own} and these sources {usual}: set apostrophe = "{usual}", and build --from-scratch'


def _where(place: Place, words: set[str]) -> str:
    example = min(words, key=lambda word: (not word.islower(), abs(len(word) - 6), word))
    return f"{place.value} {len(words):,} word{'s' * (len(words) != 1)} ({example})"


def _spaced(letters: str) -> str:
    return " ".join(f"◌{letter}" if _is_mark(letter) else letter for letter in letters)


def without_punctuation(language: Language, sources: Sequence[Source], english: Pack | None) -> Sequence[Source]:
    """Their text less the quotation marks and colons that look like letters, going by their words elsewhere."""
    orthography = language.orthography
    if not orthography.is_ambiguous:
        return sources
    listed = [entry.headword for source in sources for entry in source.entries]
    lines = [orthography.pattern.findall(line) for source in sources for line in source.sentences]
    # A speaker's name before a colon comes again and again.
    written = Counter(word for words in lines for n, word in enumerate(words) if n or word[-1] != ":")
    written.update(2 * orthography.pattern.findall("\n".join(listed)))
    uses: Counter[str] = Counter()
    for key, count in zip(orthography.keys(list(written)), written.values(), strict=True):
        uses[key] += count

    def weigh(forms: list[str]) -> list[Weight]:
        cores = [form.strip(QUOTES + ":") for form in forms]
        # A word with such a sign is no witness for itself.
        counts = [uses[key] - (a != b) for key, a, b in zip(orthography.keys(forms), forms, cores, strict=True)]
        unseen = [-log(total) - _UNSEEN_LETTER * len(core) for core in cores]
        logs = [log(count / total) if count > 0 else other for count, other in zip(counts, unseen, strict=True)]
        return with_english(english, forms, logs, [count > 0 for count in counts])

    total, finder = uses.total(), Punctuated(orthography.pattern, language.apostrophe, weigh)
    cleaned = (finder.blanked("\n".join(s.sentences)).split("\n") if s.sentences else [] for s in sources)
    return [replace(source, sentences=lines) for source, lines in zip(sources, cleaned, strict=True)]
