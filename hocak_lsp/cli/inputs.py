"""From the paths on a command line to documents, in batches that are large enough to check quickly."""

import os
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.checking.document import Document, Edit, apply_edits
from hocak_lsp.cli.arguments import Run
from hocak_lsp.cli.terminal import note
from hocak_lsp.errors import InputError
from hocak_lsp.files import decode, read_bytes, read_stream
from hocak_lsp.markup import kind_for
from hocak_lsp.project import Project
from hocak_lsp.project.walk import walk

STDIN = "-"
BATCH_BYTES = 1_000_000


class Input(NamedTuple):
    name: str
    path: Path | None
    """None for standard input."""
    data: bytes
    project: Project
    document: Document

    def edited(self, edits: Sequence[Edit]) -> str:
        """The text with these edits, and with its byte order mark if it had one."""
        return "\ufeff" * self.data.startswith(BOM_UTF8) + apply_edits(decode(self.data, self.name), edits)


def read_input(run: Run, given: str, markup: str | None) -> Input:
    path = None if given == STDIN else Path(given)
    return _read(path, run.project(path), markup)


def read_inputs(run: Run, paths: Sequence[str], markup: str | None) -> Iterator[list[Input]]:
    """A file that cannot be read is reported, and the others are still checked."""
    batch, size = [], 0
    for path, project in _files(run, paths):
        try:
            batch.append(_read(path, project, markup))
        except InputError as error:
            run.fail(str(error))
            continue
        size += len(batch[-1].data)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _files(run: Run, paths: Sequence[str]) -> Iterator[tuple[Path | None, Project]]:
    """Each file once, however many names it has."""
    seen = set()
    for given in dict.fromkeys(paths):
        if given == STDIN:
            yield None, run.project()
            continue
        is_folder = os.path.isdir(given)  # noqa: PTH112 (Path would take "" for the working directory)
        found = False
        for path in walk(Path(given), run.fail) if is_folder else [Path(given)]:
            project = run.project(path)
            if not project.excludes(path):
                found = True
                if (identity := _identity(path)) not in seen:
                    seen.add(identity)
                    yield path, project
        if not found:
            note(f"{given}: no documents to check in it" if is_folder else f"{given}: excluded, so not checked")


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return path
    return (status.st_dev, status.st_ino) if status.st_ino else path  # Some network drives number every file 0.


def _read(path: Path | None, project: Project, markup: str | None) -> Input:
    name = str(path or STDIN).encode(errors="surrogateescape").decode(errors="backslashreplace")
    data = read_bytes(path) if path else read_stream(sys.stdin.buffer, name)
    text = decode(data, name)
    try:
        document = Document(project.checker, text, markup or kind_for(name))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return Input(name, path, data, project, document)
