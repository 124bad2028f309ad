"""Stage 1: the words of some lines, where they are, and what stands between them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.tokens import SENTENCE_END

SPACE, HYPHEN, COMMA, ASIDE, SENTENCE, LINE = range(6)
"""The kinds of gap, from the narrowest. An aside is set off by a quotation mark, bracket, dash, colon or tab."""
_KINDS = {" ": SPACE, ", ": COMMA, **dict.fromkeys("-‐‑·•‧=", HYPHEN)}
"""Syllables are also parted by a raised dot, and a clitic from its word by =."""
# An underscore makes a name in code, and a loose hyphen cites an affix (-xjį).
_STARTS_CODE, _ENDS_CODE = re.compile(r"_|-[ ,.)]"), re.compile(r"(?:_|[ (]-)\Z")


class _Gap(NamedTuple):
    kind: int
    glues: bool
    starts_code: bool
    ends_code: bool
    starts_digit: bool
    ends_digit: bool
    starts_stop: bool
    closes: bool

    @classmethod
    def of(cls, text: str) -> "_Gap":
        kind = LINE if "\n" in text else SENTENCE if SENTENCE_END.search(text) else _KINDS.get(text, ASIDE)
        return cls(
            kind,
            kind == HYPHEN or text in ("/", "\\", ".", ":", "+"),
            bool(_STARTS_CODE.match(text)),
            bool(_ENDS_CODE.search(text[-2:])),
            text[:1].isdecimal(),
            text[-1:].isdecimal(),
            text[:1] == "." and kind != LINE and ".." not in text,
            text[:1] in (".", "?", "!"),
        )


class Tokens(NamedTuple):
    """Arrays have an item for each word, unless they say otherwise."""

    words: list[str]
    distinct: list[str]
    types: Array
    """Its index in `distinct`."""
    line: Array
    start: Array
    end: Array
    """These two count from the start of the first line."""
    line_starts: Array
    """For each line, and one more."""
    after: Array
    """The kind of gap before it."""
    glued: Array
    """Only a sign, with no space, parts it from the word before."""
    in_code: Array
    by_digit: Array
    stopped: Array
    """A full stop follows it, and the line goes on."""
    closes: Array
    """It ends a sentence."""

    def beside(self, chosen: Array, barrier: int = SENTENCE) -> Array:
        """Whether the word before or after each is chosen, with a gap narrower than `barrier` between them."""
        found, joined = np.zeros(len(chosen), bool), self.after[1:] < barrier
        found[1:] = chosen[:-1] & joined
        found[:-1] |= chosen[1:] & joined
        return found

    def spans(self, words: Array) -> tuple[list[int], list[int], list[int]]:
        """The lines, starting columns and ending columns of these words."""
        line = self.line[words]
        offset = self.line_starts[line]
        return line.tolist(), (self.start[words] - offset).tolist(), (self.end[words] - offset).tolist()

    def at(self, lines: Sequence[int], columns: Sequence[int]) -> Array:
        """For each place, the first word that ends at or after it."""
        return np.asarray(self.end.searchsorted(self.line_starts.take(lines) + columns))

    def surroundings(self, words: Array, reach: int) -> list[tuple[int, int]]:
        """For each of these words, the columns that take in so many words of its line on each side."""
        line = self.line[words]
        first = np.maximum(words - reach, self.line.searchsorted(line))
        last = np.minimum(words + reach, self.line.searchsorted(line, "right") - 1)
        return list(zip(self.spans(first)[1], self.spans(last)[2], strict=True))


def tokenize(lines: Sequence[str], orthography: Orthography) -> Tokens:
    parts = orthography.word.split("\n".join(["", *lines, ""]))
    edges = np.fromiter(map(len, parts), np.intp, len(parts)).cumsum() - 1
    start, line_starts = edges[:-1:2], np.fromiter(map(len, ("", *lines)), np.intp).cumsum() + np.arange(len(lines) + 1)
    words = parts[1::2]
    (distinct, types), (gap_texts, gap_types) = numbered(words), numbered(parts[::2])
    kind, *signs = np.array(list(map(_Gap.of, gap_texts)), np.uint8).T.take(gap_types, 1)
    glues, starts_code, ends_code, starts_digit, ends_digit, starts_stop, closes = (sign.view(bool) for sign in signs)
    # Each word has the gap of its own index before it, and the next after it.
    return Tokens(
        words,
        distinct,
        types,
        line_starts[1:].searchsorted(start, "right"),
        start,
        edges[1::2],
        line_starts,
        after=kind[:-1],
        glued=glues[:-1],
        in_code=ends_code[:-1] | starts_code[1:],
        by_digit=ends_digit[:-1] | starts_digit[1:],
        stopped=starts_stop[1:],
        closes=closes[1:],
    )


def numbered(texts: Sequence[str]) -> tuple[list[str], Array]:
    """The different texts, and the index of each text among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, texts), np.intp, len(texts))
    return list(numbers), indices
