"""Which entries are never volunteered: those whose meaning, or whose label, is sexual, excretory or obscene."""

import re
from collections.abc import Iterable

from hocak_lsp.packs.sensitive_meanings import SensitiveMeanings

_LABEL = re.compile(
    r"\b(?:sex|sexual\w*|vulg|vulgar\w*|obscen\w+|taboo|offensive|profan\w+|sensitive)\b", re.IGNORECASE
)


class Sensitivity:
    def __init__(self, meanings: Iterable[str]) -> None:
        """`meanings` are the lines of sensitive-meanings.txt."""
        self._meanings = SensitiveMeanings(meanings)

    def applies(self, meaning: str, labels: str) -> bool:
        return bool(_LABEL.search(labels)) or self._meanings.are_in(f"{meaning} ; {labels}")
