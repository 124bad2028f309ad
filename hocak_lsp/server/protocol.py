"""The methods that we answer, and the short handlers: the life cycle, synchronisation and settings."""

import asyncio
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygls.uris import from_fs_path

from hocak_lsp import __version__
from hocak_lsp.markup import kind_for
from hocak_lsp.project.dictionary import DICTIONARY_FILE
from hocak_lsp.project.settings import SECTION, SETTINGS_FILE
from hocak_lsp.server import actions, commands, completion, hover, lookup
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Connection, Json
from hocak_lsp.server.diagnostics import SOURCE
from hocak_lsp.server.positions import Positions
from hocak_lsp.server.session import Session
from hocak_lsp.server.workspace import name_of

POLL_SECONDS = 0.5
# Versions of these editors that ask for diagnostics but cannot be told to ask again would keep an added word flagged.
_PULL_NEEDS_REFRESH = ("neovim", "eglot", "helix")
_COMMANDS = {**commands.COMMANDS, actions.APPLY: actions.apply}


def initialize(session: Session, params: Json) -> Json:
    session.capabilities = params.get("capabilities") or {}
    session.positions = Positions(session.supports("general.positionEncodings") or ())
    session.editor = (params.get("clientInfo") or {}).get("name", "").lower()
    session.pulls = session.supports("textDocument.diagnostic") is not None and bool(
        session.supports("workspace.diagnostics.refreshSupport") or session.editor not in _PULL_NEEDS_REFRESH
    )
    root = params.get("rootUri") or (params.get("rootPath") and from_fs_path(params["rootPath"]))
    folders = [folder["uri"] for folder in params.get("workspaceFolders") or ()]
    session.workspace.change_roots(folders or ([root] if root else []))
    session.workspace.initial = params.get("initializationOptions")
    session.connection.initialized = True
    session.start(_watch(session, params.get("processId")))
    capabilities = {
        "positionEncoding": session.positions.encoding,
        "textDocumentSync": {"openClose": True, "change": 2, "save": True},
        "hoverProvider": True,
        "completionProvider": completion.OPTIONS,
        "codeActionProvider": actions.OPTIONS if session.takes_actions else True,
        "executeCommandProvider": {"commands": list(_COMMANDS)},
        "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
    }
    if session.pulls:
        options = {"identifier": SOURCE, "interFileDependencies": False, "workspaceDiagnostics": False}
        capabilities["diagnosticProvider"] = options
    return {"capabilities": capabilities, "serverInfo": {"name": "hocak-lsp", "version": __version__}}


def initialized(session: Session, _: Json) -> None:
    wanted = {
        "didChangeWatchedFiles": {
            "watchers": [{"globPattern": f"**/{name}"} for name in (SETTINGS_FILE, DICTIONARY_FILE)]
        },
        "didChangeConfiguration": {"section": SECTION},
    }
    registrations = [
        {"id": name, "method": f"workspace/{name}", "registerOptions": options}
        for name, options in wanted.items()
        if session.supports(f"workspace.{name}.dynamicRegistration")
    ]
    if registrations:
        session.connection.protocol.send_request("client/registerCapability", {"registrations": registrations})
    session.ask_settings()


def shutdown(session: Session, _: Json) -> None:
    session.connection.shut_down = True


async def _watch(session: Session, editor: object) -> None:
    """Notices what no message tells of: a hand edit that the editor does not watch, and the editor's death."""
    # From inside a container the editor's process cannot be seen at all.
    watched = editor if isinstance(editor, int) and editor > 0 and _is_running(editor) else None
    while not session.connection.shut_down and (not watched or _is_running(watched)):
        session.poll()
        await asyncio.sleep(POLL_SECONDS)
    if not session.connection.shut_down:
        session.connection.close()


def _is_running(process: int) -> bool:
    try:
        if sys.platform == "win32":  # There, signal 0 is Ctrl+C.
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process)
            running = _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
            _winapi.CloseHandle(handle)
            return running
        os.kill(process, 0)
    except (OSError, OverflowError) as error:
        return isinstance(error, PermissionError)
    return True


def did_open(session: Session, params: Json) -> None:
    item = params["textDocument"]
    kind = kind_for(name_of(item["uri"]), item.get("languageId") or "")
    session.open(Buffer(item["uri"], item.get("version"), item["text"], kind, session.positions))


def did_change(session: Session, params: Json) -> None:
    item = params["textDocument"]
    if buffer := session.buffers.get(item["uri"]):
        session.schedule(buffer)
        buffer.change(item.get("version"), params["contentChanges"])
        session.refresh(buffer.uri)


def did_close(session: Session, params: Json) -> None:
    uri = params["textDocument"]["uri"]
    session.close(uri)
    if not session.pulls:
        session.connection.protocol.notify("textDocument/publishDiagnostics", {"uri": uri, "diagnostics": []})


def did_save(session: Session, params: Json) -> None:
    session.refresh(params["textDocument"]["uri"])


def did_change_files(session: Session, params: Json) -> None:
    session.refresh(*(change["uri"] for change in params.get("changes") or ()))


def did_change_configuration(session: Session, params: Json) -> None:
    # Null only says that it is time to ask again.
    if params.get("settings") is not None:
        session.workspace.pushed = params["settings"]
    session.ask_settings()


def did_change_folders(session: Session, params: Json) -> None:
    added, removed = ([folder["uri"] for folder in params["event"].get(key) or ()] for key in ("added", "removed"))
    session.change_roots(added, removed)


async def execute(session: Session, params: Json) -> object:
    return await commands.execute(session, params, _COMMANDS)


async def diagnostic(session: Session, params: Json) -> Json:
    session.refresh(params["textDocument"]["uri"])
    buffer = await session.settled(params["textDocument"]["uri"])
    if not buffer:
        return {"kind": "full", "items": []}
    result = str(buffer.revision)
    if result == params.get("previousResultId"):
        return {"kind": "unchanged", "resultId": result}
    return {"kind": "full", "resultId": result, "items": buffer.report()}


_HANDLERS: dict[str, Callable[[Session, Json], Any]] = {
    "initialize": initialize,
    "initialized": initialized,
    "shutdown": shutdown,
    "textDocument/didOpen": did_open,
    "textDocument/didChange": did_change,
    "textDocument/didSave": did_save,
    "textDocument/didClose": did_close,
    "textDocument/diagnostic": diagnostic,
    "textDocument/hover": hover.hover,
    "textDocument/completion": completion.complete,
    "textDocument/codeAction": actions.offer,
    "codeAction/resolve": actions.resolve,
    "workspace/executeCommand": execute,
    "workspace/didChangeConfiguration": did_change_configuration,
    "workspace/didChangeWatchedFiles": did_change_files,
    "workspace/didChangeWorkspaceFolders": did_change_folders,
    "hocak/lookup": lookup.look_up,
}


def create_server(pack: Path | None) -> Connection:
    session = Session(pack)
    for method, handler in _HANDLERS.items():
        session.connection.feature(method)(partial(handler, session))
    return session.connection
