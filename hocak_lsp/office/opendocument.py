"""Reads OpenDocument text (ODF 1.3, part 3, chapters 5 and 6).

Text lies in paragraphs and headings, and in the spans and links inside them. White space collapses as in HTML. Deleted
text is kept apart, at the top of the document. Comments, fields, and hidden or struck text are not prose.
"""

import re
from collections import Counter
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.office.archive import ENCRYPTED, NOT_A_DOCUMENT, Archive
from hocak_lsp.office.paragraphs import (
    ENDNOTE,
    FOOTER,
    FOOTNOTE,
    HEADER,
    TABLE,
    TEXT_BOX,
    UNKNOWN_AUTHOR,
    Kind,
    Paragraph,
    Piece,
    Place,
)
from hocak_lsp.office.parts import Element, Part

MANIFEST = "META-INF/manifest.xml"
CHARACTERS = {" ": "s", "\t": "tab", "\n": "line-break"}

_PREFIXES = {f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": name for name in ("office", "text", "table")}
_CHARACTERS = {f"text:{name}": character for character, name in CHARACTERS.items()}
_SPANS = {"text:span", "text:a", "text:meta", "text:ruby", "text:ruby-base"}
_UNREAD = {"office:annotation", "text:ruby-text", "text:number", "table:covered-table-cell"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_MOST_SPACES = 16
"""A count of spaces could be any number."""


class _Change(NamedTuple):
    author: str
    is_deletion: bool
    deleted: str


def read(archive: Archive) -> list[Paragraph]:
    if MANIFEST in archive and b"encryption-data" in archive.read(MANIFEST):
        raise InputError(ENCRYPTED)
    paragraphs = _Reader(Part(archive, "content.xml")).read("office:body")
    if "styles.xml" in archive:
        paragraphs += _Reader(Part(archive, "styles.xml")).read("office:master-styles")
    return paragraphs


class _Reader:
    def __init__(self, part: Part) -> None:
        self._part = part
        self._paragraphs: list[Paragraph] = []
        self._counts: Counter[str] = Counter()
        self._changes: dict[str, _Change] = {}
        self._open: dict[str, _Change] = {}
        self._unseen: dict[str, bool] = {}
        """For each style that says, whether its text is hidden or struck out."""

    def read(self, tag: str) -> list[Paragraph]:
        root = self._part.parse(_PREFIXES)
        top, styles = root.find(tag), root.find("office:automatic-styles")
        for style in styles.children if styles else ():
            if found := style.find(":text-properties"):
                line, display = found.get("text-line-through-style"), found.get("display")
                if line or display:
                    self._unseen[style.get("name")] = display == "none" or line not in ("", "none")
        if tag == "office:body" and not (top and top.find("office:text")):
            raise InputError(NOT_A_DOCUMENT)
        for element in top.children if top else ():
            self._block(element, Place())
        return self._paragraphs

    def _block(self, element: Element, place: Place) -> None:
        tag = element.tag
        if tag in ("text:p", "text:h") and (element.text or element.children):
            self._paragraphs.append(Paragraph(self._part, element.start, self._part.end(element), place))
            self._inline(element, self._paragraphs[-1], after_space=True, unseen=False)
        elif tag == "text:changed-region":
            self._note_change(element)
        elif tag in ("text:change-start", "text:change-end"):
            self._follow_change(element)
        elif tag == "table:table":
            table = self._number(TABLE)
            for row, cells in enumerate(_rows(element), 1):
                for column, cell in enumerate(cells.children, 1):
                    self._block(cell, place.within(TABLE, table, row, column))
        elif tag not in _UNREAD and element.get("display") != "false":
            if tag == "text:note":
                region = ENDNOTE if element.get("note-class") == ENDNOTE else FOOTNOTE
                place = Place(region, (self._number(region),))
            elif (region := tag.removeprefix(":").partition("-")[0]) in (HEADER, FOOTER):
                place = Place(region)
            elif element.get("anchor-type"):
                place = place.within(TEXT_BOX)
            for child in element.children:
                self._block(child, place)

    def _inline(self, parent: Element, paragraph: Paragraph, after_space: bool, unseen: bool) -> bool:
        """Returns whether white space that came next would collapse."""
        starts = [child.start for child in parent.children] + [parent.close]
        unseen = self._unseen.get(parent.get("style-name"), unseen) if self._unseen else unseen

        def add(kind: Kind, text: str, start: int, end: int) -> None:
            authors = {change.is_deletion: change.author for change in self._open.values()}
            piece = Piece(kind, text, start, end, authors.get(False, ""), authors.get(True, ""))
            paragraph.history.append(piece.unseen() if unseen else piece)

        def add_text(text: str, start: int, end: int) -> bool:
            if text := _WHITE_SPACE.sub(" ", text):
                add(Kind.TEXT, text.removeprefix(" " * after_space), start, end)
            return text.endswith(" ") if text else after_space

        after_space = add_text(parent.text, self._part.inside(parent.start), starts[0])
        for element, following in zip(parent.children, starts[1:], strict=True):
            tag, end = element.tag, self._part.end(element)
            if tag in _SPANS:
                after_space = self._inline(element, paragraph, after_space, unseen)
            elif tag in _CHARACTERS:
                times = element.get("c")[:9]
                text = _CHARACTERS[tag] * (min(int(times), _MOST_SPACES) if times.isdecimal() else 1)
                add(Kind.CHARACTER, text, element.start, end)
                after_space = False
            elif tag == "text:change":
                if change := self._changes.pop(element.get("change-id"), None):
                    paragraph.history.append(Piece(Kind.TEXT, change.deleted, deleted_by=change.author))
            else:
                if _takes_room(element):
                    add(Kind.OBJECT, "", 0, 0)
                after_space &= not (element.text or element.children)
                self._block(element, paragraph.place)
            after_space = add_text(element.tail, end, following)
        return after_space

    def _note_change(self, region: Element) -> None:
        if change := region.find("text:deletion") or region.find("text:insertion"):
            author = next((found.text for found in change.descendants() if found.tag == ":creator"), "")
            apart = _Reader(self._part)
            for child in change.children:
                if child.tag != "office:change-info":
                    apart._block(child, Place())
            deleted = "\n".join(paragraph.text for paragraph in apart._paragraphs if paragraph.place == Place())
            self._changes[region.get("id")] = _Change(author or UNKNOWN_AUTHOR, change.tag == "text:deletion", deleted)

    def _follow_change(self, mark: Element) -> None:
        name = mark.get("change-id")
        if mark.tag == "text:change-end":
            self._open.pop(name, None)
        elif name in self._changes:
            self._open[name] = self._changes[name]

    def _number(self, region: str) -> int:
        self._counts[region] += 1
        return self._counts[region]


def _rows(parent: Element) -> list[Element]:
    """A table's rows, which may be in groups."""
    return [row for child in parent.children for row in ([child] if child.tag == "table:table-row" else _rows(child))]


def _takes_room(element: Element) -> bool:
    """A field, a note or a picture in the line does. A bookmark or a floating box may be in the midst of a word."""
    is_field = element.tag.startswith("text:") and element.tag not in _UNREAD and bool(element.text or element.children)
    return is_field or element.get("anchor-type") == "as-char"
