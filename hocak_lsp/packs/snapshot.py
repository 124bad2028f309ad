"""A copy of a user's pack.bin that no one else writes to, for mapping into memory.

A map of the file itself would change under us when it is overwritten, kill the process when it is cut short, and on
Windows stop its replacement. Reading it all would keep in memory the many pages that are never used. So the copy is a
temporary file, which goes when its map does. A large pack takes too long to copy at each start: its copy is kept.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from hocak_lsp.errors import InputError
from hocak_lsp.packs.user_cache import make_room, user_folder

LARGE = 64_000_000
_KEPT = 3
"""How many copies of large packs stay in the cache."""


def snapshot(file: IO[bytes]) -> IO[bytes]:
    """The copy, open for reading."""
    if os.fstat(file.fileno()).st_size > LARGE:
        with suppress(OSError):  # With no cache to write to, it is copied each time.
            return _cached(file)
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    _copy(file, copy)
    return copy


def _cached(file: IO[bytes]) -> IO[bytes]:
    folder = user_folder("packs")
    kept = folder / _version(file)
    if not kept.exists():
        make_room(folder, _KEPT)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            _copy(file, draft)
            os.fsync(draft.fileno())
        Path(draft.name).replace(kept)
    return kept.open("rb")


def _copy(file: IO[bytes], copy: IO[bytes]) -> None:
    before = _version(file)
    file.seek(0)
    shutil.copyfileobj(file, copy)
    copy.flush()
    if _version(file) != before:
        raise InputError(f"{file.name}: the pack was being written while it was read; try again")


def _version(file: IO[bytes]) -> str:
    """Differs once the file has been written to or replaced. Its first bytes hold its checksums."""
    status = os.fstat(file.fileno())
    file.seek(0)
    return f"{status.st_ino:x}-{status.st_size:x}-{status.st_mtime_ns:x}-{file.read(36)[-8:].hex()}"
