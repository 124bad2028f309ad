"""Finds entries from either side: by a word of the language, with or without its diacritics, or by English.

Matches are ranked by how close they are, and then by use in glossed text. English matches whatever its endings, and is
closest where it is the whole of a meaning: "go" before "go there" before "let go of".
"""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from hocak_lsp.lookup.meanings import Meanings
from hocak_lsp.lookup.readings import Basis
from hocak_lsp.lookup.wording import annotated, remarks
from hocak_lsp.model.model import Model
from hocak_lsp.packs.english_terms import alternatives, bases, main_terms, terms
from hocak_lsp.packs.glossary import ENDING, GRAMMAR, Lexeme
from hocak_lsp.packs.pack import Pack
from hocak_lsp.packs.sensitive_meanings import is_sensitive

MOST_ENTRIES = 50


class Entry(NamedTuple):
    word: str
    """The headword, which may be a phrase, in the writer's spelling system."""
    meaning: str
    part_of_speech: str
    """Empty unless a source establishes it."""
    remarks: tuple[str, ...]
    """Such as that the word asked for is one of its forms."""
    sources: tuple[str, ...]
    attested: bool
    """False for a stem that the sources have only with affixes. It must be marked wherever it is shown."""

    @property
    def description(self) -> str:
        return annotated(self.meaning, self.part_of_speech, *self.remarks, "" if self.attested else "unattested alone")


class Closeness(IntEnum):
    EXACT = auto()
    INFLECTED = auto()
    """But for English endings."""
    NEAR = auto()
    """But for diacritics and length, or for minor English words; or by an analysis."""
    PART = auto()
    """Some words of a longer meaning."""


class Match(NamedTuple):
    entry: Lexeme
    closeness: Closeness
    weight: float
    remark: str = ""


class Search:
    def __init__(self, pack: Pack, model: Model, write: Callable[[str], str]) -> None:
        self._pack, self._glossary, self._write, self._meanings = pack, pack.glossary, write, Meanings(pack, model)

    def entries(self, matches: Sequence[Match]) -> list[Entry]:
        """Best first, and each once."""
        best: dict[Lexeme, Match] = {}
        for match in sorted(matches, key=lambda m: (m.closeness, not _is_own(m.entry), -m.weight, bool(m.remark))):
            best.setdefault(match.entry, match)
        return [
            Entry(
                self._write(entry.word),
                entry.meaning,
                entry.part_of_speech,
                tuple(filter(None, (*remarks(entry), match.remark))),
                entry.sources,
                self._is_attested(entry),
            )
            for entry, match in islice(best.items(), MOST_ENTRIES)
        ]

    def find(self, query: str, key: str) -> list[Match]:
        """`key` is the query as a word of the pack's language. One that is typed with diacritics has them all."""
        own, english = list(self._by_word(key)), self._by_english(query)
        is_english = any(match.closeness < Closeness.NEAR for match in english)
        exact = any(match.closeness == Closeness.EXACT for match in own) and not key.isascii()
        bare = [] if exact else self._by_bare_word(key)
        return [*own, *english, *(match._replace(closeness=Closeness.PART) if is_english else match for match in bare)]

    def _by_word(self, key: str, closeness: Closeness = Closeness.EXACT) -> Iterator[Match]:
        """They keep the order of the word's readings, and weigh as much as the most used."""
        if " " in key:
            phrases = self._meanings.phrases(key.split(), key.count(" "))
            yield from (
                Match(entry, closeness, entry.uses) for entry in phrases if entry.word.count(" ") == key.count(" ")
            )
            return
        readings = self._meanings.readings(key)
        weight = max((reading.entry.uses for reading in readings), default=0)
        said = {
            Basis.GLOSSED: "{} is a form of it",
            Basis.ANALYSED: "{} is likely a form of it",
            Basis.GUESSED: "{} may be from it",
        }
        for entry, basis, *_ in readings:
            remark = said.get(basis, "").format(self._write(key)) if entry.word != key else ""
            given = basis in (Basis.HEADWORD, Basis.GLOSSED)
            yield Match(entry, closeness, weight, remark) if given else Match(entry, Closeness.NEAR, -1, remark)

    def _by_bare_word(self, key: str) -> list[Match]:
        """The words that differ from it only in diacritics, length and letters that are not heard."""
        return self.by_spellings([w for w in self._glossary.spelled_like(self._pack.language.bare(key)) if w != key])

    def by_spellings(self, keys: Sequence[str]) -> list[Match]:
        """For other spellings of what was asked. Nobody is given a sensitive word that they did not spell out."""
        return [match for key in keys for match in self._by_word(key, Closeness.NEAR) if not match.entry.sensitive]

    def translations(self, text: str) -> list[Entry]:
        """Those that can stand for this English."""
        found = [match for match in self._by_english(text) if match.entry.part_of_speech != ENDING]
        close = [match for match in found if match.closeness < Closeness.NEAR]
        return self.entries(close or [match for match in found if match.closeness == Closeness.NEAR])

    def _by_english(self, text: str) -> list[Match]:
        """A sensitive entry is found only by one who asks for just that. An irregular form gives way to a plain one."""
        asked_for = is_sensitive(text)
        candidates = (
            entry
            for word in main_terms(text)[:1]
            for base in sorted(bases(word))
            for entry in self._glossary.with_term(base)
        )
        found = [
            Match(entry, closeness, entry.uses - entry.cognates)
            for entry in dict.fromkeys(candidates)
            if asked_for or not entry.sensitive
            if (closeness := _closeness(text, entry.meaning))
        ]
        plain = min((match.closeness for match in found if not match.entry.person), default=None)
        return [match for match in found if not (match.entry.person and plain and plain <= match.closeness)]

    def _is_attested(self, entry: Lexeme) -> bool:
        return all(map(self._pack.attests, entry.word.split()))


def _is_own(entry: Lexeme) -> bool:
    return entry.first and GRAMMAR not in entry.sources


def _closeness(text: str, meaning: str) -> Closeness | None:
    whole = alternatives(meaning)
    if terms(text) in map(terms, whole):
        return Closeness.EXACT
    for closeness, words in ((Closeness.INFLECTED, terms), (Closeness.NEAR, main_terms)):
        wanted = words(text)
        if any(len(own) == len(wanted) and all(map(_are_forms, own, wanted)) for own in map(words, whole)):
            return closeness
    said = terms(meaning)
    return Closeness.PART if all(any(_are_forms(word, other) for other in said) for word in main_terms(text)) else None


def _are_forms(one: str, other: str) -> bool:
    return not bases(one).isdisjoint(bases(other))
