"""Weighs each typed word against its candidates, out of context.

A word is wrong when other spellings explain it better than it explains itself, or when random letters do. Bayes' rule
gives those odds. A trained detector estimates them better, from the same evidence and the best candidate's features.
"""

from math import log
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import CAREFUL
from hocak_lsp.model.features import Features
from hocak_lsp.model.network import Network, log_sum_exp
from hocak_lsp.model.numeric.arrays import Array, best_few
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.search.candidates import Candidates

ERROR_PRIOR = -2.5
"""The log odds that a word is wrong, before it is looked at."""
_LEAST_ODDS = -15.0
"""Log odds below this are all alike to the detector, and a word with no candidate has these."""
_GIBBERISH = 4.0
_HABITUAL = 1.5
_HABIT_COSTS = 5.0
_FAR = 15.0


class Assessment(NamedTuple):
    """Each field has an item for each typed word."""

    odds: Array
    """ln P(typed | an error) / P(typed | none), by Bayes' rule alone."""
    log_probability: Array
    """Of its being typed, correctly or not."""
    corrections: Batch
    """The best candidate, or the word itself if it has none."""
    certainty: Array
    """The best candidate's share of all the candidates' probability."""
    lacks_marks: Array
    """The word is its best candidate typed with no diacritics."""
    features: Features
    """For the detector."""


def assess(found: Candidates, ranker: Network, alphabet_size: int) -> Assessment:
    typed, count = found.typed, len(found.habits)
    features, bayes = found.features(), found.bayes()
    scores = bayes + ranker.score(features)
    best = best_few(found.word, 500 - scores, 1)
    word, of_best = found.word[best], features.take(best)

    bayes_odds, ranked_odds, best_odds = np.full((3, count), _LEAST_ODDS, np.float32)
    if len(best):
        starts = found.word.searchsorted(word)
        bayes_odds[word], ranked_odds[word] = log_sum_exp(bayes, starts), log_sum_exp(scores, starts)
        best_odds[word] = scores[best]
    random_odds = typed.cost - (typed.features["length"] + 1) * log(alphabet_size) - _GIBBERISH

    by_habit = (found.habits[word] != CAREFUL) & (typed.skeleton[word] == found.meant.skeleton[best])
    bayes_odds[word[by_habit]] -= _HABITUAL
    adds_marks = of_best["change.marked_vowels"] + of_best["change.marked_others"] > 0
    lacks_marks, certainty, correction = np.zeros(count, bool), np.zeros(count, np.float32), np.arange(count)
    lacks_marks[word] = by_habit & adds_marks & (found.edit_cost[best] < _HABIT_COSTS)
    certainty[word] = np.exp(best_odds - ranked_odds)[word] * (found.edit_cost[best] < _FAR)
    correction[word] = count + best

    odds = {"by_bayes": bayes_odds, "by_ranker": ranked_odds, "of_best": best_odds, "of_random_letters": random_odds}
    totals = Features.of({name: np.maximum(value, _LEAST_ODDS) for name, value in odds.items()})
    return Assessment(
        odds=np.logaddexp(bayes_odds, random_odds) - ERROR_PRIOR,
        log_probability=np.logaddexp(bayes_odds, 0) - typed.cost,
        corrections=(typed.words + found.meant.words).take(correction),
        certainty=certainty,
        lacks_marks=lacks_marks,
        features=Features.joined(typed.features.under("typed"), of_best.placed(word, count), totals.under("odds")),
    )
