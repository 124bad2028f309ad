"""What a rule names, by how it is written: a word (eja), an ending (-kjane), or letters (ň, -sh-)."""

from enum import Enum, auto
from typing import NamedTuple

from hocak_lsp.text.orthography import composed, unmarked

HYPHEN = "-"


class Kind(Enum):
    WORD = auto()
    ENDING = auto()
    LETTERS = auto()


class Preference(NamedTuple):
    kind: Kind
    old: str
    new: str
    """These two are keys, with no hyphen at either end."""
    left: str
    right: str
    """These two are as the dictionary has them."""

    @classmethod
    def of(cls, old: str, new: str, left: str, right: str) -> "Preference":
        return cls(kind_of(left, right), old.strip(HYPHEN), new.strip(HYPHEN), left, right)

    @property
    def written(self) -> str:
        return f"{self.left} → {self.right}"

    @property
    def is_for_word(self) -> bool:
        return self.kind == Kind.WORD

    @property
    def looks_like_letters(self) -> bool:
        """One letter for a pair or for itself with a diacritic, or a pair for one: sh → š."""
        return len(self.old) + len(self.new) <= 3 and len(set(self.old + self.new)) > 1


class Change(NamedTuple):
    """Some letters of a word, and what takes their place."""

    start: int
    end: int
    text: str

    def made_in(self, word: str) -> str:
        return word[: self.start] + self.text + word[self.end :]


def kind_of(left: str, right: str) -> Kind:
    """A lone letter may be a word, so `e → ee` and `u → ų` are rules for words. `ň → r` and `š → sh` are not."""
    if left.startswith(HYPHEN):
        return Kind.LETTERS if left.endswith(HYPHEN) else Kind.ENDING
    old, new = composed(left.lower()), composed(right.lower())
    if unmarked(new) == old:
        return Kind.WORD
    if len(unmarked(old)) == 1 and (len(unmarked(new)) == 1 or (unmarked(old) != old and old not in new)):
        return Kind.LETTERS
    return Kind.WORD
