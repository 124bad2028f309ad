"""Finds what a typed word may stand for, among all strings, and so reaches words that no source has.

The word meant is the hidden side of a hidden Markov model: the letter model's states are its states, and the error
model emits what was typed. A beam search decodes it from left to right, for all the words of a batch at once. At each
place a hypothesis may first supply a letter that was left out, and then accounts for the typed letter. A hypothesis is
dropped when it falls too far behind the best, or can no longer beat a spelling that is already known.
"""

from math import log
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import SWAP, Lattice
from hocak_lsp.model.errors.confusions import TYPO
from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT
from hocak_lsp.model.numeric.arrays import Array, best_few
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.letters import START, LetterModel

_LOOKAHEAD = 3
"""Letters."""
_ORDINARY = 1 * UNIT
"""What a letter costs in a likely word. Any more is a surprise."""
_HYPOTHESES = 3
"""How many of a word's hypotheses go on to the next place, for each result that is wanted."""


class Spellings(NamedTuple):
    word: Array
    """The typed word that each is for."""
    meant: Batch
    cost: Array
    """-ln P(meant) · P(typed | meant)"""


def decode(model: LetterModel, lattice: Lattice, width: float, results: int, best_known: Array) -> Spellings:
    """The likeliest few spellings of each word. `best_known` has the cost of its best spelling so far.

    `width` is how far, in nats, a hypothesis may fall behind the best one or behind that spelling.
    """
    search = _Search(model, lattice, round(width * UNIT), results, best_known)
    beam, finished = search.start(), []
    for step in range(search.steps):
        beam, slack = search.supply_omitted_letter(beam, search.slack(beam), step)
        beam, ended = search.read_typed_letter(beam, slack, step)
        finished += ended
        if not len(beam.row):
            break
    return search.spell(_Hypotheses.joined(beam, *finished))


class _Hypotheses(NamedTuple):
    row: Array
    """Twice the place that each has reached, and 1 more if it is halfway through a swap."""
    cost: Array
    state: Array
    """Of the letter model."""
    path: Array
    """[hypothesis, 2 × step]: the column of the letter that it supplied at each step, and of the one that it read."""

    @classmethod
    def joined(cls, *parts: "_Hypotheses") -> "_Hypotheses":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class _Search:
    """One batch's tables, and the steps of its search. Costs are in table units."""

    def __init__(self, model: LetterModel, lattice: Lattice, width: int, results: int, best_known: Array) -> None:
        self._model, self._lattice, self._results, self._columns = model, lattice, results, lattice.alphabet.columns
        self._lengths = set(lattice.typed.lengths.tolist())
        self.steps = max(self._lengths) + 1
        self._word = np.arange(len(lattice.typed)).repeat(lattice.typed.lengths + 1)
        """A place: the word that it is in."""
        self._width, self._limit = self._bounds(width, best_known)
        # However surprising a typed letter is, a typo and an ordinary letter can explain it.
        self._dearest_letter = round((TYPO + log(lattice.alphabet.size)) * UNIT) + _ORDINARY
        self._written, self._dropped, self._swapping = _with_swaps(lattice)
        # Comparing with whole rows of a table is quicker than broadcasting.
        self._slacks = np.arange(NEVER + 1, dtype=np.uint8).repeat(self._columns).reshape(-1, self._columns)

    def start(self) -> _Hypotheses:
        cost = np.zeros(len(self._lattice.typed), np.intp)
        path = np.zeros((len(cost), 2 * self.steps), np.uint8)
        return _Hypotheses(2 * self._lattice.starts, cost, cost + START, path)

    def slack(self, beam: _Hypotheses) -> Array:
        """What each hypothesis may spend here, to stay within the beam's width of the best one."""
        place = beam.row >> 1
        as_typed = self._model.costs.take(beam.state * self._columns + self._lattice.symbols[place])
        np.minimum.at(self._limit, place, beam.cost + np.minimum(as_typed, self._dearest_letter) + self._width[place])
        slack: Array = self._limit[place] - beam.cost
        return slack

    def supply_omitted_letter(self, beam: _Hypotheses, slack: Array, step: int) -> tuple[_Hypotheses, Array]:
        """The beam, and each way to add a letter that was left out here; and the slack that all have left."""
        origin, column, extra = self._affordable(beam, self._dropped, slack)
        if not len(origin):
            return beam, slack
        longer = self._extended(beam, origin, column, beam.row[origin], beam.cost[origin] + extra, 2 * step)
        return _Hypotheses.joined(beam, longer), np.concatenate((slack, slack[origin] - extra))

    def read_typed_letter(self, beam: _Hypotheses, slack: Array, step: int) -> tuple[_Hypotheses, list[_Hypotheses]]:
        """The best ways to account for the typed letter; and those that end their word, if any can."""
        origin, column, extra = self._affordable(beam, self._written, slack)
        most = _HYPOTHESES * self._results
        row, cost, ended = beam.row[origin], beam.cost[origin] + extra, []
        going = best_few(row >> 1, cost / UNIT, most) if len(row) > most else None
        if step in self._lengths:
            end = column == END
            ended.append(_Hypotheses(row[end], cost[end], column[end], beam.path.take(origin[end], 0)))
            going = (~end).nonzero()[0] if going is None else going[~end[going]]
        if going is not None:
            origin, column, cost, row = origin[going], column[going], cost[going], row[going]
        next_row = (row | 1) + 1 + (column == self._swapping[row])
        return self._extended(beam, origin, column, next_row, cost, 2 * step + 1), ended

    def spell(self, finished: _Hypotheses) -> Spellings:
        kept = best_few(finished.row >> 1, finished.cost / UNIT, self._results)
        points = self._model.alphabet.spelling.take(finished.path[kept], 0).reshape(len(kept), 4 * self.steps)
        spelled = points > 0
        sizes = spelled.sum(1)
        fits = (sizes > 0) & (sizes <= LONGEST_WORD)
        kept, meant = kept[fits], Batch(points[spelled & fits[:, None]], sizes[fits])
        return Spellings(self._word[finished.row[kept] >> 1], meant, finished.cost[kept] / UNIT)

    def _affordable(self, beam: _Hypotheses, edits: Array, slack: Array) -> tuple[Array, Array, Array]:
        """Each hypothesis and column whose letter and edit together cost less than its slack, with that cost."""
        totals = self._model.costs.take(beam.state, 0) + edits.take(beam.row, 0)
        cells = (totals < self._slacks.take(slack, 0, mode="clip")).ravel().nonzero()[0]
        origin = cells // self._columns
        return origin, cells - origin * self._columns, totals.take(cells)

    def _extended(
        self, beam: _Hypotheses, origin: Array, column: Array, row: Array, cost: Array, at: int
    ) -> _Hypotheses:
        path = beam.path.take(origin, 0)
        path[:, at] = column
        state = self._model.following.take(beam.state[origin] * self._columns + column).astype(np.intp)
        return _Hypotheses(row, cost, state, path)

    def _bounds(self, width: int, best_known: Array) -> tuple[Array, Array]:
        """For each place, the beam's width, and the most that a hypothesis may cost once it is past."""
        lattice = self._lattice
        surprise = self._model.place_costs(lattice.symbols)
        excess = (np.maximum(surprise, _ORDINARY) - _ORDINARY).cumsum(dtype=np.intp)
        place, end = np.arange(len(surprise)), (lattice.starts + lattice.typed.lengths)[self._word]
        ahead = excess[np.minimum(place + _LOOKAHEAD, end)] - excess
        as_typed = np.add.reduceat(surprise, lattice.starts, dtype=np.intp)
        ceiling = np.minimum(as_typed, (best_known * UNIT).astype(np.intp)) + width
        # Only where the next letters are surprising can a correction catch up, so the beam widens there, by one typo.
        return width + np.minimum(ahead, round(TYPO * UNIT)), ceiling[self._word] - _ORDINARY * (end - place)


def _with_swaps(lattice: Lattice) -> tuple[Array, Array, Array]:
    """The lattice with a second row for each place, for a hypothesis that has just written this place's letter early.

    With it, the column that leads from each row to the next place's second one.
    """
    symbols, written = lattice.symbols, lattice.written
    known = (symbols != END) & (symbols != lattice.alphabet.other)
    first = (known[:-1] & known[1:]).nonzero()[0]
    first = first[written[first, symbols[first + 1]] > SWAP]
    early, here, there = symbols[first + 1], 2 * first, 2 * first + 3
    rows, dropped = written.repeat(2, 0), lattice.dropped.repeat(2, 0)
    # If the next letter does not complete the swap, it was a plain substitution after all, and pays the difference.
    rows[there] = np.minimum(written.take(first + 1, 0) + (written[first, early] - SWAP)[:, None], NEVER)
    rows[there, symbols[first]] = 0
    rows[here, early] = SWAP
    dropped[1::2] = NEVER
    successor = np.full(len(rows), -1)
    successor[here] = early
    return rows, dropped, successor
