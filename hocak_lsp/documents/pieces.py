"""Cuts a very long line into pieces that are checked as lines of their own."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from hocak_lsp.checking.census import Tally
from hocak_lsp.checking.pipeline import Checked, Suspect
from hocak_lsp.checking.results import Finding
from hocak_lsp.text.tokens import any_word

LONG_LINE = 4_000
"""A longer line is checked in pieces, so that a keystroke in it costs what it does in a paragraph."""


def piece_at(line: str, column: int) -> tuple[int, str]:
    """Where the piece with this column starts, and the piece."""
    if len(line) <= LONG_LINE:
        return 0, line
    offsets, pieces = _cut(line)
    index = bisect_right(offsets, column) - 1
    return offsets[index], pieces[index]


def pieces_of(line: str) -> Sequence[str]:
    return (line,) if len(line) <= LONG_LINE else _cut(line)[1]


@lru_cache(maxsize=1)
def _cut(line: str) -> tuple[list[int], list[str]]:
    """Where the pieces of a long line start, and the pieces."""
    offsets = [0]
    while len(line) - offsets[-1] > LONG_LINE:
        offsets.append(_next_cut(line, offsets[-1]))
    return offsets, [line[start:end] for start, end in pairwise([*offsets, len(line)])]


def _next_cut(line: str, start: int) -> int:
    """Before the sentence within reach, or failing that the word, that sorts last.

    The text chooses the place and its distance does not, so a few pieces after an edit the cuts are the old ones again.
    """
    near, far = start + LONG_LINE // 4, start + LONG_LINE
    for gap in (". ", " "):
        if parts := line[near:far].split(gap)[1:]:
            return line.index(gap + max(parts), near) + len(gap)
    return next((word.end() for word in any_word().finditer(line, start) if word.end() >= far), len(line))


def joined(pieces: Sequence[str], found: Mapping[str, Checked]) -> Checked:
    placed = zip(pieces, accumulate(map(len, pieces), initial=0), strict=False)
    suspects = (Suspect(moved(s.finding, offset), *s[1:]) for piece, offset in placed for s in found[piece].suspects)
    return Checked(tuple(suspects), Tally.of_all(found[piece].tally for piece in pieces))


def moved(finding: Finding, by: int) -> Finding:
    return Finding(finding.start + by, finding.end + by, *finding[2:]) if by else finding
