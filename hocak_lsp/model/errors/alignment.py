"""The cheapest edits from a word meant to a typed word: a weighted edit distance, for many pairs at once.

A pair's table has a column for each place of the typed word and a row for each letter meant. The tables of all pairs
lie side by side, the longest first, so that one step fills a row of each that still has one.
"""

import numpy as np

from hocak_lsp.model.errors.channel import SWAP, Lattice
from hocak_lsp.model.numeric.alphabet import END, UNIT
from hocak_lsp.model.numeric.arrays import Array, spread
from hocak_lsp.model.numeric.batch import Batch

_BETWEEN_PAIRS = 1 << 16
"""More than any alignment costs."""


def align(lattice: Lattice, word: Array, meant: Batch) -> Array:
    """-ln P(typed | meant), for each typed word's index and what it may stand for."""
    order = (-meant.lengths).argsort(kind="stable")
    tables = _Tables(lattice, word[order])
    letters, at = lattice.alphabet.symbols(meant.points), meant.starts[order][tables.pair]
    row = earlier_row = tables.first_row()
    last_rows, previous_letter = np.empty(len(row), np.intp), np.full(len(row), -1)
    for width in tables.row_widths(meant.lengths):
        row, letter = row[:width], letters.take(at[:width])
        new_row = tables.omit_or_substitute(row, letter)
        tables.allow_swaps(new_row, earlier_row, previous_letter[:width], letter)
        earlier_row, previous_letter = row, letter
        # The running minimum allows spurious letters: see `_Tables`.
        row = last_rows[:width] = np.minimum.accumulate(new_row)
        at += 1
    costs = np.empty(len(meant), np.float32)
    costs[order] = tables.totals(last_rows) / UNIT
    return costs


class _Tables:
    """A cell holds its cost less that of calling every typed letter before it spurious.

    Adding a spurious letter then leaves a cell's value as it is, and a running minimum tries every run of them. Each
    pair starts far lower than the one before, so that the minimum never carries over.
    """

    def __init__(self, lattice: Lattice, word: Array) -> None:
        self._lattice, self._widths = lattice, lattice.typed.lengths[word] + 1
        self._ends = self._widths.cumsum()
        self.pair, place = spread(lattice.starts[word], self._widths)
        self._cell, self._typed = place * lattice.alphabet.columns, lattice.symbols[place]
        self._spurious = lattice.written.take(self._cell + lattice.alphabet.nothing).astype(np.intp)
        self._spurious[self._ends - 1] = _BETWEEN_PAIRS
        self._offset = self._spurious.cumsum() - self._spurious

    def row_widths(self, lengths: Array) -> list[int]:
        """How many columns each row has, given the lengths of the words meant."""
        widths: list[int] = self._ends.take(len(lengths) - np.bincount(lengths).cumsum()[:-1] - 1).tolist()
        return widths

    def first_row(self) -> Array:
        row: Array = -self._offset[self._ends - self._widths].repeat(self._widths)
        return row

    def omit_or_substitute(self, row: Array, letter: Array) -> Array:
        """The next row, if its letter was left out, or typed as itself or another."""
        width = len(row)
        cells = self._cell[:width] + letter
        new_row: Array = row + self._lattice.omitted.take(cells)
        diagonal = row + self._lattice.written.take(cells) - self._spurious[:width]
        diagonal[self._typed[:width] == END] = 0
        np.minimum(new_row[1:], diagonal[:-1], out=new_row[1:])
        return new_row

    def allow_swaps(self, new_row: Array, earlier_row: Array, previous_letter: Array, letter: Array) -> None:
        """Lowers the new row where its letter and the one before were typed in the wrong order."""
        typed = self._typed[: len(letter)]
        at = ((typed[:-1] == letter[:-1]) & (typed[1:] == previous_letter[:-1])).nonzero()[0]
        if len(at):
            swapped = earlier_row[at] + SWAP - self._spurious[at] - self._spurious[at + 1]
            new_row[at + 2] = np.minimum(new_row[at + 2], swapped)

    def totals(self, last_rows: Array) -> Array:
        totals: Array = (last_rows + self._offset)[self._ends - 1]
        return totals
