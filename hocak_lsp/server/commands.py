"""Commands. They run here, files and all, so that they work in an editor with no code of ours."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from lsprotocol.types import LSPErrorCodes, MessageType
from pygls.exceptions import JsonRpcContentModified, JsonRpcException, JsonRpcInvalidParams

from hocak_lsp.checking.messages import HOUSE_STYLE
from hocak_lsp.documents.document import Document, Located
from hocak_lsp.errors import InputError
from hocak_lsp.model.systems import PLAIN_TEXT
from hocak_lsp.project.dictionary import add_words
from hocak_lsp.server import switching
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.conversion import converted
from hocak_lsp.server.edits import workspace_edit
from hocak_lsp.server.guesses import Offer
from hocak_lsp.server.positions import is_range
from hocak_lsp.server.session import Session
from hocak_lsp.text.orthography import composed
from hocak_lsp.text.tokens import INVISIBLE

ADD = {"user": "hocak.addToUserDictionary", "project": "hocak.addToProjectDictionary"}
ADD_FLAGGED = "hocak.addFlaggedWords"
KEEP = "hocak.keepGuesses"
RECORD = "hocak.recordFix"
_VISIBLE = str.maketrans("", "", INVISIBLE)

Commands = Mapping[str, Callable[..., Awaitable[object]]]


async def execute(session: Session, params: Json, known: Commands | None = None) -> object:
    name, arguments, known = params["command"], params.get("arguments") or (), known or COMMANDS
    try:
        inspect.signature(known[name]).bind(session, *arguments)
    except (KeyError, TypeError):
        raise JsonRpcInvalidParams(f"no command {name} that takes {len(arguments)} arguments") from None
    try:
        return await known[name](session, *arguments)
    except JsonRpcContentModified:
        session.connection.tell("The document changed meanwhile, so nothing was done. Try again.")
        raise
    except InputError as error:
        # Some editors only log a failed request, and the user would think that the word was saved.
        session.connection.tell(str(error), MessageType.Error)
        raise JsonRpcException(str(error), LSPErrorCodes.RequestFailed) from None


def addable(document: Document, found: Iterable[Located]) -> Iterator[str]:
    """The flagged words as a dictionary holds them, once each. Split words and what it rules out cannot be added."""
    checker = document.checker
    seen, is_word = set(checker.house.named), checker.orthography.word.fullmatch
    for finding in (finding for _, finding in found if finding.code != HOUSE_STYLE):
        if (key := checker.orthography.key(finding.word)) not in seen and is_word(finding.word):
            seen.add(key)
            yield composed(finding.word.translate(_VISIBLE))


async def _add(scope: str, session: Session, uri: str | None, words: object) -> None:
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise JsonRpcInvalidParams("the second argument must be a list of words")
    add_words(_dictionary(session, scope, uri), words, session.workspace.project(uri).checker.orthography)
    session.refresh(uri)


async def _add_flagged(session: Session, uri: str, scope: str = "project") -> None:
    if checked := await _checked(session, uri):
        buffer, document = checked
        if words := list(addable(document, document.findings())):
            await _add(scope, session, uri, words)
        else:
            reason = buffer.status.message if document.silent else "There is no flagged word to add."
            session.connection.tell(reason, MessageType.Info)


async def _checked(session: Session, uri: str) -> tuple[Buffer, Document] | None:
    """The document that a command is about. If it is not checked, the user is told why."""
    if not (checked := await session.checked(uri)):
        buffer = session.buffers.get(uri)
        session.connection.tell(buffer.status.message if buffer else "This document is not open in the checker.")
    return checked


async def _convert(session: Session, uri: str, spans: Json | list[Json], system: str = PLAIN_TEXT) -> None:
    spans = spans if isinstance(spans, list) else [spans]
    if not (all(map(is_range, spans)) and isinstance(system, str)):
        raise JsonRpcInvalidParams("expected a range or a list of ranges, and the name of a spelling system")
    require_edits(session)
    if checked := await _checked(session, uri):
        edits, message, offer = await converted(session, *checked, spans, system)
        if message:
            session.connection.tell(message, MessageType.Info)
        if edits:
            session.start(_apply(session, workspace_edit(session, checked[0], edits), checked[0], offer))


async def _apply(session: Session, edit: Json, buffer: Buffer, offer: Offer | None) -> None:
    if not await ask_to_edit(session, "Convert spelling", edit) and offer and buffer.guesses:
        buffer.guesses.withdraw(offer)


def require_edits(session: Session) -> None:
    if not session.applies_edits:
        other = "the code action “Restore diacritics”, or " if session.takes_actions else ""
        raise InputError(f"this editor does not let a command change the text; use {other}`hocak-lsp convert`")


async def ask_to_edit(session: Session, label: str, edit: Json) -> bool:
    """Whether the editor made it. Run it apart from the command, or one that does a thing at a time would hang."""
    with suppress(JsonRpcException):
        request = {"label": label, "edit": edit}
        answer = await session.connection.protocol.send_request_async("workspace/applyEdit", request)
        if not answer or answer.get("applied"):
            return True
    session.connection.tell("The editor did not make the change. If the text changed meanwhile, try again.")
    return False


async def _keep(session: Session, uri: str, number: int | None = None) -> None:
    if checked := await _checked(session, uri):
        checked[0].keep_guesses(number)
        session.report_again([checked[0]])


async def _record(session: Session, uri: str, written: str, meant: str, line: int, before: str) -> None:
    session.refresh(uri)
    if buffer := session.buffers.get(uri):
        session.recorder.record(buffer, written, meant, line, before)


async def _dictionary_path(session: Session, scope: str, uri: str | None = None) -> str:
    path = _dictionary(session, scope, uri)
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return str(path)


def _dictionary(session: Session, scope: str, uri: str | None) -> Path:
    if scope not in ADD:
        raise JsonRpcInvalidParams('the dictionary must be "user" or "project"')
    project = session.workspace.project(uri)
    if path := project.user_dictionary if scope == "user" else project.project_dictionary:
        return path
    raise InputError("there is no project dictionary here: open a folder, or use the user dictionary")


COMMANDS: Commands = {
    **{name: partial(_add, scope) for scope, name in ADD.items()},
    ADD_FLAGGED: _add_flagged,
    "hocak.convert": _convert,
    KEEP: _keep,
    RECORD: _record,
    "hocak.dictionaryPath": _dictionary_path,
    switching.OFF: switching.switch_off,
    switching.ON: switching.switch_on,
}
