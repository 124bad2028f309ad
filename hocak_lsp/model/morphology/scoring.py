"""Scores words by look-ups alone.

P(word) sums base × ending over each place where the word can be split. For a stem that was never seen, it adds
opener × root × ending over each pair of places, where an opener is a chain of prefixes or a compound's first member.
One further feature lets a letter bigram model stand in for the root. Costs are negative logarithms, a byte each.
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts, part, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD, SHIFTS, Batch
from hocak_lsp.model.numeric.key_table import KeyTable

FEATURES = (
    "cost",
    "known stem's cost",
    "new stem's cost",
    "cost if any root may occur",
    "stem's words",
    "base's words",
    "ending's cost",
    "letters in the longest ending",
    "cost with its suffixes out of order",
)
"""The columns of `Morphology.features`. Counts of words are ln(1 + count), averaged over the word's analyses."""

NO_ANALYSIS = 40.0
"""The cost of a word that has none."""

STEPS_A_NAT = 10
NEVER = 255

_ODDS = np.append(np.exp(np.arange(NEVER) / -STEPS_A_NAT), 0).astype(np.float32)
_SUPPORT = np.log1p(np.arange(256) / 4)
_NEW_ROOT = 0.6
_NEW_BARE_ROOT = 0.015
_POSSIBLE = 0.02
"""The share of a word's probability at which an analysis is taken seriously."""
_AT_ONCE = 20_000
_LEAST = np.exp(-NO_ANALYSIS)


class Affix(NamedTuple):
    form: str
    meaning: str


class Analysis(NamedTuple):
    stem: str
    meaning: str
    prefixes: tuple[Affix, ...]
    """In their underlying forms. Infixes are among them."""
    suffixes: tuple[Affix, ...]
    """As they are written."""
    guess: bool
    """No dictionary or table lists the stem."""


class _Table:
    def __init__(self, name: str, arrays: Arrays) -> None:
        self.arrays = part(name, arrays)
        self.find = KeyTable(self.arrays).find
        self._costs = self.arrays["costs"]

    def odds(self, rows: Array) -> Array:
        """A row of weights for each; all are 0 for row -1."""
        return _ODDS.take(self._costs.take(rows, 0))


class Morphology:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._finals = arrays, arrays["finals"]
        self._bases, self._endings = _Table("bases", arrays), _Table("endings", arrays)
        self._openers, self._roots = _Table("openers", arrays), _Table("roots", arrays)
        self._slots = arrays["endings.slots"]
        """An ending: the slots of its first and last suffixes, counted from 1."""
        self._ending = lru_cache(2048)(self._spelled)
        self._support = arrays["bases.support"]
        self._letters, self._pairs = arrays["letters"], arrays["letter_pairs"]

    def features(self, batch: Batch) -> Array:
        """A row for each word, with the columns of FEATURES."""
        size = len(batch)
        result = np.zeros((len(FEATURES), size), np.float32)
        if not size:
            return result.T
        split, ending = self._splits(batch)
        after, word = self._endings.odds(ending), batch.owner.take(split)
        base = self._bases.find(batch.beginnings.take(split))
        before = self._bases.odds(base)
        odds = _summed(before * after)
        known = np.bincount(word, odds, size) + _LEAST
        novel, unknown = self._new_stems(batch, split, word, after)
        result[:4] = -np.log((known + novel, known, novel + _LEAST, known + novel + unknown))

        support = _SUPPORT.take(self._support.take(base, 0))
        result[4] = np.bincount(word, odds * support[:, 0], size)
        result[5] = np.bincount(word, odds * support[:, 1], size)
        result[6] = np.bincount(word, odds * np.log(_summed(before) / (2 * odds + _LEAST) + _LEAST), size)
        result[4:7] /= known
        np.maximum.at(result[7], word, (batch.ends.take(word) - split - 1).astype(np.float32))
        result[8] = NO_ANALYSIS
        # Only where the word has no analysis, and a suffix can be taken off.
        suspect = ((known <= _LEAST).take(word) & (self._slots[ending, 0] > 0)).nonzero()[0]
        if len(suspect):
            result[8] = -np.log(self._disordered(batch, split[suspect], ending[suspect], after[suspect]) + _LEAST)
        return result.T

    def _disordered(self, batch: Batch, split: Array, ending: Array, after: Array) -> Array:
        """Each word's probability as a whole word and then one of these endings, which belongs further in."""
        start = batch.starts.take(batch.owner.take(split))
        pair, at = spread(start + 1, np.maximum(split - start - 2, 0))
        between = batch.beginnings.take(split.take(pair)) - batch.beginnings.take(at)
        inner = self._endings.find(between * SHIFTS[1:].take(batch.position.take(at)) + self._finals_of(batch).take(at))
        late = ((inner >= 0) & (self._slots[inner, 1] >= self._slots[ending, 0].take(pair))).nonzero()[0]
        pair, at = pair.take(late), at.take(late)
        whole = _summed(self._bases.odds(self._bases.find(batch.beginnings.take(at))) * self._endings.odds(inner[late]))
        return np.bincount(batch.owner.take(at), whole * after.max(1).take(pair), len(batch))

    def _splits(self, batch: Batch) -> tuple[Array, Array]:
        """Each letter after which the rest of its word is a fitting ending, and that ending's row."""
        endings = self._endings.find(batch.endings + self._finals_of(batch))
        split = (endings >= 0).nonzero()[0]
        return split, endings.take(split)

    def _finals_of(self, batch: Batch) -> Array:
        points = batch.points
        cell = np.multiply(points, 2, dtype=np.intp)
        cell[1:] += (points[1:] == points[:-1]) & (batch.position[1:] > 0)
        return self._finals.take(cell, mode="clip")

    def _new_stems(self, batch: Batch, split: Array, word: Array, endings: Array) -> tuple[Array, Array]:
        """Each word's probability as an opener, a root and one of these endings: with a known root, and with any."""
        beginnings, size = batch.beginnings, len(batch)
        openers = self._openers.find(beginnings)
        opened = (openers >= 0).nonzero()[0]
        start = batch.starts.take(word)
        first = opened.searchsorted(start)
        pair, at = spread(first, opened.searchsorted(split) - first)
        at, end, owner = opened.take(at), split.take(pair), word.take(pair)
        agreements = self._openers.odds(openers.take(at))
        joins = endings.take(pair, 0).reshape(len(pair), 2, agreements.shape[1])
        grades = np.einsum("na,nga->ng", agreements, joins)
        between = beginnings.take(end) - beginnings.take(at)
        roots = self._roots.find(between * SHIFTS[1:].take(batch.position.take(at)))
        novel = np.bincount(owner, _summed(grades * self._roots.odds(roots)), size)

        # The letters from i to j cost left[i] + right[j] as a root. Letter 0 is the root's edge.
        letters, pairs = self._letters.take(batch.points, mode="clip"), self._pairs
        sums = np.zeros(len(letters), np.intp)
        pairs.take(letters[:-1] * len(pairs) + letters[1:]).cumsum(out=sums[1:])
        left, right = pairs[0].take(letters) - sums, pairs[:, 0].take(letters) + sums
        framed = _summed(grades) * np.exp((left.take(at + 1) + right.take(end)) / -STEPS_A_NAT)
        bare = _summed(endings) * np.exp((left.take(start) + right.take(split)) / -STEPS_A_NAT)
        return novel, _NEW_ROOT * np.bincount(owner, framed, size) + _NEW_BARE_ROOT * np.bincount(word, bare, size)

    def analyse(self, word: str) -> Analysis | None:
        """The likeliest analysis with a known stem."""
        if not 0 < len(word) <= LONGEST_WORD:
            return None
        batch = Batch.of([word])
        split, endings = self._splits(batch)
        bases = self._bases.find(batch.beginnings[split])
        odds = (self._bases.odds(bases) * self._endings.odds(endings)).sum(1)
        if not odds.any():
            return None
        base, columns = bases[odds.argmax()], self._bases.arrays
        stem, meaning = self._entry("stems", columns["stem"][base])
        _, forms, chain = self._entry("endings", endings[odds.argmax()])
        meanings = [self._entry("suffixes", suffix) for suffix in chain]
        return Analysis(
            stem,
            meaning or "",
            tuple(Affix(*prefix) for prefix in self._entry("inflections", columns["inflection"][base])),
            tuple(map(Affix, forms.split("-"), meanings)),
            meaning is None or bool(columns["derived"][base]),
        )

    def complete(self, prefix: str, limit: int) -> list[tuple[str, float]]:
        """The likeliest words that begin so and whose base has been typed in full, with their probabilities."""
        if not 0 < len(prefix) <= LONGEST_WORD:
            return []
        batch = Batch.of([prefix])
        words: dict[str, float] = {}
        order = self._arrays["glossary.order"]
        found = zip(self._bases.find(batch.beginnings).tolist(), self._finals_of(batch).tolist(), strict=True)
        for end, (base, final) in enumerate(found, 1):
            if base >= 0:
                first = bisect_left(order, (final, prefix[end:]), key=self._ending)
                rows = order[first : bisect_left(order, (final, prefix[end:] + "\U0010ffff"), first, key=self._ending)]
                odds = self._endings.odds(rows) @ self._bases.odds(base)
                for n in np.argsort(-odds, kind="stable")[: min(limit, np.count_nonzero(odds))].tolist():
                    word = prefix[:end] + self._ending(rows[n])[1]
                    words[word] = words.get(word, 0) + float(odds[n])
        return sorted(words.items(), key=lambda item: -item[1])[:limit]

    def stems_of(self, word: str) -> Iterable[str]:
        """Each beginning that a well-formed ending follows, with ablaut and voicing undone: Paul for Paulgašge."""
        return self.stems_of_each(Batch.of([word]))[0] if 0 < len(word) <= LONGEST_WORD else []

    def stems_of_each(self, batch: Batch) -> list[list[str]]:
        words = batch.words()
        stems: list[list[str]] = [[] for _ in words]
        split, endings = self._splits(batch)
        triggers: Any = np.hsplit(self._endings.odds(endings), 2)[1].any(1)
        places = zip(batch.owner[split].tolist(), batch.position[split].tolist(), triggers.tolist(), strict=True)
        for n, last, triggering in places:
            stem = words[n][: last + 1]
            stems[n].append(stem)
            for ablaut, old, new, _ in self._changes:
                if stem.endswith(new) and (triggering or not ablaut):
                    stems[n].append(stem.removesuffix(new) + old)
        return stems

    def inflections_of(self, stems: Set[str], words: Sequence[str]) -> set[str]:
        """The words that may have one of these stems: before an ending, or in an analysis that is at all likely."""
        found = set()
        for first in range(0, len(words), _AT_ONCE):
            batch = Batch.of(some := words[first : first + _AT_ONCE])
            found |= {w for w, own in zip(some, self.stems_of_each(batch), strict=True) if not stems.isdisjoint(own)}
            split, endings = self._splits(batch)
            bases, word = self._bases.find(batch.beginnings[split]), batch.owner[split]
            odds = _summed(self._bases.odds(bases) * self._endings.odds(endings))
            likely = odds > _POSSIBLE * np.bincount(word, odds, len(batch))[word]
            numbers = self._bases.arrays["stem"][bases[likely]].tolist()
            wanted = {number for number in set(numbers) if self._entry("stems", number)[0] in stems}
            found |= {some[n] for n, number in zip(word[likely].tolist(), numbers, strict=True) if number in wanted}
        return found

    @cached_property
    def _changes(self) -> Any:
        return self._entry("changes", 0)

    def _spelled(self, ending: int) -> tuple[int, str]:
        """The final that an ending follows, and its letters."""
        final, forms, _ = self._entry("endings", ending)
        return final, forms.replace("-", "")

    def _entry(self, table: str, row: int) -> Any:
        return json.loads(Texts(f"glossary.{table}", self._arrays)[int(row)])


def _summed(odds: Array) -> Array:
    """Each row's sum: for short rows, several times quicker than `sum`."""
    sums: Array = np.einsum("nk->n", odds)
    return sums
