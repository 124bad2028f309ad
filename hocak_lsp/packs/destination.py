"""The folder that a build writes to. If it is about to lose what only it has, the old pack is first copied beside it.

That is a table with someone's edits, or the words of a source that the new pack lacks. The copy is not put inside the
pack, since the pack may be handed on, and the copy may have what was meant to be taken out.
"""

import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.files import copy_permissions, naming, read_bytes
from hocak_lsp.packs import storage
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import LANGUAGE, LARGEST_TABLE, PATTERNS, TABLES, WORDS, matching
from hocak_lsp.packs.ledger import LEDGER, Ledger, digest, revisions
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.writing import write_pack

CREDITS = "credits.txt"


def pack_files(folder: Path) -> list[Path]:
    """The files of a pack's folder that are the pack."""
    patterns = *PATTERNS, *TABLES, LEDGER, CREDITS, storage.FILE
    return [path for path in matching(folder, *patterns).values() if path.is_file()]


class Destination:
    def __init__(self, out: Path) -> None:
        with naming(out):
            names = {path.name for path in out.iterdir() if not path.name.startswith(".")} if out.exists() else set()
        if names and LANGUAGE not in names:
            cause = (
                f"has a {storage.FILE} but no tables" if storage.FILE in names else "has other files and is not a pack"
            )
            raise InputError(f"{out}: the folder {cause}; choose a new or empty one")
        self._out, self._tables, self.ledger = out, _tables(out), Ledger()
        with suppress(KeyError, InputError):  # With no ledger, every table may have been edited.
            self.ledger = Ledger.parse(self._tables.pop(LEDGER))
        self.edited = {name for name, text in self._tables.items() if self.ledger.untouched.get(name) != digest(text)}

    def is_at(self, folder: Path | None) -> bool:
        return bool(folder and self._out.exists() and folder.samefile(self._out))

    def write(
        self,
        facts: Facts,
        base: Measured,
        tables: Mapping[str, str],
        ledger: Ledger,
        compiled: storage.Compiled,
        keep: bool,
    ) -> Path | None:
        """Gives the folder in which the old pack was kept, if it had to be or `keep` asks for it."""
        # The old tables as the build understood them: without comments, further columns or file names.
        carried = dict(facts.tables) if self.is_at(facts.folder) else {}
        if extended := self.is_at(base.folder):
            carried |= base.tables()
        same = {name for name, text in tables.items() if self._tables.get(name) == text}
        if not base.file_names:
            same |= {name for name in self._tables if name in TABLES and carried.get(name) == tables.get(name, "")}
        if self.is_at(facts.folder):
            carried |= {name: self._tables[name] for name in facts.tables.keys() & self._tables.keys()}

        keep |= any(not _lines(self._tables[name]) <= _lines(carried.get(name, "")) for name in self.edited - same)
        keep |= not extended and len(revisions(self.ledger.shares, ledger.shares)) < len(self.ledger.shares)
        keep |= WORDS not in self._tables and (self._out / storage.FILE).exists()
        now = _tables(self._out)
        now.pop(LEDGER, "")
        keep |= now != self._tables  # Someone edited a table while the build ran.

        untouched = {name: digest(text) for name, text in tables.items() if name not in self.edited & carried.keys()}
        written = {name: text for name, text in tables.items() if name not in same or now != self._tables}
        written[LEDGER] = replace(ledger, untouched=untouched).text()
        copy = self._copy() if keep and self._tables else None
        write_pack(self._out, written, compiled, now.keys() - tables.keys() - same)
        return copy

    def _copy(self) -> Path:
        out = self._out.resolve()
        copy = next(path for n in count(1) if not (path := out.with_name(f"{out.name}.before-{n}")).exists())
        with naming(f"{copy} (where the old pack was to be kept)"):
            _make_like(out, copy)
            for path in pack_files(out):
                (copy / path.relative_to(out)).parent.mkdir(exist_ok=True)
                shutil.copy2(path, copy / path.relative_to(out))
        return copy


def _make_like(model: Path, folder: Path) -> None:
    """Makes an empty folder that is open to the same people. On Windows, one keeps the ACL of where it was made."""
    if sys.platform == "win32":
        (inner := model / folder.name).mkdir()
        try:
            inner.rename(folder)
        except OSError:
            inner.rmdir()
            raise
    else:
        folder.mkdir()
        copy_permissions(model, folder)


def _tables(folder: Path) -> dict[str, str]:
    """Even those that are no longer text, which a new pack may replace."""
    paths = (path for path in pack_files(folder) if path.name not in (CREDITS, storage.FILE))
    return {
        p.relative_to(folder).as_posix(): read_bytes(p, LARGEST_TABLE).decode("utf-8-sig", "replace") for p in paths
    }


def _lines(text: str) -> set[str]:
    return {line.rstrip() for line in text.splitlines()} - {""}
