"""What the server knows of one editor, and the task that keeps its diagnostics up to date.

Edits only mark a buffer as due. One task checks the buffer that was touched last, a slice at a time, and reports when
no slice is left and no message is waiting. So diagnostics are never older than the text that has arrived.
Small documents that are opened together are checked together.
"""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import Container, Coroutine, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcContentModified

from hocak_lsp.documents.document import Document, check_together
from hocak_lsp.documents.incremental import SLICE
from hocak_lsp.errors import InputError
from hocak_lsp.project import Project
from hocak_lsp.project.settings import SECTION
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Connection, Json
from hocak_lsp.server.pauses import Pauses
from hocak_lsp.server.positions import Positions
from hocak_lsp.server.preparing import Preparer, PreparingError
from hocak_lsp.server.status import PHANTOM, PREPARING, SWITCHED_OFF, Status
from hocak_lsp.server.workspace import Workspace, is_phantom, name_of

if TYPE_CHECKING:
    from hocak_lsp.server.learning import Learning
    from hocak_lsp.server.recording import Recorder

SETTINGS_PATIENCE = 1.0
"""How many seconds checking waits for an editor to answer a request for its settings."""
SHORT_CHECK = 0.1
"""For how many seconds a request may keep other messages waiting while its document is checked."""
_MOMENT = 0.001
"""Seconds."""
_LONG_DOCUMENT = 5_000
"""Lines."""


class Session:
    def __init__(self, pack: Path | None) -> None:
        self.connection = Connection()
        self.workspace = Workspace(pack, Preparer(self.connection, self.reconsider).open)
        self.positions = Positions()
        self.capabilities: Json = {}
        self.editor = ""
        """Its name, in lower case."""
        self.pulls = False
        """Whether the editor asks for diagnostics. If it does, we send none unasked."""
        self.buffers: dict[str, Buffer] = {}
        self._pauses = Pauses(self.give_way)
        self._due: dict[str, Buffer] = {}
        self._checking: asyncio.Task[None] | None = None
        self._asking: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._told: set[str] = set()

    @cached_property
    def learning(self) -> "Learning":
        from hocak_lsp.server.learning import Learning

        return Learning(self.connection, self.workspace, self.buffers, self.give_way)

    @cached_property
    def recorder(self) -> "Recorder":
        from hocak_lsp.server.recording import Recorder

        return Recorder(self.connection)

    def supports(self, capability: str) -> Any:
        """What the editor said under a dotted name such as workspace.configuration, or None."""
        value: Any = self.capabilities
        for name in capability.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        return value

    @property
    def resolves_edits(self) -> bool:
        """Whether the editor can ask for a code action's edit once that is chosen."""
        properties = self.supports("textDocument.codeAction.resolveSupport.properties") or ()
        return "edit" in properties and bool(self.supports("textDocument.codeAction.dataSupport"))

    @property
    def takes_actions(self) -> bool:
        """Whether a code action may be more than a command, as it may from LSP 3.8 on."""
        return self.resolves_edits or self.supports("textDocument.codeAction.codeActionLiteralSupport") is not None

    @property
    def applies_edits(self) -> bool:
        """Whether the editor can be asked to make an edit."""
        return bool(self.supports("workspace.applyEdit"))

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop holds its tasks only weakly.
        task.add_done_callback(self._tasks.discard)
        return task

    def open(self, buffer: Buffer) -> None:
        self.refresh(buffer.uri)
        self.close(buffer.uri)
        self.buffers[buffer.uri] = buffer
        buffer.use(self._place(buffer))
        self.schedule(buffer)

    def close(self, uri: str) -> None:
        self._due.pop(uri, None)
        if buffer := self.buffers.pop(uri, None):
            buffer.close()

    def schedule(self, buffer: Buffer) -> None:
        self._due.pop(buffer.uri, None)
        self._due[buffer.uri] = buffer
        if not self._checking or self._checking.done():
            self._checking = self.start(self._check())

    async def settled(self, uri: str) -> Buffer | None:
        """The buffer, once it is checked. None if it is not open."""
        while (buffer := self.buffers.get(uri)) and not buffer.settled.is_set():
            await buffer.settled.wait()
        return buffer

    async def checked(self, uri: str) -> tuple[Buffer, Document] | None:
        """For a request about the present text: it fails if that is edited while it is being checked."""
        self.refresh(uri)
        version = self.buffers[uri].version if uri in self.buffers else None
        buffer = await self.settled(uri)
        if buffer and buffer.version != version:
            raise JsonRpcContentModified
        return (buffer, document) if buffer and (document := buffer.document()) else None

    async def checked_now(self, uri: str) -> tuple[Buffer, Document] | None:
        """For a request at the cursor, which is answered ahead of the diagnostics if its check is short."""
        if not (buffer := self.buffers.get(uri)):
            return None
        deadline = time.monotonic() + SHORT_CHECK
        while not buffer.settled.is_set() and self._step(buffer):
            if time.monotonic() > deadline:
                self.schedule(buffer)
                return await self.checked(uri)
        return (buffer, document) if (document := buffer.document()) else None

    async def give_way(self) -> None:
        """Returns once no message is waiting and no check is due: squiggles come before any long work."""
        await self.connection.pause()
        while self._checking and not self._checking.done():
            await asyncio.shield(self._checking)

    async def pause(self, buffer: Buffer) -> None:
        """For a request to call between slices of its work. It fails if its text or settings changed meanwhile."""
        revision = buffer.revision
        await self.give_way()
        if buffer.revision != revision:
            raise JsonRpcContentModified

    def refresh(self, *uris: str | None) -> None:
        """Takes in any change to the dictionaries, settings files and packs of these documents."""
        if self.workspace.projects.refresh(filter(None, map(self.workspace.folder, uris))):
            self.reconsider()

    def poll(self) -> None:
        if self.workspace.projects.poll():
            self.reconsider()

    def reconsider(self, within: Iterable[Path] | None = None) -> None:
        """Finds each buffer's project anew, and checks again where that makes a difference.

        With `within`, only the unsaved buffers and those under these folders can have another.
        """
        buffers: Iterable[Buffer] = self.buffers.values()
        told = self._told
        if within is None:
            self._told = set()
        else:
            starts = tuple(map(os.path.normcase, within))
            buffers = [buffer for buffer in buffers if not buffer.location or buffer.location.startswith(starts)]
        if self.workspace.settings(next(iter(self.workspace.roots), None)):
            self._place(None, told)  # A wrong setting is worth a message before any document is open.
        # The buffer that is being typed in must stay the first to be checked.
        order = sorted(buffers, key=lambda buffer: buffer.revision)
        self.report_again([buffer for buffer in order if buffer.use(self._place(buffer, told))])

    def report_again(self, buffers: Sequence[Buffer]) -> None:
        """For diagnostics that have changed while the text has not."""
        for buffer in buffers:
            self.schedule(buffer)
        if buffers and self.pulls and self.supports("workspace.diagnostics.refreshSupport"):
            self.connection.protocol.send_request("workspace/diagnostic/refresh")

    def change_roots(self, added: list[str], removed: list[str]) -> None:
        folders = self.workspace.change_roots(added, removed)
        self._ask([*added], folders)

    def ask_settings(self) -> None:
        self._ask([None, *self.workspace.roots], None)

    def _ask(self, scopes: list[str | None], within: list[Path] | None) -> None:
        """Applies the settings that we have, and holds the checking while the editor is asked for any others."""
        self.reconsider(within)
        if not (scopes and self.supports("workspace.configuration")):
            return
        items = [{"section": SECTION} | ({"scopeUri": scope} if scope else {}) for scope in scopes]
        answer = self.connection.protocol.send_request_async("workspace/configuration", {"items": items})

        async def take() -> None:
            with suppress(Exception):  # An editor with nothing for us may answer null, or an error.
                self.workspace.pulled.update(zip(scopes, await answer, strict=False))
            self.reconsider(within)

        self._asking = self.start(_give_time(self.start(take())))

    def _place(self, buffer: Buffer | None, told: Container[str] = ()) -> Project | Status:
        """The project to check this document with, or why there is none. A problem is told once, while it lasts."""
        uri = buffer.uri if buffer else None
        if uri and is_phantom(uri):
            return PHANTOM
        try:
            project = self.workspace.project(uri)
        except PreparingError:
            return PREPARING
        except InputError as error:
            self._tell_once([str(error)], told, MessageType.Error)
            return Status.unchecked("refused", str(error))
        exclusion = project.exclusion(buffer.path if buffer else None)
        # Whoever has a dictionary open wants to hear of its faults. Whoever switched checking off does not.
        if not exclusion or exclusion.state == "excluded":
            self._tell_once(project.problems, told)
        self._tell_once(project.notices, told, MessageType.Info)
        if exclusion:
            return Status.unchecked(*exclusion)
        return SWITCHED_OFF if buffer and buffer.switched_off else project

    def _tell_once(self, news: Iterable[str], told: Container[str], kind: MessageType = MessageType.Warning) -> None:
        for message in news:
            if message not in self._told and message not in told:
                self.connection.tell(message, kind)
            self._told.add(message)

    async def _check(self) -> None:
        while self._due:
            if self._asking and not self._asking.done():
                await self._asking
            await self.connection.pause()
            if self._due:
                self._check_small_ones()
                if not self._step(buffer := next(reversed(self._due.values()))) and await self._still_done(buffer):
                    self._report(buffer)

    async def _still_done(self, buffer: Buffer) -> bool:
        """An editor takes long to read a long report, so a request that came with the edit is let in before it."""
        if len(buffer.lines) < _LONG_DOCUMENT:
            return True
        await asyncio.sleep(_MOMENT)
        await self.connection.pause()
        return self._due.get(buffer.uri) is buffer and not self._step(buffer)

    def _check_small_ones(self) -> None:
        """Checks a slice's worth of the new documents that are next, together: one call costs as much as a page."""
        buffers, room = [], SLICE
        for buffer in reversed(self._due.values()):
            if (size := buffer.unread(room)) is None:
                break
            buffers.append(buffer)
            room -= size
        if len(buffers) > 1:
            # A fault is met again, and told of, when its own document has its turn.
            with suppress(Exception):
                groups = defaultdict(list)
                for document in filter(None, map(Buffer.document, buffers)):
                    groups[document.checker].append(document)
                for documents in groups.values():
                    check_together(documents)

    def _step(self, buffer: Buffer) -> bool:
        """Does a slice of its check. False if there was none left."""
        try:
            return buffer.advance()
        except Exception as error:  # One document's fault must not stop the others from being checked.
            self.connection.report_server_error(error)
            buffer.give_up(str(error) if isinstance(error, InputError) else "an internal error: see the server's log")
            return False

    def _report(self, buffer: Buffer) -> None:
        del self._due[buffer.uri]
        self._tell_status(buffer)
        if buffer.status == PREPARING:
            return  # Its diagnostics and requests wait for the pack.
        buffer.settled.set()
        if not self.pulls:
            params = {"uri": buffer.uri, "version": buffer.version, "diagnostics": buffer.report()}
            self.connection.protocol.notify("textDocument/publishDiagnostics", params)
        if (document := buffer.document()) and not document.silent:
            self._pauses.begin(buffer, document)

    def _tell_status(self, buffer: Buffer) -> None:
        old, status = buffer.told, buffer.status
        # A refusal for size names the size, which changes with every key.
        if status == old or (buffer.refusal and old and old.state == "refused"):
            return
        buffer.told = status
        if buffer.refusal:
            self.connection.tell(f"{name_of(buffer.uri)} is not checked: {buffer.refusal}")
        if self.supports("experimental.hocakStatus"):
            self.connection.protocol.notify("hocak/status", {"uri": buffer.uri, **status._asdict()})


async def _give_time(task: asyncio.Task[None]) -> None:
    await asyncio.wait([task], timeout=SETTINGS_PATIENCE)
