"""Other processes that work out the fixes for a long text on the other cores.

This process takes the findings from the first onwards. The workers check the same lines from the last backwards, and
send their answers as they go, until the two meet. Nothing ever waits for a worker, so one that is slow or fails costs
only its share. Invariant: a fix depends on its line alone, so it does not matter which process found it.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.fixes import Case
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.documents.incremental import slices

Answer = TypeVar("Answer")

MOST_WORKERS = 3
_ANSWERED_AT_ONCE = 20_000
"""Characters."""


class Job(NamedTuple, Generic[Answer]):
    """How to make the checker, and what to ask it about each finding."""

    pack: Path | None
    options: Options
    style: HouseStyle
    ask: Callable[[Checker, list[Case]], list[Answer]]


@contextmanager
def working_ahead(job: Job[Answer], lines: Sequence[str], answers: dict[Case, Answer], wanted: int) -> Iterator[None]:
    """While this lasts, answers about the findings in these lines are added to `answers`."""
    count = min(wanted, MOST_WORKERS, (os.cpu_count() or 1) - 1)
    with ExitStack() as workers:
        for number in range(count):
            with suppress(OSError):  # No further process may be started.
                workers.enter_context(_worker(job, lines[::-1][number::count], answers))
        yield


@contextmanager
def _worker(job: Job[Answer], lines: Sequence[str], answers: dict[Case, Answer]) -> Iterator[None]:
    # Not multiprocessing, whose processes import from the folder that is being checked. -P rules that out.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # This process meets the same fault or Ctrl+C, and tells of it.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )

    def converse() -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), process.stdout:
            with process.stdin:
                process.stdin.write(pickle.dumps((job, lines)))
            while True:
                answers.update(pickle.load(process.stdout))

    thread = threading.Thread(target=converse, daemon=True)
    thread.start()
    try:
        yield
    finally:
        process.kill()
        thread.join()
        process.wait()


def _work() -> None:
    """If the process that started it dies, its next answer cannot be written, and that ends it."""
    job, lines = pickle.load(sys.stdin.buffer)
    checker = Checker(job.pack, job.options, job.style)
    for run in slices(range(len(lines)), lines, _ANSWERED_AT_ONCE):
        some = lines[run[0] : run[-1] + 1]
        checked = zip(some, checker.check_lines(some), strict=True)
        cases = [(line, finding) for line, findings in checked for finding in findings]
        sys.stdout.buffer.write(pickle.dumps(dict(zip(cases, job.ask(checker, cases), strict=True))))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
