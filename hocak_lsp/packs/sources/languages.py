"""Which language to read of a table that has several: those that the builder names, or else the pack's own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from string import digits
from typing import NamedTuple

from hocak_lsp.text.orthography import unmarked
from hocak_lsp.text.tokens import APOSTROPHES

OPTION = "--language-id"
_MOST_SHOWN = 40


class Wanted(NamedTuple):
    code: str = ""
    name: str = ""
    """These two are the pack's."""
    named: Sequence[str] = ()

    def among(self, languages: Mapping[str, Sequence[str]]) -> list[str]:
        """Those that are wanted, of some languages with their other names. The pack's is taken only if it is one."""
        wanted = set(map(_plain, self.named or (self.code, self.name))) - {""}
        # Datasets number their languages: Hawaiian_52.
        plain = {each: [_plain(name) for name in (each, *names)] for each, names in languages.items()}
        found = [each for each, names in plain.items() if wanted & {*names, *(x.rstrip(digits) for x in names)}]
        return found if self.named or len(found) == 1 else []


def listing(rows: Counter[str], names: Mapping[str, Sequence[str]]) -> str:
    """The largest first, each with its name and its number of rows."""
    shown = []
    for each, count in rows.most_common(_MOST_SHOWN):
        name = [name for name in names.get(each, ())[:1] if _plain(name) != _plain(each)]
        shown.append(f"{each} ({', '.join([*name, f'{count:,} row' + 's' * (count != 1)])})")
    more = len(rows) - len(shown)
    return ", ".join(shown) + f", and {more:,} more" * bool(more)


def _plain(name: str) -> str:
    return re.sub(rf"[\W_{APOSTROPHES}]", "", unmarked(name.casefold()))
