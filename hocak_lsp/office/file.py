"""A document's lines, and the way back from a change in them to the bytes of its parts."""

import re
from collections import defaultdict
from collections.abc import Iterable

from hocak_lsp.errors import InputError
from hocak_lsp.office import opendocument, opendocument_writing, word, word_writing
from hocak_lsp.office.archive import ENCRYPTED, Archive
from hocak_lsp.office.changes import Changes, Line
from hocak_lsp.office.matching import changed_words, match_lines
from hocak_lsp.office.paragraphs import AUTHOR, BODY, MARGINS, TABLE, Kind, Piece, Place, parted
from hocak_lsp.office.parts import Part, Splice
from hocak_lsp.text.tokens import split_lines

_SIGNATURES = ("_xmlsignatures/origin.sigs", "META-INF/documentsignatures.xml")


class OfficeFile:
    """`name` is for messages alone."""

    def __init__(self, data: bytes, name: str = "the document") -> None:
        self._data, self._name = bytes(data), name
        try:
            self._archive = Archive(self._data)
            if "encrypted-package" in self._archive:
                raise InputError(ENCRYPTED)
            self.is_word = "content.xml" not in self._archive and opendocument.MANIFEST not in self._archive
            found = word.read(self._archive) if self.is_word else opendocument.read(self._archive)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        order = {region: number for number, region in enumerate(MARGINS, 1)}
        self._paragraphs = sorted(found, key=lambda paragraph: order.get(paragraph.place.region, 0))
        self.lines: list[str] = []
        self._lines: list[Line] = []
        number = 0
        for paragraph in self._paragraphs:
            text, place = paragraph.text, paragraph.place
            if place.region == BODY and text.strip():
                place = Place(BODY, (number := number + 1,))
            for line in re.finditer(".+", text):
                if line[0].strip():
                    self.lines.append(line[0])
                    self._lines.append(Line(paragraph, *line.span(), place))

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def place(self, line: int) -> str:
        """Where a line is, for a person: "paragraph 3", "table 1, row 2, cell 1", "footnote 2" or "header"."""
        return str(self._lines[line].place)

    def cell(self, line: int) -> tuple[int, ...]:
        """The numbers of a line's table, row and cell; none if it is in no table."""
        place = self._lines[line].place
        return place.numbers if place.region == TABLE else ()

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
        changes = Changes()
        done = 0, 0
        for number, start, end, text in sorted(edits):
            if not (0 <= number < len(self.lines) and 0 <= start <= end <= len(self.lines[number])):
                raise InputError(f"{self._name}: an edit lies outside its text")
            if (number, start) < done:
                raise InputError(f"{self._name}: two edits overlap")
            changes.edit(self._lines[number], start, end, text)
            done = number, end
        return self._written(changes, track)

    def rewritten(self, text: str) -> bytes:
        """The file with this in place of its text. The package's docstring says what becomes of each line."""
        if not self.lines and text.strip():
            raise InputError(f"{self._name}: it has no text, so there is no paragraph to put yours in")
        new, changes = split_lines(text.rstrip("\r\n")), Changes()
        above: Line | None = None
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
                if above and (above.place.region == BODY or line.place.region != BODY):
                    changes.add(above, added, below=True)
                else:
                    changes.add(line, added, below=False)
                above, added = line, []
        if above:
            body = (line for line in reversed(self._lines) if line.place.region in (BODY, TABLE))
            changes.add(above if above.place.region in (BODY, TABLE) else next(body, above), added, below=True)
        return self._written(changes, track=False)

    def _written(self, changes: Changes, track: bool) -> bytes:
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
                xml = "".join(writing.paragraph_like(copy, line) for line in lines)
                splices[copy.part].append(Splice(at, at, xml))
        for paragraph, revision in changes.revisions.items():
            is_gone = paragraph in changes.shortened and not "".join(revision.letters).strip()
            is_gone &= all(piece.kind in (Kind.TEXT, Kind.CHARACTER) for piece in paragraph.history)
            for copy in (paragraph, *paragraph.twins):
                part = copy.part
                is_needless = is_gone and writing.PARAGRAPH.match(part.xml, copy.end)
                if is_needless and not writing.MORE_THAN_TEXT.search(part.source(copy.start, copy.end)):
                    splices[part].append(Splice(copy.start, copy.end, ""))
                else:
                    splices[part] += revise(copy, revision)
        return self._archive.replacing({part.name: part.spliced(some) for part, some in splices.items()})
