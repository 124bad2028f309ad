"""Where a file's vernacular text is: what the description of each format gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hocak_lsp.markup.fieldwork.tree import Node

BOUND_PIECE = re.compile(r"""(?<!\S)(?:[("“\[]?[-=]\w\S*+|\S*?[\w\u0300-\u036f][-=][,.;)\]"”]?(?!\S))""")
"""An affix, a clitic or a word that was broken off: -ra, =gi, wa-."""
_MOST_LISTED = 12


class NothingChosenError(Exception):
    """The file has no text of the kind that was asked for. The message says what it has."""


@dataclass(eq=False, slots=True)
class Field:
    """The content of one element. Its offsets move as the text is edited."""

    start: int
    end: int
    place: str
    """What the file's own program would call it."""
    foreign: bool = False
    """It is in another language, so only its runs in the vernacular are prose."""
    locked: bool = False
    """It is never changed unasked: its value is one of a list, or is wrong on purpose."""

    @classmethod
    def of(cls, node: Node, place: str, *, foreign: bool = False, locked: bool = False) -> "Field":
        return cls(node.start, node.end, place, foreign, locked)


class Passage(NamedTuple):
    """An utterance, a phrase or an entry."""

    fields: Sequence[Field]
    copies: Sequence[Sequence[Field]] = ()
    """For each tier that repeats its words, the fields there."""
    is_tokenised: bool = False
    """Its words have fields of their own, so their number must not change."""
    headword: Field | None = None


class Choice(NamedTuple):
    """Which tiers or writing systems are read."""

    chosen: Sequence[str] = ()
    others: Sequence[str] = ()
    """Those that have text and are not, unless the user made the choice."""
    doubt: str = ""
    """Why it may be the wrong choice, as a clause."""


class Layout(NamedTuple):
    passages: Sequence[Passage] = ()
    choice: Choice = Choice()
    language: str = ""
    """The writing system, where runs of text can name one."""


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MOST_LISTED:,} more" * (len(distinct) > _MOST_LISTED)
    return ", ".join(distinct[:_MOST_LISTED]) + more or "none"


def clock(milliseconds: int) -> str:
    """As ELAN shows a time, and takes it in Go To."""
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def time_in(node: Node, attribute: str) -> int | None:
    value = node.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 20 else None
