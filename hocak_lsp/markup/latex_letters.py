r"""LaTeX's macros for letters: \k{a}, \v s, \'{\k a}, \k{\i}, \ng."""

import re
import unicodedata
from functools import lru_cache

from hocak_lsp.text.orthography import APOSTROPHE, composed, decomposed

_ACCENTS = {
    "textpolhook": "\u0328",
    "k": "\u0328",
    "v": "\u030c",
    "'": "\u0301",
    "`": "\u0300",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "d": "\u0323",
    "c": "\u0327",
    "b": "\u0331",
}
_LETTERS = dict(
    zip(["ng", "NG", "ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "aa", "AA"], "ŋŊßæÆœŒøØłŁåÅ", strict=True)
)
_ALIASES = {"i": "i", "j": "j", "textquotesingle": "'", "textquoteright": APOSTROPHE, "textglotstop": "ʔ"}
_NAMED = _LETTERS | _ALIASES
MACROS = frozenset([*_ACCENTS, *_NAMED])

_ACCENT_MACROS = {mark: name for name, mark in _ACCENTS.items()}
_LETTER_MACROS = {letter: rf"\{name}{{}}" for name, letter in _LETTERS.items()} | {APOSTROPHE: "'"}
_RESERVED = {sign: "\\" + sign for sign in "&%$#_{}"} | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}

_ACCENT = r"""\\(?:(?:[kvurHdcb]|textpolhook)(?![A-Za-z])|['`^~=."]) *+"""
# TeX drops the space after a macro's name.
_NAMED_LETTER = rf"\\(?:{'|'.join(_NAMED)})(?![A-Za-z])(?:\{{\}}| )?"
_BASE = rf"[^\W\d_][\u0300-\u036f]*+|{_NAMED_LETTER}"


def _accented(letter: str) -> str:
    return rf"{_ACCENT}(?:\{{ *+(?:{letter}) *+\}}|{letter})"


ESCAPE = re.compile(rf"{_accented(f'{_BASE}|{_accented(_BASE)}')}|{_NAMED_LETTER}")


@lru_cache(maxsize=1024)
def decode(escape: str) -> str:
    parts = re.findall(r"\\([A-Za-z]+|.)|([^{} ])", escape)
    base = "".join(letter or _NAMED.get(name, "") for name, letter in parts)
    return composed(base + "".join(_ACCENTS.get(name, "") for name, _ in reversed(parts)))


def encode(letter: str, manner: str) -> str:
    """Macros for an author who writes them, and for a combining mark (pdfLaTeX reads none) unless the author does."""
    if letter in _RESERVED:
        return _RESERVED[letter]
    has_loose_mark = len(letter) > 1 and not any(map(unicodedata.combining, manner))
    if not (has_loose_mark or ESCAPE.search(manner)):
        return letter
    base, *marks = list(decomposed(letter))
    if not all(mark in _ACCENT_MACROS for mark in marks):
        return letter
    written = _LETTER_MACROS.get(base, base)
    for mark in marks:
        written = rf"\{_ACCENT_MACROS[mark]}{{{written}}}"
    return written
