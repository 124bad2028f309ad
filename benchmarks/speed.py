"""The yardstick's latency for us and the peers in one run, start-up against a trivial server, and the two commands.

Each figure is the median of interleaved runs.
Run it on a quiet machine, and compare ratios within a run only. Linux only.
"""

import compileall
import shutil
import statistics
import tempfile
from pathlib import Path

from benchmarks.bench import PACKAGE, PROGRAM, only, options
from benchmarks.latency import document, measure_each
from benchmarks.programs import PEERS, TRIVIAL, US, checks, medians, servers, start
from benchmarks.tables import against, show, verdict

MEASURES = {
    "start": ("Start, ms", None),
    "open": ("Open, ms", 0.5),
    "keystroke": ("Keystroke, ms", 0.1),
    "fix": ("Quick fix, median, ms", 0.5),
    "fix_worst": ("Quick fix, worst, ms", None),
    "memory": ("Peak memory, MB", 0.5),
    "diagnostics": ("Diagnostics", None),
}
"""Each has a label, and the most that ours may be as a share of cspell's."""
WORST_FIX = 30
REPEATS = "--repeats", {"type": int, "default": 5, "help": "how many runs a median is of"}


def documents(bench):
    return {f"{size:,} KB": document([bench.test, bench.train], 1000 * size) for size in bench.sizes}


def latency(bench, commands):
    names, rows = [US, *bench.peers], []
    for size, lines in documents(bench).items():
        each = [commands[name] for name in names]
        turns = [measure_each(each, lines, verify=not turn) for turn in range(bench.repeats)]
        results = dict(zip(names, zip(*turns, strict=True), strict=True))
        for key, (label, most) in MEASURES.items():
            values = {name: statistics.median(run[key] for run in runs) for name, runs in results.items()}
            ours, others, note = values[US], [values[name] for name in PEERS[1:] if name in values], ""
            if key == "keystroke" and others:
                note = verdict(ours < min(others), "below the others")
            elif key == "fix_worst":
                note = verdict(ours < WORST_FIX, f"under {WORST_FIX} ms")
            rows.append([size, label, *values.values(), against(ours, values.get("cspell"), most), note])
    show("In an editor", ["Size", "", *names, "Ratio to cspell", "Other target"], rows)


def first_start():
    """Of a copy of the package that has never run, byte-compiled as pip leaves it."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(PACKAGE, Path(folder, PACKAGE.name), ignore=shutil.ignore_patterns("__pycache__"))
        compileall.compile_dir(folder, quiet=1)
        return start(["env", f"PYTHONPATH={folder}", PROGRAM])


def starts(bench, commands):
    ways = {
        "Trivial pygls server": lambda: start(TRIVIAL),
        "Bundled pack": lambda: start([PROGRAM]),
        "Bundled pack, first start after installing": first_start,
        "With `--pack`": lambda: start(commands[US]),
    }
    times = medians(lambda way: way(), ways.values(), bench.repeats)
    ratios = [None, *(against(ms, times[0], 1.3) for ms in times[1:])]
    show("Start to first squiggle", ["", "ms", "Ratio"], zip(ways, times, ratios, strict=True))


def command_line(bench, commands):
    times = {size: checks(commands, [lines], bench.repeats) for size, lines in documents(bench).items()}
    rows = [[size, *both, against(*both, 0.5)] for size, both in times.items()]
    show("Whole process, ms", ["Size", "`hocak-lsp check`, with fixes", "`cspell`, without", "Ratio"], rows)


if __name__ == "__main__":
    parts = {"latency": latency, "start": starts, "check": command_line}
    bench = options(
        __doc__,
        only(parts),
        ("--sizes", {"nargs": "+", "type": int, "default": [10, 100, 1000], "metavar": "KB"}),
        ("--peers", {"nargs": "*", "choices": PEERS, "default": PEERS, "help": "for the latency table"}),
        REPEATS,
    )
    commands = servers(bench)
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does, whatever PYTHONDONTWRITEBYTECODE says.
    for part in bench.only:
        parts[part](bench, commands)
