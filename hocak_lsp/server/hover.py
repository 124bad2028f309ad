"""What a word means: the hover, and the code actions that put an English word into the pack's language."""

from hocak_lsp.documents.document import Document
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.edits import workspace_edit
from hocak_lsp.server.session import Session


async def hover(session: Session, params: Json) -> Json | None:
    if not (checked := await session.checked_now(params["textDocument"]["uri"])):
        return None
    buffer, document = checked
    if explanation := document.explain(*buffer.place(params["position"])):
        # Never Markdown: an explanation quotes the user's text and sources.
        return {"contents": {"kind": "plaintext", "value": "\n".join([explanation.word, *explanation.lines])}}
    return None


def translations(session: Session, buffer: Buffer, document: Document, span: Json) -> list[Json]:
    """For the word at the cursor, or the words that are selected."""
    (line, start), (last, end) = buffer.place(span["start"]), buffer.place(span["end"])
    name = document.checker.pack.language.name
    return [
        {
            "title": f"In {name}: {entry.word}, {entry.description}",
            "edit": workspace_edit(session, buffer, [edit]),
        }
        for entry, edit in (document.translations(line, start, end) if line == last else ())
    ]
