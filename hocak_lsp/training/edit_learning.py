"""Learns from pairs of a typed and a meant word how the hand-set edit costs should change.

Each edit's count is set against the count that its present cost predicts, and its cost moves by the logarithm of the
ratio: first wherever it occurs, then after each letter, then before each. Both counts are smoothed, so a few pairs move
nothing far. The total rate of errors is left alone, since a list of errors cannot tell it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import pairwise, zip_longest
from math import exp, log

from hocak_lsp.model.errors.channel import CAREFUL
from hocak_lsp.model.errors.confusions import Adjustment
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.sounds import Sounds
from hocak_lsp.model.prior.variants import Variants

_SMOOTHING = 3.0
_WORTH_KEEPING = 0.25
"""In nats. A smaller change gets no row."""
_MOST_EDITS = 3
"""A pair with more is taken for two different words."""
_COMMON = 5

Edit = tuple[str, str]
"""What was meant, and what was typed. One may be empty."""


def learn_adjustments(costs: EditCosts, pairs: Iterable[tuple[str, str]]) -> list[Adjustment]:
    seen: Counter[tuple[Edit, str, str]] = Counter()
    # Where each letter was meant, and where nothing was, by the letters on either side.
    chances: Counter[tuple[str, str, str]] = Counter()
    for typed, meant in pairs:
        edits = list(_edits(typed, meant))
        if (
            len(edits) <= _MOST_EDITS
            and set(typed) <= set(costs.keys.letters)
            and set(meant) <= set(costs.alphabet.letters)
        ):
            seen.update(edits)
            padded = f"^{meant}$"
            chances.update(zip(meant, padded, padded[2:], strict=False))
            chances.update(("", left, right) for left, right in pairwise(padded))
    if not seen:
        return []

    counted: Counter[tuple[Edit, str, str]] = Counter()
    expected: dict[tuple[Edit, str, str], float] = {}
    for (edit, left, right), count in seen.items():
        counted.update({(edit, "", ""): count, (edit, left, ""): count, (edit, "", right): count})
    for (letter, left, right), count in chances.items():
        for other in ("", *costs.keys.letters):
            if other != letter:
                edit, rate = (letter, other), count * exp(-_cost(costs, letter, other, left, right))
                for key in ((edit, "", ""), (edit, left, ""), (edit, "", right)):
                    expected[key] = expected.get(key, 0) + rate
    scale = seen.total() / sum(rate for (_, left, right), rate in expected.items() if not left + right)

    def ratio(key: tuple[Edit, str, str], factor: float) -> float:
        return (counted[key] + _SMOOTHING) / (expected[key] * factor + _SMOOTHING)

    adjustments = []
    for edit, left, right in sorted(expected):
        overall = ratio((edit, "", ""), scale)
        change = -log(ratio((edit, left, right), scale * overall) if left + right else overall)
        if abs(change) >= _WORTH_KEEPING:
            adjustments.append(Adjustment(*edit, left, right, round(change, 2)))
    return adjustments


def stray_spellings(weights: Mapping[str, float], costs: EditCosts, variants: Variants) -> list[tuple[str, str]]:
    """Each word that was seen once and sounds just like a common one, with that one: a source's own slips."""
    words = sorted(weights, key=weights.__getitem__)
    hashes = Sounds(costs.language, costs.keys).skeletons(Batch.of(words)).hashes
    skeletons = dict(zip(words, hashes.tolist(), strict=True))
    common = {skeletons[word]: word for word in words if weights[word] >= _COMMON}
    pairs = ((word, common.get(skeletons[word])) for word, weight in weights.items() if weight <= 1)
    return [(word, usual) for word, usual in pairs if usual and variants.usual(word) != variants.usual(usual)]


def _edits(typed: str, meant: str) -> Iterator[tuple[Edit, str, str]]:
    """Each edit, with the typed letters on either side of it. Two swapped letters are no edit of either."""
    if sorted(typed) == sorted(meant):
        return
    padded = f"^{typed}$"
    for tag, first, last, at, end in SequenceMatcher(None, meant, typed, autojunk=False).get_opcodes():
        if tag != "equal":
            for letter, other in zip_longest(meant[first:last], typed[at:end], fillvalue=""):
                # Of a doubled letter, it is the second that is missing or spurious.
                shift = (not letter or not other) and padded[at + 1 + len(other)] == letter + other
                yield (letter, other), padded[at + shift], padded[at + shift + 1 + len(other)]
                at += len(other)


def _cost(costs: EditCosts, meant: str, typed: str, after: str, before: str) -> float:
    m, t = costs.alphabet.symbol(meant), costs.keys.symbol(typed)
    left, right = costs.neighbour(after), costs.neighbour(before)
    if not typed:
        return float(costs.omitted[CAREFUL, left, right, m])
    if not meant:
        return float(costs.spurious[left, t, right])
    return float(costs.after[CAREFUL, left, t, m] + costs.before[CAREFUL, t, right, m])
