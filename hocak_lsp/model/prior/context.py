"""How much likelier a word is where it stands than anywhere.

Word n-grams are scored by stupid back-off: the longest one that was seen counts, and each word less of history costs a
factor of 0.4. As most pairs are unseen in a small corpus, pairs of classes are scored too. A frequent word is a class
of its own, and any other belongs to that of its last letters, which in a suffixing language say most about what may
follow.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.features import Features
from hocak_lsp.model.numeric.arrays import Array, Arrays, coarse, part, prefixed
from hocak_lsp.model.numeric.batch import SCRAMBLE, Batch
from hocak_lsp.model.numeric.key_table import KeyTable

BACK_OFF = 0.4
EDGE = "."
"""Stands for the start or end of a sentence in an n-gram."""
LONGEST_NGRAM = 5
FEATURES = "context.words_before", "context.word_after", "context.class_before", "context.class_after"
"""How much likelier a candidate is for its neighbours, in nats: by n-grams of words, and by pairs of classes."""

_WORD_CLASSES, _SUFFIX_CLASSES, _SUFFIX = 80, 160, 3
_SMOOTHING = 1.5
_EDGE_HASH = Batch.of([EDGE]).hashes[0]


class Stream(NamedTuple):
    """Running text as hashes and classes, with an edge between sentences and enough of them at each end."""

    hashes: Array
    classes: Array
    places: Array
    """A word: where it is in the other two."""

    @classmethod
    def of(cls, hashes: Array, classes: Array, opens: Array) -> "Stream":
        """From words in order, and whether each opens a sentence."""
        places = np.arange(LONGEST_NGRAM, LONGEST_NGRAM + len(hashes)) + opens.cumsum()
        size = int(places[-1]) + 2 if len(places) else 0
        stream = cls(np.full(size, _EDGE_HASH), np.zeros(size, np.intp), places)
        stream.hashes[places], stream.classes[places] = hashes, classes
        return stream


def _preceded(ngram: Array, word: Array) -> Array:
    """The hash of an n-gram with one more word in front."""
    longer: Array = (ngram ^ ngram >> np.uint64(29)) * SCRAMBLE + word
    return longer


class Context:
    def __init__(self, arrays: Arrays) -> None:
        self._ngrams, self._gains = KeyTable(part("ngrams", arrays)), arrays["gains"]
        self._words, self._suffixes = KeyTable(part("words", arrays)), KeyTable(part("suffixes", arrays))
        self._affinity = arrays["affinity"]
        self._order = int(arrays["order"][0])

    def classes(self, words: Batch) -> Array:
        return _classes(self._words, self._suffixes, words)

    def features(self, stream: Stream, word: Array, hashes: Array, classes: Array) -> Features:
        """Of each candidate, in the place of that word of the stream."""
        at = stream.places[word]
        words_before, word_after = self._ngram_gains(stream, at, hashes)
        class_before = self._affinity[stream.classes[at - 1], classes]
        class_after = self._affinity[classes, stream.classes[at + 1]]
        return Features.of(dict(zip(FEATURES, (words_before, word_after, class_before, class_after), strict=True)))

    def preference(self, stream: Stream, word: Array, hashes: Array, classes: Array) -> Features:
        """How much better one candidate fits each place than another. The arrays have the former, then the latter."""
        fits = self.features(stream, np.concatenate((word, word)), hashes, classes)
        return fits.take(slice(len(word))) - fits.take(slice(len(word), None))

    def _ngram_gains(self, stream: Stream, at: Array, hashes: Array) -> Array:
        """Two rows: for each candidate after its history, and for the next word after the candidate."""
        gains, ngrams = np.zeros(2 * len(at), np.float32), np.concatenate((hashes, stream.hashes[at + 1]))
        earlier = np.concatenate((stream.hashes[at - 1], hashes))
        live, at = np.arange(len(ngrams)), np.concatenate((at - 1, at))
        for _ in range(1, self._order):
            ngrams = _preceded(ngrams, earlier)
            row = self._ngrams.find(ngrams)
            if not len(seen := (row >= 0).nonzero()[0]):
                break
            live, ngrams, at = live[seen], ngrams[seen], at[seen] - 1
            gains[live], earlier = self._gains[row[seen]], stream.hashes[at]
        return gains.reshape(2, -1)


def _classes(words: KeyTable, suffixes: KeyTable, batch: Batch) -> Array:
    """0 is a sentence's edge, and 1 any word with no class of its own."""
    row = words.find(batch.hashes)
    suffix = suffixes.find(_suffix_hashes(batch))
    return np.where(row >= 0, 2 + _SUFFIX_CLASSES + row, 2 + suffix)


def _suffix_hashes(words: Batch) -> Array:
    last = words.endings.take(np.maximum(words.ends - _SUFFIX - 1, words.starts))
    return np.where(words.lengths > _SUFFIX, last, words.hashes)


def compile_context(ngrams: Mapping[tuple[str, ...], float]) -> dict[str, Array]:
    """From the counts of n-grams of two words or more."""
    totals: defaultdict[str, float] = defaultdict(float)
    histories: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for ngram, count in ngrams.items():
        histories[ngram[:-1]] += count
        totals[ngram[-1]] += count * (len(ngram) == 2)
    names = sorted({EDGE}.union(*ngrams))
    index, words = {name: n for n, name in enumerate(names)}, Batch.of(names)
    total = np.array([totals[name] for name in names], float)
    share = (total + 0.5) / (total.sum() + 1)
    total[index[EDGE]] = 0

    frequent = np.argsort(-total, kind="stable")[: min(_WORD_CLASSES, np.count_nonzero(total))]
    total[frequent] = 0
    suffixes, suffix = np.unique(_suffix_hashes(words), return_inverse=True)
    suffixes = suffixes[np.argsort(-np.bincount(suffix, total), kind="stable")[:_SUFFIX_CLASSES]]
    arrays = prefixed("words", KeyTable.compile(words.hashes[frequent])) | prefixed(
        "suffixes", KeyTable.compile(suffixes)
    )
    classes = _classes(KeyTable(part("words", arrays)), KeyTable(part("suffixes", arrays)), words)
    classes[index[EDGE]] = 0

    order = max(map(len, ngrams), default=1)
    keys, gains = [np.zeros(0, np.uint64)], [np.zeros(0)]
    pairs = np.zeros((2 + _SUFFIX_CLASSES + _WORD_CLASSES,) * 2)
    for length in range(2, order + 1):
        chosen = [ngram for ngram in ngrams if len(ngram) == length]
        rows = np.array([[index[name] for name in ngram] for ngram in chosen], np.intp).reshape(-1, length)
        counts = np.array([ngrams[ngram] for ngram in chosen])
        key = words.hashes[rows[:, -1]]
        for column in rows.T[-2::-1]:
            key = _preceded(key, words.hashes[column])
        frequency = counts / np.array([histories[ngram[:-1]] for ngram in chosen])
        keys.append(key)
        gains.append(np.log(frequency / share[rows[:, -1]] / BACK_OFF ** (length - 1)))
        if length == 2:
            np.add.at(pairs, (classes[rows[:, 0]], classes[rows[:, 1]]), counts)
    expected = np.outer(pairs.sum(1), pairs.sum(0)) / max(1, pairs.sum())
    return arrays | {
        **prefixed("ngrams", KeyTable.compile(np.concatenate(keys))),
        "gains": coarse(np.concatenate(gains)),
        "affinity": coarse(np.log((pairs + _SMOOTHING) / (expected + _SMOOTHING))),
        "order": np.array([order]),
    }
