"""Completions, in the form that makes editors show them.

Editors drop an item that does not match what was typed, and sort the rest by how well they match. But waaks does not
match wąąkšik. So every item's `filterText` is the typed text itself, which leaves the order to `sortText`, and the
list is always incomplete, so that the editor asks again at each letter.

A list must not take a Tab that was meant as text, and only letters that cannot be a whole word show that it was not.
For those the first item is preselected. An editor whose lists always take Tab gets a list for those alone.
"""

from hocak_lsp.server.connection import Json
from hocak_lsp.server.session import Session

OPTIONS = {"triggerCharacters": [" "]}
_TEXT = 1
_TAB_IS_FREE = "supersedeMenu"
"""The initialization option by which a user of Helix says that they have taken Tab away from its menus."""


async def complete(session: Session, params: Json) -> Json | None:
    buffer = session.buffers.get(params["textDocument"]["uri"])
    wanted = buffer and buffer.project and buffer.project.settings.completion
    if not (wanted and (checked := await session.checked_now(params["textDocument"]["uri"]))):
        return None
    buffer, document = checked
    assert buffer.project
    line, column = buffer.place(params["position"])
    completions = document.complete(line, column, session.learning.usage(buffer, buffer.project))
    unfinished = bool(completions) and document.is_unfinished(line, column)
    if not unfinished and _lists_take_tab(session):
        completions = []
    edits = buffer.text_edits([document.replacement(line, item.start, column, item.text) for item in completions])
    items = []
    for rank, (completion, edit) in enumerate(zip(completions, edits, strict=True)):
        item = {"label": completion.text, "kind": _TEXT, "sortText": f"{rank:03}", "textEdit": edit}
        if typed := buffer.lines[line][completion.start : column]:
            item["filterText"] = typed
        if note := " ".join(filter(None, ["" if completion.attested else "(unattested)", completion.meaning])):
            # VS Code shows `detail` for the selected item alone, and `labelDetails` beside each.
            item["detail"] = note
            if session.supports("textDocument.completion.completionItem.labelDetailsSupport"):
                item["labelDetails"] = {"description": note}
        items.append(item)
    if unfinished:
        items[0]["preselect"] = True
    return {"isIncomplete": True, "items": items}


def _lists_take_tab(session: Session) -> bool:
    options = session.workspace.initial
    return session.editor == "helix" and not (isinstance(options, dict) and options.get(_TAB_IS_FREE) is True)
