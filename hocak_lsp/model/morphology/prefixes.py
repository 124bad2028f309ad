"""Every inflection (a choice of prefixes) spelled out on every frame. The result is a head: a base less its root."""

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import product
from math import prod

import numpy as np

from hocak_lsp.model.morphology.estimation import NEGLIGIBLE
from hocak_lsp.model.morphology.grammar import Grammar, Prefix, rewrite
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import POWERS, SHIFTS, Batch

_RAREST_INFLECTION = 5e-5


class Prefixes:
    def __init__(self, grammar: Grammar) -> None:
        self._contractions, self._heads = grammar.contractions, dict[tuple[str, str, str], str]()
        groups: dict[str, list[Prefix | None]] = defaultdict(lambda: [None])
        for prefix in grammar.prefixes:
            groups[prefix.group].append(prefix)
        choices = [c for c in product(*groups.values()) if prod(p.weight for p in c if p) >= _RAREST_INFLECTION]
        self.inflections = [sorted(filter(None, choice), key=lambda p: p.slot) for choice in choices]
        """The first has no prefix."""
        self.names = [" ".join(p.name for p in chain) for chain in self.inflections]
        self.prior = np.array([prod(p.weight for p in chain) for chain in self.inflections], float)
        values = [(n, value) for n, group in enumerate(groups.values()) for value in group]
        self.values = np.array([[choice[n] == value for n, value in values] for choice in choices], np.float32)
        """Inflection × each prefix, or the lack of one, of each group."""
        self.taken = np.array(
            [
                ["*" in c.prefixes or all(p.name in c.prefixes for p in chain) for chain in self.inflections]
                for c in grammar.classes
            ]
        )
        """Class × inflection."""
        agreements = grammar.agreements
        self.marked = [next((p.agreement for p in chain if p.agreement), "") for chain in self.inflections]
        """The agreement that an inflection's prefixes call for, if any."""
        self.agreement = np.array([[agreements.index(m or c.agreement) for m in self.marked] for c in grammar.classes])
        """Class × inflection."""

        chains = [underlying(first, chain, onset) for first, onset in grammar.frames for chain in self.inflections]
        sources, texts, weights = rewrite(grammar.contractions, chains)
        weighed: dict[tuple[int, str], float] = defaultdict(float)
        for source, text, weight in zip(sources, texts, weights, strict=True):
            weighed[source, spelled(text)] += weight
        heads = sorted(weighed)
        self.texts = [text for _, text in heads]
        self.weights = np.array([weighed[head] for head in heads])
        cells = np.array([source for source, _ in heads])
        self.frame, self.inflection = np.divmod(cells, len(choices))
        self.counts = np.bincount(cells).reshape(len(grammar.frames), -1)
        """Frame × inflection: how many heads spell it. They stand together, from `starts`."""
        self.starts = self.counts.cumsum().reshape(self.counts.shape) - self.counts
        self.lengths = np.array([len(text) for text in self.texts])
        self.hashes = hashes_of(self.texts)

    def joined(self, heads: Array, roots: Array) -> Array:
        """The hash of each head followed by the root that has this hash."""
        hashes: Array = self.hashes[heads] + roots * (POWERS * SHIFTS[1])[self.lengths[heads]]
        return hashes

    @cached_property
    def readings(self) -> dict[str, list[int]]:
        """The heads that are spelled so."""
        odds = (self.weights * self.prior[self.inflection]).tolist()
        found = defaultdict(list)
        for head, text in enumerate(self.texts):
            found[text].append(head)
        floors = {text: NEGLIGIBLE * max(odds[head] for head in heads) for text, heads in found.items()}
        return {text: [head for head in heads if odds[head] >= floors[text]] for text, heads in found.items()}

    def citation(self, frame: int) -> str:
        """How a frame is usually spelled with no prefix."""
        start = self.starts[frame, 0]
        return self.texts[int(start + self.weights[start : start + self.counts[frame, 0]].argmax())]

    def head(self, first: str, prefix: str, onset: str) -> str:
        """The likeliest spelling of one prefix on a frame, which the grammar need not have."""
        if (first, prefix, onset) not in self._heads:
            chain = underlying(first, self.inflections[self.names.index(prefix)], onset)
            _, texts, weights = rewrite(self._contractions, [chain])
            self._heads[first, prefix, onset] = spelled(max(zip(weights, texts, strict=True))[1])
        return self._heads[first, prefix, onset]

    def changes(self, first: str, prefix: str, onset: str) -> bool:
        """Whether the prefix changes such an onset. A contraction only merges letters, but this brings in a new one."""
        return not set(self.head(first, prefix, onset)) <= set(self.head(first, prefix, "") + onset)


prefixes_of = lru_cache(maxsize=2)(Prefixes)


def hashes_of(texts: list[str]) -> Array:
    """As `Batch.hashes`, but a text may be empty."""
    hashes = np.zeros(len(texts), np.uint64)
    hashes[np.array([bool(text) for text in texts], bool)] = Batch.of([text for text in texts if text]).hashes
    return hashes


def underlying(first: str, chain: list[Prefix], onset: str) -> str:
    """As the rules of contractions.tsv take it."""
    parts = [*(p.form for p in chain if p.slot < 0), first, *(p.form for p in chain if p.slot >= 0)]
    return "".join(f"{part}-" for part in parts if part) + f"={onset}"


def spelled(chain: str) -> str:
    """Without the signs that part its prefixes."""
    return chain.replace("-", "").replace("=", "")
