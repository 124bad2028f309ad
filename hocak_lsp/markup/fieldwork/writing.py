"""Writes a word as the rest of its file is written. A word with no diacritics cannot show how that is."""

import re
import unicodedata
from typing import NamedTuple

from hocak_lsp.markup.fieldwork.content import CDATA, unescaped
from hocak_lsp.markup.respelling import respell
from hocak_lsp.text.orthography import composed, decomposed

_NUMBERED = re.compile(r"&#(x?)\w++;")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_OTHER_ENCODING = re.compile(r"""\ufeff?<\?xml[^>]*?\sencoding\s*=\s*["'](?!(?i:utf))""")


class Manner(NamedTuple):
    is_decomposed: bool
    """Most of its diacritics are characters of their own, as FLEx writes them."""
    reference: str
    """The format of a letter beyond ASCII, if the file has those only as references, or declares another encoding."""

    @classmethod
    def of(cls, source: str) -> "Manner":
        text = unescaped(source)
        is_decomposed = len(text) - len(composed(text)) > len(decomposed(text)) - len(text)
        reference = _reference_in(source) if source.lstrip("\ufeff").isascii() else ""
        return cls(is_decomposed, reference or ("&#{};" if _OTHER_ENCODING.match(source) else ""))

    def write(self, source: str, prose: str, text: str, kind: str, field: str) -> str:
        """As `respell`, for a word of this `field`."""
        if self.is_decomposed and unicodedata.is_normalized("NFD", prose):
            text = decomposed(text)
        written = respell(source, prose, text, kind)
        # In CDATA a reference is only its own characters.
        if CDATA in field:
            return source if written.count("&") > source.count("&") else written
        reference = source.isascii() and (_reference_in(source) or self.reference)
        return _NOT_ASCII.sub(lambda letter: reference.format(ord(letter[0])), written) if reference else written


def _reference_in(source: str) -> str:
    letters = (found for found in _NUMBERED.finditer(source) if not unescaped(found[0]).isascii())
    return next(("&#x{:X};" if found[1] else "&#{};" for found in letters), "")
