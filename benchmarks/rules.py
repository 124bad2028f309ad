"""What each of the checker's rules earns: the findings in correct text, and the errors caught, without it.

The correct texts are the test sentences, and documents that have more than sentences in them: linguists' articles,
their interlinear examples, and packages' READMEs under a line of Hoocąk. Rules that only a user's settings bring in are
left out.
"""

from unittest.mock import patch

from benchmarks import accuracy, further
from benchmarks.bench import options
from benchmarks.cases import KINDS, rows, sentences
from benchmarks.engines import library
from benchmarks.harm import kinds
from benchmarks.tables import show
from hocak_lsp import Checker, Document
from hocak_lsp.checking import rules

_BY_SETTINGS = ("dictionary", "other spelling system", "unattested")
_HOOCAK = "hinųk, wąąkšik, šųųk\n\n"


def correct_texts(bench):
    reference = bench.corpus / "reference"
    examples = [*rows(reference / "article-examples.tsv"), *rows(bench.test / "glossed.tsv")]
    return {
        "Sentences": [("\n".join(sentences(bench.test)), "text")],
        "Articles": [(path.read_text(encoding="utf-8"), "text") for path in sorted(reference.glob("articles/*"))],
        "Examples": [("\n".join(row[tier] for row in examples for tier in ("segmented", "gloss", "english")), "text")],
        "READMEs": [(_HOOCAK + text, "markdown") for text in kinds(bench, "tune")["READMEs"]()],
    }


def figures(checker, texts, lines, seed):
    engine = library(checker, fixes=False)
    findings = [sum(1 for text in each for _ in Document(checker, *text).findings()) for each in texts.values()]
    caught = [accuracy.score_kind(engine, lines, kind, seed)["caught"] for kind in KINDS.values()]
    split = accuracy.score(engine, *further.one_of(further.split, lines, seed))["caught"]
    return [*findings, sum(caught) / len(caught), split]


if __name__ == "__main__":
    bench = options(__doc__)
    checker, texts, lines = Checker(bench.pack), correct_texts(bench), sentences(bench.test)
    table = [["With all", *figures(checker, texts, lines, bench.seed)]]
    for rule in rules.RULES:
        if not rule.name.startswith(_BY_SETTINGS):
            with patch.object(rules, "RULES", tuple(other for other in rules.RULES if other is not rule)):
                table.append([f"Without: {rule.name}", *figures(checker, texts, lines, bench.seed)])
    show("Findings in correct text, and percent of errors caught", ["", *texts, "Caught", "Split words caught"], table)
