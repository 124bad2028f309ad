"""A pack's entries, compiled: found by headword, glossed form, spelling with no diacritics, or English word."""

import json
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from hocak_lsp.model.morphology.analysis import Analysis
from hocak_lsp.model.numeric.arrays import Arrays, Texts, part
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.sorted_index import SortedIndex

ENDING = "ending"
"""The part of speech of a suffix that is written as a word."""
GRAMMAR, BY_HAND = "the pack’s grammar tables", "the pack’s own tables"
"""The titles of sources that are no file."""
INDEXES = "headwords", "forms", "bases", "phrases", "bare", "english"


class Lexeme(NamedTuple):
    """One entry. Its homonyms are others."""

    word: str
    meaning: str
    part_of_speech: str = ""
    classes: tuple[str, ...] = ()
    """Those of the grammar that it may be of, if any source hints at them."""
    takes_prefixes: bool = True
    person: str = ""
    """For an irregular form: I, you, me."""
    sources: tuple[str, ...] = ()
    """By title."""
    uses: int = 0
    """In glossed text."""
    after: tuple[str, ...] = ()
    """Stems that it was seen to follow, if it has homonyms."""
    first: bool = False
    """It is the pack's builder's own, and goes before its homonyms."""
    sensitive: bool = False
    bound: bool = False
    cognates: bool = False
    literal: bool = False
    """These four are marks of senses.tsv."""

    @property
    def qualified_meaning(self) -> str:
        """For where it stands alone, with no line of sources to say that it is only the cognates'."""
        return self.meaning + " (in related languages)" * self.cognates


class Barred(NamedTuple):
    """The affixes that a class of stems does not take, by their meanings."""

    prefixes: list[str]
    suffixes: list[str]
    """Directly after the stem."""


class Glossary:
    def __init__(self, arrays: Arrays, variants: Variants) -> None:
        self._arrays, self._usual = part("glossary", arrays), variants.usual
        self._indexes = {name: SortedIndex(name, self._arrays) for name in INDEXES}
        self._lexeme = lru_cache(4096)(self._read)

    def entries(self, key: str) -> list[Lexeme]:
        """Those with this headword or a variant of it."""
        return [self._lexeme(n) for n in self._indexes["headwords"][self._usual(key)]]

    def having_form(self, key: str) -> dict[Lexeme, int]:
        """Those of which a source says that this word is a form, and how often it is in glossed text."""
        return {self._lexeme(n): uses for n, uses in self._indexes["forms"][self._usual(key)]}

    def having_base(self, base: str) -> dict[Lexeme, int]:
        """As `having_form`, for all the forms that are this with any ending or none."""
        return {self._lexeme(n): uses for n, uses in self._indexes["bases"][self._usual(base)]}

    def phrases(self, first_word: str) -> list[Lexeme]:
        return [self._lexeme(n) for n in self._indexes["phrases"][self._usual(first_word)]]

    def spelled_like(self, bare: str) -> list[str]:
        """The headwords and forms that come to this without diacritics, length and unheard letters."""
        return self._indexes["bare"][bare]

    def with_term(self, base: str) -> list[Lexeme]:
        """Those whose meaning has this English word, or a form of it."""
        return [self._lexeme(n) for n in self._indexes["english"][base]]

    def takes_ending(self, entry: Lexeme, analysis: Analysis) -> bool:
        suffix = analysis.suffixes[0].meaning if analysis.suffixes else None
        return not entry.classes or any(suffix not in self._barred[name].suffixes for name in entry.classes)

    def is_verbal(self, analysis: Analysis) -> bool:
        """It has an affix that some stems, such as nouns, never take."""
        first = [suffix.meaning for suffix in analysis.suffixes[:1]]
        return bool(analysis.prefixes) or any(
            meaning in no.suffixes for meaning in first for no in self._barred.values()
        )

    def is_of_its_class(self, analysis: Analysis) -> bool:
        """The morphology keeps unlikely prefixes for a class too, and cannot tell those that are spelled alike."""
        return not any(prefix.meaning in self._barred[analysis.stem_class].prefixes for prefix in analysis.prefixes)

    def verbs_within(self, base: str) -> Iterator[str]:
        """The known verbs that it may be, with prefixes. See `verb_roots`."""
        roots, heads = SortedIndex("roots", self._arrays), Texts("heads", self._arrays)
        for cut in range(1, len(base)):
            yield from (verb for verb, frame in roots[base[cut:]] if f" {base[:cut]} " in heads[frame])

    @cached_property
    def _barred(self) -> dict[str, Barred]:
        return {name: Barred(*lists) for name, lists in json.loads(Texts("barred", self._arrays)[0]).items()}

    def _read(self, number: int) -> Lexeme:
        cells = json.loads(Texts("entries", self._arrays)[number])
        return Lexeme._make(tuple(cell) if isinstance(cell, list) else cell for cell in cells)
