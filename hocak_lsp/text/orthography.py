"""One key for all the ways of typing the same spelling.

A key is lower case and NFC, with ’ for every apostrophe shape, without the marks that the language ignores (stress),
and with its other notations (č for c) replaced. A wrong diacritic is a misspelling, so it stays in the key.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from hocak_lsp.text.tokens import APOSTROPHES, INVISIBLE, WORD

APOSTROPHE = "’"
_MARKS = re.compile("[\u0300-\u036f]")


class Orthography:
    """Invariant: `key(key(word)) == key(word)`, whatever the word's normalisation form."""

    def __init__(self, ignored_marks: str = "", notations: Mapping[str, str] | None = None) -> None:
        dropped = [(mark, "") for mark in ignored_marks + INVISIBLE + "()"]
        shapes = [(shape, APOSTROPHE) for shape in APOSTROPHES if shape != APOSTROPHE]
        written = [(decomposed(typed), decomposed(meant)) for typed, meant in (notations or {}).items()]
        self._replacements = dropped + shapes + written
        self.word = WORD
        """Matches a word, as its one group."""

    def key(self, text: str) -> str:
        """The key of a word, or of each word of a longer text."""
        text = decomposed(text.lower())
        for typed, meant in self._replacements:
            text = text.replace(typed, meant)
        return composed(text)

    def keys(self, words: Sequence[str]) -> list[str]:
        """The keys of many words, in one pass."""
        return self.key("\n".join(words)).split("\n") if words else []


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def unmarked(text: str) -> str:
    """Without diacritics, as typed on an English keyboard: wąąkšik gives waaksik."""
    return _MARKS.sub("", decomposed(text))
