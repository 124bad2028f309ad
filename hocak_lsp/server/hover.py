"""What a word means: the hover, and the code actions that put an English word into the pack's language."""

import re
from collections.abc import Sequence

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
        text = "\n".join([explanation.word, *explanation.lines])
        return {"contents": _verbatim(text, session.supports("textDocument.hover.contentFormat") or ())}
    return None


def _verbatim(text: str, formats: Sequence[str]) -> Json:
    """In a form that the editor takes, and never to be read as Markdown: it quotes the user's text and sources."""
    if "markdown" in formats and "plaintext" not in formats:
        fence = max(["``", *re.findall("`+", text)], key=len) + "`"
        return {"kind": "markdown", "value": f"{fence}text\n{text}\n{fence}"}
    # An editor that names no format may be from before LSP 3.3, and know only a block of code with its language.
    return {"kind": "plaintext", "value": text} | ({} if formats else {"language": "text"})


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
