"""What the writer of a plain text leaves out: all diacritics, or length too, or one kind of mark; and where nothing."""

from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.language_chain import likeliest_languages
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.standing import standing_of
from hocak_lsp.checking.tokens import SENTENCE
from hocak_lsp.model.model import BARE, KINDS, PLAIN
from hocak_lsp.model.numeric.arrays import Array

_WRITTEN = 0.1
"""Where more of its words than this have a detail, such as a long letter, a text is taken to write it."""
_LAPSE = 4.0
"""-ln of the chance that a writer departs from their habit: in one word, or from one sentence on."""


class Habit(NamedTuple):
    left_out: int
    """The kinds of detail to restore."""
    telling: int
    """Those of which one, in a word, shows that the word was not written with this habit."""


def writers_habit(passage: Passage) -> Habit:
    """All diacritics, unless the text has one kind of them, and far too little of some other detail for its length."""
    tokens, main = passage.tokens, passage.vocabulary.main
    own, first = np.unique(tokens.types[is_own := standing_of(passage).lead > 0], return_index=True)
    habits, lacking = passage.facts.habit[is_own][first], 0
    for kind, usual in zip(KINDS, main.model.detail_shares, strict=True):
        having = int((habits & kind == 0).sum())
        # The log odds of the habit: a word without the kind speaks for it, and one with it is a lapse.
        lacking |= kind * (-np.log1p(-usual) * (len(habits) - having) > _LAPSE * (2 + having))
    if lacking and (habits & PLAIN & ~lacking != PLAIN & ~lacking).mean() > _WRITTEN:
        return Habit(int(lacking), int(lacking))
    keys = main.orthography.keys([tokens.distinct[n] for n in own.tolist()])
    long = sum(map(bool, map(main.model.language.long_letter.search, keys)))
    return Habit(PLAIN if long > _WRITTEN * len(keys) else BARE, PLAIN)


def have_marks_already(passage: Passage, habit: Habit, own: Array, gain: Array) -> Array:
    """Which of the language's `own` words are in a sentence that has its diacritics, so that paa is not pąą.

    `gain` is how much likelier each word is, in nats, if its diacritics were left off.
    """
    for_plain = np.where(~passage.facts.habit & habit.telling > 0, -_LAPSE, -np.logaddexp(-gain, -_LAPSE))
    return in_careful_sentences(passage, own, for_plain)


def in_careful_sentences(passage: Passage, own: Array, against: Array) -> Array:
    """Which of the `own` words are in a sentence in today's spelling, given each one's evidence `against` that.

    The writer's habit is chosen along the sentences as a language is along the words.
    """
    careful = np.zeros(len(own), bool)
    if own.any():
        _, sentence = np.unique((passage.tokens.after >= SENTENCE).cumsum()[own], return_inverse=True)
        evidence = np.bincount(sentence, against[own])
        habits = likeliest_languages(np.vstack((evidence, np.zeros_like(evidence))), np.full(len(evidence), _LAPSE))
        careful[own] = habits[sentence] > 0
    return careful
