"""A small neural network that corrects a Bayesian score, and its training.

score = Bayes + linear(features) + output(relu(hidden(features))). Untrained, it adds nothing. It is trained on lists of
options of which one is right, by softmax, so that scores are log-probabilities within a list.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, spread

_BATCH, _RATE = 128, 0.01
_DECAY = {False: 0.4, True: 0.1}
"""Weight decay, for lists and for yes-or-no questions, of which there are more."""


class Network(NamedTuple):
    hidden: Array
    """[feature + 1, unit]: the last row is the bias."""
    output: Array
    linear: Array
    """A weight for each feature, and then for each feature of the context."""

    def score(self, features: Array) -> Array:
        if not self.trained:
            return np.zeros(len(features), np.float32)
        units = features @ self.hidden[:-1]
        units += self.hidden[-1]
        scores: Array = np.maximum(units, 0, out=units) @ self.output + features @ self.linear[: features.shape[1]]
        return scores

    @property
    def trained(self) -> bool:
        return len(self.output) > 0

    @property
    def context(self) -> Array:
        return self.linear[len(self.hidden) - 1 :]


def untrained(context: Sequence[float]) -> Network:
    return Network(np.zeros((1, 0), np.float32), np.zeros(0, np.float32), np.array(context, np.float32))


class Lists(NamedTuple):
    """Training data. Options of the same list are adjacent."""

    features: Array
    context: Array
    bayes: Array
    right: Array
    sizes: Array
    """A list: how many options it has. A list of one is a yes-or-no question: its other option scores 0."""

    @classmethod
    def joined(cls, parts: Sequence["Lists"]) -> "Lists":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def log_sum_exp(scores: Array, starts: Array) -> Array:
    top = np.maximum.reduceat(scores, starts)
    total: Array = top + np.log(
        np.add.reduceat(np.exp(scores - top.repeat(np.diff(starts, append=len(scores)))), starts)
    )
    return total


def train(lists: Lists, units: int, epochs: int, binary: bool = False) -> Network:
    """Adam, on standardised features, with a learning rate that falls to nothing."""
    random = np.random.default_rng(0)
    mean, scale = lists.features.mean(0), lists.features.std(0) + np.float32(0.05)
    inputs = np.hstack(
        ((lists.features - mean) / scale, np.ones((len(lists.features), 1), np.float32), lists.context),
        dtype=np.float32,
    )
    width = lists.features.shape[1] + 1
    weights = [
        random.normal(0, width**-0.5, (width, units)).astype(np.float32),
        np.zeros(units, np.float32),
        np.zeros(inputs.shape[1], np.float32),
    ]
    first, second = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    starts = lists.sizes.cumsum() - lists.sizes
    batches = [
        b for _ in range(epochs) for b in np.array_split(random.permutation(len(starts)), len(starts) // _BATCH + 1)
    ]
    for step, chosen in enumerate(batches, 1):
        owner, rows = spread(starts[chosen], lists.sizes[chosen])
        x, (hidden, output, linear) = inputs.take(rows, 0), weights
        active = np.maximum(x[:, :width] @ hidden, 0)
        scores = lists.bayes[rows] + active @ output + x @ linear
        if binary:
            totals = np.logaddexp(scores, 0)
        else:
            totals = log_sum_exp(scores, lists.sizes[chosen].cumsum() - lists.sizes[chosen])[owner]
        chances, right = np.exp(scores - totals), lists.right[rows]
        if not binary:
            # Several options can be right, as variants of one word: they share the credit as they share the chances.
            right = right * (chances + 1e-20)
            right = right / np.bincount(owner, right)[owner]
        error = ((chances - right) / len(chosen)).astype(np.float32)
        gradients = (
            (x[:, :width] * error[:, None]).T @ (active > 0).astype(np.float32) * output,
            error @ active,
            error @ x,
        )
        pace = _RATE * (1 - step / len(batches)) * min(1, step / 20)
        for weight, gradient, mean_gradient, square in zip(weights, gradients, first, second, strict=True):
            mean_gradient += 0.1 * (gradient - mean_gradient)
            square += max(0.01, 1 / step) * (gradient**2 - square)
            weight -= pace * (mean_gradient / (np.sqrt(square) + 1e-8) + _DECAY[binary] * weight)
    hidden, output, linear = weights
    # Fold the standardisation into the weights; the linear part's constant becomes a unit that is always on.
    hidden[:-1] /= scale[:, None]
    hidden[-1] -= mean @ hidden[:-1]
    linear[: width - 1] /= scale
    constant = linear[width - 1] - mean @ linear[: width - 1]
    always = np.eye(width, 1, 1 - width, np.float32)
    return Network(np.hstack((hidden, always)), np.append(output, constant), np.delete(linear, width - 1))
