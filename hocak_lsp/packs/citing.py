"""How a pack names its sources. A file's name may give away a speaker or a subject, so it is never kept.

The tables cite a source by a label, #3, and measured/sources.tsv gives each label the title that the builder chose.
Sources with one title are still several sources: how many have a word is evidence that it is right.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from hocak_lsp.text.tables import parse_number

Uses = dict[str, int]
"""By label, how often each source has a word in running text; 0 where it only lists it."""
UNNAMED = "an unnamed source"


def is_label(name: str) -> bool:
    return bool(re.fullmatch(r"#[0-9]{1,9}", name))


def next_label(taken: Iterable[str]) -> str:
    return f"#{max((int(name[1:]) for name in taken if is_label(name)), default=0) + 1}"


def format_uses(uses: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{count}" if count else name for name, count in uses.items())


def parse_uses(cell: str, table: str) -> Uses:
    cited = (source.partition(" ×") for source in cell.split(", ") if source)
    return {name: int(parse_number(count or "0", table)) for name, _, count in cited}


def title_of(label: str, titles: Mapping[str, str]) -> str:
    """A name that someone typed into the table is its own title."""
    return titles.get(label, "" if is_label(label) else label) or UNNAMED


def citation(uses: Uses, titles: Mapping[str, str]) -> str:
    """For a reader: Stories ×3, 2 unnamed sources ×5."""
    return format_uses(uses_by_title(uses, titles))


def uses_by_title(uses: Uses, titles: Mapping[str, str]) -> Uses:
    by_title: Counter[str] = Counter()
    for label, count in uses.items():
        by_title[title_of(label, titles)] += count
    if unnamed := sum(title_of(label, titles) == UNNAMED for label in uses):
        by_title[f"{unnamed} unnamed sources" if unnamed > 1 else UNNAMED] = by_title.pop(UNNAMED)
    return by_title
