"""What is to become of a document's paragraphs, letter by letter, in either format."""

import re
from collections import defaultdict
from typing import NamedTuple

from hocak_lsp.office.matching import match_letters
from hocak_lsp.office.paragraphs import Kind, Paragraph, Place, Revision
from hocak_lsp.text.tokens import split_lines

_NOT_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Line(NamedTuple):
    """A stretch of a paragraph's text."""

    paragraph: Paragraph
    start: int
    end: int
    place: Place


class Changes:
    def __init__(self) -> None:
        self.revisions: dict[Paragraph, Revision] = {}
        self.shortened: set[Paragraph] = set()
        """Those that lose a whole line."""
        self.added: defaultdict[tuple[Paragraph, bool], list[str]] = defaultdict(list)
        """The new paragraphs above (False) and below (True) each."""
        self._texts: dict[Paragraph, tuple[str, set[int]]] = {}

    def edit(self, line: Line, start: int, end: int, new: str) -> None:
        (letters, spans), text, fixed = self._revision(line.paragraph)
        start, end, new = line.start + start, line.start + end, _NOT_XML.sub("", "\n".join(split_lines(new)))
        if free := [index for index in range(start, end) if index not in fixed]:
            replaced = match_letters("".join(text[index] for index in free), new)
            for index, now in zip(free, replaced, strict=True):
                # An insertion at the very start may be there already.
                letters[index] = letters[index][:-1] + now
        else:  # An insertion joins the letter before it, or else the one after.
            before = next((n for n in reversed(range(line.start, start)) if n not in fixed), None)
            after = next((n for n in range(start, line.end) if n not in fixed), None)
            if before is not None:
                letters[before] += new
                free = [before]
            elif after is not None:
                letters[after] = letters[after][:-1] + new + letters[after][-1:]
                free = [after]
        if free:
            spans.append((free[0], free[-1] + 1))

    def remove(self, line: Line) -> None:
        (letters, _), _, fixed = self._revision(line.paragraph)
        letters[line.start : line.end] = [""] * (line.end - line.start)
        # One line break goes with it: the one after it, or else the last that is left before it.
        breaks = (n for n in (line.end, *reversed(range(line.start))) if letters[n : n + 1] == ["\n"])
        if (index := next(breaks, None)) is not None and index not in fixed:
            letters[index] = ""
        self.shortened.add(line.paragraph)

    def add(self, line: Line, lines: list[str], *, below: bool) -> None:
        if not lines:
            return
        if below and line.paragraph.text[line.end :].strip():  # Between two lines of one paragraph
            self.edit(line, line.end - line.start, line.end - line.start, "".join(f"\n{text}" for text in lines))
        else:
            self.added[line.paragraph, below] += [_NOT_XML.sub("", text) for text in lines]

    def _revision(self, paragraph: Paragraph) -> tuple[Revision, str, set[int]]:
        """With the paragraph's text, and the indexes of the characters that stand for objects."""
        if paragraph not in self.revisions:
            fixed = {start for piece, start, _ in paragraph.spans() if piece.kind is Kind.OBJECT and piece.text}
            self._texts[paragraph] = paragraph.text, fixed
            self.revisions[paragraph] = Revision(list(paragraph.text), [])
        return self.revisions[paragraph], *self._texts[paragraph]
