"""What a word is made of, how it may go on, and how likely it is: all that is asked of the morphology at run time."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from hocak_lsp.model.morphology.lookup import Parts
from hocak_lsp.model.morphology.scoring import score
from hocak_lsp.model.morphology.verbs import Verbs
from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch

_POSSIBLE = 0.02
"""The share of a word's probability at which an analysis is taken seriously."""
_AT_ONCE = 20_000


class Affix(NamedTuple):
    form: str
    meaning: str


class Part(NamedTuple):
    form: str
    meaning: str
    role: Literal["prefix", "stem", "infix", "suffix"]


class Analysis(NamedTuple):
    stem: str
    meaning: str
    prefixes: tuple[Affix, ...]
    """In their underlying forms. Infixes are among them."""
    suffixes: tuple[Affix, ...]
    """As they are written."""
    guess: bool
    """No dictionary or table lists the stem."""
    base: str
    """The word less its suffixes, as it is written: yaaperes."""
    infixes: int
    """How many of the prefixes, the last ones, stand inside the stem."""
    infix_point: int
    """How many letters of the stem stand before an infix. 0 for a stem that takes none."""
    stem_class: str
    """The stem's likeliest, from classes.tsv."""
    agreement: str
    """The likeliest in this word, from classes.tsv and prefixes.tsv. The suffixes can tell a noun from a verb."""
    probability: float
    """Its share among the word's analyses."""
    stem_probability: float
    """The share of all that have its stem."""

    @property
    def parts(self) -> tuple[Part, ...]:
        """In the order in which they are spelled. A stem with infixes comes in two pieces: hi, ra, peres."""
        outer = len(self.prefixes) - self.infixes
        cut = self.infix_point if self.infixes else 0
        return (
            *(Part(*affix, "prefix") for affix in self.prefixes[:outer]),
            *([Part(self.stem[:cut], self.meaning, "stem")] if cut else []),
            *(Part(*affix, "infix") for affix in self.prefixes[outer:]),
            Part(self.stem[cut:], self.meaning, "stem"),
            *(Part(*affix, "suffix") for affix in self.suffixes),
        )


class _Reading(NamedTuple):
    """An analysis as rows of the glossary."""

    length: int
    """Of the base."""
    stem: int
    inflection: int
    derived: int
    ending: int


class Morphology:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._parts = arrays, Parts(arrays)
        self._bases, self._endings = self._parts.bases, self._parts.endings
        self.verbs = Verbs(arrays, self._parts)
        self._ending, self._barred = lru_cache(2048)(self._spelled), lru_cache(256)(self._clashing)
        # Completion asks about much the same words at each keystroke.
        self.analyse = lru_cache(1024)(self._likeliest)
        self._chain = lru_cache(2048)(lambda ending: self._entry("endings", ending)[2])

    def features(self, batch: Batch) -> dict[str, Array]:
        return score(self._parts, batch)

    def _likeliest(self, word: str) -> Analysis | None:
        """The likeliest analysis with a known stem."""
        return next(iter(self.analyses(word, 1)), None)

    def analyses(self, word: str, most: int) -> list[Analysis]:
        """The likeliest with a known stem, best first. Stems that are spelled alike but cut differently are apart."""
        readings = self._readings(word) if 0 < len(word) <= LONGEST_WORD else {}
        odds = {reading: float(joins.sum()) for reading, joins in readings.items()}
        best = [reading for reading in sorted(odds, key=odds.__getitem__, reverse=True)[:most] if odds[reading]]
        total, by_stem = sum(odds.values()), defaultdict[int, float](float)
        for reading, value in odds.items():
            by_stem[reading.stem] += value
        return [self._analysis(word, r, readings[r], odds[r] / total, by_stem[r.stem] / total) for r in best]

    def _readings(self, word: str) -> dict[_Reading, Array]:
        """Each with its odds by join."""
        splits, columns = self._parts.splits(Batch.of([word])), self._bases.arrays
        found: dict[_Reading, Array] = {}
        for split in splits.odds.nonzero()[0].tolist():
            base, ending = splits.base.item(split), splits.ending.item(split)
            bases, base_odds = self._bases.readings(base)
            endings, ending_odds = self._endings.readings(ending)
            table = "homonyms." if bases else ""
            for row, before in zip(bases or [base], base_odds, strict=True):
                stem, inflection, derived = (int(columns[table + name][row]) for name in _Reading._fields[1:4])
                for entry, after in zip(
                    [len(self._endings) + n for n in endings] or [ending], ending_odds, strict=True
                ):
                    reading = _Reading(splits.letter.item(split) + 1, stem, inflection, derived, entry)
                    found[reading] = found.get(reading, 0) + before * after
        return found

    def _analysis(self, word: str, reading: _Reading, joins: Array, share: float, of_stem: float) -> Analysis:
        stem, meaning, infix_point, stem_class = self._entry("stems", reading.stem)
        prefixes = self._entry("inflections", reading.inflection)
        _, forms, chain = self._entry("endings", reading.ending)
        return Analysis(
            stem,
            meaning or "",
            tuple(Affix(form, gloss) for form, gloss, _ in prefixes),
            tuple(map(Affix, forms.split("-"), [self._entry("suffixes", suffix) for suffix in chain])),
            guess=meaning is None or bool(reading.derived),
            base=word[: reading.length],
            infixes=sum(inner for *_, inner in prefixes) if infix_point else 0,
            infix_point=infix_point,
            stem_class=stem_class,
            agreement=self._entry("agreements", int(joins.reshape(2, -1).sum(0).argmax())),
            probability=share,
            stem_probability=of_stem,
        )

    def bases_of_each(self, batch: Batch) -> list[str]:
        """Each word less the ending of its likeliest analysis, or the whole word if it has none."""
        splits, lengths = self._parts.splits(batch), batch.lengths.copy()
        # Of the splits of one word, the last that is written wins.
        order = splits.odds.argsort(kind="stable")[np.count_nonzero(splits.odds == 0) :]
        lengths[splits.word[order]] = batch.position[splits.letter[order]] + 1
        return [word[:length] for word, length in zip(batch.words(), lengths.tolist(), strict=True)]

    def complete(self, prefix: str, limit: int) -> list[tuple[str, float]]:
        """The likeliest words that begin so and whose base has been typed in full and agrees with the rest."""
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
                barred = self._barred(base)
                likeliest = np.argsort(-odds, kind="stable")[: np.count_nonzero(odds)].tolist()
                for n in islice((n for n in likeliest if barred.isdisjoint(self._chain(rows[n]))), limit):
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
        changed = tuple(new for _, _, new, _ in self._changes)
        for n, last, triggering in places:
            stem = words[n][: last + 1]
            stems[n].append(stem)
            for ablaut, old, new, _ in self._changes if stem.endswith(changed) else ():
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

    def _clashing(self, base: int) -> set[int]:
        """The suffixes that do not agree with a base, as it is likeliest to be meant."""
        columns = self._bases.arrays
        *_, stem_class = self._entry("stems", columns["stem"][base])
        return {*self._entry("clashes", columns["inflection"][base]), *self._entry("class_clashes", 0)[stem_class]}

    def _spelled(self, ending: int) -> tuple[int, str]:
        """The final that an ending follows, and its letters."""
        final, forms, _ = self._entry("endings", ending)
        return final, forms.replace("-", "")

    def _entry(self, table: str, row: int) -> Any:
        return json.loads(Texts(f"glossary.{table}", self._arrays)[int(row)])
