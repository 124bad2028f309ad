"""Finds a word of an utterance again on a tier that repeats it, whatever its capitals and normalisation form.

If the utterance has the word three times and the second is changed, so is the second on the other tier.
"""

import re
from collections.abc import Iterable, Iterator

from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import APOSTROPHES, INVISIBLE

Span = tuple[int, int]

_NO_LETTER = re.compile(rf"[^\w\u0300-\u036f]+|[\d_{APOSTROPHES}]+")
_FOLDING = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLE)
_LETTER = r"[^\W\d]|[\u0300-\u036f]"


def letters(text: str) -> str:
    """Without spaces or signs, so that a word is found in its sentence however either is cut up."""
    return _NO_LETTER.sub("", decomposed(text.lower()))


def counterparts(prose: str, word: Span, own: Iterable[Span], other: Iterable[Span]) -> list[Span]:
    """Where the `other` stretches repeat a word that is in one of its `own`."""
    whole = re.compile(
        rf"(?<!{_LETTER})(?<!(?:{_LETTER})'){re.escape(_folded(prose[slice(*word)]))}(?!'?(?:{_LETTER}))"
    )
    ours = [start for start, _ in _occurrences(prose, whole, own)]
    if word[0] not in ours:
        return []
    theirs = list(_occurrences(prose, whole, other))
    # One of the tiers may leave a repetition out. Then its last stands for the rest.
    number = min(ours.index(word[0]), len(theirs) - 1)
    return theirs[number:] if word[0] == ours[-1] else theirs[number : number + 1]


def _occurrences(prose: str, whole: re.Pattern[str], stretches: Iterable[Span]) -> Iterator[Span]:
    for start, end in stretches:
        parts = list(map(_folded, prose[start:end]))
        origins = [*(start + n for n, part in enumerate(parts) for _ in part), end]
        yield from ((origins[found.start()], origins[found.end()]) for found in whole.finditer("".join(parts)))


def _folded(text: str) -> str:
    return decomposed(text.lower()).translate(_FOLDING)
