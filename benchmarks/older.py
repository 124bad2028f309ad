"""The older spellings, SIMULATED: the test stories as `scribes` write them, converted back. Shares of words right.

mixed: text that keeps to a system, that is half modern, and that is modern already.
review: a writer with habits of their own. Each page is converted, and its `--report` is filled in with the right words
and learned from, before the next. The pack learns only the review's pairs, which takes no time; with --build, the real
`hocak-lsp build` also adds their words, and the checker's false alarms are counted before and after.
"""

import csv
import random
import shutil
import subprocess
from collections import Counter
from itertools import chain

from benchmarks import accuracy, engines, scribes
from benchmarks.bench import WORK, only, options
from benchmarks.cases import WORD, canonical, sentences, unstressed
from benchmarks.tables import show
from hocak_lsp.checking.checker import Checker
from hocak_lsp.conversion.converter import convert_document, convert_text
from hocak_lsp.documents.document import Document
from hocak_lsp.model.writer import compile_reviews
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.pack import Pack
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.reviews import sort_reviews

MIXES = {
    "Wholly old": {},
    "Half modern": {"half": 1},
    "Old, half modern and modern words": {"modern": 1 / 3, "half": 1 / 3},
    "Modern": {"modern": 1},
}
PAGES = 4


def stories(bench):
    """Without hyphens, so that a line has the same words, parted by spaces, in every spelling."""
    text = (bench.test / "stories.txt").read_text(encoding="utf-8")
    return [" ".join(unstressed(line).replace("-", " ").split()) for line in text.splitlines() if line.strip()]


def words(lines):
    return [word.strip('.,;:?!"“”()') for line in lines for word in line.split()]


def right(checker, system, written, meant):
    """For each word. Names and words of English count too, and are right only if they come back as they were."""
    converted = convert_text(checker, "\n".join(written), system).split("\n")
    got, wanted = words(converted), words(meant)
    return [canonical(a) == canonical(b) for a, b in zip(got, wanted, strict=True) if WORD.search(b)]


def mixed(bench):
    checker, lines, rows = Checker(bench.pack), stories(bench), []
    for system, habits in scribes.HABITS.items():
        rng = random.Random(bench.seed)
        texts = ([scribes.written(line, habits, rng, **mix) for line in lines] for mix in MIXES.values())
        rows.append([system, *(accuracy.percent(right(checker, system, text, lines)) for text in texts)])
    show(f"Simulated: {len(words(lines)):,} words", ["--from", *MIXES], rows)


def filled_report(checker, system, written, meant, path):
    """The rows of `convert --report`, as a reviewer who is always right would leave them. Gives the words in it."""
    conversions = chain.from_iterable(convert_document(Document(checker, "\n".join(written)), system).slices)
    rows = {}
    for word in conversions:
        if word.uncertain:
            place = written[word.line].count(" ", 0, word.start)
            rows.setdefault((word.written.lower(), word.text.lower()), words([meant[word.line]])[place])
    with path.open("w", encoding="utf-8", newline="") as file:
        table = [("written", "converted", "correct"), *((*pair, correct) for pair, correct in rows.items())]
        csv.writer(file, delimiter="\t").writerows(table)
    return {word for word, _ in rows}


def taught(bench, reviews):
    """A checker whose pack has learned from these tables."""
    if bench.build:
        out = WORK / "packs" / "reviewed"
        shutil.rmtree(out, ignore_errors=True)
        subprocess.run([*bench.command, "build", *reviews, "--out", out], capture_output=True, check=True)
        return Checker(out)
    pairs, _ = sort_reviews(read_sources(reviews), Facts.read(bench.pack), (), lambda _: None)
    pack = Pack.open(bench.pack)
    pack = Pack(pack.facts, {**pack.arrays, **compile_reviews(pairs, {w for p in pairs for w in p.meant.split()})})
    return Checker(bench.pack, open_pack=lambda path: pack if path == bench.pack else Pack.open(path))


def false_alarms(bench, checker):
    return accuracy.score(engines.library(checker), accuracy.correct_cases(sentences(bench.test)))["false_alarms"]


def review(bench):
    untaught, lines, rows, alarms = Checker(bench.pack), stories(bench), [], []
    size = -(-len(lines) // PAGES)
    pages = [lines[first : first + size] for first in range(0, len(lines), size)]
    for system, habits in scribes.HABITS.items():
        rng, table, counts = random.Random(bench.seed), WORK / "review.tsv", Counter()
        written = [[scribes.written(line, habits + scribes.QUIRKS[system], rng) for line in page] for page in pages]
        # Each page in turn is the one reviewed, and the one after it is scored. A build is too slow for more than one.
        for first in range(1 if bench.build else len(pages)):
            seen = filled_report(untaught, system, written[first], pages[first], table)
            checker, page = taught(bench, [table]), (first + 1) % len(pages)
            counts.update(reviews=1, rows=len(seen))
            kinds = [word.lower() in seen for word in words(written[page]) if WORD.search(word)]
            for when, one in (("before", untaught), ("after", checker)):
                for kind, ok in zip(kinds, right(one, system, written[page], pages[page]), strict=True):
                    counts.update({(when, kind): ok, (when, None): ok})
            counts.update([*kinds, *[None] * len(kinds)])
        shares = [
            100 * counts[when, kind] / counts[kind] for kind in (None, True, False) for when in ("before", "after")
        ]
        rows.append([system, counts["rows"] // counts["reviews"], *shares])
        alarms += [[system, false_alarms(bench, untaught), false_alarms(bench, checker)]] if bench.build else []
    header = [f"{kind}, {when}" for kind in ("All", "In the review", "Not in it") for when in ("before", "after")]
    title = f"Simulated: the next page, after a review of one of {len(words(lines)) // len(pages)} words"
    show(title, ["--from", "Rows reviewed", *header], rows)
    if alarms:
        show("The checker's false alarms", ["Review of", "Before", "After"], alarms)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (mixed, review)}
    given = options(__doc__, only(parts), ("--build", {"action": "store_true", "help": "run the real build"}))
    for name in given.only:
        parts[name](given)
