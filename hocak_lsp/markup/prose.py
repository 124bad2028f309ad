"""A document's prose, kept up to date.

Masking has two layers: the kind's markup (with addresses), then directives. After an edit, markup is masked again from
the last cut above it (see `syntax`), in a window that grows until it holds a line below the edit that is the same cut
as it was. Directives are followed down from there until a line starts in the state that it had before.

A fieldwork file has no cuts, and `fieldwork.fields` masks it as a whole.

What may be changed unasked is a third layer, `safety`. It reads the whole document, but only when it is asked.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, count
from operator import ne
from typing import TYPE_CHECKING

from hocak_lsp.markup.addresses import hide_addresses
from hocak_lsp.markup.directives import PREFIX, SCISSORS, obey
from hocak_lsp.markup.kinds import OPENING_LINES, ROOTS, UNKNOWN, XML, actual_kind, syntax_of
from hocak_lsp.markup.syntax import TOP, Change, Selection

if TYPE_CHECKING:
    from hocak_lsp.markup.fieldwork.fields import Fields
    from hocak_lsp.markup.safety import Guard

_BOM = "\ufeff"
_CUT = re.compile(rb"[^\0]")
_MARGIN = 2
"""Whether a line is a cut can depend on that line and the next."""


class Prose:
    """Invariant: `lines` and `allowed` are those of a fresh Prose, and each line is as long as its source."""

    lines: list[str]
    """What is not prose is spaces, and a decoded letter is padded with FILLER, so columns never move."""
    allowed: frozenset[str]
    """The words that directives allow."""
    kind: str
    """The kind that it is read as, which its first lines may show to be another than it was given."""
    fields: "Fields | None"
    """Of an ELAN, LIFT or flextext file."""
    refused: set[tuple[int, int]]
    """The line and column of each stretch that has been held back from a change since the last edit."""
    _guard: "Guard | None"

    def __init__(self, lines: list[str], kind: str, selection: Selection | None = None) -> None:
        self._declared_kind, self._selection, self._vouched = kind, selection or Selection(), False
        self._read(lines)

    def edit(self, lines: list[str], first: int, removed: int, added: int) -> range:
        """Follow a change in which `added` of the new `lines`, from `first`, replace `removed` old ones.

        Returns the lines whose prose may have changed. They include the added ones; all others have only shifted.
        """
        if first < OPENING_LINES and actual_kind(self._declared_kind, lines) != self.kind:
            self._read(lines)
            return range(len(lines))
        self._source, self._guard, self.refused = lines, None, set()
        growth = added - removed
        start, end = (self._mask_fields if self.fields else self._mask_markup)(lines, first, first + added, growth)
        prose = self._obey_directives(lines, start, end, growth)
        end = start + len(prose)
        low = next((n for n in range(start, first) if prose[n - start] != self.lines[n]), first)
        below = reversed(range(first + added, end))
        high = next((n + 1 for n in below if prose[n - start] != self.lines[n - growth]), first + added)
        self.lines[start : end - growth] = prose
        return range(low, high)

    @property
    def understood(self) -> bool:
        """False if nothing in the document may be changed unasked, since we do not know what in it is prose."""
        if self.fields:
            return not self.fields.obstacle
        return self.kind != XML and (self.kind != UNKNOWN or self._vouched)

    def vouch(self) -> None:
        """Take the user's word that this is text, though it opens as a program does."""
        self._vouched = True

    def is_safe(self, line: int, start: int, end: int, text: str = "") -> bool:
        """Whether this stretch of prose may be changed unasked, by `fix` or a conversion, to `text` if given."""
        if not self.understood:
            return False
        if not self._guard:
            from hocak_lsp.markup.safety import Guard

            self._guard = Guard(self._source, self._masked, self.kind)
        if not (safe := self._guard.allows(line, start, end) and self._stays_aligned((line, start, end, text))):
            self.refused.add((line, start))
        return safe

    def entailed(self, changes: Sequence[Change]) -> list[Change]:
        """The further changes that keep the tiers of an interlinear text in step with these."""
        if self.kind == "toolbox":
            from hocak_lsp.markup.toolbox_columns import realign

            return list(realign(self._source, changes))
        return list(self.fields.entailed(changes)) if self.fields else []

    def _stays_aligned(self, change: Change) -> bool:
        if self.kind == "toolbox":
            from hocak_lsp.markup.toolbox_columns import keeps_words

            return keeps_words(self._source, change)
        return not self.fields or self.fields.allows(*change)

    def _read(self, lines: list[str]) -> None:
        self._source, self._guard, self.refused = lines, None, set()
        self.kind = actual_kind(self._declared_kind, lines)
        self._syntax = syntax_of(self.kind)
        if self.kind in ROOTS:
            from hocak_lsp.markup.fieldwork.fields import Fields

            self.fields = Fields(lines, self.kind, self._selection)
            self._masked, self._cuts = self.fields.prose.split("\n")[: len(lines)], bytearray()
        else:
            self.fields = None
            self._masked, self._cuts = self._mask(lines, 0, len(lines))
        self._states = bytearray(1)  # The state of the directives before each line, and after the last.
        self._allowances: list[tuple[str, ...]] = []
        self._allowed_counts: Counter[str] = Counter()
        self.allowed = frozenset()
        self.lines = self._obey_directives(lines, 0, len(lines), len(lines))

    def _mask(self, lines: list[str], start: int, end: int) -> tuple[list[str], bytearray]:
        if start == end:
            return [], bytearray()
        text = "\n".join(lines[start:end])
        indent = " " if start == 0 and text.startswith(_BOM) else ""
        prose, cuts = self._syntax.mask(text[len(indent) :], self._cuts[start] if start else TOP)
        return (indent + hide_addresses(prose)).split("\n"), cuts

    def _mask_markup(self, lines: list[str], first: int, last: int, growth: int) -> tuple[int, int]:
        """Mask the new lines from `first` up to `last`, and all that they affect. Returns the bounds of that."""
        start = max(0, len(self._cuts[: max(0, first - _MARGIN + 1)].rstrip(b"\0")) - 1)
        # Not `last` itself: it may have been, or have become, the top of the document.
        earliest = last + 1
        while True:
            old_cut = _CUT.search(self._cuts, earliest - growth)
            stop = min(len(lines), old_cut.start() + growth + _MARGIN) if old_cut else len(lines)
            masked, cuts = self._mask(lines, start, stop)
            shared = (n for n in range(last + 1, stop - _MARGIN + 1) if 0 < cuts[n - start] == self._cuts[n - growth])
            end = next(shared, stop)
            if end < stop or stop == len(lines):
                self._masked[start : end - growth] = masked[: end - start]
                self._cuts[start : end - growth] = cuts[: end - start]
                return start, end
            earliest = start + 8 * (stop - start)

    def _mask_fields(self, lines: list[str], first: int, last: int, growth: int) -> tuple[int, int]:
        """As `_mask_markup`."""
        assert self.fields
        self.fields.edit(lines)
        old, new = self._masked, self.fields.prose.split("\n")[: len(lines)]
        self._masked = new
        start = next(compress(count(), map(ne, old[:first], new)), first)
        end = next(compress(count(len(new), -1), map(ne, reversed(new[last:]), reversed(old))), last)
        return start, end

    def _obey_directives(self, lines: list[str], start: int, end: int, growth: int) -> list[str]:
        """The prose from `start` to `end`, and on for as long as a directive has changed it."""
        state = self._states[start]
        # Most text has no directive, and one search through all of it is far quicker than a step for each line.
        text = "\n".join(lines[start:end])
        plain = 0 if state or PREFIX in text or SCISSORS in text else end - start
        prose, states = self._masked[start : start + plain], bytearray(plain)
        allowances: list[tuple[str, ...]] = [()] * plain
        for number in range(start + plain, len(lines)):
            if number >= end and state == self._states[number - growth]:
                break
            states.append(state)
            source, line = lines[number], self._masked[number]
            words: tuple[str, ...] = ()
            if state or PREFIX in source or source == SCISSORS:
                line, state, words = obey(source, line, state, self._syntax.NOTATION)
            prose.append(line)
            allowances.append(words)
        old_end = start + len(prose) - growth
        self._states[start : old_end + 1] = states + bytes([state])
        gained, lost = [*chain.from_iterable(allowances)], [*chain.from_iterable(self._allowances[start:old_end])]
        self._allowances[start:old_end] = allowances
        if gained != lost:
            self._allowed_counts += Counter(gained)
            self._allowed_counts -= Counter(lost)
            self.allowed = frozenset(self._allowed_counts)
        return prose
