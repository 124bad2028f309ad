"""Finds a word of an utterance again on a tier that repeats it, whatever its capitals and normalisation form.

If the utterance has the word three times and the second is changed, so is the second on the other tier.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache

from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import APOSTROPHES, INVISIBLE

Span = tuple[int, int]

_NO_LETTER = re.compile(rf"[^\w\u0300-\u036f]+|[\d_{APOSTROPHES}]+")
_FOLDING = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLE)
_GOES_ON = re.compile(r"'?(?:[^\W\d]|[\u0300-\u036f])")


def letters(text: str) -> str:
    """Without spaces or signs, so that a word is found in its sentence however either is cut up."""
    return _NO_LETTER.sub("", decomposed(text.lower()))


class Words:
    """The words of some stretches of prose: one tier's share of a passage."""

    def __init__(self, prose: str, stretches: Iterable[Span]) -> None:
        self._prose = prose
        # Each stretch is taken with the character after it, which is a tag's and so a space.
        offsets = [offset for start, end in stretches for offset in range(start, end + 1)]
        parts = [_folded(prose[offset : offset + 1]) for offset in offsets]
        self._text = "".join(parts)
        self._offsets = [*(offset for offset, part in zip(offsets, parts, strict=True) for _ in part), len(prose)]
        self._found: dict[str, list[Span]] = {}

    def counterparts(self, word: Span, other: "Words") -> list[Span]:
        """Where the `other` tier repeats this one of its words."""
        wanted = "".join(map(_folded, self._prose[slice(*word)]))
        ours, theirs = self.occurrences(wanted), other.occurrences(wanted)
        number = bisect_left(ours, (word[0], 0))
        if number == len(ours) or ours[number][0] != word[0]:
            return []
        # One of the tiers may leave a repetition out. Then its last stands for the rest.
        first = min(number, len(theirs) - 1)
        return theirs[first:] if number == len(ours) - 1 else theirs[first : first + 1]

    def occurrences(self, word: str) -> list[Span]:
        if word not in self._found:
            self._found[word] = sorted(self._search(word))
        return self._found[word]

    def _search(self, word: str) -> Iterator[Span]:
        text, at = self._text, -1
        while word and (at := text.find(word, at + 1)) >= 0:
            if not (_GOES_ON.match(text[max(0, at - 2) : at][::-1]) or _GOES_ON.match(text, at + len(word))):
                yield self._offsets[at], self._offsets[at + len(word)]


@cache
def _folded(character: str) -> str:
    return decomposed(character.lower()).translate(_FOLDING)
