"""Gathers what each typed word may stand for, and gives every such pair its features.

Candidates come from the beam search, which reaches unseen words; from the deletion indexes, which reach attested words
however they were mistyped; and from cutting the word in two. Bayes' rule, P(meant) · P(typed | meant), keeps the
likeliest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.alignment import align
from hocak_lsp.model.errors.channel import BARE, CAREFUL, Channel, Lattice
from hocak_lsp.model.errors.confusions import HABITUAL_DETAIL, SLIP, TYPO
from hocak_lsp.model.features import Features
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.mixture import Described, Prior
from hocak_lsp.model.search.beam import Spellings, decode

_NONE_KNOWN = 1e6
"""Stands for an infinite cost."""


class Effort(NamedTuple):
    width: float
    """Of the beam, in nats."""
    kept: int
    """How many candidates a word gets from the beam, from each index, and in the end."""
    far: bool
    """Whether to look two arbitrary edits away, and for two words of which only one is attested."""


QUICK = Effort(width=3, kept=3, far=False)
"""Enough to tell whether a word is wrong."""
THOROUGH = Effort(width=9, kept=16, far=True)
"""Enough to put it right."""
RESTORE = THOROUGH._replace(far=False)
"""For where there are no typos, only what a habit or another spelling leaves out."""


class Candidates(NamedTuple):
    """`typed` and `habits` have an item a typed word. The rest have one a candidate, in the order of those words."""

    typed: Described
    habits: Array
    word: Array
    """The typed word that it is for."""
    meant: Described
    edit_cost: Array
    """-ln P(typed | meant)"""
    spaced: Array
    """It is the typed word cut in two."""

    def bayes(self) -> Array:
        """The log odds of each candidate against the word as typed."""
        odds: Array = self.typed.cost[self.word] - self.meant.cost - self.edit_cost
        return odds

    def features(self) -> Features:
        typed, meant, word, habit = self.typed, self.meant, self.word, self.habits[self.word]
        one, other, whole = typed.words, meant.words, ~self.spaced
        pair = {
            "sound_alike": typed.skeleton[word] == meant.skeleton,
            "anagram": typed.anagram[word] == meant.anagram,
            "same_first_letter": whole & (one.points[one.starts[word]] == other.points[other.starts]),
            "same_last_letter": whole & (one.points[one.ends[word] - 1] == other.points[other.ends - 1]),
            "edit_cost": self.edit_cost,
            "two_words": self.spaced,
            "typed_with_marks": habit == CAREFUL,
            "typed_bare": habit == BARE,
        }
        change = meant.features - typed.features.take(word)
        return Features.joined(meant.features.under("meant"), change.under("change"), Features.of(pair).under("pair"))


def corrections(
    prior: Prior, channel: Channel, typed: Batch, effort: Effort, also: Sequence[Lexicon] = ()
) -> Candidates:
    """The likeliest other spellings of each word. `also` has further words to consider, such as a user's own."""
    found = _gather(prior, Lattice(channel, typed), effort, also, _cuts(prior.lexicon, typed, effort.far))
    word, meant, groups = found.word, found.meant, prior.lexicon.groups
    variant = (meant.row >= 0) & (groups[meant.row] == groups[found.typed.row[word]])
    return _likeliest(found, (~variant & (meant.words.hashes != typed.hashes[word])).nonzero()[0], effort.kept)


def readings(prior: Prior, lattice: Lattice, effort: Effort) -> Candidates:
    """The likeliest spellings of each word, among them the word as it stands if it is likely enough."""
    found = _gather(prior, lattice, effort, (), None)
    return _likeliest(found, np.arange(len(found.word)), effort.kept)


class _Neighbours(NamedTuple):
    """Known words near the typed ones."""

    word: Array
    meant: Batch
    cost: Array
    """-ln P(meant)"""
    edit_cost: Array


class _Cuts(NamedTuple):
    word: Array
    halves: Batch
    """Two for each cut."""


def _likeliest(found: Candidates, among: Array, most: int) -> Candidates:
    typed, habits, word, meant, edit_cost, spaced = found
    kept = among[best_few(word[among], (meant.cost + edit_cost)[among], most)]
    return Candidates(typed, habits, word[kept], meant.take(kept), edit_cost[kept], spaced[kept])


def _gather(prior: Prior, lattice: Lattice, effort: Effort, also: Sequence[Lexicon], cuts: _Cuts | None) -> Candidates:
    typed, skeletons = lattice.typed, prior.sounds.skeletons(lattice.typed)
    known = [_neighbours(lexicon, lattice, skeletons, effort) for lexicon in (prior.lexicon, *also)]
    best_known = np.full(len(typed), _NONE_KNOWN)
    for near in known:
        np.minimum.at(best_known, near.word, (near.cost + near.edit_cost).astype(float))
    (word, meant, cost), decoded = _distinct(
        decode(prior.letters, lattice, effort.width, effort.kept, best_known), known
    )

    # One call describes them all, since a call costs as much as a hundred words.
    everything = prior.describe(typed + meant + cuts.halves if cuts else typed + meant)
    described = everything.within(len(typed), meant)
    edit_cost = (cost - decoded * described.letter_cost).astype(np.float32)
    if cuts:
        described = described.then(everything.within(len(typed) + len(meant), cuts.halves).paired())
        word = np.concatenate((word, cuts.word))
        edit_cost = np.append(edit_cost, np.full(len(cuts.word), TYPO, np.float32))
    spaced = np.arange(len(word)) >= len(meant)
    return Candidates(everything.within(0, typed), lattice.habits, word, described, edit_cost, spaced)


def _distinct(decoded: Spellings, known: Sequence[_Neighbours]) -> tuple[Spellings, Array]:
    """Each word's spellings once, and which are the beam's. Only their costs include the letter model's."""
    word = np.concatenate((decoded.word, *(near.word for near in known)))
    meant = sum((near.meant for near in known), decoded.meant)
    cost = np.concatenate((decoded.cost, *(near.edit_cost for near in known)))
    from_beam = np.arange(len(word)) < len(decoded.word)
    # Of several ways to a spelling, a neighbour's alignment is the cheapest, or else the beam's best.
    pair = meant.hashes + word.astype(np.uint64)
    order = np.lexsort((cost * from_beam, pair))
    kept = np.sort(order[firsts(pair[order])])
    return Spellings(word[kept], meant.take(kept), cost[kept]), from_beam[kept]


def _neighbours(lexicon: Lexicon, lattice: Lattice, skeletons: Batch, effort: Effort) -> _Neighbours:
    word, row, deleted = lexicon.by_skeleton.near(skeletons, effort.far)
    cost = lexicon.traits[row, traits.COST]
    # Aligning is slow, so a rough cost of the edits chooses the few to align.
    rough = SLIP * deleted + HABITUAL_DETAIL * np.abs(lexicon.lengths(row) - lattice.typed.lengths[word])
    kept = best_few(word, cost + rough, effort.kept * (1 + effort.far))
    word, meant = word[kept], lexicon.words(row[kept])
    return _Neighbours(word, meant, cost[kept], align(lattice, word, meant) if len(kept) else cost[:0])


def _cuts(lexicon: Lexicon, typed: Batch, either: bool) -> _Cuts | None:
    """The ways to cut each word into two of at least two letters, of which both are known, or `either`."""
    inside = ((typed.position > 0) & (typed.position < typed.lengths[typed.owner] - 2)).nonzero()[0]
    first, second = lexicon.find(typed.beginnings[inside]) >= 0, lexicon.find(typed.endings[inside]) >= 0
    letter = inside[first | second if either else first & second]
    word = typed.owner[letter]
    return _Cuts(word, typed.cut(word, typed.position[letter] + 1)) if len(letter) else None
