"""The senses that each source gives: by its dictionary entries, and by the stems of its glossed words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from hocak_lsp.model.morphology.grammar import Grammar
from hocak_lsp.packs.english_terms import gist
from hocak_lsp.packs.facts import CONTROL, Facts
from hocak_lsp.packs.senses import BOUND, COGNATES, LITERAL, SENSITIVE, Sense
from hocak_lsp.packs.sources.glosses import Morpheme, read_gloss
from hocak_lsp.packs.sources.records import Entry, Source
from hocak_lsp.text.orthography import composed
from hocak_lsp.training.gathering import OPTIONAL

LONGEST_PHRASE = 4
"""Words. A longer headword is a sentence, which a pack does not keep."""
_LONGEST_MEANING = 120
"""Letters."""
_VERB, _NOUN = "verb", "noun"
_ABBREVIATED = {"n": _NOUN, "v": _VERB, "vt": _VERB, "vi": _VERB, "adj": "adjective", "adv": "adverb"}
_CLASS = re.compile(
    r"(?:,? \((?P<short>[vn])\.?\)|[,;] (?P<mark>v|n|tr|intr)\.(?: ?(?:& )?(?:in)?tr\b\.?)*)(?=$|[,; ])"
)
"""As dictionaries write it within a meaning: wash, v.tr.; neck (n.)"""
_NUMBERED = re.compile(r" \(\d+\).*")


def find_senses(source: Source, facts: Facts, restricted: Collection[str]) -> list[Sense]:
    """They have no label yet. Rows that say the same are one."""
    found: dict[tuple[str, ...], Sense] = {}
    for sense in (*_listed(source.entries, facts), *_glossed(source, facts, restricted)):
        if earlier := found.get(key := (sense.word, sense.meaning, sense.person)):
            forms = tuple((dict(earlier.forms) | dict(sense.forms)).items())
            part_of_speech = ", ".join(dict.fromkeys(filter(None, (earlier.part_of_speech, sense.part_of_speech))))
            sense = sense._replace(part_of_speech=part_of_speech, forms=forms, marks=earlier.marks & sense.marks)
        found[key] = sense
    return list(found.values())


def _listed(entries: Sequence[Entry], facts: Facts) -> Iterator[Sense]:
    key, find = facts.language.orthography.key, facts.language.orthography.word.findall
    for entry in entries:
        if entry.restricted or not (entry.meaning or entry.cognates) or (entry.doubtful and _is_affix(entry)):
            continue
        part_of_speech, meaning = _tidy(entry.part_of_speech, entry.meaning)
        marks = {SENSITIVE: entry.sensitive, BOUND: entry.doubtful, COGNATES: not meaning}
        # "ball joint > shoulder (2)" is a set whose meaning has shifted, and the second of that name.
        meaning = meaning or _short(_NUMBERED.sub("", entry.cognates.rpartition(">")[2]))
        if not meaning or (marks[COGNATES] and (entry.sensitive or entry.doubtful)):
            continue
        forms = tuple((key(form), 0) for form in entry.forms if find(form) == [form])
        for text in dict.fromkeys((OPTIONAL.sub("", entry.headword), entry.headword)):
            if 0 < len(words := find(text)) <= LONGEST_PHRASE:
                own = frozenset(mark for mark, has in marks.items() if has)
                yield Sense(key(" ".join(words)), part_of_speech, meaning, marks=own, forms=forms)


def _is_affix(entry: Entry) -> bool:
    return bool(re.search("fix|clitic", entry.part_of_speech, re.IGNORECASE))


def _tidy(part_of_speech: str, meaning: str) -> tuple[str, str]:
    """A class that is written within the meaning is taken out of it, and stands in for a missing or doubted one."""
    if not re.search(r"\w", meaning):
        return part_of_speech, ""
    within = [_NOUN if (found["short"] or found["mark"]) == "n" else _VERB for found in _CLASS.finditer(meaning)]
    if within and (not part_of_speech or part_of_speech.endswith("?")):
        part_of_speech = ", ".join(dict.fromkeys(within))
    part_of_speech = _short(part_of_speech).lower()
    return _ABBREVIATED.get(part_of_speech.rstrip("."), part_of_speech), _short(
        _CLASS.sub("", meaning).replace("sth.", "something")
    )


def _short(meaning: str) -> str:
    """The first senses that fit."""
    meaning = composed(" ".join(CONTROL.sub(" ", meaning).split()))
    if len(meaning) <= _LONGEST_MEANING:
        return meaning
    fitting = meaning[:_LONGEST_MEANING]
    return fitting.rpartition(";")[0] or f"{fitting.rpartition(' ')[0] or fitting}…"


@dataclass
class _Seen:
    uses: int = 0
    verb: bool = False
    forms: Counter[str] = field(default_factory=Counter)
    after: set[str] = field(default_factory=set)


def _glossed(source: Source, facts: Facts, restricted: Collection[str]) -> Iterator[Sense]:
    seen: defaultdict[Morpheme, _Seen] = defaultdict(_Seen)
    orthography, affixes, before = facts.language.orthography, _Affixes(facts.grammar), ""
    key, find = orthography.key, orthography.word.findall
    for written, segmented, text in source.glossed:
        word, gloss = orthography.trimmed(key(written)), read_gloss(segmented, text)
        spelled = (m._replace(form=key(" ".join(find(m.form.replace("_", " "))))) for m in gloss.morphemes)
        stems = affixes.stems([morpheme for morpheme in spelled if morpheme.form])
        if not stems or any(part in restricted for part in word.split()):
            before = ""
            continue
        if len(stems) > 1:
            for stem in (stem for stem in stems if stem is stems[0] or stem.form not in affixes.suffixes):
                seen[stem].uses += 1
            stems = [Morpheme("-".join(stem.form for stem in stems), " + ".join(s.meaning for s in stems), "")]
        own = seen[stems[0]]
        own.uses, own.verb = own.uses + 1, own.verb or gloss.verb
        if word:
            own.forms[word] += 1
            # A capital is the sign of a sentence's start.
            own.after.update([before] if before and written.islower() else [])
        before = stems[0].form.rpartition(" ")[2]
    for morpheme, own in seen.items():
        compound = "-" in morpheme.form
        if morpheme.form.count(" ") < LONGEST_PHRASE and (own.forms or not compound):
            yield Sense(
                morpheme.form,
                _VERB if (own.verb or morpheme.meaning.startswith("be ")) and not compound else "",
                _short(morpheme.meaning),
                uses=own.uses,
                marks=frozenset([LITERAL] * compound),
                person=morpheme.person,
                forms=tuple(sorted(own.forms.items())),
                after=tuple(sorted(own.after)),
            )


class _Affixes:
    """Those of the grammar, which a gloss may give in words: -eja, there."""

    def __init__(self, grammar: Grammar | None) -> None:
        self.suffixes: defaultdict[str, set[str]] = defaultdict(set)
        for suffix in grammar.suffixes if grammar else ():
            for shape in suffix.shapes:
                self.suffixes[shape.form] |= gist(suffix.meaning) | {*suffix.meaning.replace(",", "").split()}
        forms = (
            [*(p.form.lower() for p in grammar.prefixes), *(first for first, _ in grammar.frames)] if grammar else []
        )
        self._prefixes = set(forms)

    def stems(self, morphemes: list[Morpheme]) -> list[Morpheme]:
        rest = [m for m in morphemes[1:] if gist(m.meaning).isdisjoint(self.suffixes.get(m.form, ()))]
        return rest if rest and morphemes[0].form in self._prefixes else morphemes[:1] + rest
