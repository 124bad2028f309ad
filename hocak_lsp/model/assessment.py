"""Weighs each typed word against its candidates, out of context.

A word is wrong when other spellings explain it better than it explains itself, or when random letters do. Bayes' rule
gives those odds. A trained detector estimates them better, from the same evidence and the best candidate's features.
"""

from math import log
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.confusions import TYPO
from hocak_lsp.model.errors.habits import PLAIN
from hocak_lsp.model.features import Features
from hocak_lsp.model.morphology.scoring import NO_ANALYSIS
from hocak_lsp.model.network import Network, log_sum_exp
from hocak_lsp.model.numeric.arrays import Array, best_few
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.search.candidates import Candidates

ERROR_PRIOR = -2.5
"""The log odds that a word is wrong, before it is looked at."""
STRAY_SPACE = TYPO - ERROR_PRIOR
"""-ln P(a space inside a word): that there is an error, and that it is this one."""
_LEAST_ODDS = -15.0
"""Log odds below this are all alike to the detector, and a word with no candidate has these."""
WRONG_ENDING = 3.0
"""-ln of the chance that a learner makes a given mistake in an ending, such as two suffixes the wrong way round."""
_GIBBERISH = 4.0
"""-ln of the chance that a writer types random letters."""


class Assessment(NamedTuple):
    """Each field has an item for each typed word."""

    odds: Array
    """ln P(typed | an error) / P(typed | none), by Bayes' rule alone."""
    log_probability: Array
    """Of its being typed, correctly or not."""
    corrections: Batch
    """The best candidate, or the word itself if it has none."""
    certainty: Array
    """The best candidate's share of the probability of an error, random letters included."""
    left_out: Array
    """The kinds of detail that the word lacks, if it is its best candidate as some habit writes it."""
    features: Features
    """For the detector."""


def odds_of_an_error(found: Assessment, detector: Network) -> Array:
    """By the detector, or by Bayes' rule if it is not trained."""
    odds = detector.score(found.features) if detector.trained else found.odds
    if "typed.reordered_cost" not in found.features.names:
        return odds
    # Suffixes in a wrong order look like good letters, and the detector misses some.
    reordered = found.features["typed.reordered_cost"]
    as_reordered = found.features["typed.cost"] - reordered - WRONG_ENDING
    return np.where(reordered < NO_ANALYSIS - 0.01, np.maximum(odds, as_reordered), odds)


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

    by_habit = (found.habits[word] & PLAIN == PLAIN) & (typed.skeleton[word] == found.meant.skeleton[best])
    left_out, certainty, correction = np.zeros(count, np.uint8), np.zeros(count, np.float32), np.arange(count)
    left_out[word] = found.left_out[best]
    certainty[word] = np.exp(best_odds - np.logaddexp(ranked_odds, random_odds))[word]
    correction[word] = count + best

    odds = {"by_bayes": bayes_odds, "by_ranker": ranked_odds, "of_best": best_odds, "of_random_letters": random_odds}
    totals = Features.of({name: np.maximum(value, _LEAST_ODDS) for name, value in odds.items()})
    # The cost of every other edit includes that of making an error at all. That of a habit does not.
    bayes_odds[word[by_habit]] += ERROR_PRIOR
    return Assessment(
        odds=np.logaddexp(bayes_odds, random_odds) - ERROR_PRIOR,
        log_probability=np.logaddexp(bayes_odds, 0) - typed.cost,
        corrections=(typed.words + found.meant.words).take(correction),
        certainty=certainty,
        left_out=left_out,
        features=Features.joined(typed.features.under("typed"), of_best.placed(word, count), totals.under("odds")),
    )
