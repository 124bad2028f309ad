"""Reads WordprocessingML (ECMA-376, part 1, chapter 17).

Text lies in runs, wherever a paragraph has them: in links, content controls and tracked changes too. A field's code is
not prose, though its result is. Neither are comments, equations, hidden or struck text, or what Word fills in.
"""

import posixpath
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from hocak_lsp.errors import InputError
from hocak_lsp.office.archive import NOT_A_DOCUMENT, Archive
from hocak_lsp.office.paragraphs import MARGINS, TABLE, TEXT_BOX, UNKNOWN_AUTHOR, Kind, Paragraph, Piece, Place, Run
from hocak_lsp.office.parts import Element, Part

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_PREFIXES = {
    NAMESPACE: "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",  # "Strict"
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
}
CHARACTERS = {"\t": "tab", "\n": "br", "\u2011": "noBreakHyphen", "\u00ad": "softHyphen"}
_CHARACTERS = {f"w:{name}": character for character, name in CHARACTERS.items()} | {"w:cr": "\n"}
_OBJECTS = {"w:footnoteReference", "w:endnoteReference", "w:object", "w:ptab", ":inline", ":oMath", ":symEx"}
_UNREAD = {"w:pPr", "w:rPr", "w:sdtPr", "w:tblPr", "w:tcPr", "w:rt", ":oMath"}
_UNSEEN = {"w:vanish", "w:strike", "w:dstrike"}
_LINE_ENDS = str.maketrans("\r\n", "  ")


class _Context(NamedTuple):
    place: Place
    paragraph: Paragraph | None = None
    run: Run | None = None
    inserted_by: str = ""
    deleted_by: str = ""
    is_unseen: bool = False


def read(archive: Archive) -> list[Paragraph]:
    main = next((name for kind, name in _related(archive, "") if kind == "officeDocument"), None)
    if not main:
        raise InputError(NOT_A_DOCUMENT)
    paragraphs = _Reader(Part(archive, main)).read(Place())
    for kind, name in {name.lower(): (kind, name) for kind, name in _related(archive, main)}.values():
        if (region := kind.removesuffix("s")) in MARGINS and name.lower() != main.lower():
            paragraphs += _Reader(Part(archive, name)).read(Place(region))
    return paragraphs


def _related(archive: Archive, source: str) -> list[tuple[str, str]]:
    """The kind and name of each part that this one refers to. Their names are not fixed."""
    folder, name = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = Part(archive, listing).parse({}).children if listing in archive else []
    found = []
    for link in links:
        if link.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target"))).lstrip("/")
            found.append((posixpath.basename(link.get("Type")), target if target in archive else unquote(target)))
    return found


class _Reader:
    def __init__(self, part: Part) -> None:
        self._part = part
        self._paragraphs: list[Paragraph] = []
        self._tables, self._notes = count(1), count(1)
        self._fields: list[bool] = []
        """For each open field, whether its code is still going on."""

    def read(self, place: Place) -> list[Paragraph]:
        root = self._part.parse(_PREFIXES)
        if not root.tag.startswith("w:"):
            raise InputError(NOT_A_DOCUMENT)
        self._descend(root, _Context(place))
        return self._paragraphs

    def _descend(self, parent: Element, at: _Context) -> None:
        for element in parent.children:
            tag = element.tag
            if tag in _OBJECTS:
                self._add(at, Kind.OBJECT, "")
            if tag in _UNREAD:
                continue
            if tag == "w:r":
                self._run(element, parent, at)
            elif tag in ("w:t", "w:delText"):
                self._add(at, Kind.TEXT, element.text.translate(_LINE_ENDS), element)
            elif tag == "w:p" and element.children:
                self._paragraphs.append(Paragraph(self._part, element.start, self._part.end(element), at.place))
                self._descend(element, at._replace(paragraph=self._paragraphs[-1], run=None))
            elif tag == "w:br" and element.get("type") in ("page", "column"):
                self._add(at, Kind.OBJECT, "\n")
            elif tag in _CHARACTERS:
                self._add(at, Kind.CHARACTER, _CHARACTERS[tag], element)
            elif tag == "w:sym":  # It may be any letter. A word with _ in it is taken for code, and left alone.
                self._add(at, Kind.OBJECT, "_")
            elif tag == "w:fldChar":
                self._field(element.get("fldCharType"))
            elif element.children:
                self._container(element, at)

    def _container(self, element: Element, at: _Context) -> None:
        match element.tag:
            case "w:ins" | "w:moveTo":
                self._descend(element, at._replace(inserted_by=element.get("author") or UNKNOWN_AUTHOR))
            case "w:del" | "w:moveFrom":
                self._descend(element, at._replace(deleted_by=element.get("author") or UNKNOWN_AUTHOR))
            case "w:tbl":
                table = next(self._tables)
                for row, cells in enumerate(_members(element, "w:tr"), 1):
                    for column, cell in enumerate(_members(cells, "w:tc"), 1):
                        self._descend(cell, at._replace(place=at.place.within(TABLE, table, row, column)))
            case "w:txbxContent":
                self._descend(element, at._replace(place=at.place.within(TEXT_BOX)))
            case "w:footnote" | "w:endnote":
                if element.get("type") in ("", "normal"):  # The others are the rules above the notes.
                    self._descend(element, at._replace(place=at.place._replace(numbers=(next(self._notes),))))
            case "w:sdt" if _is_filled_in(element):
                self._add(at, Kind.OBJECT, "")
            case "mc:AlternateContent":
                self._alternatives(element, at)
            case _:
                self._descend(element, at)

    def _run(self, run: Element, parent: Element, at: _Context) -> None:
        if not run.children:
            return
        first, is_unseen = run.children[0], False
        if first.tag == "w:rPr":
            is_unseen = any(
                one.tag in _UNSEEN and one.get("val") not in ("0", "false", "off") for one in first.children
            )
            first = run.children[:2][-1]
        insertion = parent.start if parent.tag in ("w:ins", "w:moveTo") else None
        offsets = Run(run.start, first.start, run.close, insertion)
        self._descend(run, _Context(at.place, at.paragraph, offsets, at.inserted_by, at.deleted_by, is_unseen))

    def _field(self, step: str) -> None:
        if step == "begin":
            self._fields.append(True)
        elif self._fields:
            self._fields[-1:] = [False] if step == "separate" else []

    def _alternatives(self, element: Element, at: _Context) -> None:
        """The first is read. The paragraphs of the others change with their twins in it."""
        first, tables = len(self._paragraphs), self._tables
        self._descend(element.children[0], at)
        last, self._tables = len(self._paragraphs), count(1)
        for other in element.children[1:]:
            self._descend(other, at._replace(paragraph=None))
            for paragraph, twin in zip(self._paragraphs[first:last], self._paragraphs[last:], strict=False):
                if twin.text == paragraph.text:
                    paragraph.twins += twin, *twin.twins
            del self._paragraphs[last:]
        self._tables = tables

    def _add(self, at: _Context, kind: Kind, text: str, element: Element | None = None) -> None:
        if at.paragraph and (at.run or not element) and not any(self._fields):
            start, end = (element.start, self._part.end(element)) if element else (0, 0)
            piece = Piece(kind, text, start, end, at.inserted_by, at.deleted_by, at.run)
            at.paragraph.history.append(piece.unseen() if at.is_unseen else piece)


def _members(parent: Element, tag: str) -> list[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    return [member for child in parent.children for member in ([child] if child.tag == tag else _members(child, tag))]


def _is_filled_in(control: Element) -> bool:
    """Whether a content control shows a prompt, or a copy of data that Word would put back over any change."""
    properties = control.find("w:sdtPr")
    return bool(properties and (properties.find("w:showingPlcHdr") or properties.find("w:dataBinding")))
