"""How long an archive of ELAN files takes to check and to fix, and a keystroke in a large one.

    python -m benchmarks.fieldwork TEXT [--files N] [--kilobytes N] [--pack DIR]

Each file has lines of the text drawn at random, with one word in twenty stripped of its diacritics. A plain file has a
transcription and a translation. An interlinear one has words, morphemes and glosses too, and so far less prose for its
size. Times are of whole commands.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.office import bare
from benchmarks.tables import show
from hocak_lsp import Checker, Document

COMMANDS = [["check", "--no-fixes"], ["check"], ["fix", "--write"]]
PARENTS = {"tx": "", "ft": "tx", "words": "tx", "mb": "words", "ge": "mb"}
ANNOTATION = """        <ANNOTATION>
            <{tag} ANNOTATION_ID="a{number}" {link}>
                <ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>
            </{tag}>
        </ANNOTATION>
"""
SLOT = '        <TIME_SLOT TIME_SLOT_ID="ts{0}" TIME_VALUE="{0}000"/>\n'


class Transcript:
    def __init__(self):
        self.parts, self.size, self.count = defaultdict(list), 0, 0

    def add(self, tier, text, parent=None):
        self.count += 1
        if parent:
            tag, link = "REF_ANNOTATION", f'ANNOTATION_REF="a{parent}"'
        else:
            first = len(self.parts["slots"])
            tag, link = "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="ts{first}" TIME_SLOT_REF2="ts{first + 1}"'
            self.put("slots", SLOT.format(first))
            self.put("slots", SLOT.format(first + 1))
        self.put(tier, ANNOTATION.format(tag=tag, number=self.count, link=link, text=escape(text)))
        return self.count

    def put(self, part, source):
        self.parts[part].append(source)
        self.size += len(source.encode())

    def source(self):
        body = f"    <TIME_ORDER>\n{''.join(self.parts['slots'])}    </TIME_ORDER>\n"
        for name, parent in PARENTS.items():
            link = parent and f' PARENT_REF="{parent}"'
            body += f'    <TIER LINGUISTIC_TYPE_REF="{name}"{link} TIER_ID="{name}">\n'
            body += f"{''.join(self.parts[name])}    </TIER>\n"
        return f'<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT>\n{body}</ANNOTATION_DOCUMENT>\n'


def transcript(lines, size, interlinear, rng):
    file = Transcript()
    while file.size < size:
        words = [bare(word) if rng.random() < 1 / 20 else word for word in rng.choice(lines).split()]
        utterance = file.add("tx", " ".join(words))
        file.add("ft", "This is what it means in English.", utterance)
        for word in words if interlinear else ():
            file.add("ge", "gloss", file.add("mb", word, file.add("words", word.strip(".,"), utterance)))
    return file.source()


def measure(command):
    start = time.perf_counter()
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-m", "hocak_lsp", *command], **quiet) as process:
        lines = process.stdout.read().count(b"\n")
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1), command
    return f"{time.perf_counter() - start:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU)", lines


def keystroke(checker, source):
    """Milliseconds of CPU to open it, and the median for a letter typed in its last utterance."""
    start = time.process_time()
    document = Document(checker, source, "elan")
    document.finish()
    opening, times = time.process_time() - start, []
    line = max(number for number, prose in enumerate(document.prose.lines) if prose.strip())
    for _ in range(9):
        start = time.process_time()
        document.edit(line, 1, [document.lines[line].replace("</", "a</")])
        document.finish()
        times.append(time.process_time() - start)
    return f"{1000 * opening:.0f} ms", f"{1000 * statistics.median(times):.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path)
    parser.add_argument("--files", type=int, default=200)
    parser.add_argument("--kilobytes", type=int, default=100)
    parser.add_argument("--pack")
    args = parser.parse_args()
    lines = list(filter(str.strip, args.text.read_text(encoding="utf-8").splitlines()))
    pack, rows, rng = ["--pack", args.pack] if args.pack else [], [], random.Random(0)
    for name in ("plain", "interlinear"):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(args.files):
                source = transcript(lines, 1000 * args.kilobytes, name == "interlinear", rng)
                Path(folder, f"{number}.eaf").write_text(source, encoding="utf-8")
            times, counts = zip(*(measure([*pack, *command, folder]) for command in COMMANDS), strict=True)
            rows.append([name, f"{counts[0]:,}", *times])
    title = f"{args.files} ELAN files of {args.kilobytes} KB"
    show(title, ["Files", "Findings", *(f"`{' '.join(command)}`" for command in COMMANDS)], rows)
    checker = Checker(args.pack)
    checker.warm_up()
    rows = [[f"{size:,} KB", *keystroke(checker, transcript(lines, 1000 * size, True, rng))] for size in (100, 5000)]
    show("One interlinear file", ["Size", "Opening", "Keystroke"], rows)


if __name__ == "__main__":
    main()
