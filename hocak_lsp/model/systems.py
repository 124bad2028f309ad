"""Another spelling system, as its table describes it: rules, and confusions that must be decoded."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from hocak_lsp.model.errors.confusions import Confusion
from hocak_lsp.text.orthography import Orthography, decomposed
from hocak_lsp.text.tokens import APOSTROPHES, FILLER, WORD

PLAIN_TEXT, AUTO = "plain", "auto"
"""The systems that need no table: no diacritics, and whichever is likeliest."""
_CARRIER = "◌"
"""A table shows a mark on this, where it means the mark on any letter."""


class System:
    def __init__(self, rules: Sequence[Sequence[str]] = (), confusions: Sequence[Sequence[object]] = ()) -> None:
        self.rules = {
            decomposed(written).replace(_CARRIER, ""): modern.replace(_CARRIER, "") for written, modern in rules
        }
        self.confusions = [Confusion._make(row) for row in confusions]
        self.cased = any(written != written.lower() for written in self.rules)
        """Capitals are signs of their own."""
        self.glottals = tuple(
            written for written, modern in self.rules.items() if written.isalpha() and modern in {*APOSTROPHES}
        )
        """Letters for the glottal stop, which unlike an apostrophe cannot be quotation marks."""

    @cached_property
    def _written(self) -> re.Pattern[str]:
        # With a mark, a plain letter is another letter: a rule for c says nothing of č.
        signs = sorted(self.rules, key=len, reverse=True)
        return re.compile("|".join(re.escape(s) + r"(?![\u0300-\u036f])" * s[-1].isascii() for s in signs) or "(?!)")

    def shows_in(self, text: str, modern: Orthography) -> bool:
        """Whether the text has any sign of this system that is not also a way to write the modern one."""
        signs = set(self._written.findall(decomposed(text if self.cased else text.lower())))
        return any(self.rules[sign] and modern.key(sign) != modern.key(self.rules[sign]) for sign in signs)

    def tidied(self, word: str, ignored_marks: str) -> str:
        """Without what is no part of its spelling."""
        dropped = dict.fromkeys(map(ord, ignored_marks + FILLER))
        return decomposed(word if self.cased else word.lower()).translate(dropped)

    def signs_in(self, tidied: str) -> list[str]:
        return self._written.findall(tidied)

    def apply(self, word: str, ignored_marks: str, but: Collection[str] = ()) -> str:
        """All the rules at once, so that Radin's tc becomes c and stays so, though his c becomes š."""
        tidied = self.tidied(word, ignored_marks)
        return self._written.sub(lambda found: found[0] if found[0] in but else self.rules[found[0]], tidied)

    @cached_property
    def _signs(self) -> re.Pattern[str]:
        """The signs that are no letters, where they belong to a word: between two letters, or as a rule's last."""
        places = []
        for written in self.rules:
            if not WORD.fullmatch(f"a{written}") and written not in self.glottals:
                letters, sign = re.escape(written[:-1]), re.escape(written[-1])
                places.append(f"(?<={letters}){sign}" if letters else rf"(?<=[\w\u0300-\u036f]){sign}(?=\w)")
        return re.compile("|".join(places) or "(?!)", 0 if self.cased else re.IGNORECASE)

    def joined(self, line: str) -> str:
        """With those signs as fillers, so that the words are found whole."""
        return self._signs.sub(FILLER, line)
