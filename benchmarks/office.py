"""What a Word or OpenDocument file costs beside the same text in a plain file.

    python -m benchmarks.office TEXT [--kilobytes N...] [--pack DIR]

The text is repeated to each size, with one word in twenty stripped of its diacritics and one in four in italics, and
LibreOffice saves it in both formats. Times are of whole commands, in seconds of CPU.
"""

import argparse
import html
import os
import random
import shutil
import subprocess
import sys
import tempfile
import unicodedata
from itertools import cycle
from pathlib import Path

from benchmarks.tables import show

COMMANDS = [["check", "--no-fixes"], ["fix", "--write"], ["fix", "--track"]]


def paragraphs(text, size, rng):
    for line in cycle(filter(str.strip, text.splitlines())):
        if size <= 0:
            return
        size -= len(line.encode())
        yield [bare(word) if rng.random() < 1 / 20 else word for word in line.split()]


def bare(word):
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def documents(folder, text, size):
    rng = random.Random(0)
    lines = list(paragraphs(text, size, rng))
    (folder / "text.txt").write_text("\n".join(map(" ".join, lines)), encoding="utf-8")
    styled = (" ".join(f"<i>{w}</i>" if rng.random() < 1 / 4 else w for w in map(html.escape, line)) for line in lines)
    (folder / "text.html").write_text("<meta charset='utf-8'><p>" + "<p>".join(styled), encoding="utf-8")
    for suffix in ("docx", "odt"):
        command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        command += ["--infilter=HTML (StarWriter)", "--convert-to", suffix, "text.html"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return [folder / f"text.{suffix}" for suffix in ("txt", "docx", "odt")]


def measure(command, path):
    """Seconds and megabytes, on a copy."""
    copy = shutil.copy(path, path.with_stem("copy"))
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen([sys.executable, "-m", "hocak_lsp", *command, copy], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        return None
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1024:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("text", type=Path)
    parser.add_argument("--kilobytes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--pack")
    args = parser.parse_args()
    pack, rows = ["--pack", args.pack] if args.pack else [], []
    for size in args.kilobytes:
        with tempfile.TemporaryDirectory() as folder:
            for path in documents(Path(folder), args.text.read_text(encoding="utf-8"), size * 1000):
                commands = COMMANDS if path.suffix == ".docx" else [*COMMANDS[:-1], None]
                measure([*pack, *COMMANDS[0]], path)  # The first run may compile the pack.
                rows.append([f"{size:,} KB", path.suffix, *(c and measure([*pack, *c], path) for c in commands)])
    show("Documents", ["Text", "File", *(f"`{' '.join(command)}`" for command in COMMANDS)], rows)


if __name__ == "__main__":
    main()
