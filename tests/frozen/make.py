"""Made format-1.zip, a pack of an invented language as release 4ecb0b7 builds it. Run it with that release's Python.

The archive must never be made again by a later release: it stands for the packs that users already have.
format-1.tsv has misspellings, the word that each was made from, and that release's first suggestion.
"""

import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from hocak_lsp import Checker

HERE, RANDOM = Path(__file__).parent, random.Random(1)
SUFFIXES = {"lo": "plural", "mę": "past", "vi": "in"}
TABLES = {
    "language.toml": 'code = "qaa"\nname = "Invented"\nalphabet = "adeęfilmošuv"\nsound_alike = ["fv"]\n',
    "confusions.tsv": "meant\ttyped\tcost\tbefore\nv\tf\t2\n",
    "variants.tsv": "usual\tvariant\tafter\nvi$\tvu$\n",
    "systems/old.tsv": "written\tmodern\tcost\tbefore\nsh\tš\n",
    "morphology/prefixes.tsv": "name\tgroup\tslot\tform\tweight\tagreement\tmeaning\nmy\towner\t-1\tdu\t0.2\t\tmy\n",
    "morphology/stems.tsv": "stem\tclass\tablaut\tmeaning\nšofęla\tword\t\tlantern\n",
    "morphology/suffixes.tsv": "name\tform\tafter\tweight\tslot\tfollows\ton\tablaut\ttriggers\tmeaning\n"
    + "".join(f"{name}\t{form}\tany\t1\t{n}\t\t\t\t\t{name}\n" for n, (form, name) in enumerate(SUFFIXES.items(), 1)),
}
STEMS = ["šofęla", *("".join(RANDOM.choice("dflmšv") + RANDOM.choice("aeęiou") for _ in range(3)) for _ in range(23))]


def word():
    stem = RANDOM.choices(STEMS, [1 / rank for rank in range(1, len(STEMS) + 1)])[0]
    return "du" * (RANDOM.random() < 0.15) + stem + "".join(form for form in SUFFIXES if RANDOM.random() < 0.15)


def misspelled(text):
    at, letter = RANDOM.randrange(1, len(text) - 1), RANDOM.choice("adefilmouv")
    return text[:at] + RANDOM.choice(["", letter, letter + text[at]]) + text[at + 1 :]


def main(folder):
    pack = folder / "pack"
    sources = {
        "tales.txt": "".join(" ".join(word() for _ in range(2)) + ".\n" for _ in range(2600)),
        "list.tsv": "word\tpart_of_speech\tmeaning\n"
        + "".join(f"{s}\tn\tthing {n}\n" for n, s in enumerate(STEMS[1:])),
    }
    for name, text in {**sources, **{f"facts/{name}": text for name, text in TABLES.items()}}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    run = [sys.executable, "-m", "hocak_lsp", "--pack"]
    subprocess.run([*run, "facts", "build", *sources, "--from-scratch", "--out", "pack"], cwd=folder, check=True)
    with (pack / "measured/words.tsv").open("a", encoding="utf-8") as table:
        table.write("ulfędaš\t3\tGrandmother\tlisted\tn\tadded by hand\n")
    subprocess.run([*run, "pack", "build", "--out", "pack"], cwd=folder, check=True)

    with zipfile.ZipFile(HERE / "format-1.zip", "w", zipfile.ZIP_LZMA) as archive:
        for path in sorted(path for path in pack.rglob("*") if path.is_file()):
            archive.writestr(path.relative_to(pack).as_posix(), path.read_bytes())
    checker, cases = Checker(pack), [(misspelled(misspelled(meant)), meant) for meant in (word() for _ in range(100))]
    rows = [
        ("typed", "meant", "suggested"),
        *((*case, "".join(f.text for f in checker.suggest(case[0])[:1])) for case in cases),
    ]
    (HERE / "format-1.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
