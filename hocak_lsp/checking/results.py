"""What the checker returns: plain data. Columns count code points from 0, and ends are exclusive."""

from typing import NamedTuple

_SURE = 0.9


class Finding(NamedTuple):
    """A flagged stretch of one line: a word, or the two halves of a wrongly split one."""

    start: int
    end: int
    word: str
    code: str
    """The kind of error, such as missing-ogonek."""
    message: str
    language: str
    """The code of the language that the word was taken for: win, en."""


class Suggestion(NamedTuple):
    text: str
    """In the writer's capitals and apostrophe shape."""
    attested: bool
    """False for a form that no source or dictionary has. It must be marked wherever it is shown."""
    confidence: float
    """The probability that this is what the writer meant."""
    reason: str
    """What differs from the word as typed: "missing ogonek: ą"."""


class Completion(NamedTuple):
    start: int
    """The text replaces the line from here to the cursor."""
    text: str
    attested: bool
    meaning: str


class Conversion(NamedTuple):
    """What one word becomes in another spelling."""

    line: int
    start: int
    end: int
    written: str
    text: str
    attested: bool
    guessed: bool
    """False where nothing was lost in the spelling that it was written in."""
    confidence: float
    alternatives: tuple[str, ...]

    @property
    def uncertain(self) -> bool:
        return self.guessed and (self.confidence < _SURE or not self.attested)


class Explanation(NamedTuple):
    word: str
    accepted: bool
    lines: tuple[str, ...]
    """Plain text, a statement a line. It can quote a user's sources, so it is never markup."""
