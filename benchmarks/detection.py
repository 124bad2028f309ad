"""False alarms against errors caught, as the threshold moves: a table of the strictness levels, and a plot."""

from pathlib import Path
from typing import get_args

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.accuracy import check
from benchmarks.bench import HERE, in_parallel, options
from benchmarks.compare import scores
from benchmarks.engines import library, threshold_at
from benchmarks.programs import PEERS, US, servers
from benchmarks.tables import SCORES, figures, show
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options, Strictness


def level(bench, strictness):
    return check(bench.test, library(Checker(bench.pack, Options(strictness))), bench.seed)["mean"]


def sweep(bench):
    engine, points = library(Checker(bench.pack), fixes=False), []
    for threshold in np.arange(6, -7.5, -0.5).tolist():
        with threshold_at(threshold):
            points.append(check(bench.test, engine, bench.seed)["mean"])
    return points


def plot(path, curve, levels, peers):
    def place(point):
        return point["false_alarms"], point["caught"]

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*map(place, curve), strict=True), color="C0", label=f"{US}, at each threshold")
    axes.plot(*zip(*map(place, levels.values()), strict=True), "o", color="C0", label=f"{US}, strictness levels")
    for name, point in levels.items():
        # The peers are to the right of `attested`.
        offset = (-48, -6) if name == "attested" else (6, -11)
        axes.annotate(name, place(point), xytext=offset, textcoords="offset points")
    # Word lists flag the same words, so the marks must show through each other.
    for (name, point), mark, colour in zip(peers.items(), "^sx", ("C1", "C2", "C3"), strict=True):
        axes.plot(*place(point), mark, color=colour, fillstyle="none", markersize=8, label=name)
    axes.set(xlabel="False alarms, % of correct words", ylabel="Errors caught, %", xlim=(0, 42), ylim=(60, 100))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": US}):
        figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    bench = options(__doc__, ("--plot", {"type": Path, "default": HERE / ".work" / "detection.svg"}))
    commands, names = servers(bench), get_args(Strictness)
    results = in_parallel(scores, [(bench, "check", name, commands) for name in PEERS])
    peers = {name: result["mean"] for name, result in zip(PEERS, results, strict=True)}
    levels = dict(zip(names, in_parallel(level, [(bench, name) for name in names]), strict=True))
    rows = {f"`{name}`": point for name, point in levels.items()} | peers
    show("Strictness", ["%", *SCORES.values()], [[name, *figures(point)] for name, point in rows.items()])
    plot(bench.plot, sweep(bench), levels, peers)
