"""`variants`: how many planted inconsistencies it finds, its first lines on the real corpus, and its speed.

An inconsistency is planted by repeating a sentence with one word respelled, in a way that people vary in. Every
different word is as likely to be chosen, so most occur once and the two spellings are as common as each other. A
respelling that is another word of the corpus is not planted. One is found if a line has both spellings.
"""

import json
import random
import re
import resource
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.bench import PROGRAM, only, options
from benchmarks.cases import WORD, canonical, sentences, unstressed
from benchmarks.peer import corpus
from benchmarks.scale import write_corpus
from benchmarks.tables import show, verdict
from hocak_lsp.packs.pack import Pack

VOWEL, NASAL = "[aeiouąįų]", "[ąįų]"


def swaps(*pairs, context="{}"):
    return [(context.format(old), new) for pair in pairs for old, new in (pair, pair[::-1])]


KINDS = {
    "Length": [(rf"({VOWEL})\1", r"\1"), (rf"(?<!{VOWEL})({VOWEL})(?!{VOWEL})", r"\1\1")],
    "Nasality": [
        *swaps(("ąą", "aa"), ("įį", "ii"), ("ųų", "uu")),
        *swaps("ąa", "įi", "ųu", context="(?<!{0}){0}(?!{0})"),
    ],
    "Carons": [("š", "s"), ("ž", "z"), ("ǧ", "g"), ("s", "š"), ("z", "ž")],
    "Glottal stops": [("’", ""), (rf"({VOWEL})(?!\1)(?={VOWEL})", r"\1’")],
    "r, n and ň": [
        *swaps(("ra", "ňą"), ("ru", "ňų"), ("re", "ňe"), context=f"(?<={NASAL}){{}}"),
        ("ň", "n"),
        (f"(?<={NASAL})r", "n"),
    ],
    "Voicing": swaps("gk", "bp", "jc", "zs", "žš", "ǧx"),
    "Endings": [
        *swaps(("kjane", "kjene")),
        *swaps(("gra", "kra"), ("gre", "kre"), context="{}$"),
        *swaps(("wi", "wį"), ("ire", "įňe"), ("ižą", "įžą"), context=f"(?<={NASAL}){{}}$"),
    ],
}
ROUNDS, EACH = 5, 30
"""Each round is a corpus with so many inconsistencies of each kind."""
LABELLED = 50


def variants(command, paths, *more):
    output = subprocess.run([*command, "variants", *paths, *more], stdout=subprocess.PIPE, check=True, text=True)
    return output.stdout


def respellings(word, kind):
    return [
        word[: found.start()] + found.expand(new) + word[found.end() :]
        for old, new in KINDS[kind]
        for found in re.finditer(old, word)
    ]


def plant(lines, taken, rng):
    """(kind, word, respelled, its sentence) for each inconsistency. No word is used twice."""
    places = {found[0].lower(): found for line in lines for found in WORD.finditer(line) if found[0].islower()}
    unused = rng.sample(sorted(places), len(places))
    for kind in reversed(KINDS):
        options = ((word, respellings(word, kind)) for word in list(unused))
        fresh = ((w, [r for r in some if r not in taken or canonical(r) == canonical(w)]) for w, some in options)
        for _, (word, choices) in zip(range(EACH), (each for each in fresh if each[1]), strict=False):
            unused.remove(word)
            found, respelled = places[word], rng.choice(choices)
            yield kind, word, respelled, found.string[: found.start()] + respelled + found.string[found.end() :]


def planted(bench):
    lines, rng, pack = list(map(unstressed, sentences(bench.test))), random.Random(bench.seed), Pack.open(bench.pack)
    taken = {word.lower() for line in (*lines, *sentences(bench.train)) for word in WORD.findall(unstressed(line))}
    results = defaultdict(list)
    for _ in range(ROUNDS):
        cases = list(plant(lines, taken, rng))
        text = [*lines, *(sentence for *_, sentence in cases)]
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "corpus.txt")).write_text("\n".join(rng.sample(text, len(text))), encoding="utf-8")
            found = json.loads(variants(bench.command, [path], "--format", "json", "--places", "0"))
        sets = [{spelling["text"] for spelling in each["spellings"]} for each in found]
        for kind, word, respelled, _ in cases:
            caught = any({word, respelled} <= each for each in sets)
            for group in (kind, "Attested words" if pack.attests(word) else "Unattested words", "All"):
                results[group].append(caught)
            if bench.misses and not caught:
                print(kind, word, respelled, sep="\t")
    shares = {group: 100 * sum(caught) / len(caught) for group, caught in results.items()}
    groups = [*KINDS, "Attested words", "Unattested words", "All"]
    rows = [[g, len(results[g]), shares[g], verdict(shares[g] >= 90, "≥ 90") if g == "All" else ""] for g in groups]
    show("Planted inconsistencies", ["Kind", "Planted", "Found, %", "Target"], rows)


def first(bench):
    """To be read and labelled. The bundled pack has seen the whole corpus, and the other has not seen the test text."""
    whole, test = (sorted(folder.glob("*.txt")) for folder in (bench.train, bench.test))
    runs = {"the whole corpus, bundled pack": ([PROGRAM], whole + test), "unseen text": (bench.command, test)}
    for title, (command, paths) in runs.items():
        lines = variants(command, paths, "--places", "0").splitlines()
        show(f"The first of {len(lines)} lines: {title}", ["Spellings"], [[line] for line in lines[:LABELLED]])


def speed(bench):
    """On the synthetic text of `scale`, whose different words grow in number as the real ones do."""
    size = 1_000_000 // bench.sample
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "synthetic.txt")
        distinct = write_corpus(path, corpus([bench.train]), size, random.Random(bench.seed))
        start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        lines = variants(bench.command, [path]).count("\n")
        seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    row = [size, distinct, lines, seconds, cpu, after.ru_maxrss // 1024, verdict(seconds < 30, "< 30 s")]
    show("Speed", ["Words", "Different", "Lines", "Seconds", "Of CPU", "Peak MB", "Target"], [row])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (planted, first, speed)}
    bench = options(__doc__, only(parts), ("--misses", {"action": "store_true", "help": "list those not found"}))
    for name in bench.only:
        parts[name](bench)
