"""Which words, and pairs of words, the writer's own texts use. It is kept in memory, and nowhere else.

A text is a set of passages, such as lines. Noting a text again only queues the passages that are new and those that
are gone, and `learn` works through the queue a slice at a time. A passage counts once, however often it is repeated.
Invariant: only words of the main language that passed the check where they stand are learned.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.checking.rules import apply_rules
from hocak_lsp.checking.standing import standing_of
from hocak_lsp.checking.tokens import SENTENCE
from hocak_lsp.checking.vocabulary import CAPITAL, Vocabulary
from hocak_lsp.model.model import EDGE

MOST_CHARACTERS = 2_000_000
MOST_WORDS = 30_000
"""Past either of these, new passages are passed over."""
SLICE = 1_500
"""About how many characters `learn` takes at a time: a few milliseconds' work if their words are new."""
_BESIDES = 300

_BREAK = ""
"""Stands in a passage's words for any that is not learned."""


class Usage:
    """For checkers that share this vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.counts: Counter[str] = Counter()
        self.total = 0
        self.followers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.names: set[str] = set()
        """Words that had a capital when last seen inside a sentence."""
        self.index = vocabulary.main.model.word_index()
        self._texts: dict[Hashable, _Text] = {}
        self._behind: dict[Hashable, _Text] = {}
        self._size = 0

    def note(self, name: Hashable, passages: set[str], checker: Checker) -> None:
        """Says what a text now holds. The text that was noted last is learned first."""
        text = self._texts.setdefault(name, _Text(checker))
        text.checker, text.gone = checker, text.learned.keys() - passages
        text.new = passages.difference(text.learned)
        self._behind.pop(name, None)
        self._behind[name] = text

    def forget(self, name: Hashable) -> None:
        if name in self._texts:
            self.note(name, set(), self._texts[name].checker)

    def learn(self, first: Sequence[str] = ()) -> bool:
        """Does a slice of what is queued, from these passages if they are. False if nothing was."""
        room = SLICE
        while self._behind and room > 0:
            name, text = next(reversed(self._behind.items()))
            while text.gone and room > 0:
                room -= len(passage := text.gone.pop()) // 4 + 1
                self._count(passage, text.learned.pop(passage), -1)
            if self._size > MOST_CHARACTERS or len(self.counts) > MOST_WORDS:
                text.new.clear()
            taken, urgent = [], [passage for passage in dict.fromkeys(first) if passage in text.new]
            # A writer is waiting for the passages that come `first`, so few others are taken with them.
            while text.new and room > (0 if urgent or not first else SLICE - _BESIDES):
                text.new.discard(passage := urgent.pop() if urgent else text.new.pop())
                taken.append(passage)
                room -= len(passage) + 1
            for passage, words in zip(taken, self._accepted(text.checker, taken), strict=True):
                text.learned[passage] = words
                self._count(passage, words, 1)
            if not (text.gone or text.new):
                del self._behind[name]
                if not text.learned:
                    del self._texts[name]
            elif first:
                break
        return room < SLICE

    def _accepted(self, checker: Checker, lines: list[str]) -> list[tuple[str, ...]]:
        """Each line's words as keys, with an EDGE before each sentence."""
        found: list[list[str]] = [[] for _ in lines]
        if lines and (passage := read_passage(checker.vocabulary, lines)).tokens.words:
            tokens, house = passage.tokens, checker.house
            # A word need not be attested to be right.
            level = checker.options.strictness
            rulings = apply_rules(passage, house, "normal" if level == "attested" else level)
            right = rulings.right & (passage.languages == 0)
            if not checker.vocabulary.alone:
                right &= standing_of(passage).lead > 0
            keys = checker.orthography.keys(tokens.words)
            columns = tokens.line, tokens.after >= SENTENCE, passage.shapes == CAPITAL, right
            for key, line, opens, capital, good in zip(keys, *(column.tolist() for column in columns), strict=True):
                word = sys.intern(key) if (good or key in house.written) and key not in house.named else _BREAK
                found[line] += (EDGE, word) if opens else (word,)
                if word and not opens:
                    (self.names.add if capital else self.names.discard)(word)
        return list(map(tuple, found))

    def _count(self, passage: str, words: tuple[str, ...], change: int) -> None:
        self._size += change * (len(passage) + 1)
        crossing = []
        for previous, word in pairwise(words):
            if word not in (EDGE, _BREAK):
                self.total += change
                if _add(self.counts, word, change):
                    crossing.append(word)
                if previous and _add(self.followers[previous], word, change) and not self.followers[previous]:
                    del self.followers[previous]
        if crossing and change > 0:
            self.index.add(crossing)
        elif crossing:
            self.index.remove(crossing)
            self.names.difference_update(crossing)


class _Text:
    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.learned: dict[str, tuple[str, ...]] = {}
        self.new: set[str] = set()
        self.gone: set[str] = set()


def _add(counts: Counter[str], word: str, change: int) -> bool:
    """True if the word has come or gone."""
    before = counts.pop(word, 0)
    if before + change:
        counts[word] = before + change
    return not (before and before + change)
