"""One key for all the ways of typing the same spelling.

A key is lower case and NFC, with the pack's own shape for every apostrophe, colon and raised dot, without the marks
that the language ignores (stress), and with its other notations (č for c) replaced. A wrong diacritic is a misspelling,
so it stays in the key.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hocak_lsp.text.tokens import APOSTROPHES, INVISIBLE, NEVER_LETTERS, QUOTES, SHAPES, WORD, WordFinder, word_pattern

APOSTROPHE = "’"
_MARKS = re.compile("[\u0300-\u036f]")


class Letters(NamedTuple):
    """The keys of language.toml that say what a word is made of."""

    alphabet: str = ""
    initial: str = ""
    final: str = ""
    apostrophe: str = APOSTROPHE
    distinct: str = ""

    @property
    def shapes(self) -> dict[str, str]:
        """For each other shape of one of the pack's letters, that letter."""
        shapes = {shape: self.apostrophe for shape in APOSTROPHES if shape not in self.distinct}
        for group in SHAPES[1:]:
            if len(own := set(group).intersection(self.alphabet)) == 1:
                shapes |= dict.fromkeys(group, min(own))
        return {shape: letter for shape, letter in shapes.items() if shape != letter}


class Orthography:
    """Invariant: `key(key(word)) == key(word)`, whatever the word's normalisation form."""

    def __init__(
        self, ignored_marks: str = "", notations: Mapping[str, str] | None = None, letters: Letters | None = None
    ) -> None:
        self.letters = letters = letters or Letters()
        shapes, notations = letters.shapes, notations or {}
        dropped = [(mark, "") for mark in ignored_marks + INVISIBLE + "()"]
        own = str.maketrans(shapes)
        written = [(decomposed(typed), decomposed(meant).translate(own)) for typed, meant in notations.items()]
        self._replacements = [*dropped, *shapes.items(), *written]

        typed = [*letters.alphabet, *ignored_marks, *shapes, letters.apostrophe, *(x for x in notations if len(x) == 1)]
        keys = {sign: self.key(sign) for sign in sorted(set(typed)) if is_sign(sign)}
        self.signs = "".join(sign for sign in keys if sign not in APOSTROPHES)
        """What is a letter here and not in most languages, in every shape. The next two have apostrophes too."""
        initial, final = self.key(letters.initial), self.key(letters.final)
        self.initial = "".join(sign for sign, key in keys.items() if key and key in initial)
        self.final = "".join(sign for sign, key in keys.items() if key in final or _is_mark(sign))
        self.pattern = word_pattern(re.escape(self.signs), self._edge(self.initial), self._edge(self.final))
        """Matches a word, as its one group, with any punctuation at its edges that could be a letter."""
        self.word: WordFinder = self.pattern
        """Finds words. A checker's leaves such punctuation out, if `is_ambiguous`."""

    def _edge(self, allowed: str) -> str:
        """At most one apostrophe, since a second is a quotation mark."""
        stops = "".join(sign for sign in allowed if sign in APOSTROPHES and sign not in self.letters.distinct)
        others = re.escape("".join(sign for sign in allowed if sign not in stops))
        run = others and f"[{others}]{{0,3}}"
        return f"{run}(?:[{stops}]{run})?" if stops else run

    @property
    def is_ambiguous(self) -> bool:
        """Whether a word's first or last letter may look like punctuation."""
        return not set(self.initial + self.final).isdisjoint(QUOTES + ":")

    def key(self, text: str) -> str:
        """The key of a word, or of each word of a longer text."""
        text = decomposed(text.lower())
        for typed, meant in self._replacements:
            text = text.replace(typed, meant)
        return composed(text)

    def trimmed(self, key: str) -> str:
        """Less an apostrophe at an edge where no word has one."""
        own = self.letters.apostrophe
        return key.lstrip(own * (own not in self.initial)).rstrip(own * (own not in self.final))

    def keys(self, words: Sequence[str]) -> list[str]:
        """The keys of many words, in one pass."""
        return self.key("\n".join(words)).split("\n") if words else []


def is_sign(character: str) -> bool:
    """Whether it is part of a word, or of its edge, only where a pack says so."""
    return not (WORD.fullmatch(f"a{character}") or character.isspace() or character in NEVER_LETTERS)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def unmarked(text: str) -> str:
    """Without diacritics, as typed on an English keyboard: wąąkšik gives waaksik."""
    return _MARKS.sub("", decomposed(text))
