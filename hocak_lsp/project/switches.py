"""The files and folders that the user has switched checking off for: a full path on each line, and # comments.

The list is kept with the user's dictionary. A hocak.toml in the folder would do the opposite of what was asked: it
marks the folder as one where Hoocąk is written, and hides the settings above it.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text, write_bytes
from hocak_lsp.project.paths import absolute, comparable, legible, real
from hocak_lsp.project.user import changing, user_folder
from hocak_lsp.text.tokens import split_lines

SWITCHES_FILE = "switched-off.txt"
MAX_BYTES = 1_000_000

_HEADING = "# hocak-lsp does not check these files and folders. Remove a line to have it checked again."

Switches = Mapping[str, Path]
"""Each path of the list, under its comparable form."""


def switches_file() -> Path:
    return user_folder() / SWITCHES_FILE


def read_switches(file: Path) -> tuple[Switches, list[str]]:
    """The list, and its first problem."""
    try:
        entries = [(number, path) for number, line in enumerate(_lines(file), 1) if (path := _entry(line))]
    except InputError as error:
        return {}, [str(error)]
    problems = [f"{file}:{n}: expected the full path of a file or folder" for n, path in entries if not path.anchor]
    return {comparable(absolute(path)): path for _, path in entries if path.anchor}, problems[:1]


def covering(switches: Switches, path: Path) -> list[Path]:
    """The entries that switch this file off, under any of its names."""
    names = dict.fromkeys([absolute(path), real(path.parent) / path.name, real(path)] if switches else ())
    keys = dict.fromkeys(comparable(place) for name in names for place in (name, *name.parents))
    return [switches[key] for key in keys if key in switches]


def switch_off(path: Path) -> None:
    file, name = switches_file(), legible(real(path))
    if [name] != split_lines(name.strip()) or "\0" in name:
        raise InputError(f"{name!r} cannot be written on a line of {file}; use the exclude setting for it")
    with changing(file):
        if Path(name) not in map(_entry, lines := _lines(file)):
            _save(file, [*(lines or [_HEADING]), name])


def switch_on(path: Path) -> list[Path]:
    """Takes out every entry that covers the file, and returns them."""
    with changing(file := switches_file()):
        lines = _lines(file)
        if removed := covering(read_switches(file)[0], path):
            keys = {comparable(absolute(entry)) for entry in removed}
            _save(file, [line for line in lines if comparable(os.path.normpath(_entry(line) or "")) not in keys])
    return removed


def _lines(file: Path) -> list[str]:
    text = read_text(file, MAX_BYTES).rstrip("\r\n") if os.path.lexists(file) else ""
    return split_lines(text) if text else []


def _entry(line: str) -> Path | None:
    text = line.strip()
    if text.startswith('"'):  # As Windows copies a path.
        text = text.strip('"')
    return Path(os.path.expanduser(text)) if text and not text.startswith("#") else None  # noqa: PTH111


def _save(file: Path, lines: list[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(file, "".join(line + os.linesep for line in lines).encode())
