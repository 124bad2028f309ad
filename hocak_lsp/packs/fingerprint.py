"""What a pack.bin was compiled from, and by which code. It is up to date while both are the same.

Contents are compared and not times, so a pack that is copied, unzipped or checked out of git is still up to date. The
code is known by its source, so no one has to remember to raise a version number.
"""

import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.files import read_bytes, require_ordinary
from hocak_lsp.packs.layout import LARGEST_TABLE, table_paths

COMPILING_CODE = "model/**/*.py", "text/*.py", "packs/*.py"


class Fingerprint(NamedTuple):
    code: str
    tables: str

    @classmethod
    def of(cls, tables: Mapping[str, bytes]) -> "Fingerprint":
        return cls(_code(), _checksum(tables))


def stored_tables(folder: Path) -> dict[str, bytes]:
    paths = table_paths(folder)
    for path in paths.values():
        require_ordinary(path)
    return {name: read_bytes(path, LARGEST_TABLE) for name, path in paths.items()}


@cache
def _code() -> str:
    package = Path(__file__).parents[1]
    paths = (path for pattern in COMPILING_CODE for path in package.glob(pattern))
    return _checksum({"/".join(path.parts[len(package.parts) :]): path.read_bytes() for path in paths})


def _checksum(files: Mapping[str, bytes]) -> str:
    """Line ends do not count, since git changes them on Windows."""
    crc = size = 0
    for name in sorted(files):
        data = files[name].replace(b"\r", b"")
        crc, size = zlib.crc32(data, zlib.crc32(name.encode(errors="replace"), crc)), size + len(data)
    return f"{crc:08x}{size:x}"
