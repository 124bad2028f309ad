"""The names of the bundled languages and spellings, from data/defaults.toml."""

import tomllib
from functools import cache
from typing import NamedTuple

from hocak_lsp.packs.layout import BUNDLED

FILE = "defaults.toml"


class Defaults(NamedTuple):
    main: str
    secondary: str
    spellings: list[str]
    regions: dict[str, str]

    @property
    def own_spelling(self) -> str:
        """The one that a pack's words are written in."""
        return self.spellings[0]


@cache
def defaults() -> Defaults:
    return Defaults(**tomllib.loads((BUNDLED / FILE).read_text(encoding="utf-8")))
