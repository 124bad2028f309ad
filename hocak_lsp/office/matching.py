"""Which line, word and letter of an edited text was which before.

All three are compared by their bare letters, since an edit may put diacritics on every word.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, zip_longest
from operator import itemgetter

_MOST_COMPARISONS = 250_000
"""Past this, a changed stretch is matched in order, so that the time does not grow with its square."""
_ANCHOR_SIZES = (1, 8)
"""One line is usually unique, but words and letters only in runs."""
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
    before, after = [*map(_bare, old)], [*map(_bare, new)]
    if before == after:  # As in most fixes, only diacritics change.
        return list(new)
    letters = [""] * len(old)
    for olds, news in _stretches(before, after):
        last = max(olds.start - 1, 0)
        for was, now in zip_longest(olds, news):
            last = last if was is None else was
            letters[last] += "" if now is None else new[now]
    return letters


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", text)).lower()


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, range]]:
    """Both, cut into stretches that correspond: an item and its equal, or all that lies between two such."""
    was = now = 0
    for i, j in _equal_items(old, new, range(len(old)), range(len(new)), may_anchor=True):
        if (was, now) != (i, j):
            yield range(was, i), range(now, j)
        yield range(i, i + 1), range(j, j + 1)
        was, now = i + 1, j + 1
    if (was, now) != (len(old), len(new)):
        yield range(was, len(old)), range(now, len(new))


def _equal_items(
    old: Sequence[str], new: Sequence[str], olds: range, news: range, may_anchor: bool
) -> Iterator[tuple[int, int]]:
    """The indexes of the items that stay. difflib can take cubic time, so a long text is first cut at anchors."""
    shorter = min(len(olds), len(news))
    head = next((n for n in range(shorter) if old[olds[n]] != new[news[n]]), shorter)
    tail = next((n for n in range(shorter - head) if old[olds[~n]] != new[news[~n]]), shorter - head)
    yield from zip(olds[:head], news[:head], strict=True)
    was, was_end, now, now_end = olds.start + head, olds.stop - tail, news.start + head, news.stop - tail
    before, after = old[was:was_end], new[now:now_end]
    if 0 < len(before) * len(after) < _MOST_COMPARISONS:
        for i, j, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
            yield from ((was + i + n, now + j + n) for n in range(size))
    elif may_anchor and before and after:
        anchors = max((_anchors(before, after, size) for size in _ANCHOR_SIZES), key=len)
        for i, j in [(was + i, now + j) for i, j in anchors] + [(was_end, now_end)]:
            # Each gap opens with the anchor before it.
            yield from _equal_items(old, new, range(was, i), range(now, j), may_anchor=False)
            was, now = i, j
    yield from zip(range(was_end, olds.stop), range(now_end, news.stop), strict=True)


def _anchors(old: Sequence[str], new: Sequence[str], size: int) -> list[tuple[int, int]]:
    """Where runs of so many items start that each side has once: the most that are in one order (patience diff)."""

    def once(items: Sequence[str]) -> dict[tuple[str, ...], int]:
        runs = list(zip(*(items[n:] for n in range(size)), strict=False))
        times = Counter(runs)
        return {run: index for index, run in enumerate(runs) if times[run] == 1}

    theirs = once(new)
    ends: list[tuple[int, int]] = []
    earlier: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in ((index, theirs[run]) for run, index in once(old).items() if run in theirs):
        length = bisect_left(ends, pair[1], key=itemgetter(1))
        earlier[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain = ends[-1:]
    while chain and (previous := earlier[chain[-1]]):
        chain.append(previous)
    return chain[::-1]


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
