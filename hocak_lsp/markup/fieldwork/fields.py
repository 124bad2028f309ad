"""A fieldwork file's prose, the names of its places, and what goes with a change to one of its words.

A word that a tier only repeats is hidden, so it is flagged and counted once, in its utterance, and changes with that.

An edit has the whole file read again, since a tag anywhere may change what is prose. In a large file, one that only
changes letters between two tags just moves the fields that follow it.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from itertools import accumulate, pairwise
from typing import NamedTuple

from hocak_lsp.markup.addresses import hide_addresses
from hocak_lsp.markup.canvas import blank
from hocak_lsp.markup.fieldwork import content, lift
from hocak_lsp.markup.fieldwork.copies import Span, Words, letters
from hocak_lsp.markup.fieldwork.layout import BOUND_PIECE, Field, Layout, NothingChosenError, Passage
from hocak_lsp.markup.fieldwork.tree import Damage, find_damage, parse
from hocak_lsp.markup.fieldwork.writing import Manner
from hocak_lsp.markup.kinds import ROOTS
from hocak_lsp.markup.syntax import Change, Selection
from hocak_lsp.text.style import restyle
from hocak_lsp.text.tokens import FILLER

LARGE = 200_000
"""Characters: some 20 ms of reading."""
_CUT_UP = re.compile(r"\S[\s=~<\\/+.-]\S")
_STOP = ". "
_LONG_LINE = 1_000
"""A longer line has many fields, so it is not worth reading to see whether it has one."""
_CHUNK = 4096


class _Placed(NamedTuple):
    field: Field
    passage: Passage
    is_copy: bool


class Fields:
    def __init__(self, lines: Sequence[str], kind: str, selection: Selection) -> None:
        self._kind, self._selection = kind, selection
        self._take(lines)
        self._read()

    def edit(self, lines: Sequence[str]) -> None:
        old = self._text
        self._take(lines)
        if not (len(old) > LARGE and self._move(old)):
            self._read()

    @cached_property
    def damage(self) -> Damage | None:
        return find_damage(self._text, ROOTS[self._kind])

    @property
    def doubt(self) -> str:
        """That nothing is read, or that it may be the wrong text; why; and what to do."""
        option, key = ("--tier", "tiers") if self._kind == "elan" else ("--writing-system", "writing_system")
        outcome, cause = "checked" if self.unread else "changed unasked", self.unread or self.layout.choice.doubt
        return cause and f"nothing is {outcome}, as {cause} (choose with {option}, or `{key}` in hocak.toml)"

    @property
    def obstacle(self) -> str:
        """What keeps the file from being changed unasked."""
        return f"line {self.damage.line}: {self.damage.cause}" if self.damage else self.doubt

    @property
    def size(self) -> int:
        """How many characters its prose has."""
        return sum(field.end - field.start for passage in self.layout.passages for field in passage.fields)

    def place(self, line: int, column: int) -> str:
        """The tier and time, the entry or the phrase."""
        if not (placed := self._at(self._starts[line] + column)):
            return ""
        headword = placed.passage.headword
        entry = f"entry “{content.plain(self._text[slice(*_span(headword))]).strip()}”, " if headword else ""
        return " ".join((entry + placed.field.place).split())

    def sentences(self) -> Iterator[list[int]]:
        """For each sentence that is there only as words, the lines that hold one of those and nothing else."""
        for passage in self.layout.passages:
            if passage.is_tokenised and len(passage.fields) > 1:
                lines = [(self._line_of(field.start), field) for field in passage.fields]
                yield [number for number, field in lines if self._is_alone(field, number)]

    def headwords(self) -> Iterator[tuple[str, str]]:
        """Of a lexicon, each with its meanings."""
        return lift.headwords(parse(self._text), self.layout.language) if self._kind == "lift" else iter(())

    def written(self, line: int, start: int, end: int, text: str) -> str:
        """The source that makes a stretch of prose read `text`."""
        return self._written((self._starts[line] + start, self._starts[line] + end), text)

    def allows(self, line: int, start: int, end: int, text: str) -> bool:
        """Whether a stretch can become `text` with all the tiers still agreeing."""
        word = self._starts[line] + start, self._starts[line] + end
        if not (placed := self._at(word[0])) or placed.field.locked:
            return False
        old = self.prose[slice(*word)]
        if placed.passage.is_tokenised and " " in old + text:
            return False
        for copies, found in self._repetitions(placed, word):
            # It is there in pieces, waak=sik, and nobody can tell where the cut would go in the new spelling.
            if not found and letters(old) in letters("".join(map(self._shown, copies))):
                return False
            if any(copy.locked for copy in copies):
                return False
        return True

    def entailed(self, changes: Sequence[Change]) -> Iterator[Change]:
        """The same changes, on the tiers that repeat their words."""
        done = set()
        for line, start, end, source in changes:
            word = self._starts[line] + start, self._starts[line] + end
            placed = self._at(word[0])
            for _, found in self._repetitions(placed, word) if placed else ():
                for span in found:
                    if span not in done and "\n" not in self._text[slice(*span)]:
                        done.add(span)
                        yield self._repeated(word, source, span)

    def _repeated(self, word: Span, source: str, copy: Span) -> Change:
        old, own = (prose[slice(*span)].replace(FILLER, "") for prose, span in ((self.prose, word), (self._all, copy)))
        new = content.NOTATION.decoded(content.NOTATION.joint.sub("", source))
        line = self._line_of(copy[0])
        text = self._written(copy, new if own == old else restyle(new.lower(), own))
        return line, copy[0] - self._starts[line], copy[1] - self._starts[line], text

    def _repetitions(self, placed: _Placed, word: Span) -> Iterator[tuple[Sequence[Field], list[Span]]]:
        for copies in () if placed.is_copy else placed.passage.copies:
            if copies:
                yield copies, self._words_of(placed.passage.fields).counterparts(word, self._words_of(copies))

    def _words_of(self, fields: Sequence[Field]) -> Words:
        if fields[0] not in self._words:
            self._words[fields[0]] = Words(self._all, map(_span, fields))
        return self._words[fields[0]]

    def _written(self, span: Span, text: str) -> str:
        placed = self._at(span[0])
        field = self._text[slice(*_span(placed.field))] if placed else ""
        return self._manner.write(self._text[slice(*span)], self._all[slice(*span)], text, self._kind, field)

    @cached_property
    def _manner(self) -> Manner:
        return Manner.of(self._text)

    @cached_property
    def _all(self) -> str:
        """The prose, with the words that it hides for being repeated."""
        copies = (placed.field for placed in self._placed if placed.is_copy)
        return _overwritten(self.prose, [(copy.start, self._shown(copy)) for copy in copies])

    def _line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _is_alone(self, field: Field, line: int) -> bool:
        start, end = self._starts[line : line + 2]
        return end - start < _LONG_LINE and self.prose[start:end].strip() == self.prose[field.start : field.end].strip()

    def _at(self, offset: int) -> _Placed | None:
        after = bisect_right(self._placed, offset, key=lambda placed: placed.field.start)
        return self._placed[after - 1] if after and offset <= self._placed[after - 1].field.end else None

    def _take(self, lines: Sequence[str]) -> None:
        self._text = "\n".join(lines)
        self._starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
        self._words: dict[Field, Words] = {}
        for name in ("damage", "_manner", "_all"):
            vars(self).pop(name, None)

    def _read(self) -> None:
        self.unread = ""
        """Why nothing in it is prose, as a clause."""
        try:
            describe = import_module(f"{__package__}.{self._kind}").layout
            self.layout: Layout = describe(parse(self._text), self._selection)
        except NothingChosenError as error:
            self.layout, self.unread = Layout(), str(error)
        placed = (
            _Placed(field, passage, is_copy=bool(number))
            for passage in self.layout.passages
            for number, fields in enumerate((passage.fields, *passage.copies))
            for field in fields
        )
        self._placed = sorted(placed, key=lambda placed: placed.field.start)
        # Damage can put one field inside another.
        for outer, inner in pairwise(self._placed):
            outer.field.end = min(outer.field.end, inner.field.start)
        self.prose = self._painted(_overwritten(blank(self._text), [*self._stops()]), self.layout.passages)

    def _stops(self) -> Iterator[tuple[int, str]]:
        """A full stop in the tag between two fields of one line, so that they are not read as one sentence."""
        for (before, *_), (after, *_) in pairwise(self._placed):
            if after.start - before.end > len(_STOP) and self._text.find("\n", before.end, after.start) < 0:
                yield after.start - len(_STOP), _STOP

    def _move(self, old: str) -> bool:
        """Follows an edit of the text between two tags, which had some before and has some now. False for any other."""
        text, growth = self._text, len(self._text) - len(old)
        start = _shared(old, text)
        end = len(old) - _shared(old[start:][::-1], text[start:][::-1])
        first, last = old.rfind(">", 0, start) + 1, old.find("<", start)
        before, after = old[first:last], text[first : last + growth]
        if not (first and end <= last and before.strip() and after.strip()) or {"<", ">"} & set(before + after):
            return False
        if ("\n" in before) != ("\n" in after):  # The stops depend on that.
            return False
        passages = self.layout.passages
        for field in (*(placed.field for placed in self._placed), *(p.headword for p in passages if p.headword)):
            field.start += growth * (field.start > first)
            field.end += growth * (field.end >= first)
        edited = [placed.passage] if (placed := self._at(first)) else []
        self.prose = self._painted(self.prose[:first] + blank(after) + self.prose[last:], edited)
        return True

    def _painted(self, prose: str, passages: Sequence[Passage]) -> str:
        pieces = []
        for passage in passages:
            shown = [(field, self._shown(field)) for field in passage.fields]
            said = letters("".join(text for _, text in shown)) if passage.copies else ""
            for copy in (copy for copies in passage.copies for copy in copies):
                text = self._shown(copy)
                shown.append((copy, blank(text) if letters(text) in said or _CUT_UP.search(text) else text))
            pieces += [(field.start, text if text.isspace() else _words_only(text)) for field, text in shown]
        return _overwritten(prose, sorted(pieces))

    def _shown(self, field: Field) -> str:
        return content.prose(self._text[field.start : field.end], self.layout.language, foreign=field.foreign)


def _span(field: Field) -> Span:
    return field.start, field.end


def _words_only(text: str) -> str:
    return hide_addresses(BOUND_PIECE.sub(lambda piece: blank(piece[0]), text) if "-" in text or "=" in text else text)


def _overwritten(text: str, pieces: Sequence[tuple[int, str]]) -> str:
    """With these pieces, which are in order, each at its offset."""
    parts: list[str] = []
    done = 0
    for start, piece in pieces:
        parts += text[done:start], piece
        done = start + len(piece)
    return "".join(parts) + text[done:]


def _shared(old: str, new: str) -> int:
    """How many characters the two begin with. Comparing a chunk at a time is far quicker."""
    same, size = 0, min(len(old), len(new))
    for step in (_CHUNK, 1):
        while same + step <= size and old[same : same + step] == new[same : same + step]:
            same += step
    return same
