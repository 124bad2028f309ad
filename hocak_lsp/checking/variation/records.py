"""What is found: plain data."""

from typing import Literal, NamedTuple

SURE = 4.0
"""The sameness of spellings that the pack lists as variants."""


class Spelled(NamedTuple):
    key: str
    uses: int
    words: tuple[str, ...]
    """The keys of the corpus's words that have this spelling."""


class VariantSet(NamedTuple):
    kind: Literal["word", "stem", "ending"]
    spellings: tuple[Spelled, ...]
    """The first is the one to keep."""
    sameness: float
    """Roughly, ln of the odds that they are one word and not two."""
    doubt: float = 0
    """The checker's log odds that one of the others is an error."""

    @property
    def is_doubtful(self) -> bool:
        """They may well be different words."""
        return self.sameness < SURE / 4
