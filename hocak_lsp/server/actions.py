"""Code actions: which are offered, and the two that change many words: the safe fixes, and restoring diacritics.

Invariant: an action belongs to the text that it was offered for. Resolving it for any other fails.

An editor from before LSP 3.8 takes only commands. It gets each edit as the command `APPLY`, which carries the action.
"""

from collections.abc import Sequence

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from hocak_lsp.documents.document import Document, Edit
from hocak_lsp.model.systems import PLAIN_TEXT
from hocak_lsp.server import commands, switching
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.conversion import converted
from hocak_lsp.server.edits import obstacle, workspace_edit
from hocak_lsp.server.hover import translations
from hocak_lsp.server.quick_fixes import BATCH, QUICK_FIX, command, quick_fixes
from hocak_lsp.server.session import Session

FIX_ALL, REWRITE = "source.fixAll", "refactor.rewrite"
OPTIONS = {"codeActionKinds": [QUICK_FIX, FIX_ALL, REWRITE], "resolveProvider": True}
APPLY = "hocak.applyAction"
_AUTOMATIC = 2
"""The trigger of a request that the editor makes by itself, to draw a light bulb."""


async def offer(session: Session, params: Json) -> list[Json]:
    uri, context = params["textDocument"]["uri"], params.get("context", {})
    only = context.get("only") or ()
    quick = not only or _is_within(QUICK_FIX, only)
    actions = []
    if checked := await session.checked(uri):
        actions += await quick_fixes(session, *checked, params) if quick else []
        # Unasked, it is offered only beside a flagged word, and only if the work can wait until it is chosen.
        if _is_within(FIX_ALL, only) or (actions and not only and _defers_edits(session)):
            actions += await _fix_all(session, *checked)
        if not only or _is_within(REWRITE, only):
            actions += await _restore(session, *checked, params["range"], asked=bool(only))
            # A light bulb on every English word would be noise.
            if context.get("triggerKind") != _AUTOMATIC:
                actions += (action | {"kind": REWRITE} for action in translations(session, *checked, params["range"]))
    if not (buffer := session.buffers.get(uri)):
        return []
    if not checked and buffer.status.state == "switched-off" and quick and context.get("triggerKind") != _AUTOMATIC:
        actions.append(command(switching.ON_TITLE, switching.ON, uri))
    actions = [a | {"data": {"uri": uri, "edition": buffer.edition, **a.get("data", {})}} for a in actions]
    return actions if session.takes_actions else [*filter(None, (_as_command(session, a) for a in actions))]


def _as_command(session: Session, action: Json) -> Json | None:
    if "command" in action and "edit" not in action:
        return dict(action["command"])
    return {"title": action["title"], "command": APPLY, "arguments": [action]} if session.applies_edits else None


async def apply(session: Session, action: Json) -> None:
    """Does what a newer editor does with an action: the edit, and then any command."""
    if not (isinstance(action, dict) and isinstance(action.get("data"), dict) and "uri" in action["data"]):
        raise JsonRpcInvalidParams("expected the argument that a code action gives")
    commands.require_edits(session)
    action = await resolve(session, action)

    async def make() -> None:
        if await commands.ask_to_edit(session, action["title"], action["edit"]) and "command" in action:
            await commands.execute(session, action["command"])

    session.start(make())


async def resolve(session: Session, action: Json) -> Json:
    """Works out the edit of an action that was offered without one."""
    if not (data := action.get("data")):
        return action
    buffer = session.buffers.get(data["uri"])
    if not buffer or buffer.edition != data.get("edition"):
        raise JsonRpcContentModified
    if "edit" in action or "command" in action:
        return action
    if not (checked := await session.checked(buffer.uri)):
        raise JsonRpcContentModified
    span = data.get("range")
    edits = await (_restored(session, *checked, span, asked=True) if span else _confident_edits(session, *checked))
    return action | {"edit": workspace_edit(session, buffer, edits)}


async def _fix_all(session: Session, buffer: Buffer, document: Document) -> list[Json]:
    # Editors ask at every save, so a kind of file that is never fixed gets no message.
    if not (document.prose.understood and any(document.findings())):
        return []
    action = {"title": "Fix all sure misspellings", "kind": FIX_ALL}
    if _defers_edits(session):
        return [action]
    edits = await _confident_edits(session, buffer, document)
    return [action | {"edit": workspace_edit(session, buffer, edits)}] if edits else []


async def _confident_edits(session: Session, buffer: Buffer, document: Document) -> list[Edit]:
    for _ in document.weigh_fixes(BATCH):
        await session.pause(buffer)
    if (edits := document.confident_edits()) and (reason := await obstacle(session, buffer, document)):
        session.connection.tell(reason)
        return []
    return edits


async def _restore(session: Session, buffer: Buffer, document: Document, span: Json, *, asked: bool) -> list[Json]:
    (first, start), (last, end) = buffer.place(span["start"]), buffer.place(span["end"])
    # One word has its quick fixes, and a passage with no squiggle has nothing to restore.
    several = document.prose.understood and (first < last or " " in buffer.lines[first][start:end])
    if not ((first, start) < (last, end) if asked else several and any(document.findings(first, last + 1))):
        return []
    action = {"title": "Restore diacritics", "kind": REWRITE}
    if _defers_edits(session):
        return [action | {"data": {"range": span}}]
    edits = await _restored(session, buffer, document, span, asked=asked)
    return [action | {"edit": workspace_edit(session, buffer, edits)}] if edits else []


async def _restored(session: Session, buffer: Buffer, document: Document, span: Json, *, asked: bool) -> list[Edit]:
    edits, message, _ = await converted(session, buffer, document, [span], PLAIN_TEXT)
    if asked and message:
        session.connection.tell(message, MessageType.Info)
    return edits


def _is_within(kind: str, wanted: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(f"{prefix}.") for prefix in wanted)


def _defers_edits(session: Session) -> bool:
    return session.resolves_edits or not session.takes_actions
