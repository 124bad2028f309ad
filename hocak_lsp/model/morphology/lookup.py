"""The compiled tables of a word's parts, found by their hashes. Costs are negative logarithms, a byte each."""

import json
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts, part
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.numeric.key_table import KeyTable

STEPS_A_NAT = 10
NEVER = 255
STEPS_A_WORD = 4
"""Counts of words are stored as bytes too."""

_ODDS = np.append(np.exp(np.arange(NEVER) / -STEPS_A_NAT), 0).astype(np.float32)


class Table:
    def __init__(self, name: str, arrays: Arrays) -> None:
        self.arrays = part(name, arrays)
        self.find = KeyTable(self.arrays).find
        self._costs = self.arrays["costs"]

    def odds(self, rows: Array) -> Array:
        """A row of weights for each; all are 0 for row -1."""
        return _ODDS.take(self._costs.take(rows, 0))

    def readings(self, row: int) -> tuple[range, Array]:
        """Which homonyms share a row's spelling, and the weights of each. With none, the row's own weights."""
        first, last = self.arrays["homonyms.row"].searchsorted(np.array([row, row + 1], np.int32)).tolist()
        costs = self.arrays["homonyms.costs"][first:last] if first < last else self._costs[row : row + 1]
        return range(first, last), _ODDS.take(costs)

    def __len__(self) -> int:
        return len(self._costs) - 1


class Splits(NamedTuple):
    """Each way to split some words into a base and an ending that fits it."""

    word: Array
    letter: Array
    """The base's last, among the letters of the batch."""
    base: Array
    """Its row, or -1 if the base is not known."""
    ending: Array
    base_odds: Array
    """[split, join]"""
    ending_odds: Array
    odds: Array
    """P(base) · P(ending), summed over the joins."""


class Parts:
    def __init__(self, arrays: Arrays) -> None:
        self.bases, self.endings = Table("bases", arrays), Table("endings", arrays)
        self.openers, self.roots = Table("openers", arrays), Table("roots", arrays)
        self.letters, self.letter_pairs = arrays["letters"], arrays["letter_pairs"]
        """A bigram model of roots: each code point's number, and the cost of each pair. 0 is a root's edge."""
        self._finals = arrays["finals"]

    def finals(self, batch: Batch) -> Array:
        """A letter: the kind of final that a base has if it ends there."""
        points = batch.points
        cell = np.multiply(points, 2, dtype=np.intp)
        cell[1:] += (points[1:] == points[:-1]) & (batch.position[1:] > 0)
        return self._finals.take(cell, mode="clip")

    def splits(self, batch: Batch) -> Splits:
        endings = self.endings.find(batch.endings + self.finals(batch))
        letter = (endings >= 0).nonzero()[0]
        base, ending = self.bases.find(batch.beginnings.take(letter)), endings.take(letter)
        before, after = self.bases.odds(base), self.endings.odds(ending)
        return Splits(batch.owner.take(letter), letter, base, ending, before, after, row_sums(before * after))


def compile_entries(name: str, entries: Iterable[object]) -> dict[str, Array]:
    """As Texts of JSON, so that one can be read without the others."""
    return Texts.compile(name, map(json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode, entries))


def row_sums(odds: Array) -> Array:
    """For short rows, several times quicker than `sum`."""
    sums: Array = np.einsum("nk->n", odds)
    return sums
