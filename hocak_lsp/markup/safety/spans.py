"""What the finders of held spans share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

MARKUP = "\0"
"""In the view of a line, a character that is hidden from its prose."""

REST_OF_PARAGRAPH = r".*+(?>(?:\n[ \t]*+\S.*+)*)"


def matches(expression: str, text: str) -> Iterator[Span]:
    """The expression is verbose, and its ^ and $ are those of a line."""
    return (found.span() for found in re.finditer(expression, text, re.VERBOSE | re.MULTILINE))


def enclosed(edges: Iterable[tuple[str, bool, int]]) -> Iterator[Span]:
    """From each opener to the closer of the same name. An edge is a name, whether it opens, and its place."""
    opened = defaultdict(list)
    for name, opens, place in edges:
        if opens:
            opened[name].append(place)
        elif opened[name]:
            yield opened[name].pop(), place


def end_of(closer: str, text: str, start: int) -> int:
    """Where the next closer ends, or else the text."""
    found = re.compile(closer).search(text, start)
    return found.end() if found else len(text)
