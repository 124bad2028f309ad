"""A compiled pack as one file, which is mapped into memory and never parsed.

    MAGIC, format version, header length, header checksum, data checksum     (20 + 4 × 4 bytes, little-endian)
    header: JSON with the language's facts, and each array's type, shape and place
    data: the arrays, each at a multiple of 64 bytes

There is no pickle in it: opening a pack from a stranger runs nothing. A user's pack is mapped from a `snapshot`.
"""

import json
import mmap
import struct
import zlib
from math import prod
from os import SEEK_END
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.files import naming
from hocak_lsp.model.numeric.arrays import Array, Arrays

FORMAT = 1
FILE = "pack.bin"

_MAGIC = b"hocak-lsp pack file\n"
_PREAMBLE = struct.Struct(f"<{len(_MAGIC)}s4I")
_ALIGNMENT = 64
_ALWAYS_READ = "casual", "lexicon.table", "lexicon.traits"
_SELDOM_READ = (
    *("citations", "prediction", "lexicon.letters", "marks"),
    *(f"morphology.{name}" for name in ("glossary", "bases.stem", "bases.inflection")),
)
_BLOCK, _BLOCKS = 1 << 16, 384
"""The checksum covers every block of a pack up to 24 MB, and an even sample of a larger, which so opens as quickly."""


def encode(facts: dict[str, Any], arrays: Arrays) -> bytes:
    data, places = bytearray(), {}

    def rarity(name: str) -> tuple[bool, bool, bool, str]:
        """The system brings in up to 2 MB around a page that is read, so what is read together is kept together."""
        return arrays[name].nbytes > _BLOCK, not name.startswith(_ALWAYS_READ), name.startswith(_SELDOM_READ), name

    for name in sorted(arrays, key=rarity):
        array = arrays[name]
        places[name] = array.dtype.str, array.shape, len(data)
        data += array.tobytes() + bytes(-array.nbytes % _ALIGNMENT)
    header = json.dumps({"facts": facts, "arrays": places, "size": len(data)}, ensure_ascii=False).encode()
    header += b" " * (-(len(header) + _PREAMBLE.size) % _ALIGNMENT)
    checksum = 0
    for start in _sampled(len(data)):
        checksum = zlib.crc32(data[start : start + _BLOCK], checksum)
    return b"".join((_PREAMBLE.pack(_MAGIC, FORMAT, len(header), zlib.crc32(header), checksum), header, data))


def load(path: Path, *, installed: bool = False) -> tuple[dict[str, Any], dict[str, Array]]:
    """The facts and the arrays. Only an `installed` file is trusted to be whole and to stay as it is."""
    with naming(path), path.open("rb") as file:
        layout = _layout(file, path)
        if installed:
            return _mapped(file, layout)
        from hocak_lsp.packs.snapshot import snapshot

        with naming(f"{path}: no temporary copy of it could be made"), snapshot(file) as copy:
            # The file may have changed since its header was read.
            layout = _layout(copy, path)
            if _checksum(copy, layout.start, layout.header["size"]) != layout.checksum:
                raise _damaged(path, "its data fail their checksum")
            return _mapped(copy, layout)


class _Layout(NamedTuple):
    header: dict[str, Any]
    start: int
    checksum: int


def _layout(file: IO[bytes], path: Path) -> _Layout:
    size = file.seek(0, SEEK_END)
    file.seek(0)
    preamble = file.read(_PREAMBLE.size)
    if len(preamble) < _PREAMBLE.size or not preamble.startswith(_MAGIC):
        raise _damaged(path, "it does not begin as a pack does")
    _, version, length, header_checksum, checksum = _PREAMBLE.unpack(preamble)
    if version > FORMAT:
        raise InputError(f"{path}: the pack is of format {version}, newer than this release reads; upgrade hocak-lsp")
    text = file.read(min(length, size))
    if not text or zlib.crc32(text) != header_checksum:
        raise _damaged(path, "its header fails its checksum")
    header, start = json.loads(text), _PREAMBLE.size + length
    if size != start + header["size"]:
        raise _damaged(path, f"it has {size:,} bytes and should have {start + header['size']:,}")
    return _Layout(header, start, checksum)


def _mapped(file: IO[bytes], layout: _Layout) -> tuple[dict[str, Any], dict[str, Array]]:
    data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return layout.header["facts"], {
        name: np.frombuffer(data, dtype, prod(shape), layout.start + place).reshape(shape)
        for name, (dtype, shape, place) in layout.header["arrays"].items()
    }


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path}: the pack is damaged ({cause}); copy it again, or rebuild it with `hocak-lsp build`")


def _sampled(size: int) -> range:
    return range(0, size, _BLOCK * (size // (_BLOCK * _BLOCKS) + 1))


def _checksum(file: IO[bytes], start: int, size: int) -> int:
    """Reads the file rather than its map, which would keep every page in the process's memory."""
    checksum = 0
    for place in _sampled(size):
        file.seek(start + place)
        checksum = zlib.crc32(file.read(_BLOCK), checksum)
    return checksum
