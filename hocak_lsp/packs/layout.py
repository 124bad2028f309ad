"""Where packs are, the names of the tables in a pack's folder, and the number of their format."""

from fnmatch import fnmatch
from pathlib import Path

from hocak_lsp.errors import InputError

BUNDLED = Path(__file__).parents[1] / "bundled"
"""Compiled from data/ when the package is built."""
HOOCAK, ENGLISH = BUNDLED / "hoocak", BUNDLED / "english"

FORMAT = 2
"""Raised only when an earlier release would misread the folder. Tables of every earlier format are still read."""

LANGUAGE = "language.toml"
PATTERNS = LANGUAGE, "confusions.tsv", "variants.tsv", "morphology/*.tsv", "systems/*.tsv"
"""The tables that a linguist writes."""
FOLDER = "measured"
WORDS, SENSES, NGRAMS, STEMS = (f"{FOLDER}/{name}.tsv" for name in ("words", "senses", "ngrams", "induced-stems"))
_OTHERS = "sources", "edits", "judges", "typos", "induced-cuts"
TABLES = WORDS, SENSES, NGRAMS, STEMS, *(f"{FOLDER}/{name}.tsv" for name in _OTHERS)
"""The tables that `build` writes."""
LARGEST_TABLE = 10**9

NAME, SENSITIVE, RESTRICTED = 1, 2, 4
"""Bits of `Pack.marks`: written with a capital; offered only when begun; sacred or private, so never offered."""


class NewerFormatError(InputError):
    def __init__(self, file: Path | str, number: int) -> None:
        super().__init__(f"{file}: the pack is of format {number}, newer than this release reads; upgrade hocak-lsp")


def matching(folder: Path, *patterns: str) -> dict[str, Path]:
    """By name within the folder, without what macOS and Excel put beside a file: ._stems.tsv, ~$stems.tsv."""
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path for path in paths if not path.name.startswith((".", "~$"))}


def table_paths(folder: Path) -> dict[str, Path]:
    """All that a pack is compiled from."""
    return matching(folder, *PATTERNS, *TABLES)


def is_table(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in (*PATTERNS, *TABLES))
