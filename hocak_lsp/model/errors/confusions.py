"""Builds the error model's tables: general costs, then a language's own confusions, then what real pairs show.

Costs are in nats, for one chance of making the error.
"""

from collections.abc import Iterable
from typing import NamedTuple

from hocak_lsp.text.orthography import unmarked

OMISSION = 6.0
ARBITRARY = 9.0
"""Any other letter, in place of the right one or as well: an omission's cost, shared among the alphabet."""
NEXT_KEY = 7.5
STRAY_MARK = 5.0
SLIP = 4.0
"""A diacritic, length or unheard letter left out by a writer who does write them."""
EXCESS = 5.2
"""One of those added."""
HABITUAL_MARK, HABITUAL_DETAIL = 0.3, 0.7

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


class Confusion(NamedTuple):
    meant: str
    typed: str
    cost: float
    before: str = ""


class Adjustment(NamedTuple):
    """How much dearer real pairs show an edit to be: anywhere, or after or before a letter (^ and $ at the ends)."""

    meant: str
    typed: str
    after: str
    before: str
    change: float


def next_keys(letter: str) -> str:
    """The keys around this letter's on an English keyboard."""
    where = {key: (y, x + y / 2) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
    y, x = where.get(unmarked(letter), (9, 0))
    return "".join(key for key, (j, i) in where.items() if (j, i) != (y, x) and abs(j - y) <= 1 and abs(i - x) <= 1)


def digraphs(confusions: Iterable[Confusion]) -> list[Confusion]:
    """The common ways to write a letter as two on an English keyboard (sh for š), costed as a habit and not a slip."""
    return [
        confusion._replace(cost=HABITUAL_DETAIL)
        for confusion in confusions
        if len(confusion.typed) == 2 and confusion.typed.isascii() and confusion.cost < SLIP and not confusion.before
    ]
