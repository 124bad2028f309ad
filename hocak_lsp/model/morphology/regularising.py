"""The bases that a beginner builds for an established verb, by a rule that is simpler than the language's.

Such a base is a mistake only if nothing else accounts for it: no source has it, and no other stem or person is at all
likely to be spelled so. The mistakes are then taken out of the bases, so that nothing glosses or offers them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.bases import Bases
from hocak_lsp.model.morphology.conjugation import Conjugation, Conjugator
from hocak_lsp.model.morphology.estimation import POSSIBLE
from hocak_lsp.model.morphology.grammar import Person
from hocak_lsp.model.morphology.paradigms import Paradigms
from hocak_lsp.model.morphology.prefixes import hashes_of, spelled, underlying
from hocak_lsp.model.morphology.verbs import Fault
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD


class Regularised(NamedTuple):
    text: str
    verb: int
    """Among the conjugations."""
    person: int
    fault: Fault
    rival: tuple[str, ...] = ()
    """The form and meaning of a prefix that could make a new verb which is spelled so."""


def regularise(
    paradigms: Paradigms, conjugator: Conjugator, verbs: Sequence[Conjugation], bases: Bases
) -> tuple[list[Regularised], Array]:
    """The mistakes, and which of the bases are spelled like one."""
    tried = [
        Regularised(text, number, person, fault)
        for number, verb in enumerate(verbs)
        for (text, person), fault in _attempts(paradigms, conjugator, verb).items()
        if len(text) <= LONGEST_WORD
    ]
    hashes, prefixes, persons = hashes_of([each.text for each in tried]), paradigms.prefixes, paradigms.grammar.persons
    frames = set(paradigms.grammar.frames)
    readings, numbers = defaultdict(list), {name: n for n, name in enumerate(prefixes.names)}
    for row in np.isin(bases.hashes, hashes).nonzero()[0].tolist():
        stem, inflection = bases.stem.item(row), prefixes.inflection.item(bases.head[row])
        readings[bases.hashes.item(row)].append(
            (stem, inflection, bases.weights[row, : bases.weights.shape[1] // 2].sum())
        )

    def stands(mistake: Regularised, key: int) -> bool:
        if key not in readings:
            return True
        verb, prefix = verbs[mistake.verb], persons[mistake.person].prefix
        least = (
            POSSIBLE * paradigms.odds[verb.stem] * paradigms.classes[verb.stem] @ paradigms.by_class[:, numbers[prefix]]
        )
        for stem, inflection, weight in readings[key]:
            # Any verb may take a prefix that makes a new verb of it, but few do. The sources have to show that one.
            dismissed = stem == verb.stem and (not prefixes.marked[inflection] or prefixes.names[inflection] == prefix)
            if paradigms.seen[stem, inflection] >= 1 / 2 or (weight > least and not dismissed):
                return False
        return True

    def rival(mistake: Regularised, key: int) -> tuple[str, ...]:
        stem = verbs[mistake.verb].stem
        first, onset, _ = paradigms.stems[stem]
        chains = (
            prefixes.inflections[n] for own, n, _ in readings.get(key, ()) if own == stem and not prefixes.marked[n]
        )
        # Only where some verbs do begin so.
        usual = (p for chain in chains for p in chain[:1] if (f"{p.form}-{first}".strip("-"), onset) in frames)
        return next(((prefix.form, prefix.meaning) for prefix in usual), ())

    kept = [(each, key) for each, key in zip(tried, hashes.tolist(), strict=True) if stands(each, key)]
    mistaken = np.isin(bases.hashes, np.array([key for _, key in kept], np.uint64))
    return [each._replace(rival=rival(each, key)) for each, key in kept] + _without_ablaut(paradigms, verbs), mistaken


def _without_ablaut(paradigms: Paradigms, verbs: Sequence[Conjugation]) -> list[Regularised]:
    """These bases are right, but not before an ending that triggers ablaut."""
    rows = {person.prefix: number for number, person in enumerate(paradigms.grammar.persons)}
    return [
        Regularised(plain, number, rows[prefix], Fault.ABLAUT)
        for number, verb in enumerate(verbs)
        for prefix, (plain, shifted) in verb.bases.items()
        if shifted not in ("", plain) and prefix in rows
    ]


def _attempts(paradigms: Paradigms, conjugator: Conjugator, verb: Conjugation) -> dict[tuple[str, int], Fault]:
    """By base and row of persons.tsv. Where two faults give the same base, the first is kept."""
    found: dict[tuple[str, int], Fault] = {}
    right = {text for grades in verb.bases.values() for text in grades} | {conjugator.citation(verb.stem)}
    for number in verb.forms:
        person = paradigms.grammar.persons[number]
        if person.prefix and person.prefix in verb.bases and person.basic:
            if not verb.irregular:
                right.update(conjugator.spellings(verb.stem, person.prefix))
            for text, fault in _regular_bases(paradigms, conjugator, verb, person):
                if text not in right:
                    found.setdefault((text, number), Fault.IRREGULAR if verb.irregular else fault)
    return found


def _regular_bases(
    paradigms: Paradigms, conjugator: Conjugator, verb: Conjugation, person: Person
) -> Iterator[tuple[str, Fault]]:
    grammar, stem, (first, onset, root) = paradigms.grammar, verb.stem, paradigms.stems[verb.stem]
    frame, forms = conjugator.citation(stem).removesuffix(root), {p.name: p for p in grammar.prefixes}
    roots = [*conjugator.roots(stem, bound=True), *([] if frame else conjugator.roots(stem, bound=False))]

    def before(prefix: str) -> list[str]:
        return [spelled(forms[prefix].form.lower()) + frame + text for text in roots]

    unchanged = Fault.CLASS if onset and paradigms.prefixes.changes(first, person.prefix, onset) else Fault.JOINING
    inside = first and forms[person.prefix].slot >= 0
    yield from ((text, Fault.PLACE if inside else unchanged) for text in before(person.prefix))
    joined = spelled(underlying(first, [forms[person.prefix]], onset)).lower()
    yield from ((joined + text, unchanged) for text in roots)
    if verb.irregular:
        yield from ((text, Fault.IRREGULAR) for text in conjugator.spellings(stem, person.prefix))
    elif unchanged == Fault.CLASS:
        yield from ((paradigms.prefixes.head(first, person.prefix, "") + onset + text, Fault.CLASS) for text in roots)
    elif (
        (first, root[:2]) in grammar.frames and not onset and paradigms.prefixes.changes(first, person.prefix, root[:2])
    ):
        yield from (
            (paradigms.prefixes.head(first, person.prefix, root[:2]) + text[2:], Fault.OTHER_CLASS) for text in roots
        )
    # A beginner knows the prefixes of the class that persons.tsv has first, and uses them for all.
    usual = next(other for other in grammar.persons if other.name == person.name)
    if usual.prefix and usual.prefix not in verb.bases and not verb.irregular:
        yield from ((text, Fault.SERIES) for text in (*before(usual.prefix), *conjugator.spellings(stem, usual.prefix)))
