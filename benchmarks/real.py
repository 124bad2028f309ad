"""People's real errors, in languages that the checker knows only from a folder of sources. In percent.

Each folder of CORPUS/../real-errors has sources/, errors.tsv and correct.txt. Every word stands alone on its line. With
corrections, the build also gets two thirds of the errors and is scored on the rest, three times over; no word meant is
on both sides. The last two columns are on the errors that Divvun's own report ranks.
"""

import argparse
import json
import subprocess
import tempfile
import zlib
from pathlib import Path
from statistics import mean

from benchmarks.accuracy import percent
from benchmarks.bench import HERE, PROGRAM, in_parallel
from benchmarks.cases import rows
from benchmarks.tables import show
from hocak_lsp.text.orthography import composed

PARTS = 3
COLUMNS = "False alarms", "Caught", "Top 1", "Top 5", "Top 1 on Divvun's", "Divvun's top 1"


def key(word):
    return composed(word).lower().replace("’", "'")


def fixes(pack, words):
    """For each word, its fixes, or None if it is accepted."""
    command = [PROGRAM, "--pack", pack, "check", "--languages", "none", "--format", "json", "-"]
    done = subprocess.run(command, input="\n".join(words) + "\n", stdout=subprocess.PIPE, encoding="utf-8")
    found = {each["line"]: [key(fix["text"]) for fix in each["suggestions"]] for each in json.loads(done.stdout)}
    return [found.get(line) for line in range(1, len(words) + 1)]


def measure(folder, part):
    """With no corrections if `part` is None, and otherwise on that part, with the others as corrections."""
    errors, correct = rows(folder / "errors.tsv"), (folder / "correct.txt").read_text(encoding="utf-8").split()
    taught = [e for e in errors if part not in (None, zlib.crc32(e["meant"].encode()) % PARTS)]
    errors = [e for e in errors if e not in taught]
    with tempfile.TemporaryDirectory() as scratch:
        pack, table = Path(scratch, "pack"), Path(scratch, "corrections.tsv")
        table.write_text("written\tcorrect\n" + "".join(f"{e['typed']}\t{e['meant']}\n" for e in taught), "utf-8")
        sources = [folder / "sources", *[table] * bool(taught)]
        build = [PROGRAM, "build", *sources, "--language", "xx:Other", "--out", pack]
        subprocess.run(build, capture_output=True, check=True)
        alarms, offered = fixes(pack, correct), fixes(pack, [e["typed"] for e in errors])
    first, five = ([key(e["meant"]) in (o or [])[:n] for e, o in zip(errors, offered, strict=True)] for n in (1, 5))
    ranked = [(ours, e["divvun_rank"] == "1") for e, ours in zip(errors, first, strict=True) if e["divvun_rank"]]
    flagged = ([each is not None for each in words] for words in (alarms, offered))
    return list(map(percent, (*flagged, first, five, *zip(*ranked, strict=True))))


def means(runs):
    return [round(mean(column), 1) for column in zip(*runs, strict=True)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path, default=HERE.parents[1] / "shared" / "corpus")
    folders = sorted(path.parent for path in parser.parse_args().corpus.parent.glob("real-errors/*/errors.tsv"))
    for title, parts in (("From the text alone", [None]), ("With corrections", range(PARTS))):
        runs = iter(in_parallel(measure, [(folder, part) for folder in folders for part in parts]))
        table = {folder.name: means([next(runs) for _ in parts]) for folder in folders}
        show(title, ["", *COLUMNS], [[name, *row] for name, row in (table | {"Mean": means(table.values())}).items()])
