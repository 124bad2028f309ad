"""Which language each word is in: naive Bayes over words and letters, smoothed along the sentence.

Each language gives the log probability of each word. The languages of a sentence form a Markov chain in which a switch
has a cost, and a word takes the language of the best path through it (max-product), as far as REACH words on each side.
"""

import numpy as np

from hocak_lsp.model.numeric.arrays import Array

REACH = 4
"""Few words are ambiguous, so what lies further away hardly ever matters."""


def identify(evidence: Array, switch: Array) -> Array:
    """From [language, word] log probabilities, and the cost of switching before each word. Ties go to the first."""
    if len(evidence) == 1:
        return np.zeros(len(switch), np.intp)
    languages: Array = beliefs(evidence, switch).argmax(0)
    return languages


def beliefs(evidence: Array, switch: Array) -> Array:
    """[language, word]: ln P of the best path on which the word has that language, up to a constant for the word."""
    size = len(switch)
    # Forwards and backwards are the same pass, over the words followed by the words in reverse.
    both = np.concatenate((evidence, evidence[:, ::-1]), 1)
    floor = -np.concatenate((switch[1:], np.zeros(1, switch.dtype), switch[:0:-1]))
    message = np.zeros_like(both)
    for _ in range(REACH):
        belief = (both + message)[:, :-1]
        np.maximum(belief - belief.max(0), floor, out=message[:, 1:])
    total: Array = evidence + message[:, :size] + message[:, size:][:, ::-1]
    return total
