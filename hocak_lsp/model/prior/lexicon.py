"""The attested words and their variants, how well each is attested, and the index that finds a word's neighbours."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, coarse, part, prefixed
from hocak_lsp.model.numeric.batch import Batch, fetch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.model.prior.sounds import Sounds
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.search.deletions import DeletionIndex

_DISCOUNT = 0.6
VARIANT_SHARE = 0.3
"""How much of a word's weight goes to each of its other accepted spellings."""
_LEAST_UNSEEN, _MOST_UNSEEN = 0.01, 0.35
_UNLISTED = 200.0

COST, LOG_WEIGHT, SOURCES, LISTED, KNOWN, ATTESTED = TRAITS = range(6)
"""A known word is attested or a variant of an attested one. Its cost is -ln of its share of running text."""


class Attestation(NamedTuple):
    weight: float
    """How many different contexts the word was seen in, each weighted by its source."""
    sources: int = 1
    listed: bool = False
    """It is in a dictionary or word list."""


class Lexicon:
    def __init__(self, arrays: Arrays) -> None:
        self._table, self._words = KeyTable(part("table", arrays)), part("words", arrays)
        self.traits: Array = arrays["traits"]
        """[word, trait], with a last row for any other word."""
        self._groups = arrays.get("groups")
        self.unseen = float(arrays["unseen"][0])
        """-ln of the share of running text that is not known."""
        self.by_skeleton = DeletionIndex(part("skeletons", arrays))

    def __len__(self) -> int:
        return len(self.traits) - 1

    @cached_property
    def groups(self) -> Array:
        """A word: a number that it shares with its variants. A language that has none stores none."""
        return np.append(np.arange(len(self), dtype=np.int32), np.int32(-1)) if self._groups is None else self._groups

    def find(self, hashes: Array) -> Array:
        """Each word's row, or -1. Rows are in the code point order of their words."""
        return self._table.find(hashes)

    def attested(self, rows: Array | int) -> Array:
        """Whether a source has each word as it stands, and not only a variant of it."""
        found: Array = self.traits[rows, ATTESTED] > 0
        return found

    def words(self, rows: Array) -> Batch:
        return fetch(self._words, rows)

    def lengths(self, rows: Array) -> Array:
        edges = self._words["edges"]
        lengths: Array = (edges.take(rows + 1) - edges.take(rows)).astype(np.intp)
        return lengths


def compile_lexicon(
    attested: Mapping[str, Attestation], variants: Variants, sounds: Sounds, common: int | None = None
) -> dict[str, Array]:
    """With `common`, only so many of the commonest words are indexed in full."""
    weights = {word: attestation.weight for word, attestation in attested.items()}
    leaders: dict[str, str] = {}
    for word, attestation in attested.items():
        if others := variants.others(word):
            leaders |= dict.fromkeys((word, *others), variants.usual(word))
            for other in others:
                weights[other] = weights.get(other, 0) + VARIANT_SHARE * attestation.weight
    words = sorted(weights)
    row = {word: n for n, word in enumerate(words)}
    weight, seen = np.array([weights[word] for word in words]), np.array(list(attested.values()), float).reshape(-1, 3)
    traits = np.zeros((len(words) + 1, len(TRAITS)), np.float32)
    traits[:-1, COST] = -np.log(np.maximum(weight - _DISCOUNT, weight * (1 - _DISCOUNT)) / weight.sum())
    traits[:-1, LOG_WEIGHT], traits[:-1, KNOWN], traits[-1, COST] = np.log1p(weight), 1, _UNLISTED
    rows = [row[word] for word in attested]
    traits[rows, ATTESTED], traits[rows, SOURCES], traits[rows, LISTED] = 1, np.minimum(seen[:, 1], 4), seen[:, 2]
    # Good-Turing: words seen once tell how often a new one comes.
    unseen = np.clip((seen[:, 0] <= 1).sum() / max(1, seen[:, 0].sum()), _LEAST_UNSEEN, _MOST_UNSEEN)
    batch = Batch.of(words)
    rare = None if common is None else np.lexsort((batch.lengths, -weight)).argsort() >= common
    return {
        "traits": coarse(traits),
        **({"groups": np.array([*(row[leaders.get(word, word)] for word in words), -1], np.int32)} if leaders else {}),
        "unseen": -np.log([unseen]),
        **prefixed("words", batch.stored()),
        **prefixed("table", KeyTable.compile(batch.hashes)),
        **prefixed("skeletons", DeletionIndex.compile(sounds.skeletons(batch), rare)),
    }
