"""Keeps the user's own files out of AppData where Python comes from the Microsoft Store.

Windows sends what such a Python creates in AppData to a private folder. No editor finds it there, nor any other Python,
and it is deleted when that Python is uninstalled. So from the time that one has been used, every Python of this user
takes a folder in the home folder instead, and brings into it what it finds in the old places.

Invariant: no old file is deleted. Once its lines are in the new one, it is renamed.
"""

import sys
from codecs import BOM_UTF8
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath

from hocak_lsp.errors import InputError
from hocak_lsp.files import read_bytes, write_bytes

_PRIVATE = "Packages/PythonSoftwareFoundation.*/LocalCache/Roaming"
"""Under the local AppData, one for each release of Python."""
_MOVED = ".moved"


def lasting_folder(usual: Path, lasting: Path, local: Path) -> Path:
    """`usual`, in the roaming AppData, or `lasting`. `local` is the local AppData."""
    try:
        private = sorted(local.glob(f"{_PRIVATE}/{usual.name}"))
        if not (private or lasting.is_dir() or "WindowsApps" in PureWindowsPath(sys.base_prefix).parts):
            return usual
        lasting.mkdir(parents=True, exist_ok=True)
    except OSError:
        return usual
    # The private ones come first, since a Store Python sees its own in place of those in `usual`.
    for folder in (*private, usual):
        with suppress(OSError):
            for old in () if folder.samefile(lasting) else sorted(folder.iterdir()):
                with suppress(OSError, InputError):  # It is tried again at the next start.
                    if old.is_file() and old.suffix != _MOVED:
                        _merge(read_bytes(old), lasting / old.name)
                        old.rename(_free(old, _MOVED))
    return lasting


def _merge(data: bytes, file: Path) -> None:
    """Adds the lines that the file lacks. Each of our files is a list of lines."""
    if not file.exists():
        write_bytes(file, data)
    elif b"\0" in (present := read_bytes(file)) + data:  # UTF-16 cannot be mixed in.
        if present != data:
            write_bytes(_free(file, ".other"), data)
    else:
        known = set(_lines(present))
        if new := b"".join(line + b"\r\n" for line in _lines(data) if line not in known):
            gap = b"\r\n" if known and not present.endswith(b"\n") else b""
            write_bytes(file, present + gap + new, replacing=present)


def _lines(data: bytes) -> list[bytes]:
    return data.removeprefix(BOM_UTF8).splitlines()


def _free(file: Path, mark: str) -> Path:
    """A name beside the file that nothing has yet."""
    return next(path for n in count(1) if not (path := file.with_name(f"{file.name}.{n}{mark}")).exists())
