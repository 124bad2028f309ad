"""Spellings on which the sources disagree, and which are therefore all correct: hąąke and hąke, -kra and -gra."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Variant(NamedTuple):
    """Two spellings of part of a word. ^ and $ are the word's ends."""

    usual: str
    variant: str
    after: str = ""


class Variants:
    def __init__(self, variants: Sequence[Variant]) -> None:
        def rule(old: str, new: str, after: str) -> tuple[re.Pattern[str], str]:
            letters = old.strip("^$")
            pattern = old.replace(letters, re.escape(letters))
            # Looking back from the end lets the search skip ahead to the letters.
            behind = f"(?<=[{re.escape(after)}]{re.escape(letters)})" if after else ""
            return re.compile(pattern + behind, re.MULTILINE), new.strip("^$")

        self._to_usual = [rule(variant, usual, after) for usual, variant, after in variants]
        self._to_variant = [rule(usual, variant, after) for usual, variant, after in variants]

    def usual(self, word: str) -> str:
        """The one spelling that stands for a word and all its variants."""
        for pattern, replacement in self._to_usual:
            word = pattern.sub(replacement, word)
        return word

    def usual_of_each(self, words: Sequence[str]) -> list[str]:
        return self.usual("\n".join(words)).split("\n") if words else []

    def others(self, word: str) -> set[str]:
        """The word's other spellings, by one rule each. The first rule that fits a place takes it."""
        usual = self.usual(word)
        found, rest = {usual}, usual
        for pattern, replacement in self._to_variant:
            if pattern.search(rest):
                found.add(pattern.sub(replacement, usual))
                rest = pattern.sub("-", rest)
        return found - {word}
