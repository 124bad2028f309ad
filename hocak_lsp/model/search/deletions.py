"""A symmetric-delete (SymSpell) index: finds every word within some edits of a typed one, without trying the edits.

Two words within d edits become the same once at most d letters are deleted from each. The index lists each word under
the hashes of all its deletions, and a query looks under its own. It returns some further words too, for the caller to
rank out.
"""

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, firsts, spread
from hocak_lsp.model.numeric.batch import POWERS, SCRAMBLE, SHIFTS, Batch

_AT_ONCE = 100_000


class DeletionIndex:
    """An entry is 32 bits: more bits of the hash than its bucket tells, how many letters were deleted, and the word."""

    def __init__(self, arrays: Arrays) -> None:
        self._directory, self._entries = arrays["directory"], arrays["entries"]
        self.distance, self._bucket_bits, self._word_bits = arrays["shape"].tolist()

    @staticmethod
    def compile(words: Batch, distance: int) -> dict[str, Array]:
        word_bits = len(words).bit_length()
        total = int((1 + words.lengths + (distance - 1) * words.lengths * (words.lengths - 1) // 2).sum())
        bucket_bits = max(1, total.bit_length() - 3)
        entries, filled = np.empty(total, np.int64), 0
        for chosen in np.array_split(np.arange(len(words)), total // _AT_ONCE + 1):
            word, deleted, hashes = _deletions(words.take(chosen), distance)
            bucket, check = _split(hashes, bucket_bits, word_bits)
            entries[filled : filled + len(word)] = bucket << 32 | (check << 2 | deleted) << word_bits | chosen[word]
            filled += len(word)
        entries.sort()
        entries = entries[firsts(entries)]
        return {
            "shape": np.array([distance, bucket_bits, word_bits]),
            "directory": entries.searchsorted(np.arange(2**bucket_bits + 1) << 32).astype(np.uint32),
            "entries": entries.astype(np.uint32),
        }

    def near(self, typed: Batch) -> tuple[Array, Array, Array]:
        """Distinct pairs of a typed word and an indexed one, with the fewest deletions from both that join them."""
        word, deleted, hashes = _deletions(typed, self.distance)
        bucket, check = _split(hashes, self._bucket_bits, self._word_bits)
        first = self._directory.take(bucket).astype(np.intp)
        query, at = spread(first, self._directory.take(bucket + 1) - first)
        entries = self._entries.take(at)
        hit = (entries >> (self._word_bits + 2) == check[query]).nonzero()[0]
        query, entries = query[hit], entries[hit].astype(np.intp)
        found = word[query] << 32 | entries & ((1 << self._word_bits) - 1)
        found = np.sort(found << 3 | deleted[query] + (entries >> self._word_bits & 3))
        found = found[firsts(found >> 3)]
        return found >> 35, found >> 3 & 0xFFFFFFFF, found & 7


def _split(hashes: Array, bucket_bits: int, word_bits: int) -> tuple[Array, Array]:
    check_bits = 30 - word_bits
    top = (hashes * SCRAMBLE >> np.uint64(64 - bucket_bits - check_bits)).view(np.intp)
    return top >> check_bits, top & ((1 << check_bits) - 1)


def _deletions(words: Batch, distance: int) -> tuple[Array, Array, Array]:
    """For every way to delete up to `distance` (1 or 2) letters: the word, how many are deleted, and the hash."""
    power = POWERS.take(words.position)
    before = words.beginnings - words.points * power
    rest = words.hashes.repeat(words.lengths) - words.beginnings
    owners, hashes = [np.arange(len(words)), words.owner], [words.hashes, before + rest * SHIFTS[1]]
    if distance > 1:
        letter = np.arange(len(power))
        first, second = spread(letter + 1, words.ends.repeat(words.lengths) - letter - 1)
        between = before[second] - words.beginnings[first]
        owners.append(words.owner[first])
        hashes.append(before[first] + between * SHIFTS[1] + rest[second] * SHIFTS[2])
    deleted = np.arange(len(owners)).repeat([len(owner) for owner in owners])
    return np.concatenate(owners), deleted, np.concatenate(hashes)
