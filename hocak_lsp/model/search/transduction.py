"""Finds the words that a writer may have spelled so, where any few letters may stand for any few others.

It is a beam search through the letter model, as `beam` is. That one is built for single typos and for speed. This one
follows any number of rewrites, and says which it followed, so that they can be counted. All the words of a batch go
forward together, a written letter at a time: a hypothesis may first supply what was left out, and then reads on.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.ways import Step
from hocak_lsp.model.numeric.alphabet import END, UNIT
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD, SCRAMBLE, Batch
from hocak_lsp.model.prior.letters import START, LetterModel

_HYPOTHESES, _RESULTS = 24, 12
"""For each word: at each place, and in the end."""


class Paths(NamedTuple):
    word: Array
    """The written word that each is for."""
    meant: Batch
    steps: Array
    """[path, n]: the numbers of its steps, padded with 0."""


class _Hypotheses(NamedTuple):
    place: Array
    """In all the words laid end to end, with a place for the end of each."""
    cost: Array
    state: Array
    """Of the letter model."""
    spelled: Array
    """A hash of what it has spelled."""
    steps: Array
    """[hypothesis, n], the latest first."""

    def take(self, chosen: Array) -> "_Hypotheses":
        return _Hypotheses(*(column[chosen] for column in self))

    def joined(self, *others: "_Hypotheses") -> "_Hypotheses":
        return _Hypotheses(*map(np.concatenate, zip(self, *others, strict=True)))

    def best(self, most: int) -> "_Hypotheses":
        """At each place, with one path to each spelling."""
        same = self.spelled + self.place.astype(np.uint64)
        order = np.lexsort((self.cost, same))
        distinct = order[firsts(same[order])]
        return self.take(distinct[best_few(self.place[distinct], self.cost[distinct], most)])


class Transducer:
    def __init__(self, letters: LetterModel, steps: Sequence[Step]) -> None:
        """Step 0 must be the one that does nothing."""
        self._letters, self._steps, alphabet = letters, steps, letters.alphabet
        self._symbols = np.full((len(steps), max(len(step.meant) for step in steps)), alphabet.nothing)
        for number, step in enumerate(steps):
            self._symbols[number, : len(step.meant)] = list(map(alphabet.symbol, step.meant))
        self._sizes = np.array([len(step.typed) for step in steps])
        halves = np.isin(self._symbols[:, 0], alphabet.long) & [len(step.meant) == 1 for step in steps]
        self._half = self._symbols[:, 0] * halves
        """The letter that a step spells, if a second would make it long. A long letter has steps of its own."""
        self._by_typed: dict[str, list[int]] = {}
        for number, step in enumerate(steps[1:], 1):
            self._by_typed.setdefault(step.typed, []).append(number)
        self._silent, self._reading = cache(self._steps_before), cache(self._steps_over)

    def paths(self, written: Sequence[str], costs: Array) -> Paths:
        """The likeliest spellings of each word, given the cost of each step. A word with a strange letter has none."""
        reach = int(self._sizes.max()) + 1
        windows = [f"{word}$"[at : at + reach] for word in written for at in range(len(word) + 1)]
        silent = _Choices.of([self._silent(window[0]) for window in windows])
        reading = _Choices.of([self._reading(window) for window in windows])
        lengths = np.array([len(word) for word in written])
        word, offset = spread(np.zeros_like(lengths), lengths + 1)
        starts, zeros = (offset == 0).nonzero()[0], np.zeros(len(written))
        no_steps = np.zeros((len(written), 2 * lengths.max() + 1), np.min_scalar_type(len(self._steps)))
        pool = _Hypotheses(starts, zeros, np.full(len(written), START), zeros.astype(np.uint64), no_steps)

        ended = []
        for at in range(lengths.max() + 1):
            here = offset[pool.place] == at
            beam = pool.take(here).best(_HYPOTHESES)
            beam = beam.joined(self._extended(beam, silent, costs)).best(_HYPOTHESES)
            ended.append(beam.take(lengths[word[beam.place]] == at))
            pool = pool.take(~here).joined(self._extended(beam, reading, costs))
        whole = pool.joined(*ended)
        whole = whole._replace(cost=whole.cost + self._letters.costs[whole.state, END] / UNIT).best(_RESULTS)

        symbols = self._symbols[whole.steps[:, ::-1]].reshape(
            len(whole.place), no_steps.shape[1] * self._symbols.shape[1]
        )
        points = self._letters.alphabet.spelling[symbols, 0]
        sizes = (points > 0).sum(1)
        fits = ((sizes > 0) & (sizes <= LONGEST_WORD)).nonzero()[0]
        return Paths(word[whole.place[fits]], Batch(points[points > 0], sizes).take(fits), whole.steps[fits])

    def _steps_before(self, letter: str) -> list[int]:
        return [n for n in self._by_typed.get("", ()) if self._steps[n].fits_before(letter)]

    def _steps_over(self, window: str) -> list[int]:
        numbers = ((n, size) for size in range(1, len(window)) for n in self._by_typed.get(window[:size], ()))
        return [n for n, size in numbers if self._steps[n].fits_before(window[size])]

    def _extended(self, beam: _Hypotheses, choices: "_Choices", costs: Array) -> _Hypotheses:
        origin, choice = spread(choices.first[beam.place], choices.number[beam.place])
        step = choices.step[choice]
        allowed = (self._half[step] == 0) | (self._half[step] != self._half[beam.steps[origin, 0]])
        origin, step = origin[allowed], step[allowed]
        place, cost, state, spelled, steps = beam.take(origin)
        for symbol in self._symbols[step].T:
            cost = cost + self._letters.costs[state, symbol] / UNIT
            state = self._letters.following[state, symbol]
            more = (spelled + symbol.astype(np.uint64)) * SCRAMBLE
            spelled = np.where(symbol == self._letters.alphabet.nothing, spelled, more)
        steps[:, 1:], steps[:, 0] = steps[:, :-1], step
        return _Hypotheses(place + self._sizes[step], cost + costs[step], state, spelled, steps)


class _Choices(NamedTuple):
    """The steps that can be taken from each place."""

    first: Array
    number: Array
    step: Array

    @classmethod
    def of(cls, steps: Sequence[Sequence[int]]) -> "_Choices":
        count = np.fromiter(map(len, steps), np.intp)
        return cls(count.cumsum() - count, count, np.fromiter(chain.from_iterable(steps), np.intp))
