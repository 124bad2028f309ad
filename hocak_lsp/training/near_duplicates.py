"""Finds a text's own slips, with no corrections to go by: rare words that are one edit from a commoner word.

Such a word is either a new word or a slip for the other. A letter model that has not seen it gives the chance of the
first, and the error model that of the second. Expectation-maximisation does the rest: weigh each pair by its chance of
being a slip, learn the edits' costs from the weighed pairs, and weigh them again.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from hocak_lsp.model.assembly import Assembler, Counts
from hocak_lsp.model.errors.alignment import align
from hocak_lsp.model.errors.channel import Lattice
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.lexicon import Attestation
from hocak_lsp.model.search.candidates import QUICK, corrections
from hocak_lsp.model.speller import Speller
from hocak_lsp.training.edit_learning import Pairs, channel_after

_PARTS, _ROUNDS = 3, 3
_MOST_WORDS = 30_000
_EDITED = 6.0
"""A slip costs this much more in a source than in what a user types. With less, inflections are learned as errors."""


def likely_slips(assembler: Assembler, words: Mapping[str, Attestation], rare: Sequence[str]) -> Pairs:
    """Pairs of a rare word and a commoner one, with the chance that the one is a slip for the other."""
    pairs, gains = _near_duplicates(assembler, words, rare[:: len(rare) // _MOST_WORDS + 1])
    if not pairs:
        return {}
    typed, meant = (Batch.of(side) for side in zip(*pairs, strict=True))
    word = np.unique(typed.hashes, return_inverse=True)[1]
    slips: Pairs = {}
    for _ in range(_ROUNDS):
        # No habit: a source that has one is weighed for it as a whole.
        lattice = Lattice(channel_after(assembler, words, slips), typed, np.zeros(len(typed), np.uint8))
        odds = np.exp(np.array(gains) - align(lattice, np.arange(len(typed)), meant) - _EDITED)
        slips = dict(zip(pairs, (odds / (1 + np.bincount(word, odds)[word])).tolist(), strict=True))
    return slips


def _near_duplicates(
    assembler: Assembler, words: Mapping[str, Attestation], rare: Sequence[str]
) -> tuple[list[tuple[str, str]], list[float]]:
    """The pairs, and how much likelier the commoner word of each is, in nats."""
    pairs: list[tuple[str, str]] = []
    gains: list[float] = []
    # Alphabetical neighbours go to different parts, so that a held-out word's relatives are still there.
    for held_out in filter(None, (rare[part::_PARTS] for part in range(_PARTS))):
        rest = {text: words[text] for text in words.keys() - held_out}
        if not rest:
            break
        speller = Speller(assembler.language, assembler.unjudged(Counts(rest, {}, None)))
        found = corrections(speller.prior, speller.channel, Batch.of(held_out), QUICK)
        features = found.features()
        # At the ends of a word, a difference is more often grammar.
        inside = (features["pair.same_first_letter"] * features["pair.same_last_letter"] > 0) | (
            features["pair.sound_alike"] > 0
        )
        chosen = (inside & (features["meant.attested"] > 0)).nonzero()[0]
        pairs += zip(
            [held_out[n] for n in found.word[chosen].tolist()], found.meant.words.take(chosen).words(), strict=True
        )
        gains += (found.bayes() + found.edit_cost)[chosen].tolist()
    usual = assembler.variants.usual
    kept = [n for n, (typed, meant) in enumerate(pairs) if usual(typed) != usual(meant)]
    return [pairs[n] for n in kept], [gains[n] for n in kept]
