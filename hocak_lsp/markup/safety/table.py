"""What programs read in a CSV or TSV file: the names of its columns, a column of keys or files, and formulas."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.canvas import names
from hocak_lsp.markup.safety.spans import Span

_KEY_COLUMNS = names("id key slug code tag tags file filename path url audio sound image picture")
_TEXT_COLUMNS = names(
    "english eng en gloss meaning translation definition word headword term text front back notes pos"
)


def held(source: str, prose: str) -> Iterator[Span]:
    first_line = source.partition("\n")[0]
    separator = max("\t;,", key=first_line.count)
    header = [set(re.split(r"[\W_]+", name.lower())) for name in first_line.split(separator)]
    if any(name & (_KEY_COLUMNS | _TEXT_COLUMNS) for name in header):
        yield 0, len(first_line)
    keys = {column for column, name in enumerate(header) if name & _KEY_COLUMNS}
    column = 0
    # The standard library's reader does not tell where a cell is.
    for cell in re.finditer(rf'(?>(?: *+"[^"]*+")*)[^{separator}\n]*+(?:(\n)|.|\Z)', source):
        if column in keys or cell[0].startswith(("=", '"=')):
            yield cell.span()
        column = 0 if cell[1] else column + 1
