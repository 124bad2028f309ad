"""Gathers what each typed word may stand for, and describes every such pair in numbers for the judges.

Candidates come from the beam search, which reaches unseen words; from the deletion indexes, which reach attested words
however they were mistyped; and from cutting the word in two. Bayes' rule, P(meant) · P(typed | meant), keeps the
likeliest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import BARE, CAREFUL, Channel, Lattice
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.mixture import COST, LETTERS, Described, Prior
from hocak_lsp.model.search.beam import Breadth, decode

MISSING_SPACE = 6.0
_HOPELESS = 1000.0
_VOUCHED = 4.0
"""A known word keeps its place among the candidates even if it is this much less likely than an unseen one."""
_DELETION, _LENGTH = 3.5, 1.0
"""Rough costs of a deletion that an index needed and of a letter's difference in length, to choose whom to align."""


class Effort(NamedTuple):
    beam: Breadth
    indexed: int
    """How many attested neighbours are aligned with the typed word."""
    thorough: bool
    """Whether to look two arbitrary edits away, and for two words of which only one is attested."""
    kept: int


GLANCE = Effort(Breadth(3, 10, 3, 8, 3), 3, False, 3)
"""Enough to tell whether a word is wrong."""
SEARCH = Effort(Breadth(10, 14, 10, 50, 20), 24, True, 14)
"""Enough to put it right."""
RESTORE = Effort(Breadth(7, 10, 10, 40, 16), 6, False, 10)
"""Enough where there are no typos, only what a habit or another spelling leaves out."""


class Candidates(NamedTuple):
    """Ordered by typed word."""

    typed: Described
    habits: Array
    word: Array
    """A candidate: the typed word that it is for."""
    meant: Described
    channel: Array
    spaced: Array

    def bayes(self) -> Array:
        """The log odds of each candidate against the word as typed."""
        odds: Array = self.typed.profile[self.word, COST] - self.meant.profile[:, COST] - self.channel
        return odds

    def features(self) -> Array:
        typed, meant, habit = self.typed, self.meant, self.habits[self.word]
        # Whether they sound alike, have the same letters in any order, and begin and end alike.
        alike = typed.signs.take(self.word, 0) == meant.signs
        pair = np.array((self.channel, self.spaced, habit == CAREFUL, habit == BARE), np.float32)
        return np.concatenate((meant.profile, meant.profile - typed.profile.take(self.word, 0), alike, pair.T), 1)


def corrections(
    prior: Prior, channel: Channel, typed: Batch, effort: Effort, also: Sequence[Lexicon] = ()
) -> Candidates:
    """The likeliest other spellings of each word. `also` has further words to consider, such as a user's own."""
    cut, at = _cuts(prior.lexicon, typed, effort.thorough)
    found = _gather(prior, Lattice(channel, typed), effort, also, cut, at)
    word, meant, groups = found.word, found.meant, prior.lexicon.groups
    variant = (meant.row >= 0) & (groups[meant.row] == groups[found.typed.row[word]])
    return _likeliest(found, (~variant & (meant.words.hashes != typed.hashes[word])).nonzero()[0], effort.kept)


def readings(prior: Prior, lattice: Lattice, effort: Effort) -> Candidates:
    """The likeliest spellings of each word, among them the word as it stands if it is likely enough."""
    found = _gather(prior, lattice, effort, (), lattice.starts[:0], lattice.starts[:0])
    return _likeliest(found, np.arange(len(found.word)), effort.kept)


def _likeliest(found: Candidates, among: Array, most: int) -> Candidates:
    typed, habits, word, meant, channel, spaced = found
    cost = meant.profile[:, COST] + channel - _VOUCHED * (meant.row >= 0)
    kept = among[best_few(word[among], cost[among] + _VOUCHED, most)]
    return Candidates(typed, habits, word[kept], meant.take(kept), channel[kept], spaced[kept])


def _gather(
    prior: Prior, lattice: Lattice, effort: Effort, also: Sequence[Lexicon], cut: Array, at: Array
) -> Candidates:
    typed, skeletons = lattice.typed, prior.sounds.skeletons(lattice.typed)
    to_beat = np.full(len(typed), _HOPELESS)
    indexed = [_attested(lexicon, lattice, skeletons, effort, to_beat) for lexicon in (prior.lexicon, *also)]
    word, meant, costs = decode(prior.letters, lattice, effort.beam, to_beat)
    decoded = len(word)
    for near, neighbours, channel in indexed:
        word, meant, costs = np.concatenate((word, near)), meant + neighbours, np.concatenate((costs, channel))
    # A spelling can be reached in several ways. An index's alignment is the cheapest, or else the beam's first.
    pair = meant.hashes + word.astype(np.uint64)
    order = np.lexsort((np.where(np.arange(len(word)) < decoded, costs, 0), pair))
    kept = np.sort(order[firsts(pair[order])])
    word, meant, spaced = word[kept], meant.take(kept), np.arange(len(kept) + len(cut)) >= len(kept)

    # One call describes them all, since a call costs as much as a hundred words.
    halves = typed.cut(cut, at) if len(cut) else None
    everything = prior.describe(typed + meant + halves if halves else typed + meant)
    described = everything.within(len(typed), meant)
    channel = (costs[kept] - (kept < decoded) * described.profile[:, LETTERS]).astype(np.float32)
    if halves:
        described = described.then(everything.within(len(typed) + len(meant), halves).paired())
        word, channel = np.concatenate((word, cut)), np.append(channel, np.full(len(cut), MISSING_SPACE, np.float32))
    return Candidates(everything.within(0, typed), lattice.habits, word, described, channel, spaced)


def _attested(
    lexicon: Lexicon, lattice: Lattice, skeletons: Batch, effort: Effort, to_beat: Array
) -> tuple[Array, Batch, Array]:
    """Each word's likeliest neighbours, with -ln P(typed | neighbour). It lowers `to_beat` to the best one's cost."""
    word, row, deleted = lexicon.by_skeleton.near(skeletons)
    if effort.thorough:
        further = lexicon.by_letters.near(lattice.typed)
        word, row, deleted = map(np.concatenate, zip((word, row, deleted), further, strict=True))
    cost = lexicon.traits[row, traits.COST]
    rough = _DELETION * deleted + _LENGTH * np.abs(lexicon.lengths(row) - lattice.typed.lengths[word])
    kept = best_few(word, cost + rough, effort.indexed)
    word, meant = word[kept], lexicon.words(row[kept])
    channel = lattice.align(word, meant) if len(kept) else cost[:0]
    np.minimum.at(to_beat, word, (cost[kept] + channel).astype(float))
    return word, meant, channel


def _cuts(lexicon: Lexicon, typed: Batch, thorough: bool) -> tuple[Array, Array]:
    """Where each word can be cut into two of at least two letters: which word, and after how many letters."""
    inside = ((typed.position > 0) & (typed.position < typed.lengths[typed.owner] - 2)).nonzero()[0]
    first, second = lexicon.find(typed.beginnings[inside]) >= 0, lexicon.find(typed.endings[inside]) >= 0
    letter = inside[first | second if thorough else first & second]
    return typed.owner[letter], typed.position[letter] + 1
