"""What a learner is told: meanings against glossed text that the pack has not seen, and how quickly.

glossed: the share of glossed words whose hover, in their sentence, has a word of their gloss; the same for the first
line alone; and how many hovers have a vulgar word that the gloss has not.
stories: the share of the stories' words that get a meaning, by how sure hover says that it is.
sample: random hovers beside their glosses, to be read for wrong ones.
speed: hover in 1 MB, and `lookup` as a whole process.
"""

import random
import re
import statistics
from collections import Counter

from benchmarks.accuracy import percent
from benchmarks.bench import only, options
from benchmarks.cases import WORD, rows, sentences, unstressed
from benchmarks.client import Editor, position
from benchmarks.latency import opening
from benchmarks.programs import run
from benchmarks.tables import show, verdict
from hocak_lsp.packs.pack import Pack

VULGAR = re.compile(
    r"\b(penis|vagina|vulva|testicles?|anus|feces|break wind|fart|copulate|intercourse|semen|defecate)\b"
)
EMPTY = {"be", "do", "make", "to", "of", "one", "there", "sth", "so"}
GIVEN = ("Meaning", "Likely meaning", "Perhaps", "Together")
OF_FIX, NONE, FOREIGN = "Of the likeliest fix", "None", "English, or not checked"
SAMPLE, HOVERS, MEGABYTE = 100, 400, 1_000_000


def hover(editor, uri, line, column):
    """Its lines, less the word itself."""
    at = {"textDocument": {"uri": uri}, "position": position(line, column)}
    found = editor.request("textDocument/hover", at)
    return found["contents"]["value"].split("\n")[1:] if found else []


def glossed_hovers(bench):
    """Each word, its gloss and its hover, of the rows whose tiers line up."""
    with Editor(bench.command, pull=True) as editor:
        for row in rows(bench.test / "glossed.tsv"):
            line = unstressed(row["hoocak"]).replace("(", "").replace(")", "")
            words, glosses = list(WORD.finditer(line)), row["gloss"].split()
            if len(words) == len(row["segmented"].split()) == len(glosses):
                uri = editor.open(line)
                for word, gloss in zip(words, glosses, strict=True):
                    yield word[0], gloss, hover(editor, uri, 0, word.start() + 1)
                editor.close(uri)


def wanted(gloss):
    return set(re.findall(r"\b[a-z]{2,}\b", gloss)) - EMPTY


def has_gloss(gloss, lines):
    return not wanted(gloss).isdisjoint(re.findall(r"[^\W\d_]+", " ".join(lines).lower()))


def kind_of(lines):
    """How sure a hover is of a meaning."""
    if not lines or lines[0].startswith(("Taken for", "Not checked")):
        return FOREIGN
    if lines[0].startswith("Flagged"):
        return OF_FIX if lines[2:] and kind_of([lines[2].strip()]) in GIVEN else NONE
    known = not lines[0].startswith(("Meaning: not known", "Meaning: not given"))
    return next((kind for kind in GIVEN if known and lines[0].startswith(kind)), NONE)


def glossed(bench):
    hovers = [(gloss, lines) for _, gloss, lines in glossed_hovers(bench) if wanted(gloss)]
    meaning = percent([has_gloss(gloss, lines) for gloss, lines in hovers])
    first = percent([has_gloss(gloss, lines[:1]) for gloss, lines in hovers])
    vulgar = sum(bool(VULGAR.search(" ".join(lines).lower())) and not VULGAR.search(gloss) for gloss, lines in hovers)
    row = [len(hovers), f"{meaning:.1f} ({verdict(meaning >= 85, '≥ 85')})", first, vulgar]
    show("Glossed text", ["Words", "Meaning", "In the first line", "Vulgar"], [row])


def stories(bench):
    text = unstressed((bench.test / "stories.txt").read_text(encoding="utf-8"))
    with Editor(bench.command, pull=True) as editor:
        uri = editor.open(text)
        places = [(n, word.start()) for n, line in enumerate(text.split("\n")) for word in WORD.finditer(line)]
        kinds = Counter(kind_of(hover(editor, uri, *place)) for place in places)
    shares = {kind: 100 * kinds[kind] / len(places) for kind in (*GIVEN, OF_FIX, NONE, FOREIGN)}
    share = sum(shares[kind] for kind in (*GIVEN, OF_FIX))
    row = [len(places), f"{share:.1f} ({verdict(share >= 80, '≥ 80')})", *shares.values()]
    show("The stories' words", ["Words", "With a meaning", *shares], [row])


def sample(bench):
    hovers = list(glossed_hovers(bench))
    chosen = random.Random(bench.seed).sample(hovers, min(SAMPLE, len(hovers)))
    shown = (
        [word, gloss, " / ".join(line for line in lines if "Sources: " not in line)] for word, gloss, lines in chosen
    )
    show("Random hovers", ["Word", "Gloss", "Hover"], shown)


def speed(bench):
    rng, text = random.Random(bench.seed), sentences(bench.test)
    lines = text * (MEGABYTE // len("\n".join(text).encode()) + 1)
    times = []
    with Editor(bench.command) as editor:
        uri = opening(editor, lines, quiet=0.5)[0]
        for number in rng.sample(range(len(lines)), HOVERS):
            hover(editor, uri, number, rng.choice(list(WORD.finditer(lines[number]))).start())
            times.append(1000 * (editor.received_at - editor.sent_at))
    results = [("Hover in 1 MB, 95th percentile", statistics.quantiles(times, n=20, method="inclusive")[-1], 10)]
    for query in ("dogs", "waaksikra"):
        took = statistics.median(run([*bench.command, "lookup", query])[0] for _ in range(5))
        results.append((f"`lookup {query}`", took, 400))
    show("Speed", ["", "ms", "Target"], [[name, ms, verdict(ms < most, f"< {most}")] for name, ms, most in results])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (glossed, stories, sample, speed)}
    bench = options(__doc__, only(parts))
    Pack.open(bench.pack)  # A server says nothing while it compiles a pack that is out of date.
    for part in bench.only:
        parts[part](bench)
