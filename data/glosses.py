#!/usr/bin/env python3
"""Writes the glosses of the corpus's articles and numerals, without their sentences, as tables for `hocak-lsp build`.

Those files have typos and look-alike letters, so they may give meanings to the pack's words but add no word to it.

usage: glosses.py CORPUS FOLDER
"""

import csv
import re
import sys
from pathlib import Path

from hocak_lsp.text.orthography import decomposed

HALF_RING, OGONEK = "\u031c", "\u0328"


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def numeral(written: str) -> str:
    """The list has a half ring for the ogonek, sometimes on the next letter. One gloss covers a phrase."""
    return re.sub(f"([^aeiou\u0301]?){HALF_RING}", rf"{OGONEK}\1", decomposed(written)).replace(" ", "_")


def write_glosses(corpus: Path, folder: Path) -> None:
    articles = rows(corpus / "reference" / "article-examples.tsv")
    numerals = rows(corpus / "reference" / "numerals-lookalike-characters.tsv")
    tables = {
        "article-glosses.tsv": [(row["segmented"], row["gloss"]) for row in articles if not row["flag"]],
        "numeral-glosses.tsv": [(numeral(row["headword"]), row["english"]) for row in numerals],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, glosses in tables.items():
        lines = ("\t".join(row) + "\n" for row in [("segmented", "gloss"), *glosses])
        (folder / name).write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    write_glosses(*map(Path, sys.argv[1:]))
