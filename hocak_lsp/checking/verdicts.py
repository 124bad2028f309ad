"""Stage 3: the odds that each word is wrong where it stands.

A word starts from its odds out of context. If those are near the threshold, its neighbours and the writer's habit move
them: this is also how a real word is caught in place of another.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.language_chain import IN_A_PHRASE
from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.vocabulary import CAPITAL
from hocak_lsp.model.model import BARE, PLAIN, Grams
from hocak_lsp.model.numeric.arrays import Array

THRESHOLDS: dict[Strictness, float] = {"lenient": 2.4, "normal": 1.1, "strict": -0.6, "attested": 1.1}
"""A word is flagged when it is likelier to be typed by error than correctly by more than this, as a logarithm."""

_SWAY = 4.0
"""The most that context can be expected to move the odds."""
_ANY_NAME = 18.0
"""-ln P(word) for a name, however odd its letters."""
_LAPSE = 3.0
"""-ln of the chance that a line's writer has a habit of leaving details out, and that any other does so in one word."""
_RARER = 1.5
"""Times that, for a writer who does type some diacritics."""


def error_odds(passage: Passage, strictness: Strictness) -> Array:
    """For each word, ln of how much likelier it is to be typed by error than correctly."""
    odds = _allowing_for_names(passage)
    near = (odds > THRESHOLDS[strictness] - _SWAY).nonzero()[0]
    for language, known in enumerate(passage.vocabulary.languages):
        if len(words := near[passage.languages[near] == language]):
            verdicts = passage.verdicts[words]
            typed = Grams(passage.facts.hashes[language, words], verdicts["class"])
            corrections = Grams(verdicts["correction_hash"], verdicts["correction_class"])
            odds[words] += known.model.error_odds_in_context(passage.stream(language), words, typed, corrections)
            if not language and verdicts["left_out"].any():
                odds[words] += Habits.of(passage).gain(words, verdicts["left_out"])
    return odds


class Habits(NamedTuple):
    """For each word, what the rest of its line says of the writer's habit."""

    absent: Array
    """The kinds of detail that no word of the line has. One word that has a kind rules out leaving it out."""
    odds: Array
    """ln of the odds that the writer leaves them out. Each other word that would be better with them is evidence."""

    @classmethod
    def of(cls, passage: Passage) -> "Habits":
        facts, line, own = passage.facts, passage.tokens.line, passage.languages == 0
        absent = np.full(line[-1] + 1, BARE, np.uint8)
        np.bitwise_and.at(absent, line[own], facts.habit[own])
        absent, left_out = absent[line] * own, facts.verdicts["left_out"]
        lacking = ((left_out > 0) & (left_out & ~absent == 0) & ~facts.named).nonzero()[0]
        lapse = np.zeros(len(line))
        lapse[lacking] = np.logaddexp(0, np.minimum(facts.verdicts["error_odds"][lacking], 0) + _LAPSE)
        return cls(
            absent, np.bincount(line, lapse)[line] - lapse - _LAPSE * np.where(absent & PLAIN == PLAIN, 1, _RARER)
        )

    def gain(self, words: Array, left_out: Array) -> Array:
        """How much likelier it is, in nats, that each of these words has these kinds of detail left out."""
        possible = (left_out > 0) & (left_out & ~self.absent[words] == 0)
        gain: Array = possible * np.maximum(_likelier(self.odds[words]) - _likelier(-_LAPSE), 0)
        return gain


def _likelier(habit: Array | float) -> Array:
    """How much likelier a word lacks a kind of detail at these log odds of the habit, than from a careful writer."""
    gain: Array = np.logaddexp(0, habit + _LAPSE) - np.logaddexp(0, habit)
    return gain


def _allowing_for_names(passage: Passage) -> Array:
    """No list has all names, so a secondary language's word with a capital is wrong only near a common one: Febuary."""
    odds: Array = passage.verdicts["error_odds"].copy()
    if len(names := ((passage.languages > 0) & (passage.shapes == CAPITAL) & ~passage.borrowed).nonzero()[0]):
        letters = passage.facts.log_probabilities[passage.languages[names], names]
        as_name = np.maximum(letters + IN_A_PHRASE, -_ANY_NAME)
        odds[names] = np.minimum(odds[names], passage.verdicts["log_probability"][names] - as_name)
    return odds
