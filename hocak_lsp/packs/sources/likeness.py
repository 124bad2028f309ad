"""How far apart two spellings are, with no facts about their language.

Diacritics, length and apostrophes are what every learner gets wrong, so they count for nothing. Nor does a plain
letter that stands for a diacritic, as the h and n of shunk do for those of šųųk. Any other letter that is added,
dropped, replaced or swapped with its neighbour is one edit.
"""

import re
from functools import lru_cache

from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.text.orthography import decomposed, unmarked
from hocak_lsp.text.tokens import SHAPES

_MARK = "\u0300"
_MARKS = re.compile("[\u0300-\u036f]+")
_DOUBLED = re.compile(rf"([^{_MARK}]{_MARK}?)(?:\1(?!{_MARK}))+")
_SIGNS = dict.fromkeys(map(ord, "".join(SHAPES)))
_REMEMBERED = 50_000


@lru_cache(_REMEMBERED)
def outline(key: str) -> str:
    """The word without diacritics, doubling or apostrophes: wąąkšik and waksik both give waksik."""
    return _DOUBLED.sub(r"\1", unmarked(key).translate(_SIGNS))


@lru_cache(_REMEMBERED)
def _marked_outline(key: str) -> str:
    """With one sign after each letter that has any diacritic."""
    return _DOUBLED.sub(r"\1", _MARKS.sub(_MARK, decomposed(key)).translate(_SIGNS))


def edits(written: str, meant: str, most: int) -> int:
    """The edits between two keys, or `most` + 1 if there are more than `most`."""
    typed, wanted = outline(written), _marked_outline(meant)
    if typed == outline(meant):
        return 0
    # Most pairs are plainly different words.
    fewest = max(len(typed) - len(wanted), len({*wanted} - {*typed, _MARK}))
    if fewest > most or max(len(typed), len(wanted)) > LONGEST_WORD:
        return most + 1
    earlier = above = list(range(len(typed) + 1))
    for place, letter in enumerate(wanted):
        cost = letter != _MARK
        row = [above[0] + cost]
        for column, other in enumerate(typed):
            best = min(above[column] + (cost and letter != other), above[column + 1] + cost, row[-1] + 1)
            if place and column and letter == typed[column - 1] and other == wanted[place - 1]:
                best = min(best, earlier[column - 1] + 1)
            row.append(best)
        if min(row) > most:
            return most + 1
        earlier, above = above, row
    return min(above[-1], most + 1)
