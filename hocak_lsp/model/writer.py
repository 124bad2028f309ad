"""One who writes in a system that loses information: what their words may stand for, and what reviews show of them.

The system's rules come first. Where a rule's sign is also a letter of today (Radin's c), a word is tried both with the
rule and without it. `transduction` then finds what each such spelling may stand for, and by which `ways`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hocak_lsp.model.errors.confusions import Reviewed
from hocak_lsp.model.errors.ways import IN_OLD_WORD, IN_OTHER_WORD, Alignment, Way, Ways
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.arrays import Array, text_array, text_of
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.model.search.transduction import Transducer
from hocak_lsp.model.speller import Speller
from hocak_lsp.model.systems import System
from hocak_lsp.text.orthography import composed

_MOST_DOUBTS = 3
"""Signs in one word that are tried both ways."""
_MOST_NEW = 3
"""A pair that takes more new ways is two different words."""
_ONCE = 0.8
"""Taken off the count of a new way, since any slip shows some way once."""
_MOST_PAIRS = 500
"""Only the latest so many teach the rates, since more would tell little and take time. All are remembered."""
_REVIEWS = "reviews"

Pair = tuple[str, str]
"""A word as written, and the key of the word meant."""


class Spelling(NamedTuple):
    """A word after the system's rules, or some of them."""

    key: str
    ways: list[Way]
    """How it wrote the letters that the rules contest."""


class Found(NamedTuple):
    """What some words may stand for. Each field has an item for each path to a reading."""

    word: Array
    keys: list[str]
    taken: Array
    """[path, way]: how often."""


class Rules:
    """A system's rules, each of which holds unless its sign is a letter of today."""

    def __init__(self, system: System, language: Language) -> None:
        self.system, self.language, letters = system, language, set(language.alphabet)
        rules = {} if system.cased else system.rules
        self._doubtful = {
            sign: modern for sign, modern in rules.items() if composed(sign) in letters and modern in letters
        }
        self._contested = {*map(composed, self._doubtful), *self._doubtful.values()}

    def ways(self, counted: dict[Way, float] | None = None) -> Ways:
        return Ways(self.language, self.system.confusions, counted or {})

    def tidied(self, word: str) -> str:
        return self.system.tidied(word, self.language.ignored_marks)

    def key(self, word: str) -> str:
        return self.language.orthography.trimmed(self.language.orthography.key(word))

    def modern(self, word: str) -> str:
        """Its key if it may be in today's spelling, or else nothing."""
        key, letters = self.key(word), set(self.language.alphabet)
        signs = composed("".join(self.system.signs_in(self.tidied(word))))
        return key if letters.issuperset(key + signs) and len(key) <= LONGEST_WORD else ""

    def spellings(self, word: str) -> Iterator[Spelling]:
        signs = self.system.signs_in(self.tidied(word))
        doubts = sorted(self._doubtful.keys() & signs)[:_MOST_DOUBTS]
        contest = IN_OTHER_WORD if self._doubtful.keys() >= set(signs) else IN_OLD_WORD
        for kept in (some for size in range(len(doubts) + 1) for some in combinations(doubts, size)):
            ruled = self.system.apply(word, self.language.ignored_marks, kept)
            key = self.key(ruled)[:LONGEST_WORD]
            ruled_letters = sum(self.system.rules[sign] in self._contested for sign in signs if sign not in kept)
            others = sum(letter in self._contested for letter in key) - ruled_letters
            yield Spelling(key, [contest.by_rule] * ruled_letters + [contest.as_today] * others)

    def align(self, ways: Ways, written: str, meant: str) -> Alignment:
        found = ((ways.align(key, meant), signs) for key, signs in self.spellings(written))
        return min(Alignment(cost, [*taken, *signs]) for (cost, taken), signs in found)

    def learn(self, pairs: Sequence[Pair]) -> dict[Way, float]:
        """How often each way was taken. A second alignment prefers the new ways that recur in the first."""
        table = ways = self.ways()
        letters = set(self.language.alphabet)
        counted: dict[Way, float] = {}
        for _ in range(2):
            aligned = (self.align(ways, *pair).ways for pair in pairs if letters.issuperset(pair[1]))
            alike = (taken for taken in aligned if sum(way not in table.numbers for way in taken) <= _MOST_NEW)
            counts = Counter(way for taken in alike for way in taken)
            counted = {way: count - _ONCE * (way not in table.numbers) for way, count in counts.items()}
            ways = self.ways(counted)
        return counted


_LEARNED: WeakKeyDictionary[Speller, dict[str, dict[Way, float]]] = WeakKeyDictionary()
"""By system, what each open pack's reviews have taught."""


class Writer:
    def __init__(self, system: System, speller: Speller, name: str) -> None:
        self.rules = Rules(system, speller.language)
        lines = text_of(speller.arrays[_REVIEWS]).split("\n") if _REVIEWS in speller.arrays else []
        rows = (line.split("\t") for line in lines)
        pairs = [(written, meant) for reviewed, written, meant in rows if reviewed == name]
        if name not in (learned := _LEARNED.setdefault(speller, {})):
            learned[name] = self.rules.learn(pairs[-_MOST_PAIRS:])
        self.ways = self.rules.ways(learned[name])
        self._transducer = Transducer(speller.prior.letters, self.ways.steps)
        self._answers: dict[str, list[str]] = {}
        for written, meant in pairs:
            self._answers.setdefault(self.rules.tidied(written), []).append(meant)

    def reviewed(self, word: str) -> Sequence[str]:
        """What reviewers have said that it is."""
        return self._answers.get(self.rules.tidied(word), ())

    def read(self, words: Sequence[str]) -> Found:
        spellings = [(n, spelling) for n, word in enumerate(words) for spelling in self.rules.spellings(word)]
        paths = self._transducer.paths([spelling.key for _, spelling in spellings], self.ways.costs)
        taken = self.ways.counts([spelling.ways for _, spelling in spellings])[paths.word]
        for steps in paths.steps.T[paths.steps.any(0)]:
            taken += self.ways.taken[steps]
        return Found(np.array([n for n, _ in spellings])[paths.word], paths.meant.words(), taken)


def compile_reviews(pairs: Iterable[Reviewed], words: Collection[str]) -> dict[str, Array]:
    """A word that has been taken out of the pack is not brought back by its review."""
    kept = (pair for pair in pairs if pair.meant and all(word in words for word in pair.meant.split()))
    lines = dict.fromkeys(f"{system}\t{pair.typed}\t{pair.meant}" for pair in kept for system in pair.systems)
    return {_REVIEWS: text_array("\n".join(lines))} if lines else {}
