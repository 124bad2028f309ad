"""From senses to a glossary's entries. Senses of one spelling are one entry if their meanings share a main word.

Senses come from measured/senses.tsv and from what people write into other tables. A meaning in words.tsv replaces all
others of its word. One in stems.tsv is the wording of the entry that it agrees with, and goes first if there is none.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from hocak_lsp.model.morphology.grammar import Grammar
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.citing import title_of
from hocak_lsp.packs.english_terms import alternatives, gist, main_terms, terms
from hocak_lsp.packs.glossary import BY_HAND, ENDING, GRAMMAR, Lexeme
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.senses import BOUND, COGNATES, FIRST, LITERAL, SENSITIVE, UNCITED, Sense
from hocak_lsp.packs.sensitive_meanings import is_sensitive
from hocak_lsp.packs.verb_roots import stem_spellings

_ROOM = 60
"""Letters of an entry's meaning, after which no further source's wording is added."""
_NO_VERB = 3
"""A stem that is glossed so often, and never with a verb's labels, is taken for no verb."""

Forms = Counter[str]


def find_entries(measured: Measured, variants: Variants, withheld: Collection[str]) -> list[tuple[Lexeme, Forms]]:
    """Each entry, with the uses of each word that is known to have it."""
    grammar = measured.induced.grammar if measured.induced else None
    written = [
        Sense(text, word.part_of_speech, word.meaning, marks=frozenset([FIRST]))
        for text, word in measured.words.items()
        if word.meaning
    ]
    replaced = set(variants.usual_of_each([sense.word for sense in written]))
    senses = [*(stem_senses(measured) if measured.senses is None else measured.senses), *_of_grammar(measured)]
    groups: defaultdict[str, list[Sense]] = defaultdict(list)
    for usual, sense in zip(variants.usual_of_each([s.word for s in senses]), senses, strict=True):
        # stems.tsv is written by hand too, and an earlier release's words.tsv had every source's meanings.
        edited = measured.senses is None and sense.source == GRAMMAR and sense.part_of_speech != ENDING
        if (usual not in replaced or edited) and sense.without(withheld):
            groups[usual] += _parted(sense._replace(forms=tuple(f for f in sense.forms if f[0] not in replaced)))
    for sense in written:
        groups[variants.usual(sense.word)] += _parted(sense)
    return [entry for word in sorted(groups) for entry in _entries(groups[word], measured, grammar)]


def stem_senses(measured: Measured) -> list[Sense]:
    """A pack from before senses.tsv has these in induced-stems.tsv."""
    if not (induced := measured.induced):
        return []
    spellings = stem_spellings(induced)
    found = {
        spellings[stem]: fact.meaning for stem, fact in induced.facts.items() if stem in spellings and fact.meaning
    }
    return [Sense(word, "", meaning, marks=frozenset([UNCITED])) for word, meaning in sorted(found.items())]


def classes_of(part_of_speech: str, grammar: Grammar) -> tuple[str, ...]:
    """The grammar's classes that a stem with this part of speech may be of."""
    parts = [part.strip() for part in part_of_speech.lower().split(",")]
    return tuple(c.name for c in grammar.classes if any(part.startswith(c.labels) for part in parts))


def _of_grammar(measured: Measured) -> Iterator[Sense]:
    """Its stems, and those of its endings that sources write as words of their own."""
    if not (induced := measured.induced):
        return
    spellings = stem_spellings(induced)
    for stem, fact in induced.grammar.stems.items():
        if fact.meaning and stem not in induced.silent:
            yield Sense(spellings[stem], "", fact.meaning, GRAMMAR)
    for suffix in induced.grammar.suffixes:
        for form in dict.fromkeys(shape.form for shape in suffix.shapes):
            if suffix.meaning and form in measured.words:
                yield Sense(form, ENDING, suffix.meaning, GRAMMAR, uses=1)


def _parted(sense: Sense) -> list[Sense]:
    """What is fit for a classroom, and what is not. A mark that no part accounts for covers them all."""
    if not is_sensitive(sense.meaning):
        return [sense]
    clauses = _clauses(sense.meaning)
    unfit = [clause for clause in clauses if is_sensitive(clause)] or clauses
    parts = {
        sense.marks - {SENSITIVE}: [clause for clause in clauses if clause not in unfit],
        sense.marks | {SENSITIVE}: unfit,
    }
    return [sense._replace(meaning="; ".join(own), marks=marks) for marks, own in parts.items() if own]


def _entries(senses: list[Sense], measured: Measured, grammar: Grammar | None) -> Iterator[tuple[Lexeme, Forms]]:
    """Of one spelling. The meaning of a bound or cognate form counts only where there is no other."""
    for weak in (BOUND, COGNATES):
        if any(weak not in sense.marks and sense.part_of_speech != ENDING for sense in senses):
            senses = [sense for sense in senses if weak not in sense.marks]
    senses.sort(
        key=lambda s: (
            not _goes_first(s),
            not _is_listed_stem(s),
            s.part_of_speech == ENDING or s.meaning.isdigit(),
            -s.uses,
        )
    )
    groups: list[list[Sense]] = []
    for sense in senses:
        # A dictionary that gives "sing; song" as one entry joins the glosses' two.
        same = [group for group in groups if _is_same(sense, group)]
        joined = same if ";" in sense.meaning else same[:1]
        groups = [group for group in groups if group not in joined]
        groups.append(sorted([sense, *(other for group in joined for other in group)], key=senses.index))
    groups.sort(key=lambda group: senses.index(group[0]))
    for group in groups:
        forms: Forms = Counter()
        for sense in group:
            forms.update(dict(sense.forms))
        yield _lexeme(group, measured, grammar, alone=len(groups) == 1), forms


def _goes_first(sense: Sense) -> bool:
    return FIRST in sense.marks or not (sense.source or UNCITED in sense.marks)


def _is_listed_stem(sense: Sense) -> bool:
    return sense.source == GRAMMAR and sense.part_of_speech != ENDING


def _is_same(sense: Sense, group: Sequence[Sense]) -> bool:
    """A source that gives two classes has two entries: dance the verb, and dance the noun."""
    apart = {SENSITIVE, LITERAL}
    if sense.marks & apart != group[0].marks & apart or any(
        other.source == sense.source
        and len({other.part_of_speech, sense.part_of_speech} - {""}) > 1
        and sense.source != GRAMMAR
        for other in group
    ):
        return False
    own = gist(sense.meaning).union(alternatives(sense.meaning))
    return any(not own.isdisjoint((*gist(other.meaning), *alternatives(other.meaning))) for other in group)


def _lexeme(group: Sequence[Sense], measured: Measured, grammar: Grammar | None, *, alone: bool) -> Lexeme:
    best = group[0]
    worded = [sense for sense in group if _goes_first(sense)] or ([best] if _is_listed_stem(best) else group)
    words = [sense for sense in group if sense.part_of_speech != ENDING] or group
    given = [sense.part_of_speech for sense in words if sense.part_of_speech]
    sure = next((part for part in given if not part.endswith("?")), "")
    uses = sum(sense.uses for sense in words)
    # A meaning in words.tsv stands for all the word's homonyms, whatever their classes.
    whole = FIRST in best.marks and not best.source
    classes = classes_of(sure or ", ".join(given), grammar) if grammar and not whole else ()
    if grammar and not sure and uses >= _NO_VERB and not (whole or _is_listed_stem(best)):
        classes = tuple(c.name for c in grammar.classes if not c.prefixes)
    sources = (title_of(s.source, measured.titles) if s.source else BY_HAND for s in group)
    return Lexeme(
        word=best.word.replace("-", ""),
        meaning=_wording(sense.meaning for sense in worded) if len(worded) > 1 else best.meaning,
        part_of_speech=sure,
        classes=classes,
        takes_prefixes=not (grammar and classes) or any(c.prefixes for c in grammar.classes if c.name in classes),
        person=_person([sense for sense in group if sense.source != GRAMMAR]),
        sources=tuple(dict.fromkeys(sources)),
        uses=uses,
        after=() if alone else tuple(sorted({stem for sense in group for stem in sense.after})),
        first=_goes_first(best) or (_is_listed_stem(best) and len(group) == 1),
        sensitive=SENSITIVE in best.marks,
        bound=BOUND in best.marks,
        cognates=COGNATES in best.marks,
        literal=LITERAL in best.marks,
    )


def _person(senses: Sequence[Sense]) -> str:
    """A form that is the same for "I" as for anyone is no irregular form."""
    return max(senses, key=lambda sense: sense.uses).person if senses and all(s.person for s in senses) else ""


def _wording(meanings: Iterable[str]) -> str:
    """Each clause that adds a word, while there is room."""
    kept: list[str] = []
    said: set[str] = set()
    for n, meaning in enumerate(meanings):
        for clause in _clauses(meaning):
            if not n or (not said.issuperset(main_terms(clause)) and len("; ".join([*kept, clause])) <= _ROOM):
                told = [terms(other) for earlier in kept for other in alternatives(earlier)]
                kept.append(", ".join(other for other in alternatives(clause) if terms(other) not in told) or clause)
                said |= gist(clause)
    return "; ".join(dict.fromkeys(kept))


def _clauses(meaning: str) -> list[str]:
    return [clause.strip() for clause in meaning.split(";") if clause.strip()]
