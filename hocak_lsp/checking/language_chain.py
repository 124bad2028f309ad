"""Chooses languages along a line: naive Bayes for each word, smoothed by its neighbours.

The languages of a line form a Markov chain in which a switch has a cost. A word takes the language of the best path
through it (max-product), as far as REACH words on each side.
"""

import numpy as np

from hocak_lsp.model.numeric.arrays import Array

REACH = 4
"""Few words are ambiguous, so what lies further away hardly ever matters."""
IN_A_PHRASE = 4.0
"""-ln P(a change of language) between two words of a phrase. At an aside or a sentence's end it is half as much."""
SWITCH_COSTS = np.float32(IN_A_PHRASE) * np.array([1, 1, 1, 0.5, 0.5, 0], np.float32)
"""By the kind of gap."""


def likeliest_languages(log_probabilities: Array, switches: Array) -> Array:
    """From [language, word] log probabilities, and the cost of switching before each word. Ties go to the first."""
    if len(log_probabilities) == 1:
        return np.zeros(len(switches), np.intp)
    languages: Array = path_scores(log_probabilities, switches).argmax(0)
    return languages


def path_scores(log_probabilities: Array, switches: Array) -> Array:
    """[language, word]: ln P of the best path on which the word has that language, up to a constant for the word."""
    size = len(switches)
    # Forwards and backwards are the same pass, over the words followed by the words in reverse.
    both = np.concatenate((log_probabilities, log_probabilities[:, ::-1]), 1)
    floor = -np.concatenate((switches[1:], np.zeros(1, switches.dtype), switches[:0:-1]))
    from_neighbours = np.zeros_like(both)
    for _ in range(REACH):
        belief = (both + from_neighbours)[:, :-1]
        np.maximum(belief - belief.max(0), floor, out=from_neighbours[:, 1:])
    scores: Array = log_probabilities + from_neighbours[:, :size] + from_neighbours[:, size:][:, ::-1]
    return scores
