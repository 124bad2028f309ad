"""What the checker returns: plain data. Columns count code points from 0, and ends are exclusive."""

from typing import NamedTuple

from hocak_lsp.text.tokens import FILLER

_SURE = 0.9
_LONGEST_SHOWN = 40


class Finding(NamedTuple):
    """A flagged stretch of one line: a word, or the two halves of a wrongly split one."""

    start: int
    end: int
    word: str
    code: str
    """The kind of error, such as missing-ogonek."""
    message: str
    """What is wrong, without the word or its fix."""
    language: str
    """The code of the language that the word was taken for: win, en."""
    fix: str = ""
    """The spelling that the message is about, if any. The ranked fixes take a wider search, and may differ."""
    attested: bool = True
    """Whether a source or dictionary has that spelling."""
    likely: bool = True
    """False where it is only the likeliest of several."""

    @property
    def headline(self) -> str:
        """All that there is to say, for a list that does not show the text: `hąp → hąąp: long vowel: ąą`."""
        word = self.word.replace(FILLER, "")
        word = word if len(word) <= _LONGEST_SHOWN else f"{word[:_LONGEST_SHOWN]}…"
        if not self.fix:
            return f"{word}: {self.message}"
        fix = "perhaps " * (not self.likely) + self.fix + " (unattested)" * (not self.attested)
        return f"{word} → {fix}: {self.message}"


class Suggestion(NamedTuple):
    text: str
    """In the writer's capitals and apostrophe shape."""
    attested: bool
    """False for a form that no source or dictionary has. It must be marked wherever it is shown."""
    confidence: float
    """The probability that this is what the writer meant."""
    reason: str
    """What differs from the word as typed: "long vowel: ąą"."""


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
