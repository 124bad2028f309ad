"""Scores words by look-ups alone.

P(word) sums base × ending over each place where the word can be split. For a stem that was never seen, it adds
opener × root × ending over each pair of places, where an opener is a chain of prefixes or a compound's first member.
Two further features let any letters be the root, and the suffixes be in a wrong order.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.lookup import STEPS_A_NAT, STEPS_A_WORD, Parts, Splits, row_sums
from hocak_lsp.model.numeric.arrays import Array, spread
from hocak_lsp.model.numeric.batch import SHIFTS, Batch

NO_ANALYSIS = 40.0
"""The cost of a word that has none."""

_LEAST = np.exp(-NO_ANALYSIS)
_LOG_COUNTS = np.log1p(np.arange(256) / STEPS_A_WORD)
_NO_OPENER = 0.015
"""The weight of having no opener before a root that was never seen."""


def score(parts: Parts, batch: Batch) -> dict[str, Array]:
    """Each word's features, by name."""
    splits, size = parts.splits(batch), len(batch)
    known_stem = np.bincount(splits.word, splits.odds, size) + _LEAST
    openings = _openings(parts, batch, splits)
    new_stem = _with_known_root(parts, batch, openings)
    new_root = _with_any_root(parts, batch, splits, openings)

    def mean_over_analyses(values: Array) -> Array:
        means: Array = np.bincount(splits.word, splits.odds * values, size) / known_stem
        return means

    stem_count, base_count = _LOG_COUNTS.take(parts.bases.arrays["support"].take(splits.base, 0)).T
    ending_cost = np.log(row_sums(splits.base_odds) / (2 * splits.odds + _LEAST) + _LEAST)
    longest_ending = np.zeros(size, np.intp)
    np.maximum.at(longest_ending, splits.word, batch.ends.take(splits.word) - splits.letter - 1)
    return {
        "morphology_cost": -np.log(known_stem + new_stem).astype(np.float32),
        "known_stem_cost": -np.log(known_stem),
        "new_stem_cost": -np.log(new_stem + _LEAST),
        "any_root_cost": -np.log(known_stem + new_stem + new_root),
        "stem_log_count": mean_over_analyses(stem_count),
        "base_log_count": mean_over_analyses(base_count),
        "ending_cost": mean_over_analyses(ending_cost),
        "longest_ending": longest_ending,
        "reordered_cost": -np.log(_with_suffixes_reordered(parts, batch, splits, known_stem <= _LEAST) + _LEAST),
    }


class _Openings(NamedTuple):
    """Each way to read a word as an opener, some letters for a root, and an ending."""

    word: Array
    opener_end: Array
    """Its last letter, among those of the batch."""
    root_end: Array
    odds: Array
    """[opening, grade]: P(opener) · P(ending)."""


def _openings(parts: Parts, batch: Batch, splits: Splits) -> _Openings:
    openers = parts.openers.find(batch.beginnings)
    opened = (openers >= 0).nonzero()[0]
    first = opened.searchsorted(batch.starts.take(splits.word))
    split, opener = spread(first, opened.searchsorted(splits.letter) - first)
    opener_end = opened.take(opener)
    agreements = parts.openers.odds(openers.take(opener_end))
    joins = splits.ending_odds.take(split, 0).reshape(len(split), 2, agreements.shape[1])
    odds = np.einsum("na,nga->ng", agreements, joins)
    return _Openings(splits.word.take(split), opener_end, splits.letter.take(split), odds)


def _with_known_root(parts: Parts, batch: Batch, openings: _Openings) -> Array:
    """Each word's probability as a new stem, made of an opener and the root of another stem."""
    roots = parts.roots.find(_hashes_between(batch, openings.opener_end, openings.root_end))
    return np.bincount(openings.word, row_sums(openings.odds * parts.roots.odds(roots)), len(batch))


def _with_any_root(parts: Parts, batch: Batch, splits: Splits, openings: _Openings) -> Array:
    """Each word's probability if a model of letter pairs stands in for its root."""
    letters, pairs = parts.letters.take(batch.points, mode="clip"), parts.letter_pairs
    sums = np.zeros(len(letters), np.intp)
    pairs.take(letters[:-1] * len(pairs) + letters[1:]).cumsum(out=sums[1:])
    starting, ending = pairs[0].take(letters) - sums, pairs[:, 0].take(letters) + sums

    def as_root(first: Array, last: Array) -> Array:
        odds: Array = np.exp((starting.take(first) + ending.take(last)) / -STEPS_A_NAT)
        return odds

    opened = row_sums(openings.odds) * as_root(openings.opener_end + 1, openings.root_end)
    bare = row_sums(splits.ending_odds) * as_root(batch.starts.take(splits.word), splits.letter)
    size = len(batch)
    return np.bincount(openings.word, opened, size) + _NO_OPENER * np.bincount(splits.word, bare, size)


def _with_suffixes_reordered(parts: Parts, batch: Batch, splits: Splits, unanalysed: Array) -> Array:
    """Each unanalysed word's probability as a whole word and then an ending that belongs further in."""
    first_slot, last_slot = parts.endings.arrays["slots"].T
    outer = (unanalysed.take(splits.word) & (first_slot[splits.ending] > 0)).nonzero()[0]
    if not len(outer):
        return np.zeros(len(batch))
    start = batch.starts.take(splits.word.take(outer))
    pair, base_end = spread(start + 1, np.maximum(splits.letter.take(outer) - start - 2, 0))
    outer = outer.take(pair)
    between = _hashes_between(batch, base_end, splits.letter.take(outer))
    inner = parts.endings.find(between + parts.finals(batch).take(base_end))
    late = ((inner >= 0) & (last_slot[inner] >= first_slot[splits.ending.take(outer)])).nonzero()[0]
    outer, base_end = outer.take(late), base_end.take(late)
    bases = parts.bases.odds(parts.bases.find(batch.beginnings.take(base_end)))
    odds = row_sums(bases * parts.endings.odds(inner.take(late))) * splits.ending_odds.take(outer, 0).max(1)
    return np.bincount(splits.word.take(outer), odds, len(batch))


def _hashes_between(batch: Batch, before: Array, last: Array) -> Array:
    """Of the letters after one letter of a word, up to and including a later one."""
    between = batch.beginnings.take(last) - batch.beginnings.take(before)
    hashes: Array = between * SHIFTS[1:].take(batch.position.take(before))
    return hashes
