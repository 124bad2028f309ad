"""From the cuts of a corpus to P(stem, inflection), for all the pairs that were never seen as well.

A stem's class is hidden, and is estimated by EM from its prefixes and first suffixes. Its inflections are those of its
class, leaning towards the single prefixes that it was seen with, and then towards the very chains.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.estimation import ABLAUT, CORPUS_PRIOR, NEGLIGIBLE, PSEUDOCOUNT, ROUNDS, STEM_PRIOR
from hocak_lsp.model.morphology.grammar import Fact, Grammar, Stem
from hocak_lsp.model.morphology.prefixes import prefixes_of
from hocak_lsp.model.morphology.suffixes import EDGE, Chain, suffixes_of
from hocak_lsp.model.numeric.arrays import Array

_DISCOUNT = 0.5
"""Taken from a stem's first word, which may be a typo."""


class Cut(NamedTuple):
    word: str
    """Empty for a dictionary's headword."""
    stem: Stem
    inflection: int
    chain: Chain | None
    """None where the stem is listed, rather than used."""
    shifted: bool
    """The stem shows ablaut."""
    share: float


class Paradigms:
    """Arrays have a row for each of `stems`."""

    def __init__(self, grammar: Grammar, cuts: Sequence[Cut], facts: Mapping[Stem, Fact]) -> None:
        self.grammar, self.prefixes, self.suffixes = grammar, prefixes_of(grammar), suffixes_of(grammar)
        self.cuts = cuts
        listed = dict.fromkeys(grammar.stems, 1.0)
        for cut in cuts:
            if cut.chain is None:
                listed[cut.stem] = min(1, listed.get(cut.stem, 0) + cut.share)
        used = [cut for cut in cuts if cut.chain is not None]
        self.stems = sorted({*listed, *(cut.stem for cut in used)})
        self.facts = [grammar.stems.get(s) or (facts.get(s) if s in listed else None) for s in self.stems]
        numbers = {stem: n for n, stem in enumerate(self.stems)}
        frames = {frame: n for n, frame in enumerate(grammar.frames)}
        self.frame = np.array([frames[stem[:2]] for stem in self.stems], np.intp)

        rows = [(numbers[c.stem], c.inflection, c.chain[0] if c.chain else EDGE, c.shifted) for c in used]
        self._stem, self._inflection, self._suffix, shifted = np.array(rows, np.intp).reshape(-1, 4).T
        self._share = np.array([cut.share for cut in used])
        self.seen = self._tally(self._stem, self._inflection, self._share, len(self.stems), len(self.prefixes.prior))
        """Stem × inflection: how many words."""
        self.words = self.seen.sum(1)
        self.support = self.words + np.array([listed.get(stem, 0) for stem in self.stems])
        self.odds = self.support - _DISCOUNT * np.minimum(self.support, 1)
        self.odds /= max(self.odds.sum(), 1)

        self.classes, self.by_class = self._classify()
        self.ablaut = self._ablaut(shifted)
        self.chains: dict[Chain, Array] = defaultdict(lambda: np.zeros(len(grammar.agreements)))
        """Each chain's count by agreement."""
        agreements = self.agreements(self._stem, self._inflection) * self._share[:, None]
        for cut, counts in zip(used, agreements, strict=True):
            self.chains[cut.chain or ()] += counts

    def inflections(self) -> Array:
        """P(inflection | stem)."""
        values, words = self.prefixes.values, self.words[:, None].astype(np.float32)
        seen = self.seen.astype(np.float32)
        odds = (self.classes @ self.by_class).astype(np.float32)
        expected = odds @ values + 1e-9
        odds *= np.exp(np.log((seen @ values / expected + STEM_PRIOR) / (words + STEM_PRIOR)) @ values.T)
        odds *= STEM_PRIOR / odds.sum(1, keepdims=True)
        result: Array = (odds + seen) / (words + STEM_PRIOR)
        return result

    def agreements(self, stems: Array, inflections: Array) -> Array:
        """P(agreement | stem, inflection) for each pair."""
        classes = self.classes[stems] * self.by_class.T[inflections]
        return self.agreeing(classes / classes.sum(1, keepdims=True), inflections)

    def agreeing(self, classes: Array, inflections: Array) -> Array:
        """Weights by class, summed into weights by the agreement that each class has with these inflections."""
        size = len(self.grammar.agreements)
        rows = np.arange(len(classes)).repeat(classes.shape[1])
        return self._tally(rows, self.prefixes.agreement.T[inflections].ravel(), classes.ravel(), len(classes), size)

    def _classify(self) -> tuple[Array, Array]:
        """P(class | stem) and P(inflection | class)."""
        grammar, prefixes, suffixes = self.grammar, self.prefixes, self.suffixes
        shares = np.array([c.share for c in grammar.classes])
        given = np.tile((shares > 0) * 1.0, (len(self.stems), 1))
        for n, fact in enumerate(self.facts):
            if fact and fact.classes:
                # A dictionary's label may be wrong, but the grammar's own table is not.
                doubt = 0 if self.stems[n] in grammar.stems else PSEUDOCOUNT
                given[n] = [1 if c.name in fact.classes else doubt * (c.share > 0) for c in grammar.classes]
        possible = prefixes.taken + NEGLIGIBLE
        first = suffixes.allowed[:, EDGE] + NEGLIGIBLE
        by_frame = np.tile(shares + NEGLIGIBLE, (len(grammar.frames), 1))
        by_class, by_agreement = possible * prefixes.prior, first
        agreement = prefixes.agreement.T[self._inflection]
        for _ in range(ROUNDS):
            by_class, by_agreement = _normalised(by_class), _normalised(by_agreement)
            fits = np.log(by_class.T[self._inflection] * by_agreement[agreement, self._suffix[:, None]])
            evidence = np.zeros(given.shape)
            np.add.at(evidence, self._stem, fits * self._share[:, None])
            evidence += np.log(given * by_frame[self.frame] + 1e-300)
            classes = _normalised(np.exp(evidence - evidence.max(1, keepdims=True)))

            by_frame = np.tile(shares + NEGLIGIBLE, (len(grammar.frames), 1))
            np.add.at(by_frame, self.frame, classes * np.minimum(self.support, 1)[:, None])
            counts = classes.T @ self.seen
            singly = _normalised(counts + CORPUS_PRIOR * _normalised(possible * prefixes.prior)) @ prefixes.values
            by_class = counts + CORPUS_PRIOR * _normalised(possible * np.exp(np.log(singly) @ prefixes.values.T))
            by_agreement = first.copy()
            np.add.at(by_agreement, (agreement, self._suffix[:, None]), classes[self._stem] * self._share[:, None])
            by_agreement *= first
        return classes, _normalised(by_class)

    def _ablaut(self, shifted: Array) -> Array:
        """P(the stem ablauts), if it ends so that it can. Only a suffix that mostly triggers it tells against."""
        tested = self._share * np.where(shifted, 1, np.array(self.suffixes.triggers)[self._suffix].round())
        yes, all_ = (np.bincount(self._stem, weights, len(self.stems)) for weights in (tested * shifted, tested))
        ablaut: Array = (yes + ABLAUT) / (all_ + 1)
        for n, fact in enumerate(self.facts):
            if fact and fact.ablaut is not None:
                ablaut[n] = fact.ablaut
        return ablaut

    @staticmethod
    def _tally(rows: Array, columns: Array, weights: Array, height: int, width: int) -> Array:
        return np.bincount(rows * width + columns, weights, height * width).reshape(height, width).astype(float)


def _normalised(weights: Array) -> Array:
    result: Array = weights / weights.sum(-1, keepdims=True)
    return result
