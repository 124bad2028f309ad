"""Lists by key, searched where they lie in pack.bin, so that nothing is loaded beforehand."""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class SortedIndex:
    def __init__(self, name: str, arrays: Arrays) -> None:
        self._keys, self._values = Texts(f"{name}.keys", arrays), Texts(f"{name}.values", arrays)
        self._size = len(arrays[f"{name}.keys.edges"]) - 1

    @staticmethod
    def compile(name: str, lists: Mapping[str, Sequence[object]]) -> dict[str, Array]:
        keys = sorted(lists)
        return Texts.compile(f"{name}.keys", keys) | Texts.compile(f"{name}.values", (encode(lists[k]) for k in keys))

    def __getitem__(self, key: str) -> list[Any]:
        """Empty for a key that is not there."""
        at = bisect_left(range(self._size), key, key=self._keys.__getitem__)
        return json.loads(self._values[at]) if at < self._size and self._keys[at] == key else []
