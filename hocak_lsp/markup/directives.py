"""Instructions in a document: `hocak: disable-line`, `disable-next-line`, `disable`, `enable` and `allow WORD...`.

They are read from the source, whatever comment holds them. One that follows a backtick is being quoted, not given.
"""

import re

from hocak_lsp.markup.syntax import Notation
from hocak_lsp.text.tokens import any_word

PREFIX = "hocak:"
SCISSORS = "# ------------------------ >8 ------------------------"
"""In a commit message, git drops all that follows this line: a diff."""

# What a line hands on to the next, as bits.
_IN_REGION, _NEXT_LINE = 1, 2

_DIRECTIVE = (
    rf"(?<![\w`]){PREFIX}[ \t]*+"
    rf"(?:(disable-line|disable-next-line|disable|enable)(?![\w-])|allow[ \t]((?>(?:(?!-->|{PREFIX}).)*)))"
)


def obey(source: str, prose: str, state: int, notation: Notation) -> tuple[str, int, tuple[str, ...]]:
    """A line's prose without what is disabled, the state to hand on, and the words that the line allows."""
    disabled, whole_line, next_line = bool(state & _IN_REGION) or source == SCISSORS, bool(state & _NEXT_LINE), False
    allowed: list[str] = []
    pieces, done = [], 0
    for directive in re.finditer(_DIRECTIVE, source) if PREFIX in source else ():
        kept = "" if disabled else prose[done : directive.start()]
        pieces.append(kept.ljust(directive.end() - done))
        done = directive.end()
        match directive[1]:
            case "disable-line":
                whole_line = True
            case "disable-next-line":
                next_line = True
            case "disable" | "enable":
                disabled = directive[1] == "disable"
            case _:
                allowed += any_word().findall(notation.decoded(directive[2]))
    kept = "" if whole_line else "".join(pieces) + ("" if disabled else prose[done:])
    return kept.ljust(len(prose)), disabled * _IN_REGION | next_line * _NEXT_LINE, tuple(allowed)
