"""An editor for tests: it drives a real server process over stdio, and shares no code with it."""

import json
import os
import queue
import re
import subprocess
import sys
import threading

from forked import Forked

PROGRAM = "-m", "hocak_lsp"
PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PUBLISH = "textDocument/publishDiagnostics"
STATUS = {"experimental": {"hocakStatus": True}}
USUAL = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
    },
    "workspace": {"applyEdit": True},
}
"""What every editor of today can do."""
RESOLVING = {
    "textDocument": {"codeAction": {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


class RequestError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def merged(old, new):
    return old | {k: merged(old[k], v) if isinstance(old.get(k), dict) else v for k, v in new.items()}


def position(line, character):
    return {"line": line, "character": character}


def span(line, start, end, last=None):
    return {"start": position(line, start), "end": position(line if last is None else last, end)}


def edits_of(action):
    edit = action.get("edit", {})
    groups = [change["edits"] for change in edit.get("documentChanges", [])] or edit.get("changes", {}).values()
    return [item for group in groups for item in group]


def choose(editor, uri, title, at=None):
    """Runs the command of the action with this in its title, as an editor with no code of ours does."""
    [command] = [action["command"] for action in editor.actions(uri, at or span(0, 0, 0)) if title in action["title"]]
    assert command["command"] in editor.offers["executeCommandProvider"]["commands"]
    editor.run(command["command"], *command["arguments"])


def states(editor, uri):
    return [status["state"] for status in editor.sent("hocak/status") if status["uri"] == uri]


def becomes(editor, uri, state):
    """Waits for the state, and returns its message."""
    editor.until(lambda: states(editor, uri)[-1:] == [state])
    return [status["message"] for status in editor.sent("hocak/status") if status["uri"] == uri][-1]


class Editor:
    """Keeps its own copy of each document. `home` takes the user's dictionary and the server's stderr.

    `program` is the arguments of a new Python, for a test of the process itself. The others get a forked server.
    """

    def __init__(self, pack, home, program=None):
        self.root, self.log = home / "workspace", home / "stderr.txt"
        self.user_dictionary = home / "config" / "hocak-lsp" / "hocak-words.txt"
        self.root.mkdir(exist_ok=True)
        env = os.environ | {"XDG_CONFIG_HOME": str(home / "config"), "XDG_CACHE_HOME": str(home / "cache")}
        arguments = [*(["--pack", str(pack)] if pack else []), "--stdio"]
        with self.log.open("ab") as log:
            if program or sys.platform == "win32":
                command, pipe = [sys.executable, *(program or PROGRAM), *arguments], subprocess.PIPE
                self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=env)
            else:
                self.process = Forked(arguments, self.log, env)
        self.texts, self.versions, self.received = {}, {}, []
        self.answers = {}
        """By method, what to answer the server's requests with: a function of the parameters, or None for silence."""
        self._inbox, self._last_id = queue.SimpleQueue(), 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def initialize(self, capabilities=None, usual=USUAL, **params):
        capabilities = merged(usual, capabilities or {})
        hello = {"processId": os.getpid(), "rootUri": self.root.as_uri(), "capabilities": capabilities}
        self.offers = self.request("initialize", hello | params)["capabilities"]
        self.notify("initialized", {})
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        self.process.stdin.close()

    # Messages

    def write(self, *messages):
        """All in one write. A message is a dict, or the bytes of a body."""
        bodies = [m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode() for m in messages]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.write({"method": method, "params": params})

    def question(self, method, params=None):
        """A request that is not yet sent."""
        self._last_id += 1
        return {"id": self._last_id, "method": method, "params": params}

    def answer(self, question):
        reply = self.wait(lambda message: "method" not in message and message["id"] == question["id"])
        if "error" in reply:
            raise RequestError(reply["error"])
        return reply["result"]

    def request(self, method, params=None):
        self.write(question := self.question(method, params))
        return self.answer(question)

    def wait(self, wanted):
        """The latest message that is wanted or, if there has been none, the next."""
        if found := next(filter(wanted, reversed(self.received)), None):
            return found
        while not wanted(message := self._receive()):
            pass
        return message

    def sent(self, method):
        return [message.get("params") for message in self.received if message.get("method") == method]

    def told(self, text):
        """Waits for a message to the user that holds this text."""
        shown = self.wait(lambda m: m.get("method") == "window/showMessage" and text in m["params"]["message"])
        return shown["params"]["message"]

    def _receive(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert isinstance(message, dict), f"the server ended or broke the protocol: {message}\n{self.log.read_text()}"
        self.received.append(message)
        if "id" in message and "method" in message and (answer := self.answers.get(message["method"], lambda _: None)):
            self.write({"id": message["id"], "result": answer(message.get("params"))})
        return message

    def _read(self):
        stream = self.process.stdout
        while length := re.fullmatch(
            rb"Content-Length: (\d+)\r\n\r\n", header := stream.readline() + stream.readline()
        ):
            self._inbox.put(json.loads(stream.read(int(length[1]))))
        self._inbox.put(header)

    # Documents

    def open(self, text, name=None, language="plaintext", uri=None):
        uri = uri or (self.root / (name or f"{len(self.versions)}.txt")).as_uri()
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return uri

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def changing(self, uri, *changes):
        """Makes each (range, text) in our copy, and returns the message that tells of them. No range replaces all."""
        for at, text in changes:
            start, end = self._offsets(uri, at) if at else (0, len(self.texts[uri]))
            self.texts[uri] = self.texts[uri][:start] + text + self.texts[uri][end:]
        self.versions[uri] += 1
        content = [{"text": text} | ({"range": at} if at else {}) for at, text in changes]
        item = {"uri": uri, "version": self.versions[uri]}
        return {"method": "textDocument/didChange", "params": {"textDocument": item, "contentChanges": content}}

    def change(self, uri, *changes):
        self.write(self.changing(uri, *changes))

    def apply(self, uri, edits):
        self.change(uri, *((edit["range"], edit["newText"]) for edit in reversed(edits)))
        return self.texts[uri]

    def units(self, text):
        codec, size = CODECS[self.offers["positionEncoding"]]
        return len(text.encode(codec, "surrogatepass")) // size

    def _offsets(self, uri, at):
        parts = re.split(r"(\r\n|\r|\n)", self.texts[uri])
        codec, size = CODECS[self.offers["positionEncoding"]]
        for place in (at["start"], at["end"]):
            before, line = parts[: 2 * place["line"]], "".join(parts[2 * place["line"] :][:1])
            head = line.encode(codec, "surrogatepass")[: place["character"] * size].decode(codec, "surrogatepass")
            yield sum(map(len, before)) + len(head)

    # Features

    def diagnostics(self, uri):
        """Those of the present version, pulled or pushed."""
        if "diagnosticProvider" in self.offers:
            return self.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]
        wanted = (PUBLISH, uri, self.versions[uri])
        message = self.wait(
            lambda m: (m.get("method"), *map((m.get("params") or {}).get, ("uri", "version"))) == wanted
        )
        return message["params"]["diagnostics"]

    def flagged(self, uri):
        return [self.texts[uri][slice(*self._offsets(uri, item["range"]))] for item in self.diagnostics(uri)]

    def until(self, condition):
        """Takes messages until the condition holds: for diagnostics that change while the text does not."""
        while not condition():
            self._receive()

    def actions(self, uri, at, only=None, diagnostics=()):
        context = {"diagnostics": diagnostics} | ({"only": only} if only else {})
        return self.request("textDocument/codeAction", {"textDocument": {"uri": uri}, "range": at, "context": context})

    def at(self, method, uri, line, character):
        params = {"textDocument": {"uri": uri}, "position": position(line, character)}
        return self.request(f"textDocument/{method}", params)

    def convert(self, uri, *arguments):
        """The edits that the command asks the editor to make."""
        before = len(self.sent("workspace/applyEdit"))
        self.run("hocak.convert", uri, *arguments)
        self.actions(uri, span(0, 0, 0), ["none"])  # The request for an edit comes before this answer.
        return [edit for request in self.sent("workspace/applyEdit")[before:] for edit in edits_of(request)]

    def run(self, command, *arguments):
        return self.request("workspace/executeCommand", {"command": command, "arguments": arguments})
