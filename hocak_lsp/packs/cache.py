"""A pack is its tables, and pack.bin is a cache of them. This finds one that is up to date, or makes it.

A new one goes into the pack's folder. It goes to the user's cache folder instead if that cannot be written, or if the
pack.bin there is another release's: someone who shares the folder may still be using it. Tables are never written.
A file is replaced in one step and carries its `Fingerprint`, so two processes at once need no lock.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.files import decode, naming, require_ordinary, require_writable, write_bytes
from hocak_lsp.packs import storage
from hocak_lsp.packs.fingerprint import Fingerprint, stored_tables
from hocak_lsp.packs.layout import LANGUAGE, WORDS
from hocak_lsp.packs.storage import Compiled
from hocak_lsp.packs.user_cache import make_room, user_folder

_KEPT = 12
"""How many compiled packs stay in the user's cache folder."""


class Stale(NamedTuple):
    """A pack that has to be compiled before it can be used."""

    folder: Path
    tables: dict[str, bytes]
    fingerprint: Fingerprint
    foreign: bool
    """Whether the folder has the pack.bin of another release."""
    recovered: bool
    """Whether its tables are missing, and have to be worked out from a pack.bin of format 1."""

    @property
    def message(self) -> str:
        if self.recovered:
            return (
                f"{self.folder}: the pack's tables are missing, so its words and meanings are being recovered from "
                f"{storage.FILE}. For its own morphology too, copy the whole folder that `hocak-lsp build` made"
            )
        return f"{self.folder}: compiling the pack from its tables, which is done once after an edit or an upgrade"

    def remake(self) -> Compiled:
        from hocak_lsp.packs.compiling import compile_tables
        from hocak_lsp.packs.recovery import recover_tables

        texts = {name: decode(data, self.folder / name) for name, data in self.tables.items()}
        if self.recovered:
            file = self.folder / storage.FILE
            texts = recover_tables(storage.load(file, storage.fingerprint(file))) | texts
        try:
            compiled = compile_tables(texts)
        except InputError as error:
            raise InputError(f"{self.folder}: {error}") from error
        data = storage.encode(compiled, self.fingerprint)
        for save in (self._save_for_user,) if self.foreign else (self._save_in_folder, self._save_for_user):
            with suppress(InputError, OSError):  # With nowhere to write, it is compiled at each start.
                save(data)
                break
        return storage.decode(data)

    def _save_in_folder(self, data: bytes) -> None:
        file = self.folder / storage.FILE
        require_writable(self.folder)
        if file.is_symlink() or (file.exists() and file.stat().st_nlink > 1):
            raise InputError(f"{file}: a link, so writing it would change a file elsewhere")
        # A build may have finished meanwhile.
        if Fingerprint.of(stored_tables(self.folder)) == self.fingerprint:
            write_bytes(file, data)

    def _save_for_user(self, data: bytes) -> None:
        file = _user_file(self.folder, self.fingerprint)
        make_room(file.parent, _KEPT)
        write_bytes(file, data)


def find(folder: Path) -> Compiled | Stale:
    """Raises InputError for what is no pack, is of a newer format, or has neither tables nor a usable pack.bin."""
    file = folder / storage.FILE
    with naming(folder):
        if not folder.is_dir():
            raise InputError(f"{folder}: not a pack: there is no such folder. `hocak-lsp build` makes one")
        require_ordinary(file)
        tables = stored_tables(folder)
    wanted, recovered = Fingerprint.of(tables), False
    if missing := next((name for name in (LANGUAGE, WORDS) if name not in tables), None):
        found = _only_copy(file, missing, wanted.code)
        if found.code == wanted.code:
            return storage.load(file, found)
        wanted, recovered = Fingerprint.of({**tables, file.name: found.tables.encode()}), True
    foreign = False
    for path in _places(folder, wanted):
        with suppress(storage.UnusableError):
            found = storage.fingerprint(path)
            if found == wanted:
                return storage.load(path, wanted)
            foreign |= found.code != wanted.code
    return Stale(folder, tables, wanted, foreign, recovered)


def _only_copy(file: Path, missing: str, code: str) -> Fingerprint:
    """That of a pack.bin with no tables beside it, if it is this release's or its tables can be recovered."""
    if not file.is_file():
        cause = f"it has no {missing} and no {file.name}"
        raise InputError(f"{file.parent}: not a pack: {cause}. `hocak-lsp build` makes one")
    found = storage.fingerprint(file)
    if found.code not in (code, storage.FIRST_FORMAT):
        raise InputError(
            f"{file.parent}: its {file.name} is another release's, and it has no {missing} to compile a new one from; "
            "copy the whole folder that `hocak-lsp build` made, or build it again from its sources"
        )
    return found


def _places(folder: Path, wanted: Fingerprint) -> Iterator[Path]:
    yield folder / storage.FILE
    yield _user_file(folder, wanted)


def _user_file(folder: Path, wanted: Fingerprint) -> Path:
    """One for each folder and release, so that what is taken out of a table does not stay behind in an older file."""
    return user_folder("compiled") / f"{zlib.crc32(os.fsencode(folder.resolve())):08x}-{wanted.code}.bin"
