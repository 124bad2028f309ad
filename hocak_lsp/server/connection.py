"""pygls's JSON-RPC layer, carrying plain dicts.

Its typed layer is left out: that one's copy of a document breaks lines at form feeds, and converting a large file's
diagnostics to classes and back takes longer than checking it. A thread reads messages, and all else happens on the
event loop, in the order of arrival. Long work calls `pause` between slices, which lets waiting messages go first.
A host with neither streams nor threads, as in a browser, awaits `serve` and calls `receive` itself.
"""

import asyncio
import logging
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

import attrs
import cattrs
import orjson
from lsprotocol.types import CANCEL_REQUEST, CancelParams, MessageType, ResponseError, ResponseErrorMessage
from pygls import exceptions, io_
from pygls.protocol import JsonRPCNotification, JsonRPCProtocol, JsonRPCRequestMessage, JsonRPCResponseMessage
from pygls.server import JsonRPCServer

Json = dict[str, Any]

_EXIT: Json = {"method": "exit"}


class _PlainProtocol(JsonRPCProtocol):
    def __init__(self, connection: "Connection", converter: cattrs.Converter) -> None:
        super().__init__(connection, converter)
        self._connection = connection

    def structure_message(self, data: Json) -> Json:
        return data

    def handle_message(self, message: Any) -> None:
        self._connection.receive(message)

    def dispatch(self, message: Json) -> None:
        super().handle_message(_envelope(message))

    def refuse(self, request: object, error: exceptions.JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": error.to_response_error()})

    def _send_data(self, data: Any) -> None:
        """The one private method that we replace, and the reason why pyproject.toml pins pygls.

        pygls encodes with `json`, which cannot take in the diagnostics that are kept as bytes. Encoding the 5,900 of a
        1 MB document afresh would add 20 ms to each keystroke.
        """
        body = orjson.dumps(data, default=_fields)
        try:
            self._connection.send(body)
        except OSError:
            self._connection.close()


def _envelope(message: Json) -> Any:
    """As pygls takes a message, with its parameters or result left as they are."""
    method, params, version = message.get("method"), message.get("params") or {}, JsonRPCProtocol.VERSION
    if method is None and "error" in message:
        return ResponseErrorMessage(message["id"], ResponseError(exceptions.JsonRpcException.CODE, "refused"))
    if method is None:
        return JsonRPCResponseMessage(message["id"], version, message.get("result"))
    if "id" in message:
        return JsonRPCRequestMessage(message["id"], method, version, params)
    return JsonRPCNotification(method, version, CancelParams(params["id"]) if method == CANCEL_REQUEST else params)


def _fields(message: Any) -> Json:
    """One of pygls's envelopes. JSON-RPC leaves out `params` and `data` where there are none."""
    fields = attrs.asdict(message, recurse=False)
    return {name: value for name, value in fields.items() if value is not None or name not in ("params", "data")}


class Connection(JsonRPCServer):
    protocol: _PlainProtocol
    send: Callable[[bytes], object]
    """Takes one message, as JSON. Set by `serve`."""

    def __init__(self) -> None:
        super().__init__(_PlainProtocol, cattrs.Converter)
        # pygls would log the parameters of a failed message, which hold the user's text.
        logging.getLogger("pygls").setLevel(logging.CRITICAL)
        self.initialized = self.shut_down = False
        self._inbox: deque[Any] = deque()
        self._arrived = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def run(self, stdin: BinaryIO, stdout: BinaryIO) -> int:
        """Serves until the editor says to exit or goes away, and returns the exit code."""
        writer = io_.StdoutWriter(stdout)
        threading.Thread(target=self._read, args=(stdin,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            asyncio.run(self.serve(lambda body: writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))))
        return 0 if self.shut_down else 1

    def receive(self, message: object) -> None:
        """Queues a message, from any thread."""
        self._inbox.append(message)
        if self._loop:
            with suppress(RuntimeError):  # The loop has ended.
                self._loop.call_soon_threadsafe(self._arrived.set)

    def close(self) -> None:
        self.receive(_EXIT)

    async def pause(self) -> None:
        """Lets other work have a turn, and returns once no message is waiting."""
        await asyncio.sleep(0)
        while self._inbox:
            await asyncio.sleep(0)

    def tell(self, message: str, kind: MessageType = MessageType.Warning) -> None:
        self.protocol.notify("window/showMessage", {"type": kind, "message": f"hocak-lsp: {message}"})

    def report_server_error(self, error: Exception, source: object = None) -> None:
        """Logs where a fault arose. Its message is left out, since it may quote the user's text."""
        fault = sys.exception() or error
        if not isinstance(fault, exceptions.JsonRpcException):
            frames = "".join(traceback.format_tb(fault.__traceback__))
            print(f"{frames}{type(fault).__name__}", file=sys.stderr, flush=True)

    def _read(self, stdin: BinaryIO) -> None:
        try:
            io_.run(threading.Event(), stdin, self.protocol, error_handler=lambda error, _: self.receive(error))
        finally:
            self.close()

    async def serve(self, send: Callable[[bytes], object]) -> None:
        """Answers the messages that `receive` is given, until one says to exit."""
        self.send, self._loop = send, asyncio.get_running_loop()
        while True:
            while not self._inbox:
                self._arrived.clear()
                await self._arrived.wait()
            message = self._inbox.popleft()
            if not isinstance(message, dict):
                unread = isinstance(message, Exception)
                error = exceptions.JsonRpcParseError() if unread else exceptions.JsonRpcInvalidRequest()
                self.protocol.refuse(None, error)
            elif message.get("method") == "exit":
                return
            else:
                self._admit(message)
            del message  # It may hold a whole document.
            # An async handler must start before the next edit is made, to see the text that it was asked about.
            await asyncio.sleep(0)

    def _admit(self, message: Json) -> None:
        method = message.get("method")
        if method is None or (not self.shut_down and self.initialized != (method == "initialize")):
            try:
                self.protocol.dispatch(message)
            except (KeyError, TypeError):
                self.protocol.refuse(None, exceptions.JsonRpcInvalidRequest())
        elif "id" in message:
            error = exceptions.JsonRpcInvalidRequest() if self.initialized else exceptions.JsonRpcServerNotInitialized()
            self.protocol.refuse(message["id"], error)
