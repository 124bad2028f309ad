r"""Keeps Toolbox's interlinear columns, which are all that ties a word to its morphemes and glosses.

A bundle is a \tx line and the lines under it whose items start where its words do. Toolbox counts columns in bytes, and
a person or a script may have counted letters, so the measure is whichever fits the bundle. A word that shrinks is
padded. One that grows takes the spare spaces after it, and when they run out the column is widened on every line.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hocak_lsp.markup.syntax import Change
from hocak_lsp.markup.toolbox import PROSE_MARKERS, TEXT_MARKERS, plain_marker

Measure = Callable[[str], int]

_MEASURES: tuple[Measure, ...] = (
    lambda text: len(text.encode(errors="surrogatepass")),
    len,
    lambda text: sum(not unicodedata.combining(letter) for letter in text),
)
_MARKER = re.compile(r"\ufeff?\\(\S++) ?")
_ANALYSIS = re.compile(r"(?:m|mb|mr|g|ge|gl|gn|p|ps)(?:_.*)?")
_ITEM = re.compile(r"(?<= )[^ ]")


class _Row(NamedTuple):
    number: int
    starts: dict[int, int]
    """For each column at which an item starts, its index in the line."""


class _Bundle(NamedTuple):
    measure: Measure
    columns: list[int]
    """Where the words of the text start, but for the first."""
    rows: list[_Row]


def keeps_words(lines: Sequence[str], change: Change) -> bool:
    """False if it would part or join words that have an analysis under them, or may, since its text is not known."""
    number, start, end, text = change
    if text and " " not in lines[number][start:end] + text:
        return True
    return not any(_ANALYSIS.fullmatch(_marker(lines[below])) for below in _lines_round(lines, number))


def realign(lines: Sequence[str], changes: Sequence[Change]) -> Iterator[Change]:
    """The spaces to add or take away, for the columns to hold after these changes."""
    by_line = defaultdict(list)
    for change in changes:
        if change[3].strip():  # Any other is padding, which is worked out again.
            by_line[change[0]].append(change)
    for numbers in dict.fromkeys(_lines_round(lines, number) for number in by_line):
        if numbers:
            yield from _padding(lines, _bundle(lines, numbers), by_line)


def _padding(lines: Sequence[str], bundle: _Bundle, changes: dict[int, list[Change]]) -> Iterator[Change]:
    rows, measure = bundle.rows, bundle.measure
    # How far each row's padding has moved it so far, and how far the columns have been moved.
    padded, widened = dict.fromkeys((row.number for row in rows), 0), 0
    for column in bundle.columns if len(rows) > 1 else ():
        gaps = []
        for number, index in ((row.number, row.starts[column]) for row in rows if column in row.starts):
            line, own = lines[number], changes.get(number, ())
            if any(start < index < end for _, start, end, _ in own):  # Two words have become one.
                continue
            growth = sum(measure(text) - measure(line[start:end]) for _, start, end, text in own if end < index)
            gaps.append((number, index, growth + padded[number], index - len(line[:index].rstrip(" ")) - 1))
        widened = max([widened, *(moved - spare for _, _, moved, spare in gaps)])
        for number, index, moved, _ in gaps:
            if spaces := widened - moved:
                padded[number] += spaces
                # Within the gap, so as not to touch the start of a word that changes too.
                yield number, index - 1 + min(spaces, 0), index - 1, " " * spaces


def _marker(line: str) -> str:
    return plain_marker(found[1]) if (found := _MARKER.match(line)) else ""


def _lines_round(lines: Sequence[str], number: int) -> range:
    """The lines of text round this one, if it is one, and those that follow up to a blank or any other prose."""
    if _marker(lines[number]) not in TEXT_MARKERS:
        return range(0)
    first, stop, seen = number, number + 1, {_marker(lines[number])}
    while first and (marker := _marker(lines[first - 1])) in TEXT_MARKERS and marker not in seen:
        first -= 1
        seen.add(marker)
    while stop < len(lines) and (marker := _marker(lines[stop])) and marker not in seen:
        if marker in PROSE_MARKERS and marker not in TEXT_MARKERS:
            break
        stop += 1
        seen.add(marker)
    return range(first, stop)


def _bundle(lines: Sequence[str], numbers: range) -> _Bundle:
    """Columns may count from the start of the line or from the end of its marker, which differ if the markers do."""
    readings = (_read(lines, numbers, measure, own) for measure in _MEASURES for own in (True, False))
    return max(readings, key=lambda bundle: sum(len(row.starts.keys() & bundle.columns) for row in bundle.rows))


def _read(lines: Sequence[str], numbers: range, measure: Measure, after_marker: bool) -> _Bundle:
    rows = []
    for number in numbers:
        line, marker = lines[number], _MARKER.match(lines[number])
        assert marker
        indices = [item.start() for item in _ITEM.finditer(line, marker.end() + 1)]
        edges = [marker.end() * after_marker, *indices]
        widths = (measure(line[start:end]) for start, end in zip(edges, indices, strict=False))
        rows.append(_Row(number, dict(zip(accumulate(widths), indices, strict=True))))
    text = [row for row in rows if _marker(lines[row.number]) in TEXT_MARKERS][-1]
    columns = list(text.starts)

    def is_aligned(row: _Row) -> bool:
        """A line of analysis may have gaps, or a slip. Any other must have an item under every word."""
        shared = len(row.starts.keys() & columns)
        if _ANALYSIS.fullmatch(_marker(lines[row.number])):
            return 2 * shared >= min(len(columns), len(row.starts))
        return shared == len(columns)

    return _Bundle(measure, columns, list(filter(is_aligned, rows)))
