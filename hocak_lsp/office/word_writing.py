"""Changes WordprocessingML, outright or as tracked changes.

A tracked change cuts its run: the old word goes in a w:del and the new one in a w:ins after it, each letter with the
formatting that it had. Whole words are tracked, since a changed accent alone is too small to see.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import count, groupby

from hocak_lsp.office.paragraphs import AUTHOR, Kind, Paragraph, Piece, Revision, Run, spelled
from hocak_lsp.office.parts import Part, Splice
from hocak_lsp.office.word import CHARACTERS, NAMESPACE

MORE_THAN_TEXT = re.compile(
    r"<(?:[\w.-]+:)?(?:sectPr|drawing|pict|object|sym|fld|instrText|bookmark|comment|perm|move|del\b|sdt|oMath|vanish|d?strike"
    r"|footnote|endnote|br\s|AlternateContent)"
)
PARAGRAPH = re.compile(rb"\s*<(?:[\w.-]+:)?p[\s/>]")

_ID = re.compile(r"""(:id=["'])(\d{1,9})(?=["'])""")
_PARAGRAPH_FORMAT = re.compile(r"\s*<((?:[\w.-]+:)?pPr)>.*?</\1>(?!\s*</[\w.:-]*pPrChange>)", re.DOTALL)
_NOT_INHERITED = re.compile(
    r"<((?:[\w.-]+:)?(?:sectPr|pageBreakBefore|[pr]PrChange|ins|del|moveFrom|moveTo))\b(?:[^>]*/>|.*?</\1>(?:"
    r"\s*</[\w.:-]*sectPrChange>\s*</\1>)?)",
    re.DOTALL,
)


def revise(paragraph: Paragraph, revision: Revision) -> Iterator[Splice]:
    for piece, start, end in paragraph.spans():
        letters = revision.letters[start:end]
        if piece.kind is not Kind.OBJECT and letters != list(piece.text):
            xml = _content(paragraph.part, piece, _spelled(paragraph.part, piece, letters))
            yield Splice(piece.start, piece.end, xml)


def paragraph_like(model: Paragraph, text: str) -> str:
    """A new paragraph with the style of the model, and the formatting that most of its text has."""
    part, w = model.part, model.part.prefix(model.start)
    style = _PARAGRAPH_FORMAT.match(part.source(part.inside(model.start), model.end))
    run = max(model.pieces, key=lambda piece: len(piece.text)).run
    formatting = part.source(part.inside(run.start), run.content) if run else ""
    opening = _NOT_INHERITED.sub("", f"<{w}p>{style[0] if style else ''}<{w}r>{formatting}")
    return f"{opening}{_elements(spelled('', text, text), w)}</{w}r></{w}p>"


def _spelled(part: Part, piece: Piece, letters: Sequence[str]) -> list[tuple[str, str]]:
    source = part.source(part.inside(piece.start), piece.end).rpartition("<")[0]
    return list(spelled(source, piece.text, letters))


def _content(part: Part, piece: Piece, characters: Iterable[tuple[str, str]]) -> str:
    """The elements that a piece, or some of it, becomes inside its run."""
    if piece.kind is not Kind.TEXT:
        return _elements(characters, part.prefix(piece.start))
    tag = part.source(piece.start, part.inside(piece.start))
    return _elements(characters, part.prefix(piece.start), tag=tag, literal=piece.text)


def _elements(characters: Iterable[tuple[str, str]], w: str, name: str = "t", tag: str = "", literal: str = "") -> str:
    """Text goes under its old start `tag`. A tab or hyphen is an element, unless the text had it as a `literal`."""
    elements, specials = [], {character for character in CHARACTERS if character not in literal}
    for special, group in groupby(characters, lambda pair: pair[0] in specials):
        if special:
            elements += [f"<{w}{CHARACTERS[character]}/>" for character, _ in group]
        else:
            xml = "".join(xml for _, xml in group)
            is_enough = tag and ("preserve" in tag or xml == xml.strip())
            opening = tag if is_enough else f'<{w}{name} xml:space="preserve">'
            elements.append(f"{opening}{xml}</{w}{name}>")
    return "".join(elements)


class Tracker:
    """Writes revisions as tracked changes, with ids that no part of the document has."""

    def __init__(self, parts: Iterable[Part]) -> None:
        used = {int(found[2]) for part in parts for found in _ID.finditer(part.xml.decode())}
        self._ids = (number for number in count(1) if number not in used)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def revise(self, paragraph: Paragraph, revision: Revision) -> Iterator[Splice]:
        part = paragraph.part
        edit_at = {index: span for span in revision.spans for index in range(*span)}
        pieces = [found for found in paragraph.spans() if found[0].kind is not Kind.OBJECT]
        last = {edit_at[i]: i for _, start, end in pieces for i in range(start, end) if i in edit_at}
        inserted = ""
        for piece, start, end in pieces:
            if not (run := piece.run) or edit_at.keys().isdisjoint(range(start, end)):
                continue
            segments, characters = [], _spelled(part, piece, piece.text)
            for span, group in groupby(range(start, end), edit_at.get):
                indexes = list(group)
                low, high = indexes[0], indexes[-1] + 1
                old = piece.text[low - start : high - start]
                if not span:
                    segments.append((False, _content(part, piece, characters[low - start : high - start])))
                    continue
                change = self._mark(part, run, "del", self._new_run(part, run, old, "delText"))
                inserted += self._new_run(part, run, "".join(revision.letters[low:high]))
                if inserted and last[span] < high:
                    change += self._insertion(part, run, inserted)
                    inserted = ""
                segments.append((True, change))
            yield self._cut(part, piece, run, segments)

    def _cut(self, part: Part, piece: Piece, run: Run, segments: Sequence[tuple[bool, str]]) -> Splice:
        """Each segment is content for the run, or a change that stands outside it. No empty run is left."""
        start, end, xml, is_open = piece.start, piece.end, "", True
        if segments[0][0] and start == run.content:
            start, is_open = run.start, False
        for is_change, content in segments:
            if is_change == is_open:
                xml += f"</{part.prefix(run.start)}r>" if is_open else self._copy(part, run.start, run.content)
            xml, is_open = xml + content, not is_change
        if not is_open and end == run.close:
            end = part.xml.index(b">", end) + 1
            rest, _, last_tag = xml.rpartition("<")
            if not last_tag.startswith("/") and part.xml.startswith(b"</", end):  # Nor an empty insertion
                xml, end = rest, part.xml.index(b">", end) + 1
        elif not is_open:
            xml += self._copy(part, run.start, run.content)
        return Splice(start, end, xml)

    def _insertion(self, part: Part, run: Run, runs: str) -> str:
        ours = self._mark(part, run, "ins", runs)
        if run.insertion is None:
            return ours
        # One insertion does not hold another, so the other author's stops and starts again.
        theirs = self._copy(part, run.insertion, part.inside(run.insertion))
        return f"</{theirs[1:-1].split()[0]}>{ours}{theirs}"

    def _new_run(self, part: Part, run: Run, text: str, name: str = "t") -> str:
        w = part.prefix(run.start)
        return (
            text and f"{self._copy(part, run.start, run.content)}{_elements(spelled('', text, text), w, name)}</{w}r>"
        )

    def _mark(self, part: Part, run: Run, name: str, runs: str) -> str:
        w = part.prefix(run.start)
        # An attribute needs a prefix even where elements do not.
        a, declaration = (w, "") if w else ("w:", f' xmlns:w="{NAMESPACE}"')
        attributes = f'{a}id="{next(self._ids)}" {a}author="{AUTHOR}" {a}date="{self._date}"'
        return f"<{w}{name}{declaration} {attributes}>{runs}</{w}{name}>"

    def _copy(self, part: Part, start: int, end: int) -> str:
        return _ID.sub(lambda found: f"{found[1]}{next(self._ids)}", part.source(start, end))
