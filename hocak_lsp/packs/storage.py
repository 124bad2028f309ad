"""A compiled pack as one file, which is mapped into memory and never parsed.

    MAGIC, format version, header length, header checksum, data checksum     (20 + 4 × 4 bytes, little-endian)
    header: JSON with the language's facts, the `Fingerprint`, and each array's type, shape and place
    data: the arrays, each at a multiple of 64 bytes

There is no pickle in it: opening a pack from a stranger runs nothing. A user's pack is mapped from a `snapshot`.
"""

import json
import mmap
import struct
import zlib
from functools import cache
from io import BytesIO
from math import prod
from os import SEEK_END
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.files import naming
from hocak_lsp.model.numeric.arrays import Arrays
from hocak_lsp.packs.fingerprint import Fingerprint
from hocak_lsp.packs.layout import FORMAT, NewerFormatError

FILE = "pack.bin"
FIRST_FORMAT = "1"
"""In place of the code in the fingerprint of a file of format 1, which recorded none."""

_MAGIC = b"hocak-lsp pack file\n"
_PREAMBLE = struct.Struct(f"<{len(_MAGIC)}s4I")
_ALIGNMENT = 64
_ALWAYS_READ = "casual", "lexicon.table", "lexicon.traits"
_SELDOM_READ = (
    *("citations", "prediction", "marks"),
    *(f"morphology.{name}" for name in ("glossary", "bases.stem", "bases.inflection")),
)
_BLOCK, _BLOCKS = 1 << 16, 384
"""The checksum covers every block of a pack up to 24 MB, and an even sample of a larger, which so opens as quickly."""


class Compiled(NamedTuple):
    facts: dict[str, Any]
    arrays: Arrays


class UnusableError(InputError):
    """The file is missing, unreadable or damaged."""


def encode(compiled: Compiled, made_from: Fingerprint) -> bytes:
    facts, arrays = compiled
    data, places = bytearray(), {}

    def rarity(name: str) -> tuple[bool, bool, bool, str]:
        """The system brings in up to 2 MB around a page that is read, so what is read together is kept together."""
        return arrays[name].nbytes > _BLOCK, not name.startswith(_ALWAYS_READ), name.startswith(_SELDOM_READ), name

    for name in sorted(arrays, key=rarity):
        array = arrays[name]
        places[name] = array.dtype.str, array.shape, len(data)
        data += array.tobytes() + bytes(-array.nbytes % _ALIGNMENT)
    described = {"facts": facts, "fingerprint": made_from, "arrays": places, "size": len(data)}
    header = json.dumps(described, ensure_ascii=False).encode()
    header += b" " * (-(len(header) + _PREAMBLE.size) % _ALIGNMENT)
    checksum = 0
    for start in _sampled(len(data)):
        checksum = zlib.crc32(data[start : start + _BLOCK], checksum)
    return b"".join((_PREAMBLE.pack(_MAGIC, FORMAT, len(header), zlib.crc32(header), checksum), header, data))


def decode(data: bytes) -> Compiled:
    """The inverse of `encode`."""
    return _read(data, _layout(BytesIO(data), Path(FILE)))


def fingerprint(path: Path) -> Fingerprint:
    """From the header alone."""
    try:
        with path.open("rb") as file:
            return _layout(file, path).fingerprint
    except OSError as error:
        raise UnusableError(f"{path}: {error.strerror}") from error


@cache
def load_installed(path: Path) -> Compiled:
    """A file of the package is trusted to be whole and to stay as it is.

    It is mapped only once, since in a browser each map is a copy.
    """
    with naming(path), path.open("rb") as file:
        return _mapped(file, _layout(file, path))


def load(path: Path, expected: Fingerprint) -> Compiled:
    from hocak_lsp.packs.snapshot import snapshot

    with naming(path), path.open("rb") as file:  # noqa: SIM117
        with naming(f"{path}: no temporary copy of it could be made"), snapshot(file) as copy:
            layout = _layout(copy, path)
            if layout.fingerprint != expected:
                raise UnusableError(f"{path}: the pack was replaced while it was read; try again")
            if _checksum(copy, layout.start, layout.header["size"]) != layout.checksum:
                raise _damaged(path, "its data fail their checksum")
            return _mapped(copy, layout)


class _Layout(NamedTuple):
    header: dict[str, Any]
    start: int
    checksum: int

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(*self.header.get("fingerprint", (FIRST_FORMAT, str(self.checksum))))


def _layout(file: IO[bytes], path: Path) -> _Layout:
    size = file.seek(0, SEEK_END)
    file.seek(0)
    preamble = file.read(_PREAMBLE.size)
    if len(preamble) < _PREAMBLE.size or not preamble.startswith(_MAGIC):
        raise _damaged(path, "it does not begin as a pack does")
    _, version, length, header_checksum, checksum = _PREAMBLE.unpack(preamble)
    if version > FORMAT:
        raise NewerFormatError(path, version)
    text = file.read(min(length, size))
    if not text or zlib.crc32(text) != header_checksum:
        raise _damaged(path, "its header fails its checksum")
    header, start = json.loads(text), _PREAMBLE.size + length
    if size != start + header["size"]:
        raise _damaged(path, f"it has {size:,} bytes and should have {start + header['size']:,}")
    return _Layout(header, start, checksum)


def _mapped(file: IO[bytes], layout: _Layout) -> Compiled:
    return _read(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), layout)


def _read(data: bytes | mmap.mmap, layout: _Layout) -> Compiled:
    arrays = {
        name: np.frombuffer(data, dtype, prod(shape), layout.start + place).reshape(shape)
        for name, (dtype, shape, place) in layout.header["arrays"].items()
    }
    return Compiled(layout.header["facts"], arrays)


def _damaged(path: Path, cause: str) -> UnusableError:
    return UnusableError(f"{path}: the pack is damaged ({cause}); copy it again, or rebuild it with `hocak-lsp build`")


def _sampled(size: int) -> range:
    return range(0, size, _BLOCK * (size // (_BLOCK * _BLOCKS) + 1))


def _checksum(file: IO[bytes], start: int, size: int) -> int:
    """Reads the file rather than its map, which would keep every page in the process's memory."""
    checksum = 0
    for place in _sampled(size):
        file.seek(start + place)
        checksum = zlib.crc32(file.read(_BLOCK), checksum)
    return checksum
