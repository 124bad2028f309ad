"""Finds many 64-bit hashes at once in a table that is mapped from a file.

Keys are kept in the order of their scrambled values, and a directory gives the first key for each value of the top
bits. A look-up reads the directory and then, nearly always, one key. A key keeps only as many bits as tell it from
others: the rest are zeros, which take no room in a compressed file.
"""

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Arrays, firsts
from hocak_lsp.model.numeric.batch import SCRAMBLE

_FEW = 200
"""Below this many queries the calls cost more than the memory reads, and one binary search is quicker."""
_SPARE_BITS = 20
"""A key that is not in the table is taken for one that is, less than once in 2 to this power."""


class KeyTable:
    def __init__(self, arrays: Arrays) -> None:
        self._keys, self._directory, self._rows = arrays["keys"], arrays["directory"], arrays.get("rows")
        self._mask = arrays["mask"][0]
        self._shift = np.uint64(65 - len(self._directory).bit_length())

    @staticmethod
    def compile(keys: Array) -> dict[str, Array]:
        """A table in which each of these distinct keys finds its own index. It is smaller if they are in `order`."""
        order = KeyTable.order(keys)
        for kept in range(len(keys).bit_length() + _SPARE_BITS, 65):
            mask = np.uint64(2**64 - 2 ** (64 - kept))
            if firsts(ordered := keys[order] * SCRAMBLE & mask).all():
                break
        bits = max(1, (len(keys) * 3 // 4).bit_length())
        edges = np.arange(2**bits, dtype=np.uint64) << np.uint64(64 - bits)
        return {
            # The greatest value closes the table, so that no search runs off its end.
            "keys": np.append(ordered, np.uint64(2**64 - 1)),
            "directory": ordered.searchsorted(edges).astype(np.int32),
            "mask": np.array([mask]),
        } | ({} if (np.diff(order) > 0).all() else {"rows": np.append(order, -1).astype(np.int32)})

    @staticmethod
    def order(keys: Array) -> Array:
        """The indices of the keys, in the order in which a table keeps them."""
        return (keys * SCRAMBLE).argsort(kind="stable")

    def find(self, keys: Array) -> Array:
        """Each key's index, or -1. An array of values with a default appended can be indexed with the result."""
        wanted = keys * SCRAMBLE
        wanted &= self._mask
        if len(wanted) < _FEW:
            at = self._keys.searchsorted(wanted)
        else:
            at = self._directory.take((wanted >> self._shift).view(np.int64).astype(np.intp, copy=False)).astype(
                np.intp
            )
            early = (self._keys.take(at) < wanted).nonzero()[0]
            while len(early):
                at[early] += 1
                early = early[self._keys.take(at[early]) < wanted[early]]
        at[self._keys.take(at) != wanted] = -1
        return at if self._rows is None else self._rows.take(at)
