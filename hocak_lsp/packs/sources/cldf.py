"""CLDF datasets: a folder of tables that refer to one another by ID.

Only forms.csv, entries.csv and examples.csv have the language's own words. The others give the names of the languages
and the meanings.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hocak_lsp.files import read_text
from hocak_lsp.packs.sources.cells import split_rows

_WORDS, _SENTENCES = ("forms.csv", "entries.csv"), "examples.csv"
_LARGEST = 250_000_000
_NAMES = "Name", "ISO639P3code", "Glottocode", "Glottolog_Name"


def is_side_table(path: Path, header: list[str]) -> bool:
    """Whether it is one of a dataset's other tables, whose cells are English or other languages' forms."""
    if header[:1] != ["ID"] or path.name in (*_WORDS, _SENTENCES):
        return False
    return any(next(_rows(path.with_name(name)), {}).keys() >= {"ID", "Language_ID"} for name in _WORDS)


def language_names(path: Path) -> dict[str, list[str]]:
    """By its ID, the name and codes of each language of the dataset that this table is in."""
    rows = _rows(path.with_name("languages.csv"))
    return {row["ID"]: [row[name] for name in _NAMES if row.get(name)] for row in rows if "ID" in row}


class Meanings:
    """Of a word list's forms, by their concepts; or of a dictionary's entries, by their senses."""

    def __init__(self, path: Path, header: list[str]) -> None:
        self._listed = "Parameter_ID" in header
        self._column = header.index("Parameter_ID") if self._listed else 0
        self._meanings: defaultdict[str, list[str]] = defaultdict(list)
        if self._listed:
            self._read(path.with_name("parameters.csv"), "ID", "Name")
        elif path.name == "entries.csv" and header[:1] == ["ID"]:
            self._read(path.with_name("senses.csv"), "Entry_ID", "Description")

    def _read(self, path: Path, key: str, meaning: str) -> None:
        for row in _rows(path):
            if row.get(key) and row.get(meaning):
                self._meanings[row[key]].append(row[meaning])

    def of(self, cells: list[str]) -> str:
        key = "".join(cells[self._column : self._column + 1])
        # With no table of concepts, an ID may say it all: 12_water.
        spelled = self._listed and not self._meanings and re.fullmatch(r"(?:\d+[_-])?([a-z][a-z _]+)", key)
        return spelled[1].replace("_", " ") if spelled else "; ".join(self._meanings.get(key, ()))


def _rows(path: Path) -> Iterator[dict[str, str]]:
    if path.is_file():
        rows = split_rows(read_text(path, _LARGEST).replace("\r\n", "\n"), ",")
        header = next(rows, None)
        yield from (dict(zip(header.cells, row.cells, strict=False)) for row in rows if header)
