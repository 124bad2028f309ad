"""The files under the paths given, their names, and the patterns that pick among them."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.files import naming
from hocak_lsp.markup.kinds import LOCK_PREFIX
from hocak_lsp.packs import storage
from hocak_lsp.packs.destination import pack_files
from hocak_lsp.packs.layout import LANGUAGE
from hocak_lsp.text.orthography import composed

_HIDDEN = (".", LOCK_PREFIX)
_NAMES_SHOWN = 10


class File(NamedTuple):
    path: Path
    name: str
    """The same on every system: composed, with forward slashes."""
    folder: str | None
    """The name of the folder that was given, if it was found in one."""


def list_files(paths: Sequence[Path]) -> list[File]:
    """Each file once, however many paths or links lead to it."""
    files: dict[Path, File] = {}
    for path in paths:
        with naming(path):
            if path.is_dir():
                folder, own = composed(path.resolve().name), set(pack_files(path)) if _is_pack(path) else set()
                walked = (p for p in _walk(path, set()) if p not in own)
                found = [File(p, composed(p.relative_to(path).as_posix()), folder) for p in walked]
            else:
                path.stat()
                found = [] if path.name.startswith(LOCK_PREFIX) else [File(path, composed(path.name), None)]
        for file in sorted(found, key=lambda file: file.name):
            files.setdefault(file.path.resolve(), file)
    return list(files.values())


def select(files: Sequence[File], pattern: str) -> list[File]:
    """The files whose path ends in the pattern, or that lie in a subfolder whose path does."""
    glob = composed(Path(pattern).as_posix())
    chosen = [file for file in files if glob != "." and _matches(file, glob)]
    if not chosen:
        names = list(dict.fromkeys(file.name for file in files))
        shown = ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
        raise InputError(f"no source matches '{pattern}'; the sources are: {shown or 'none'}")
    return chosen


def _matches(file: File, glob: str) -> bool:
    path = PurePosixPath(composed(file.path.as_posix()))
    return file.name == glob or any(part.match(glob) for part in (path, *path.parents[: file.name.count("/")]))


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Its files, less hidden ones and those of packs."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_HIDDEN):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen and not _is_pack(path):
            yield from _walk(path, seen)


def _is_pack(folder: Path) -> bool:
    return (folder / storage.FILE).exists() or (folder / LANGUAGE).exists()
