"""Misspells correct words the way people do, to give the judges examples to learn from.

A writer has a habit (no diacritics; not even length), or spells by ear, or mishears one sound, or hits a wrong key, or
does two of these at once.
"""

import random
from collections.abc import Callable, Sequence
from math import exp

from hocak_lsp.model.errors.confusions import EXCESS, SLIP, Confusion, next_keys
from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import unmarked

_BY_EAR = 3.0
"""A confusion that costs this or less is a way of writing, used wherever it can be."""


class Misspeller:
    def __init__(self, language: Language, confusions: Sequence[Confusion], seed: int) -> None:
        self._language, self.random = language, random.Random(seed)
        typeable = [confusion for confusion in confusions if confusion.meant and confusion.typed.isascii()]
        self._by_ear = [confusion for confusion in typeable if confusion.cost <= _BY_EAR]
        self._slips = [c._replace(cost=c.cost + 2 * (len(c.typed) - 1)) for c in confusions if c.meant and c.cost > 2]
        for letter in language.alphabet:
            if unmarked(letter) != letter:
                self._slips += [
                    Confusion(letter, unmarked(letter), SLIP),
                    Confusion(unmarked(letter), letter, EXCESS + 1),
                ]
            if letter in language.long:
                self._slips += [Confusion(letter * 2, letter, SLIP - 0.5), Confusion(letter, letter * 2, EXCESS)]
            if letter in language.unheard:
                self._slips.append(Confusion(letter, "", SLIP - 0.5))
        self._kinds: dict[Callable[[str], str], float] = {
            unmarked: 16,
            language.bare: 14,
            self._some_marks: 4,
            self._spelled_by_ear: 4,
            self._misheard: 22,
            self._mistyped: 22,
            lambda word: self._mistyped(self._misheard(word)): 9,
            lambda word: self._misheard(self._misheard(word)): 3,
            lambda word: self._misheard(unmarked(word)): 2,
            lambda word: self._mistyped(unmarked(word)): 2,
            lambda word: self._mistyped(self._mistyped(word)): 2,
        }

    def __call__(self, word: str) -> str:
        """The word with one writer's errors. It is unchanged if that writer would have got it right."""
        return self.random.choices(list(self._kinds), list(self._kinds.values()))[0](word).strip("’") or word

    def _some_marks(self, word: str) -> str:
        """One kind of diacritic left off, or a long nasal vowel with one ogonek, or just some here and there."""
        dropped = {letter for letter in sorted(set(word)) if self.random.random() < 0.6}
        return "".join(unmarked(x) if x in dropped and self.random.random() < 0.85 else x for x in word)

    def _spelled_by_ear(self, word: str) -> str:
        if self.random.random() < 0.5:
            word = self._language.long_letter.sub("", word)
        for confusion in self._by_ear:
            for at in reversed(self._places(word, confusion)):
                word = word[:at] + confusion.typed + word[at + len(confusion.meant) :]
        return unmarked(word)

    @staticmethod
    def _places(word: str, confusion: Confusion) -> list[int]:
        meant, before, padded = confusion.meant, confusion.before, word + "$"
        return [
            at
            for at in range(len(word))
            if word.startswith(meant, at) and padded[at + len(meant)] in (before or padded)
        ]

    def _misheard(self, word: str) -> str:
        options = [(at, slip) for slip in self._slips if slip.meant in word for at in self._places(word, slip)]
        if not options:
            return word
        at, slip = self.random.choices(options, [exp(-slip.cost) for _, slip in options])[0]
        return word[:at] + slip.typed + word[at + len(slip.meant) :]

    def _mistyped(self, word: str) -> str:
        choice = self.random.choice
        # People seldom get the first letter wrong.
        at = self.random.randrange(len(word) > 1 and self.random.random() < 0.7, max(1, len(word)))
        head, tail = word[:at], word[at:]
        keys = self._language.alphabet if self.random.random() < 0.65 else next_keys(tail[:1]) + tail[:1]
        key = choice(keys or self._language.alphabet)
        return head + choice([tail[1:], key + tail, key + tail[1:], tail[1:2] + tail[:1] + tail[2:]])
