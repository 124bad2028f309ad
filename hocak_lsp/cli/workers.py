"""Other processes that work out the fixes for a long text on the other cores.

This process takes the findings from the first onwards. The workers check the same lines from the last backwards, and
send their answers as they go, until the two meet. Nothing ever waits for a worker, so one that is slow or fails costs
only its share. Invariant: a fix depends on its line alone, so it does not matter which process found it.
"""

import gc
import json
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.fixes import Case
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.cli import GC_THRESHOLD
from hocak_lsp.documents.incremental import slices

Answers = dict[Case, list[Suggestion]]

MOST_WORKERS = 3
ANSWERED_AT_ONCE = 200
"""Findings. Where two processes meet, so many may be answered twice."""


def answer(checker: Checker, cases: Sequence[Case], sure: bool) -> list[list[Suggestion]]:
    """Each finding's fixes or, if they must be `sure`, the one that may be made unasked."""
    if sure:
        return [[fix] if fix else [] for fix in checker.confident_fixes(cases)]
    return checker.fixes(cases, reasons=False)


@contextmanager
def working_ahead(
    wanted: int, checker: Checker, pack: Path | None, lines: Sequence[str], sure: bool, answers: Answers
) -> Iterator[None]:
    """While this lasts, up to so many workers add to `answers`. `pack` is the checker's folder."""
    style = [*checker.style.accepted], [*checker.style.forbidden], {**checker.style.preferred}
    job = [pack and str(pack), asdict(checker.options), style, sure]
    count = min(wanted, MOST_WORKERS, (os.cpu_count() or 1) - 1)
    with ExitStack() as workers:
        for number in range(count):
            with suppress(OSError):  # No further process may be started.
                workers.enter_context(_worker(job, lines[::-1][number::count], answers))
        yield


@contextmanager
def _worker(job: Sequence[object], lines: Sequence[str], answers: Answers) -> Iterator[None]:
    # Not multiprocessing, whose processes import from the folder that is being checked. -P rules that out.
    import subprocess

    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # This process meets the same fault or Ctrl+C, and tells of it.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )

    def converse() -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, json.JSONDecodeError), process.stdout:  # It may be ended in the midst of a reply.
            with process.stdin:
                process.stdin.write(json.dumps([*job, lines]).encode())
            for reply in process.stdout:
                for number, finding, fixes in json.loads(reply):
                    answers[lines[number], Finding(*finding)] = list(map(Suggestion._make, fixes))

    thread = threading.Thread(target=converse, daemon=True)
    thread.start()
    try:
        yield
    finally:
        process.kill()
        thread.join()
        process.wait()


def _work() -> None:
    """Replies in lines of JSON. If the process that started it dies, the next cannot be written, and that ends it."""
    gc.set_threshold(GC_THRESHOLD)
    pack, options, (accepted, forbidden, preferred), sure, lines = json.load(sys.stdin)
    options["languages"] = tuple(options["languages"])
    checker = Checker(pack, Options(**options), HouseStyle(frozenset(accepted), frozenset(forbidden), preferred))
    for run in slices(range(len(lines)), lines):
        checked = zip(run, checker.check_lines([lines[number] for number in run]), strict=True)
        found = ((number, finding) for number, findings in checked for finding in findings)
        while some := list(islice(found, ANSWERED_AT_ONCE)):
            fixes = answer(checker, [(lines[number], finding) for number, finding in some], sure)
            print(json.dumps([(*place, each) for place, each in zip(some, fixes, strict=True)]), flush=True)


if __name__ == "__main__":
    _work()
