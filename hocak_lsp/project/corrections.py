"""The table of the fixes that a writer has accepted: a word as written and as meant on each row, for `build` to read.

It starts as CSV with a byte order mark, which a spreadsheet opens with its letters whole. Once someone has saved it in
another shape, new rows follow that: its separator, the order of its columns and its line ends.

Invariant: nothing is written through a link, since a project from someone else could point one at any file.
"""

from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.files import decode, read_bytes, require_ordinary, write_bytes
from hocak_lsp.packs.sources.columns import Role, find_header
from hocak_lsp.packs.sources.tables import find_separator, sample
from hocak_lsp.project.dictionary import MAX_WORD
from hocak_lsp.project.user import append, as_lines, changing
from hocak_lsp.text.tokens import any_word, split_lines

MAX_BYTES = 10_000_000
_HEADER = "written,meant\r\n"
_HEAD = 10_000


def is_recordable(text: object) -> bool:
    """A word, or the halves of a split one. It holds no separator, and no spreadsheet takes it for a formula."""
    if not isinstance(text, str) or len(text) > MAX_WORD:
        return False
    return text.count(" ") <= 1 and all(map(any_word().fullmatch, text.split(" ")))


def add_correction(path: Path, written: str, meant: str) -> None:
    """Appends a row, making the table if need be. It is on the disk when this returns."""
    with changing(path):
        old = decode(data := _read(path), path)
        opening = "" if old.strip() else "\ufeff" * (not data) + _HEADER
        text = old + opening
        append(path, (opening + as_lines([_row(path, text, written, meant)], after=text)).encode())


def remove_correction(path: Path, written: str, meant: str) -> None:
    """Takes out the last row that `add_correction` wrote for this pair, if it is still there."""
    with changing(path):
        if not (data := _read(path)):
            return
        row, lines = _row(path, decode(data, path), written, meant).encode(), data.splitlines(keepends=True)
        if places := [number for number, line in enumerate(lines) if line.rstrip(b"\r\n") == row]:
            del lines[places[-1]]
            write_bytes(path, b"".join(lines), replacing=data)


def _read(path: Path) -> bytes:
    require_ordinary(path)
    if path.is_symlink() or (path.is_file() and path.stat().st_nlink > 1):
        raise InputError(f"{path}: it is a link to another file; remove it, or put an ordinary file in its place")
    return read_bytes(path, MAX_BYTES) if path.exists() else b""


def _row(path: Path, table: str, written: str, meant: str) -> str:
    head = "\n".join(split_lines(table[:_HEAD]))
    separator = find_separator(head)
    header = find_header(sample(head, separator))
    if not (header and header.columns.keys() >= {Role.WRITTEN, Role.CORRECT}):
        raise InputError(f"{path}: its first row must name the columns 'written' and 'meant'")
    cells = {header.columns[Role.WRITTEN][0]: written, header.columns[Role.CORRECT][0]: meant}
    return separator.join(cells.get(column, "") for column in range(header.width))
