"""What the sources and the grammar say of whether two spellings are one word.

They are two words if the sources give them or their stems different meanings (paa "nose", pąą "bag"), or if they are
different inflections (wa’ų "does", waa’ų "I do").
"""

from enum import Enum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

from hocak_lsp.checking.preferences.boundaries import Grammar
from hocak_lsp.lookup.readings import POSSIBLE
from hocak_lsp.model.word_forms import Affix
from hocak_lsp.packs.english_terms import gist

_MOST_ANALYSES = 3


class Identity(Enum):
    SAME = auto()
    OPEN = auto()
    SUSPECT = auto()
    """They have different prefixes, if a guessed stem is right."""
    DIFFERENT = auto()


class _Parse(NamedTuple):
    stem: str
    base: str
    glossed: bool
    prefixes: tuple[str, ...]
    suffixes: tuple[str, ...]
    """These two are by their meanings."""


class Identities:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._parses, self._gist, self._forms = cache(self._parsed), cache(self._glossed), cache(self._conjugated)

    def of(self, one: str, other: str) -> Identity:
        glossed = self.by_meaning(one, other)
        if glossed == Identity.DIFFERENT:
            return glossed
        found = {self._by_parts(*pair) for pair in product(self._parses(one), self._parses(other))}
        return next((each for each in (Identity.SAME, Identity.DIFFERENT, Identity.SUSPECT) if each in found), glossed)

    def by_meaning(self, one: str, other: str) -> Identity:
        if not (self._gist(other) and self._gist(one)):
            return Identity.OPEN
        return Identity.DIFFERENT if self._gist(one).isdisjoint(self._gist(other)) else Identity.SAME

    def _by_parts(self, one: _Parse, other: _Parse) -> Identity:
        same_affixes = (one.prefixes, one.suffixes) == (other.prefixes, other.suffixes)
        if one.stem != other.stem and self._are_persons(one, other):
            return Identity.DIFFERENT
        if one.stem == other.stem or self.by_meaning(one.stem, other.stem) == Identity.SAME:
            return Identity.SAME if same_affixes else Identity.DIFFERENT
        if one.glossed and other.glossed:
            return Identity.DIFFERENT
        # A guessed stem may have swallowed an affix, so only one that stands in another's place tells.
        if len(one.suffixes) == len(other.suffixes) and one.suffixes != other.suffixes:
            return Identity.DIFFERENT
        return Identity.OPEN if one.prefixes == other.prefixes else Identity.SUSPECT

    def _are_persons(self, one: _Parse, other: _Parse) -> bool:
        """Whether they are two of one verb's forms by person, which the analyses miss if the verb is irregular."""
        return any(one.base != other.base and {one.base, other.base} <= self._forms(each.stem) for each in (one, other))

    def _conjugated(self, stem: str) -> set[str]:
        return {form.text for verb in self._grammar.model.verbs(stem) if verb.established for form in verb.forms}

    def _parsed(self, key: str) -> list[_Parse]:
        return [
            _Parse(
                a.stem,
                a.base,
                not a.guess and bool(a.meaning or self._gist(a.stem)),
                _meanings(a.prefixes),
                _meanings(a.suffixes),
            )
            for a in self._grammar.analyses(key, _MOST_ANALYSES)
            if a.probability >= POSSIBLE
        ]

    def _glossed(self, key: str) -> frozenset[str]:
        glossary = self._grammar.pack.glossary
        return frozenset().union(
            *(gist(entry.meaning) for entry in (*glossary.entries(key), *glossary.having_form(key)))
        )


def _meanings(affixes: tuple[Affix, ...]) -> tuple[str, ...]:
    return tuple(affix.meaning for affix in affixes)
