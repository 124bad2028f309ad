"""Finds what a typed word may stand for, among all strings, and so reaches words that no source has.

The word meant is the hidden side of a hidden Markov model: the letter model's states are its states, and the error
model emits what was typed. A beam search decodes it from left to right, for all the words of a batch at once. At each
place a hypothesis may first supply a letter that was left out, and then accounts for the typed letter. A hypothesis is
dropped when it falls too far behind the best, or can no longer beat a spelling that is already known.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import SWAP, Lattice
from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT
from hocak_lsp.model.numeric.arrays import Array, best_few
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.letters import START, LetterModel

_LOOKAHEAD = 3
_CHEAP, _ORDINARY, _CORRECTION = 4, 2 * UNIT, 11 * UNIT
"""What a letter costs in a likely word; before it counts as surprising; and at most, since it can be corrected."""


class Breadth(NamedTuple):
    """How far behind the best a hypothesis may fall, in nats."""

    least: float
    most: float
    """The beam widens to this where the next letters are surprising, as only there can a rival catch up."""
    margin: float
    """How far behind the best known spelling it may be expected to end."""
    hypotheses: int
    results: int


def decode(model: LetterModel, lattice: Lattice, breadth: Breadth, to_beat: Array) -> tuple[Array, Batch, Array]:
    """The likeliest few spellings of each word: its index, the spelling, and -ln P(spelling) · P(typed | spelling).

    `to_beat` has that cost for the best spelling of each word that is known already.
    """
    typed, columns = lattice.typed, lattice.alphabet.columns
    owner = np.arange(len(typed)).repeat(typed.lengths + 1)
    width, limit = _bounds(model, lattice, breadth, to_beat, owner)
    # A place has two rows in these tables: see _with_swaps.
    written, dropped, successor = _with_swaps(lattice)
    slacks = np.arange(NEVER + 1, dtype=np.uint8).repeat(columns).reshape(-1, columns)

    row, cost = 2 * lattice.starts, np.zeros(len(typed), np.intp)
    state = cost + START
    lengths = set(typed.lengths.tolist())
    path: Array = np.zeros((len(typed), 2 * max(lengths) + 2), np.uint8)
    finished = [(row[:0], cost[:0], path[:0])]
    for step in range(max(lengths) + 1):
        place, costs = row >> 1, model.costs.take(state, 0)
        state *= columns
        as_typed = np.minimum(model.costs.take(state + lattice.symbols[place]), _CORRECTION)
        np.minimum.at(limit, place, cost + as_typed + width[place])
        slack = limit[place] - cost

        totals = costs + dropped.take(row, 0)
        if len(cells := (totals < slacks.take(slack, 0, mode="clip")).ravel().nonzero()[0]):
            origin, extra = cells // columns, totals.take(cells)
            column, longer = cells - origin * columns, path.take(origin, 0)
            longer[:, 2 * step] = column
            more = model.following.take(state[origin] + column).astype(np.intp)
            row, state = np.concatenate((row, row[origin])), np.concatenate((state, more * columns))
            cost, slack = np.concatenate((cost, cost[origin] + extra)), np.concatenate((slack, slack[origin] - extra))
            path, costs = np.concatenate((path, longer)), np.concatenate((costs, model.costs.take(more, 0)))

        totals = costs + written.take(row, 0)
        cells = (totals < slacks.take(slack, 0, mode="clip")).ravel().nonzero()[0]
        origin = cells // columns
        column, cost, row = cells - origin * columns, cost[origin] + totals.take(cells), row[origin]
        going = best_few(row >> 1, cost / UNIT, breadth.hypotheses) if len(row) > breadth.hypotheses else None
        if step in lengths:
            ended = column == END
            finished.append((row[ended], cost[ended], path.take(origin[ended], 0)))
            going = (~ended).nonzero()[0] if going is None else going[~ended[going]]
        if going is not None:
            origin, column, cost, row = origin[going], column[going], cost[going], row[going]
        if not len(row):
            break
        state = model.following.take(state[origin] + column).astype(np.intp)
        path = path.take(origin, 0)
        path[:, 2 * step + 1] = column
        row = (row | 1) + 1 + (column == successor[row])

    row, cost, path = map(np.concatenate, zip(*finished, strict=True))
    kept = best_few(row >> 1, cost / UNIT, breadth.results)
    points = model.alphabet.spelling.take(path[kept], 0).reshape(len(kept), 2 * path.shape[1])
    spelled = points > 0
    sizes = spelled.sum(1)
    fits = (sizes > 0) & (sizes <= LONGEST_WORD)
    kept = kept[fits]
    return owner[row[kept] >> 1], Batch(points[spelled & fits[:, None]], sizes[fits]), cost[kept] / UNIT


def _bounds(
    model: LetterModel, lattice: Lattice, breadth: Breadth, to_beat: Array, owner: Array
) -> tuple[Array, Array]:
    """For each place, the beam's width, and the most that a hypothesis may cost once it is past."""
    surprise = model.place_costs(lattice.symbols)
    excess = (np.maximum(surprise, _ORDINARY) - _ORDINARY).cumsum(dtype=np.intp)
    place, end = np.arange(len(surprise)), (lattice.starts + lattice.typed.lengths)[owner]
    ahead = excess[np.minimum(place + _LOOKAHEAD, end)] - excess
    as_typed = np.add.reduceat(surprise, lattice.starts, dtype=np.intp)
    ceiling = np.minimum(as_typed, (to_beat * UNIT).astype(np.intp)) + int(breadth.margin * UNIT)
    width = np.minimum(ahead + int(breadth.least * UNIT), int(breadth.most * UNIT))
    return width, ceiling[owner] - _CHEAP * (end - place)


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
