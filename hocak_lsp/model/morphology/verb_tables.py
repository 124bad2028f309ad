"""Compiles the conjugations and their mistakes into the arrays that `verbs` reads."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from hocak_lsp.model.morphology.conjugation import Conjugation, Conjugator
from hocak_lsp.model.morphology.grammar import Stem
from hocak_lsp.model.morphology.lookup import compile_entries
from hocak_lsp.model.morphology.paradigms import Paradigms
from hocak_lsp.model.morphology.prefixes import hashes_of
from hocak_lsp.model.morphology.regularising import Regularised
from hocak_lsp.model.numeric.arrays import Array, prefixed
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.text.orthography import unmarked


def compile_verbs(
    paradigms: Paradigms,
    conjugator: Conjugator,
    verbs: Sequence[Conjugation],
    mistakes: Sequence[Regularised],
    silent: Collection[Stem],
) -> dict[str, Array]:
    grammar = paradigms.grammar
    by_stem: dict[str, list[object]] = defaultdict(list)
    entries = []
    for number, verb in enumerate(verbs):
        citation = conjugator.citation(verb.stem)
        for text in dict.fromkeys([citation, *(grades.plain for grades in verb.bases.values() if verb.irregular)]):
            by_stem[text].append(number)
        meaning = "" if paradigms.stems[verb.stem] in silent else _meaning(paradigms, verb)
        stem_class = grammar.classes[paradigms.classes[verb.stem].argmax()].name
        entries.append((citation, meaning, stem_class, verb.irregular, verb.bases, list(verb.forms.items())))
    by_base: dict[str, list[object]] = defaultdict(list)
    for mistake in mistakes:
        by_base[unmarked(mistake.text)].append(mistake)
    persons = [(person.name, person.phrase, person.prefix, person.basic) for person in grammar.persons]
    return prefixed(
        "verbs",
        {
            **compile_entries("entries", entries),
            **compile_entries("grammar", [paradigms.suffixes.tables, persons, grammar.changes]),
            **_indexed("by_stem", by_stem),
            **_indexed("mistakes", by_base),
        },
    )


def _meaning(paradigms: Paradigms, verb: Conjugation) -> str:
    """Not that of a noun that is spelled alike."""
    grammar, fact = paradigms.grammar, paradigms.facts[verb.stem]
    if not fact:
        return ""
    of_a_verb = any(name in person.classes for name in fact.classes for person in grammar.persons)
    return fact.meaning if of_a_verb or not fact.classes else ""


def _indexed(name: str, entries: Mapping[str, object]) -> dict[str, Array]:
    texts = sorted(entries)
    return prefixed(name, KeyTable.compile(hashes_of(texts))) | compile_entries(name, [entries[text] for text in texts])
