"""Fits a `Network` to lists of options of which one is right, or to yes-or-no questions.

The loss is cross-entropy, so that scores are log probabilities within a list and log odds for a question.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.features import Features
from hocak_lsp.model.network import Network, log_sum_exp
from hocak_lsp.model.numeric.arrays import Array, spread

_UNITS, _EPOCHS = 64, 20
_BATCH = 256
_RATE, _MOMENTUM = 0.01, 0.9
_WEIGHT_DECAY = {False: 0.3, True: 0.1}
"""For lists, and for yes-or-no questions, of which there are more."""


class Lists(NamedTuple):
    """Training data, with an item an option. Options of the same list are adjacent."""

    features: Features
    context: Features
    """These get linear weights only."""
    bayes: Array
    """The score that the network corrects."""
    right: Array
    sizes: Array
    """A list: how many options it has. A list of one is a yes-or-no question: its other option scores 0."""

    @classmethod
    def joined(cls, parts: Sequence["Lists"]) -> "Lists":
        features, context, *arrays = zip(*parts, strict=True)
        return cls(Features.stacked(*features), Features.stacked(*context), *map(np.concatenate, arrays))


class _Weights(NamedTuple):
    """For standardised features, followed by a constant 1 and, in `linear`, by the context's features."""

    hidden: Array
    output: Array
    linear: Array


def train(lists: Lists, epochs: int = _EPOCHS, *, binary: bool = False) -> Network:
    """By Adam, with each gradient's mean square over all steps so far, and a learning rate that falls to nothing."""
    random, values = np.random.default_rng(0), lists.features.values
    mean, scale = values.mean(0), values.std(0) + np.float32(0.05)
    inputs = np.hstack(((values - mean) / scale, np.ones((len(values), 1)), lists.context.values), dtype=np.float32)
    width = len(mean) + 1
    hidden = random.normal(0, width**-0.5, (width, _UNITS)).astype(np.float32)
    weights = _Weights(hidden, np.zeros(_UNITS, np.float32), np.zeros(inputs.shape[1], np.float32))
    momenta, squares = ([np.zeros_like(weight) for weight in weights] for _ in range(2))
    starts = lists.sizes.cumsum() - lists.sizes
    batches = list(_batches(len(starts), epochs, random))
    for step, chosen in enumerate(batches, 1):
        _, rows = spread(starts[chosen], sizes := lists.sizes[chosen])
        gradients = _gradients(weights, inputs.take(rows, 0), lists.bayes[rows], lists.right[rows], sizes, binary)
        rate = _RATE * (1 - step / len(batches))
        for weight, gradient, momentum, square in zip(weights, gradients, momenta, squares, strict=True):
            momentum += (1 - _MOMENTUM) * (gradient - momentum)
            square += (gradient**2 - square) / step
            weight -= rate * (momentum / (np.sqrt(square) + 1e-8) + _WEIGHT_DECAY[binary] * weight)
    return _unstandardised(weights, lists, mean, scale)


def calibration(scores: Array, right: Array, odds: float) -> tuple[float, float]:
    """The factor and the shift that make scores the log likelihood ratios of these answers, by Newton's method."""
    inputs, weights = np.column_stack((scores, np.ones(len(scores)))), np.zeros(2)
    for _ in range(_EPOCHS):
        chances = np.exp(-np.logaddexp(0, -odds - inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + np.eye(2)
        weights += np.linalg.solve(curvature, inputs.T @ (right - chances) - weights)
    return float(weights[0]), float(weights[1])


def _batches(count: int, epochs: int, random: np.random.Generator) -> Iterator[Array]:
    for _ in range(epochs):
        yield from np.array_split(random.permutation(count), count // _BATCH + 1)


def _gradients(weights: _Weights, inputs: Array, bayes: Array, right: Array, sizes: Array, binary: bool) -> _Weights:
    to_hidden = inputs[:, : len(weights.hidden)]
    active = np.maximum(to_hidden @ weights.hidden, 0)
    scores = bayes + active @ weights.output + inputs @ weights.linear
    if binary:
        chances = np.exp(scores - np.logaddexp(scores, 0))
    else:
        starts = sizes.cumsum() - sizes
        chances = np.exp(scores - log_sum_exp(scores, starts).repeat(sizes))
        # Several options can be right, as variants of one word: they share the credit as they share the chances.
        right = right * (chances + 1e-20)
        right = right / np.add.reduceat(right, starts).repeat(sizes)
    error = ((chances - right) / len(sizes)).astype(np.float32)
    hidden = (to_hidden * error[:, None]).T @ (active > 0).astype(np.float32) * weights.output
    return _Weights(hidden, error @ active, error @ inputs)


def _unstandardised(weights: _Weights, lists: Lists, mean: Array, scale: Array) -> Network:
    """The same function of the features as they come. The linear part's constant becomes a unit that is always on."""
    count, more = len(mean), len(lists.context.names)
    hidden, linear = weights.hidden[:count] / scale[:, None], weights.linear[:count] / scale
    return Network(
        names=lists.features.names + lists.context.names,
        means=np.pad(mean, (0, more)),
        linear=np.append(linear, weights.linear[count + 1 :]),
        hidden=np.pad(hidden, ((0, more), (0, 1))),
        bias=np.append(weights.hidden[count] - mean @ hidden, np.float32(1)),
        output=np.append(weights.output, weights.linear[count] - mean @ linear),
    )
