"""What a word is made of, how it may go on, and how likely it is: all that is asked of the morphology at run time."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from hocak_lsp.model.morphology.lookup import Parts
from hocak_lsp.model.morphology.scoring import score
from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch

_POSSIBLE = 0.02
"""The share of a word's probability at which an analysis is taken seriously."""
_AT_ONCE = 20_000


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


class Morphology:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._parts = arrays, Parts(arrays)
        self._bases, self._endings = self._parts.bases, self._parts.endings
        self._ending = lru_cache(2048)(self._spelled)

    def features(self, batch: Batch) -> dict[str, Array]:
        return score(self._parts, batch)

    def analyse(self, word: str) -> Analysis | None:
        """The likeliest analysis with a known stem."""
        if not 0 < len(word) <= LONGEST_WORD:
            return None
        splits = self._parts.splits(Batch.of([word]))
        if not splits.odds.any():
            return None
        best = splits.odds.argmax()
        base, columns = splits.base[best], self._bases.arrays
        stem, meaning = self._entry("stems", columns["stem"][base])
        _, forms, chain = self._entry("endings", splits.ending[best])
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
        found = zip(self._bases.find(batch.beginnings).tolist(), self._parts.finals(batch).tolist(), strict=True)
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
        splits = self._parts.splits(batch)
        _, with_ablaut = np.hsplit(splits.ending_odds, 2)
        triggers: Any = with_ablaut.any(1)
        places = zip(splits.word.tolist(), batch.position[splits.letter].tolist(), triggers.tolist(), strict=True)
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
            splits = self._parts.splits(batch)
            word, odds = splits.word, splits.odds
            likely = odds > _POSSIBLE * np.bincount(word, odds, len(batch))[word]
            numbers = self._bases.arrays["stem"][splits.base[likely]].tolist()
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
