"""Gathers what each typed word may stand for, and gives every such pair its features.

Candidates come from the deletion indexes, which reach attested words however they were mistyped; from the beam search,
which reaches unseen words; and from cutting the word in two. Each skips what cannot come near the best so far. Bayes'
rule, P(meant) · P(typed | meant), keeps the likeliest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.alignment import align
from hocak_lsp.model.errors.channel import Channel, Lattice
from hocak_lsp.model.errors.confusions import HABITUAL_DETAIL, SLIP, TYPO
from hocak_lsp.model.errors.habits import BARE, LENGTH, OTHER_MARKS, PLAIN, UNHEARD, VOWEL_MARKS
from hocak_lsp.model.errors.rewrites import Undone
from hocak_lsp.model.features import Features
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.mixture import Described, Prior
from hocak_lsp.model.search.beam import Spellings, decode

_NONE_KNOWN = 1e6
"""Stands for an infinite cost."""
_UNKNOWN = 4.0
"""A handicap in the choice of the few to keep, so that near strings which are no known word never crowd out one."""
_WELL_EXPLAINED = 3 * TYPO
"""About what a common word with two typos costs. No word that far away can beat one that costs less."""
_ROUGHLY = TYPO / 2
"""How far a rough cost of the edits may be out."""
_COUNTS = {
    VOWEL_MARKS: "marked_vowels",
    OTHER_MARKS: "marked_others",
    LENGTH: "long_letters",
    UNHEARD: "unheard_letters",
}
"""The feature that counts each kind of detail."""


class Effort(NamedTuple):
    width: float
    """Of the beam, in nats."""
    kept: int
    """How many candidates a word gets from the beam, from each index, and in the end."""
    far: bool
    """Whether to look two arbitrary edits away."""


QUICK = Effort(width=3.0, kept=3, far=False)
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
    left_out: Array
    """The kinds of detail that a habit would have to leave out of it to give the typed word. 0 if none would."""

    def bayes(self) -> Array:
        """The log odds of each candidate against the word as typed."""
        odds: Array = self.typed.cost[self.word] - self.meant.cost - self.edit_cost
        return odds

    def features(self) -> Features:
        typed, meant, word, habit = self.typed, self.meant, self.word, self.habits[self.word]
        one, other, whole, left_out = typed.words, meant.words, ~self.spaced[:, None], self.left_out
        same_start, same_end = (
            whole & (mine[word] == theirs) for mine, theirs in zip(_ends(one), _ends(other), strict=True)
        )
        pair = {
            "sound_alike": typed.skeleton[word] == meant.skeleton,
            "anagram": typed.anagram[word] == meant.anagram,
            "same_first_letter": same_start[:, 0],
            "same_last_letter": same_end[:, 0],
            # Near its ends, another word is more often another inflection.
            "same_beginning": same_start.all(1),
            "same_ending": same_end.all(1),
            "edit_cost": self.edit_cost,
            "two_words": self.spaced,
            "typed_with_marks": habit & PLAIN != PLAIN,
            "typed_bare": habit == BARE,
            "marks_left_out": left_out & PLAIN > 0,
            "length_left_out": left_out & LENGTH > 0,
        }
        change = meant.features - typed.features.take(word)
        return Features.joined(meant.features.under("meant"), change.under("change"), Features.of(pair).under("pair"))


def _ends(words: Batch) -> tuple[Array, Array]:
    """Each word's first three letters, and its last three from the end. A shorter word repeats a letter."""
    inward = np.minimum(np.arange(3), words.lengths[:, None] - 1)
    return words.points[words.starts[:, None] + inward], words.points[words.ends[:, None] - 1 - inward]


def corrections(
    prior: Prior, channel: Channel, typed: Batch, effort: Effort, also: Sequence[Lexicon] = ()
) -> Candidates:
    """The likeliest other spellings of each word. `also` has further words to consider, such as a user's own."""
    found = _gather(prior, channel, typed, BARE, effort, also, cut=True)
    word, meant, groups = found.word, found.meant, prior.lexicon.groups
    variant = (meant.row >= 0) & (groups[meant.row] == groups[found.typed.row[word]])
    return _likeliest(found, (~variant & (meant.words.hashes != typed.hashes[word])).nonzero()[0], effort.kept)


def readings(prior: Prior, channel: Channel, typed: Batch, habit: int) -> Candidates:
    """The likeliest spellings of words written with this habit, among them each as it stands if it is likely."""
    found = _gather(prior, channel, typed, habit, RESTORE, (), cut=False)
    return _likeliest(found, np.arange(len(found.word)), RESTORE.kept)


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
    typed, habits, word, meant, edit_cost, spaced, left_out = found
    kept = among[best_few(word[among], (meant.cost + edit_cost + _UNKNOWN * (meant.row < 0))[among], most)]
    return Candidates(typed, habits, word[kept], meant.take(kept), edit_cost[kept], spaced[kept], left_out[kept])


def _sources(prior: Prior, typed: Batch, undone: Undone | None, effort: Effort) -> Undone:
    """What is searched from: the typed words, and then the most promising of them with a rewrite undone."""
    same = Undone(np.arange(len(typed)), typed, np.zeros(len(typed), np.float32))
    if undone is None:
        return same
    costs = prior.rough_costs(typed + undone.spelled)
    gain = costs[undone.word] - costs[len(typed) :] - undone.cost
    promising = (gain > -effort.width).nonzero()[0]
    best = undone.take(promising[best_few(undone.word[promising], 500 - gain[promising], 1 + 2 * effort.far)])
    return Undone(np.append(same.word, best.word), typed + best.spelled, np.append(same.cost, best.cost))


def _gather(
    prior: Prior, channel: Channel, typed: Batch, habit: int, effort: Effort, also: Sequence[Lexicon], *, cut: bool
) -> Candidates:
    """`habit` is the most that the writer may be taken to leave out."""
    habits, sources = channel.habits(typed) & habit, _sources(prior, typed, channel.rewrites.undo(typed), effort)
    lattice = Lattice(channel, sources.spelled, habits[sources.word])
    skeletons = prior.sounds.skeletons(lattice.typed)
    known, best_known = _known_words((prior.lexicon, *also), skeletons, lattice, sources, effort)
    cuts = _cuts(prior, typed, best_known, effort) if cut else None
    to_beat = best_known[sources.word] - sources.cost
    (word, meant, cost), decoded = _distinct(
        sources, decode(prior.letters, lattice, effort.width, effort.kept, to_beat), known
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
    own = everything.within(0, typed)
    return Candidates(own, habits, word, described, edit_cost, spaced, _left_out(own, habits, word, described))


def _left_out(typed: Described, habits: Array, word: Array, meant: Described) -> Array:
    """By the counts of details: the two sound alike, and the candidate has more of kinds that the word lacks."""
    columns = [typed.features.names.index(name) for name in (*_COUNTS.values(), "sound_alike_letters")]
    change = meant.features.values.take(columns, 1) - typed.features.values.take(columns, 1).take(word, 0)
    lost, habit = (change > 0) @ np.array([*_COUNTS, BARE + 1]), habits[word]
    # A long ą that is typed short loses a diacritic too.
    lost[(lost & LENGTH > 0) & (habit & VOWEL_MARKS == 0)] &= ~VOWEL_MARKS
    alike = (typed.skeleton[word] == meant.skeleton) & (change.min(1) >= 0)
    kinds: Array = lost * (alike & (lost | habit == habit))
    return kinds


def _distinct(sources: Undone, decoded: Spellings, known: Sequence[_Neighbours]) -> tuple[Spellings, Array]:
    """Each word's spellings once, and which are the beam's. Only their costs include the letter model's."""
    source = np.concatenate((decoded.word, *(near.word for near in known)))
    meant = sum((near.meant for near in known), decoded.meant)
    word = sources.word[source]
    cost = np.concatenate((decoded.cost, *(near.edit_cost for near in known))) + sources.cost[source]
    from_beam = np.arange(len(word)) < len(decoded.word)
    # Of several ways to a spelling, the best alignment with a neighbour is the cheapest, or else the beam's best.
    pair = meant.hashes + word.astype(np.uint64)
    order = np.lexsort((cost, from_beam, pair))
    kept = np.sort(order[firsts(pair[order])])
    return Spellings(word[kept], meant.take(kept), cost[kept]), from_beam[kept]


def _known_words(
    lexicons: Sequence[Lexicon], skeletons: Batch, lattice: Lattice, sources: Undone, effort: Effort
) -> tuple[list[_Neighbours], Array]:
    """The neighbours of each source, and for each typed word the cost of its best.

    The search two edits away is the slowest, so it is kept for the words that no nearer one explains well.
    """
    found, best = [], np.full(sources.word.max() + 1, _NONE_KNOWN)
    for far in (False, True) if effort.far else (False,):
        to_beat = best[sources.word] - sources.cost
        if not len(asked := (to_beat > _WELL_EXPLAINED).nonzero()[0]):
            break
        for lexicon in lexicons:
            word, row, deleted = lexicon.by_skeleton.near(skeletons.take(asked) if far else skeletons, far)
            word, cost = asked[word], lexicon.traits[row, traits.COST]
            # Aligning is slow, so a rough cost of the edits chooses the few to align.
            rough = cost + SLIP * deleted + HABITUAL_DETAIL * np.abs(lexicon.lengths(row) - lattice.typed.lengths[word])
            limit = to_beat.copy()
            np.minimum.at(limit, word, rough + effort.width)
            kept = ((rough < limit[word] + _ROUGHLY) & (deleted >= 2 * far)).nonzero()[0]
            if len(kept := kept[best_few(word[kept], rough[kept], effort.kept)]):
                word, meant = word[kept], lexicon.words(row[kept])
                found.append(near := _Neighbours(word, meant, cost[kept], align(lattice, word, meant)))
                np.minimum.at(best, sources.word[word], (near.cost + near.edit_cost + sources.cost[word]).astype(float))
    return found, best


def _cuts(prior: Prior, typed: Batch, best_known: Array, effort: Effort) -> _Cuts | None:
    """The likeliest ways to cut each word into two of at least two letters, of which one is known."""
    inside = ((typed.position > 0) & (typed.position < typed.lengths[typed.owner] - 2)).nonzero()[0]
    rows = prior.lexicon.find(np.concatenate((typed.beginnings[inside], typed.endings[inside]))).reshape(2, -1)
    # The other half costs at least as much as the space.
    least = prior.lexicon.traits[rows, traits.COST].min(0) + 2 * TYPO
    letter = inside[(rows.max(0) >= 0) & (least < best_known[typed.owner[inside]] + effort.width)]
    if not len(letter):
        return None
    word = typed.owner[letter]
    new = firsts(word)
    wholes = typed.take(word[new])
    costs = prior.rough_costs(wholes + typed.cut(word, typed.position[letter] + 1))
    apart = costs[len(wholes) :].reshape(-1, 2).sum(1) + TYPO
    kept = (apart < np.minimum(costs[new.cumsum() - 1], best_known[word]) + effort.width).nonzero()[0]
    kept = kept[best_few(word[kept], apart[kept], effort.kept // 3)]
    return _Cuts(word[kept], typed.cut(word[kept], typed.position[letter[kept]] + 1)) if len(kept) else None
