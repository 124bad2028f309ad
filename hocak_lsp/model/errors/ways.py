"""P(written | meant) in a spelling system that loses information: the ways to write each letter, and their rates.

A writer makes a choice at each letter: ą as ą, a or an. At a long letter there is a second one, whether to show its
length. Each choice has a Dirichlet prior from the system's table, so whatever counts the ways that were taken can move
the rates: a review, or the text itself. A review can also show ways that the table lacks, when its pairs are aligned.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.confusions import Confusion
from hocak_lsp.model.errors.rewrites import LONGEST_SIDE
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.orthography import unmarked

_TABLE = 10.0
"""How many uses of a letter the table's rates are worth."""
_AS_TODAY = 0.1
"""The least chance, before any evidence, that a letter is written as it is today."""
_NEW, _STRANGE_LETTER = 6.0, 2.0
"""What aligning pays for a way that is not known, and for each letter in it that is unlike the one meant."""


class Way(NamedTuple):
    meant: str
    typed: str
    before: str = ""


class Contest(NamedTuple):
    """The choice between a system's sign and today's letter, for all the letters that its rules contest.

    Its two ways have names in place of letters.
    """

    by_rule: Way
    as_today: Way
    broken: float
    """The chance of the second, before any evidence."""


IN_OLD_WORD = Contest(Way("old word", "by rule"), Way("old word", "as today"), 0.01)
"""In a word with a sign that only the system has."""
IN_OTHER_WORD = Contest(Way("other word", "by rule"), Way("other word", "as today"), 0.1)


class Step(NamedTuple):
    """Some letters of a word, and how they were written."""

    meant: str
    typed: str
    before: str = ""
    ways: tuple[Way, ...] = ()

    def fits_before(self, letter: str) -> bool:
        return not self.before or letter in self.before


class Alignment(NamedTuple):
    cost: float
    ways: list[Way]


class Ways:
    def __init__(self, language: Language, confusions: Sequence[Confusion], counted: Mapping[Way, float]) -> None:
        self._language = language
        letters = [*language.alphabet, *(letter * 2 for letter in language.long if letter in language.alphabet)]
        choices: dict[str, dict[Way, float]] = {meant: {} for meant in letters}
        self._fixed: dict[Way, float] = {}
        """The rates of ways that are no letter's, such as an added one. Where they were not taken is not counted."""
        for meant, typed, cost, before in confusions:
            own = meant in choices and (len(meant) == 1 or typed == meant[0])
            (choices[meant] if own else self._fixed)[Way(meant, typed, before)] = exp(-max(cost, 0))
        for meant, rates in choices.items():
            rates[Way(meant, meant)] = max(1 - sum(rates.values()), _AS_TODAY)
        spelling = [way for rates in (*choices.values(), self._fixed) for way in rates]
        for by_rule, as_today, broken in (IN_OLD_WORD, IN_OTHER_WORD):
            choices[by_rule.meant] = {by_rule: 1 - broken, as_today: broken}
        for rates in choices.values():
            total = sum(rates.values())
            rates.update({way: _TABLE * rate / total for way, rate in rates.items()})
        for way, count in counted.items():
            if way not in self._fixed:
                spelling += [way] * (way not in choices[way.meant])
                choices[way.meant][way] = choices[way.meant].get(way, 0) + count

        self.numbers = {
            way: n for n, way in enumerate(way for rates in (*choices.values(), self._fixed) for way in rates)
        }
        self._choice = np.arange(len(choices)).repeat(list(map(len, choices.values())))
        self._prior = np.array([count for rates in choices.values() for count in rates.values()])
        self.steps = [Step("", ""), *self._steps(spelling)]
        self.taken = self.counts([step.ways for step in self.steps])
        """[step, way]"""
        self.costs: Array = self.taken @ -self.log_rates()
        """Of each step."""
        self._by_meant = defaultdict(list)
        for step, cost in zip(self.steps[1:], self.costs[1:].tolist(), strict=True):
            self._by_meant[step.meant].append((step, cost))

    def counts(self, taken: Sequence[Iterable[Way]]) -> Array:
        """[n, way]"""
        counts = np.zeros((len(taken), len(self.numbers)), np.float32)
        for n, ways in enumerate(taken):
            for way in ways:
                counts[n, self.numbers[way]] += 1
        return counts

    def log_rates(self, seen: Array | None = None) -> Array:
        """Of each way, once they have been `seen` so many times more."""
        counts = self._prior.copy()
        if seen is not None:
            counts += seen[: len(counts)]
            # Or one doubtful word would vouch for its own breaking of a rule.
            broken = self.numbers[IN_OLD_WORD.as_today]
            counts[broken] -= min(seen[broken], 1)
        rates = counts / np.bincount(self._choice, counts)[self._choice]
        logs: Array = np.log(np.append(rates, list(self._fixed.values())) + np.finfo(np.float32).tiny)
        return logs

    def _steps(self, ways: Iterable[Way]) -> Iterator[Step]:
        for way in ways:
            meant, typed, before = way
            if way in self._fixed or len(meant) == 1:
                yield Step(meant, typed, before, (way,))
            if (
                way not in self._fixed
                and len(meant) == 1
                and meant in self._language.long
                and typed not in ("", meant * 2)
            ):
                for length, written in (Way(meant * 2, meant), typed), (Way(meant * 2, meant * 2), typed[0] + typed):
                    if length in self.numbers:
                        yield Step(meant * 2, written, before, (way, length))

    def align(self, typed: str, meant: str) -> Alignment:
        """The cheapest ways from the one to the other, known or new. The cost is infinite if there are none."""
        best: dict[tuple[int, int], Alignment] = {(0, 0): Alignment(0, [])}
        for start in range(len(meant) + 1):
            # A long letter is one.
            size = 1 + bool(self._language.long_letter.match(meant, start))
            for at in range(len(typed) + 1):
                if (so_far := best.get((start, at))) is None:
                    continue
                known = (meant[start : start + n] for n in {0, *range(size, LONGEST_SIDE + 1)})
                steps = [found for side in dict.fromkeys(known) for found in self._by_meant.get(side, ())]
                for step, cost in (
                    *steps,
                    *self._new_steps(meant[start : start + size], typed[at : at + LONGEST_SIDE]),
                ):
                    end = start + len(step.meant), at + len(step.typed)
                    if (
                        typed.startswith(step.typed, at)
                        and (end not in best or so_far.cost + cost < best[end].cost)
                        and step.fits_before(f"{typed}$"[end[1]])
                    ):
                        best[end] = Alignment(so_far.cost + cost, [*so_far.ways, *step.ways])
        return best.get((len(meant), len(typed)), Alignment(np.inf, []))

    def _new_steps(self, meant: str, ahead: str) -> Iterator[tuple[Step, float]]:
        if not meant:
            return
        letter, plain = meant[0], unmarked(meant[0])
        for typed in (ahead[:size] for size in range(len(meant) - 1, len(ahead) + 1)):
            cost = _NEW + _STRANGE_LETTER * (len(typed) - 1.5 * (unmarked(typed[:1]) == plain))
            if len(meant) == 1:
                yield Step(meant, typed, "", (Way(letter, typed),)), cost
            elif len(typed) > 1 and typed[0] == typed[1]:
                yield Step(meant, typed, "", (Way(letter, typed[1:]), Way(meant, meant))), cost - _STRANGE_LETTER
            else:
                yield Step(meant, typed, "", (Way(letter, typed), Way(meant, letter))), cost
