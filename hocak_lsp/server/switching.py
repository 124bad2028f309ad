"""The commands that switch checking off for a file or a folder, and on again."""

from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcInvalidParams

from hocak_lsp.errors import InputError
from hocak_lsp.project import switches
from hocak_lsp.project.paths import legible
from hocak_lsp.server.session import Session
from hocak_lsp.server.workspace import path_of

OFF, ON = "hocak.switchOff", "hocak.switchOn"
ON_TITLE = "Switch checking on again"


async def switch_off(session: Session, uri: str, scope: str = "file") -> None:
    if scope not in ("file", "folder"):
        raise JsonRpcInvalidParams('the second argument must be "file" or "folder"')
    undo = f"To undo that, choose “{ON_TITLE}” from the document's code actions (quick fixes)"
    if path := path_of(uri):
        switches.switch_off(target := path.parent if scope == "folder" else path)
        message = f"Checking is off for {legible(target)}. {undo}, or edit {legible(switches.switches_file())}."
    elif scope == "folder":
        raise InputError("this document is in no folder: save it first, or switch checking off for it alone")
    elif buffer := session.buffers.get(uri):
        buffer.switched_off = True
        message = f"Checking is off for this document until it is closed. {undo}."
    else:
        raise InputError("this document is not open")
    _take_effect(session)
    session.connection.tell(message, MessageType.Info)


async def switch_on(session: Session, uri: str) -> None:
    """A file in a folder that is off takes the whole folder with it, and the message says so."""
    names = [legible(entry) for entry in switches.switch_on(path)] if (path := path_of(uri)) else []
    if (buffer := session.buffers.get(uri)) and buffer.switched_off:
        buffer.switched_off, names = False, ["this document"]
    _take_effect(session)
    news = f"Checking is on again for {' and '.join(names)}." if names else "Checking was not switched off here."
    if (buffer := await session.settled(uri)) and buffer.status.state != "checked":
        news += f" {buffer.status.message}"
    session.connection.tell(news, MessageType.Info)


def _take_effect(session: Session) -> None:
    session.workspace.projects.refresh(())
    session.reconsider()
