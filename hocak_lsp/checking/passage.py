"""Some lines of prose as arrays with an item a word: where it is, its language, and what is known of it.

Invariant: nothing about a word depends on any line but its own, so a changed line can be checked alone.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from hocak_lsp.checking.standing import TELLING, Standing, assess, support_of
from hocak_lsp.checking.word_cache import ALIEN, LOWER, Vocabulary
from hocak_lsp.model.identification import REACH, identify
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.prior.context import Stream
from hocak_lsp.text.tokens import SENTENCE_END, WORD

SPACE, HYPHEN, COMMA, ASIDE, SENTENCE, LINE = range(6)
"""What comes before a word. An aside is set off by a quotation mark, bracket, dash, colon or tab."""
_GAPS = {" ": SPACE, ", ": COMMA, **dict.fromkeys("-‐‑·•‧=", HYPHEN)}
"""Syllables are also parted by a raised dot, and a clitic from its word by =."""
_SWITCH = np.array([4.0, 3.0, 3.5, 2.5, 1.5, 0], np.float32)
"""The cost of a change of language at each."""
_NAME = np.float32(3.0)
"""How much likelier a word is a guest's, in nats, for having a capital inside a sentence."""
_COGNATE = np.float32(0.5)
"""The most that a word can be likelier a guest's than neither's, in nats, if the guest's list lacks it."""
_KINDS = 8
_AFTER_CODE, _BEFORE_CODE, _AFTER_DIGIT, _BEFORE_DIGIT, _BEFORE_STOP, _CLOSES, _GLUE = (_KINDS << n for n in range(7))
"""Bits beside a gap's kind, which say how the word on one side of it stands."""
_OPENS_CODE, _CLOSES_CODE = re.compile(r"_|-[ ,.)]"), re.compile(r"_|[ (]-")

_PLAIN_WRITER, _LAPSE = -3.0, 3.0
"""ln of the odds that a line's writer leaves off all diacritics; -ln of the chance that any other does so in a word."""


def _kind(gap: str) -> int:
    kind = _GAPS.get(gap, ASIDE)
    kind = LINE if "\n" in gap else SENTENCE if SENTENCE_END.search(gap) else kind
    return (
        kind
        | _BEFORE_CODE * bool(_OPENS_CODE.match(gap))
        | _AFTER_CODE * any(map(_CLOSES_CODE.fullmatch, (gap[-1:], gap[-2:])))
        | _BEFORE_DIGIT * gap[:1].isdecimal()
        | _AFTER_DIGIT * gap[-1:].isdecimal()
        | _CLOSES * (gap[:1] in (".", "?", "!"))
        | _GLUE * (gap in ("/", "=", "\\", ".", ":", "+") or kind == HYPHEN)
        | _BEFORE_STOP * (gap[:1] == "." and "\n" not in gap and ".." not in gap)
    )


class Passage:
    def __init__(self, vocabulary: Vocabulary, lines: Sequence[str]) -> None:
        self.vocabulary, self.lines = vocabulary, lines
        parts = WORD.split("\n" + "\n".join(lines))
        gaps, self.words = parts[::2], parts[1::2]
        edges = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum() - 1
        self.starts, self._ends = edges[:-1:2], edges[1::2]
        self._line_starts = np.fromiter(map(len, ("", *lines)), np.intp).cumsum() + np.arange(len(lines) + 1)

        kinds = {gap: _kind(gap) for gap in set(gaps)}
        around = np.fromiter(map(kinds.__getitem__, gaps), np.uint16, len(gaps))
        self.after: Array = around[:-1] % _KINDS
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.types = np.fromiter(map(numbers.__getitem__, self.words), np.intp, len(self.words))
        """A word: its index in `distinct` and `records`."""
        self.distinct = list(numbers)
        vocabulary.make_room()
        self.records = vocabulary.records(self.distinct)
        self.opinions = self.records["opinions"]
        self.shapes: Array = self.records["shape"].take(self.types)
        self.numbered: Array = self.trait("digit") | ((around[:-1] & _AFTER_DIGIT | around[1:] & _BEFORE_DIGIT) > 0)
        """A word: whether it touches a digit."""
        self.stopped: Array = around[1:] & _BEFORE_STOP > 0
        """A word: whether a full stop follows it, and the line goes on."""
        self.closes: Array = around[1:] & _CLOSES > 0
        """A word: whether it ends a sentence."""
        self.glued: Array = around[:-1] >= _GLUE
        """A word: whether only a sign, with no space, parts it from the one before."""
        # Letters that touch an underscore are part of a name in code, and a loose hyphen cites an affix (-xjį).
        self.shapes[(around[:-1] & _AFTER_CODE | around[1:] & _BEFORE_CODE) > 0] = ALIEN
        self.support: Array = support_of(self.opinions["claim"].T, self.records["neither"]).take(self.types)
        # With a digit they are a code too (mp3), unless they could only be the main language's.
        self.shapes[self.numbered & (self.support < TELLING)] = ALIEN
        self.switches: Array = _SWITCH.take(self.after)
        claims = np.ascontiguousarray(self.opinions["claim"].T).take(self.types, 1)
        claims[1:] += _NAME * ((self.shapes != LOWER) & (self.after < ASIDE))
        self.languages = identify(claims, self.switches)
        self.borrowed = np.zeros(len(self.words), bool)
        """A word: whether it is a guest's name amid the main language, which nobody judges."""
        if self.languages.any() or self.records["disputed"].any():
            self._hear_guests(claims)

    def _hear_guests(self, claims: Array) -> None:
        """A quick claim underrates a misspelling, so a guest has a full say on some words that look wrong.

        They are those beside its own prose, and those that stand alone, as on a vocabulary sheet, if it came close.
        """
        lower, doubted = self.shapes == LOWER, (self.languages == 0) & (self.field(0, "odds") > 0)
        alone = self.records["disputed"].take(self.types) & ~self.beside(np.ones_like(lower), ASIDE)
        for guest in range(1, len(claims)):
            own = self.languages == guest
            if len(contested := (doubted & (alone | self.beside(own & lower & self.beside(own)))).nonzero()[0]):
                self._settle(guest, contested)
                evidence = self.opinions["evidence"][self.types[contested], guest]
                claims[guest, contested] = np.maximum(claims[guest, contested], evidence)
                self.languages = identify(claims, self.switches)
        foreign = self.languages > 0
        self.borrowed = foreign & ~lower & self.beside(~foreign, ASIDE) & ~self.beside(foreign & lower)
        for guest in range(1, len(claims)):
            self._settle(guest, (self.languages == guest) & ~self.borrowed)

    def _settle(self, guest: int, words: Array) -> None:
        types = self.types[words]
        if len(asked := types[self.opinions["pending"][types, guest]]):
            self.vocabulary.settle(guest, self.distinct, self.records, np.bincount(asked).nonzero()[0])

    def beside(self, chosen: Array, barrier: int = SENTENCE) -> Array:
        """A word: whether the one before or after it is chosen, with less than `barrier` between them."""
        found, joined = np.zeros(len(chosen), bool), self.after[1:] < barrier
        found[1:] = chosen[:-1] & joined
        found[:-1] |= chosen[1:] & joined
        return found

    def field(self, language: int, name: str) -> Array:
        """A word: that field of the language's opinion of it."""
        values: Array = np.ascontiguousarray(self.opinions[name][:, language]).take(self.types)
        return values

    def trait(self, name: str) -> Array:
        """A word: that field of its record."""
        values: Array = np.ascontiguousarray(self.records[name]).take(self.types)
        return values

    @property
    def listed_by_guest(self) -> Array:
        listed: Array = self.opinions["attested"][:, 1:].any(1).take(self.types)
        return listed

    @cached_property
    def evidence(self) -> Array:
        """[language, word]: ln P(word), as it counts against the word's being in neither."""
        evidence: Array = np.ascontiguousarray(self.opinions["claim"].T).take(self.types, 1)
        # A guest's quick claim underrates a misspelling. It has judged in full only the words that it was given.
        judged = ((self.languages > 0) & ~self.borrowed).nonzero()[0]
        evidence[self.languages[judged], judged] = self.opinions["evidence"][self.types[judged], self.languages[judged]]
        neither = self.trait("neither")
        # Most of French is a letter or two from English, so only a guest's own words speak for it with any force.
        unlisted = ~np.ascontiguousarray(self.opinions["attested"].T[1:]).take(self.types, 1)
        np.minimum(evidence[1:], neither + _COGNATE, out=evidence[1:], where=unlisted)
        # A name inside a sentence says nothing against the sentence's language, nor does a letter by itself.
        lower = self.shapes == LOWER
        name = ~lower & (self.after < ASIDE) & self.beside(lower, ASIDE)
        np.maximum(evidence, neither, out=evidence, where=(name | self.trait("letter")) & (self.shapes < ALIEN))
        return evidence

    @cached_property
    def standing(self) -> Standing:
        return assess(self.evidence, self.trait("neither"), self.languages, self.switches)

    def stream(self, language: int) -> Stream:
        # Another language's word has no class of its own here, nor has a name that nobody judged.
        classes = np.where((self.languages == language) & ~self.borrowed, self.field(language, "class"), 1)
        return Stream.of(self.field(language, "hash"), classes, self.after >= SENTENCE)

    @cached_property
    def line(self) -> Array:
        """A word: its line."""
        return np.asarray(self._line_starts[1:].searchsorted(self.starts, "right"))

    def spans(self, words: Array) -> tuple[list[int], list[int], list[int]]:
        """The lines, starting columns and ending columns of these words."""
        line = self.line[words]
        offset = self._line_starts[line]
        return line.tolist(), (self.starts[words] - offset).tolist(), (self._ends[words] - offset).tolist()

    def at(self, lines: Sequence[int], columns: Sequence[int]) -> Array:
        """For each place, the first word that ends at or after it."""
        return np.asarray(self._ends.searchsorted(self._line_starts.take(lines) + columns))

    def surroundings(self, words: Array) -> list[tuple[int, int]]:
        """For each word, the columns of as much of its line as has a say in its language and its n-grams."""
        line = self.line[words]
        first = np.maximum(words - REACH - 1, self.line.searchsorted(line))
        last = np.minimum(words + REACH + 1, self.line.searchsorted(line, "right") - 1)
        return list(zip(self.spans(first)[1], self.spans(last)[2], strict=True))

    @cached_property
    def plainness(self) -> Array:
        """A word: how much likelier its lack of diacritics is an error, in nats, since the rest of its line has none.

        Each other word that would be better with diacritics is evidence of the habit; one word that has any rules it
        out.
        """
        main = self.opinions[:, 0]
        lapse = np.where(main["habitual"], np.logaddexp(0, np.minimum(main["odds"], 2) + _LAPSE - 1), 0).take(
            self.types
        )
        own = self.languages == 0
        lapse[~own] = 0
        habit = _PLAIN_WRITER + np.bincount(self.line, lapse)[self.line] - lapse
        careful = np.bincount(self.line, self.records["marked"].take(self.types) & own)[self.line] > 0
        gain: Array = np.where(careful | ~own, 0, np.logaddexp(0, habit + _LAPSE) - np.logaddexp(0, habit) - 0.6)
        return gain
