"""A reading ties a word to an entry, and says on what grounds."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hocak_lsp.model.word_forms import Analysis
from hocak_lsp.packs.glossary import Lexeme

LIKELY, POSSIBLE = 0.5, 0.1
"""The share of a word's analyses that a stem needs: to explain the word, and to be taken into account at all."""
LISTED = 0.5
"""How many uses in glossed text a dictionary's entry counts for."""


class Basis(Enum):
    HEADWORD = auto()
    GLOSSED = auto()
    """A source has this word as a form of the entry."""
    ANALYSED = auto()
    GUESSED = auto()
    """See `guesses`."""


class Reading(NamedTuple):
    entry: Lexeme
    basis: Basis
    analysis: Analysis | None = None
    """The one that has the entry for its stem."""
    weight: float = 0


def shares(entries: Sequence[Lexeme]) -> Iterator[tuple[Lexeme, float]]:
    """Of homonyms, by their uses."""
    total = sum(entry.uses + LISTED for entry in entries)
    return ((entry, (entry.uses + LISTED) / total) for entry in entries)
