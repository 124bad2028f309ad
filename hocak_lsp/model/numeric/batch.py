"""Many words as one array of letters, so that a model looks at all of them in a few numpy calls.

A word's hash is the sum of letter × BASE^position, modulo 2^64. The hash of any beginning, ending or deletion of a word
then follows from running sums, and no substring is ever built.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, narrow, spread

LONGEST_WORD = 100

_BASE = 0x9E3779B97F4A7C15
POWERS = np.array([pow(_BASE, n + 1, 2**64) for n in range(2 * LONGEST_WORD)], np.uint64)
SHIFTS = np.array([pow(_BASE, -n, 2**64) for n in range(2 * LONGEST_WORD)], np.uint64)
"""A hash times SHIFTS[n] is that of the same letters, n places further left."""
SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)
"""A hash times this has well-mixed top bits."""


def fetch(stored: Arrays, chosen: Array) -> "Batch":
    """Some words of a `Batch.stored()`, without reading the others."""
    starts = stored["edges"].take(chosen).astype(np.intp)
    lengths = stored["edges"].take(chosen + 1) - starts
    return Batch(stored["points"].take(spread(starts, lengths)[1]).astype(np.uint32), lengths)


class Batch:
    """Words of 1 to LONGEST_WORD letters. Arrays have an item a word or an item a letter, as each says."""

    def __init__(self, points: Array, lengths: Array) -> None:
        self.points = points
        """A letter: its code point."""
        # In a browser an index has 32 bits, and numpy refuses the 64 that arithmetic on stored numbers may give.
        self.lengths = lengths = lengths.astype(np.intp, copy=False)
        self.ends: Array = lengths.cumsum()
        self.starts: Array = self.ends - lengths

    @classmethod
    def of(cls, words: Sequence[str]) -> "Batch":
        points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        return cls(points, np.fromiter(map(len, words), np.intp, len(words)))

    def __len__(self) -> int:
        return len(self.lengths)

    def words(self) -> list[str]:
        text = self.points.astype(np.uint32, copy=False).tobytes().decode("utf-32-le")
        return [text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    def take(self, chosen: Array) -> "Batch":
        lengths = self.lengths[chosen]
        return Batch(self.points[spread(self.starts[chosen], lengths)[1]], lengths)

    def cut(self, chosen: Array, at: Array) -> "Batch":
        """The two halves of each chosen word in turn, the first `at` letters long."""
        whole = self.take(chosen)
        return Batch(whole.points, np.stack((at, whole.lengths - at), 1).ravel())

    def stored(self) -> dict[str, Array]:
        return {"points": narrow(self.points), "edges": np.append(0, self.ends).astype(np.uint32)}

    def __add__(self, other: "Batch") -> "Batch":
        return Batch(np.concatenate((self.points, other.points)), np.concatenate((self.lengths, other.lengths)))

    @cached_property
    def owner(self) -> Array:
        """A letter: the word that it is in."""
        return np.arange(len(self)).repeat(self.lengths)

    @cached_property
    def position(self) -> Array:
        """A letter: its place in its word."""
        return np.arange(len(self.points)) - self.starts.repeat(self.lengths)

    @cached_property
    def places(self) -> Array:
        """A letter: its index if the end of each word takes one too."""
        return np.arange(len(self.points)) + self.owner

    @cached_property
    def beginnings(self) -> Array:
        """A letter: the hash of its word up to and including it."""
        terms = self.points * POWERS.take(self.position)
        sums: Array = terms.cumsum()
        sums -= (sums[self.starts] - terms[self.starts]).repeat(self.lengths)
        return sums

    @cached_property
    def hashes(self) -> Array:
        """A word: its hash."""
        return self.beginnings.take(self.ends - 1)

    @cached_property
    def endings(self) -> Array:
        """A letter: the hash of what follows it in its word, which is 0 for the last."""
        rest: Array = self.hashes.repeat(self.lengths) - self.beginnings
        rest *= SHIFTS[1:].take(self.position)
        return rest
