"""Time a spell-checking language server as an editor feels it. Prints milliseconds and megabytes as JSON.

python -m benchmarks.latency FOLDER... [--sizes 10,100,1000] -- SERVER COMMAND...

A document draws on the folders' sentences in the order given, with a fresh error in one sentence of four.
A time ends with the last diagnostics for that version. Each size gets a fresh server. Linux only (memory).
"""

import argparse
import itertools
import json
import random
import statistics
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.cases import KINDS, misspell, sentences
from benchmarks.client import Editor

TYPED = "hirakisgexjį"


def document(folders, size):
    rng, lines = random.Random(size), []
    source = itertools.cycle([s for folder in folders for s in sentences(folder)])
    while size > 0:
        line = next(source)
        if rng.random() < 0.25:
            line = next(misspell([line], rng.choice(list(KINDS.values())), rng.random()), [line])[0]
        lines.append(line)
        size -= len(line.encode()) + 1
    return lines


def first_squiggle(editor):
    """Seconds since the server was started."""
    arrived, found = editor.published(editor.open("waaksik hižą\n"), 1)
    assert found, "the first diagnostics missed an error"
    return arrived - editor.started_at


def opening(editor, lines, language="plaintext", quiet=2):
    """The new document, the seconds until its last diagnostics, and those."""
    uri = editor.open("\n".join(lines) + "\n", language)
    began = editor.sent_at
    arrived, found = editor.published(uri, 1, quiet)
    return uri, arrived - began, found


def measure(command, lines, language="plaintext", files=None):
    return measure_each([command], lines, language, files)[0]


def measure_each(commands, lines, language="plaintext", files=None, verify=True):
    """The servers take turns at each step, so that they share the long waits and only one is ever at work."""
    with ExitStack() as stack:
        editors, starts = [], []
        for command in commands:
            editors.append(stack.enter_context(Editor(command, files=files)))
            starts.append(first_squiggle(editors[-1]))
        time.sleep(1)
        opened = _opening_each(editors, lines, language, quiet=2)
        used = [
            _use(editor, uri, found, len(lines) // 2) for editor, (uri, _, found) in zip(editors, opened, strict=True)
        ]
        if verify:
            final = [TYPED * (n == len(lines) // 2) + line for n, line in enumerate(lines)]
            for (_, edited), (_, _, fresh) in zip(used, _opening_each(editors, final, language, quiet=1), strict=True):
                assert _places(edited) == _places(fresh), "diagnostics after editing differ from a fresh check"
    return [
        {"start": _ms(start), "open": _ms(seconds), **figures, "diagnostics": len(found)}
        for start, (_, seconds, found), (figures, _) in zip(starts, opened, used, strict=True)
    ]


def _opening_each(editors, lines, language, quiet):
    """As `opening` for each, with one wait for any later diagnostics."""
    firsts = []
    for editor in editors:
        uri = editor.open("\n".join(lines) + "\n", language)
        firsts.append((editor, uri, editor.sent_at, editor.published(uri, 1)))
    time.sleep(quiet)
    lasts = [(uri, began, *editor.published(uri, 1, found=first)) for editor, uri, began, first in firsts]
    return [(uri, arrived - began, found) for uri, began, arrived, found in lasts]


def _use(editor, uri, found, line):
    """Asks for fixes, types on a line and closes the document. Gives the figures, and the last diagnostics."""
    fixes, keys = [], []
    for diagnostic in random.Random(0).sample(found, min(40, len(found))):
        editor.fixes(uri, diagnostic)
        fixes.append(editor.received_at - editor.sent_at)
    for n, letter in enumerate(TYPED):
        editor.change(uri, n + 2, letter, (line, n))
        began = editor.sent_at
        arrived, edited = editor.published(uri, n + 2, quiet=0.15)
        keys.append(arrived - began)
    times = {"keystroke": statistics.median(keys), "fix": statistics.median(fixes), "fix_worst": max(fixes)}
    figures = {name: _ms(seconds) for name, seconds in times.items()} | {"memory": editor.memory()}
    editor.close(uri)
    return figures, edited


def _places(diagnostics):
    return sorted(str(diagnostic["range"]) for diagnostic in diagnostics)


def _ms(seconds):
    return round(1000 * seconds, 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--sizes", default="10,100,1000", help="in KB")
    split = sys.argv.index("--") if "--" in sys.argv else parser.error("give the server's command after --")
    args = parser.parse_args(sys.argv[1:split])
    for size in args.sizes.split(","):
        print(
            json.dumps({f"{size} KB": measure(sys.argv[split + 1 :], document(args.folders, 1000 * int(size)))}),
            flush=True,
        )
