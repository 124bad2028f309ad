"""Decodes text in a system that loses information, and lets the text say how far it keeps to that system.

Real text is mixed. A word may be in today's spelling, or in the system's, and there each letter may be written the old
way or the new. `guess` tells which sentences are wholly modern. In the rest, the unknowns are the share of modern words
and the rate of each way to write each letter. `fit` finds them by expectation maximisation, starting from the system's
table and reviews. So a text with no š makes Radin's c a š, and one with many long vowels leaves its short ones short.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.tokens import numbered
from hocak_lsp.model.model import CAREFUL, Readings, System, log_sum_exp
from hocak_lsp.model.numeric.arrays import Array

_ROUNDS = 5
_MODERN, _EXPECTED = 0.1, 2.0
"""The share of modern words that is expected, and how many words that expectation is worth."""
_TYPO, _SIGN = 3.5, 20.0
"""The most, in nats, that a word speaks against its sentence's being modern, without an old sign and with one."""
_TRUST = 0.75
"""The weight of the prior between readings. It is too sure of attested words, as the restorer finds for plain text."""
_VARIANT = 1.0
"""Nats against a spelling that the sources accept, but that is not their usual one."""
_MIXED = 0.3
"""The share of modern words in the mixed text that a modern sentence is told from."""
_UNREADABLE = 12.0
"""-ln P(written | reading) for a word that no way of writing explains."""
_NEVER = -100.0
"""Stands for ln 0."""
_OVERRULED = 6.0
"""How far, in nats, any other reading is put behind a reviewer's."""


class Text(NamedTuple):
    """Some words and their readings. The first reading of each is the word as it stands."""

    readings: Readings
    taken: Array
    """[reading, way]: how often each way of writing was taken."""
    explained: Array
    modern: Array
    reviewed: Array
    """Of each reading, these say that ways lead to it, that it is the word as written, that a reviewer gave it."""
    starts: Array
    """Of each distinct word's readings."""
    types: Array
    """For each word of the text, its place among the distinct ones."""


class Guess(NamedTuple):
    """Of each word, before the text has had its say."""

    log_probability: Array
    oldness: Array
    """How much likelier it is, in nats, in a mixed text than in a modern one."""
    surely_old: Array
    """It has a sign of the system's, or a reviewer has changed it."""
    reviewed: Array


class Fit(NamedTuple):
    score: Array
    """ln P(reading, written), for each reading."""
    log_probability: Array
    """Of each word."""


class _Evidence(NamedTuple):
    ways: Array
    """How often each was taken."""
    modern: float
    words: float


class Mixture:
    def __init__(self, checker: Checker, system: System, name: str) -> None:
        self._checker, self._writer = checker, checker.model.writer(system, name)
        self._before = _Evidence(np.zeros(len(self._writer.ways.numbers)), 0, 0)
        """From the lines that were fitted last, since a long text comes a slice at a time."""

    def read(self, written: Sequence[str], keys: Sequence[str]) -> Text:
        """`keys` are the words after all the system's rules."""
        writer, own = self._writer, self._checker.house.own_words
        distinct, types = numbered([writer.rules.tidied(word) for word in written])
        samples = dict(zip(types.tolist(), zip(written, keys, strict=True), strict=True))
        modern = [writer.rules.modern(samples[n][0]) for n in range(len(distinct))]
        answers = [writer.reviewed(word) for word in distinct]
        standing = [key or samples[n][1] for n, key in enumerate(modern)]
        # By word, the cheapest path to each reading, or -1.
        paths = [dict.fromkeys([key, *given], -1) for key, given in zip(standing, answers, strict=True)]
        found = writer.read(distinct)
        word_of = found.word.tolist()
        for path in (found.taken @ writer.ways.log_rates()).argsort().tolist():
            n = word_of[path]
            # A word of the user's dictionary stays.
            if standing[n] not in own.keys or found.keys[path] == standing[n]:
                paths[n][found.keys[path]] = path

        rows = [(n, key, path) for n, some in enumerate(paths) for key, path in some.items()]
        chosen, counts = np.array([path for *_, path in rows]), np.array(list(map(len, paths)))
        settled = np.ones(len(rows), bool)
        readings, _ = self._checker.model.readings([key for _, key, _ in rows], own, (), CAREFUL, settled)
        word, starts = np.arange(len(paths)).repeat(counts), counts.cumsum() - counts
        best = np.maximum.reduceat(readings.likelihood, starts)[word]
        unusual = np.array(readings.keys) != self._checker.pack.variants.usual_of_each(readings.keys)
        return Text(
            readings._replace(word=word, likelihood=best + _TRUST * (readings.likelihood - best) - _VARIANT * unusual),
            np.vstack((found.taken, np.zeros(found.taken.shape[1], np.float32)))[chosen],
            chosen >= 0,
            np.array([key == modern[n] for n, key, _ in rows]),
            np.array([key in answers[n] for n, key, _ in rows]),
            starts,
            types,
        )

    def guess(self, text: Text) -> Guess:
        old, new = self._scores(text, np.zeros_like(self._before.ways), _MIXED)
        logs = log_sum_exp(np.logaddexp(old, new), text.starts)
        as_modern = np.maximum.reduceat(new, text.starts) - np.log(_MIXED)
        overruled = np.logical_or.reduceat(text.reviewed & ~text.modern, text.starts)
        surely_old = overruled | ~text.modern[text.starts]
        oldness = np.where(surely_old, _SIGN, np.minimum(logs - as_modern, _TYPO))
        reviewed = np.logical_or.reduceat(text.reviewed, text.starts)
        return Guess(*(column[text.types] for column in (logs, oldness, surely_old, reviewed)))

    def fit(self, text: Text, own: Array) -> Fit:
        """By the evidence of these words."""
        kind, before = text.readings.word, self._before
        uses, seen = np.bincount(text.types, own)[kind], _Evidence(np.zeros_like(before.ways), 0, 0)
        for _ in range(_ROUNDS):
            share = (_MODERN * _EXPECTED + before.modern + seen.modern) / (_EXPECTED + before.words + seen.words)
            old, new = self._scores(text, before.ways + seen.ways, share)
            logs = log_sum_exp(np.logaddexp(old, new), text.starts)
            by_ways, as_modern = (uses * np.exp(scores - logs[kind]) for scores in (old, new))
            seen = _Evidence(by_ways @ text.taken, as_modern.sum(), own.sum())
        self._before = seen
        return Fit(np.logaddexp(old, new), logs[text.types])

    def _scores(self, text: Text, seen: Array, share: float) -> tuple[Array, Array]:
        """ln P(reading, written) for each reading: as a word in the system, and as a modern one."""
        prior, kind = text.readings.likelihood, text.readings.word
        by_ways = text.taken @ self._writer.ways.log_rates(seen)
        old = prior + np.where(text.explained, by_ways + np.log1p(-share), _NEVER)
        new = prior + np.where(text.modern, np.log(share), _NEVER)
        lost = ~np.logical_or.reduceat(text.explained | text.modern, text.starts)[kind]
        old = np.where(text.reviewed, prior, np.where(lost, prior - _UNREADABLE, old))
        # A reviewed word's other readings are left only as alternatives.
        answer = np.maximum.reduceat(np.where(text.reviewed, prior, -np.inf), text.starts)[kind]
        ceiling = np.where(np.isfinite(answer) & ~text.reviewed, answer - _OVERRULED, np.inf)
        return np.minimum(old, ceiling), np.minimum(new, ceiling)
