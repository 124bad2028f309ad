"""Named numbers that describe words or candidates. A network finds its weights for them by name.

A name is stored in every pack's judges.tsv. If what a feature measures changes, give it a new name.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from hocak_lsp.model.numeric.arrays import Array


@dataclass(frozen=True, eq=False)
class Features:
    names: tuple[str, ...]
    values: Array
    """[item, feature]"""

    @classmethod
    def of(cls, columns: Mapping[str, Array]) -> "Features":
        return cls(tuple(columns), np.array(tuple(columns.values()), np.float32).T.copy())

    @classmethod
    def joined(cls, *parts: "Features") -> "Features":
        """Different features of the same items."""
        return cls(sum((part.names for part in parts), ()), np.concatenate([part.values for part in parts], 1))

    @classmethod
    def stacked(cls, *parts: "Features") -> "Features":
        """The same features of different items."""
        return cls(parts[0].names, np.concatenate([part.values for part in parts]))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> Array:
        return self.values[:, self.names.index(name)]

    def __add__(self, other: "Features") -> "Features":
        return Features(self.names, self.values + other.values)

    def __sub__(self, other: "Features") -> "Features":
        return Features(self.names, self.values - other.values)

    def take(self, chosen: Array | slice) -> "Features":
        return Features(self.names, self.values[chosen] if isinstance(chosen, slice) else self.values.take(chosen, 0))

    def placed(self, at: Array, size: int) -> "Features":
        """At these places among `size` items. The other items' features are 0."""
        values = np.zeros((size, len(self.names)), np.float32)
        values[at] = self.values
        return Features(self.names, values)

    def under(self, heading: str) -> "Features":
        """With names that say what they describe: cost becomes typed.cost."""
        return Features(_under(heading, self.names), self.values)


@cache
def _under(heading: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{heading}.{name}" for name in names)
