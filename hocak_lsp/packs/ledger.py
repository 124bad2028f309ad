"""What each source added to a pack, and which tables are still as a build wrote them: measured/ledger.json.

With it, a source that is given again replaces its earlier self, and whatever else the tables hold is known to be a
person's work or another source's. It has digests in place of text, so it repeats nothing that is taken out of them.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hocak_lsp.errors import InputError

LEDGER = "measured/ledger.json"
_ALIKE, _NEARLY_SAME = 0.5, 0.9


def digest(*parts: object) -> str:
    """Spaces count as they do in a table's cell."""
    return hashlib.blake2b("\t".join(" ".join(str(p).split()) for p in parts).encode(), digest_size=7).hexdigest()


def name_tag(name: str) -> str:
    """So short that countless names share it, and the name cannot be worked out from it."""
    return name and digest(name.encode(errors="backslashreplace"))[:4]


class Part(NamedTuple):
    """What one source added to one word."""

    weight: float = 0
    uses: int = 0
    marks: str = ""
    meaning: str = ""
    """The digest of the first part of speech and meaning that it gives."""

    def is_within(self, other: "Part") -> bool:
        marks = {*self.marks.split()} <= {*other.marks.split()}
        return marks and self.meaning in ("", other.meaning) and other.uses * _ALIKE <= self.uses <= other.uses


@dataclass(eq=False)
class Share:
    """What one file added. Words, n-grams and the other tables' rows go by their digests."""

    file: str
    folder: str
    label: str = ""
    words: dict[str, Part] = field(default_factory=dict)
    ngrams: dict[str, float] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    senses: dict[str, str] = field(default_factory=dict)
    """By the identity of each of its senses, the digest of the whole row."""

    def is_revised_by(self, new: "Share") -> bool:
        """The same name with many of the same words, since a name alone is often used again.

        Under another name, it is the same file only if it has all that this one has, and little else.
        """
        if self.file == new.file:
            return len(self.words.keys() & new.words.keys()) >= _ALIKE * min(len(self.words), len(new.words))
        return 0 < _NEARLY_SAME * len(new.words) <= len(self.words) and all(
            key in new.words and part.is_within(new.words[key]) for key, part in self.words.items()
        )


def revisions(old: Sequence[Share], new: Sequence[Share]) -> dict[Share, Share]:
    """For each new share that revises an old one, that one. Those that have kept their names are paired first."""
    paired: dict[Share, Share] = {}
    free = list(old)
    for by_name in (True, False):
        for share in (share for share in new if share not in paired):
            named = (earlier for earlier in free if (earlier.file == share.file) == by_name)
            if earlier := next((earlier for earlier in named if earlier.is_revised_by(share)), None):
                paired[share] = earlier
                free.remove(earlier)
    return paired


@dataclass
class Ledger:
    shares: list[Share] = field(default_factory=list)
    untouched: dict[str, str] = field(default_factory=dict)
    """The digest of each table that has no one's edits in it."""
    letters: str = ""
    """Those that the alphabet and the keys beside it took from sources, with a space between keys."""
    unrecorded: dict[str, str] = field(default_factory=dict)
    """By the tag of its file's name, the label of each source that came in before the pack had a ledger."""

    def text(self) -> str:
        return json.dumps(self, default=vars, separators=(",", ":")) + "\n"

    @classmethod
    def parse(cls, text: str) -> "Ledger":
        try:
            given = json.loads(text)
            return cls(list(_shares(given.pop("shares"))), **given)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{LEDGER}: it is not whole; copy it again, or build with --from-scratch") from error


def _shares(given: Iterable[dict[str, Any]]) -> Iterable[Share]:
    for share in given:
        share["words"] = {key: Part(*part) for key, part in share["words"].items()}
        yield Share(**share)
