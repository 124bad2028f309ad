"""Learns from pairs of a typed and a meant word how the error model's costs should change.

Each difference within a pair is an edit of one letter, or a rewrite of up to three for up to three (Brill and Moore,
2000). Its count is set against the count that its present cost predicts, and its cost moves by the logarithm of the
ratio: first wherever it occurs, then after each letter, then before each. How far the counts are trusted is itself
estimated, so random slips move little and a community's own errors move far. The total rate of errors is left alone,
since a list of errors cannot tell it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from math import lgamma
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.assembly import Assembler
from hocak_lsp.model.errors.channel import Channel
from hocak_lsp.model.errors.confusions import Adjustment
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.errors.habits import PLAIN, kind_of, written_with
from hocak_lsp.model.errors.rewrites import LONGEST_SIDE
from hocak_lsp.model.numeric.arrays import Array

_SMOOTHINGS = 2.0 ** np.arange(-3, 6)
_ONCE = 1.0
"""Taken off a rewrite's count, since any pair shows some rewrite once."""
_WORTH_KEEPING = 0.25
"""In nats. A smaller change gets no row."""
_RARE_REWRITE = 0.001
"""A share of the pairs. Each rewrite slows the search, so a rarer one is learned letter by letter."""
_NEGLIGIBLE = 1e-4
_MOST_DIFFERENCES = 3
"""A pair with more is taken for two different words."""

Pairs = Mapping[tuple[str, str], float]
"""A typed and a meant word, and the chance that the one is an error for the other."""
Edit = tuple[str, str]
"""What was meant, and what was typed. One may be empty."""
Place = tuple[int, int]
"""The keys on either side."""
Counts = defaultdict[Place, float]


class Difference(NamedTuple):
    meant: str
    typed: str
    at: int
    """In the typed word."""


class _Rates(NamedTuple):
    """How often edits are made between two keys. Each field has an item for each edit in each such place."""

    edit: Array
    left: Array
    right: Array
    rate: Array

    @classmethod
    def of(cls, edits: Sequence[Mapping[Place, float]]) -> "_Rates":
        left, right = np.array([place for places in edits for place in places], np.intp).T
        rates = np.array([rate for places in edits for rate in places.values()], float)
        return cls(np.arange(len(edits)).repeat(list(map(len, edits))), left, right, rates)

    def times(self, factor: Array | float) -> "_Rates":
        return self._replace(rate=self.rate * factor)

    def by(self, key: Array, shape: tuple[int, int]) -> Array:
        """[edit, key], for the keys on one side."""
        return np.bincount(self.edit * shape[1] + key, self.rate, shape[0] * shape[1]).reshape(shape)


def learn_adjustments(costs: EditCosts, pairs: Pairs) -> list[Adjustment]:
    seen, chances = _count(costs, pairs)
    if not seen:
        return []
    single = [(m, t) for m in ("", *costs.alphabet.letters) for t in ("", *costs.keys.letters) if m != t]
    edits = [edit for edit in single if edit[0] in chances] + sorted(seen.keys() - single)
    made = _Rates.of([seen.get(edit, {}) for edit in edits])
    expected = _Rates.of([chances[meant] for meant, _ in edits])
    places = np.split(np.array([expected.left, expected.right]), np.bincount(expected.edit).cumsum()[:-1], 1)
    cost = np.concatenate([costs.by_neighbours(*edit)[*at] for edit, at in zip(edits, places, strict=True)])
    expected = expected.times(np.exp(-cost))
    expected = expected.times(made.rate.sum() / expected.rate.sum())

    # Only the rewrites that were seen are here, so their ratios have no smoothing to estimate.
    rewrite, shape = np.array([max(map(len, edit)) > 1 for edit in edits]), (len(edits), costs.keys.size)
    total, due = (rates.by(rates.left, shape).sum(1) for rates in (made, expected))
    overall = np.maximum((total - _ONCE) / due, 1)
    overall[~rewrite] = _ratios(total[~rewrite], due[~rewrite])
    expected = expected.times(overall[expected.edit])
    after = _ratios(made.by(made.left, shape), expected.by(expected.left, shape))
    expected = expected.times(after[expected.edit, expected.left])
    before = _ratios(made.by(made.right, shape), expected.by(expected.right, shape))

    names = ["", *costs.keys.letters]
    rows = [
        *((*edit, "", "", ratio) for edit, ratio in zip(edits, overall.tolist(), strict=True)),
        *((*edits[n], names[key] or "^", "", after[n, key]) for n, key in np.argwhere(after[:, :-1] != 1).tolist()),
        *((*edits[n], "", names[key] or "$", before[n, key]) for n, key in np.argwhere(before[:, :-1] != 1).tolist()),
    ]
    return sorted(Adjustment(*row[:4], round(-float(np.log(row[4])), 2)) for row in rows if row[4] != 1)


def channel_after(assembler: Assembler, words: Collection[str], pairs: Pairs) -> Channel:
    """The error model, once it has learned from these pairs too."""
    costs = assembler.edit_costs(words)
    for adjustment in learn_adjustments(assembler.slip_costs(words), pairs):
        costs.adjust(adjustment)
    return Channel(costs.alphabet, costs.compile())


def _ratios(counts: Array, expected: Array) -> Array:
    """Of true rates to expected ones, or 1 where they differ little.

    Counts are Poisson, and the ratios have a gamma prior around 1. Its width is the one under which the counts are
    likeliest.
    """
    seen = counts > 0
    distinct, times = np.unique(counts[seen].round(1), return_counts=True)

    def likelihood(smoothing: float) -> float:
        ways = times @ [lgamma(count + smoothing) - lgamma(smoothing) for count in distinct.tolist()]
        none = smoothing * np.log1p(expected / smoothing).sum(dtype=float)
        return float(ways - none - counts[seen] @ np.log(expected[seen] + smoothing))

    smoothing = max(_SMOOTHINGS.tolist(), key=likelihood)
    ratios = (counts + smoothing) / (expected + smoothing)
    return np.where(np.abs(np.log(ratios)) < _WORTH_KEEPING, 1, ratios)


def _count(costs: EditCosts, pairs: Pairs) -> tuple[dict[Edit, Counts], dict[str, Counts]]:
    """By the keys on either side: how often each edit was made, and how often what it changes was meant."""
    found: list[tuple[str, str, float, list[Difference]]] = []
    for (typed, meant), weight in pairs.items():
        # What a habit leaves out is no slip, and would swamp the slips.
        shown = sum({kind_of(costs.language, letter) for letter in typed})
        meant = written_with(costs.language, PLAIN & ~shown, meant)
        if (
            weight > _NEGLIGIBLE
            and costs.can_spell(meant, typed)
            and len(some := list(differences(typed, meant))) <= _MOST_DIFFERENCES
        ):
            found.append((typed, meant, weight, some))
    times = Counter(difference[:2] for *_, some in found for difference in some)

    seen: defaultdict[Edit, Counts] = defaultdict(lambda: defaultdict(float))
    for typed, _, weight, some in found:
        symbols = [costs.neighbour(letter) for letter in f"^{typed}$"]
        for whole in some:
            recurs = times[whole[:2]] > max(1, _RARE_REWRITE * len(found)) and max(map(len, whole[:2])) <= LONGEST_SIDE
            for meant, written, at in [whole] if recurs else _letter_by_letter(whole):
                seen[meant, written][symbols[at], symbols[at + len(written) + 1]] += weight

    sides = {"", *costs.alphabet.letters, *(meant for meant, _ in seen)}
    chances: defaultdict[str, Counts] = defaultdict(lambda: defaultdict(float))
    for _, meant, weight, _ in found:
        symbols = [costs.neighbour(letter) for letter in f"^{meant}$"]
        for size in range(LONGEST_SIDE + 1):
            for at in range(len(meant) - size + 1):
                if (side := meant[at : at + size]) in sides:
                    chances[side][symbols[at], symbols[at + size + 1]] += weight
    return seen, chances


def differences(typed: str, meant: str) -> Iterator[Difference]:
    """From left to right. Of a repeated letter or syllable, it is the second that is missing or spurious."""
    head = _in_common(typed, meant)
    tail = _in_common(typed[head:][::-1], meant[head:][::-1])
    typed, meant = typed[head : len(typed) - tail], meant[head : len(meant) - tail]
    if max(len(typed), len(meant)) <= 2:
        yield from [Difference(meant, typed, head)] * (typed != meant)
        return
    for tag, first, last, at, end in SequenceMatcher(None, meant, typed, autojunk=False).get_opcodes():
        if tag != "equal":
            yield Difference(meant[first:last], typed[at:end], head + at)


def _in_common(one: str, other: str) -> int:
    """How many letters both begin with."""
    return next((n for n, (x, y) in enumerate(zip_longest(one, other)) if x != y), len(one))


def _letter_by_letter(whole: Difference) -> Iterator[Difference]:
    """Two swapped letters are no edit of either."""
    at = whole.at
    for meant, typed in zip_longest(whole.meant, whole.typed, fillvalue="") if whole.meant != whole.typed[::-1] else ():
        if meant != typed:
            yield Difference(meant, typed, at)
        at += len(typed)
