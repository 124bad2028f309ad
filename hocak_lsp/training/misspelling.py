"""Misspells correct words the way people do, to give the judges examples to learn from.

Some errors are habits: a kind of detail left out of the whole word, or all of it spelled by ear. Others are a slip, a
wrong key, or both. A slip is drawn from the error model by its own chance, so what a pack learns of its writers'
errors, the judges learn too.
"""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate
from math import exp

import numpy as np

from hocak_lsp.model.errors.confusions import SLIP, TYPO, Confusion, next_keys
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.errors.habits import BARE, LENGTH, OTHER_MARKS, PLAIN, VOWEL_MARKS, written_with
from hocak_lsp.model.errors.rewrites import ANY_REWRITE, LONGEST_SIDE
from hocak_lsp.text.orthography import unmarked

_HABITS = {PLAIN: 2.5, BARE: 3.0, LENGTH: 2.5, VOWEL_MARKS: 0.7, OTHER_MARKS: 0.5}
_BY_EAR, _SLIP, _TYPO, _BOTH = 1.5, 6.0, 4.0, 6.0
"""How common each kind of error is, beside the others."""
_FIRST_LETTER = 0.6
"""People seldom get the first letter wrong: this is the chance of an error there, beside that elsewhere."""
_SHARPER = 1.5
"""Slips are drawn by this power of their chances, since wrong keys are drawn apart."""
_SECOND_LETTER = 1.5
"""A spelling with two letters (ck for k) is rarer than its cost says, for being so plain to see."""

_Options = tuple[list[float], list[tuple[int, str]]]
"""The running total of some slips' chances; and for each, how many letters it replaces, and with what."""


class Misspeller:
    def __init__(self, costs: EditCosts, confusions: Sequence[Confusion], seed: int) -> None:
        """`costs` has the slips, and `confusions` the ways of writing a sound with two letters."""
        self._costs, self._language, self.random = costs, costs.language, random.Random(seed)
        self._by_ear = [confusion for confusion in confusions if confusion.meant and confusion.habitual]
        self._rewrites: defaultdict[str, list[tuple[str, np.ndarray]]] = defaultdict(list)
        for meant, typed in costs.rewrites:
            self._rewrites[meant].append((typed, costs.by_neighbours(meant, typed)))
        for meant, typed, cost, before in confusions:
            if len(typed) == 2 and cost >= SLIP:
                following = np.isin(np.arange(costs.keys.size), [costs.neighbour(letter) for letter in before])
                row = np.where(following | (not before), cost + _SECOND_LETTER, np.inf)
                self._rewrites[meant].append((typed, np.tile(row, (len(row), 1))))
        self._edits_at, self._rewrites_of = cache(self._edits), cache(self._rewritings)
        self._kinds: list[Callable[[str], str]] = [partial(written_with, costs.language, habit) for habit in _HABITS]
        self._kinds += self._spelled_by_ear, self._slipped, self._mistyped, self._slipped_and_mistyped
        self._shares = list(accumulate([*_HABITS.values(), _BY_EAR, _SLIP, _TYPO, _BOTH]))

    def __call__(self, word: str) -> str:
        """The word with one writer's errors. It is unchanged if that writer would have got it right."""
        typed = self.random.choices(self._kinds, cum_weights=self._shares)[0](word)
        # A sign at an edge where the language has none would be no part of the word.
        found = self._language.orthography.pattern.findall(typed)
        return (found[0] if len(found) == 1 else self._language.orthography.trimmed(typed)) or word

    def _slipped_and_mistyped(self, word: str) -> str:
        return self._mistyped(self._slipped(word))

    def _mistyped(self, word: str) -> str:
        """With a wrong, extra, missing or swapped letter, anywhere."""
        choice, alphabet = self.random.choice, self._language.alphabet
        at = self.random.choices(range(len(word) or 1), [_FIRST_LETTER] + [1] * (len(word) - 1))[0]
        head, tail = word[:at], word[at:]
        key = choice(choice((alphabet, next_keys(self._language.keyboard, tail[:1]) + tail[:1])) or alphabet)
        return head + choice([tail[1:], key + tail, key + tail[1:], tail[1:2] + tail[:1] + tail[2:]])

    def _spelled_by_ear(self, word: str) -> str:
        word = self.random.choice((word, written_with(self._language, LENGTH, word)))
        for meant, typed, _, before in self._by_ear:
            padded = word + "$"
            for at in reversed(range(len(word)) if meant in word else ()):
                if padded.startswith(meant, at) and padded[at + len(meant)] in (before or padded):
                    word = word[:at] + typed + word[at + len(meant) :]
        return unmarked(word)

    def _slipped(self, word: str) -> str:
        padded = f"^{word}$$"
        places = [(at, self._edits_at(padded[at : at + 3])) for at in range(len(word) + 1)]
        places += (
            (at, self._rewrites_of(padded[at : at + size + 2]))
            for size in range(LONGEST_SIDE + 1)
            for at in range(len(word) - size + 1)
            if word[at : at + size] in self._rewrites
        )
        shares = [totals[-1] * (1 if at else _FIRST_LETTER) for at, (totals, _) in places]
        at, (totals, slips) = self.random.choices(places, shares)[0]
        size, typed = slips[bisect(totals, self.random.random() * totals[-1], hi=len(slips) - 1)]
        return word[:at] + typed + word[at + size :]

    def _edits(self, around: str) -> _Options:
        """For a letter between two others: a letter before it, or another for it, or none, or a swap with the next."""
        costs, letter, following = self._costs, around[1], around[2]
        left, here, right = map(costs.neighbour, around)
        keys = costs.keys.letters
        chances, slips = np.exp(-costs.spurious[left, 1:-1, here]).tolist(), [(0, key) for key in keys]
        if letter in costs.alphabet.letters:
            instead = np.exp(-costs.after[left, 1:-1, here] - costs.before[1:-1, right, here])
            instead[here - 1] = 0
            swapped = exp(-TYPO) * (following not in (letter, "$"))
            chances += [*instead.tolist(), exp(-costs.omitted[left, right, here]), swapped]
            slips += [*((1, key) for key in keys), (1, ""), (2, following + letter)]
        return list(accumulate(chance**_SHARPER for chance in chances)), slips

    def _rewritings(self, around: str) -> _Options:
        """For some letters with one more on either side."""
        left, meant, right = self._costs.neighbour(around[0]), around[1:-1], self._costs.neighbour(around[-1])
        costs = [float(table[left, right]) for _, table in self._rewrites[meant]]
        totals = list(accumulate(exp(-cost * _SHARPER) * (cost < ANY_REWRITE) for cost in costs))
        return totals, [(len(meant), typed) for typed, _ in self._rewrites[meant]]
