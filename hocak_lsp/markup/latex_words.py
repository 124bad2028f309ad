r"""Words with a macro inside, af\isi{fricative} or w\nasal{}k, are hidden whole: what they spell is not known."""

import re

from hocak_lsp.markup.canvas import JOINT, blank, rewrite_near
from hocak_lsp.text.tokens import APOSTROPHES, FILLER

OPAQUE = "\1"
"""Stands for a command with arguments, or maths. It is inside a word only if it has letters on both sides."""
LETTER_MACRO = "\2"
"""Stands for an unknown command with no argument, which may print a letter."""

_SIGN = f"[{JOINT}{OPAQUE}{LETTER_MACRO}]"
_LETTER = rf"(?:[^\W\d_]|[\u0300-\u036f{FILLER}])"
_CLUE = re.compile(rf"{_SIGN}(?:(?<={LETTER_MACRO})|(?<!{_SIGN}.)(?<={_LETTER}.){_SIGN}*+{_LETTER})\S*+")
_RUN = rf"(?>(?:{_LETTER}|{_SIGN}|[{APOSTROPHES}])+)"
_BROKEN = rf"{LETTER_MACRO}|{_LETTER}{JOINT}*+{OPAQUE}{_SIGN}*+{_LETTER}"


def hide_broken_words(prose: str) -> str:
    return rewrite_near(_CLUE, prose, lambda stretch: re.sub(_RUN, _unless_broken, stretch)).replace(OPAQUE, " ")


def _unless_broken(run: re.Match[str]) -> str:
    return blank(run[0]) if re.search(_BROKEN, run[0]) else run[0]
