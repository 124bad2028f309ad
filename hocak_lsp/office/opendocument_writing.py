"""Changes OpenDocument text. A space that would collapse is written as an element."""

import re
from collections.abc import Iterable, Iterator

from hocak_lsp.office.opendocument import CHARACTERS
from hocak_lsp.office.paragraphs import Kind, Paragraph, Revision, spelled
from hocak_lsp.office.parts import Splice

MORE_THAN_TEXT = re.compile(r"<(?!/|(?:[\w.-]+:)?(?:p|h|span|a|s|tab|line-break|soft-page-break)[\s/>])")
PARAGRAPH = re.compile(rb"\s*<(?:[\w.-]+:)?[ph][\s/>]")

_STYLE = re.compile(r"""\s[\w.-]+:style-name=(["'])(.*?)\1""")
_PAGE_BREAK = re.compile(rb"""master-page-name=["'][^"']|break-(?:before|after)=["'](?:page|column)""")


def revise(paragraph: Paragraph, revision: Revision) -> Iterator[Splice]:
    part, prefix = paragraph.part, paragraph.part.prefix(paragraph.start)
    after_space = was_after_space = True
    for piece, start, end in paragraph.spans():
        letters = revision.letters[start:end]
        is_same = letters == list(piece.text)
        if piece.kind in (Kind.OBJECT, Kind.UNSEEN) or (piece.kind is Kind.CHARACTER and is_same):
            after_space = was_after_space = False
            continue
        source = part.source(piece.start, piece.end)
        xml, ends_in_space = _written(spelled(source, piece.text, letters), prefix, after_space)
        # A change just before a piece can decide whether its first space counts.
        if not is_same or after_space != was_after_space:
            yield Splice(piece.start, piece.end, xml)
            after_space = ends_in_space
        elif piece.text:
            after_space = piece.text.endswith(" ")
        if piece.text:
            was_after_space = piece.kind is Kind.TEXT and piece.text.endswith(" ")


def paragraph_like(model: Paragraph, text: str) -> str:
    """A new paragraph in the style of the model, unless that would start a page."""
    part, prefix = model.part, model.part.prefix(model.start)
    style = _STYLE.search(part.source(model.start, part.inside(model.start)))
    if style:
        name = re.escape(style[2].encode())
        definition = re.search(rb""":name=["']%b["'][^>]*(?:/>|>.*?</[\w.:-]*style>)""" % name, part.xml, re.DOTALL)
        style = None if definition and _PAGE_BREAK.search(definition[0]) else style
    xml, _ = _written(spelled("", text, text), prefix, after_space=True)
    return f"<{prefix}p{style[0] if style else ''}>{xml}</{prefix}p>"


def _written(characters: Iterable[tuple[str, str]], prefix: str, after_space: bool) -> tuple[str, bool]:
    """The XML, and whether a space after it would collapse."""
    chunks = []
    for character, xml in characters:
        is_element = character in CHARACTERS and (character != " " or after_space)
        chunks.append(f"<{prefix}{CHARACTERS[character]}/>" if is_element else xml)
        after_space = character == " " and not is_element
    return "".join(chunks), after_space
