"""Which line, word and letter of an edited text was which before.

All three are compared by their bare letters, since an edit may put diacritics on every word.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest

_MOST_COMPARISONS = 250_000
"""Past this, a changed stretch is matched in order, so that the time does not grow with its square."""
_MARKS = re.compile("[\u0300-\u036f]")
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|.")

Pair = tuple[int | None, int | None]
"""An old index and its new one. What was added has no old one, and what was removed no new one."""


def match_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[Pair]:
    before, after = [*map(_bare, old)], [*map(_bare, new)]
    for olds, news in _stretches(before, after):
        if len(olds) * len(news) in range(2, _MOST_COMPARISONS):
            yield from _likeliest(olds, news, before, after)
        else:
            yield from zip_longest(olds, news)


def changed_words(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """The bounds of each stretch of `old` that differs, and what it becomes."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    start = 0
    for olds, news in _stretches([*map(_bare, before)], [*map(_bare, after)]):
        was, now = "".join(before[olds.start : olds.stop]), "".join(after[news.start : news.stop])
        if was != now:
            yield start, start + len(was), now
        start += len(was)


def match_letters(old: str, new: str) -> list[str]:
    """`new`, cut into what takes the place of each character of `old`, which has at least one."""
    letters = [""] * len(old)
    for olds, news in _stretches([*map(_bare, old)], [*map(_bare, new)]):
        last = max(olds.start - 1, 0)
        for was, now in zip_longest(olds, news):
            last = last if was is None else was
            letters[last] += "" if now is None else new[now]
    return letters


def _bare(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", text)).lower()


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Both, cut into stretches that correspond: an item and its equal, or all that lies between two such."""
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[~n] != new[~n]), shorter - head)
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    # With autojunk, the commonest items start no match, which keeps a long text quick.
    matcher = SequenceMatcher(None, before, after, autojunk=len(before) * len(after) > _MOST_COMPARISONS)
    blocks = [(head + i, head + j, size) for i, j, size in matcher.get_matching_blocks()[:-1]]
    was = now = 0
    for i, j, size in [(0, 0, head), *blocks, (len(old) - tail, len(new) - tail, tail)]:
        if (was, now) != (i, j):
            yield range(was, i), range(now, j)
        yield from ((range(i + n, i + n + 1), range(j + n, j + n + 1)) for n in range(size))
        was, now = i + size, j + size


def _likeliest(olds: range, news: range, before: Sequence[str], after: Sequence[str]) -> list[Pair]:
    """The pairs, in order, whose lines share the most pairs of letters."""
    ours, theirs = ([set(pairwise(lines[n])) for n in some] for lines, some in ((before, olds), (after, news)))
    best = [[0.0] * (len(news) + 1) for _ in range(len(olds) + 1)]
    for i in reversed(range(len(olds))):
        for j in reversed(range(len(news))):
            # Lines with nothing in common are still a pair, unless that parts a better one.
            likeness = (len(ours[i] & theirs[j]) + 0.01) / (len(ours[i]) + len(theirs[j]) + 1)
            best[i][j] = max(best[i + 1][j + 1] + likeness, best[i + 1][j], best[i][j + 1])
    pairs: list[Pair] = []
    i = j = 0
    while i < len(olds) or j < len(news):
        if i < len(olds) and best[i][j] == best[i + 1][j]:
            pairs.append((olds[i], None))
            i += 1
        elif j < len(news) and best[i][j] == best[i][j + 1]:
            pairs.append((None, news[j]))
            j += 1
        else:
            pairs.append((olds[i], news[j]))
            i, j = i + 1, j + 1
    return pairs
