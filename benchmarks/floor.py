"""Fails if accuracy has fallen, with a pack built without the test text. CI runs it where the corpus is at hand.

Each bound is about a point worse than docs/accuracy.md has it, since a build differs a little between processors.
"""

from pydoc_data.topics import topics

from benchmarks import accuracy
from benchmarks.bench import options
from benchmarks.engines import library
from benchmarks.tables import show
from hocak_lsp import Checker, Document, convert_text

AT_LEAST = {
    "check caught": 87.0,
    "check top1": 70.0,
    "check top5": 80.2,
    "mixed caught": 96,
    "mixed top1": 87,
    "english top1": 87,
    "convert plain": 91,
    "convert bare": 80,
    "convert digraphs": 90.2,
    "convert unchanged": 99.5,
    "convert older": 95,
}
AT_MOST = {"check false_alarms": 4.9, "mixed false_alarms": 1, "foreign texts disturbed": 0}


def is_disturbed(checker, text):
    return not Document(checker, text, asked=False).silent or convert_text(checker, text, "plain") != text


def measure(bench):
    checker = Checker(bench.pack)
    engine, others = library(checker), sorted(bench.corpus.parent.glob("real-errors/*/sources/text.txt"))
    texts = [*topics.values(), *(path.read_text(encoding="utf-8")[:20_000] for path in others)]
    parts = {
        "check": accuracy.check(bench.test, engine, bench.seed)["mean"],
        "mixed": accuracy.mixed(bench.test, engine, bench.seed),
        "english": accuracy.english(bench.test, engine, bench.seed),
        "convert": accuracy.convert(bench.test, bench.command, bench.seed),
        "foreign texts": {"disturbed": sum(is_disturbed(checker, text) for text in texts)},
    }
    return {f"{part} {name}": value for part, figures in parts.items() for name, value in figures.items()}


if __name__ == "__main__":
    figures = measure(options(__doc__))
    rows = [
        *([name, figures[name], f"≥ {bound:g}", figures[name] >= bound] for name, bound in AT_LEAST.items()),
        *([name, figures[name], f"≤ {bound:g}", figures[name] <= bound] for name, bound in AT_MOST.items()),
    ]
    show("The floor", ["", "Measured", "Bound", ""], [[*row, "met" if met else "**missed**"] for *row, met in rows])
    raise SystemExit(not all(met for *_, met in rows))
