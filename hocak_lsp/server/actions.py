"""Code actions: quick fixes for the flagged words in a range, the safe fixes for a whole document, and restoration.

Invariant: the replacements come first, best first, and only they are a single edit over a diagnostic's range.
"""

from collections.abc import Sequence

from pygls.exceptions import JsonRpcContentModified

from hocak_lsp.checking.document import Document, Edit, Located
from hocak_lsp.checking.results import Suggestion
from hocak_lsp.model.systems import PLAIN_TEXT
from hocak_lsp.server import commands, switching
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.conversion import converted
from hocak_lsp.server.diagnostics import SOURCE
from hocak_lsp.server.edits import workspace_edit
from hocak_lsp.server.session import Session
from hocak_lsp.text.style import restyle

QUICK_FIX, FIX_ALL, REWRITE = "quickfix", "source.fixAll", "refactor.rewrite"
OPTIONS = {"codeActionKinds": [QUICK_FIX, FIX_ALL, REWRITE], "resolveProvider": True}
BATCH = 25
"""How many words get their fixes between two pauses: some 8 ms of work."""
_AUTOMATIC = 2
"""The trigger of a request that the editor makes by itself, to draw a light bulb."""


async def offer(session: Session, params: Json) -> list[Json]:
    uri, context = params["textDocument"]["uri"], params.get("context", {})
    only = context.get("only") or ()
    quick = not only or _is_within(QUICK_FIX, only)
    if not (checked := await session.checked(uri)):
        off = uri in session.buffers and session.buffers[uri].status.state == "switched-off"
        wanted = off and quick and context.get("triggerKind") != _AUTOMATIC
        return [_command(switching.ON_TITLE, switching.ON, uri)] if wanted else []
    actions = await _quick_fixes(session, *checked, params) if quick else []
    # Unasked, it is offered only beside a flagged word, and only if the work can wait until it is chosen.
    if _is_within(FIX_ALL, only) or (actions and not only and _resolves_edits(session)):
        actions += await _fix_all(session, *checked)
    if not only or _is_within(REWRITE, only):
        actions += await _restore(session, *checked, params["range"], asked=bool(only))
    return actions


async def resolve(session: Session, action: Json) -> Json:
    """Works out the edit of an action that was offered without one."""
    if "edit" in action or not (data := action.get("data")):
        return action
    checked = await session.checked(data["uri"])
    if not checked:
        raise JsonRpcContentModified
    span = data.get("range")
    edits = await (converted(session, *checked, span, PLAIN_TEXT) if span else _confident_edits(session, *checked))
    return action | {"edit": workspace_edit(session, checked[0], edits)}


async def _quick_fixes(session: Session, buffer: Buffer, document: Document, params: Json) -> list[Json]:
    selected = _selected(buffer, document, params)
    actions: list[Json] = []
    best = None
    for first in range(0, len(selected), BATCH):
        if first:
            await session.pause(buffer)
        batch = selected[first : first + BATCH]
        for (line, finding), suggestions in zip(batch, document.suggestions(batch), strict=True):
            fixed = {"kind": QUICK_FIX, "diagnostics": buffer.diagnostics.describe(line, [finding])}
            for rank, suggestion in enumerate(suggestions):
                best = best or suggestion
                edit = document.replacement(line, finding.start, finding.end, suggestion.text)
                action = {"title": f"Change to {_named(suggestion)}", "isPreferred": rank == 0}
                actions.append(action | fixed | {"edit": workspace_edit(session, buffer, [edit])})
    if best and len({finding.word for _, finding in selected}) == 1:
        actions += _replace_all(session, buffer, document, selected[0][1].word, best)
    return actions + _additions(buffer, document, selected) + (_switches(buffer) if selected else [])


def _selected(buffer: Buffer, document: Document, params: Json) -> list[Located]:
    """The findings that the range touches or, if there are none, those on its lines that the editor names."""
    start, end = buffer.place(params["range"]["start"]), buffer.place(params["range"]["end"])
    near = list(document.findings(start[0], end[0] + 1))
    if touched := [(line, f) for line, f in near if start <= (line, f.end) and (line, f.start) <= end]:
        return touched
    named = params.get("context", {}).get("diagnostics") or ()
    places = {buffer.place(item["range"]["start"]) for item in named if item.get("source") == SOURCE}
    return [(line, finding) for line, finding in near if (line, finding.start) in places]


def _replace_all(session: Session, buffer: Buffer, document: Document, word: str, best: Suggestion) -> list[Json]:
    """Each flagged occurrence keeps its own capitals."""
    text = best.text if word.islower() else best.text.lower()
    edits = [
        document.replacement(line, f.start, f.end, best.text if f.word == word else restyle(text, f.word))
        for line, f in document.occurrences(word)
    ]
    if len(edits) < 2:
        return []
    title = f"Replace all {len(edits)} in this file with {_named(best)}"
    return [{"title": title, "kind": QUICK_FIX, "edit": workspace_edit(session, buffer, edits)}]


def _additions(buffer: Buffer, document: Document, selected: Sequence[Located]) -> list[Json]:
    if not (words := list(commands.addable(document, selected))):
        return []
    what = f"“{words[0]}”" if len(words) == 1 else f"these {len(words)} words"
    scopes = ["user", "project"] if buffer.project and buffer.project.project_dictionary else ["user"]
    actions = [
        _command(f"Add {what} to the {scope} dictionary", commands.ADD[scope], buffer.uri, words) for scope in scopes
    ]
    chosen = set(words)
    if any(word not in chosen for word in commands.addable(document, document.findings())):
        title = f"Add all flagged words in this file to the {scopes[-1]} dictionary"
        actions.append(_command(title, commands.ADD_FLAGGED, buffer.uri, scopes[-1]))
    return actions


def _switches(buffer: Buffer) -> list[Json]:
    scopes = ["file", "folder"] if buffer.path else ["file"]
    return [_command(f"Stop checking this {scope}", switching.OFF, buffer.uri, scope) for scope in scopes]


async def _fix_all(session: Session, buffer: Buffer, document: Document) -> list[Json]:
    action = {"title": "Fix all sure misspellings", "kind": FIX_ALL}
    if _resolves_edits(session):
        return [action | {"data": {"uri": buffer.uri}}] if any(document.findings()) else []
    edits = await _confident_edits(session, buffer, document)
    return [action | {"edit": workspace_edit(session, buffer, edits)}] if edits else []


async def _restore(session: Session, buffer: Buffer, document: Document, span: Json, *, asked: bool) -> list[Json]:
    (first, start), (last, end) = buffer.place(span["start"]), buffer.place(span["end"])
    # One word has its quick fixes, and a passage with no squiggle has nothing to restore.
    several = first < last or " " in buffer.lines[first][start:end]
    if not ((first, start) < (last, end) if asked else several and any(document.findings(first, last + 1))):
        return []
    action = {"title": "Restore diacritics", "kind": REWRITE}
    if _resolves_edits(session):
        return [action | {"data": {"uri": buffer.uri, "range": span}}]
    edits = await converted(session, buffer, document, span, PLAIN_TEXT)
    return [action | {"edit": workspace_edit(session, buffer, edits)}] if edits else []


async def _confident_edits(session: Session, buffer: Buffer, document: Document) -> list[Edit]:
    for _ in document.weigh_fixes(BATCH):
        await session.pause(buffer)
    return document.confident_edits()


def _command(title: str, command: str, *arguments: object) -> Json:
    return {"title": title, "kind": QUICK_FIX, "command": {"title": title, "command": command, "arguments": arguments}}


def _named(suggestion: Suggestion) -> str:
    return f"“{suggestion.text}”" + ("" if suggestion.attested else " (unattested)")


def _is_within(kind: str, wanted: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(f"{prefix}.") for prefix in wanted)


def _resolves_edits(session: Session) -> bool:
    properties = session.supports("textDocument.codeAction.resolveSupport.properties") or ()
    return "edit" in properties and bool(session.supports("textDocument.codeAction.dataSupport"))
