"""Compiles the packs that are installed with the package: Hoocąk from data/, and English from data/ and word lists.

The package's build runs it. After editing data/, run `python -m hocak_lsp.packs.bundling` in the checkout.
"""

from pathlib import Path

from hocak_lsp.files import read_text
from hocak_lsp.packs import defaults
from hocak_lsp.packs.compiling import compile_pack, compile_tables
from hocak_lsp.packs.english import english_words
from hocak_lsp.packs.facts import Facts, read_tables
from hocak_lsp.packs.layout import PATTERNS, TABLES
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import BUNDLED, ENGLISH, HOOCAK
from hocak_lsp.packs.sources.sensitivity import Sensitivity
from hocak_lsp.packs.writing import write_pack

_DATA = Path(__file__).parents[2] / "data"
_SENSITIVE = "sensitive-meanings.txt"
_COMMON_ENGLISH = 55_000
"""Words that are indexed in full. The rest, about as many, are rare, and would double the size of the index."""


def bundle_english() -> None:
    folder = _DATA / "english"
    facts = Facts.read(folder)
    measured = Measured.read(folder, facts)
    measured.words = english_words(folder, facts.language)
    sensitivity = Sensitivity(read_text(_DATA / _SENSITIVE).splitlines())
    for text, word in measured.words.items():
        if sensitivity.applies(text, ""):
            word.marks.add("sensitive")
    write_pack(ENGLISH, read_tables(folder, "affixes.tsv"), compile_pack(facts, measured, _COMMON_ENGLISH))


def bundle_hoocak() -> None:
    """With its tables, which a user's pack extends."""
    tables = read_tables(_DATA / "hoocak", *PATTERNS, *TABLES)
    write_pack(HOOCAK, tables, compile_tables(tables))


def bundle_common_tables() -> None:
    BUNDLED.mkdir(exist_ok=True)
    for path in (_DATA / defaults.FILE, _DATA / _SENSITIVE, *(_DATA / "any-language").glob("*.tsv")):
        (BUNDLED / path.name).write_bytes(path.read_bytes())


if __name__ == "__main__":
    bundle_common_tables()
    bundle_english()
    bundle_hoocak()
