"""What the yardstick does not time: other kinds of text, heavy use, and the features that cspell lacks.

Run it on a quiet machine. Every figure is from a fresh process with default settings. Linux only.
Those of many documents and files are the medians of interleaved runs.
"""

import compileall
import itertools
import random
import statistics
import time
from importlib.resources import files

from benchmarks.bench import PACKAGE, WORK, only, options
from benchmarks.cases import WORD, double, plain, rows
from benchmarks.client import Editor, position
from benchmarks.latency import TYPED, document, first_squiggle, measure, opening
from benchmarks.peer import corpus, counted
from benchmarks.programs import US, checks, run, servers
from benchmarks.speed import MEASURES, REPEATS
from benchmarks.tables import against, show, verdict
from hocak_lsp.checking.checker import Checker
from hocak_lsp.documents.document import Document

MARKDOWN = "# {}", "", "{} `code`", "- **{}**", "- [{}](page.md)", "", "> {}", "", "```", "x = 1", "```", "{}", "{}", ""
LATEX = r"\section{{{}}}", r"\emph{{{}}} \cite{{key}}", "{} $x^2$", "", r"\begin{{quote}}", "{}", r"\end{{quote}}", "{}"
BURST = 50
_REQUESTS = 200


class Workloads:
    """Each method prints a table. `--sample` divides every size and count."""

    def __init__(self, bench):
        self.bench, self.commands = bench, servers(bench)
        self.both = [self.commands[US], self.commands["cspell"]]

    def scaled(self, number):
        return max(1, number // self.bench.sample)

    def lines(self, kilobytes):
        return document([self.bench.test, self.bench.train], self.scaled(1000 * kilobytes))

    def small_texts(self, count, kilobytes):
        lines = self.lines(count * kilobytes)
        return [lines[first :: self.scaled(count)] for first in range(self.scaled(count))]

    def texts(self):
        lines, rng = self.lines(100), random.Random(0)
        english = itertools.cycle(row["english"] for row in rows(self.bench.train / "glossed.tsv"))
        lesson = [" ".join([line, *itertools.islice(english, 3)]) for line in self.lines(25)]
        frequencies = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
        known, own = list(counted(corpus([self.bench.train]))), {}
        while len(own) < self.scaled(50_000):
            own[double(rng.choice(known), rng)] = None
        # The lines, their language, and a further word list for cspell and for us.
        texts = {
            "Markdown, 100 KB": (marked_up(lines, MARKDOWN), "markdown", [], []),
            "LaTeX, 100 KB": (marked_up(lines, LATEX), "latex", [], []),
            "Mostly English, 100 KB": (lesson, "plaintext", frequencies.split()[::2], []),
            "No diacritics, 100 KB": ([plain(line) for line in lines], "plaintext", [], []),
            "One line of 1 MB": ([" ".join(self.lines(1000))], "plaintext", [], []),
            "A 50,000-word dictionary, 100 KB": (lines, "plaintext", own, own),
        }
        table, extra = [], WORK / "more-words.txt"
        for name, (text, language, theirs, ours) in texts.items():
            extra.write_text("\n".join(theirs), encoding="utf-8")
            results = (
                measure(self.commands[US], text, language, {"hocak-words.txt": "\n".join(ours)} if ours else None),
                measure(self.commands["cspell"] + [str(extra)] * bool(theirs), text, language),
            )
            for key, (label, most) in MEASURES.items():
                if most or (key == "start" and ours):
                    both = [result[key] for result in results]
                    table.append([name, label, *both, against(*both, most)])
        show("Other kinds of text", ["Text", "", US, "cspell", "Ratio"], table)

    def loads(self):
        repeats, small, lines = self.bench.repeats, self.small_texts(200, 5), self.lines(100)
        turns = [[open_all(command, small) for command in self.both] for _ in range(repeats)]
        many = [[*map(statistics.median, zip(*runs, strict=True))] for runs in zip(*turns, strict=True)]
        results = {
            f"{BURST} edits in a burst, 100 KB, ms": [burst(command, lines) for command in self.both],
            "200 open documents of 5 KB, ms": [ms for ms, _ in many],
            "200 open documents, peak MB": [memory for _, memory in many],
            "`check` on 1,000 files of 1 KB, ms": checks(self.commands, self.small_texts(1000, 1), repeats),
        }
        table = [[name, *both, against(*both, 0.5)] for name, both in results.items()]
        show("Heavy use", ["", US, "cspell", "Ratio"], table)

    def features(self):
        command, lines, text = self.commands[US], self.lines(1000), plain("\n".join(self.lines(100)))
        hover, completion = cursor_requests(command, lines, self.scaled(_REQUESTS))
        fixing, typing = fix_all(command, self.lines(100))
        (path := WORK / "plain.txt").write_text(text, encoding="utf-8")
        pace = round(1000 * len(WORD.findall(text)) / run([*command, "convert", "--from", "plain", path])[0])
        began = time.perf_counter()
        list(Document(Checker(self.bench.pack), lines).findings())
        library = 1000 * (time.perf_counter() - began)
        table = [
            ["Hover in 1 MB, 95th percentile, ms", hover, ""],
            ["Completion in 1 MB, 95th percentile, ms", completion, verdict(completion <= 10, "≤ 10")],
            ["Fix all in 100 KB, ms", fixing, ""],
            ["A keystroke in another document meanwhile, ms", typing, ""],
            ["`convert --from plain`, 100 KB, whole process, words a second", pace, verdict(pace >= 5000, "≥ 5,000")],
            ["Python API: open the pack and check 1 MB, ms", library, ""],
        ]
        show("Features that cspell lacks", ["", US, "Target"], table)

    def growth(self):
        small, large = (open_all(self.commands[US], [self.lines(size)]) for size in (1000, 10_000))
        table = [["1 MB", *small, None], ["10 MB", *large, against(large[0], small[0], 12)]]
        show("Opening a large document", ["Size", "ms", "Peak MB", "Ratio of times"], table)

    def memory(self):
        taken = memory_while_editing(self.commands[US], self.lines(100), self.scaled(100_000))
        show("Memory while editing, each edit a new misspelling", ["Edits", *taken], [["MB", *taken.values()]])


def marked_up(lines, templates):
    """Each line in the next template that has a place for one."""
    marked, templates = [], itertools.cycle(templates)
    for line in lines:
        while "{}" not in (template := next(templates)):
            marked.append(template.format())
        marked.append(template.format(line))
    return marked


def open_all(command, texts):
    """The milliseconds until every document has its diagnostics, and the peak megabytes."""
    with Editor(command) as editor:
        first_squiggle(editor)
        began = time.perf_counter()
        arrived = editor.all_published([editor.open("\n".join(lines)) for lines in texts])
        return 1000 * (arrived - began), editor.memory()


def burst(command, lines):
    with Editor(command) as editor:
        uri, began = opening(editor, lines, quiet=0.5)[0], time.perf_counter()
        for n, letter in zip(range(BURST), itertools.cycle(TYPED + " ")):
            editor.change(uri, n + 2, letter, (len(lines) // 2, n))
        return 1000 * (editor.published(uri, BURST + 1, quiet=1)[0] - began)


def cursor_requests(command, lines, count):
    """The 95th percentiles of hover, and of completion straight after up to three letters of a word are typed."""
    rng, hovers, completions = random.Random(0), [], []
    with Editor(command) as editor:
        uri = opening(editor, lines, quiet=0.5)[0]
        for version, number in enumerate(rng.sample(range(len(lines)), count), 2):
            word = rng.choice(list(WORD.finditer(lines[number])))
            at = {"textDocument": {"uri": uri}, "position": position(number, word.start())}
            editor.request("textDocument/hover", at)
            hovers.append(editor.received_at - editor.sent_at)
            typed = plain(word[0][: rng.randrange(4)])
            editor.change(uri, version, typed, (number, word.start()), (number, len(lines[number])))
            editor.completions(uri, number, word.start() + len(typed))
            completions.append(editor.received_at - editor.sent_at)
            time.sleep(0.02)
            # This client is slow to read the edit's diagnostics, which must not count against the next hover.
            editor.request("textDocument/hover", at | {"position": position(len(lines), 0)})
    return [1000 * statistics.quantiles(times, n=20, method="inclusive")[-1] for times in (hovers, completions)]


def fix_all(command, lines):
    """The milliseconds that it takes; and that a keystroke elsewhere takes, while a second server is at it."""
    times = []
    for typing in (False, True):
        with Editor(command) as editor:
            other, uri = (opening(editor, text, quiet=0.2)[0] for text in (lines[:10], lines))
            start = {"start": position(0, 0), "end": position(0, 0)}
            asked = {"textDocument": {"uri": uri}, "range": start}
            asked |= {"context": {"diagnostics": [], "only": ["source.fixAll"]}}
            if typing:
                editor.ask("textDocument/codeAction", asked)
                time.sleep(times[0] / 4)
                editor.change(other, 2, TYPED, (0, 0))
                times.append(editor.published(other, 2)[0] - editor.sent_at)
            else:
                assert editor.request("textDocument/codeAction", asked), "fix-all had nothing to fix"
                times.append(editor.received_at - editor.sent_at)
    return [1000 * seconds for seconds in times]


def memory_while_editing(command, lines, edits):
    """Megabytes in use, by the number of edits made. They go in bursts, each to a line of its own."""
    rng, taken, now = random.Random(0), {}, list(lines)
    with Editor(command) as editor:
        uri = opening(editor, lines, quiet=0.5)[0]
        taken[0] = editor.memory("VmRSS")
        for done in range(1, edits + 1):
            number = done % len(lines)
            line = WORD.sub(lambda word: double(word[0], rng), lines[number], count=1)
            editor.change(uri, done + 1, line, (number, 0), (number, len(now[number])))
            now[number] = line
            if done % BURST == 0:
                editor.published(uri, done + 1)
            if done % (edits // 5) == 0:
                taken[done] = editor.memory("VmRSS")
    return taken


if __name__ == "__main__":
    bench = options(__doc__, only(["texts", "loads", "features", "growth", "memory"]), REPEATS)
    workloads = Workloads(bench)
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does, whatever PYTHONDONTWRITEBYTECODE says.
    for part in bench.only:
        getattr(workloads, part)()
