"""Finds a word of an utterance again on a tier that repeats it, whatever its capitals and normalisation form.

If the utterance has the word three times and the second is changed, so is the second on the other tier.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate

from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import APOSTROPHES, INVISIBLE

Span = tuple[int, int]

_NO_LETTER = re.compile(rf"[^\w\u0300-\u036f]+|[\d_{APOSTROPHES}]+")
_FOLDING = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLE)
_GOES_ON = re.compile(r"'?(?:[^\W\d]|[\u0300-\u036f])")


def letters(text: str) -> str:
    """Without spaces or signs, so that a word is found in its sentence however either is cut up."""
    return _NO_LETTER.sub("", decomposed(text.lower()))


def counterparts(prose: str, word: Span, own: Iterable[Span], other: Iterable[Span]) -> list[Span]:
    """Where the `other` stretches repeat a word that is in one of its `own`."""
    wanted = "".join(map(_folded, prose[slice(*word)]))
    ours = [start for start, _ in _occurrences(prose, wanted, own)]
    if word[0] not in ours:
        return []
    theirs = list(_occurrences(prose, wanted, other))
    # One of the tiers may leave a repetition out. Then its last stands for the rest.
    number = min(ours.index(word[0]), len(theirs) - 1)
    return theirs[number:] if word[0] == ours[-1] else theirs[number : number + 1]


def _occurrences(prose: str, word: str, stretches: Iterable[Span]) -> Iterator[Span]:
    for start, end in stretches:
        parts = list(map(_folded, prose[start:end]))
        text, at = "".join(parts), -1
        while word and (at := text.find(word, at + 1)) >= 0:
            if not (_GOES_ON.match(text[max(0, at - 2) : at][::-1]) or _GOES_ON.match(text, at + len(word))):
                ends = list(accumulate(map(len, parts)))
                yield start + bisect_right(ends, at), start + bisect_right(ends, at + len(word))


@cache
def _folded(character: str) -> str:
    return decomposed(character.lower()).translate(_FOLDING)
