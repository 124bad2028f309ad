"""Stage 3: the odds that each word is wrong where it stands.

A word starts from its odds out of context. If those are near the threshold, its neighbours and the writer's habit move
them: this is also how a real word is caught in place of another.
"""

import numpy as np

from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import NAME, Passage
from hocak_lsp.checking.vocabulary import CAPITAL
from hocak_lsp.model.model import Grams
from hocak_lsp.model.numeric.arrays import Array

THRESHOLDS: dict[Strictness, float] = {"lenient": 2.4, "normal": 1.1, "strict": -0.6, "attested": 1.1}
"""A word is flagged when it is likelier to be typed by error than correctly by more than this, as a logarithm."""

_SWAY = 4.0
"""The most that context can be expected to move the odds."""
_ANY_NAME = 18.0
"""-ln P(word) for a name, however odd its letters."""
_LAPSE = 3.0
"""-ln of the chance that a line's writer leaves off all diacritics, and that any other does so in one word."""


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
            if not language and verdicts["lacks_marks"].any():
                odds[words] += verdicts["lacks_marks"] * plainness(passage)[words]
    return odds


def plainness(passage: Passage) -> Array:
    """How much likelier each word's lack of diacritics is an error, in nats, since the rest of its line has none.

    Each other word that would be better with diacritics is evidence of the habit. One word that has any rules it out.
    """
    verdicts, line, own = passage.facts.verdicts, passage.tokens.line, passage.languages == 0
    lapse = np.zeros(len(line))
    lacking = (verdicts["lacks_marks"] & own & ~passage.facts.named).nonzero()[0]
    lapse[lacking] = np.logaddexp(0, np.minimum(verdicts["error_odds"][lacking], 0) + _LAPSE)
    habit = np.bincount(line, lapse)[line] - lapse - _LAPSE
    plain = (own & (np.bincount(line, passage.facts.has_marks & own) == 0)[line]).nonzero()[0]
    gain = np.zeros(len(line))
    gain[plain] = _likelier(habit[plain]) - _likelier(-_LAPSE)
    return gain


def _likelier(habit: Array | float) -> Array:
    """How much likelier a word lacks its diacritics at these log odds of the habit, than from a careful writer."""
    gain: Array = np.logaddexp(0, habit + _LAPSE) - np.logaddexp(0, habit)
    return gain


def _allowing_for_names(passage: Passage) -> Array:
    """No list has all names, so a secondary language's word with a capital is wrong only near a common one: Febuary."""
    odds: Array = passage.verdicts["error_odds"].copy()
    if len(names := ((passage.languages > 0) & (passage.shapes == CAPITAL) & ~passage.borrowed).nonzero()[0]):
        letters = passage.facts.log_probabilities[passage.languages[names], names]
        as_name = np.maximum(letters + NAME, -_ANY_NAME)
        odds[names] = np.minimum(odds[names], passage.verdicts["log_probability"][names] - as_name)
    return odds
