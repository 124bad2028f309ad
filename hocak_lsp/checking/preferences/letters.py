"""A letter's rule holds all through a word, and the pack's variants say what changes with it.

So ň → r makes ra of ňą, since the vowel is nasal only beside ň, and r → ň holds only after a nasal vowel.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hocak_lsp.checking.preferences.kinds import Change, Preference
from hocak_lsp.packs.pack import Pack


class _Row(NamedTuple):
    old: str
    new: str
    after: str = ""
    """The letters of which one must come before, if any must."""


class LetterRule:
    def __init__(self, rule: Preference, pack: Pack) -> None:
        self.rule, old, new = rule, rule.old, rule.new
        table = [_Row(*row) for row in pack.facts["variants"]]
        either_way = [each for row in table for each in (row, _Row(row.new, row.old, row.after))]
        self._rows = [row for row in either_way if old in row.old and new in row.new and _is_about(row, old, new)]
        if not any(row[:2] == (old, new) for row in table):
            # The letter goes wherever it stands, and so does what follows from it.
            self._rows = [row._replace(after="") if row.old.startswith(old) else row for row in self._rows]
            self._rows.append(_Row(old, new))
        # What is already written the new way is matched first and left so, or c → ch would make chh.
        if old in new:
            self._rows.insert(0, _Row(new, new))
        self._pattern = re.compile("|".join(f"({_pattern(row, old)})" for row in self._rows))

    def apply(self, key: str, kept: int) -> str:
        """The first `kept` letters are a dictionary's word."""
        if self.rule.old not in key:
            return key
        return self._pattern.sub(lambda found: found[0] if found.start() < kept else self._written(found), key)

    def undoings(self, key: str) -> Iterator[Change]:
        """What the rule may have replaced in this word."""
        for old, new, _ in self._rows if self.rule.new in key else ():
            yield from (Change(*found.span(), old) for found in re.finditer(re.escape(new), key) if old != new)

    def _written(self, found: re.Match[str]) -> str:
        row = self._rows[(found.lastindex or 1) - 1]
        return row.new + row.new[-1] * (len(found[0]) - len(row.old))


def _is_about(row: _Row, old: str, new: str) -> bool:
    """Whether a row of variants has the one letter in the very place of the other, anywhere in a word."""
    return row.old.find(old) == row.new.find(new) and old not in row.new and {"^", "$"}.isdisjoint(row.old)


def _pattern(row: _Row, letters: str) -> str:
    """A neighbour that changes is never half of a long letter: all of it changes, or the row does not hold."""

    pattern = f"(?<=[{re.escape(row.after)}])" * bool(row.after)
    pattern += f"(?<!{re.escape(row.old[0])})" * (row.old[0] != row.new[0] and not row.old.startswith(letters))
    return pattern + re.escape(row.old) + "+" * (row.old[-1] != row.new[-1] and not row.old.endswith(letters))
