"""Opens packs for the server. One that has to be compiled is compiled in a thread, while messages are answered."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol.types import LSPErrorCodes, MessageType
from pygls.exceptions import JsonRpcException

from hocak_lsp.errors import InputError
from hocak_lsp.packs import cache
from hocak_lsp.packs.fingerprint import Fingerprint
from hocak_lsp.packs.pack import Pack, find_pack
from hocak_lsp.server.connection import Connection


class PreparingError(JsonRpcException):
    """Not an InputError, since that would have the document checked with another pack meanwhile."""

    def __init__(self) -> None:
        super().__init__("the pack is being compiled; try again in a moment", LSPErrorCodes.RequestFailed)


class Preparer:
    def __init__(self, connection: Connection, when_ready: Callable[[], None]) -> None:
        self._connection, self._when_ready = connection, when_ready
        self._running: set[Path] = set()
        self._outcomes: dict[Path, tuple[Fingerprint, Pack | str]] = {}
        """For a pack that could not be saved, that pack; for one that could not be compiled, the reason."""

    def open(self, folder: Path) -> Pack:
        if folder in self._running:
            raise PreparingError
        found = find_pack(folder)
        if not isinstance(found, cache.Stale):
            self._outcomes.pop(folder, None)
            return Pack(*found)
        fingerprint, outcome = self._outcomes.get(folder, (None, ""))
        if fingerprint != found.fingerprint:
            self._running.add(folder)
            self._connection.tell(found.message, MessageType.Info)
            # A daemon, so that the server can exit before it is done.
            threading.Thread(target=self._compile, args=(found, asyncio.get_running_loop()), daemon=True).start()
            raise PreparingError
        if isinstance(outcome, str):
            raise InputError(outcome)
        return outcome

    def _compile(self, stale: cache.Stale, loop: asyncio.AbstractEventLoop) -> None:
        outcome: Pack | str
        try:
            outcome = Pack(*stale.remake())
        except InputError as error:
            outcome = str(error)
        except Exception as error:  # The documents that wait for it must not wait for ever.
            self._connection.report_server_error(error)
            outcome = f"{stale.folder}: the pack could not be compiled: see the server's log"
        with suppress(RuntimeError):  # The loop has ended.
            loop.call_soon_threadsafe(self._finish, stale, outcome)

    def _finish(self, stale: cache.Stale, outcome: Pack | str) -> None:
        self._running.remove(stale.folder)
        self._outcomes[stale.folder] = stale.fingerprint, outcome
        self._when_ready()
