"""The error model, P(typed | meant): what it costs to type each letter as another, leave it out or add it.

An edit's cost depends on the typed letters on either side, and on the writer's habit, which the word itself shows. In a
word with no diacritic at all, leaving them off is one habit and not five errors, so restoring each is nearly free. If
it has no long letter or glottal stop either, so is restoring those.
"""

from functools import cached_property

import numpy as np

from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, spread, text_of
from hocak_lsp.model.numeric.batch import Batch

CAREFUL, PLAIN, BARE = HABITS = range(3)
SWAP = 6 * UNIT
"""The cost of typing two letters in the wrong order."""


class Channel:
    def __init__(self, alphabet: Alphabet, arrays: Arrays) -> None:
        self.alphabet = alphabet
        self.keys = Alphabet(text_of(arrays["keys"]), "")
        """What can be typed: the alphabet, then the look-alikes and the rest of an English keyboard."""
        self.tables = arrays


class Lattice:
    """The costs of every edit at every place of some typed words. A place is a letter or the end of a word."""

    def __init__(self, channel: Channel, typed: Batch, loosest: int = BARE) -> None:
        alphabet, tables, size = channel.alphabet, channel.tables, channel.keys.size
        self.alphabet, self.typed = alphabet, typed
        self.starts = typed.places[typed.starts]
        padded = np.zeros(len(typed.points) + len(typed) + 2, np.intp)
        padded[1:][typed.places] = channel.keys.symbols(typed.points)
        left, here, right = padded[:-2], padded[1:-1], padded[2:]
        self.symbols = np.minimum(here, alphabet.other)

        pair = left * size + here
        self.habits = np.minimum(np.minimum.reduceat(tables["habit"].take(pair), self.starts), loosest)
        """A word: the loosest habit that it does not contradict."""
        habit = (self.habits.astype(np.intp) * size * size).repeat(typed.lengths + 1)
        self.omitted: Array = tables["omitted"].take(habit + pair, 0)
        """[place, meant]: the letter was left out just before this place."""
        self.written: Array = np.maximum(
            tables["after"].take(habit + pair, 0) + tables["before"].take(habit + here * size + right, 0), 0
        ).view(np.uint8)
        """[place, meant]: this place's letter was typed for that letter, for NOTHING, or for that long letter."""
        self.written[:, alphabet.nothing] = tables["spurious"].take(pair * size + right)
        long = self.written[:-1].take(alphabet.long, 1) + self.omitted[1:].take(alphabet.long, 1)
        self.written[:-1, alphabet.nothing + 1 :] = np.minimum(long, NEVER)
        self._lengthening = tables["lengthening"], left

    @cached_property
    def dropped(self) -> Array:
        """As `omitted`, less the second halves of long letters, which a search reaches through `written`."""
        table, left = self._lengthening
        dropped: Array = np.maximum(self.omitted, table.take(left, 0))
        return dropped

    def align(self, word: Array, meant: Batch) -> Array:
        """-ln P(typed | meant), by the cheapest edits, for each typed word's index and what it may stand for."""
        columns, nothing = self.alphabet.columns, self.alphabet.nothing
        # One row of the edit-distance table a step, for all pairs side by side, the longest first.
        order = (-meant.lengths).argsort(kind="stable")
        widths = self.typed.lengths[word[order]] + 1
        pair, place = spread(self.starts[word[order]], widths)
        ends = widths.cumsum()
        reaching = ends.take(len(meant) - np.bincount(meant.lengths).cumsum()[:-1] - 1).tolist()
        letters, at = self.alphabet.symbols(meant.points), meant.starts[order][pair]
        cell, symbols = place * columns, self.symbols[place]
        # Costs are kept less the cost of calling every letter so far spurious, so that a running minimum adds spurious
        # letters. Each pair starts lower than the last, so that the minimum never carries over.
        step = self.written.take(cell + nothing).astype(np.intp)
        step[ends - 1] = 1 << 16
        offset = step.cumsum() - step
        row = -(offset[ends - widths]).repeat(widths)
        earlier, previous = row, np.full(len(row), -1)
        result = np.empty(len(row), np.intp)
        for count in reaching:
            row, letter = row[:count], letters.take(at[:count])
            cells = cell[:count] + letter
            new = row + self.omitted.take(cells)
            diagonal = row + self.written.take(cells) - step[:count]
            diagonal[symbols[:count] == END] = 0
            np.minimum(new[1:], diagonal[:-1], out=new[1:])
            swaps = ((symbols[: count - 1] == letter[:-1]) & (symbols[1:count] == previous[: count - 1])).nonzero()[0]
            if len(swaps):
                new[swaps + 2] = np.minimum(new[swaps + 2], earlier[swaps] + SWAP - step[swaps] - step[swaps + 1])
            earlier, previous = row, letter
            row = np.minimum.accumulate(new, out=result[:count]).copy()
            at += 1
        costs = np.empty(len(meant), np.float32)
        costs[order] = (result + offset)[ends - 1] / UNIT
        return costs
