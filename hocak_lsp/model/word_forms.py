"""The part of `model.Model` that knows what a word is made of, and how one goes on."""

from collections.abc import Sequence
from functools import cached_property

from hocak_lsp.model.beginnings import Beginning, WordIndex
from hocak_lsp.model.morphology.analysis import Affix, Analysis, Part
from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prediction import Predictor, outline_of
from hocak_lsp.model.speller import Speller

__all__ = ["Affix", "Analysis", "Part", "WordForms"]


class WordForms:
    def __init__(self, speller: Speller) -> None:
        self._speller, self.language = speller, speller.language

    # What is it made of?

    def stems(self, keys: Sequence[str]) -> list[list[str]]:
        """For each word, every beginning that a well-formed ending follows: Paul for Paulgašge."""
        stems: list[list[str]] = [[] for _ in keys]
        usable = [n for n, key in enumerate(keys) if 0 < len(key) <= LONGEST_WORD]
        if usable and (morphology := self._speller.morphology):
            for n, found in zip(usable, morphology.stems_of_each(Batch.of([keys[n] for n in usable])), strict=True):
                stems[n] = found
        return stems

    def analyse(self, key: str) -> Analysis | None:
        return self._speller.morphology.analyse(key) if self._speller.morphology else None

    def analyses(self, key: str, most: int = 8) -> list[Analysis]:
        """Best first, each with its probability."""
        return self._speller.morphology.analyses(key, most) if self._speller.morphology else []

    # How does it go on?

    def beginning(self, typed: str) -> Beginning:
        return Beginning(self._speller, typed)

    def outline(self, text: str) -> str:
        """Without diacritics, length and unheard letters. Words are found by how their outlines begin."""
        return outline_of(self._speller, text)

    def word_index(self) -> WordIndex:
        return WordIndex(self._speller)

    def share_beginning(self, typed: str) -> float:
        """How much of running text is known words that begin so."""
        return self._predictor.share(self.outline(typed))

    def predict(self, outline: str, history: Sequence[str]) -> dict[str, float]:
        """The likeliest known words that begin so, and their chances after these words."""
        return self._predictor.predict(outline, history)

    def inflect(self, beginning: str, most: int) -> list[tuple[str, float]]:
        """The likeliest words that begin so and whose base has been typed in full, and their chances."""
        return self._speller.morphology.complete(beginning, most) if self._speller.morphology else []

    def log_probability_of_ending(self, typed: str) -> float:
        """That a word stops here, however its letters were meant. 0 if it sounds like a known word."""
        speller = self._speller
        _, _, deleted = speller.lexicon.by_skeleton.near(speller.prior.sounds.skeletons(Batch.of([typed])))
        if (deleted == 0).any():
            return 0
        spellings = Batch.of(self.beginning(typed).spellings())
        costs, starts = speller.prior.letters.letter_costs(spellings)
        return -float(costs[starts + spellings.lengths].min()) / UNIT

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor(self._speller)
