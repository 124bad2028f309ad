"""Records the quick fixes that a writer accepts, where the setting `record` asks for that.

Such a fix carries a command, which LSP has the editor run once it has made the edit. The pair is written at once, so
that no crash loses it. No message tells of an undo, so the fix's line is watched: if it comes to read as it did before
the fix, the row is taken out again.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcInvalidParams

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.messages import HOUSE_STYLE, SPELLING_SYSTEM
from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.errors import InputError
from hocak_lsp.project.corrections import add_correction, is_recordable, remove_correction
from hocak_lsp.project.paths import legible
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Connection

_BY_RULE = HOUSE_STYLE, "forbidden", SPELLING_SYSTEM
_WATCHED = 20
"""How many of the latest fixes can be undone."""


@dataclass(eq=False)
class _Fix:
    buffer: Buffer
    line: int
    before: str
    """The fingerprint of its line before the edit."""
    table: Path
    pair: tuple[str, str]
    made: bool = False
    """Whether the edit has been seen. An editor may hold its changes back until after the command."""


def command_arguments(checker: Checker, buffer: Buffer, line: int, finding: Finding, fix: Suggestion) -> list[object]:
    """What the fix's command is to be given: nothing, if it would not teach how the language is misspelled."""
    # Keys are in the pack's own spelling, whichever system the writer uses.
    written, meant = checker.orthography.keys([finding.word, fix.text])
    if finding.language != checker.pack.language.code or finding.code in _BY_RULE or written == meant:
        return []
    if not (is_recordable(written) and is_recordable(meant)):
        return []
    return [buffer.uri, written, meant, line, _fingerprint(buffer.lines, line)]


class Recorder:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._recent: deque[_Fix] = deque(maxlen=_WATCHED)
        self._told: set[str] = set()

    def record(self, buffer: Buffer, written: str, meant: str, line: int, before: str) -> None:
        if not (is_recordable(written) and is_recordable(meant) and isinstance(line, int) and line >= 0):
            raise JsonRpcInvalidParams("expected the arguments that a quick fix gives")
        # The setting may have changed since the fix was offered.
        if not (buffer.project and buffer.project.settings.record):
            return
        table = buffer.project.corrections
        try:
            add_correction(table, written, meant)
        except InputError as error:
            self._tell_once(f"Your fixes are not being recorded: {error}", MessageType.Warning)
            return
        self._tell_once(f"The two words of each fix that you choose are recorded in {legible(table)}", MessageType.Info)
        self._recent.append(_Fix(buffer, line, before, table, (written, meant)))
        buffer.on_change = self._look
        self._look(buffer)

    def _look(self, buffer: Buffer) -> None:
        undone_lines = set()
        for fix in [fix for fix in self._recent if fix.buffer is buffer]:
            as_before = _fingerprint(buffer.lines, fix.line) == fix.before
            # Several undos may arrive as one change, and those of a line's later fixes come before that of its first.
            if (as_before and fix.made) or fix.line in undone_lines:
                undone_lines.add(fix.line)
                self._withdraw(fix)
            fix.made |= not as_before

    def _withdraw(self, fix: _Fix) -> None:
        self._recent.remove(fix)
        try:
            remove_correction(fix.table, *fix.pair)
        except InputError as error:
            self._tell_once(f"A fix that you undid is still recorded: {error}", MessageType.Warning)

    def _tell_once(self, message: str, kind: MessageType) -> None:
        if message not in self._told:
            self._told.add(message)
            self._connection.tell(message, kind)


def _fingerprint(lines: Sequence[str], line: int) -> str:
    """With the number of lines, so that a like line which moves into this one's place is not taken for it."""
    return f"{hash((*lines[line : line + 1], len(lines))):x}"
