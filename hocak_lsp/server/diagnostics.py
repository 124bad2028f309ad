"""Findings as LSP diagnostics.

LSP wants all of a document's diagnostics after every keystroke. So each line's are kept as JSON, and a report is those
bytes joined. Lines that only moved get their new numbers written into the same bytes.
"""

from collections.abc import Callable, Iterable, Sequence

import orjson

from hocak_lsp.checking.results import Finding
from hocak_lsp.server.connection import Json
from hocak_lsp.server.positions import Positions

SOURCE, NOTICE = "hocak", "fieldwork"
_NOTICE_COLUMNS = 5
_SEVERITIES = {"error": 1, "warning": 2, "information": 3, "hint": 4}


class Diagnostics:
    """One document's diagnostics of one kind. `found` gives a line's findings, and `lines` changes in place.

    `place` names a line and column as the file's own program would, or gives nothing.
    """

    def __init__(
        self,
        lines: Sequence[str],
        found: Callable[[int], Sequence[Finding]],
        positions: Positions,
        severity: str,
        place: Callable[[int, int], str] = lambda line, column: "",
    ) -> None:
        self._place = place
        self._lines, self._found, self._positions, self._severity = lines, found, positions, _SEVERITIES[severity]
        self._encoded = [b""] * len(lines)
        # The number that each line had when it was encoded, and the first line for which that may be out of date.
        self._numbers = [0] * len(lines)
        self._moved: int | None = None

    def describe(self, line: int, findings: Sequence[Finding]) -> list[Json]:
        ranges = self._positions.ranges(self._lines, [(line, f.start, f.end) for f in findings])
        messages = (f"{f.headline} ({part})" if (part := self._place(line, f.start)) else f.headline for f in findings)
        return [
            {"range": at, "severity": self._severity, "code": f.code, "source": SOURCE, "message": message}
            for f, at, message in zip(findings, ranges, messages, strict=True)
        ]

    def notice(self, line: int, message: str) -> bytes:
        """One more item for a report, about the document and not about a word."""
        [at] = self._positions.ranges(self._lines, [(line, 0, min(len(self._lines[line]), _NOTICE_COLUMNS))])
        severity = _SEVERITIES["information"]
        return orjson.dumps({"range": at, "severity": severity, "code": NOTICE, "source": SOURCE, "message": message})

    def edit(self, first: int, removed: int, added: int) -> None:
        self._encoded[first : first + removed] = [b""] * added
        self._numbers[first : first + removed] = [0] * added
        if added != removed:
            self._moved = first if self._moved is None else min(first, self._moved)

    def update(self, lines: Iterable[int]) -> None:
        """Takes in the findings of lines that were just checked."""
        for line in lines:
            findings = self._found(line)
            self._encoded[line] = orjson.dumps(self.describe(line, findings))[1:-1] if findings else b""
            self._numbers[line] = line

    def report(self) -> bytes:
        """The items of a JSON list."""
        if self._moved is not None:
            for line, encoded in enumerate(self._encoded[self._moved :], self._moved):
                if encoded:
                    # Inside a message a quote is escaped, so only positions match.
                    self._encoded[line] = encoded.replace(b'"line":%d,' % self._numbers[line], b'"line":%d,' % line)
                    self._numbers[line] = line
            self._moved = None
        return b",".join(filter(None, self._encoded))
