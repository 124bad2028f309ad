"""Between the core's columns, which count code points, and the code units that the editor counts.

Invariant: a column survives the round trip. A position inside a character means its start, and one past the end of a
line or of the text means that end.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from hocak_lsp.server.connection import Json

_WIDTHS: dict[str, Callable[[str], int]] = {
    "utf-8": lambda text: len(text.encode("utf-8", "surrogatepass")),
    "utf-16": lambda text: len(text.encode("utf-16", "surrogatepass")) // 2 - 1,  # Less the byte order mark.
    "utf-32": len,
}


def is_range(given: object) -> bool:
    match given:
        case {"start": {"line": int(), "character": int()}, "end": {"line": int(), "character": int()}}:
            return True
    return False


class Positions:
    def __init__(self, offered: Iterable[str] = ()) -> None:
        """Takes the editor's favourite encoding."""
        self.encoding = next((name for name in offered if name in _WIDTHS), "utf-16")
        self._width = _WIDTHS[self.encoding]

    def place(self, lines: Sequence[str], position: Json) -> tuple[int, int]:
        """The line and column of an LSP position."""
        number, units = max(position["line"], 0), max(position["character"], 0)
        if number >= len(lines):
            return len(lines) - 1, len(lines[-1])
        line = lines[number]
        column = min(units, len(line))
        excess = self._width(line[:column]) - units
        while excess > 0:
            step = max(excess // 4, 1)  # No character is wider than four units, so this cannot overshoot.
            column -= step
            excess -= self._width(line[column : column + step])
        return number, column

    def ranges(self, lines: Sequence[str], spans: Iterable[tuple[int, int, int]]) -> Iterator[Json]:
        """The LSP range of each (line, start, end). Spans that are in order cost one pass over their lines."""
        last = column = units = -1
        for number, start, end in spans:
            if number != last or start < column:
                last, column, units = number, 0, 0
            line = lines[number]
            begins = units + self._width(line[column:start])
            column, units = end, begins + self._width(line[start:end])
            yield {"start": {"line": number, "character": begins}, "end": {"line": number, "character": units}}
