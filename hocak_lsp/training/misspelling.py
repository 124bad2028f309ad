"""Misspells correct words the way people do, to give the judges examples to learn from.

Six kinds of error are equally likely: diacritics left out; length as well; one sound misheard; one wrong key; both of
those; and a less usual way of writing.
"""

import random
from collections.abc import Sequence
from math import exp

from hocak_lsp.model.errors.confusions import SLIP, Confusion, general_slips, next_keys
from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import unmarked


class Misspeller:
    def __init__(self, language: Language, confusions: Sequence[Confusion], seed: int) -> None:
        self._language, self.random = language, random.Random(seed)
        self._by_ear = [confusion for confusion in confusions if confusion.meant and confusion.habitual]
        slips = [c for c in confusions if c.meant and c.cost >= SLIP]
        self._spellings = [slip for slip in slips if len(slip.typed) == 2]
        self._sounds = [c for c in (*slips, *general_slips(language)) if c.meant and c not in self._spellings]
        self._kinds = unmarked, language.bare, self._misheard, self._mistyped, self._two_errors, self._unusual

    def __call__(self, word: str) -> str:
        """The word with one writer's errors. It is unchanged if that writer would have got it right."""
        return self.random.choice(self._kinds)(word).strip("’") or word

    def _either(self, one: str, other: str) -> str:
        return self.random.choice((one, other))

    def _misheard(self, word: str) -> str:
        return self._with_one_of(self._sounds, word)

    def _two_errors(self, word: str) -> str:
        return self._mistyped(self._misheard(word))

    def _unusual(self, word: str) -> str:
        """With only some of its diacritics, or with two letters for one sound, or all spelled by ear."""
        some_marks = "".join(self._either(letter, unmarked(letter)) for letter in word)
        return self.random.choice((some_marks, self._with_one_of(self._spellings, word), self._spelled_by_ear(word)))

    def _spelled_by_ear(self, word: str) -> str:
        word = self._either(word, self._language.long_letter.sub("", word))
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

    def _with_one_of(self, slips: Sequence[Confusion], word: str) -> str:
        options = [(at, slip) for slip in slips if slip.meant in word for at in self._places(word, slip)]
        if not options:
            return word
        at, slip = self.random.choices(options, [exp(-slip.cost) for _, slip in options])[0]
        return word[:at] + slip.typed + word[at + len(slip.meant) :]

    def _mistyped(self, word: str) -> str:
        choice, places = self.random.choice, range(max(1, len(word)))
        # People seldom get the first letter wrong, so it has to be drawn twice.
        at = choice(places) or choice(places)
        head, tail = word[:at], word[at:]
        near = next_keys(self._language.keyboard, tail[:1]) + tail[:1]
        key = choice(self._either(self._language.alphabet, near) or self._language.alphabet)
        return head + choice([tail[1:], key + tail, key + tail[1:], tail[1:2] + tail[:1] + tail[2:]])
