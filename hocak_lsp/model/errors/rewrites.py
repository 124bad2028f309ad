"""Errors of several letters at once: oo for aa, a syllable left out or typed twice.

Each rewrite is listed under the typed letters that it leaves, with the letter before them. `undo` finds those in a
typed word and puts back what was meant. The search then takes each such spelling as it takes a typed word, so a rewrite
combines with any other error.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.alphabet import END, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, narrow, part, prefixed, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch, fetch

LONGEST_SIDE = 3
ANY_REWRITE = 10.0
"""The cost of one that nothing speaks for. Edits of single letters explain a word as well, so it is not listed."""


class Rewrite(NamedTuple):
    meant: str
    typed: str
    after: Array
    """Its cost, by the key typed before it."""
    before: Array
    """What the key typed after it adds to that."""


class Undone(NamedTuple):
    """Typed words with one rewrite undone."""

    word: Array
    spelled: Batch
    cost: Array

    def take(self, chosen: Array) -> "Undone":
        return Undone(self.word[chosen], self.spelled.take(chosen), self.cost[chosen])


class Rewrites:
    def __init__(self, keys: Alphabet, arrays: Arrays) -> None:
        self._keys, self._arrays, self._meant = keys, arrays, part("meant", arrays)
        self._sizes: list[int] = arrays["sizes"].tolist()

    @staticmethod
    def compile(keys: Alphabet, rewrites: Iterable[Rewrite]) -> dict[str, Array]:
        kept = [rewrite for rewrite in rewrites if rewrite.after.min() + rewrite.before.min() < ANY_REWRITE]
        entries = sorted(
            (_code(keys, [left, *map(keys.symbol, typed)]), number, round(max(after[left], 0) * UNIT))
            for number, (_, typed, after, before) in enumerate(kept)
            for left in (after + before.min() < ANY_REWRITE).nonzero()[0].tolist()
        )
        codes, numbers, costs = np.array(entries, np.int64).reshape(-1, 3).T
        before = np.array([rewrite.before for rewrite in kept]).reshape(-1, keys.size)
        return {
            "codes": codes.copy(),
            "numbers": narrow(numbers),
            "costs": narrow(costs),
            "before": np.clip(np.rint(before * UNIT), -100, 100).astype(np.int8),
            "sizes": np.unique([len(rewrite.typed) for rewrite in kept]).astype(np.int8),
            "typed": np.array([len(rewrite.typed) for rewrite in kept], np.int8),
            **prefixed("meant", Batch.of([rewrite.meant for rewrite in kept]).stored()),
        }

    def undo(self, typed: Batch) -> Undone | None:
        """Each way to undo one rewrite in each word."""
        if not self._sizes:
            return None
        # An END stands before each word and after it. Place n is just after symbol n.
        places, arrays = len(typed.points) + len(typed), self._arrays
        symbols = np.full(places + LONGEST_SIDE + 1, END, np.int64)
        symbols[typed.places + 1] = self._keys.symbols(typed.points)
        codes = [symbols[:places] + self._keys.size]
        for more in range(1, self._sizes[-1] + 1):
            codes.append(codes[-1] * self._keys.size + symbols[more : more + places])
        wanted = np.concatenate([codes[size] for size in self._sizes])
        first = arrays["codes"].searchsorted(wanted)
        if not len(hit := (arrays["codes"].take(first, mode="clip") == wanted).nonzero()[0]):
            return None
        match, entry = spread(first[hit], arrays["codes"].searchsorted(wanted[hit], "right") - first[hit])
        place, number = hit[match] % places, arrays["numbers"][entry].astype(np.intp)
        size = arrays["typed"][number].astype(np.intp)
        cost = (arrays["costs"][entry].astype(np.float32) + arrays["before"][number, symbols[place + size + 1]]) / UNIT
        word = (typed.ends + np.arange(len(typed))).searchsorted(place)
        kept = (cost < ANY_REWRITE).nonzero()[0]
        spelled = _spliced(typed, word[kept], (place - word)[kept], size[kept], fetch(self._meant, number[kept]))
        undone = Undone(word[kept], spelled, np.maximum(cost[kept], 0))
        usable = ((spelled.lengths > 0) & (spelled.lengths <= LONGEST_WORD)).nonzero()[0]
        return undone.take(usable) if len(usable) else None


def _code(keys: Alphabet, symbols: list[int]) -> int:
    """The symbols as the digits of a number, after a 1 that tells how many there are."""
    code = 1
    for symbol in symbols:
        code = code * keys.size + symbol
    return code


def _spliced(words: Batch, word: Array, at: Array, size: Array, middles: Batch) -> Batch:
    """Each chosen word, with a middle in place of `size` letters from this index of `words.points`."""
    starts = np.column_stack((words.starts[word], middles.starts + len(words.points), at + size))
    lengths = np.column_stack((at - words.starts[word], middles.lengths, words.ends[word] - at - size))
    letters = spread(starts.ravel(), lengths.ravel())[1]
    return Batch(np.concatenate((words.points, middles.points))[letters], lengths.sum(1))
