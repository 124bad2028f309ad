"""A whole text under check: its lines, their prose, their findings, and the edits that would put them right.

Lines are checked when next needed, in slices: the checker is far quicker with many lines at once, and between slices a
caller can do something else. Invariant: after any edits, the findings are those of a new Document of the same text.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, islice
from typing import TYPE_CHECKING, NamedTuple

from hocak_lsp.checking.census import Census, Place
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.fixes import Case
from hocak_lsp.checking.pipeline import Checked
from hocak_lsp.checking.results import Completion, Explanation, Finding, Suggestion
from hocak_lsp.documents.incremental import SLICE, LineFindings
from hocak_lsp.documents.pieces import LONG_LINE, moved, piece_at, pieces_of
from hocak_lsp.documents.sentences import contexts_of
from hocak_lsp.errors import InputError
from hocak_lsp.markup import Prose, respell
from hocak_lsp.markup.syntax import Selection
from hocak_lsp.text.tokens import split_lines

if TYPE_CHECKING:
    from hocak_lsp.completion.usage import Usage
    from hocak_lsp.lookup.search import Entry

MAX_CHARACTERS = 20_000_000
_REPORTED_AT_ONCE = 5_000
_NEARBY, _NEARBY_COLUMNS = 25, 300
_AT_THE_CURSOR, _MOST_KEYS, _MOST_SUGGESTED = 100, 50, 1_000
TAUGHT_LINES = 10_000
"""How many lines round the cursor completion learns from."""

Located = tuple[int, Finding]
"""A line's number, from 0, and a finding in it."""


class Edit(NamedTuple):
    line: int
    start: int
    end: int
    text: str


class Document:
    """Takes a text or its lines. Raises InputError for binary text or text past the size limit.

    A document whose check nobody `asked` for, as in an editor, is silent unless it has some of the pack's language.
    `tiers` (glob patterns) and `writing_system` say what is the vernacular in an ELAN, LIFT or flextext file.
    """

    def __init__(
        self,
        checker: Checker,
        text: str | Sequence[str],
        kind: str = "text",
        *,
        asked: bool = True,
        tiers: Sequence[str] = (),
        writing_system: str = "",
    ) -> None:
        self.kind, self.asked = kind, asked
        self.lines = split_lines(text) if isinstance(text, str) else list(text)
        self._size = admit(self.lines)
        self.prose = Prose(self.lines, kind, Selection([tiers] if isinstance(tiers, str) else tiers, writing_system))
        self.use(checker)

    def use(self, checker: Checker) -> None:
        """Checks everything afresh, with this checker."""
        self._given, self._allowed = checker, self.prose.allowed
        self.checker = checker.allowing(self._allowed) if self._allowed else checker
        self._findings = LineFindings(self.checker.pipeline, len(self.lines), asked=self.asked)
        self._join_sentences()
        # Editors fix all at every save, and few lines change between saves.
        self._confident: dict[Case, Suggestion | None] = {}
        self._suggested: dict[Case, list[Suggestion]] = {}
        self._anticipated: dict[str, Checked] = {}
        self._usage: Usage | None = None
        self._cuts: dict[str, Sequence[str]] = {}

    @property
    def census(self) -> Census:
        """What languages its lines are in."""
        self.finish()
        return self._findings.census

    @property
    def silent(self) -> bool:
        """Whether nothing is said of it, since nobody asked for its check and it has none of the pack's language."""
        self.finish()
        return self._findings.silent

    def edit(self, first: int, removed: int, lines: Sequence[str]) -> None:
        """Puts `lines` in place of `removed` lines from `first`."""
        old = slice(first, first + removed)
        self._size = admit(lines, self._size - sum(map(len, self.lines[old])) - removed)
        self.lines[old] = lines
        changed = self.prose.edit(self.lines, first, removed, len(lines))
        self._findings.splice(first, removed, len(lines))
        if len(changed) > len(lines):
            self._findings.splice(changed.start, len(changed), len(changed))
        if self.prose.allowed != self._allowed:
            self.use(self._given)
        self._join_sentences()

    def _join_sentences(self) -> None:
        fields = self.prose.fields
        self._findings.use(contexts_of(self.prose.lines, fields.sentences()) if fields else {})

    def _piece_at(self, line: int, column: int) -> tuple[int, str]:
        """The prose that a word is judged in, and the column at which that starts."""
        context = self._findings.contexts.get(line)
        if context and context.start <= column - context.offset <= context.end:
            return context.offset, context.sentence
        return piece_at(self.prose.lines[line], column)

    def check(self) -> Iterator[list[int]]:
        """Works a slice at each step, and yields the lines whose findings it has to tell. After an edit, start anew."""
        for _ in self._findings.work(self.prose.lines, self._anticipated):
            yield []
        yield from self._findings.reports(_REPORTED_AT_ONCE)

    def finish(self, known: Mapping[str, Checked] | None = None) -> None:
        """Does all that is left of the check. `known` has lines of prose that this checker has checked already."""
        for _ in self._findings.work(self.prose.lines, known or self._anticipated):
            pass

    def findings(self, first: int = 0, stop: int | None = None) -> Iterator[Located]:
        """The findings in order: all of them, or those of some lines."""
        self.finish()
        found = self._findings.found[first:stop]
        return ((number, finding) for number in compress(count(first), found) for finding in self.checked(number))

    def nearest_findings(self, line: int, most: int) -> list[Located]:
        """So many from a little above this line."""
        return list(islice(self.findings(max(0, line - _NEARBY)), most))

    def changeable(self) -> Iterator[Located]:
        """The findings of words that are so surely in the pack's language that they may be changed unasked."""
        census, checked = self.census, self._findings.checked
        for line in compress(count(), self._findings.found):
            yield from ((line, s.finding) for s in checked[line].suspects if s.may_change(census, line))

    def occurrences(self, word: str) -> list[Located]:
        """The findings of this word, whatever their capitals."""
        lower, size = word.lower(), len(word)
        lines = zip(compress(count(), self._findings.found), filter(None, self._findings.found), strict=True)
        return [(n, f) for n, found in lines for f in found if len(f.word) == size and f.word.lower() == lower]

    def place(self, line: int, column: int) -> str:
        """In a fieldwork file, the tier and time, the entry or the phrase. In any other, nothing."""
        return self.prose.fields.place(line, column) if self.prose.fields else ""

    def checked(self, line: int) -> tuple[Finding, ...]:
        """The findings of a line that `check` has told of."""
        return self._findings.found[line]

    def suggestions(self, found: Sequence[Located], *, reasons: bool = True) -> list[list[Suggestion]]:
        """For each finding, the replacements as they are read, best first."""
        cases = [self.case(*located) for located in found]
        if not reasons or len(cases) > _MOST_SUGGESTED:
            return self.checker.fixes(cases, reasons=reasons)
        # Editors ask again at every move of the cursor.
        if len(self._suggested) > _MOST_SUGGESTED:
            self._suggested.clear()
        new = [case for case in cases if case not in self._suggested]
        self._suggested.update(zip(new, self.checker.fixes(new), strict=True))
        return [list(self._suggested[case]) for case in cases]

    def fixes(self, found: Sequence[Located]) -> list[list[Suggestion]]:
        """For each finding, the replacements as they are written in this markup, best first."""
        return [
            [fix._replace(text=self.replacement(line, finding.start, finding.end, fix.text).text) for fix in fixes]
            for (line, finding), fixes in zip(found, self.suggestions(found), strict=True)
        ]

    def weigh_fixes(self, at_once: int) -> Iterator[None]:
        """Does the slow part of `confident_edits`, so many words at each step. After an edit, start a new iteration."""
        cases = dict.fromkeys(self.case(*located) for located in self.changeable())
        self._confident = {case: fix for case, fix in self._confident.items() if case in cases}
        missing = [case for case in cases if case not in self._confident]
        for first in range(0, len(missing), at_once):
            batch = missing[first : first + at_once]
            self._confident.update(zip(batch, self.checker.confident_fixes(batch), strict=True))
            yield

    def confident_edits(self) -> list[Edit]:
        """The fixes that are safe to make unasked, with all that keeps the tiers aligned."""
        for _ in self.weigh_fixes(1000):
            pass
        return self.aligned(self.edits((found, self._confident[self.case(*found)]) for found in self.changeable()))

    def edits(self, fixes: Iterable[tuple[Located, Suggestion | None]]) -> list[Edit]:
        """The edits that make these fixes, less those that the markup does not let be made unasked."""
        safe = [
            (line, found, fix)
            for (line, found), fix in fixes
            if fix and self.prose.is_safe(line, found.start, found.end, fix.text)
        ]
        if safe and self.prose.fields:
            from hocak_lsp.documents.headwords import Headwords

            headwords = Headwords(self.checker, self.prose.fields.headwords())
            self.prose.refused.update(
                (line, found.start) for line, found, fix in safe if not headwords.allow(found, fix)
            )
            safe = [(line, found, fix) for line, found, fix in safe if (line, found.start) not in self.prose.refused]
        edits = (self.replacement(line, found.start, found.end, fix.text) for line, found, fix in safe)
        return [edit for edit in edits if edit.text != self.lines[edit.line][edit.start : edit.end]]

    def aligned(self, edits: Sequence[Edit]) -> list[Edit]:
        """These edits of words, and then those that keep an interlinear text in step with them.

        They respell the same words on a tier that repeats them, or pad Toolbox's columns. None is given twice.
        """
        return list(dict.fromkeys([*edits, *map(Edit._make, self.prose.entailed(edits))]))

    def replacement(self, line: int, start: int, end: int, text: str) -> Edit:
        """The edit that makes a stretch of prose read `text`, keeping its markup."""
        if self.prose.fields:
            return Edit(line, start, end, self.prose.fields.written(line, start, end, text))
        source, prose = self.lines[line][start:end], self.prose.lines[line][start:end]
        nearby = () if self.prose.kind == "text" else self.lines[max(0, line - _NEARBY) : line + _NEARBY]
        # Enough to show whether the author writes letters as macros or entities.
        around = "\n".join(text[max(0, start - _NEARBY_COLUMNS) : end + _NEARBY_COLUMNS] for text in nearby)
        return Edit(line, start, end, respell(source, prose, text, self.prose.kind, around))

    def case(self, line: int, finding: Finding) -> Case:
        """The finding in its line's prose, or in its sentence, or in its piece of a long line."""
        offset, piece = self._piece_at(line, finding.start)
        return piece, moved(finding, -offset)

    def explain(self, line: int, column: int) -> Explanation | None:
        offset, piece = self._piece_at(line, column)
        return None if self.silent else self.checker.explain(piece, column - offset, Place(self.census, line))

    def translations(self, line: int, start: int, end: int) -> list[tuple["Entry", Edit]]:
        """For the English words that these columns touch, each entry with the edit that puts it in their place.

        A flagged word has its fixes instead.
        """
        offset, piece = piece_at(self.prose.lines[line], start)
        first, last, found = self.checker.translate(piece, start - offset, end - offset)
        first, last = first + offset, last + offset
        if any(finding.start < last and first < finding.end for _, finding in self.findings(line, line + 1)):
            return []
        return [(entry, self.replacement(line, first, last, text)) for entry, text in found]

    def complete(self, line: int, column: int, usage: "Usage | None" = None) -> list[Completion]:
        """Ways to go on from the cursor. There are none after markup, nor on a blank line, which may be inside some.

        Each call learns some more of this document, nearest first, into `usage` or into a memory of its own.
        """
        from hocak_lsp.completion.cursor import Cursor, word_at
        from hocak_lsp.completion.offers import complete
        from hocak_lsp.completion.usage import Usage

        typed = len(self.lines[line][:column].rstrip())
        if self.prose.lines[line][typed - 1].isspace() if typed else self.prose.kind != "text":
            return []
        offset, piece = piece_at(self.prose.lines[line], max(column - 1, 0))
        above = [text for text in self.prose.lines[max(0, line - _NEARBY) : line] if text.strip()]
        cursor = Cursor(self.checker.vocabulary, piece, column - offset, above[-1][-LONG_LINE:] if above else "")
        if not cursor.invites(Place(self.census, line, self.silent)):
            return []
        # A word that is being typed must not teach itself.
        start, end = word_at(piece, column - offset)
        passages = self.passages(line)
        passages.discard(piece)
        passages |= {piece[:start], piece[end:]}
        usage = usage or self._usage or Usage(self.checker.vocabulary)
        self._usage = usage
        usage.note(self, passages, self.checker)
        usage.learn([*above, piece[:start]])
        found = complete(self.checker, cursor, usage)
        return [item._replace(start=item.start + offset) for item in found]

    def anticipate(self, line: int, column: int) -> None:
        """Checks the text at the cursor with each letter that may come next, so that the next key needs no search.

        A search takes little longer for thirty words than for one. A short line then needs no check at all.
        """
        text = self.prose.lines[line]
        before, after = text[max(0, column - _AT_THE_CURSOR) : column], text[column : column + _AT_THE_CURSOR]
        lines = [before + key + after for key in self.checker.pack.language.alphabet[:_MOST_KEYS]]
        self._anticipated = dict(zip(lines, self.checker.pipeline.check_lines(lines), strict=True))

    def is_unfinished(self, line: int, column: int) -> bool:
        """Whether the letters before the cursor cannot be a whole word, so that a Tab after them is not text."""
        from hocak_lsp.completion.cursor import Cursor

        offset, piece = piece_at(self.prose.lines[line], max(column - 1, 0))
        return Cursor(self.checker.vocabulary, piece, column - offset).is_unfinished()

    def passages(self, line: int = 0) -> set[str]:
        """The prose round a line, for a Usage to learn: lines, and the pieces of long ones."""
        first = max(0, min(line - TAUGHT_LINES // 2, len(self.lines) - TAUGHT_LINES))
        passages = set(lines := self.prose.lines[first : first + TAUGHT_LINES])
        if max(map(len, lines), default=0) > LONG_LINE:
            self._cuts = {text: self._cuts.get(text) or pieces_of(text) for text in lines if len(text) > LONG_LINE}
            passages.difference_update(self._cuts)
            passages.update(*self._cuts.values())
        return passages


def check_together(documents: Sequence[Document]) -> None:
    """Checks the small ones of these documents, which share a checker, in one call. A call costs as much as a page."""
    small = [document for document in documents if sum(map(len, document.lines)) <= SLICE]
    lines = list(dict.fromkeys(line for document in small for line in document.prose.lines if len(line) <= LONG_LINE))
    known = dict(zip(lines, documents[0].checker.pipeline.check_lines(lines), strict=True))
    for document in small:
        document.finish(known)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits, which must not overlap. Every other character stays, line ends too."""
    starts = [0]
    for line in split_lines(text):
        end = starts[-1] + len(line)
        starts.append(end + (2 if text.startswith("\r\n", end) else 1))
    parts: list[str] = []
    done = 0
    for edit in sorted(edits):
        parts += text[done : starts[edit.line] + edit.start], edit.text
        done = starts[edit.line] + edit.end
    return "".join(parts) + text[done:]


def admit(lines: Sequence[str], others: int = -1) -> int:
    """The size of a text of these lines, each with its end, and `others` more characters. A last line has no end."""
    size = others + sum(map(len, lines)) + len(lines)
    if size > MAX_CHARACTERS:
        raise InputError(f"too large to check: {size:,} characters, and the limit is {MAX_CHARACTERS:,}")
    if any("\0" in line for line in lines):
        raise InputError("it has NUL characters, so it is a binary file or in the wrong encoding (such as UTF-16)")
    return size
