"""A symmetric-delete (SymSpell) index: finds the words within an edit or two of a typed one, without trying them all.

Two words within one edit become the same once at most one letter is deleted from each. The index lists each word under
the hashes of its deletions, and a query looks under its own. Listing every pair of deletions too would take five times
the room, so a search two edits away guesses one of the edits instead: it tries each letter where the typed word may
lack one. Either search returns some further words too, for the caller to rank out.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, firsts, spread
from hocak_lsp.model.numeric.batch import POWERS, SCRAMBLE, SHIFTS, Batch

_AT_ONCE = 10_000
_CHECK_BITS = 11
"""They let through about one chance entry in a far search. Each further bit halves that, and takes room."""
_GUESSED_LETTERS = 32
"""The commonest letters, which are the only ones tried."""
_LONGEST_GUESSED = 16
"""Guesses grow as the square of the length, and two edits leave enough of a longer word for the beam search."""


class _Probes(NamedTuple):
    """Spellings that are made from words, as hashes."""

    word: Array
    deleted: Array
    """How many letters were taken out or put in."""
    hashes: Array


class _Gaps(NamedTuple):
    """Spellings that each have a place for any letter."""

    word: Array
    deleted: int
    hashes: Array
    powers: Array
    """What the letter in that place is multiplied by in the hash."""

    def filled(self, letters: Array) -> _Probes:
        hashes = (self.hashes[:, None] + self.powers[:, None] * letters).ravel()
        return _Probes(self.word.repeat(len(letters)), np.full(len(hashes), self.deleted, np.int8), hashes)


class DeletionIndex:
    """An entry has more bits of the hash than its bucket tells, whether a letter was deleted, and the word."""

    def __init__(self, arrays: Arrays) -> None:
        self._directory, self._entries, self._letters = arrays["directory"], arrays["entries"], arrays["letters"]
        self._bucket_bits, self._word_bits = arrays["shape"].tolist()

    @staticmethod
    def compile(words: Batch, whole: Array | None = None) -> dict[str, Array]:
        """The words that `whole` marks are listed with no deletions, and so are found from fewer misspellings."""
        whole = np.zeros(len(words), bool) if whole is None else whole
        word_bits, total = len(words).bit_length(), len(words) + int(words.lengths[~whole].sum())
        bucket_bits = max(1, total.bit_length() - 2)
        entries, filled = np.empty(total, np.int64), 0
        for first in range(0, len(words), _AT_ONCE):
            chosen = np.arange(first, min(first + _AT_ONCE, len(words)))
            word, deleted, hashes = _deletions(words.take(chosen))
            kept = (deleted == 0) | ~whole[chosen[word]]
            bucket, check = _split(hashes[kept], bucket_bits, word_bits)
            listed = bucket << 32 | (check << 1 | deleted[kept]) << word_bits | chosen[word[kept]]
            entries[filled : filled + len(listed)] = listed
            filled += len(listed)
        entries.sort()
        entries = entries[firsts(entries)]
        letters, uses = np.unique(words.points, return_counts=True)
        return {
            "shape": np.array([bucket_bits, word_bits], np.int32),
            "directory": entries.searchsorted(np.arange(2**bucket_bits + 1, dtype=np.int64) << 32).astype(np.uint32),
            "entries": entries.astype(np.uint32),
            "letters": letters[np.argsort(-uses, kind="stable")[:_GUESSED_LETTERS]].astype(np.uint64),
        }

    def near(self, typed: Batch, far: bool = False) -> tuple[Array, Array, Array]:
        """Distinct pairs of a typed word and an indexed one, with the fewest deletions from both that join them.

        They are one edit apart or, if `far`, two.
        """
        if far:
            # A few words at a time, so that their guesses stay in the processor's cache.
            found = [self._found(_two_edits(typed.take(some), self._letters), some) for some in _slices(len(typed))]
            pairs = np.concatenate(found)
        else:
            pairs = self._found(_deletions(typed), np.arange(len(typed)))
        word, row, deleted = pairs >> 35, pairs >> 3 & 0xFFFFFFFF, pairs & 7
        return word.astype(np.intp, copy=False), row.astype(np.intp, copy=False), deleted

    def _found(self, probes: _Probes, numbers: Array) -> Array:
        """Each pair as one number, in order: the typed word, 32 bits for the indexed one, and 3 for the deletions."""
        bucket, check = _split(probes.hashes, self._bucket_bits, self._word_bits)
        bucket = bucket.astype(np.intp, copy=False)
        first = self._directory.take(bucket).astype(np.intp)
        probe, at = spread(first, self._directory[1:].take(bucket) - first)
        entries = self._entries.take(at)
        hit = (entries >> (self._word_bits + 1) == check.astype(np.uint32).take(probe)).nonzero()[0]
        probe, entries = probe[hit], entries[hit].astype(np.int64)
        found = numbers[probes.word[probe]].astype(np.int64, copy=False) << 32 | entries & ((1 << self._word_bits) - 1)
        found = np.sort(found << 3 | probes.deleted[probe] + (entries >> self._word_bits & 1))
        distinct: Array = found[firsts(found >> 3)]
        return distinct


def _slices(count: int, size: int = 40) -> list[Array]:
    return [np.arange(first, min(first + size, count)) for first in range(0, max(1, count), size)]


def _split(hashes: Array, bucket_bits: int, word_bits: int) -> tuple[Array, Array]:
    check_bits = min(_CHECK_BITS, 31 - word_bits)
    top = (hashes * SCRAMBLE >> np.uint64(64 - bucket_bits - check_bits)).view(np.int64)
    return top >> check_bits, top & ((1 << check_bits) - 1)


def _around(words: Batch) -> tuple[Array, Array, Array]:
    """For each letter, what its word's hash has from the letters before it and after it, and its own multiplier."""
    power = POWERS.take(words.position)
    return words.beginnings - words.points * power, words.hashes.repeat(words.lengths) - words.beginnings, power


def _deletions(words: Batch) -> _Probes:
    """Each word as it is, and without each letter in turn."""
    before, after, _ = _around(words)
    return _Probes(
        np.concatenate((np.arange(len(words)), words.owner)),
        np.arange(2, dtype=np.int8).repeat([len(words), len(before)]),
        np.concatenate((words.hashes, before + after * SHIFTS[1])),
    )


def _two_edits(words: Batch, letters: Array) -> _Probes:
    """Spellings of which one is a word two edits away, or that word with a letter deleted."""
    before, after, power = _around(words)
    owner, length, letter = words.owner, words.lengths.repeat(words.lengths), np.arange(len(before))
    first, second = spread(letter + 1, length - words.position - 1)
    between, rest = before[second] - words.beginnings[first], after[second] * SHIFTS[1]
    two_deleted = before[first] + (between + rest) * SHIFTS[1]

    one, pair = (length <= _LONGEST_GUESSED).nonzero()[0], (length[first] <= _LONGEST_GUESSED).nonzero()[0]
    # What a letter and those after it add to the hash, once they are one place further on.
    onwards = (after + words.points * power) * POWERS[0]
    gaps = (
        _Gaps(np.arange(len(words)), 1, words.hashes, POWERS.take(words.lengths)),  # at the end
        _Gaps(owner[one], 1, (before + onwards)[one], power[one]),  # before a letter
        _Gaps(owner[one], 2, (before + after)[one], power[one]),  # in its place
        _Gaps(owner[first[pair]], 3, (before[first] + between + rest)[pair], power[first[pair]]),  # with a deletion
        # Between a letter and itself: a skeleton loses two letters when šąną is typed as šąą.
        _Gaps(owner[one], 2, (words.beginnings + onwards * POWERS[0])[one], power[one] * POWERS[0]),
    )
    swap = one[words.position[one] > 0]
    swapped = _deletions(_swapped(words.take(owner[swap]), words.position[swap]))
    probes = (
        _deletions(words),
        _Probes(owner[first], np.full(len(first), 2, np.int8), two_deleted),
        _Probes(owner[swap][swapped.word], swapped.deleted + 2, swapped.hashes),
        *(kind.filled(letters) for kind in gaps),
    )
    return _Probes(*map(np.concatenate, zip(*probes, strict=True)))


def _swapped(words: Batch, positions: Array) -> Batch:
    """Each word with the letter at its position and the one before it the other way round."""
    points, at = words.points.copy(), words.starts + positions
    points[at - 1], points[at] = words.points[at], words.points[at - 1]
    return Batch(points, words.lengths)
