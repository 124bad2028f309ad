"""Converting a selection: restoring its diacritics, or bringing it from another spelling system."""

from hocak_lsp.checking.document import Document, Edit
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.session import Session


async def converted(session: Session, buffer: Buffer, document: Document, span: Json, system: str) -> list[Edit]:
    """The edits for the words that the range overlaps. The rest of their lines gives them context."""
    from hocak_lsp.checking.conversion import convert_document, edits

    start, end = buffer.place(span["start"]), buffer.place(span["end"])
    selected = []
    for words in convert_document(
        document, system, document.checker.options.spelling, range(start[0], end[0] + 1)
    ).slices:
        selected += [word for word in words if start < (word.line, word.end) and (word.line, word.start) < end]
        await session.pause(buffer)
    return edits(document, selected)
