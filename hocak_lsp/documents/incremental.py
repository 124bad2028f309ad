"""The findings of each line of a text's prose, kept up to date through edits.

There are two steps. A line is *checked* by itself, which is the slow one, and gives suspects and a tally. It is then
*judged*: the census of all the tallies says which suspects hold. An edit has its own lines checked again and their
neighbours judged again, and all lines are judged again in the rare case that it changes the document's make-up.
Invariant: after any edits, the findings are those of a new LineFindings of the same lines.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, filterfalse

import numpy as np

from hocak_lsp.checking.census import EMPTY, NEIGHBOURS, Census, Makeup
from hocak_lsp.checking.pipeline import Checked, Pipeline
from hocak_lsp.checking.results import Finding
from hocak_lsp.documents.pieces import LONG_LINE, joined, pieces_of
from hocak_lsp.documents.sentences import Context

SLICE = 200_000
"""About how many characters the checker is given at a time."""

_DONE, _UNREPORTED, _UNJUDGED, _UNCHECKED = range(4)
_UNCHECKED_STRETCH = re.compile(b"%c+" % _UNCHECKED)
_NOTHING = Checked()


class LineFindings:
    def __init__(self, pipeline: Pipeline, lines: int, *, asked: bool) -> None:
        self._pipeline, self._always = pipeline, asked or pipeline.vocabulary.alone
        self.census = Census([EMPTY] * lines)
        self.checked = [_NOTHING] * lines
        self.found: list[tuple[Finding, ...]] = [()] * lines
        self._states = bytearray([_UNCHECKED]) * lines
        self._judged_by: Makeup | None = None
        # The pieces of the long lines that were checked last, which is where the writer is typing.
        self._pieces: dict[str, Checked] = {}
        self.contexts: Mapping[int, Context] = {}
        """Of the lines that hold one word of a sentence."""

    @property
    def silent(self) -> bool:
        return not (self._always or self.census.makeup.has_main)

    def splice(self, first: int, removed: int, added: int) -> None:
        """Makes room for `added` unchecked lines in place of `removed` lines from `first`."""
        old = slice(first, first + removed)
        self.census.splice(first, removed, [EMPTY] * added)
        self.checked[old], self.found[old] = [_NOTHING] * added, [()] * added
        self._states[old] = [_UNCHECKED] * added
        if self.contexts and added != removed:
            kept = ((line, context) for line, context in self.contexts.items() if not first <= line < old.stop)
            self.contexts = {line + (added - removed) * (line >= first): context for line, context in kept}
        before, after = range(max(0, first - NEIGHBOURS), first), range(first + added, len(self.found))[:NEIGHBOURS]
        for line in (*before, *after):
            self._states[line] = max(self._states[line], _UNJUDGED)

    def use(self, contexts: Mapping[int, Context]) -> None:
        """A word whose sentence has changed is checked again."""
        for line, _ in self.contexts.items() ^ contexts.items():
            self.splice(line, 1, 1)
        self.contexts = contexts

    def work(self, prose: Sequence[str], known: Mapping[str, Checked] | None = None) -> Iterator[None]:
        """Brings `found` up to date, a slice at each step. `known` has lines that were checked elsewhere."""
        if _UNCHECKED not in self._states and _UNJUDGED not in self._states:
            return
        for run in self._unchecked_runs(prose):
            lines = [line for numbers in run for line in prose[numbers.start : numbers.stop]]
            within = {n: self.contexts[n] for n in chain(*run) if n in self.contexts} if self.contexts else {}
            lines += [context.sentence for context in within.values()]
            cut = {line: pieces_of(line) for line in lines if len(line) > LONG_LINE}
            wanted = dict.fromkeys(chain(filterfalse(cut.__contains__, lines), *cut.values()))
            results = self._pieces if cut else {}
            if known:
                results.update((piece, known[piece]) for piece in wanted if piece in known)
            missing = list(filterfalse(results.__contains__, wanted))
            for batch in slices(range(len(missing)), missing):
                if batch.start:
                    yield
                texts = missing[batch.start : batch.stop]
                results.update(zip(texts, self._pipeline.check_lines(texts), strict=True))
            if cut:
                self._pieces = {piece: results[piece] for piece in wanted}
                results |= {line: joined(pieces, results) for line, pieces in cut.items()}
            for numbers in run:
                span = slice(numbers.start, numbers.stop)
                self.checked[span] = checked = list(map(results.__getitem__, prose[span]))
                self._states[span] = bytes([_UNJUDGED]) * len(numbers)
                self.census.splice(numbers.start, len(numbers), [line.tally for line in checked])
            for number, context in within.items():
                self.checked[number] = context.share(results[context.sentence], self.checked[number])
            yield
        self._judge()

    def _unchecked_runs(self, prose: Sequence[str]) -> Iterator[list[range]]:
        """The stretches of unchecked lines, in groups that make about a slice."""
        stretches = [range(*found.span()) for found in _UNCHECKED_STRETCH.finditer(self._states)]
        group, size = [], 0
        for numbers in (part for stretch in stretches for part in slices(stretch, prose)):
            group.append(numbers)
            size += sum(map(len, prose[numbers.start : numbers.stop])) + len(numbers)
            if size >= SLICE:
                yield group
                group, size = [], 0
        if group:
            yield group

    def reports(self, at_once: int) -> Iterator[list[int]]:
        """The lines whose findings have changed since they were last reported, so many at each step."""
        lines = self._lines_in(_UNREPORTED)
        for first in range(0, len(lines), at_once):
            for line in (some := lines[first : first + at_once]):
                self._states[line] = _DONE
            yield some

    def _judge(self) -> None:
        census, silent, due = self.census, self.silent, self._lines_in(_UNJUDGED)
        self._states = self._states.replace(bytes([_UNJUDGED]), bytes([_UNREPORTED]))
        if census.makeup != self._judged_by:
            due = [line for line, checked in enumerate(self.checked) if checked.suspects]
        self._judged_by = census.makeup
        for line in due:
            if suspects := self.checked[line].suspects:
                found = () if silent else tuple(suspect.finding for suspect in suspects if suspect.holds(census, line))
                if found != self.found[line]:
                    self.found[line], self._states[line] = found, _UNREPORTED

    def _lines_in(self, state: int) -> list[int]:
        lines: list[int] = (np.frombuffer(self._states, np.uint8) == state).nonzero()[0].tolist()
        return lines


def slices(indices: range, texts: Sequence[str], most: int = 0) -> Iterator[range]:
    """The indices, in runs whose texts add up to about `most` characters, or else SLICE."""
    ends = np.fromiter(map(len, texts[indices.start : indices.stop]), np.intp).cumsum() + np.arange(1, len(indices) + 1)
    first = 0
    while first < len(indices):
        stop = int(ends.searchsorted((ends[first - 1] if first else 0) + (most or SLICE))) + 1
        yield indices[first:stop]
        first = stop
