"""What languages a document is in, and so how much evidence a word needs before anything is said of it.

Each line tallies its words that are clearly in the main language, in a secondary one, and in neither. The tallies of
the lines round a word, and more faintly those of the whole document, are the prior odds of its language against
neither. Its own margin has to outweigh them. So an odd word is a misspelling in a Hoocąk story, and Spanish in a
Spanish one.

Invariant: all is worked out from whole numbers that each depend on one line, so edits leave what a fresh count gives.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.standing import CLEAR, COGNATE, MAIN, NEITHER, SECONDARY, UNCLEAR, Standing
from hocak_lsp.model.numeric.arrays import Array

NEIGHBOURS = 2
"""The lines on each side of a word that count as its passage."""
_DOCUMENT = 10
"""The whole document weighs as much as this many words of the passage."""
_RAREST = 0.001
"""No side is taken to be a smaller share of a document than this."""
_FOREIGN_LUCK, _SECONDARY_LUCK = 1.5, 0.5
"""The best lead that other languages' words reach by chance grows with ln of their number, at these rates."""


class Tally(NamedTuple):
    """Counts of words, in the order of their sides."""

    main: int = 0
    secondary: int = 0
    neither: int = 0
    lead: int = 0
    """The main language's greatest lead on any word."""

    @classmethod
    def of_all(cls, tallies: Iterable["Tally"]) -> "Tally":
        main, secondary, neither, lead = zip(EMPTY, *tallies, strict=True)
        return cls(sum(main), sum(secondary), sum(neither), max(lead))


EMPTY = Tally()


def tally_lines(standing: Standing, line: Array, lines: int) -> list[Tally]:
    """From each word's standing and line."""
    table = np.bincount(line * 4 + standing.side, minlength=lines * 4).reshape(-1, 4)
    leads = np.zeros(lines, np.float32)
    np.maximum.at(leads, line, standing.lead.astype(np.float32))
    table[:, 3] = leads
    # Most lines have the tally of another, and a record is slow to make.
    rows = list(zip(*table.T.tolist(), strict=True))
    return list(map({row: Tally._make(row) for row in set(rows)}.__getitem__, rows))


class Makeup(NamedTuple):
    """What a document is made of, in round numbers, so that few edits change it."""

    has_main: bool
    handicap: int
    """Where it has none of the main language, how much of a word's margin is put down to luck."""
    weights: tuple[float, ...]
    """By side: how many words the whole document counts for in any passage."""


class Census:
    def __init__(self, tallies: Sequence[Tally]) -> None:
        self._lines: list[Tally] = []
        self._totals = [0, 0, 0]
        self._leads: Counter[int] = Counter()
        self.splice(0, 0, tallies)

    def splice(self, first: int, removed: int, tallies: Sequence[Tally]) -> None:
        """Puts these tallies in place of those of `removed` lines."""
        for sign, some in ((-1, self._lines[first : first + removed]), (1, tallies)):
            for tally, lines in Counter(some).items():
                self._leads[tally.lead] += sign * lines
                for side in (MAIN, SECONDARY, NEITHER):
                    self._totals[side] += sign * lines * tally[side]
        self._lines[first : first + removed] = tallies
        self._makeup: Makeup | None = None

    @property
    def luck(self) -> float:
        """The lead that some word of this document may have in the main language by chance."""
        return _FOREIGN_LUCK * log(max(1, self._totals[NEITHER])) + _SECONDARY_LUCK * log(
            max(1, self._totals[SECONDARY])
        )

    @property
    def makeup(self) -> Makeup:
        if not self._makeup:
            shares = (max(_RAREST, (total + 1) / (sum(self._totals) + 3)) for total in self._totals)
            weights = tuple(_DOCUMENT * exp(round(2 * log(share)) / 2) for share in shares)
            luck = self.luck
            beyond_luck = sum(max(0, lead - luck) * lines for lead, lines in sorted(self._leads.items()))
            # In a new file, which has nothing to be mistaken, any lead will do.
            has_main = beyond_luck >= min(CLEAR, 1 + luck)
            self._makeup = Makeup(True, 0, weights) if has_main else Makeup(False, round(luck), weights)
        return self._makeup

    def odds(self, line: int, ours: int, others: int = NEITHER, counted: int = UNCLEAR) -> float:
        """ln of the prior odds of one side against another, for a word of this line whose own side was `counted`."""
        # A word is no evidence of its own surroundings.
        weights = self.makeup.weights
        for_us, for_them = weights[ours] - (ours == counted), weights[others] - (others == counted)
        for tally in self._lines[max(0, line - NEIGHBOURS) : line + NEIGHBOURS + 1]:
            for_us += tally[ours]
            for_them += tally[others]
        return log(for_us / for_them)

    def holds(self, margin: float, line: int, language: int, counted: int) -> bool:
        """Whether a word is in the language, MAIN or SECONDARY, that it was taken for, and not in neither."""
        if language == SECONDARY:
            # Its unlisted word has its margin from its neighbours, and a few of those may be cognates.
            margin = min(margin, COGNATE)
        else:
            margin -= self.makeup.handicap
        return margin + self.odds(line, language, NEITHER, counted) > 0

    def is_secondary(self, line: int) -> bool:
        tally = self._lines[line]
        return tally.secondary > 0 and not tally.main + tally.neither


class Place(NamedTuple):
    """A line of a document."""

    census: Census
    line: int
    silent: bool = False

    @classmethod
    def alone(cls, tally: Tally = EMPTY) -> "Place":
        return cls(Census([tally]), 0)

    def admits(self, lead: float, counted: int = UNCLEAR) -> bool:
        """Whether a word with this lead is worth completing. It may be the first of its language in the document."""
        if not self.silent:
            return self.census.holds(lead, self.line, MAIN, counted)
        # Any lead will do in a new file, but one that has other languages asks what `has_main` does.
        return lead > self.census.luck + min(self.census.luck, CLEAR)
