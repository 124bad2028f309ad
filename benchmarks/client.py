"""A minimal editor: speaks LSP to any server over stdio, using the standard library only."""

import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}},
        "completion": {},
    }
}


def position(line, column):
    return {"line": line, "character": column}


class Editor:
    """One server process, with an empty user dictionary, in a workspace that has only `files`, by name."""

    def __init__(self, command, pull=False, files=None):
        self.started_at = time.perf_counter()
        self.home = tempfile.TemporaryDirectory()
        self.root = Path(self.home.name, "workspace")
        self.root.mkdir()
        for name, text in (files or {}).items():
            (self.root / name).write_text(text, encoding="utf-8")
        env = os.environ | {"XDG_CONFIG_HOME": self.home.name, "XDG_DATA_HOME": self.home.name}
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.inbox, self.last_id, self.documents = queue.Queue(), 0, 0
        threading.Thread(target=self._read, daemon=True).start()
        capabilities = {"textDocument": CAPABILITIES["textDocument"] | ({"diagnostic": {}} if pull else {})}
        hello = {"processId": os.getpid(), "rootUri": self.root.as_uri(), "capabilities": capabilities}
        self.offers = self.request("initialize", hello)["capabilities"]
        self.pull = pull and "diagnosticProvider" in self.offers
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.home.cleanup()

    def _read(self):
        length = 0
        for line in self.process.stdout:
            if line.lower().startswith(b"content-length"):
                length = int(line.split(b":")[1])
            elif not line.strip():
                body = self.process.stdout.read(length)
                self.inbox.put((time.perf_counter(), body))
        self.inbox.put((time.perf_counter(), None))

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.sent_at = time.perf_counter()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self, timeout=120):
        while True:
            self.received_at, body = self.inbox.get(timeout=timeout)
            if body is None:
                raise SystemExit("the server exited")
            message = json.loads(body)
            if not ("id" in message and "method" in message):
                return message
            self._send(id=message["id"], result=None)

    def notify(self, method, params):
        self._send(method=method, params=params)

    def ask(self, method, params):
        """A request whose answer is not waited for."""
        self.last_id += 1
        self._send(id=self.last_id, method=method, params=params)

    def request(self, method, params):
        self.ask(method, params)
        while (reply := self._receive()).get("id") != self.last_id:
            pass
        if "error" in reply:
            raise SystemExit(f"{method}: {reply['error']}")
        return reply.get("result")

    def open(self, text, language="plaintext"):
        self.documents += 1
        uri = (self.root / f"{self.documents}.txt").as_uri()
        self.notify(
            "textDocument/didOpen",
            {"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}},
        )
        return uri

    def change(self, uri, version, text, start, end=None):
        """Puts the text between two places, each a line and a column."""
        change = {"range": {"start": position(*start), "end": position(*end or start)}, "text": text}
        self.notify(
            "textDocument/didChange", {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
        )

    def memory(self, field="VmHWM"):
        """The server's peak in megabytes, or with VmRSS what it has now. Linux only."""
        return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) // 1024

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def published(self, uri, version, quiet=0.0, found=None):
        """When the last diagnostics for this version arrived, and what they were. `found` is an earlier answer."""
        while True:
            try:
                message = self._receive(quiet if found else 120)
            except queue.Empty:
                if found:
                    return found
                raise SystemExit("no diagnostics within 120 s") from None
            params = message.get("params") or {}
            if (
                message.get("method") == "textDocument/publishDiagnostics"
                and params["uri"] == uri
                and params.get("version", version) == version
            ):
                found = self.received_at, params["diagnostics"]

    def all_published(self, uris):
        """When each of these documents had had diagnostics."""
        waiting = set(uris)
        while waiting:
            if (message := self._receive()).get("method") == "textDocument/publishDiagnostics":
                waiting.discard(message["params"]["uri"])
        return self.received_at

    def diagnostics(self, uri):
        if self.pull:
            return self.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]
        return self.published(uri, 1, quiet=0.2)[1]

    def fixes(self, uri, diagnostic):
        """The replacement texts that the quick fixes offer for this diagnostic alone, in order."""
        context = {"diagnostics": [diagnostic], "only": ["quickfix"]}
        actions = self.request(
            "textDocument/codeAction", {"textDocument": {"uri": uri}, "range": diagnostic["range"], "context": context}
        )
        texts = []
        for action in actions or []:
            edit = action.get("edit") or {}
            edits = [e for change in edit.get("documentChanges") or [] for e in change["edits"]] or (
                edit.get("changes") or {}
            ).get(uri, [])
            if len(edits) == 1 and edits[0]["range"] == diagnostic["range"]:
                texts.append(edits[0]["newText"])
        return texts

    def completions(self, uri, line, column):
        result = (
            self.request(
                "textDocument/completion",
                {"textDocument": {"uri": uri}, "position": position(line, column)},
            )
            or []
        )
        items = result["items"] if isinstance(result, dict) else result
        return [
            (item.get("textEdit") or {}).get("newText") or item.get("insertText") or item["label"]
            for item in sorted(items, key=lambda item: item.get("sortText") or item["label"])
        ]
