"""Which word of a text as written became which word of its corrected copy, and which of those changes are of spelling.

Each text is one row of words, so lines and punctuation do not matter. Words are linked by seed and extension:

1. A run of words whose outlines are in both texts is a seed. One that each has once may lie anywhere, so a passage
   may have moved; a repeated one is looked for nearby first. It is extended for as long as the outlines are the same.
2. Where that stops, links go on through words that are alike, joined or split, and over a word or two that has no
   partner. The closest link anywhere is always made first.
3. A link is believed if the words round it are linked in the same way. It is a correction unless it looks like the
   choice of another word.

Each word is looked at a bounded number of times, so the time is about linear.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import product, takewhile
from math import inf
from typing import NamedTuple

from hocak_lsp.packs.sources.likeness import edits, outline
from hocak_lsp.text.orthography import Orthography

_SEEDS = ((4, 50), (2, 50), (4, inf), (1, 0))
"""In the order of trying: how many words a seed has, and how far from its expected place a repeated one may be."""
_MOST_PARTS = 3
"""How many words of one text may be a single word of the other."""
_REACH = 2
"""How many words with no partner may lie between two links."""
_LETTERS_AN_EDIT, _LETTERS_AN_EDIT_IF_KNOWN, _MOST_EDITS = 3, 8, 3
"""A misspelling has at most an edit in so many letters. One that is itself a word must be much closer."""


class Words:
    """A text as a row of words, with an empty one at each end."""

    def __init__(self, lines: Iterable[str], orthography: Orthography) -> None:
        parts = orthography.word.split("\n".join(lines))
        self.written = ["", *parts[1::2], ""]
        self._before = ["", *parts[::2]]
        """What lies between each word and the one before."""
        self.keys = orthography.keys(self.written)
        outlines = {key: outline(key) for key in set(self.keys)}
        self.outlines = [outlines[key] for key in self.keys]

    def __len__(self) -> int:
        return len(self.keys) - 2

    def is_spaced(self, span: range) -> bool:
        """Whether only spaces part these words. A hyphen may be where a line was broken, which is no one's error."""
        return all(self._before[place].isspace() for place in span[1:])


class Link(NamedTuple):
    edits: int
    written: range
    meant: range


class Alignment(NamedTuple):
    shared: float
    """The part of the shorter text that the other has too."""
    corrections: list[tuple[str, str]]
    """In the order of the text as written, and as the two copies spell them."""
    changes: set[tuple[str, str]]
    """The keys of all the words that became a like one, whether or not that is a correction."""


def align(written: Words, meant: Words, is_known: Callable[[str], bool]) -> Alignment:
    """`is_known` says whether a key is a word of the language."""
    linker = _Linker(written, meant)
    for size, within in _SEEDS:
        linker.seed(size, within)
        linker.bridge()
    links = [link for link in dict.fromkeys(linker.links[1:-1]) if link and linker.is_believed(link)]
    corrections, changes = [], set()
    for link in links:
        typed, wanted = _joined(written.keys, link.written), _joined(meant.keys, link.meant)
        if typed != wanted and written.is_spaced(link.written) and meant.is_spaced(link.meant):
            changes.add((typed, wanted))
            if _is_respelling(typed, wanted, link.edits, is_known):
                corrections.append((_joined(written.written, link.written), _joined(meant.written, link.meant)))
    return Alignment(len(links) / max(1, min(len(written), len(meant))), corrections, changes)


def _is_respelling(typed: str, wanted: str, distance: int, is_known: Callable[[str], bool]) -> bool:
    shorter, longer = sorted((outline(typed.replace(" ", "")), outline(wanted.replace(" ", ""))), key=len)
    if distance > 1 and (longer.startswith(shorter) or longer.endswith(shorter)):
        return False  # An affix was added or dropped, which is grammar.
    return not is_known(typed) or distance * _LETTERS_AN_EDIT_IF_KNOWN <= len(longer)


def _joined(words: list[str], span: range, between: str = " ") -> str:
    return between.join(words[span.start : span.stop])


class _Linker:
    def __init__(self, written: Words, meant: Words) -> None:
        self._written, self._meant = written, meant
        self.links: list[Link | None] = [None] * len(written.keys)
        """For each word as written."""
        self._taken: list[Link | None] = [None] * len(meant.keys)
        self._ends: list[tuple[int, int, int]] = []
        """Where extension stopped: the next word of each text, and the direction."""
        self._add(Link(0, range(1), range(1)))
        self._add(Link(0, range(len(written) + 1, len(written) + 2), range(len(meant) + 1, len(meant) + 2)))
        self._ends += (1, 1, 1), (len(written), len(meant), -1)

    def seed(self, size: int, within: float) -> None:
        """Links the runs of so many free words that both texts have once, or have `within` words of where expected."""
        places = defaultdict(list)
        for place, run in _free_runs(self._meant, self._taken, size).items():
            places[run].append(place)
        runs = _free_runs(self._written, self.links, size)
        times, expected = Counter(runs.values()), 0
        for place, link in enumerate(self.links):
            if not link and (others := places.get(runs.get(place, ""))):
                index = bisect_left(others, expected)
                near = (n for n in others[max(0, index - 1) : index + 2] if not any(self._taken[n : n + size]))
                other = min(near, key=lambda n: abs(n - expected), default=None)
                if other and (abs(other - expected) < within or times[runs[place]] == len(others) == 1):
                    self._extend(place, other, 1)
                    self._extend(place - 1, other - 1, -1)
            if link := self.links[place]:
                expected = link.meant.stop

    def bridge(self) -> None:
        """Goes on from wherever extension stopped, the closest link first."""
        waiting: list[tuple[float, int, Link, int]] = []
        order = 0
        while self._ends or waiting:
            while self._ends:
                *_, step = end = self._ends.pop()
                for cost, link in self._candidates(*end):
                    heappush(waiting, (cost, order := order + 1, link, step))
            if waiting:
                *_, link, step = heappop(waiting)
                if self._is_free(link.written, link.meant):
                    self._add(link)
                    last = -1 if step > 0 else 0
                    self._extend(link.written[last] + step, link.meant[last] + step, step)

    def is_believed(self, link: Link) -> bool:
        """Whether two of the words near it went where it did. Unrelated sentences often share one or two words."""
        first, stop = link.written.start, link.written.stop
        before, after = self.links[max(0, first - _REACH - 1) : first], self.links[stop : stop + _REACH + 1]
        gaps = [link.meant.start - other.meant.stop for other in {*before} if other]
        gaps += [other.meant.start - link.meant.stop for other in {*after} if other]
        return sum(0 <= gap <= _REACH for gap in gaps) >= 2

    def _extend(self, here: int, there: int, step: int) -> None:
        ours, theirs = self._written.outlines, self._meant.outlines
        while not (self.links[here] or self._taken[there]):
            if ours[here] != theirs[there]:
                self._ends.append((here, there, step))
                return
            self._add(Link(0, range(here, here + 1), range(there, there + 1)))
            here, there = here + step, there + step

    def _candidates(self, here: int, there: int, step: int) -> Iterator[tuple[float, Link]]:
        """The links that may come next, each with its cost: its edits, and some for the words it skips or joins."""
        ours, theirs = _spans(self._written, self.links, here, step), _spans(self._meant, self._taken, there, step)
        for written, meant in product(ours, theirs):
            parts = len(written.words) + len(meant.words) - 2
            if parts and min(len(written.words), len(meant.words)) > 1:
                continue
            most = min(round(max(written.letters, meant.letters) / _LETTERS_AN_EDIT), 1 if parts else _MOST_EDITS)
            if meant.letters - written.letters <= most and (found := edits(written.key, meant.key, most)) <= most:
                cost = found + (parts + max(written.skipped, meant.skipped)) / 2
                yield cost, Link(found, written.words, meant.words)

    def _is_free(self, written: range, meant: range) -> bool:
        return not any(self.links[written.start : written.stop] + self._taken[meant.start : meant.stop])

    def _add(self, link: Link) -> None:
        for place in link.written:
            self.links[place] = link
        for place in link.meant:
            self._taken[place] = link


def _free_runs(words: Words, links: list[Link | None], size: int) -> dict[int, str]:
    free = (place for place, link in enumerate(links) if not (link or any(links[place : place + size])))
    return {place: " ".join(words.outlines[place : place + size]) for place in free}


class _Span(NamedTuple):
    skipped: int
    words: range
    key: str
    """Of its words, joined."""
    letters: int
    """In its outline."""


def _spans(words: Words, links: list[Link | None], first: int, step: int) -> Iterator[_Span]:
    """The runs of free words that the next link in this direction may have."""
    free = list(takewhile(lambda place: not links[place], range(first, first + (_REACH + _MOST_PARTS) * step, step)))
    for skipped, near in enumerate(free[: _REACH + 1]):
        for far in free[skipped : skipped + _MOST_PARTS]:
            span = range(min(near, far), max(near, far) + 1)
            key = _joined(words.keys, span, "")
            yield _Span(skipped, span, key, len(outline(key)))
