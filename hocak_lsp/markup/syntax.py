"""What the module of each kind of document provides.

A cut is a line at which masking can start again, knowing only one byte of state: the prose from there on depends on
nothing else above, and the prose above depends on nothing past the cut's next line.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

TOP = 0
"""The state at the start of a document. Among cuts, the mark of a line that is none."""
FRESH = 1
"""The state at a cut where nothing is open. Higher states are each kind's own."""

Change = tuple[int, int, int, str]
"""A line, two columns, and the text to put between them."""

_NOTHING = re.compile("(?!)")


class Selection(NamedTuple):
    """What the user has said is the vernacular in a fieldwork file."""

    tiers: Sequence[str] = ()
    """Glob patterns."""
    writing_system: str = ""


class Notation:
    """The defaults are those of plain text, where each character stands for itself."""

    def __init__(
        self,
        escape: re.Pattern[str] = _NOTHING,
        joint: re.Pattern[str] = _NOTHING,
        decode: Callable[[str], str] = str,
        encode: Callable[[str, str], str] = lambda letter, _: letter,
    ) -> None:
        self.escape = escape
        r"""Matches markup that stands for a letter: \k{a}, &aogon;."""
        self.joint = joint
        """Matches markup that a reader sees no break at: the stars of wa**ruc**."""
        self.decode = decode
        """The letter that an escape stands for."""
        self.encode = encode
        """The source for a letter with its marks, written in the manner of the source text given with it."""

    def decoded(self, source: str) -> str:
        return self.escape.sub(lambda escape: self.decode(escape[0]), source)


class Syntax(Protocol):
    NOTATION: Notation

    def mask(self, text: str, entry: int) -> tuple[str, bytearray]:
        """The prose of `text`, which starts in the state `entry`, and the state at each line that is a cut."""
