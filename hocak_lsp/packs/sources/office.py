"""Word and OpenDocument files, with their tracked changes accepted.

A table whose header names its columns is read as any other table. The rest is prose or, in a document with no table,
perhaps a word list.
"""

import csv
from collections import defaultdict
from io import StringIO

from hocak_lsp.files import read_bytes
from hocak_lsp.office import OfficeFile
from hocak_lsp.packs.sources.columns import find_header, find_layout
from hocak_lsp.packs.sources.plain import is_word_list, read_prose, read_word_list
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.tables import read_table, sample

_MOST_COLUMNS = 64
"""Word's own limit."""


def read_office(reading: Reading) -> None:
    file = OfficeFile(read_bytes(reading.path), str(reading.path))
    if (written := file.as_written()) != file.lines:
        reading.source.tracked = written, file.lines
    tables, taken = _tables(file), set()
    for number, text in tables.items():
        rows = sample(text, "\t")
        if (header := find_header(rows)) and len(header.columns) > 1 and find_layout(rows):
            read_table(reading, text, "\t")
            taken.add((number,))
    rest = [line for number, line in enumerate(file.lines) if file.cell(number)[:1] not in taken]
    # A table of words and their meanings would look like a list, half of it English.
    if not tables and is_word_list(rest):
        read_word_list(reading, rest)
    else:
        read_prose(reading, rest, "text")


def _tables(file: OfficeFile) -> dict[int, str]:
    """Each table by its number, as tab-separated text."""
    tables: defaultdict[int, defaultdict[int, defaultdict[int, list[str]]]]
    tables = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for number, line in enumerate(file.lines):
        if cell := file.cell(number):
            table, row, column = cell
            tables[table][row][min(column, _MOST_COLUMNS)] += line.split()
    texts = {}
    for table, rows in tables.items():
        writer = csv.writer(out := StringIO(), delimiter="\t", lineterminator="\n")
        writer.writerows([" ".join(cells[n]) for n in range(1, max(cells) + 1)] for cells in rows.values())
        texts[table] = out.getvalue()
    return texts
