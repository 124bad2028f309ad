"""Where words and lines begin and end.

A word is a run of letters and their marks, with apostrophes inside it. Unless a pack says otherwise, an apostrophe at
either edge is left outside, so ’ųų and the quoted 'wa'ų' need no telling apart.

A pack may add *signs*: characters that are letters in its language and not in most, such as : · 7 and ². It also says
which signs, and whether an apostrophe, may begin or end a word.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Protocol

APOSTROPHES = "’'ʼ‘ʻʔ´ꞌ′"
QUOTES = "’'‘´′"
"""The apostrophes that may also be quotation marks."""
SHAPES = APOSTROPHES, ":꞉ː∶", "·ꞏ‧∙⋅"
"""Each is one letter, as different keyboards and fonts have it."""
NEVER_LETTERS = '.,;!?()"-'

FILLER = "\u2060"
"""Takes up room in a word and spells nothing. Markup pads a decoded letter with it, so that columns do not move."""

INVISIBLE = FILLER + "\u00ad\u200c\u200d"

# Python counts these among the letters of a word: a footnote's ¹, an index's ₁, ½, ①.
_NUMERALS = "²³¹¼-¾⁰⁴-⁹₀-₉⅐-↉①-⒛⓪-⓿❶-➓"
_LETTER = rf"[^\W\d_ʼʻʔꞌˇ{_NUMERALS}]"
_MARK = rf"[\u0300-\u036f˛ˇ{INVISIBLE}]"
_LATIN = "[a-zA-ZÀ-ÖØ-öø-ɏ\u0300-\u036f]*+"
"""Matches nothing that the other two do not, but twice as fast."""
_USUAL_SIGNS = r"\d:꞉∶·‧∙⋅²³¹⁰⁴-⁹₀-₉⁻\u02c2-\u02ff\u1ab0-\u1aff\u1dc0-\u1dff\ua700-\ua721\ua78a\ue000-\uf8ff"
"""Digits, colons, raised dots, spacing and rarer combining accents, tone bars, and the letters of a private font."""


class WordFinder(Protocol):
    """As a pattern that matches a word, as its one group."""

    def split(self, string: str, /) -> list[str]: ...
    def findall(self, string: str, /) -> list[str]: ...
    def finditer(self, string: str, /) -> Iterator[re.Match[str]]: ...
    def fullmatch(self, string: str, /) -> re.Match[str] | None: ...


@cache
def word_pattern(signs: str, before: str, after: str) -> re.Pattern[str]:
    """`signs`, as within [ ], may stand inside a word. The other two are patterns of what may begin and end one."""
    # A backtick inside a word is a damaged caron (s`ųųk), and a digit may be a slip: a fix needs the whole word.
    inside = rf"[{APOSTROPHES}`]{{1,2}}|\d" + (f"|[{APOSTROPHES}{signs}]{{1,4}}" if signs else "")
    more = rf"{_LETTER}++|{_MARK}++|(?:{inside})(?={_LETTER})"
    # Dictionaries put optional parts in parentheses, even inside a word: gipi(pi)c, (wa)woį.
    optional = rf"\({_LETTER}(?>(?:{more})*)\)"
    rest = rf"(?>(?:(?![ ,.])(?:{more}|{optional}){_LATIN})*)"
    before = before and rf"(?:(?<![\w\u0300-\u036f]){before})?"
    return re.compile(rf"({before}(?:{optional}(?={_LETTER}))?{_LETTER}{_LATIN}{rest}{after})")


def any_word(further_signs: str = "") -> re.Pattern[str]:
    """What may be one word in some language, for where there is no pack to ask."""
    further = re.escape(further_signs)
    signs = _USUAL_SIGNS + further
    return word_pattern(signs, rf"[{APOSTROPHES}]?[\d{further}]?", f"[{APOSTROPHES}{signs}]{{0,4}}")


WORD = word_pattern("", "", "")

SENTENCE_END = re.compile(r"[.?!\n]")

_LINE_END = re.compile(r"\r\n?|\n")


def shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many lines, sounds or characters the two begin with in common."""
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def split_lines(text: str) -> list[str]:
    """The lines without their ends. Only LF, CRLF and CR end one, as in LSP: a form feed or U+2028 does not."""
    return _LINE_END.split(text) if "\r" in text else text.split("\n")
