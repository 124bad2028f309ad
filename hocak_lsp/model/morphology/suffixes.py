"""Chains of suffixes: read off the end of a word, or spelled out with their probabilities.

Both directions walk the same pieces. A piece is one spelling of a suffix, chosen by the final before it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.ending_rules import EDGE, Chain, Piece, Tables
from hocak_lsp.model.morphology.grammar import Grammar
from hocak_lsp.model.numeric.arrays import Array

__all__ = ["EDGE", "Chain", "Ending", "Suffixes", "suffixes_of"]

_BACK_OFF = 4.0
"""How many words' worth of trust a context puts in the next shorter one."""


class Ending(NamedTuple):
    text: str
    final: int
    """Of the bases that take it."""
    chain: Chain
    weight: float
    """Of this spelling, among the chain's."""
    forms: str
    """The text, with hyphens between its suffixes."""


class Suffixes:
    def __init__(self, grammar: Grammar) -> None:
        suffixes = grammar.suffixes
        finals = {letters: n for n, final in enumerate(grammar.finals) for letters in final.letters}
        self._last = [final.last for final in grammar.finals]
        self.triggers = [suffix.triggers for suffix in suffixes] + [0.0]
        self.allowed = np.ones((len(grammar.agreements), len(suffixes) + 1, len(suffixes) + 1), bool)
        """Agreement × suffix × the next."""
        for n, suffix in enumerate(suffixes):
            self.allowed[:, :EDGE, n] = [s.slot < suffix.slot or s.name in suffix.follows for s in suffixes]
            self.allowed[:, EDGE, n] = [not suffix.on or name in suffix.on for name in grammar.agreements]
        self._pieces: list[list[list[Piece]]] = [[[] for _ in suffixes] for _ in grammar.finals]
        followers = [np.flatnonzero(row[:EDGE]).tolist() for row in self.allowed[0, :EDGE]]
        self.tables = Tables(finals, self._pieces, self.triggers, followers)
        self.final = self.tables.final
        self._spelled: list[dict[str, list[tuple[int, Piece]]]] = [defaultdict(list) for _ in grammar.finals]
        for f, final in enumerate(grammar.finals):
            for n, suffix in enumerate(suffixes):
                shapes = [shape for shape in suffix.shapes if final.name in shape.after]
                total = max(1, sum(shape.weight for shape in shapes))
                for shape in shapes:
                    share = shape.weight / total
                    for text, plain, shifted in grammar.alternants(shape.form, suffix.ablauts):
                        own = self.final(text)
                        piece = Piece(text, own, self._last[own] or text == shape.form, plain * share, shifted * share)
                        self._pieces[f][n].append(piece)
                        self._spelled[f][text[:2]].append((n, piece))
        self.read = lru_cache(maxsize=200_000)(self._read)

    def _read(self, text: str, final: int) -> list[tuple[Chain, float]]:
        """The chains that are spelled so after this final, each with the spelling's weight."""
        if not text:
            return [((), 1.0)] if self._last[final] else []
        found = []
        for start in dict.fromkeys((text[:1], text[:2])):
            for suffix, piece in self._spelled[final].get(start, ()):
                if text.startswith(piece.text):
                    remaining = text[len(piece.text) :]
                    for rest, weight in self.read(remaining, piece.final) if remaining else [((), 1.0)] * piece.last:
                        following = rest[0] if rest else EDGE
                        weight *= piece.before(self.triggers[following])
                        if weight > 0 and suffix not in rest and self.allowed[0, suffix, following]:
                            found.append(((suffix, *rest), weight))
        return found

    def transitions(self, counts: Array) -> Array:
        """P(next | agreement, suffix), from counts of the same shape."""
        overall = self.allowed * (counts.sum((0, 1)) + 1)
        overall /= overall.sum(2, keepdims=True)
        return _smoothed(counts, _smoothed(counts.sum(0) * self.allowed, overall))

    def spell(self, counts: Mapping[Chain, Array], odds: Array, floors: Array) -> Iterator[tuple[Ending, Array]]:
        """Each ending whose weight passes its final's floor, with P(chain | agreement).

        `counts` has each seen chain's count by agreement, and `odds` weighs the agreements for pruning. The next suffix
        depends on all before it, backing off to the last alone.
        """
        agreements, size, _ = self.allowed.shape
        seen: dict[Chain, Array] = defaultdict(lambda: np.zeros((agreements, size)))
        pairs = np.zeros(self.allowed.shape)
        for chain, count in counts.items():
            for n, following in enumerate((*chain, EDGE)):
                seen[chain[:n]][:, following] += count
                # As in Kneser-Ney, the shorter context counts chains rather than words.
                pairs[:, chain[n - 1] if n else EDGE, following] += np.minimum(count, 1)
        transitions, floor, triggers = self.transitions(pairs), floors.tolist(), self.triggers

        beginnings = [(final, "", 1.0, Piece("", final, last, 1, 1)) for final, last in enumerate(self._last)]
        stack: list[tuple[Chain, Array, list[tuple[int, str, float, Piece]]]] = [((), np.ones(agreements), beginnings)]
        while stack:
            chain, reach, spellings = stack.pop()
            step = transitions[:, chain[-1] if chain else EDGE]
            onward = reach[:, None] * (_smoothed(seen[chain], step) if chain in seen else step)
            worth = odds @ onward
            stop = float(worth[EDGE])
            for final, forms, weight, piece in spellings:
                if piece.last and stop * weight * piece.plain >= floor[final]:
                    yield Ending(forms.replace("-", ""), final, chain, weight * piece.plain, forms[1:]), onward[:, EDGE]
            least = min(floor[final] / weight for final, _, weight, _ in spellings)
            for suffix in (worth[:EDGE] >= least).nonzero()[0].tolist():
                value = float(worth[suffix])
                longer = [
                    (final, f"{forms}-{following.text}", joined, following)
                    for final, forms, weight, piece in spellings
                    if (joined := weight * piece.before(triggers[suffix])) * value >= floor[final]
                    for following in self._pieces[piece.final][suffix]
                    if joined * value * max(following.plain, following.shifted) >= floor[final]
                ]
                if longer and suffix not in chain:
                    stack.append(((*chain, suffix), onward[:, suffix], longer))


suffixes_of = lru_cache(maxsize=2)(Suffixes)


def _smoothed(counts: Array, prior: Array) -> Array:
    """Witten-Bell: the more kinds a context has been followed by, the more is left for new ones."""
    trust = _BACK_OFF + np.minimum(counts, 1).sum(-1, keepdims=True)
    result: Array = (counts + trust * prior) / (counts.sum(-1, keepdims=True) + trust)
    return result
