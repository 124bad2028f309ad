"""The errors that people make, and their costs: -ln of the chance of making one where it is possible.

Some follow from any language's alphabet (`general_slips`). The rest are rows of its confusions.tsv.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import unmarked

TYPO = 6.0
"""A letter or space left out, two letters swapped, or a wrong or extra letter, shared among all that it could be."""
SLIP = 4.0
"""A diacritic, length or unheard letter left out by a writer who does write them."""
EXCESS = 5.2
"""One of those added."""
MISHEARD = 7.5
"""A letter for one that sounds like it in many languages."""
ONE_HABIT = 2.7
"""A diacritic or length left out of a word that has none of that kind, but has details of another."""
HABITUAL_MARK, HABITUAL_DETAIL = 0.3, 0.7
"""Left out by a writer who never writes them: a diacritic; and length or an unheard letter."""


class Confusion(NamedTuple):
    meant: str
    typed: str
    cost: float
    before: str = ""

    @property
    def habitual(self) -> bool:
        """Whether it is a way of writing on a plain keyboard, and more than a slip."""
        return self.cost < SLIP and self.typed.isascii()


class Adjustment(NamedTuple):
    """How much dearer pairs show an edit or rewrite to be: anywhere, or after or before a letter, ^ or $."""

    meant: str
    typed: str
    after: str
    before: str
    change: float


class Reviewed(Adjustment):
    """A whole word in another spelling, and what a reviewer says it is. It is for `convert`, and changes no cost."""

    systems: tuple[str, ...]
    """Those that it may be written in."""

    @classmethod
    def of(cls, meant: str, typed: str, systems: Iterable[str]) -> "Reviewed":
        pair = cls(meant, typed, "^", "$", 0.0)
        pair.systems = tuple(systems)
        return pair


def general_slips(language: Language, typeable: str = "") -> list[Confusion]:
    """Diacritics, length and unheard letters, left out or added. `typeable` has further letters to add them to."""
    keys = dict.fromkeys(language.alphabet + unmarked(language.alphabet) + typeable)
    slips: list[Confusion] = []
    for letter in language.alphabet:
        plain = unmarked(letter)
        alike = (key for key in keys if key != letter and unmarked(key) == plain)
        slips += (Confusion(letter, key, SLIP if key == plain else EXCESS) for key in alike)
        if letter in language.long:
            slips += Confusion(letter * 2, letter, SLIP), Confusion(letter, letter * 2, EXCESS)
        if letter in language.unheard:
            slips += Confusion(letter, "", SLIP), Confusion("", letter, TYPO)
    return slips


def digraphs(confusions: Iterable[Confusion]) -> list[Confusion]:
    """The common ways to write a letter as two (sh for š), at the cost of a habit."""
    return [c._replace(cost=HABITUAL_DETAIL) for c in confusions if c.habitual and len(c.typed) == 2 and not c.before]


def next_keys(keyboard: Sequence[str], letter: str) -> str:
    """The keys that touch this letter's. Each row of the keyboard lies half a key to the right of the one above."""
    where = {key: (y, x + y / 2) for y, row in enumerate(keyboard) for x, key in enumerate(row)}
    if (plain := unmarked(letter)) not in where:
        return ""
    y, x = where[plain]
    return "".join(key for key, (j, i) in where.items() if key != plain and abs(j - y) <= 1 and abs(i - x) <= 1)
