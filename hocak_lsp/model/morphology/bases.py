"""Spells out roots in all their alternants, and bases from heads and roots."""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.grammar import rewrite
from hocak_lsp.model.morphology.paradigms import Paradigms
from hocak_lsp.model.morphology.prefixes import hashes_of
from hocak_lsp.model.numeric.arrays import Array, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD

MOST_BASES = 185_000


class Roots(NamedTuple):
    """The spellings of each stem's root: those in row 2n begin stem n's words, and those in 2n + 1 follow a head."""

    texts: list[str]
    hashes: Array
    row: Array
    grades: Array
    """Its weight before plain and before triggering endings."""
    derived: Array


class Bases(NamedTuple):
    """Several may be spelled alike. Each has a weight for each join."""

    stem: Array
    head: Array
    root: Array
    hashes: Array
    weights: Array


def spell_roots(paradigms: Paradigms) -> Roots:
    grammar, stems = paradigms.grammar, paradigms.stems
    known = set(stems)
    roots = [(n, stem.root, 1.0) for n, stem in enumerate(stems)]
    for rule in grammar.roots["derived"]:
        for n, stem in enumerate(stems):
            if rule.pattern.search(stem.root):
                new = stem._replace(root=rule.pattern.sub(rule.replacement, stem.root))
                if new not in known and grammar.allows(new):
                    roots.append((n, new.root, rule.weight))
    bare = [root for root in roots if not paradigms.frame[root[0]]]
    placed = [(2 * n + bool(paradigms.frame[n]), root, weight, weight < 1) for n, root, weight in roots]
    for source, text, share in zip(*rewrite(grammar.roots["bound"], [root for _, root, _ in bare]), strict=True):
        n, _, weight = bare[source]
        placed.append((2 * n + 1, text, weight * share, weight < 1))
    ablaut = paradigms.ablaut.tolist()
    rows = [
        (row, text, weight * plain, weight * shifted, derived)
        for row, root, weight, derived in sorted(placed)
        if 0 < len(root) < LONGEST_WORD
        for text, plain, shifted in grammar.alternants(root, ablaut[row // 2])
    ]
    texts = [text for _, text, *_ in rows]
    row_numbers, *grades, is_derived = np.array([(row, *rest) for row, _, *rest in rows]).reshape(-1, 4).T
    return Roots(texts, hashes_of(texts), row_numbers.astype(np.intp), np.column_stack(grades), is_derived > 0)


def spell_bases(paradigms: Paradigms, roots: Roots) -> Bases:
    """The likeliest. They are never built as strings: the hash of head + root follows from those of the two."""
    prefixes = paradigms.prefixes
    odds = paradigms.inflections() * paradigms.odds[:, None].astype(np.float32)
    stem, inflection = np.divmod(greatest(odds.ravel(), MOST_BASES), odds.shape[1])
    frame = paradigms.frame[stem]
    pair, head = spread(prefixes.starts[frame, inflection], prefixes.counts[frame, inflection])
    counts = np.bincount(roots.row, minlength=2 * len(paradigms.stems))
    row = 2 * stem[pair] + (prefixes.lengths[head] > 0)
    headed, root = spread((counts.cumsum() - counts)[row], counts[row])
    pair, head = pair[headed], head[headed]
    weight = odds[stem, inflection][pair] * prefixes.weights[head]
    kept = greatest(weight * roots.grades.max(1)[root], MOST_BASES)
    pair, head, root = pair[kept], head[kept], root[kept]
    agreements = paradigms.agreements(stem[pair], inflection[pair]) * weight[kept, None]
    hashes = prefixes.joined(head, roots.hashes[root])
    return Bases(stem[pair], head, root, hashes, joins(roots.grades[root], agreements))


def joins(grades: Array, agreements: Array) -> Array:
    return np.concatenate((grades[:, :1] * agreements, grades[:, 1:] * agreements), axis=1)


def greatest(weights: Array, most: int) -> Array:
    """The indices of at most so many positive weights."""
    return (weights > (np.partition(weights, -most - 1)[-most - 1] if len(weights) > most else 0)).nonzero()[0]
