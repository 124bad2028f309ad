"""Work done ahead while the writer pauses, so that the next key or quick fix has less to wait for.

It is for the document that was checked last, and stops when another check ends. No result depends on it.
"""

import asyncio
from collections.abc import Awaitable, Callable

from hocak_lsp.documents.document import Document
from hocak_lsp.markup.addresses import hide_addresses
from hocak_lsp.server.buffer import Buffer

_BETWEEN_KEYS, _BETWEEN_WORDS = 0.03, 0.2
"""Seconds. The first lets the editor's requests about a key go ahead."""
_FIXES, _AT_ONCE = 100, 20
"""How many findings get their fixes ahead: a few screens' worth, some 8 ms of work at a time."""


class Pauses:
    def __init__(self, give_way: Callable[[], Awaitable[None]]) -> None:
        self._give_way, self._warm = give_way, False
        self._task: asyncio.Task[None] | None = None

    def begin(self, buffer: Buffer, document: Document) -> None:
        if self._task:
            self._task.cancel()
        self._task = asyncio.create_task(self._work(buffer, document, buffer.revision))
        # A fault is met again, and told of, when that work is asked for. asyncio would log its message, with the text.
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def _work(self, buffer: Buffer, document: Document, revision: int) -> None:
        async def undisturbed(seconds: float) -> bool:
            await asyncio.sleep(seconds)
            await self._give_way()
            return buffer.revision == revision

        if buffer.cursor and await undisturbed(_BETWEEN_KEYS):
            document.anticipate(*buffer.cursor)
        if not await undisturbed(_BETWEEN_WORDS):
            return
        if not self._warm:
            self._warm = True
            document.checker.warm_up()
            hide_addresses("a.txt")  # Its pattern is slow to compile.
        found = document.nearest_findings(buffer.cursor[0] if buffer.cursor else 0, _FIXES)
        for first in range(0, len(found), _AT_ONCE):
            if not await undisturbed(0):
                return
            document.suggestions(found[first : first + _AT_ONCE])
