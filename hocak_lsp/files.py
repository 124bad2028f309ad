"""Reading a user's file as text, and replacing it without risk to what it holds.

Every failure is an InputError that names the file and the cause.
"""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import DEFAULT_BUFFER_SIZE
from pathlib import Path
from typing import BinaryIO

from hocak_lsp.errors import InputError

MAX_BYTES = 64_000_000


@contextmanager
def naming(name: Path | str) -> Iterator[None]:
    """Turns the system's errors into messages about this file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The UTF-8 text of a file of at most `limit` bytes, without its byte order mark. Line ends stay as they are."""
    require_ordinary(path)
    return decode(read_bytes(path, limit), path)


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """What a file holds, or what comes through a pipe such as the shell's <(…)."""
    with naming(path):
        if sys.platform != "win32" and path.is_fifo():
            # Opened in the usual way, a pipe that nothing writes to would be waited on for ever.
            with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
                os.set_blocking(stream.fileno(), True)
                if data := read_stream(stream, path, limit):
                    return data
            raise InputError(f"{path}: a pipe that nothing is writing to")
        require_ordinary(path)
        with path.open("rb") as stream:
            return read_stream(stream, path, limit)


def read_stream(stream: BinaryIO, name: Path | str, limit: int = MAX_BYTES) -> bytes:
    # A small read first, since asking for the whole limit reserves that much memory for every small file.
    data = stream.read(DEFAULT_BUFFER_SIZE)
    if len(data) == DEFAULT_BUFFER_SIZE:
        data += stream.read(limit)
    if len(data) > limit:
        raise InputError(f"{name}: too large: the limit is {limit:,} bytes")
    return data


def decode(data: bytes, name: Path | str, errors: str = "strict") -> str:
    if b"\0" in data:
        raise InputError(f"{name}: a binary file, or text saved as UTF-16; only UTF-8 text can be read")
    try:
        return data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        byte = error.object[error.start]
        raise InputError(f"{name}:{line}: not UTF-8 text (byte 0x{byte:02X}); save the file as UTF-8") from error


def identity(path: Path) -> object:
    """What all the names of one file have in common: its symlinks, its hard links and itself."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return path
    # Some network drives number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def require_ordinary(path: Path) -> None:
    """A pipe or a device may never answer. A file that is missing is left for its reader to report."""
    with naming(path):
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path}: not an ordinary file, but a pipe or a device")


def require_writable(path: Path) -> None:
    """A read-only file is left alone, even by an administrator and though its folder would let it be replaced."""
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise InputError(f"{path}: the file is read-only")


def write_bytes(path: Path, data: bytes, replacing: bytes | None = None) -> None:
    """Creates or replaces a file in one step, keeping its permissions, owner and symlinks.

    With `replacing`, a file that no longer holds those bytes is left alone. A file with several hard links cannot be
    swapped without parting them, so it is overwritten, while a whole copy waits beside it in case that is cut short.
    """
    with naming(path):
        require_writable(path)
        target = Path(os.path.realpath(path))
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise InputError(f"{path}: not an ordinary file, so it cannot be replaced")
        draft = target.with_name(f".hocak-{os.urandom(6).hex()}.tmp")
        try:
            draft.touch(0o600 if old else 0o666, exist_ok=False)
            if old:
                _copy_permissions(target, draft)
            _overwrite(draft, data)
            if replacing is not None and target.read_bytes() != replacing:
                raise InputError(f"{path}: changed since it was read, so it was left alone")
            if not old or old.st_nlink <= 1:
                draft.replace(target)
                return
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        with naming(f"{path} (its new text is whole in {draft.name})"):
            _overwrite(target, data)
        draft.unlink()


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b") as stream:
        stream.write(data)
        stream.truncate()
        os.fsync(stream.fileno())


def _copy_permissions(source: Path, copy: Path) -> None:
    import shutil

    if sys.platform != "win32":
        old = source.stat()
        with suppress(PermissionError):  # Anyone may choose among their groups; only root may give a file away.
            os.chown(copy, -1, old.st_gid)
            os.chown(copy, old.st_uid, -1)
    shutil.copystat(source, copy)
