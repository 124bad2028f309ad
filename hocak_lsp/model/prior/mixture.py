"""P(word) for any string: a mixture of attested counts, the morphology and the letter model.

A cost is -ln of a probability, in nats.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.features import Features
from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.model.morphology.scoring import NO_ANALYSIS
from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import POWERS, Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.letters import LetterModel
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.sounds import Sounds

_SURPRISING = 4 * UNIT
"""A letter that costs more than this is a surprise."""


class Described(NamedTuple):
    """Words, and what the models say of each."""

    words: Batch
    row: Array
    """In the lexicon, or -1."""
    skeleton: Array
    """A hash of how it sounds."""
    anagram: Array
    """A hash of its letters in any order."""
    features: Features

    @property
    def cost(self) -> Array:
        return self.features["cost"]

    @property
    def letter_cost(self) -> Array:
        """By the letter model alone."""
        return self.features["letter_cost"]

    def within(self, first: int, words: Batch) -> "Described":
        """The part from `first` that describes these words."""
        return self._rows(words, slice(first, first + len(words)))

    def take(self, chosen: Array) -> "Described":
        return self._rows(self.words.take(chosen), chosen)

    def _rows(self, words: Batch, rows: Array | slice) -> "Described":
        return Described(words, self.row[rows], self.skeleton[rows], self.anagram[rows], self.features.take(rows))

    def paired(self) -> "Described":
        """Each two words in turn as one, with a space between."""
        halves = self.words
        points = np.full(len(halves.points) + len(halves) // 2, ord(" "), np.uint32)
        points[np.arange(len(halves.points)) + (halves.owner + 1 >> 1)] = halves.points
        spaced = Batch(points, halves.lengths[::2] + halves.lengths[1::2] + 1)
        features = self.features.take(slice(0, None, 2)) + self.features.take(slice(1, None, 2))
        no_hash = np.zeros(len(spaced), np.uint64)
        return Described(spaced, np.full(len(spaced), -1), no_hash, no_hash, features)

    def then(self, other: "Described") -> "Described":
        return Described(
            self.words + other.words,
            np.concatenate((self.row, other.row)),
            np.concatenate((self.skeleton, other.skeleton)),
            np.concatenate((self.anagram, other.anagram)),
            Features.stacked(self.features, other.features),
        )


class Prior:
    def __init__(self, sounds: Sounds, lexicon: Lexicon, letters: LetterModel, morphology: Morphology | None) -> None:
        self.sounds, self.lexicon, self.letters, self.morphology = sounds, lexicon, letters, morphology

    def describe(self, words: Batch) -> Described:
        row = self.lexicon.find(words.hashes)
        listed = self.lexicon.traits.take(row, 0)
        by_letters = self._letter_features(words)
        by_parts = self.morphology.features(words) if self.morphology else {}
        unseen = self._unseen_cost(by_letters["letter_cost"], by_parts.get("morphology_cost"))
        features = {
            "cost": -np.logaddexp(-listed[:, traits.COST], -unseen),
            **by_letters,
            "log_count": listed[:, traits.LOG_WEIGHT],
            "sources": listed[:, traits.SOURCES],
            "listed": listed[:, traits.LISTED],
            "known": listed[:, traits.KNOWN],
            "attested": listed[:, traits.ATTESTED],
            **by_parts,
            **self.sounds.details(words),
            "repeated_syllables": _repeated_syllables(words),
        }
        anagram = np.add.reduceat(POWERS.take(words.points % len(POWERS)), words.starts)
        return Described(words, row, self.sounds.skeletons(words).hashes, anagram, Features.of(features))

    def rough_costs(self, words: Batch, letters: LetterModel | None = None) -> Array:
        """By counts and letters alone, which is quick."""
        known = self.lexicon.traits[self.lexicon.find(words.hashes), traits.COST]
        costs: Array = np.minimum(known, (letters or self.letters).word_costs(words) + self.lexicon.unseen)
        return costs

    def _letter_features(self, words: Batch) -> dict[str, Array]:
        each, starts = self.letters.letter_costs(words)
        surprises = np.maximum(each, _SURPRISING) - _SURPRISING
        return {
            "letter_cost": np.add.reduceat(each, starts, dtype=np.float32) / UNIT,
            "length": words.lengths,
            "worst_letter_cost": np.maximum.reduceat(each, starts) / UNIT,
            "surprise": np.add.reduceat(surprises, starts, dtype=np.float32) / UNIT,
            "word_end_cost": each[starts + words.lengths] / UNIT,
        }

    def _unseen_cost(self, letters: Array, parts: Array | None) -> Array:
        """An unseen word is as likely to be built from known parts as to be new letter by letter."""
        # NO_ANALYSIS is only a ceiling. Taken for a cost, it would make any long string of letters a likely word.
        if parts is not None:
            parts = np.where(parts < NO_ANALYSIS - 0.01, parts, np.maximum(letters, NO_ANALYSIS))
            letters = np.float32(np.log(2)) - np.logaddexp(-letters, -parts)
        return letters + np.float32(self.lexicon.unseen)


def _repeated_syllables(words: Batch) -> Array:
    """In one language totop for top is a slip of the hand, and in another it is grammar. The judges learn which."""
    again = np.zeros(len(words.points), bool)
    np.equal(words.points[2:], words.points[:-2], out=again[2:])
    again[1:] &= again[:-1] & (words.position[1:] > 2)
    return np.add.reduceat(again, words.starts, dtype=np.float32)
