"""Whether an English meaning is sexual, excretory or obscene, by the list in sensitive-meanings.txt."""

import re
from collections.abc import Iterable
from functools import cache

from hocak_lsp.files import read_text
from hocak_lsp.packs.layout import BUNDLED


class SensitiveMeanings:
    def __init__(self, lines: Iterable[str]) -> None:
        """English words or phrases. A final * stands for any ending; a leading ! makes an exception."""
        terms = [term for line in lines if (term := line.partition("#")[0].strip().lower())]
        self._innocent = _any_of(term[1:] for term in terms if term.startswith("!"))
        self._sensitive = _any_of(term for term in terms if not term.startswith("!"))

    def are_in(self, text: str) -> bool:
        return bool(self._sensitive.search(self._innocent.sub(";", text.lower().replace("_", " "))))


def is_sensitive(meaning: str) -> bool:
    return _bundled().are_in(meaning)


@cache
def _bundled() -> SensitiveMeanings:
    return SensitiveMeanings(read_text(BUNDLED / "sensitive-meanings.txt").splitlines())


def _any_of(terms: Iterable[str]) -> re.Pattern[str]:
    # A gloss joins its words with full stops: break.wind.
    patterns = [r"[ .-]".join(map(re.escape, term.split())).replace(r"\*", r"\w*") for term in terms]
    return re.compile(rf"\b(?:{'|'.join(patterns) or '(?!)'})\b")
