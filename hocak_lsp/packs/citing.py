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


def is_label(name: str) -> bool:
    return bool(re.fullmatch(r"#[0-9]{1,9}", name))


def next_label(taken: Iterable[str]) -> str:
    return f"#{max((int(name[1:]) for name in taken if is_label(name)), default=0) + 1}"


def format_uses(uses: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{count}" if count else name for name, count in uses.items())


def parse_uses(cell: str, table: str) -> Uses:
    cited = (source.partition(" ×") for source in cell.split(", ") if source)
    return {name: int(parse_number(count or "0", table)) for name, _, count in cited}


def citation(uses: Uses, titles: Mapping[str, str]) -> str:
    """For a reader: Stories ×3, 2 unnamed sources ×5. A name that someone typed into the table is its own title."""
    by_title: Counter[str] = Counter()
    unnamed = []
    for label, count in uses.items():
        if title := titles.get(label, "" if is_label(label) else label):
            by_title[title] += count
        else:
            unnamed.append(count)
    if unnamed:
        by_title[f"{len(unnamed)} unnamed sources" if len(unnamed) > 1 else "an unnamed source"] += sum(unnamed)
    return format_uses(by_title)
