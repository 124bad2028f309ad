"""Puts a pack's files into its folder, all or none. They are drafted first, in case the disk fills."""

import os
import shutil
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from hocak_lsp.files import copy_permissions, naming, patiently, require_writable, write_bytes
from hocak_lsp.packs import storage
from hocak_lsp.packs.fingerprint import Fingerprint, stored_tables
from hocak_lsp.packs.layout import is_table


def write_pack(out: Path, tables: Mapping[str, str], compiled: storage.Compiled, remove: Collection[str] = ()) -> None:
    """Other files in the folder stay, but for those to `remove`."""
    files = {name: text.encode() for name, text in tables.items()}
    after = {name: data for name, data in (stored_tables(out) | files).items() if is_table(name) and name not in remove}
    files[storage.FILE] = storage.encode(compiled, Fingerprint.of(after))
    # Not a temporary directory: on Windows, its files would stay closed to all but their owner.
    drafts = out / f".hocak-{os.urandom(6).hex()}"
    with naming(out):
        drafts.mkdir(parents=True)
        try:
            for number, (name, data) in enumerate(files.items()):
                require_writable(out / name)
                write_bytes(drafts / str(number), data)
                if (out / name).is_file():
                    copy_permissions(out / name, drafts / str(number))
        except BaseException:
            shutil.rmtree(drafts)
            raise
        moves = [(out / name, drafts / f"removed-{number}") for number, name in enumerate(remove)]
        for number, name in enumerate(files):
            if name != storage.FILE and (out / name).is_file():
                moves.append((out / name, drafts / f"old-{number}"))
            moves.append((drafts / str(number), out / name))
        _move_all(moves, drafts)


def _move_all(moves: list[tuple[Path, Path]], drafts: Path) -> None:
    """If one fails, as it does for a table that Excel has open, those before it are undone."""
    done = []
    try:
        for source, target in moves:
            with naming(target if source.parent == drafts else source):
                target.parent.mkdir(exist_ok=True)
                patiently(partial(source.replace, target))
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            patiently(partial(target.replace, source))
        shutil.rmtree(drafts)
        raise
    shutil.rmtree(drafts)
