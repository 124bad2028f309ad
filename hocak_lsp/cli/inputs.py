"""From the paths on a command line to documents, in batches that are large enough to check quickly."""

import os
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hocak_lsp.cli.arguments import Run
from hocak_lsp.cli.terminal import counted, note
from hocak_lsp.documents.document import Document, Edit, apply_edits
from hocak_lsp.errors import InputError
from hocak_lsp.files import decode, identity, read_bytes, read_stream
from hocak_lsp.markup import kind_for
from hocak_lsp.markup.directives import PREFIX
from hocak_lsp.markup.kinds import LOCK_PREFIX, OFFICE_SUFFIXES
from hocak_lsp.project import Project
from hocak_lsp.project.projects import OWN_NAMES
from hocak_lsp.project.walk import walk

if TYPE_CHECKING:
    from hocak_lsp.office import OfficeFile

STDIN = "-"
BATCH_BYTES = 1_000_000

_ZIP = b"PK\3\4"


class Input(NamedTuple):
    name: str
    path: Path | None
    """None for standard input."""
    data: bytes
    project: Project
    document: Document
    office: "OfficeFile | None" = None
    """The Word or OpenDocument file whose prose the document is."""

    @property
    def size(self) -> int:
        """About how many bytes of text it has."""
        if fields := self.document.prose.fields:
            return fields.size
        return sum(map(len, self.office.lines)) if self.office else len(self.data)

    def place(self, line: int, column: int) -> str:
        """Names a place in any kind of file, for a person: `a.txt:3:7`, or `a.eaf:90:35 (tier tx at 00:01:02.500)`."""
        part = self.part(line, column)
        return f"{self.name}:{line + 1}:{column + 1}" + (f" ({part})" if part else "")

    def part(self, line: int, column: int) -> str:
        """What the file's own program calls a place, where that shows no line numbers. Otherwise nothing."""
        return self.office.place(line) if self.office else self.document.place(line, column)

    def edited(self, edits: Sequence[Edit]) -> str:
        """The text with these edits of words, its tiers aligned, and its byte order mark if it had one."""
        self._require_sound_project()
        if self.office:
            return apply_edits(self.office.text, edits) + "\n"
        text = apply_edits(decode(self.data, self.name), self.document.aligned(edits))
        return "\ufeff" * self.data.startswith(BOM_UTF8) + text

    def saved(self, edits: Sequence[Edit], track: bool = False) -> bytes:
        """The whole file with these edits."""
        self._require_sound_project()
        if track and edits and not (self.office and self.office.is_word):
            raise InputError(f"{self.name}: not changed, as changes can be tracked only in a .docx")
        return self.office.edited(edits, track=track) if self.office else self.edited(edits).encode()

    @property
    def obstacle(self) -> str:
        """The message for a fieldwork file that is damaged, or whose vernacular cannot be told."""
        fields = self.document.prose.fields
        return f"{self.name}: {fields.obstacle}" if fields and fields.obstacle else ""

    def _require_sound_project(self) -> None:
        # With a setting or a dictionary's line lost, a correct word may look like a sure error.
        if self.project.problems:
            raise InputError("text with a problem in its settings or dictionaries was not changed; mend that first")


def read_input(run: Run, given: str, markup: str | None) -> Input:
    path = None if given == STDIN else Path(given)
    return _read(path, run.project(path), markup)


def read_inputs(run: Run, paths: Sequence[str], markup: str | None) -> Iterator[list[Input]]:
    """A file that cannot be read is reported, and the others are still checked. It is a failure if none is."""
    batch, size, checked = [], 0, 0
    files, remarks = _Files(run), _Remarks(run)
    found = list(files.under(paths))
    run.counter.total = len(found)
    for path, project in found:
        run.counter.read += 1
        try:
            source = _read(path, project, markup)
        except InputError as error:
            run.fail(str(error))
            continue
        if remarks.admit(source):
            batch.append(source)
            checked += 1
        elif not path:  # `fix --write -` must still give its text back.
            batch.append(source)
        size += max(source.size, len(source.data))
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
    remarks.sum_up()
    # What the user excluded is no failure: a commit may hold only such files.
    if not (checked or run.status() or (files.excluded and not files.passed_over)):
        run.fail("nothing was checked")


class _Remarks:
    """Says which files have nothing to check, and what is read of fieldwork files."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._choices: dict[str, tuple[list[str], list[str]]] = {}

    def admit(self, source: Input) -> bool:
        """Whether any of it is prose."""
        if not (fields := source.document.prose.fields):
            if hidden := _has_no_known_field(source.document):
                note(f"{source.name}: not checked, as none of its markers is known to hold text")
            return not hidden
        if source.obstacle:
            (self._run.fail if fields.damage else self._run.warn)(source.obstacle)
        else:
            noun = "tiers" if source.document.prose.kind == "elan" else "writing systems"
            chosen, others = self._choices.setdefault(noun, ([], []))
            chosen += fields.layout.choice.chosen
            others += fields.layout.choice.others
        return not fields.unread

    def sum_up(self) -> None:
        """Once, since an archive's files have much the same tiers."""
        for noun, (chosen, others) in self._choices.items():
            if others:
                from hocak_lsp.markup.fieldwork.layout import listed

                note(f"Of the {noun}, read: {listed(chosen)}. Not read: {listed(others)}.")


class _Files:
    """Finds each file once, however many names it has, and says what it leaves out."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.excluded = self.passed_over = 0

    def under(self, paths: Sequence[str]) -> Iterator[tuple[Path | None, Project]]:
        # A dictionary that is named may be a link to another file that is.
        seen = {identity(Path(given)) for given in paths if Path(given).name.lower() in OWN_NAMES}
        for given in dict.fromkeys(paths):
            if given == STDIN:
                yield None, self._run.project()
                continue
            is_folder = os.path.isdir(given)  # noqa: PTH112 (Path would take "" for the working directory)
            for path in self._in_folder(given) if is_folder else self._named(given):
                if (same := identity(path)) not in seen:
                    seen.add(same)
                    yield path, self._run.project(path)

    def _named(self, given: str) -> list[Path]:
        if Path(given).name.startswith(LOCK_PREFIX):  # *.docx finds these too.
            note(f"{given}: not checked, as it is the lock file of an open document")
            return []
        if exclusion := self._run.project(Path(given)).exclusion(Path(given)):
            note(f"{given}: not checked, as {exclusion.reason}")
            self.excluded += 1
        return [] if exclusion else [Path(given)]

    def _in_folder(self, given: str) -> list[Path]:
        reasons: Counter[str] = Counter()

        def is_included(path: Path) -> bool:
            exclusion = self._run.project(path).exclusion(path)
            if exclusion and path.name.lower() not in OWN_NAMES:
                reasons[exclusion.reason] += 1
            return not exclusion

        documents, unreadable, unnamed = ([*filter(is_included, found)] for found in walk(Path(given), self._run.fail))
        if unreadable:
            note(f"{given}: not checked: {_by_suffix(unreadable)}. Save as .docx or plain text to check.")
        if unnamed:
            note(f"{given}: not checked: {_by_suffix(unnamed)}. Name a file to check it.")
        for reason, count in reasons.items():
            note(f"{given}: not checked: {counted(count, 'file')} where {reason}")
        if not (documents or unreadable or unnamed or reasons):
            note(f"{given}: no documents to check in it")
        self.excluded += reasons.total()
        self.passed_over += len(unreadable) + len(unnamed)
        return documents


def _by_suffix(paths: Sequence[Path]) -> str:
    counts = Counter("link" if path.is_symlink() else f"{path.suffix.lower()} file" for path in paths)
    return ", ".join(counted(count, noun) for noun, count in counts.most_common())


def _has_no_known_field(document: Document) -> bool:
    """A Toolbox project may name its fields as it likes, and then all of its text is hidden."""
    prose = document.prose
    if prose.kind not in ("toolbox", "usfm") or not any(map(str.strip, document.lines)):
        return False
    if any(PREFIX in line for line in document.lines):  # A directive may have hidden it.
        return False
    first = next((number for number, line in enumerate(document.lines) if line.startswith("\\")), 0)
    return not any(map(str.strip, prose.lines[first:]))


def _read(path: Path | None, project: Project, markup: str | None) -> Input:
    name = str(path or STDIN).encode(errors="surrogateescape").decode(errors="backslashreplace")
    data = read_bytes(path) if path else read_stream(sys.stdin.buffer, name)
    office = None
    # An old .doc goes there too, to be told what it is.
    if path.suffix.lower() in (*OFFICE_SUFFIXES, ".doc", ".dot") if path and path.suffix else data.startswith(_ZIP):
        from hocak_lsp.office import OfficeFile

        office = OfficeFile(data, name)
    text, kind = (office.text, "text") if office else (decode(data, name), kind_for(name))
    try:
        tiers, system = project.settings.tiers, project.settings.writing_system
        document = Document(project.checker, text, markup or kind, tiers=tiers, writing_system=system)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if markup:
        document.prose.vouch()
    return Input(name, path, data, project, document, office)
