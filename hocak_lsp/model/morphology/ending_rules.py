"""The rules of suffixes at run time, for the few words whose endings have to be put right or built anew.

`read` takes any shape of any suffix in any order, and `write` spells a chain as the grammar has it. An ending that
comes back from the two changed had a mistake in it.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise, permutations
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
        suffixes = defaultdict(list)
        for suffix, text in sorted(plain):
            suffixes[text].append(suffix)
        self._shapes: dict[str, list[tuple[str, list[int]]]] = defaultdict(list)
        """Without diacritics, each with its suffixes, under the first two letters of any text that may begin so."""
        for shape in sorted(suffixes.items()):
            start = shape[0][:2]
            if len(start) == 2 and start not in self._shapes:
                self._shapes[start] += self._shapes.get(start[0], ())
            self._shapes[start].append(shape)
        self._read, self._orders = lru_cache(8192)(self._readings), lru_cache(8192)(self._allowed_orders)
        self._piece = lru_cache(8192)(self._best_piece)

    def read(self, text: str, plain: str) -> list[Written]:
        """Each way to take the text for suffixes, whatever their order, shapes and diacritics, which `plain` lacks."""
        return [
            Written(chain, tuple(text[start:end] for start, end in pairwise(accumulate(sizes, initial=0))))
            for chain, sizes in self._read(plain)
        ]

    def _readings(self, plain: str) -> list[tuple[Chain, tuple[int, ...]]]:
        """Each chain, with the lengths of its suffixes."""
        if not plain:
            return [((), ())]
        return [
            ((suffix, *chain), (len(form), *sizes))
            for form, suffixes in self._shapes.get(plain[:2] if plain[:2] in self._shapes else plain[:1], ())
            if plain.startswith(form)
            for chain, sizes in self._read(plain[len(form) :])
            for suffix in suffixes
            if suffix not in chain and len(chain) < _MOST_SUFFIXES
        ]

    def in_order(self, chain: Chain) -> bool:
        return self._pairs.issuperset(pairwise(chain))

    def reorderings(self, written: Written) -> list[Written]:
        """The orders that the grammar allows, among those that moving one suffix gives."""
        orders = self._orders(written.chain)
        return [Written(chain, tuple(map(written.forms.__getitem__, order))) for chain, order in orders]

    def _allowed_orders(self, chain: Chain) -> list[tuple[Chain, tuple[int, ...]]]:
        chains = ((tuple(map(chain.__getitem__, order)), order) for order in _moves(len(chain)))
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


@cache
def _moves(size: int) -> list[tuple[int, ...]]:
    """The orders of so many things that moving one of them gives."""
    orders = []
    for source, target in permutations(range(size), 2):
        order = list(range(size))
        order.insert(target, order.pop(source))
        orders.append(tuple(order))
    return list(dict.fromkeys(orders))


def _likeness(shape: str, typed: str) -> tuple[bool, bool, bool]:
    """The same; the same but for diacritics; the same but for a letter at either end: kjene for ikjene or kjena."""
    plain, wanted = unmarked(typed), unmarked(shape)
    return shape == typed, wanted == plain, len(plain) > 3 and plain[:-1] in wanted
