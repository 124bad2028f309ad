"""Starts a server from a process that has done its imports, which are most of the time that a short test takes."""

import multiprocessing
import os
import sys

from hocak_lsp.cli import main


class Forked:
    """As `subprocess.Popen` for the `hocak-lsp` command, with pipes for standard input and output. Not on Windows."""

    def __init__(self, arguments, log, env):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["pytest", "hocak_lsp.cli", "hocak_lsp.server.protocol"])
        (stdin, to_stdin), (from_stdout, stdout) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(arguments, stdin, stdout, log, env))
        with stdin, to_stdin, from_stdout, stdout:
            self._process.start()
            self.stdin = os.fdopen(os.dup(to_stdin.fileno()), "wb")
            self.stdout = os.fdopen(os.dup(from_stdout.fileno()), "rb")
        self.pid, self.kill = self._process.pid, self._process.kill

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self._process.exitcode


def _run(arguments, stdin, stdout, log, env):
    with log.open("ab") as stderr:
        for number, stream in enumerate((stdin, stdout, stderr)):
            os.dup2(stream.fileno(), number)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1, closefd=False) for number in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    sys.exit(main(arguments))
