"""P(word) for any string: a mixture of attested counts, the morphology and the letter model."""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.scoring import NO_ANALYSIS, Morphology
from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import POWERS, Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.letters import LetterModel
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.sounds import DETAILS, Sounds

_SURPRISING = 4 * UNIT

COST, LETTERS, LENGTH = range(3)
"""The first columns of a profile: -ln P(word), the same by the letter model alone, and the number of letters."""
DETAIL = slice(-len(DETAILS), None)
DISORDERED = DETAIL.start - 1
"""With a morphology, its last feature: the cost of the word as right suffixes in a wrong order."""


class Described(NamedTuple):
    words: Batch
    row: Array
    """In the lexicon, or -1."""
    signs: Array
    """[word, sign]: hashes of its skeleton, its letters in any order, its first letter and its last."""
    profile: Array
    """[word, feature]: what each model says of the word."""

    @property
    def skeleton(self) -> Array:
        return self.signs[:, 0]

    def within(self, first: int, words: Batch) -> "Described":
        """The part from `first` that describes these words."""
        rows = slice(first, first + len(words))
        return Described(words, self.row[rows], self.signs[rows], self.profile[rows])

    def take(self, chosen: Array) -> "Described":
        return Described(
            self.words.take(chosen), self.row[chosen], self.signs.take(chosen, 0), self.profile.take(chosen, 0)
        )

    def paired(self) -> "Described":
        """Each two words in turn as one, with a space between."""
        halves = self.words
        points = np.full(len(halves.points) + len(halves) // 2, ord(" "), np.uint32)
        points[np.arange(len(halves.points)) + (halves.owner + 1 >> 1)] = halves.points
        spaced = Batch(points, halves.lengths[::2] + halves.lengths[1::2] + 1)
        return Described(spaced, np.full(len(spaced), -1), self.signs[::2] * 0, self.profile[::2] + self.profile[1::2])

    def then(self, other: "Described") -> "Described":
        return Described(self.words + other.words, *map(np.concatenate, zip(self[1:], other[1:], strict=True)))


class Prior:
    def __init__(self, sounds: Sounds, lexicon: Lexicon, letters: LetterModel, morphology: Morphology | None) -> None:
        self.sounds, self.lexicon, self.letters, self.morphology = sounds, lexicon, letters, morphology

    def describe(self, words: Batch) -> Described:
        row = self.lexicon.find(words.hashes)
        listed = self.lexicon.traits.take(row, 0)
        each, starts = self.letters.letter_costs(words)
        letters = np.add.reduceat(each, starts, dtype=np.float32) / UNIT
        forms = self.morphology.features(words) if self.morphology else letters[:, None]
        # NO_ANALYSIS is only a ceiling. Taken for a cost, it would make any long string of letters a likely word.
        parts = np.where(forms[:, 0] < NO_ANALYSIS - 0.01, forms[:, 0], np.maximum(letters, NO_ANALYSIS))
        # An unseen word is as likely to be built from known parts as to be new letter by letter.
        unseen = np.logaddexp(-letters, -parts) - np.float32(self.lexicon.unseen + np.log(2))
        cost = -np.logaddexp(-listed[:, traits.COST], unseen)
        worst = np.maximum.reduceat(each, starts)
        ending = each[starts + words.lengths]
        excess = np.add.reduceat(np.maximum(each, _SURPRISING) - _SURPRISING, starts, dtype=np.float32)
        own = np.array((cost, letters, words.lengths, worst / UNIT, excess / UNIT, ending / UNIT), np.float32)
        profile = np.concatenate((own.T, listed[:, 1:], forms, self.sounds.details(words)), 1)
        points = words.points
        anagram = np.add.reduceat(POWERS.take(points % len(POWERS)), words.starts)
        signs = np.array((self.sounds.skeletons(words).hashes, anagram, points[words.starts], points[words.ends - 1]))
        return Described(words, row, signs.T, profile)
