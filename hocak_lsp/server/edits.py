"""Edits to a document: what they are called, how LSP sends them, and what stands in the way of many at once."""

from collections.abc import Sequence
from itertools import islice

from hocak_lsp.documents.document import Document, Edit
from hocak_lsp.files import identity
from hocak_lsp.project.projects import OWN_FILE, OWN_NAMES
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.session import Session

_MOST_ENTRIES, _ENTRIES_AT_ONCE = 10_000, 500


def named(text: str, attested: bool) -> str:
    return f"“{text}”" + ("" if attested else " (unattested)")


def workspace_edit(session: Session, buffer: Buffer, edits: Sequence[Edit]) -> Json:
    """With the version where the editor takes one, so that it refuses an edit to text that has since changed."""
    edits = buffer.aligned(edits)
    if session.supports("workspace.workspaceEdit.documentChanges"):
        target = {"uri": buffer.uri, "version": buffer.version}
        return {"documentChanges": [{"textDocument": target, "edits": buffer.text_edits(edits)}]}
    return {"changes": {buffer.uri: buffer.text_edits(edits)}}


async def obstacle(session: Session, buffer: Buffer, document: Document) -> str:
    """Why words that the user has not picked one by one must not be changed, if they must not."""
    if document.prose.fields and document.prose.fields.obstacle:
        return f"In this file, {document.prose.fields.obstacle}. Quick fixes still work."
    if not document.prose.understood:
        return "Nothing was changed: in this kind of file, prose cannot be told from code. Quick fixes still work."
    # With a setting or a dictionary's line lost, a correct word may look like a sure error.
    if buffer.project and buffer.project.problems:
        return f"Nothing was changed, because of a problem to mend first: {buffer.project.problems[0]}"
    if document.kind == "text" and await _is_linked_to(session, buffer):
        return f"Nothing was changed: {OWN_FILE.reason}."
    return ""


async def _is_linked_to(session: Session, buffer: Buffer) -> bool:
    """Whether it is the dictionary of some other folder of the workspace. Only a search can find such a link."""
    from hocak_lsp.project.walk import entries

    if not (buffer.path and (root := session.workspace.root(buffer.path))):
        return False
    mine, found = identity(buffer.path), entries(session.workspace.roots[root], lambda problem: None)
    for number, path in enumerate(islice(found, _MOST_ENTRIES), 1):
        if path.name in OWN_NAMES and identity(path) == mine:
            return True
        if not number % _ENTRIES_AT_ONCE:
            await session.pause(buffer)
    return False
