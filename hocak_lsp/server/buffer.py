"""One open document: our copy of the editor's text, and the check that follows it.

An edit changes the copy at once, and reaches the check only when a result is wanted, so a burst of typing is checked
once. The copy stays true even while the text cannot be checked, since the next edit may cure that.
"""

import asyncio
import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count

import orjson

from hocak_lsp.documents.document import Document, Edit, admit
from hocak_lsp.documents.incremental import SLICE, slices
from hocak_lsp.errors import InputError
from hocak_lsp.markup.kinds import ROOTS, actual_kind
from hocak_lsp.project import Project
from hocak_lsp.server.connection import Json
from hocak_lsp.server.diagnostics import Diagnostics
from hocak_lsp.server.guesses import Choice, Guesses, Offer
from hocak_lsp.server.positions import Positions
from hocak_lsp.server.status import CHECKED, SILENT, Status
from hocak_lsp.server.workspace import path_of
from hocak_lsp.text.tokens import shared, split_lines

_revisions = count()


class Buffer:
    diagnostics: Diagnostics
    """Set whenever there is a document."""

    def __init__(self, uri: str, version: int, text: str, kind: str, positions: Positions) -> None:
        self.uri, self.version, self.kind = uri, version, kind
        self.path = path_of(uri)
        self.location = os.path.normcase(self.path or "")
        """Its path as text, which is far quicker to compare."""
        self.lines = split_lines(text)
        self.edition = next(_revisions)
        """Names the present text. An editor's version does not: it starts again when a document is opened again."""
        self.cursor: tuple[int, int] | None = None
        """The line and column after the last edit, if that was one letter typed."""
        self.guesses: Guesses | None = None
        self.on_change: Callable[[Buffer], None] | None = None
        self.project: Project | None = None
        """None if the text is not to be checked."""
        self.refusal = ""
        """Why the text cannot be checked, if it cannot."""
        self.switched_off = False
        """For an unsaved document, which has no path to put on the user's list."""
        self.told: Status | None = None
        """The status that the editor knows."""
        self.settled = asyncio.Event()
        """Set while the diagnostics are those of the present text and settings."""
        self._positions = positions
        self._unchecked: Status | None = None
        self._document: Document | None = None
        self._splices: deque[tuple[int, int, list[str]]] = deque()
        self._check: Iterator[list[int]] | None = None
        self._unsettle()

    @property
    def status(self) -> Status:
        """Valid while the buffer is settled."""
        if self._document:
            return SILENT if self._document.silent else CHECKED
        return self._unchecked or Status.unchecked("refused", self.refusal)

    def unread(self, most: int) -> int | None:
        """Its size, if it is to be checked from scratch and has at most so many characters."""
        if self._document or not self.project or self.refusal or len(self.lines) > most:
            return None
        size = sum(map(len, self.lines)) + len(self.lines)
        return size if size <= most else None

    @property
    def loading(self) -> bool:
        """Whether `document` has more than a slice of text still to read."""
        if self._document:
            return sum(sum(map(len, lines)) for _, _, lines in self._splices) > SLICE
        return not self.settled.is_set() and self.unread(SLICE) is None

    def use(self, place: Project | Status) -> bool:
        """Moves to another project, or takes the reason for having none. True if that calls for a new check."""
        old = self._terms()
        self.project, self._unchecked = (place, None) if isinstance(place, Project) else (None, place)
        if self._terms() == old:
            return False
        self._document = None
        self._unsettle()
        return True

    def close(self) -> None:
        self.project = self._document = None
        self._unsettle()
        self.settled.set()

    def change(self, version: int, changes: Sequence[Json]) -> None:
        self.version, self.edition = version, next(_revisions)
        self._unsettle()
        for change in changes:
            self.cursor = None
            if span := change.get("range"):
                (first, start), (last, end) = sorted([self.place(span["start"]), self.place(span["end"])])
                lines = split_lines(change["text"])
                lines[0] = self.lines[first][:start] + lines[0]
                lines[-1] += self.lines[last][end:]
                self._splice(first, last + 1 - first, lines, start, len(self.lines[last]) - end)
                if (first, start) == (last, end) and len(change["text"]) == 1 and change["text"].isalpha():
                    self.cursor = first, start + 1
            else:
                # Some editors send the whole text each time. Only the part that differs needs a check.
                lines = split_lines(change["text"])
                head = shared(self.lines[:-1], lines[:-1])
                tail = shared(self.lines[:head:-1], lines[:head:-1])
                self._splice(head, len(self.lines) - head - tail, lines[head : len(lines) - tail])
            if self.on_change:
                self.on_change(self)
        if self.guesses:
            self.guesses.wait()

    def expect(self, edits: Sequence[Edit], choices: Mapping[Edit, Choice]) -> Offer:
        """Has a conversion's guesses marked, if its edits come to be made."""
        self.guesses = self.guesses or Guesses(self.lines, self._positions)
        return self.guesses.expect(self.aligned(edits), choices)

    def aligned(self, edits: Sequence[Edit]) -> Sequence[Edit]:
        """With the edits that keep the tiers of an interlinear text in step."""
        return document.aligned(edits) if (document := self.document()) else edits

    def keep_guesses(self, number: int | None) -> None:
        if self.guesses:
            self.guesses.keep(number)
            self._unsettle()

    def document(self) -> Document | None:
        """The present text as a Document, if it can be checked."""
        while self._follow():
            pass
        return self._document

    def give_up(self, reason: str) -> None:
        self._document, self.refusal = None, reason

    def advance(self) -> bool:
        """Does a slice of the work towards a report. False if there was none left."""
        if self._follow():
            return True
        if not self._check:
            self._check = self._document.check() if self._document else iter(())
        if (lines := next(self._check, None)) is None:
            return False
        self.diagnostics.update(lines)
        return True

    def report(self) -> orjson.Fragment:
        """The diagnostics as JSON, once `advance` has run out."""
        items = []
        if (document := self._document) and (fields := document.prose.fields):
            # An edit far away can change a finding's tier, time or entry.
            self.diagnostics.update({line for line, _ in document.findings()})
            if fields.doubt and not document.silent:
                items.append(self.diagnostics.notice(0, fields.doubt))
        kinds = (self.diagnostics, self.guesses and self.guesses.diagnostics) if document else ()
        items += [kind.report() for kind in kinds if kind]
        return orjson.Fragment(b"[%b]" % b",".join(filter(None, items)))

    def place(self, position: Json) -> tuple[int, int]:
        return self._positions.place(self.lines, position)

    def text_edits(self, edits: Sequence[Edit]) -> list[Json]:
        ranges = self._positions.ranges(self.lines, (edit[:3] for edit in edits))
        return [{"range": at, "newText": edit.text} for edit, at in zip(edits, ranges, strict=True)]

    def _terms(self) -> object:
        """All that the check depends on, besides the text."""
        return (self.project.checker, self.project.settings, self.project.asked) if self.project else self._unchecked

    def _follow(self) -> bool:
        """Brings the document a step nearer to the text. False if no step is left."""
        if not self._document:
            self._splices.clear()
            return self._begin()
        if not self._splices:
            return False
        first, removed, lines = self._splices.popleft()
        # Only an edit that succeeds gives the document back. After one that is refused, the next step starts afresh.
        document, self._document = self._document, None
        with suppress(InputError):
            document.edit(first, removed, lines)
            self.diagnostics.edit(first, removed, len(lines))
            self._document = document
        return True

    def _begin(self) -> bool:
        """Starts a document from one slice. The others follow as edits, so that reading markup holds nothing up.

        A fieldwork file can only be read whole.
        """
        if not self.project or self.refusal:
            return False
        try:
            admit(self.lines)
        except InputError as error:
            self.give_up(str(error))
            return False
        numbers, settings = range(len(self.lines)), self.project.settings
        head, *rest = [numbers] if actual_kind(self.kind, self.lines) in ROOTS else slices(numbers, self.lines)
        self._document = document = Document(
            self.project.checker,
            self.lines[: len(head)],
            self.kind,
            asked=self.project.asked,
            tiers=settings.tiers,
            writing_system=settings.writing_system,
        )
        self.diagnostics = Diagnostics(
            document.lines, document.checked, self._positions, settings.severity, document.place
        )
        self._splices.extend((run[0], 0, self.lines[run[0] : run[-1] + 1]) for run in rest)
        return True

    def _splice(self, first: int, removed: int, lines: list[str], head: int = 0, tail: int = 0) -> None:
        """`head` and `tail` count the characters at each end of those lines that are known to be as they were."""
        old = self.lines[first : first + removed]
        self.lines[first : first + removed] = lines
        if self.guesses:
            self.guesses.follow(first, old, lines, head, tail)
        if self._splices and (self._splices[-1][0], len(self._splices[-1][2])) == (first, removed):
            removed = self._splices.pop()[1]  # This edit overwrites the last one's lines, as typing does.
        self._splices.append((first, removed, lines))

    def _unsettle(self) -> None:
        self.revision = next(_revisions)
        self._check, self.refusal = None, ""
        self.settled.clear()
