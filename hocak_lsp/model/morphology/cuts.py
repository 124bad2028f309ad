"""Every way that the grammar allows to cut words into head, root and ending."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.estimation import ABLAUT
from hocak_lsp.model.morphology.grammar import Fact, Grammar, Stem, rewrite
from hocak_lsp.model.morphology.prefixes import prefixes_of
from hocak_lsp.model.morphology.suffixes import EDGE, Chain, suffixes_of
from hocak_lsp.model.numeric.arrays import Array, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD


class Sample(NamedTuple):
    text: str
    word: str
    """The attested word that it comes from, if any."""
    fact: Fact | None = None
    """Set for a headword, which has no affixes."""


class _Readings(NamedTuple):
    """Each way to read some bases as a head and a stem's root."""

    stems: list[Stem]
    base: Array
    stem: Array
    head: Array
    weight: Array


class Cuts:
    """`sample`, `stem`, `inflection`, `chain`, `shifted` and `spelling` (the odds of it) have an item for each cut."""

    def __init__(self, grammar: Grammar, samples: list[Sample]) -> None:
        self._grammar = grammar
        self._prefixes, self._suffixes = prefixes_of(grammar), suffixes_of(grammar)
        bases: dict[str, int] = {}
        chains: dict[Chain, int] = {}
        splits = [
            (n, bases.setdefault(base, len(bases)), chains.setdefault(chain, len(chains)), shifted, weight)
            for n, sample in enumerate(samples)
            for base, chain, shifted, weight in self._splits(sample)
        ]
        self.chains = list(chains)
        readings = self._read(list(bases))
        *numbers, weight = np.array(splits).reshape(-1, 5).T
        sample, base, chain, shifted = np.array(numbers, np.intp)
        counts = np.bincount(readings.base, minlength=len(bases))
        split, reading = spread((counts.cumsum() - counts)[base], counts[base])
        inflection = self._prefixes.inflection[readings.head[reading]]
        # A headword has no prefixes.
        kept = (inflection == 0) | np.array([s.fact is None for s in samples], bool)[sample[split]]
        split, reading = split[kept], reading[kept]
        self.sample, self.chain, self.shifted = sample[split], chain[split], shifted[split]
        self.stems, self.stem, self.inflection = readings.stems, readings.stem[reading], inflection[kept]
        self.spelling = weight[split] * (readings.weight * self._prefixes.weights[readings.head])[reading]

    def _splits(self, sample: Sample) -> Iterator[tuple[str, Chain, bool, float]]:
        """Each base, with any change to its end undone, and the chain after it."""
        text, grammar, suffixes = sample.text, self._grammar, self._suffixes
        for end in range(len(text) if sample.fact else 1, len(text) + 1):
            written = text[:end]
            for chain, weight in suffixes.read(text[end:], suffixes.final(written)):
                triggers = suffixes.triggers[chain[0] if chain else EDGE]
                undone = [(written[: -len(c.new)] + c.old, c) for c in grammar.changes if written.endswith(c.new)]
                for base, ablaut in [(written, False), *((base, change.ablaut) for base, change in undone)]:
                    for form, plain, shifted in grammar.alternants(base, ABLAUT):
                        if form == written and (odds := plain + (shifted - plain) * triggers) > 0:
                            yield base, chain, ablaut, weight * odds

    def _read(self, bases: list[str]) -> _Readings:
        grammar, readings, frames = self._grammar, self._prefixes.readings, self._prefixes.frame.tolist()
        longest = max(map(len, readings))
        parts = [
            (n, heads, base[at:], at)
            for n, base in enumerate(bases)
            for at in range(min(len(base), longest + 1))
            if (heads := readings.get(base[:at]))
        ]
        bound = list(dict.fromkeys(root for _, _, root, at in parts if at))
        free = defaultdict(list)
        for source, root in zip(*rewrite(grammar.roots["free"], bound)[:2], strict=True):
            free[root].append(bound[source])
        unbound, roots = defaultdict(list), list(free)
        for source, form, weight in zip(*rewrite(grammar.roots["bound"], roots), strict=True):
            if form in free[roots[source]]:
                unbound[form].append((roots[source], weight))
        stems: list[Stem] = []

        @cache
        def number(frame: int, root: str) -> int:
            stem = Stem(*grammar.frames[frame], root)
            if "-" in root or "." in root or not grammar.allows(stem):
                return -1
            stems.append(stem)
            return len(stems) - 1

        rows = [
            (n, stem, head, weight)
            for n, heads, written, at in parts
            for head in heads
            for root, weight in (unbound[written] if at and not frames[head] else ((written, 1.0),))
            if (stem := number(frames[head], root)) >= 0
        ]
        *numbers, weights = np.array(rows).reshape(-1, 4).T
        base, stem_numbers, head_numbers = np.array(numbers, np.intp)
        return _Readings(stems, base, stem_numbers, head_numbers, weights)


def short_enough(samples: Iterable[Sample]) -> list[Sample]:
    return [sample for sample in samples if 0 < len(sample.text) <= LONGEST_WORD // 2]


def possible_stems(grammar: Grammar, samples: Iterable[Sample]) -> list[Stem]:
    """The stem of every cut of these samples."""
    if not (samples := short_enough(samples)):
        return []
    cuts = Cuts(grammar, samples)
    return [cuts.stems[number] for number in np.unique(cuts.stem).tolist()]
