"""The kinds of document, and how each is recognised: by an editor's language id, a file's name and its first lines."""

import re
from importlib import import_module
from pathlib import PurePath
from typing import cast

from hocak_lsp.markup.syntax import Syntax

TABLE, XML, UNKNOWN = "table", "xml", "unknown"
"""The kinds that are read only when a user names or opens the file. UNKNOWN is all else, such as code."""

_DOCUMENT_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown .mdown .mkd .mdx .rmd .qmd",
    "latex": ".tex .ltx .latex",
    "html": ".html .htm .xhtml",
    "toolbox": ".sfm .mdf .tbt .itx .db",
    "usfm": ".usfm",
    "subtitles": ".srt .vtt",
    "elan": ".eaf",
    "lift": ".lift",
    "flextext": ".flextext",
}
_SUFFIXES = _DOCUMENT_SUFFIXES | {
    TABLE: ".csv .tsv .tab",
    XML: ".xml .etf .fwdata .svg .tei .usx .xlf .xliff .trs .exb .ttml .fodt",
}
ROOTS = {"elan": "ANNOTATION_DOCUMENT", "lift": "lift", "flextext": "document"}
"""The kinds of fieldwork file, which are XML, each with its root element."""
WORD_SUFFIXES, OPENDOCUMENT_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm"), (".odt", ".ott")
OFFICE_SUFFIXES = WORD_SUFFIXES + OPENDOCUMENT_SUFFIXES
"""These are no text files, and so of no kind. `office` reads their prose as plain text."""
LOCK_PREFIX = "~$"
"""Starts the name of the file that Word or Excel keeps beside an open document."""

_LANGUAGE_IDS = {
    "text": "text txt plaintext fundamental gitcommit git-commit scminput",
    "markdown": "markdown gfm mdx rmd quarto pandoc",
    "latex": "latex tex plaintex",
    "html": "html xhtml mhtml",
    "toolbox": "toolbox sfm",
    "usfm": "usfm",
    "subtitles": "subtitles srt vtt webvtt",
    **{kind: f"{kind} xml.{kind}" for kind in ROOTS},
    TABLE: "csv tsv",
    XML: "xml nxml svg xsl xslt",
}
KINDS = tuple(_SUFFIXES)
_BORROWED_SYNTAX = {TABLE: "text", UNKNOWN: "text", XML: "html"} | dict.fromkeys(ROOTS, "fieldwork.content")

# Files that programs read, though their names are those of plain text.
_NOT_TEXT = r"""(?x)
      (?: cmake\w+ | (?:.*[-_.])? (?:requirements|constraints) (?:[-_.].*)? | robots | runtime | conanfile
        | meson_options | compile_flags | entry_points | top_level | dependency_links | requires ) \.txt
    | (?: (?:gnu)?make | docker | container | gem | rake | pod | proc | pip | just | jenkins | vagrant | brew | caddy
        | snake | doxy | task ) file
    | configure | codeowners | kconfig | sconstruct | sconscript | pkgbuild
    | thumbs\.db
"""

OPENING_LINES, _OPENING_COLUMNS = 10, 200
_TOOLBOX_LINE = re.compile(r"\\(?:_sh|id|lx|ref|tx)[ \t]")
_FIELDWORK_LINE = r"\\(?:lx|ref|tx?|mb?|ge)[ \t]+[^\\\s]"
_USFM_LINE = r"(?:\\[a-z]+[0-9]? +)?\\[cv] +[0-9]|\\(?:ide|usfm|toc[0-9]|mt[0-9]?|ip|q[0-9])[ \t]|\\p[ \t]*$"
_FIRST_LINE = r"""(?x)
      (?P<html> (?i: <!doctype\ html | <html[\s>] ) )
    | (?P<xml> <\?xml | <!DOCTYPE\ | <(?![biu]>) [A-Za-z_][\w:.-]*+ (?:\s++[\w:.-]++=[^<>]*+)? (?:>\s*+<|>?\s*+$) )
    | (?P<unknown> \#! | \{\\rtf | <\?php | \[Script\ Info\] | \{\s*+(?:"|$) | \[\s*+(?:["{]|$) )
"""
_XML_OPENING = r"(?s)(?>(?:\s++|<\?.*?\?>|<!--.*?-->)*)<([\w:.-]++)[\s/>][^<]*+(<interlinear-text)?"
_XML_OPENING_COLUMNS = 2_000


def kind_of(name: str, language_id: str = "") -> str | None:
    """The kind of a document that is checked wherever it is found. None for any other file."""
    kind = kind_for(name, language_id)
    return kind if kind in _DOCUMENT_SUFFIXES else None


def kind_for(name: str, language_id: str = "") -> str:
    """The kind to read any file as: by its suffix if that names a markup, else by the editor's language id."""
    path = PurePath(name.lower())
    by_id, by_suffix = _find(language_id.lower(), _LANGUAGE_IDS), _find(path.suffix, _SUFFIXES)
    # Emacs 29 gives every file the id of the first that it opened.
    if by_suffix in ("markdown", "latex", "html", XML, *ROOTS):
        return by_suffix
    if by_id and by_id != "text":  # Editors say "text" of any format that they do not know.
        return by_id
    if re.fullmatch(_NOT_TEXT, path.name):
        return UNKNOWN
    if by_suffix == "text" or not (path.suffix or path.name.startswith(".")):
        # An editor that has another name for it knows more than the suffix tells.
        return UNKNOWN if language_id and not by_id else "text"
    return by_suffix or UNKNOWN


def actual_kind(kind: str, lines: list[str]) -> str:
    """What the first lines show. Much is saved as .txt or piped in, and Paratext shares Toolbox's suffix."""
    if kind in ("text", "toolbox", UNKNOWN):
        kind = _opening_kind(kind, lines)
    return _xml_kind(kind, lines) if kind in (XML, *ROOTS) else kind


def _xml_kind(kind: str, lines: list[str]) -> str:
    opening = "\n".join(line[:_XML_OPENING_COLUMNS] for line in lines[:OPENING_LINES]).lstrip("\ufeff")
    found = re.match(_XML_OPENING, opening)
    if not found or found[1] == ROOTS.get(kind):
        return kind
    # Many formats have a <document>.
    return next((name for name, root in ROOTS.items() if root == found[1] and (root != "document" or found[2])), XML)


def _opening_kind(kind: str, lines: list[str]) -> str:
    opening = [line[:_OPENING_COLUMNS].lstrip("\ufeff") for line in lines[:OPENING_LINES]]
    first = next(filter(None, map(str.strip, opening)), "")
    if first.startswith(("<", "#!", "{", "[")) and (found := re.match(_FIRST_LINE, first)):
        return XML if kind == UNKNOWN and found["html"] else str(found.lastgroup)
    marked = [line for line in opening if line.startswith("\\")]
    if kind == UNKNOWN or not marked:
        return kind
    if any(re.match(_USFM_LINE, line) for line in marked) and not any(re.match(_FIELDWORK_LINE, m) for m in marked):
        return "usfm"
    return "toolbox" if any(map(_TOOLBOX_LINE.match, marked)) else kind


def syntax_of(kind: str) -> Syntax:
    if kind not in (*KINDS, UNKNOWN):
        raise ValueError(f"{kind!r} is not a kind of document: {', '.join(KINDS)}")
    return cast(Syntax, import_module(f"hocak_lsp.markup.{_BORROWED_SYNTAX.get(kind, kind)}"))


def _find(name: str, table: dict[str, str]) -> str | None:
    return next((kind for kind, names in table.items() if name in names.split()), None)
