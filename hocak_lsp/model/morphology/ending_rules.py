"""The rules of suffixes at run time, for the few words whose endings have to be put right or built anew.

`read` takes any shape of any suffix in any order, and `write` spells a chain as the grammar has it. An ending that
comes back from the two changed had a mistake in it.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, permutations
from typing import NamedTuple

from hocak_lsp.text.orthography import unmarked

Chain = tuple[int, ...]
EDGE = -1
"""In place of a suffix: the base before the first, or the end after the last."""
_MOST_SUFFIXES = 4


class Piece(NamedTuple):
    """One spelling of a suffix."""

    text: str
    final: int
    last: bool
    """A word may end with it."""
    plain: float
    """Its weight before a plain suffix or none."""
    shifted: float
    """Its weight before a suffix that triggers ablaut."""

    def before(self, triggers: float) -> float:
        return self.plain + (self.shifted - self.plain) * triggers


class Tables(NamedTuple):
    """Plain lists, which a pack keeps as JSON."""

    finals: dict[str, int]
    """By the last one or two letters."""
    pieces: Sequence[Sequence[Sequence[Piece]]]
    """[final before it][suffix]"""
    triggers: Sequence[float]
    """By suffix, and then for the EDGE."""
    followers: Sequence[Sequence[int]]
    """By suffix: those that may come next."""

    def final(self, text: str) -> int:
        return self.finals.get(text[-2:], self.finals.get(text[-1:], 0))


class Written(NamedTuple):
    chain: Chain
    forms: tuple[str, ...]


class EndingRules:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._pairs = {(first, second) for first, followers in enumerate(tables.followers) for second in followers}
        self._pieces: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for suffix, piece in {
            (n, Piece(*p)) for pieces in tables.pieces for n, some in enumerate(pieces) for p in some
        }:
            self._pieces[suffix, piece.text].append(piece)
        plain = {(suffix, unmarked(text)) for suffix, text in self._pieces}
        # The last letter may be typed long, as it is in another shape of some suffix.
        long = {text[-1] for _, text in plain if text[-2:] == text[-1] * 2}
        plain |= {(suffix, text + text[-1]) for suffix, text in plain if text[-1] in long}
        self._shapes: dict[str, list[tuple[int, str]]] = defaultdict(list)
        """Without diacritics, by their first two letters."""
        for suffix, text in sorted(plain):
            self._shapes[text[:2]].append((suffix, text))
        self._read, self._orders = lru_cache(8192)(self._readings), lru_cache(8192)(self._allowed_orders)
        self._piece = lru_cache(8192)(self._best_piece)

    def read(self, text: str) -> list[Written]:
        """Each way to take the text for suffixes, whatever their order, shapes and diacritics."""
        return self._read(text, plain) if len(plain := unmarked(text)) == len(text) else []

    def _readings(self, text: str, plain: str) -> list[Written]:
        if not text:
            return [Written((), ())]
        return [
            Written((suffix, *rest.chain), (text[: len(form)], *rest.forms))
            for start in {plain[:1]: None, plain[:2]: None}
            for suffix, form in self._shapes.get(start, ())
            if plain.startswith(form)
            for rest in self._read(text[len(form) :], plain[len(form) :])
            if suffix not in rest.chain and len(rest.chain) < _MOST_SUFFIXES
        ]

    def in_order(self, chain: Chain) -> bool:
        return self._pairs.issuperset(pairwise(chain))

    def reorderings(self, written: Written) -> list[Written]:
        """The orders that the grammar allows, among those that moving one suffix gives."""
        orders = self._orders(written.chain)
        return [Written(chain, tuple(map(written.forms.__getitem__, order))) for chain, order in orders]

    def _allowed_orders(self, chain: Chain) -> list[tuple[Chain, tuple[int, ...]]]:
        orders = dict.fromkeys(_moved(len(chain), *move) for move in permutations(range(len(chain)), 2))
        chains = ((tuple(map(chain.__getitem__, order)), order) for order in orders)
        return [(chain, order) for chain, order in chains if self.in_order(chain)]

    def triggers(self, chain: Chain) -> float:
        """How often the chain causes ablaut before it."""
        return self._tables.triggers[chain[0] if chain else EDGE]

    def may_precede(self, chain: Chain, form: str) -> bool:
        """Whether the first suffix has this form, after any letter, where the rest of the chain follows."""
        return any(piece.before(self.triggers(chain[1:])) > 0 for piece in self._pieces.get((chain[0], form), ()))

    def write(self, base: str, chain: Chain, like: Sequence[str] = ()) -> tuple[str, ...] | None:
        """Each suffix in the shape that fits, and is nearest to the one in `like`. None if one has no such shape."""
        final, forms = self._tables.final(base), []
        for n, suffix in enumerate(chain):
            following = chain[n + 1] if n + 1 < len(chain) else EDGE
            if not (piece := self._piece(final, suffix, following, like[n] if like else "")):
                return None
            forms.append(piece.text)
            final = piece.final
        return tuple(forms)

    def _best_piece(self, final: int, suffix: int, following: int, typed: str) -> Piece | None:
        pieces, triggers = map(Piece._make, self._tables.pieces[final][suffix]), self._tables.triggers[following]
        fitting = [piece for piece in pieces if piece.before(triggers) > 0 and (piece.last or following != EDGE)]
        return max(fitting, key=lambda piece: (_likeness(piece.text, typed), piece.before(triggers)), default=None)


def _moved(size: int, source: int, target: int) -> tuple[int, ...]:
    order = list(range(size))
    order.insert(target, order.pop(source))
    return tuple(order)


def _likeness(shape: str, typed: str) -> tuple[bool, bool, bool]:
    """The same; the same but for diacritics; the same but for a letter at either end: kjene for ikjene or kjena."""
    plain, wanted = unmarked(typed), unmarked(shape)
    return shape == typed, wanted == plain, len(plain) > 3 and plain[:-1] in wanted
