"""The words of an English meaning that count, and their base forms, by the table gloss-english.tsv."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from hocak_lsp.files import read_text
from hocak_lsp.packs.layout import BUNDLED
from hocak_lsp.text.orthography import Orthography, unmarked
from hocak_lsp.text.tables import parse_table

_TABLE = "gloss-english.tsv"
_WORD = re.compile(r"[^\W_]+(?:’[^\W_]+)?")
_ASIDE = re.compile(r"\([^()]*\)")
_BETWEEN = re.compile(r"[;,](?![^()]*\))")
_KEY = Orthography().key


class _English(NamedTuple):
    empty: set[str]
    minor: set[str]
    endings: list[tuple[re.Pattern[str], str]]
    forms: dict[str, str]


def alternatives(meaning: str) -> list[str]:
    """Its parts between commas and semicolons, but for those in parentheses."""
    return [part.strip() for part in _BETWEEN.split(meaning)]


def terms(text: str) -> list[str]:
    """Without asides in parentheses or empty words, unless nothing else is left: big for "be big (of things)"."""
    words = _WORD.findall(unmarked(_KEY(_ASIDE.sub(" ", text).strip() or text)))
    return [word for word in words if word not in _english().empty] or words


def main_terms(text: str) -> list[str]:
    """Without minor words either: go for "go there"."""
    words = terms(text)
    return [word for word in words if word not in _english().minor] or words


@lru_cache(20_000)
def bases(word: str) -> frozenset[str]:
    """The word, and each that it may be a form of: leaves, leave, leaf. Some are no words, and so match nothing."""
    english = _english()
    regular = (pattern.sub(base, word) for pattern, base in english.endings)
    return frozenset((word, english.forms.get(word, word), *regular))


def gist(text: str) -> frozenset[str]:
    """Two meanings are taken for one sense if their gists overlap."""
    return frozenset().union(*map(bases, main_terms(text)))


@cache
def _english() -> _English:
    rows = parse_table(read_text(BUNDLED / _TABLE), ("word", "use", "base"), _TABLE)
    return _English(
        {word for word, use, _ in rows if use == "empty"},
        {word for word, use, _ in rows if use == "minor"},
        [(re.compile(word), base) for word, use, base in rows if use == "ending"],
        {word: base for word, use, base in rows if use == "form"},
    )
