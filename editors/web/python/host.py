"""Runs the language server inside the page's worker, which calls these functions."""

import asyncio
import gc
import json

from pyodide.ffi import to_js

from hocak_lsp.errors import InputError
from hocak_lsp.packs import storage
from hocak_lsp.packs.pack import ENGLISH, HOOCAK, Pack
from hocak_lsp.server.protocol import create_server

_server = create_server(None)


def serve(send):
    """`send` takes each of the server's messages, as JSON."""
    for folder in (HOOCAK, ENGLISH):
        Pack.open(folder)
        # Here a file is in memory, and its map is a copy.
        (folder / storage.FILE).unlink()
    # What the imports made stays for good, so collections need not look at it.
    gc.freeze()
    gc.enable()
    return asyncio.ensure_future(_server.serve(lambda body: send(body.decode())))


def receive(message):
    _server.receive(json.loads(message))


def read_document(name, data):
    return _outcome(name, data, lambda file: file.text)


def write_document(name, data, text):
    return _outcome(name, data, lambda file: file.rewritten(text))


def _outcome(name, data, work):
    from hocak_lsp.office import OfficeFile

    try:
        return to_js([work(OfficeFile(data.to_bytes(), name)), None])
    except InputError as error:
        return to_js([None, str(error)])
    except Exception as error:  # One file's fault must not stop the checker.
        _server.report_server_error(error)
        return to_js([None, f"{name}: an internal error, or too little memory. Copy and paste the text instead."])
