"""A small neural network that corrects a score from Bayes' rule. `training.fitting` fits it.

correction = linear(features) + output(relu(hidden(features))). Weights are matched to features by name. A feature that
the network was not trained with has no weight, and one that it is no longer given stays at its mean in training.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.features import Features
from hocak_lsp.model.numeric.arrays import Array, Arrays, text_array, text_of

_WEIGHTS = "means", "linear", "hidden", "bias", "output"


class _Matched(NamedTuple):
    """A network's weights in the order of some features, with the constant part of all the others."""

    linear: Array
    hidden: Array
    bias: Array
    constant: Array


@dataclass(frozen=True, eq=False)
class Network:
    names: tuple[str, ...]
    """Of its features, which are the rows of `means`, `linear` and `hidden`."""
    means: Array
    linear: Array
    hidden: Array
    """[feature, unit]"""
    bias: Array
    output: Array
    _matches: dict[tuple[str, ...], _Matched] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def untrained(cls, linear: Mapping[str, float]) -> "Network":
        weights, no_units = np.array(list(linear.values()), np.float32), np.zeros(0, np.float32)
        return cls(tuple(linear), 0 * weights, weights, np.zeros((len(linear), 0), np.float32), no_units, no_units)

    @classmethod
    def load(cls, arrays: Arrays) -> "Network":
        return cls(tuple(text_of(arrays["names"]).splitlines()), *(arrays[name] for name in _WEIGHTS))

    def stored(self) -> dict[str, Array]:
        return {"names": text_array("\n".join(self.names)), **{name: getattr(self, name) for name in _WEIGHTS}}

    @property
    def trained(self) -> bool:
        return len(self.output) > 0

    def plus(self, linear: Mapping[str, float]) -> "Network":
        """With more weight on some of its features."""
        return replace(self, linear=self.linear + np.array([linear.get(name, 0) for name in self.names], np.float32))

    def scaled(self, factor: float, shift: float) -> "Network":
        """Its scores times `factor`, plus `shift`. The last unit must be one that is always 1."""
        output = self.output * np.float32(factor)
        output[-1] += shift
        return replace(self, linear=self.linear * np.float32(factor), output=output)

    def score(self, features: Features) -> Array:
        """Out of context."""
        linear, hidden, bias, constant = self._matched(features.names)
        units = features.values @ hidden
        units += bias
        scores: Array = np.maximum(units, 0, out=units) @ self.output + features.values @ linear + constant
        return scores

    def score_context(self, features: Features) -> Array:
        """What a place adds to `score`. Its features have linear weights only, so that a word is scored just once."""
        scores: Array = features.values @ self._matched(features.names).linear
        return scores

    def _matched(self, names: tuple[str, ...]) -> _Matched:
        if names not in self._matches:
            same = np.array([[name == own for own in self.names] for name in names], np.float32)
            absent = self.means * ~same.any(0)
            self._matches[names] = _Matched(
                same @ self.linear, same @ self.hidden, self.bias + absent @ self.hidden, absent @ self.linear
            )
        return self._matches[names]


def log_sum_exp(scores: Array, starts: Array) -> Array:
    top = np.maximum.reduceat(scores, starts)
    total: Array = top + np.log(
        np.add.reduceat(np.exp(scores - top.repeat(np.diff(starts, append=len(scores)))), starts)
    )
    return total
