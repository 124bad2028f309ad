"""How much the checker disturbs text that has no Hoocąk in it, per 1,000 words.

Fix, plain, auto: words changed by `fix` and by `convert --from`. A refusal changes none.
Squiggles: diagnostics in an editor, outside any Hoocąk project.
Lists: words that open a completion list once typed, of 200 in each text.

The texts are this machine's: Python's manual and library, packages' READMEs, and programs' translated messages;
with the Universal Declaration of Human Rights. Half of each kind is for tuning, and the other half for the figures.
"""

import gettext
import random
import subprocess
import sysconfig
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from pydoc_data.topics import topics

from benchmarks.bench import in_parallel, options
from benchmarks.cases import WORD
from benchmarks.client import Editor
from benchmarks.declarations import declarations, is_latin
from benchmarks.tables import show

COMMANDS = {"Fix": ["fix", "--write"], "Plain": ["convert", "--from", "plain"], "Auto": ["convert", "--from", "auto"]}
TEXTS, CHARACTERS, TYPED = 20, 12_000, 200


def measure(texts, command):
    counts, total, typed = Counter(dict.fromkeys([*COMMANDS, "Squiggles", "Lists"], 0)), 0, 0
    for text in texts:
        total += len(words := WORD.findall(text))
        for name, arguments in COMMANDS.items():
            done = subprocess.run([*command, *arguments, "-"], input=text, capture_output=True, encoding="utf-8")
            if "Traceback" in done.stderr:
                raise SystemExit(done.stderr)
            counts[name] += (Counter(words) - Counter(WORD.findall(done.stdout))).total() if done.stdout else 0
        with Editor(command, pull=True) as editor:
            uri = editor.open(text)
            counts["Squiggles"] += len(editor.diagnostics(uri))
            places = [(n, word.end()) for n, line in enumerate(text.split("\n")) for word in WORD.finditer(line)]
            for place in random.Random(1).sample(places, min(TYPED, len(places))):
                typed += 1
                counts["Lists"] += bool(editor.completions(uri, *place))
    return {"Words": total} | {name: 1000 * n / (typed if name == "Lists" else total) for name, n in counts.items()}


def messages(locale):
    """A sample of one language's program messages, without the catalogues that only list names."""
    found = []
    for path in sorted(locale.glob("LC_MESSAGES/[!i]*.mo")):
        with path.open("rb") as file, suppress(UnicodeDecodeError, IndexError):  # A few have a faulty header.
            # gettext has no public way to list a catalogue.
            found += [text for key, text in gettext.GNUTranslations(file)._catalog.items() if key and text != key]
    return "\n".join(random.Random(1).sample(found, min(len(found), 400))).replace("\0", "")


def kinds(bench, part):
    """By kind, a function that gives the texts of one half."""

    def half(texts):
        return [text for name, text in texts.items() if ("tune", "test")[zlib.crc32(name.encode()) % 2] == part]

    def read(path):
        return path.read_text(encoding="utf-8")

    library, packages = (Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))
    locales = [path for path in sorted(Path("/usr/share/locale").glob("*")) if not path.name.startswith("en")]
    others = sorted(bench.corpus.parent.glob("real-errors/*/sources/text.txt"))
    end = slice(CHARACTERS) if part == "tune" else slice(-CHARACTERS, None)
    return {
        "Python's manual": lambda: half(topics),
        "Python's library": lambda: half({path.name: read(path) for path in sorted(library.glob("*.py"))}),
        "READMEs": lambda: half({path.parent.name: read(path) for path in sorted(packages.glob("*/METADATA"))}),
        "Translated messages": lambda: filter(is_latin, half({path.name[:2]: messages(path) for path in locales})),
        "The Declaration": lambda: declarations(part).values(),
        "Ojibwe and Greenlandic": lambda: [read(path)[end] for path in others],
    }


if __name__ == "__main__":
    bench = options(__doc__, ("--part", {"choices": ("tune", "test"), "default": "test"}))
    chosen = {}
    for kind, texts in kinds(bench, bench.part).items():
        if long := [text[:CHARACTERS] for text in texts() if len(text) > 1_000]:
            chosen[kind] = random.Random(bench.seed).sample(long, min(len(long), TEXTS // bench.sample))
    results = in_parallel(measure, [(texts, bench.command) for texts in chosen.values()])
    rows = [[kind, len(texts), *result.values()] for (kind, texts), result in zip(chosen.items(), results, strict=True)]
    show("Harm per 1,000 words", ["", "Texts", *results[0]], rows)
