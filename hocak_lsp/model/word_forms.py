"""The part of `model.Model` that knows what a word is made of, and how one goes on."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from hocak_lsp.model.assessment import WRONG_ENDING
from hocak_lsp.model.beginnings import Beginning, WordIndex
from hocak_lsp.model.morphology.analysis import Affix, Analysis, Part
from hocak_lsp.model.morphology.verbs import Fault, Form, Misinflection, Verb
from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prediction import Predictor, outline_of
from hocak_lsp.model.speller import Speller

__all__ = ["Affix", "Analysis", "Fault", "Form", "Misinflected", "Misinflection", "Part", "Verb", "WordForms"]

_IN_BASE, _IN_SHAPE = 1.5, 5.0
"""As WRONG_ENDING. Persons are harder to get right than endings; the table of shapes has gaps, so it counts least."""
_MOST_WORDS = 40_000


class Misinflected(NamedTuple):
    """The likeliest way to take a word for a wrong inflection."""

    mistake: Misinflection
    log_probability: float
    """That the right form is meant, and comes out so."""


class WordForms:
    def __init__(self, speller: Speller) -> None:
        self._speller, self.language = speller, speller.language
        self._misinflected: dict[tuple[str, str], Misinflected | None] = {}

    def attested(self, keys: Sequence[str]) -> set[str]:
        """Those that a source has as they stand."""
        lexicon, usable = self._speller.lexicon, [key for key in keys if 0 < len(key) <= LONGEST_WORD]
        return set(compress(usable, lexicon.attested(lexicon.find(Batch.of(usable).hashes)).tolist() if usable else ()))

    # What is it made of?

    def stems(self, keys: Sequence[str]) -> list[list[str]]:
        """For each word, every beginning that a well-formed ending follows: Paul for Paulgašge."""
        stems: list[list[str]] = [[] for _ in keys]
        usable = [n for n, key in enumerate(keys) if 0 < len(key) <= LONGEST_WORD]
        if usable and (morphology := self._speller.morphology):
            for n, found in zip(usable, morphology.stems_of_each(Batch.of([keys[n] for n in usable])), strict=True):
                stems[n] = found
        return stems

    def bases(self, keys: Sequence[str]) -> list[str]:
        """Each word less its likeliest ending: yaaperes for yaapereswinį."""
        morphology = self._speller.morphology
        return morphology.bases_of_each(Batch.of(keys)) if morphology and keys else list(keys)

    def analyse(self, key: str) -> Analysis | None:
        return self._speller.morphology.analyse(key) if self._speller.morphology else None

    def analyses(self, key: str, most: int = 8) -> list[Analysis]:
        """Best first, each with its probability."""
        return self._speller.morphology.analyses(key, most) if self._speller.morphology else []

    # How is it inflected?

    def verbs(self, stem: str) -> list[Verb]:
        """Those that are spelled so, or that have this among their irregular forms."""
        morphology = self._speller.morphology
        return morphology.verbs.of_stem(stem) if morphology and 0 < len(stem) <= LONGEST_WORD else []

    def misinflected(self, keys: Sequence[str], doubted: Sequence[str]) -> list[Misinflected | None]:
        """For each word. A word that may be wrong has its key in `doubted`, with any diacritics that it lacks.

        The answers are kept.
        """
        known, asked, morphology = self._misinflected, list(zip(keys, doubted, strict=True)), self._speller.morphology
        if len(known) > _MOST_WORDS:
            known.clear()
        if morphology and (new := [case for case in asked if case not in known and 0 < len(case[0]) <= LONGEST_WORD]):
            found = morphology.verbs.misinflections([key for key, _ in new], [text for _, text in new])
            rights = [each.right for some in found for each in some]
            costs = iter(self._speller.prior.describe(Batch.of(rights)).cost.tolist() if rights else ())
            known.update(dict.fromkeys(new))
            for case, some in compress(zip(new, found, strict=True), found):
                weighed = [Misinflected(each, -next(costs) - _cost(each)) for each in some]
                known[case] = max(weighed, key=lambda each: each.log_probability)
        return list(map(known.get, asked))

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

    def conjugated(self, outline: str) -> dict[str, float]:
        """The likeliest forms of established verbs that begin so and that no source has, and their chances."""
        return self._predictor.conjugated(outline)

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


def _cost(mistake: Misinflection) -> float:
    fault = _IN_BASE if mistake.fault.in_base else _IN_SHAPE if mistake.fault == Fault.SHAPE else WRONG_ENDING
    return fault + mistake.slips
