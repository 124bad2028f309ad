"""A unified diff of two texts that have the same lines, some changed. With nothing to align, it takes linear time."""

import re
import sys
from collections.abc import Iterator, Mapping
from itertools import groupby

from hocak_lsp.cli.terminal import BOLD, CYAN, GREEN, RED, paint, printable

CONTEXT = 2

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def unified_diff(name: str, before: str, after: str, parts: Mapping[int, list[str]]) -> Iterator[str]:
    """`parts` has the names of the places in some lines, to head their hunks."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    changed = {number for number, line in enumerate(old) if line != new[number]}
    shown = {number + offset for number in changed for offset in range(-CONTEXT, CONTEXT + 1)}
    # `patch` takes a name to end at its first space, unless a tab follows it.
    label = name + "\t" * (" " in name)
    yield paint(f"--- {label}", BOLD)
    yield paint(f"+++ {label}", BOLD)
    for is_shown, numbers in groupby(range(len(old)), shown.__contains__):
        if is_shown:
            hunk = list(numbers)
            span = f"{hunk[0] + 1},{len(hunk)}"
            heading = "; ".join(dict.fromkeys(part for number in hunk for part in parts.get(number, ()) if part))
            yield paint(f"@@ -{span} +{span} @@ {heading}".rstrip(), CYAN)
            for is_changed, run in groupby(hunk, changed.__contains__):
                lines = list(run)
                for sign, side in (("-", old), ("+", new)) if is_changed else ((" ", old),):
                    yield from (_row(sign, side[number]) for number in lines)


def _row(sign: str, line: str) -> str:
    text = sign + line.rstrip("\r\n")
    row = printable(text) if sign == " " else paint(text, RED if sign == "-" else GREEN)
    if not line.endswith(("\r", "\n")):
        return f"{row}\n\\ No newline at end of file"
    # A patch must keep CRLF to apply.
    return f"{row}\r" if line.endswith("\r\n") and not sys.stdout.isatty() else row
