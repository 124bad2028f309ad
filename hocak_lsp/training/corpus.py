"""Running text as arrays of word numbers, to be counted whole or with a part held out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import SCRAMBLE
from hocak_lsp.model.prior.context import EDGE

GAP, FOREIGN = 0, 1
"""The numbers of a sentence's edge, and of any word that is not of the language."""

_MOST_NGRAMS = 400_000
"""Of each length. Past this, the rarest are pruned."""


class Corpus(NamedTuple):
    names: Sequence[str]
    """The word for each number."""
    words: Array
    """A token: its number. A GAP comes first, and after each sentence."""
    sources: Array
    """A token: the source that it is from."""
    lines: Array
    """A token: the line that it is on, counted through all sources."""

    def where(self, chosen: Array) -> "Corpus":
        """Only the chosen tokens, with a GAP at each end."""
        chosen = np.append(True, chosen[1:])
        chosen[-1] |= self.words[chosen][-1] != GAP
        return Corpus(self.names, self.words[chosen], self.sources[chosen], self.lines[chosen])

    def parts(self, count: int) -> Array:
        """A token: which of so many parts it is in. Lines are dealt out in turn, if that gives each part its share."""
        dealt: Array = self.lines % count
        if np.bincount(dealt, minlength=count).min() * count * 4 > len(dealt):
            return dealt
        return np.arange(len(dealt)) * count // len(dealt)

    def distinct(self) -> Array:
        """The tokens that are the first of their word between its two neighbours in their source.

        Counting these keeps a formulaic source, such as weather reports, from outweighing the others.
        """
        tokens = (self.words > FOREIGN).nonzero()[0]
        key = self.sources[tokens].astype(np.uint64)
        for offset in (-1, 0, 1):
            key = key * SCRAMBLE + self.words[tokens + offset].astype(np.uint64)
        found: Array = tokens[np.sort(np.unique(key, return_index=True)[1])]
        return found

    def ngrams(self, order: int, weights: Array) -> dict[tuple[str, ...], float]:
        """The counts of n-grams from pairs up to `order` words, by their sources' weights, damped by a logarithm."""
        counts: dict[tuple[str, ...], float] = {}
        names = np.array([EDGE, *self.names[1:]], object)
        start = (self.words[:-1] != FOREIGN).nonzero()[0]
        key = self.words[start].astype(np.uint64)
        for length in range(2, order + 1):
            goes_on = (self.words[start + length - 2] != GAP) | (length == 2)
            start, key = start[goes_on], key[goes_on]
            last = self.words[start + length - 1]
            start, key = start[last != FOREIGN], (key * SCRAMBLE + last.astype(np.uint64))[last != FOREIGN]
            _, first, kind = np.unique(key, return_index=True, return_inverse=True)
            count = np.bincount(kind, weights[self.sources[start + 1]], len(first))
            kept = count > np.sort(count)[-_MOST_NGRAMS] if len(count) > _MOST_NGRAMS else count > 0
            spelled = names[self.words[start[first[kept], None] + np.arange(length)]]
            damped = np.where(count > 4, 4 + 4 * np.log(np.maximum(count, 4) / 4), count)
            counts.update(zip(map(tuple, spelled.tolist()), damped[kept].round(2).tolist(), strict=True))
        return counts
