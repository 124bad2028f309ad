"""Names for the array types that the models exchange."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Arrays = Mapping[str, Array]
"""A compiled model: all that it needs at run time, in a form that can be mapped from a file."""


def prefixed(prefix: str, arrays: Arrays) -> dict[str, Array]:
    """One model's arrays, named so that they can be stored among another's."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> dict[str, Array]:
    """The inverse of `prefixed`."""
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def spread(starts: Array, counts: Array) -> tuple[Array, Array]:
    """For ranges given by start and count: the range that each member is in, and the member."""
    counts = counts.astype(np.intp, copy=False)
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) + (starts.astype(np.intp, copy=False) - (counts.cumsum() - counts))[owner]


def text_array(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def text_of(array: Array) -> str:
    """The inverse of `text_array`."""
    return array.tobytes().decode()


def best_few(group: Array, cost: Array, most: int) -> Array:
    """The indices of each group's `most` cheapest members, by group and then cost. Costs differ from 0 to 1,000."""
    # Sorting plain numbers is several times quicker than an argsort, so each carries its own index.
    bits = len(group).bit_length()
    # They need 64 bits, and in a browser an index has only 32.
    costs = np.minimum((cost * 256).astype(np.int64).view(np.uint64), 2**18 - 1).view(np.int64)
    keys = (group.astype(np.int64, copy=False) << 18 | costs) << bits | np.arange(len(group))
    keys.sort()
    order, groups = (keys & (1 << bits) - 1).astype(np.intp, copy=False), keys >> bits + 18
    keep = np.ones(len(order), bool)
    keep[most:] = groups[most:] != groups[: max(0, len(order) - most)]
    best: Array = order[keep]
    return best


def coarse(values: Array) -> Array:
    """As float32, to one part in 500. The bits that are left as zeros take no room in a compressed file."""
    bits = values.astype(np.float32).view(np.uint32)
    rounded: Array = (bits + np.uint32(0x8000) & np.uint32(0xFFFF0000)).view(np.float32)
    return rounded


def narrow(numbers: Array) -> Array:
    """In the smallest type that holds them, for numbers that are only looked up: sums of them could overflow."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def firsts(values: Array) -> Array:
    """Whether each value differs from the one before it."""
    new = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=new[1:])
    return new


class Texts:
    """Many texts in two arrays, so that reading one costs the same however many there are."""

    def __init__(self, name: str, arrays: Arrays) -> None:
        self._text, self._edges = arrays[f"{name}.text"], arrays[f"{name}.edges"]

    @staticmethod
    def compile(name: str, texts: Iterable[str]) -> dict[str, Array]:
        encoded = [text.encode() for text in texts]
        edges = np.cumsum([0, *map(len, encoded)]).astype(np.uint32)
        return {f"{name}.text": np.frombuffer(b"".join(encoded), np.uint8), f"{name}.edges": edges}

    def __getitem__(self, number: int) -> str:
        return text_of(self._text[self._edges.item(number) : self._edges.item(number + 1)])
