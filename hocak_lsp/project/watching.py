"""Notices that files have changed, by comparing each one's stamp with the one that it had when it was read."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

Stamp = tuple[int, int, int, int] | None
"""What changes when a file does. None for a file that is not there."""


class Watch:
    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp] = {}
        self._waiting: list[Path] = []

    def look(self, path: Path) -> Stamp:
        """Called before a file is read, so that a change during the reading is noticed."""
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)
        return self._stamps[path]

    def changed(self, paths: Iterable[Path] | None = None) -> bool:
        """Whether any file that was looked at has changed, or any of these."""
        stamps = self._stamps
        return any(path in stamps and _stamp(path) != stamps[path] for path in (stamps if paths is None else paths))

    def in_turn(self, most: int) -> list[Path]:
        """The next few files. Asked again and again, it comes round to each."""
        waiting = self._waiting or list(self._stamps)
        self._waiting = waiting[most:]
        return waiting[:most]

    def clear(self) -> None:
        self._stamps.clear()


def _stamp(path: Path) -> Stamp:
    # A link that leads nowhere is there all the same, so that reading it fails with a message.
    for read in (os.stat, os.lstat) if os.path.lexists(path) else ():
        with suppress(OSError):
            status = read(path)
            return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return None
