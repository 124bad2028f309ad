"""What the judges learn from: held-out words where they stand, as they are, misspelled, and without diacritics."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.habits import BARE, LENGTH, PLAIN, VOWEL_MARKS, written_with
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.context import Stream
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Speller
from hocak_lsp.training.corpus import FOREIGN, GAP, Corpus
from hocak_lsp.training.misspelling import Misspeller

_RUN_TOGETHER, _REORDERED = 0.04, 0.2
"""How often an error is a missing space; and is two suffixes the wrong way round, if the word has two."""
_TO_RANK, _TO_FLAG = 2, 3
"""How many times each word is misspelled, for the ranker and the detector. Many attempts leave a word as it is."""
_BY_LENGTH = 0.7
"""Each letter is a chance to go wrong, so a word is misspelled in proportion to this power of its length."""
_TO_RESTORE = {PLAIN: 1, BARE: 1, LENGTH: 5, VOWEL_MARKS: 5}
"""By habit: one word in so many is written with it, for the restorer."""
_AT_ONCE = 500


class Examples(NamedTuple):
    """Words as typed, each in the place of a word of a stream."""

    typed: Sequence[str]
    meant: Sequence[str]
    stream: Stream
    at: Array

    @classmethod
    def alone(cls, pairs: Sequence[tuple[str, str]]) -> "Examples":
        """From pairs of a typed and a meant word, with no text around them."""
        typed, meant = zip(*pairs, strict=True)
        nowhere = Stream.of(np.zeros(1, np.uint64), np.zeros(1, np.intp), np.ones(1, bool))
        return cls(typed, meant, nowhere, np.zeros(len(pairs), np.intp))

    def batches(self) -> Iterator["Examples"]:
        for first in range(0, len(self.at), _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            yield Examples(self.typed[some], self.meant[some], self.stream, self.at[some])


class Lesson(NamedTuple):
    """A speller, and examples for each of its judges."""

    speller: Speller
    to_rank: Examples
    to_restore: dict[int, Examples]
    """By the habit that they are typed in."""
    to_pass: Examples
    to_flag: Examples


class Fold:
    """Held-out text, and the models that were counted without it."""

    def __init__(self, speller: Speller, text: Corpus) -> None:
        self._speller, self._reordered = speller, cache(self._with_suffixes_swapped)
        tokens = (text.words != GAP).nonzero()[0]
        self._words: list[str] = [text.names[number] for number in text.words[tokens].tolist()]
        batch = Batch.of(self._words)
        self._stream = Stream.of(batch.hashes, speller.context.classes(batch), text.words[tokens - 1] == GAP)
        self._usable = tokens.searchsorted(text.distinct()).tolist()
        self._followed = (text.words[tokens + 1] > FOREIGN).tolist()

    def lesson(self, misspell: Misspeller, variants: Variants) -> Lesson:
        """With every usable word in each kind of example."""
        language, words, usable = self._speller.language, self._words, self._usable

        def misspelled(places: list[int]) -> Examples:
            made = [(*self._misspelled(at, misspell), at) for at in places]
            usual = variants.usual
            return self._examples([m for m in made if len(m[0]) <= LONGEST_WORD and usual(m[0]) != usual(m[1])])

        to_restore = {
            habit: self._examples(
                [(written_with(language, habit, words[at]) or words[at], words[at], at) for at in usable[::every]]
            )
            for habit, every in _TO_RESTORE.items()
        }
        lengths = [len(words[at]) ** _BY_LENGTH for at in usable]
        to_flag = misspell.random.choices(usable, lengths, k=_TO_FLAG * len(usable)) if usable else []
        to_pass = self._examples([(words[at], words[at], at) for at in usable])
        return Lesson(self._speller, misspelled(_TO_RANK * usable), to_restore, to_pass, misspelled(to_flag))

    def _examples(self, rows: list[tuple[str, str, int]]) -> Examples:
        places = np.array([at for _, _, at in rows], np.intp)
        return Examples([typed for typed, _, _ in rows], [meant for _, meant, _ in rows], self._stream, places)

    def _misspelled(self, at: int, misspell: Misspeller) -> tuple[str, str]:
        """What is typed at this place, and what is meant."""
        word = self._words[at]
        if self._followed[at] and misspell.random.random() < _RUN_TOGETHER:
            return word + self._words[at + 1], f"{word} {self._words[at + 1]}"
        return (misspell.random.random() < _REORDERED and self._reordered(word)) or misspell(word), word

    def _with_suffixes_swapped(self, word: str) -> str:
        """With its last two suffixes the wrong way round, if it has two."""
        analysis = self._speller.morphology.analyse(word) if self._speller.morphology else None
        if not analysis or len(analysis.suffixes) < 2:
            return ""
        inner, outer = (suffix.form for suffix in analysis.suffixes[-2:])
        return word.removesuffix(inner + outer) + outer + inner
