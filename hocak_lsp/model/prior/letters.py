"""A letter n-gram model, which gives every string a probability.

It is interpolated Kneser-Ney, trained on word types, and compiled to an automaton: a state is the longest history that
was seen, and two tables give the cost of each next letter and the state that follows. Scoring is then only look-ups.
"""

from itertools import pairwise

import numpy as np

from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays
from hocak_lsp.model.numeric.batch import Batch

START = 1
"""The state at the start of a word. State 0 is the empty history."""
_LONG = 5
"""A history of this many letters needs two uses. Most have one, and would tell little for their room."""
_SHARED = 0.4
"""Histories grow while this share of all letters have one that recurs. Words of many suffixes get longer ones."""


class LetterModel:
    def __init__(self, alphabet: Alphabet, arrays: Arrays) -> None:
        self.alphabet = alphabet
        self.costs, self.following = arrays["costs"], arrays["following"]
        self._history = int(arrays["history"][0])

    def place_costs(self, symbols: Array) -> Array:
        """In table units, the cost of each symbol given those before it, for words that each have END after them."""
        # END leads to START from any state, so every place can read its own history, and all at once.
        history, size, columns = self._history, len(symbols), self.alphabet.columns
        padded = np.zeros(history + size, np.intp)
        padded[history:] = symbols
        cells = padded[:size]
        for offset in range(1, history + 1):
            cells = np.multiply(self.following.take(cells), columns, dtype=np.intp)
            cells += padded[offset : offset + size]
        return self.costs.take(cells)

    def letter_costs(self, words: Batch) -> tuple[Array, Array]:
        """The `place_costs` of these words, and where each word's begin."""
        symbols = np.zeros(len(words.points) + len(words), np.intp)
        symbols[words.places] = self.alphabet.symbols(words.points)
        return self.place_costs(symbols), words.places[words.starts]

    def word_costs(self, words: Batch) -> Array:
        """-ln P(word)."""
        costs: Array = np.add.reduceat(*self.letter_costs(words), dtype=np.float32) / UNIT
        return costs


def _discounts(length: int) -> Array:
    """For letters seen 0, 1, 2 and more times after a history. Long histories are mostly chance, and yield more."""
    once = min(0.95, 0.5 + 0.06 * length)
    return np.array([0, once, 1.5 * once, 1.9 * once], np.float32)


def compile_letters(alphabet: Alphabet, words: Batch, order: int, most_states: int) -> dict[str, Array]:
    """The automaton for these word types. The rarest long histories are left out, rather than exceed `most_states`."""
    size = alphabet.size
    text = np.insert(alphabet.symbols(words.points), words.ends, END)
    position = np.insert(words.position, words.ends, words.lengths)
    # A level is all the histories of one length; a history's parent is itself without its oldest letter.
    history, at = np.zeros(len(text), np.intp), np.arange(len(text))
    deepest, parents, edges = history.copy(), [np.zeros(1, np.intp)], [0, 1]
    seen, least = [(at, history)], 1
    for length in range(1, order):
        reaches = position[at] >= length - 1
        at, history = at[reaches], history[reaches]
        # The END of the word before stands for the start of this one.
        distinct, history, uses = np.unique(history * size + text[at - length], return_inverse=True, return_counts=True)
        if length >= _LONG:
            if uses[uses > 1].sum() < _SHARED * len(text):
                break
            # A history is never used more than the one without its last letter, which the automaton needs to reach it.
            least = max(least, np.sort(uses)[-room] if (room := most_states - edges[-1]) < len(uses) else 0)
            kept = uses > least
            distinct, at, history = distinct[kept], at[kept[history]], (kept.cumsum() - 1)[history[kept[history]]]
        if length > 1 and not 0 < len(distinct) < most_states - edges[-1]:
            break
        deepest[at] = history = history + edges[-1]
        parents.append(distinct // size)
        edges.append(edges[-1] + len(distinct))
        seen.append((at, history))
    parent = np.concatenate(parents)

    # A history that others extend counts their kinds, not their occurrences: that is Kneser-Ney.
    counts = np.bincount(deepest * size + text, minlength=edges[-1] * size).astype(np.float32).reshape(-1, size)
    levels = list(pairwise(edges))
    for first, last in levels[:0:-1]:
        state, symbol = counts[first:last].nonzero()
        np.add.at(counts, (parent[first + state], symbol), 1)

    chances = np.full((edges[-1], size), 1 / size, np.float32)
    following = np.zeros((edges[-1], alphabet.columns), np.min_scalar_type(edges[-1]))
    for length, (first, last) in enumerate(levels):
        level = counts[first:last]
        discount = _discounts(length)[np.minimum(level, 3).astype(np.intp)]
        total = level.sum(1, keepdims=True)
        chances[first:last] = (level - discount + discount.sum(1, keepdims=True) * chances[parent[first:last]]) / total
        following[first:last] = following[parent[first:last]]
        if length + 1 < len(levels):
            at, longer = seen[length + 1]
            inside = position[at] > 0
            before = np.zeros(len(text), np.intp)
            before[seen[length][0]] = seen[length][1]
            following[before[at[inside] - 1], text[at[inside] - 1]] = longer[inside]

    costs = np.zeros(following.shape, np.uint8)
    costs[:, :size] = np.minimum(np.rint(-UNIT * np.log(chances)), NEVER - 1)
    following[:, END] = START
    following[:, alphabet.nothing] = np.arange(edges[-1])
    middle = following[:, alphabet.long]
    costs[:, alphabet.nothing + 1 :] = np.minimum(costs[:, alphabet.long] + costs[middle, alphabet.long], NEVER)
    following[:, alphabet.nothing + 1 :] = following[middle, alphabet.long]
    return {"costs": costs, "following": following, "history": np.array([len(levels) - 1])}
