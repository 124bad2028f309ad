"""Prose in any markup that we check, and lists of a word a line, with or without its count."""

import re
from collections.abc import Iterator
from itertools import islice

from hocak_lsp.markup import Prose
from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.cells import NUMBER, parse_counts
from hocak_lsp.packs.sources.columns import mostly
from hocak_lsp.packs.sources.entries import Article, add_article
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.tables import SENTENCE_END
from hocak_lsp.text.orthography import unmarked
from hocak_lsp.text.tokens import FILLER

_SAMPLE_LINES = 1000
_ARROW = re.compile(r"→|[-=]>")


def read_prose(reading: Reading, lines: list[str], kind: str) -> None:
    for line in Prose(lines, kind).lines:
        if (sentence := " ".join(line.replace(FILLER, "").split())) and not reading.damage.spoils(sentence):
            reading.source.sentences.append(line if line == sentence else sentence)  # no second copy of a large text


def is_word_list(lines: list[str]) -> bool:
    """Whether most lines are one word, or one or two words and a count."""
    top = [text for text, _ in islice(_listed(lines), _SAMPLE_LINES)]
    return mostly(_is_word, top) or mostly(_is_counted, top)


def read_word_list(reading: Reading, lines: list[str]) -> None:
    items = [(*_split_count(text), restricted) for text, restricted in _listed(lines)]
    for (word, _, restricted), count in zip(items, parse_counts([count for _, count, _ in items]), strict=True):
        add_article(reading, Article(word, count=count, withheld=restricted))


def _listed(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each line's text, and whether it is labelled as restricted, in brackets or in a comment.

    A project's dictionary is a word list too: its !forbidden words go, and of eja → eeja only eeja stays.
    """
    for line in lines:
        labelled, _, comment = line.partition("#")
        *ruled, labelled = (side.strip() for side in _ARROW.split(labelled))
        # A rule for an ending or a letter names no word.
        if ruled and (re.match(r"-\S", ruled[0]) or len(unmarked(ruled[0])) == 1):
            continue
        if (text := restriction.unlabelled(labelled)) and not text.startswith("!"):
            yield text, text != labelled or bool(comment and restriction.in_note(comment))


def _split_count(line: str) -> tuple[str, str]:
    *words, last = line.split()
    return (" ".join(words), last) if words and NUMBER.fullmatch(last) else (line, "")


def _is_word(line: str) -> bool:
    return not re.search(r"[\s,;|]", line) and not SENTENCE_END.search(line)


def _is_counted(line: str) -> bool:
    words, count = _split_count(line)
    return bool(count) and words.count(" ") <= 1
