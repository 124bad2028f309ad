"""A document's lines, and the way back from a change in them to the bytes of its parts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.office import opendocument, opendocument_writing, word, word_writing
from hocak_lsp.office.archive import ENCRYPTED, Archive
from hocak_lsp.office.matching import changed_words, match_letters, match_lines
from hocak_lsp.office.paragraphs import AUTHOR, BODY, MARGINS, TABLE, Kind, Paragraph, Piece, Revision, parted
from hocak_lsp.office.parts import Part, Splice
from hocak_lsp.text.tokens import split_lines

_SIGNATURES = ("_xmlsignatures/origin.sigs", "META-INF/documentsignatures.xml")
_NOT_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Line(NamedTuple):
    paragraph: Paragraph
    start: int
    end: int
    place: str


class OfficeFile:
    """`name` is for messages alone."""

    def __init__(self, data: bytes, name: str = "the document") -> None:
        self._data, self._name = bytes(data), name
        with self._naming():
            self._archive = Archive(self._data)
            if "encrypted-package" in self._archive:
                raise InputError(ENCRYPTED)
            self.is_word = "content.xml" not in self._archive and opendocument.MANIFEST not in self._archive
            found = word.read(self._archive) if self.is_word else opendocument.read(self._archive)
        order = {region: number for number, region in enumerate(MARGINS, 1)}
        self._paragraphs = sorted(found, key=lambda paragraph: order.get(paragraph.place.region, 0))
        self.lines: list[str] = []
        self._lines: list[_Line] = []
        number = 0
        for paragraph in self._paragraphs:
            text, (region, detail) = paragraph.text, paragraph.place
            number += region == BODY and bool(text.strip())
            place = f"{region} {number if region == BODY else detail}".strip()
            for line in re.finditer(".+", text):
                if line[0].strip():
                    self.lines.append(line[0])
                    self._lines.append(_Line(paragraph, *line.span(), place))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def place(self, line: int) -> str:
        """Where a line is, for a person: "paragraph 3", "table 1, row 2, cell 1", "footnote 2" or "header"."""
        return self._lines[line].place

    def as_written(self) -> list[str]:
        """The lines as they were before the tracked changes of whoever corrected them.

        Our own changes are no one's corrections. Nor are the writer's, who is known by having insertions that another
        has deleted.
        """
        pieces = [piece for paragraph in self._paragraphs for piece in paragraph.history]
        settled = {AUTHOR} | {p.inserted_by for p in pieces if p.deleted_by not in ("", AUTHOR, p.inserted_by)} - {""}

        def was_there(piece: Piece) -> bool:
            return piece.deleted_by not in settled and (not piece.inserted_by or piece.inserted_by in settled)

        texts = ("".join(piece.text for piece in parted([*filter(was_there, p.history)])) for p in self._paragraphs)
        return [line for text in texts for line in text.split("\n") if line.strip()]

    def edited(self, edits: Iterable[tuple[int, int, int, str]], *, track: bool = False) -> bytes:
        """The file with these edits (line, start, end, text), which must not overlap; as tracked changes, if asked."""
        changes = _Changes()
        for number, start, end, text in sorted(edits):
            if not (0 <= number < len(self.lines) and 0 <= start <= end <= len(self.lines[number])):
                raise InputError(f"{self._name}: an edit lies outside its text")
            changes.edit(self._lines[number], start, end, text)
        return self._written(changes, track)

    def rewritten(self, text: str) -> bytes:
        """The file with this in place of its text. The package's docstring says what becomes of each line."""
        if not self.lines and text.strip():
            raise InputError(f"{self._name}: it has no text, so there is no paragraph to put yours in")
        new, changes = split_lines(text.rstrip("\r\n")), _Changes()
        above: _Line | None = None
        added: list[str] = []
        for was, now in match_lines(self.lines, new):
            if was is None:
                added += [] if now is None else [new[now]]
            elif now is None:
                changes.remove(self._lines[was])
            else:
                line = self._lines[was]
                for edit in changed_words(self.lines[was], new[now]):
                    changes.edit(line, *edit)
                # What is typed between a table or a box and the body belongs to the body.
                if above and (_region(above) == BODY or _region(line) != BODY):
                    changes.add(above, added, below=True)
                else:
                    changes.add(line, added, below=False)
                above, added = line, []
        if above:
            body = (line for line in reversed(self._lines) if _region(line) in (BODY, TABLE))
            changes.add(above if _region(above) in (BODY, TABLE) else next(body, above), added, below=True)
        return self._written(changes, track=False)

    def _written(self, changes: "_Changes", track: bool) -> bytes:
        if not (changes.revisions or changes.added):
            return self._data
        if track and not self.is_word:
            raise InputError(f"{self._name}: changes can be tracked only in a .docx")
        if any(name in self._archive for name in _SIGNATURES):
            raise InputError(f"{self._name}: digitally signed, and a change would undo that; save an unsigned copy")
        writing = word_writing if self.is_word else opendocument_writing
        revise = word_writing.Tracker({p.part for p in self._paragraphs}).revise if track else writing.revise
        splices: defaultdict[Part, list[Splice]] = defaultdict(list)
        for (model, below), lines in changes.added.items():
            for copy in (model, *model.twins):
                at = copy.end if below else copy.start
                xml = "".join(writing.paragraph_like(copy, _NOT_XML.sub("", line)) for line in lines)
                splices[copy.part].append(Splice(at, at, xml))
        for paragraph, revision in changes.revisions.items():
            is_gone = paragraph in changes.shortened and not "".join(revision.letters).strip()
            for copy in (paragraph, *paragraph.twins):
                part = copy.part
                is_needless = is_gone and writing.PARAGRAPH.match(part.xml, copy.end)
                if is_needless and not writing.MORE_THAN_TEXT.search(part.source(copy.start, copy.end)):
                    splices[part].append(Splice(copy.start, copy.end, ""))
                else:
                    splices[part] += revise(copy, revision)
        return self._archive.replacing({part.name: part.spliced(some) for part, some in splices.items()})

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self._name}: {error}") from None


def _region(line: _Line) -> str:
    return line.paragraph.place.region


class _Changes:
    """What is to become of the paragraphs."""

    def __init__(self) -> None:
        self.revisions: dict[Paragraph, Revision] = {}
        self.shortened: set[Paragraph] = set()
        """Those that lose a whole line."""
        self.added: defaultdict[tuple[Paragraph, bool], list[str]] = defaultdict(list)
        """The new paragraphs above (False) and below (True) each."""
        self._texts: dict[Paragraph, tuple[str, set[int]]] = {}

    def edit(self, line: _Line, start: int, end: int, new: str) -> None:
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

    def remove(self, line: _Line) -> None:
        (letters, _), _, fixed = self._revision(line.paragraph)
        letters[line.start : line.end] = [""] * (line.end - line.start)
        # One line break goes with it: the one after it, or else the last that is left before it.
        breaks = (n for n in (line.end, *reversed(range(line.start))) if letters[n : n + 1] == ["\n"])
        if (index := next(breaks, None)) is not None and index not in fixed:
            letters[index] = ""
        self.shortened.add(line.paragraph)

    def add(self, line: _Line, lines: list[str], *, below: bool) -> None:
        if not lines:
            return
        if below and line.paragraph.text[line.end :].strip():  # Between two lines of one paragraph
            self.edit(line, line.end - line.start, line.end - line.start, "".join(f"\n{text}" for text in lines))
        else:
            self.added[line.paragraph, below] += lines

    def _revision(self, paragraph: Paragraph) -> tuple[Revision, str, set[int]]:
        """With the paragraph's text, and the indexes of the characters that stand for objects."""
        if paragraph not in self.revisions:
            fixed = {start for piece, start, _ in paragraph.spans() if piece.kind is Kind.OBJECT and piece.text}
            self._texts[paragraph] = paragraph.text, fixed
            self.revisions[paragraph] = Revision(list(paragraph.text), [])
        return self.revisions[paragraph], *self._texts[paragraph]
