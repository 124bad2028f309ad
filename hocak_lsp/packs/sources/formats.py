"""Which reader a file goes to: by its suffix and, for plain text, by what its first lines look like."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress

from hocak_lsp.files import decode, read_bytes
from hocak_lsp.markup.kinds import OFFICE_SUFFIXES, actual_kind, kind_of
from hocak_lsp.packs.sources.columns import find_header, find_layout
from hocak_lsp.packs.sources.elan import read_elan
from hocak_lsp.packs.sources.flextext import read_flextext
from hocak_lsp.packs.sources.lift import read_lift
from hocak_lsp.packs.sources.office import read_office
from hocak_lsp.packs.sources.plain import is_word_list, read_prose, read_word_list
from hocak_lsp.packs.sources.reading import NotASourceError, Reading
from hocak_lsp.packs.sources.tables import find_separator, read_table, sample
from hocak_lsp.packs.sources.toolbox import read_toolbox

_TABLES = (".csv", ".tsv", ".tab")
_FIELDWORK = {"elan": read_elan, "lift": read_lift, "flextext": read_flextext}
_HEAD = 100_000
_MAX_BYTES = 250_000_000


def read_file(reading: Reading) -> None:
    _read(reading)
    if message := reading.damage.report(reading.path):
        reading.note(message)


def _read(reading: Reading) -> None:
    suffix = reading.path.suffix.lower()
    kind = kind_of(reading.path.name)
    if suffix in _TABLES:
        text = _text(reading)
        read_table(reading, text, find_separator(text[:_HEAD]))
    elif kind in _FIELDWORK:
        _FIELDWORK[kind](reading, _text(reading))
    elif suffix in OFFICE_SUFFIXES:
        read_office(reading)
    elif suffix in (".doc", ".dot"):
        raise NotASourceError("in Word's old .doc format; save it as .docx")
    elif kind == "toolbox":
        read_toolbox(reading, _text(reading))
    elif kind == "text":
        _read_plain(reading, _text(reading))
    elif kind:
        read_prose(reading, _text(reading).split("\n"), kind)
    else:
        raise NotASourceError("not a kind of file that we read; save it as plain text, CSV or .docx")


def _text(reading: Reading) -> str:
    """The file's text, with LF for every line end."""
    data = read_bytes(reading.path, _MAX_BYTES)
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # What Excel and Notepad save as "Unicode"
        with suppress(UnicodeError):
            data = data.decode("utf-16").encode()
    if b"\0" in data and reading.path.suffix.lower() in ("", ".db"):
        raise NotASourceError("a binary file")  # a program, or an SQLite database
    return decode(data, reading.path).replace("\r\n", "\n").replace("\r", "\n")


def _read_plain(reading: Reading, text: str) -> None:
    if actual_kind("text", text[:_HEAD].split("\n")) == "toolbox":
        read_toolbox(reading, text)
    elif separator := _table_separator(text[:_HEAD]):
        read_table(reading, text, separator)
    elif is_word_list(lines := text.split("\n")):
        read_word_list(reading, lines)
    else:
        read_prose(reading, lines, "text")


def _table_separator(head: str) -> str:
    """The separator, if this is a table: spreadsheets save tab-delimited text as .txt."""
    separator = find_separator(head)
    rows = sample(head, separator)
    if 2 * sum(row.filled > 1 for row in rows) <= len(rows) or not find_layout(rows):
        return ""
    header = find_header(rows)
    return separator if separator == "\t" or (header and len(header.columns) > 1) else ""
