"""The kinds of document, and how each is recognised."""

import re
from importlib import import_module
from pathlib import PurePath
from typing import cast

from hocak_lsp.markup.syntax import Syntax

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .mkd .mdx .rmd .qmd",
    "latex": ".tex .ltx .latex",
    "html": ".html .htm .xhtml",
    "toolbox": ".sfm .mdf .tbt .itx .db",
    "subtitles": ".srt .vtt",
}
_LANGUAGE_IDS = {
    "text": "text plaintext gitcommit git-commit scminput",
    "markdown": "markdown gfm mdx rmd quarto pandoc",
    "latex": "latex tex plaintex",
    "html": "html xhtml mhtml",
    "toolbox": "toolbox sfm",
    "subtitles": "subtitles srt vtt webvtt",
}
KINDS = tuple(_SUFFIXES)
UNKNOWN = "unknown"
"""The kind of all else, such as code. It is checked as plain text, and never changed unasked."""

_TOOLBOX_OPENING = re.compile(r"\ufeff?\\(?:_sh|id|lx|ref|tx)[ \t]")
_OPENING_LINES = 10


def kind_of(name: str, language_id: str = "") -> str | None:
    """The kind of a file, by the editor's language id, else by its suffix. None if it is not a kind that we check."""
    path = PurePath(name.lower())
    by_id, by_suffix = _find(language_id.lower(), _LANGUAGE_IDS), _find(path.suffix, _SUFFIXES)
    if by_id == "text":  # Editors say this of any format that they do not know.
        return by_suffix or by_id
    if path.name == "thumbs.db":  # Windows leaves one in any folder of pictures.
        return None
    if not (path.suffix or language_id or path.name.startswith(".")):
        return "text"
    return by_id or by_suffix


def kind_for(name: str, language_id: str = "") -> str:
    """The kind to read a file as that the user named or opened, whatever it is."""
    return kind_of(name, language_id) or UNKNOWN


def actual_kind(kind: str, lines: list[str]) -> str:
    """Toolbox saves its files as .txt, so plain text that opens with its markers is taken for one."""
    return "toolbox" if kind == "text" and any(map(_TOOLBOX_OPENING.match, lines[:_OPENING_LINES])) else kind


def syntax_of(kind: str) -> Syntax:
    if kind == UNKNOWN:
        kind = "text"
    if kind not in KINDS:
        raise ValueError(f"{kind!r} is not a kind of document: {', '.join(KINDS)}")
    return cast(Syntax, import_module(f"hocak_lsp.markup.{kind}"))


def _find(name: str, table: dict[str, str]) -> str | None:
    return next((kind for kind, names in table.items() if name in names.split()), None)
