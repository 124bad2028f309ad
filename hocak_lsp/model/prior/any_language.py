"""How likely a word is in a language that we have no pack for.

An open vocabulary gives every string a probability, so it must be compared with a model that does too. This one knows
only which letters follow which, on average over some two hundred languages that use the Latin alphabet.
"""

from collections.abc import Sequence
from math import log
from string import ascii_lowercase

import numpy as np

from hocak_lsp.model.numeric.alphabet import Alphabet
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.orthography import APOSTROPHE, decomposed
from hocak_lsp.text.tables import parse_table

LETTERS = ascii_lowercase + APOSTROPHE
COLUMNS = "edge", *LETTERS, "other"
"""In the order of an Alphabet's symbols."""
_DETAIL, _FURTHER_MARK = 2.5, 1.0
"""-ln of the chance of one particular diacritic or `other` letter; and of each more in a word that has a diacritic."""

_MARKS = range(0x300, 0x370)
_ALPHABET = Alphabet(LETTERS, "")


def symbols_of(keys: Sequence[str]) -> tuple[Array, Array]:
    """The letters of these words without their diacritics, as indices of COLUMNS, with an edge round each word.

    With them, how many diacritics each word had.
    """
    points = np.frombuffer(decomposed("\n".join(["", *keys, ""])).encode("utf-32-le"), np.uint32)
    edges, marks = points == ord("\n"), (points >= _MARKS.start) & (points < _MARKS.stop)
    counts = np.add.reduceat(marks, edges.nonzero()[0][:-1], dtype=np.intp)
    return np.where(edges, 0, _ALPHABET.symbols(points))[~marks], counts


class AnyLanguage:
    def __init__(self, table: str) -> None:
        self._costs = np.array(parse_table(table, COLUMNS, "letter-pairs.tsv"), np.float32)
        self._costs[:, -1] += _DETAIL

    def log_probabilities(self, keys: Sequence[str], *, ended: bool = True) -> Array:
        """ln P(word) or, if not `ended`, ln of the chance that a word begins so."""
        symbols, marks = symbols_of(keys)
        costs = self._costs.take(symbols[:-1] * len(COLUMNS) + symbols[1:])
        if not ended:
            costs[symbols[1:] == 0] = 0
        edges = (symbols == 0).nonzero()[0]
        # Abbreviations and names in code (gzip, xz) follow no language's habits, and are better seen as random letters.
        letters = np.minimum(np.add.reduceat(costs, edges[:-1]), (np.diff(edges) - (not ended)) * log(len(COLUMNS)))
        logs: Array = -letters - np.minimum(_DETAIL * marks, _DETAIL + _FURTHER_MARK * (marks - 1))
        return logs
