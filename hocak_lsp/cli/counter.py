"""How far a run through many files has got, on one line of a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class FileCounter:
    def __init__(self) -> None:
        self.read = self.total = 0

    @contextmanager
    def showing(self, doing: str) -> Iterator[None]:
        """Shows the count for as long as this lasts. Nothing else may be printed meanwhile."""
        line = f"{doing} {self.read:,} of {self.total:,} files…"
        shown = self.total > 1 and sys.stderr.isatty()
        if shown:
            print(line, end="\r", file=sys.stderr, flush=True)
        try:
            yield
        finally:
            if shown:  # With spaces, since an old Windows console takes no escape codes.
                print(" " * len(line), end="\r", file=sys.stderr, flush=True)
