"""The error model, P(typed | meant): what it costs to type each letter as another, leave it out or add it.

An edit's cost depends on the typed letters on either side, and on the writer's habit, which the word itself shows
(`habits`). Errors of several letters at once are `rewrites`.
"""

from functools import cached_property

import numpy as np

from hocak_lsp.model.errors.confusions import TYPO
from hocak_lsp.model.errors.rewrites import Rewrites
from hocak_lsp.model.numeric.alphabet import NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, part, text_of
from hocak_lsp.model.numeric.batch import Batch

SWAP = round(TYPO * UNIT)
"""The cost of typing two letters in the wrong order."""


class Channel:
    def __init__(self, alphabet: Alphabet, arrays: Arrays) -> None:
        self.alphabet = alphabet
        self.keys = Alphabet(text_of(arrays["keys"]), "")
        """What can be typed: the alphabet, then the look-alikes and the rest of an English keyboard."""
        self.tables = arrays
        self.rewrites = Rewrites(self.keys, part("rewrites", arrays))

    def habits(self, words: Batch) -> Array:
        """For each word, the kinds of detail that it does not have."""
        here = self.keys.symbols(words.points)
        left = np.concatenate((here[:1], here[:-1]))
        left[words.starts] = 0
        habits: Array = np.bitwise_and.reduceat(self.tables["habit"][left, here], words.starts)
        return habits


class Lattice:
    """The costs of every edit at every place of some typed words. A place is a letter or the end of a word."""

    def __init__(self, channel: Channel, typed: Batch, habits: Array | None = None) -> None:
        """By default, each word's writer has the loosest habit that the word allows."""
        alphabet, tables, size = channel.alphabet, channel.tables, channel.keys.size
        self.alphabet, self.typed = alphabet, typed
        habits = channel.habits(typed) if habits is None else habits
        self.starts = typed.places[typed.starts]
        padded = np.zeros(len(typed.points) + len(typed) + 2, np.intp)
        padded[1:][typed.places] = channel.keys.symbols(typed.points)
        left, here, right = padded[:-2], padded[1:-1], padded[2:]
        self.symbols = np.minimum(here, alphabet.other)

        pair, habit = left * size + here, (habits.astype(np.intp) * size).repeat(typed.lengths + 1)
        self.omitted: Array = np.minimum(tables["omitted"].take(pair, 0), tables["never_typed"].take(habit + left, 0))
        """[place, meant]: the letter was left out just before this place."""
        slipped = np.maximum(tables["after"].take(pair, 0) + tables["before"].take(here * size + right, 0), 0)
        self.written: Array = np.minimum(slipped.view(np.uint8), tables["always_typed"].take(habit + here, 0))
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
