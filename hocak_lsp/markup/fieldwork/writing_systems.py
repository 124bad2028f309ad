"""Which of a FieldWorks file's writing systems is the vernacular's spelling.

It is the one with the most headwords or words, leaving aside English and phonetic or audio ones if there is another.
"""

import re
from collections import Counter
from collections.abc import Iterable

from hocak_lsp.markup.fieldwork.layout import Choice, NothingChosenError, listed
from hocak_lsp.markup.fieldwork.tree import Node

_NOT_SPELLING = re.compile(r"-(?:fonipa|fonxsamp|fonupa|zxxx|audio|etic|emic)\b", re.IGNORECASE)


def language_of(node: Node) -> str:
    return node.get("lang", "").lower()


def is_english(tag: str) -> bool:
    return tag.lower().partition("-")[0] in ("en", "eng")


def is_spelling(tag: str) -> bool:
    return not _NOT_SPELLING.search(tag)


def choose_system(tags: Iterable[str], wanted: str, noun: str) -> Choice:
    """From the tag of each headword or word, which is the `noun`."""
    counts = Counter(tags)
    systems = sorted(counts, key=lambda tag: (*_rank(tag), -counts[tag]))
    if not systems:
        raise NothingChosenError(f"it has no {noun}")
    if wanted:
        if wanted.lower() not in counts:
            raise NothingChosenError(f"no {noun} is in '{wanted}', only in: {listed(systems)}")
        return Choice([wanted.lower()])
    best, *others = systems
    rivals = [tag for tag in others if _rank(tag) == _rank(best) and 2 * counts[tag] >= counts[best]]
    if rivals:
        return Choice([best], others, f"any of the writing systems {listed([best, *rivals])} may be the spelling")
    return Choice([best], others, "" if is_spelling(best) else f"the writing system {best} may be no spelling")


def _rank(tag: str) -> tuple[bool, bool]:
    return is_english(tag), not is_spelling(tag)
