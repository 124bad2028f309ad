"""Reads the gloss of a word by the Leipzig rules: which morphemes have a meaning, and that meaning in plain words.

In wa-ha-tuuwį=ra, OBJ.3PL-1E.A-buy\\1E.A=DEF, only tuuwį has: "buy", in the form for "I". Labels are in capitals, and
gloss-labels.tsv has the few that a learner needs.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from hocak_lsp.files import read_text
from hocak_lsp.packs.layout import BUNDLED
from hocak_lsp.text.tables import parse_table

_TABLE = "gloss-labels.tsv"
_INFIX, _BOUNDARY = re.compile("<[^<>]*>"), re.compile("[-=]")
_PIECE = r"(?!I\b)[0-9]*[A-Z][0-9A-Z]*\b|[0-9](?=[.&/][0-9A-Z])|(?<=[0-9][&/])[0-9]"
_LABEL = re.compile(rf"(?<![^\W_])(?:{_PIECE})(?:[.:&](?:{_PIECE}|I\b|[0-9]\b))*")
_ASIDE = re.compile(r"\([^()]*\)?|:[a-z]+$")


class Morpheme(NamedTuple):
    form: str
    meaning: str
    person: str


class Gloss(NamedTuple):
    morphemes: tuple[Morpheme, ...]
    """Those that have a meaning."""
    verb: bool
    """Its labels are those of a verb."""


@lru_cache(20_000)
def read_gloss(segmented: str, gloss: str) -> Gloss:
    forms, glosses = (_BOUNDARY.split(_INFIX.sub("", text)) for text in (segmented, gloss))
    if len(forms) != len(glosses):
        return Gloss((), False)
    found = [Morpheme(form, _meaning(own), _said(own, "person")) for form, own in zip(forms, glosses, strict=True)]
    # A label such as NEG is the meaning of a word that has no other, and otherwise an affix's.
    lexical = [morpheme for morpheme, own in zip(found, glosses, strict=True) if morpheme.meaning and _words(own)]
    morphemes = lexical or [morpheme for morpheme in found[:1] if morpheme.meaning]
    verb = any(_row(label)[0] in ("person", "verb") for label in _LABEL.findall(gloss))
    # A name is glossed by itself.
    return Gloss(tuple(m for m in morphemes if not _is_name(m)), verb)


def _is_name(morpheme: Morpheme) -> bool:
    return morpheme.meaning[0].isupper() and morpheme.form.lower().startswith(morpheme.meaning.lower())


def _meaning(gloss: str) -> str:
    stem = gloss.partition("\\")[0]
    return ", ".join(dict.fromkeys(filter(None, (*_words(stem), _said(stem, "word")))))


def _words(gloss: str) -> list[str]:
    """Its alternatives, without labels. Only the words after a label's colon or in parentheses are a remark on it."""
    text = _LABEL.sub("", _ASIDE.sub("", gloss)).replace("&", " and ")
    alternatives = [words for part in text.split("/") if (words := re.findall(r"[^\W_]+(?:['’]\w+)?", part))]
    if not any(word.strip("0") and word != "and" for words in alternatives for word in words) and gloss != "and":
        return []
    return [" ".join(words) for words in alternatives]


def _said(gloss: str, use: str) -> str:
    return next((meaning for own, meaning in map(_row, _LABEL.findall(gloss)) if own == use), "")


@lru_cache(2_000)
def _row(label: str) -> tuple[str, str]:
    while label and label not in _labels():
        label = re.sub(r"[.:&]?[^.:&]*$", "", label, count=1)
    return _labels().get(label, ("", ""))


@cache
def _labels() -> dict[str, tuple[str, str]]:
    rows = parse_table(read_text(BUNDLED / _TABLE), ("label", "use", "meaning"), _TABLE)
    return {label: (use, meaning) for label, use, meaning in rows}
