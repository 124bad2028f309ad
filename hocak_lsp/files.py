"""Reading a user's file as text, and replacing it without risk to what it holds.

Every failure is an InputError that names the file and the cause.
"""

import errno
import os
import re
import stat
import sys
import time
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import DEFAULT_BUFFER_SIZE
from pathlib import Path
from typing import BinaryIO

from hocak_lsp.errors import InputError

MAX_BYTES = 64_000_000
PATIENCE = 2.0
"""How many seconds to wait for another program to close a file, on Windows."""

# Windows's error numbers: access denied, sharing violation, lock violation, unable to remove the replaced file.
_IN_USE = 5, 32, 33, 1175
_UNSUPPORTED = 1, 50, 87
_LONGEST_PATH = 259
_DRAFT = "~" if sys.platform == "win32" else "."
"""How a draft's name begins. A Samba share would make it Hidden for a dot, and renaming keeps that."""


@contextmanager
def naming(name: Path | str) -> Iterator[None]:
    """Turns the system's errors into messages about this file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {_cause(error)}") from error


def _cause(error: OSError) -> str:
    """The system's words, and what they may mean where they do not say."""
    said, name = error.strerror or str(error), str(error.filename or "")
    if error.errno in (errno.ENOENT, errno.EINVAL) and {"*", "?"} & set(name.removeprefix("\\\\?\\")):
        return "no file matches"
    if sys.platform == "win32" and name:
        if isinstance(error, PermissionError) and not error.filename2 and os.path.isdir(name):  # noqa: PTH112
            return f"{said}: it is a folder"
        if isinstance(error, PermissionError):
            return f"{said.rstrip('.')}; if another program has it open, close it there"
        if isinstance(error, FileNotFoundError) and len(os.path.abspath(name)) > _LONGEST_PATH:  # noqa: PTH100
            return f"{said}; a path of over {_LONGEST_PATH} characters needs Windows's long paths switched on"
    return said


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
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(f"{name}: saved as UTF-16, {_utf16_remedy(data)}")
    if data.endswith("\r\n".encode("utf-16-le")):
        raise InputError(f"{name}: its end is UTF-16, as PowerShell's >> adds; retype that part in an editor")
    if b"\0" in data:
        raise InputError(f"{name}: a binary file, or text saved as UTF-16; only UTF-8 text can be read")
    try:
        return data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        byte = error.object[error.start]
        raise InputError(f"{name}:{line}: not UTF-8 text (byte 0x{byte:02X}); save the file as UTF-8") from error


def _utf16_remedy(data: bytes) -> str:
    """PowerShell reads a command's UTF-8 in the console's code page, where accented letters open with ─, ├ or ┼."""
    if re.search(r"[A-Za-z][─├┼][^\x00-\x7f]|[─├┼][^\x00-\x7f][A-Za-z]", data.decode("utf-16", "replace")):
        return "with its letters garbled by PowerShell's >; run the command again with --out in place of >"
    return "as by PowerShell's > or Notepad's “Unicode”; save it as UTF-8"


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
    if sys.platform == "win32" and os.path.abspath(path).startswith("\\\\.\\"):  # noqa: PTH100
        raise InputError(f"{path}: not an ordinary file: Windows keeps that name for a device")
    with naming(path):
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path}: not an ordinary file, but a pipe or a device")


def require_writable(path: Path) -> None:
    """A read-only file is left alone, even by an administrator and though its folder would let it be replaced."""
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise InputError(f"{path}: the file is read-only")


def write_bytes(path: Path, data: bytes, replacing: bytes | None = None) -> None:
    """Creates or replaces a file in one step, keeping its permissions, attributes, owner and symlinks.

    With `replacing`, a file that no longer holds those bytes is left alone. A file with several hard links cannot be
    swapped without parting them, so it is overwritten, while a whole copy waits beside it in case that is cut short.
    """
    with naming(path):
        require_ordinary(path)
        require_writable(path)
        target = Path(os.path.realpath(path))
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise InputError(f"{path}: not an ordinary file, so it cannot be replaced")
        draft = target.with_name(f"{_DRAFT}hocak-{os.urandom(6).hex()}.tmp")

        def require_unchanged() -> None:
            if replacing is not None and target.read_bytes() != replacing:
                raise InputError(f"{path}: changed since it was read, so it was left alone")

        def swap() -> None:
            require_unchanged()
            if not (old and _replace_on_windows(draft, target)):
                draft.replace(target)

        try:
            draft.touch(0o600 if old else 0o666, exist_ok=False)
            if old:
                copy_permissions(target, draft)
            _overwrite(draft, data)
            if not old or old.st_nlink <= 1:
                patiently(swap)
                return
            require_unchanged()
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


def patiently(action: Callable[[], object]) -> None:
    """Windows renames no file that is open, and an editor's server or a virus scanner may have it for a moment."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            action()
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def copy_permissions(source: Path, copy: Path) -> None:
    """The mode, owner and group or, on Windows, attributes such as Hidden. The copy counts as changed just now."""
    import shutil

    old = source.stat()
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(copy), old.st_file_attributes | stat.FILE_ATTRIBUTE_ARCHIVE)
    else:
        with suppress(PermissionError):  # Anyone may choose among their groups; only root may give a file away.
            os.chown(copy, -1, old.st_gid)
            os.chown(copy, old.st_uid, -1)
        shutil.copystat(source, copy)
        with suppress(PermissionError):
            os.utime(copy)


def _replace_on_windows(draft: Path, target: Path) -> bool:
    """False if the system or the disk cannot. Renaming would lose the file's ACL, its streams and when it was made."""
    if sys.platform == "win32":
        import ctypes

        # With no name for the old file to wait under, a failure halfway could delete it.
        aside, ignore_merge_errors = draft.with_suffix(".old"), 2
        replace = ctypes.WinDLL("kernel32", use_last_error=True).ReplaceFileW
        if replace(str(target), str(draft), str(aside), ignore_merge_errors, None, None):
            with suppress(OSError):
                patiently(aside.unlink)
            return True
        code = ctypes.get_last_error()
        if aside.exists() and not target.exists():
            with naming(f"{target} (its old text is whole in {aside.name})"):
                patiently(lambda: aside.rename(target))
        if code not in _UNSUPPORTED:
            raise OSError(None, ctypes.FormatError(code), str(target), code)
    return False
