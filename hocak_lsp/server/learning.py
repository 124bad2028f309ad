"""Keeps completion's memory of the writer's words in step with the open documents and the workspace's files.

Nothing happens until a completion is asked for. Each request then notes what has changed in the open documents, and a
task learns it and reads the workspace, a few milliseconds at a time and only while the editor is waiting for nothing.
"""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hocak_lsp.completion.usage import MOST_CHARACTERS, Usage
from hocak_lsp.documents.document import Document
from hocak_lsp.documents.pieces import LONG_LINE
from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text
from hocak_lsp.markup import kind_of
from hocak_lsp.project import Project
from hocak_lsp.project.settings import SETTINGS_FILE
from hocak_lsp.project.walk import entries, is_document
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Connection
from hocak_lsp.server.workspace import Workspace
from hocak_lsp.text.tokens import split_lines

MOST_ENTRIES = 20_000
"""Files and folders of a workspace that are looked at."""
MOST_BYTES = MOST_CHARACTERS // 2
"""Of all the files that are read, which leaves as much for the open documents."""
_RESCAN_SECONDS = 30
_REST_SECONDS = 0.02
_LINES_AT_ONCE = 40


class Learning:
    def __init__(
        self,
        connection: Connection,
        workspace: Workspace,
        buffers: Mapping[str, Buffer],
        give_way: Callable[[], Awaitable[None]],
    ) -> None:
        self._connection, self._workspace, self._buffers, self._give_way = connection, workspace, buffers, give_way
        self._usage: Usage | None = None
        self._taught: dict[Document, int | None] = {}
        """The revision of each open document that was noted."""
        self._read: dict[Path, tuple[int, int]] = {}
        """The time and size of each file that was noted."""
        self._scanned: object = None
        self._scan: Iterator[None] = iter(())
        self._task: asyncio.Task[None] | None = None
        self._asked = False

    def usage(self, asking: Buffer, project: Project) -> Usage:
        """The memory for a completion in this buffer, which is left to note its own text."""
        if not (usage := self._usage) or usage.vocabulary is not project.checker.vocabulary:
            usage = self._usage = Usage(project.checker.vocabulary)
            self._taught, self._read, self._scanned = {}, {}, None
        taught = {}
        for buffer in self._buffers.values():
            document = None if buffer.loading else buffer.document()
            if document and document.checker.vocabulary is usage.vocabulary:
                taught[document] = None if buffer is asking else buffer.revision
                if buffer is not asking and self._taught.get(document) != buffer.revision:
                    usage.note(document, document.passages(), document.checker)
        for document in self._taught.keys() - taught:
            usage.forget(document)
        # A file is read again once it is closed, and passed over while it is open.
        occasion = project, frozenset(self._buffers), time.monotonic() // _RESCAN_SECONDS
        if occasion != self._scanned:
            self._scan = self._read_workspace(usage, project, asking.path)
        self._taught, self._scanned, self._asked = taught, occasion, True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())
        return usage

    async def _work(self) -> None:
        while True:
            # One request is soon followed by another, which should not find a slice in its way.
            rest, self._asked = _REST_SECONDS * self._asked, False
            await asyncio.sleep(rest)
            await self._give_way()
            await self._connection.pause()
            try:
                if not (self._usage and self._usage.learn()) and next(self._scan, True):
                    return
            except Exception as error:
                self._connection.report_server_error(error)
                self._usage = None
                return

    def _read_workspace(self, usage: Usage, project: Project, asking: Path | None) -> Iterator[None]:
        """Notes the files of this document's project that have changed, with a step for each bit of work."""
        opened, root = {buffer.path for buffer in self._buffers.values() if buffer.path}, self._workspace.root(asking)
        self._forget(usage, opened & self._read.keys())
        room, kept = MOST_BYTES, set()
        for path in _entries(_top(self._workspace.roots[root], asking)) if root else ():
            yield
            with suppress(InputError, OSError):
                if path in opened or not is_document(path) or project.excludes(path):
                    continue
                status = path.stat()
                if status.st_size <= room:
                    stamp = status.st_mtime_ns, status.st_size
                    if self._read.get(path) != stamp:
                        document = Document(project.checker, "", kind_of(path.name) or "text")
                        yield from _fill(document, split_lines(read_text(path, room)))
                        usage.note(path, document.passages(), document.checker)
                    self._read[path], room = stamp, room - status.st_size
                    kept.add(path)
        self._forget(usage, self._read.keys() - kept)
        yield

    def _forget(self, usage: Usage, paths: set[Path]) -> None:
        for path in paths:
            usage.forget(path)
            del self._read[path]


def _fill(document: Document, lines: list[str]) -> Iterator[None]:
    """Gives an empty document its lines, a few at a step. A very long line of markup, from a program, ends it."""
    for first in range(0, len(lines), _LINES_AT_ONCE):
        run = lines[first : first + _LINES_AT_ONCE]
        if document.kind != "text" and max(map(len, run)) > 5 * LONG_LINE:
            return
        document.edit(first, int(not first), run)
        yield


def _top(root: Path, path: Path | None) -> Path:
    """The folder of a document's project: a hocak.toml inside the workspace starts one."""
    inner = (folder for folder in (path.parents if path else ()) if folder.is_relative_to(root))
    return next((folder for folder in inner if os.path.lexists(folder / SETTINGS_FILE)), root)


def _entries(top: Path) -> Iterator[Path]:
    """What `check` would find under a folder, less other projects. What cannot be read teaches nothing."""
    found = entries(top, lambda problem: None, lambda entry: entry != top and os.path.lexists(entry / SETTINGS_FILE))
    return islice(found, MOST_ENTRIES)
