"""What the scanners share: writing prose over a source text from left to right, without moving a column."""

import re
from collections.abc import Callable
from functools import cache

from hocak_lsp.text.tokens import APOSTROPHES, FILLER

JOINT = "\0"
"""Stands for markup that does not break a word, until `join_words` has seen whether it is inside one."""

_LETTER = rf"(?:[^\W\d_{APOSTROPHES}]|[\u0300-\u036f])"
_AFTER_LETTER = rf"(?<=(?:{_LETTER}|{FILLER}).)"
_PADDING = f"[{JOINT}{FILLER}]"
_INNER_JOINT = rf"{JOINT}{_AFTER_LETTER}{JOINT}*+(?=(?:[{APOSTROPHES}]{_PADDING}*+)?{_LETTER})"
_PADDED_APOSTROPHE = rf"[{APOSTROPHES}]{_AFTER_LETTER}{_PADDING}++(?={_LETTER})"


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def blank(text: str) -> str:
    """Spaces in place of everything but line ends."""
    return "\n".join([" " * len(line) for line in text.split("\n")]) if "\n" in text else " " * len(text)


def joint(source: str) -> str:
    return blank(source) if "\n" in source else JOINT * len(source)


def padded(letter: str, source: str) -> str:
    """A decoded letter, as wide as its source."""
    return blank(source) if letter.isspace() else letter.ljust(len(source), FILLER)


def join_words(prose: str) -> str:
    """Turn joints into filler inside words and into spaces elsewhere, so that no word ends in the midst of a tag."""
    prose = pattern(_INNER_JOINT).sub(lambda run: FILLER * len(run[0]), prose)
    # Within a word a letter has to follow an apostrophe, so there the padding goes first.
    prose = pattern(_PADDED_APOSTROPHE).sub(lambda run: run[0][0].rjust(len(run[0]), FILLER), prose)
    return prose.replace(JOINT, " ")


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """Compiled at first use: most documents need few of a scanner's closers."""
    return re.compile(expression)


def rewrite_near(clue: re.Pattern[str], prose: str, rewrite: Callable[[str], str]) -> str:
    """Rewrite each stretch from the space before a clue to the clue's end. A quick pattern so spares a slow one."""
    pieces: list[str] = []
    done = 0
    for found in clue.finditer(prose):
        start = max(done, prose.rfind(" ", done, found.start()), prose.rfind("\n", done, found.start()))
        pieces += prose[done:start], rewrite(prose[start : found.end()])
        done = found.end()
    return "".join(pieces) + prose[done:]


class Canvas:
    """All that is not overwritten stays prose, and every line that no construct reaches into is a cut."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._pieces: list[str] = []
        self._reaches: list[tuple[int, int]] = []
        self._absent_until: dict[str, int] = {}

    def put(self, end: int, prose: str) -> None:
        """Overwrite the text that ends at `end`."""
        start = end - len(prose)
        if start > self.position:
            self._pieces.append(self.text[self.position : start])
        self._pieces.append(prose)
        self.position = end
        if "\n" in prose:
            self.reach(start, end)

    def hide(self, start: int, end: int) -> None:
        self.put(end, blank(self.text[start:end]))

    def cover(self, sign: str) -> None:
        """Turn what was last hidden into a run of this sign, if it is on one line."""
        if "\n" not in self._pieces[-1]:
            self._pieces[-1] = sign * len(self._pieces[-1])

    def reach(self, start: int, end: int) -> None:
        """Note that the meaning of the text at `start` depends on the text up to `end`."""
        self._reaches.append((start, end))

    def find(self, start: int, end: int, closer: str, limit: int) -> re.Match[str] | None:
        """The closer of the opener between `start` and `end`, if there is one before `limit`."""
        # Remembering a failed search keeps a run of unclosed openers from taking quadratic time.
        found = None if self._absent_until.get(closer) == limit else pattern(closer).search(self.text, end, limit)
        if not found:
            self._absent_until[closer] = limit
            self.reach(start, limit)
        return found

    def close(self, start: int, end: int, closer: str, limit: int) -> None:
        """Hide an opener and all up to its closer, or the opener alone if it has none."""
        found = self.find(start, end, closer, limit)
        self.hide(start, found.end() if found else end)

    def finish(self, settle: Callable[[str], str] = str) -> tuple[str, bytearray]:
        """The prose and the cuts. `settle` rids the prose of any signs that it was covered with."""
        text = self.text
        cuts, done = bytearray(b"\1"), 0
        for start, end in sorted(self._reaches):
            if end > done:
                cuts += b"\1" * text.count("\n", done, start) + b"\0" * text.count("\n", max(start, done), end)
                done = end
        cuts += b"\1" * text.count("\n", done)
        return join_words(settle("".join(self._pieces) + text[self.position :])), cuts
