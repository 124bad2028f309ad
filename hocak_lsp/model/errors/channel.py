"""The error model, P(typed | meant): what it costs to type each letter as another, leave it out or add it.

An edit's cost depends on the typed letters on either side, and on the writer's habit, which the word itself shows. In a
word with no diacritic at all, leaving them off is one habit and not five errors, so restoring each is nearly free. If
it has no long letter or glottal stop either, so is restoring those.
"""

from functools import cached_property

import numpy as np

from hocak_lsp.model.errors.confusions import TYPO
from hocak_lsp.model.numeric.alphabet import NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, text_of
from hocak_lsp.model.numeric.batch import Batch

CAREFUL, PLAIN, BARE = HABITS = range(3)
SWAP = round(TYPO * UNIT)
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
