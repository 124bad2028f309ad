"""What both formats are read into: paragraphs, made of pieces of text that know their bytes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from html import escape
from typing import NamedTuple

from hocak_lsp.office.parts import Part

AUTHOR = "hocak-lsp"
"""Whose name is on the changes that we track."""
UNKNOWN_AUTHOR = "?"

BODY, TABLE, TEXT_BOX = "paragraph", "table", "text box"
FOOTNOTE, ENDNOTE, HEADER, FOOTER = MARGINS = "footnote", "endnote", "header", "footer"

_CHARACTER = re.compile(r"&[^;]*;|.", re.DOTALL)
_MARKS = "".join(map(chr, range(0x300, 0x370)))


class Place(NamedTuple):
    region: str = BODY
    numbers: tuple[int, ...] = ()
    """From 1: a paragraph's or a note's, or those of a table, its row and its cell."""

    def __str__(self) -> str:
        names = zip((self.region, "row", "cell"), self.numbers, strict=False)
        return ", ".join(f"{name} {number}" for name, number in names) or self.region

    def within(self, region: str, *numbers: int) -> "Place":
        """The place of a table or box here. One in a note or header is told by that."""
        return self if self.region in MARGINS else Place(region, numbers)


class Kind(Enum):
    TEXT = auto()
    """Character data: in Word, with the element round it."""
    CHARACTER = auto()
    """An element that stands for a character, such as a tab."""
    OBJECT = auto()
    """What parts two words and is never changed: a picture, a note's number, a page break."""
    UNSEEN = auto()
    """Letters that are hidden or struck out. The word is read without them."""


class Run(NamedTuple):
    """The offsets of one of Word's stretches of like formatting."""

    start: int
    content: int
    """Where its formatting ends."""
    close: int
    insertion: int | None
    """The start of the tracked insertion that it is a child of."""


class Piece(NamedTuple):
    kind: Kind
    text: str
    start: int = 0
    end: int = 0
    inserted_by: str = ""
    deleted_by: str = ""
    run: Run | None = None

    def unseen(self) -> "Piece":
        is_gap = self.kind is Kind.OBJECT or any(map(str.isspace, self.text))
        return self._replace(kind=Kind.OBJECT if is_gap else Kind.UNSEEN, text="")


@dataclass(eq=False)
class Paragraph:
    part: Part
    start: int
    end: int
    place: Place
    history: list[Piece] = field(default_factory=list)
    """Its pieces, with those whose deletion is tracked."""
    twins: list["Paragraph"] = field(default_factory=list)
    """Word keeps a second copy of a text box, for older programs."""

    @property
    def pieces(self) -> list[Piece]:
        return parted([piece for piece in self.history if not piece.deleted_by])

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def spans(self) -> Iterator[tuple[Piece, int, int]]:
        """Each piece, with its bounds in `text`."""
        start = 0
        for piece in self.pieces:
            yield piece, start, start + len(piece.text)
            start += len(piece.text)


class Revision(NamedTuple):
    """What becomes of a paragraph's text."""

    letters: list[str]
    """For each of its characters, what takes its place."""
    spans: list[tuple[int, int]]
    """The bounds of each edit."""


def parted(pieces: list[Piece]) -> list[Piece]:
    """An object between two letters reads as a tab, so that they are not taken for one word."""
    result: list[Piece] = []
    last, waiting = "", None
    for piece in pieces:
        if piece.text:
            if waiting is not None and last.isalnum() and piece.text[0].isalnum():
                result[waiting] = result[waiting]._replace(text="\t")
            # A combining mark belongs to the letter before it.
            last, waiting = piece.text.rstrip(_MARKS)[-1:] or last, None
        elif piece.kind is Kind.OBJECT:
            waiting = len(result)
        result.append(piece)
    return result


def spelled(source: str, text: str, letters: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each character that `text` becomes, and its XML. One that stays is written as it was in `source`."""
    written = _CHARACTER.findall(source)
    if len(written) != len(text) or "<" in source or ">" in source:
        written = [escape(character, quote=False) for character in text]
    for old, xml, new in zip(text, written, letters, strict=True):
        for character in new:
            yield character, xml if character == old else escape(character, quote=False)
