"""Numbers a language's letters, so that models can be tables.

Symbols are END, then the letters, then OTHER for any letter that the language lacks. The tables that a search reads
have further columns for what one typed letter can stand for: NOTHING, and each long letter (aa).
"""

import numpy as np

from hocak_lsp.model.numeric.arrays import Array

END = 0
_POINTS = 0x2400
"""Code points below this are looked up directly: it covers the alphabets of the world and ’."""

UNIT = 6
"""Tables hold costs as bytes, in sixths of a nat."""
NEVER = 127
"""The cost of the impossible. Two costs add up within a byte."""


class Alphabet:
    def __init__(self, letters: str, long: str) -> None:
        self.letters = letters
        self.other = len(letters) + 1
        self.size = self.nothing = self.other + 1
        self.long = np.array([letters.index(letter) + 1 for letter in long if letter in letters], np.intp)
        self.columns = self.size + 1 + len(self.long)
        points = np.array([0, *map(ord, letters), 0, 0], np.uint32)
        self.spelling = np.zeros((self.columns, 2), np.uint32)
        """A column: the code points that it stands for, padded with zeros."""
        self.spelling[: len(points), 0] = points
        self.spelling[len(points) :] = points[self.long, None]
        self._symbols = np.full(max(_POINTS, int(points.max()) + 2), self.other, np.intp)
        self._symbols[points[1 : self.other]] = np.arange(1, self.other)

    def symbols(self, points: Array) -> Array:
        return self._symbols.take(points, mode="clip")

    def symbol(self, letter: str) -> int:
        """The column of one letter, or of none."""
        return (self.letters.find(letter) + 1 or self.other) if letter else self.nothing
