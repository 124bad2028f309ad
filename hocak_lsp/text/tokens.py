"""Where words and lines begin and end.

A word is a run of letters and their marks, with apostrophes inside it. An apostrophe at either edge is left
outside: a glottal stop never ends a word and is optional at its start, so ’ųų and the quoted 'wa'ų' need no telling
apart.
"""

import re

APOSTROPHES = "’'ʼ‘ʻʔ´ꞌ′"

FILLER = "\u2060"
"""Takes up room in a word and spells nothing. Markup pads a decoded letter with it, so that columns do not move."""

INVISIBLE = FILLER + "\u00ad\u200c\u200d"

# Python counts these among the letters of a word: a footnote's ¹, an index's ₁, ½, ①.
_NUMERALS = "²³¹¼-¾⁰⁴-⁹₀-₉⅐-↉①-⒛⓪-⓿❶-➓"
_LETTER = rf"[^\W\d_ʼʻʔꞌˇ{_NUMERALS}]"
_MARK = rf"[\u0300-\u036f˛ˇ{INVISIBLE}]"
_LATIN = "[a-zA-ZÀ-ÖØ-öø-ɏ\u0300-\u036f]*+"
"""Matches nothing that the other two do not, but twice as fast."""
# A backtick inside a word is a damaged caron (s`ųųk), and a digit may be a slip: it has to be seen whole to be mended.
_MORE = rf"{_LETTER}++|{_MARK}++|(?:[{APOSTROPHES}`]{{1,2}}|\d)(?={_LETTER})"
# Dictionaries put optional parts in parentheses, even inside a word: gipi(pi)c, (wa)woį.
_OPTIONAL = rf"\({_LETTER}(?>(?:{_MORE})*)\)"
_REST = rf"(?>(?:(?![ ,.])(?:{_MORE}|{_OPTIONAL}){_LATIN})*)"
WORD = re.compile(rf"((?:{_OPTIONAL}(?={_LETTER}))?{_LETTER}{_LATIN}{_REST})")

SENTENCE_END = re.compile(r"[.?!\n]")

_LINE_END = re.compile(r"\r\n?|\n")


def split_lines(text: str) -> list[str]:
    """The lines without their ends. Only LF, CRLF and CR end one, as in LSP: a form feed or U+2028 does not."""
    return _LINE_END.split(text) if "\r" in text else text.split("\n")
