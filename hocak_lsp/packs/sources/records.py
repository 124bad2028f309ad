"""What a source can say about a language, as written there: nothing is normalised yet."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Entry(NamedTuple):
    """A headword of a dictionary or word list. It may be a phrase, and may have optional (parts)."""

    headword: str
    part_of_speech: str = ""
    meaning: str = ""
    forms: tuple[str, ...] = ()
    """Inflected forms that the source lists."""
    sensitive: bool = False
    """Its meaning or label is sexual, excretory or obscene: never volunteered."""
    doubtful: bool = False
    """Marked as doubtful or bound: a stem at most, never an attested word."""
    frequency: float = 0
    """How often the word occurs, where the list says."""
    restricted: bool = False
    """Marked as sacred or not for publication: accepted, but never offered, and its meaning is not kept."""
    cognates: str = ""
    """Where it has no meaning of its own, that of its cognate set."""


class Glossed(NamedTuple):
    """One word of an interlinear text: waicop, wa-gicop, OBJ.3PL-chop.

    Words that share one gloss are one, with spaces. The word is empty where a source has only the other two.
    """

    word: str
    segmented: str
    gloss: str


@dataclass
class Source:
    name: str
    """Its file's, for messages. It never goes into a pack. Files of one name count as one source."""
    weight: float = 1.0
    sentences: list[str] = field(default_factory=list)
    """Lines of running text, without markup."""
    entries: list[Entry] = field(default_factory=list)
    glossed: list[Glossed] = field(default_factory=list)
    corrections: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of a word as written and the same word in today's spelling."""
    tracked: tuple[list[str], list[str]] | None = None
    """Its lines before and after its tracked changes, until `copies` has made corrections of them."""
    title: str = ""
    """What the builder calls it in the pack."""
    file: str = ""
    """Its file's own name and its folder's, by which a later build knows it again."""
    folder: str = ""
    """The name of the folder that was given, if it was found in one."""
    is_lexicon: bool = False
    """Its format says which are the headwords, so none is a heading or a gloss."""
