r"""Toolbox (standard format) files: lexicons with the markers of MDF, and interlinear texts.

A field begins at a backslash that starts a line and runs to the next. \lx and \se open an article; \ps and \sn open
a sense. In a text, a sentence too long for the window is wrapped into several bundles of \tx, \mb and \ge.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.entries import Article, Sense, add_article
from hocak_lsp.packs.sources.reading import NotASourceError, Reading

_MARKER = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[venrslbi]|u[cbil]|sc):|\|[bir]")
_PARADIGM = re.compile(r"pdv|sg|pl|rd|[1-4][sdp]|1[ei]")
_LABELS = ("sd", "is", "th", "ue", "oe", "st")
_TRANSLATED = re.compile(r"(?:[gdrxw][enrv]|lt|eg|c[enr]|v[enr]|l[enr]|sy|an|cf)(?:_\w+)?")
"""Markers whose text is a meaning or another word, and so no remark on the entry."""
_TEXT, _MORPHEMES, _GLOSSES = ("tx", "t", "txt"), ("mb", "m"), ("ge", "gl", "g")
_SENTENCE_BOUNDS = ("ref", "id", "ft", "fe", "f")
_BOUNDARIES = ("-", "=")


class Field(NamedTuple):
    line: int
    marker: str
    value: str


def read_toolbox(reading: Reading, text: str) -> None:
    markers = {match[1].lower() for match in _MARKER.finditer(text)}
    if "lx" in markers:
        _read_lexicon(reading, _fields(text))
    elif markers.intersection(_TEXT):
        _read_text(reading, _unrestricted(_fields(text)))
    else:
        raise NotASourceError(r"neither a Toolbox lexicon (\lx) nor a Toolbox text (\tx)")


def _fields(text: str) -> Iterator[Field]:
    line, match = 1, _MARKER.search(text)
    position = 0
    while match:
        line += text.count("\n", position, match.start())
        position, following = match.start(), _MARKER.search(text, match.end())
        value = text[match.end() : following.start() if following else None]
        yield Field(line, match[1].lower(), " ".join(_STYLE.sub(r"\1", value).split()))
        match = following


def _read_lexicon(reading: Reading, fields: Iterator[Field]) -> None:
    article = main = Article("")
    for line, marker, value in fields:
        if marker == "lx" and not value:
            reading.note(r"\lx has no headword, so its record gives no entry", line)
        # Toolbox's templates leave empty fields in every record.
        if marker == "lx" or (marker == "se" and value):
            add_article(reading, article)
            article = Article(value, withheld=marker == "se" and main.restricted)
            main = article if marker == "lx" else main
        elif marker in ("xv", "tx"):
            article.examples.append(value)
        elif value:
            _add_field(article, marker, value)
    add_article(reading, article)


def _add_field(article: Article, marker: str, value: str) -> None:
    if marker in ("ps", "sn", "ge", "de") and not article.senses:
        article.senses.append(Sense())
    if marker in ("ps", "sn") and article.senses[-1].meaning:
        article.senses.append(Sense(article.senses[-1].part_of_speech))
    if marker == "ps":
        article.senses[-1].part_of_speech = value
    elif marker == "ge":
        article.senses[-1].glosses.append(value.replace("_", " ").replace(" ;", ";"))
    elif marker == "de":
        article.senses[-1].definition = value
    elif marker == "lc":
        article.citation = value
    elif marker == "va":
        article.variants.append(value)
    elif marker == "re":
        article.related_meanings.append(value)
    elif marker in _LABELS:
        article.labels.append(value)
    elif _PARADIGM.fullmatch(marker):
        article.forms.append(value)
    elif not (article.withheld or _TRANSLATED.fullmatch(marker)):
        article.withheld = restriction.in_field(marker, value)


def _unrestricted(fields: Iterator[Field]) -> Iterator[Field]:
    r"""Less each record (\ref) that is labelled as restricted, and each whole text (\id) whose heading is."""
    records: list[list[Field]] = [[]]
    for field in fields:
        if field.marker in ("id", "ref"):
            records.append([])
        records[-1].append(field)
    whole_text = False
    for record in filter(None, records):
        restricted = any(
            restriction.in_label(value) if marker in _LABELS else restriction.in_field(marker, value)
            for _, marker, value in record
            if marker not in (*_TEXT, *_MORPHEMES, *_GLOSSES, *_SENTENCE_BOUNDS)
        )
        whole_text = whole_text if record[0].marker == "ref" else restricted
        if not (restricted or whole_text):
            yield from record


def _read_text(reading: Reading, fields: Iterator[Field]) -> None:
    text: list[str] = []
    morphemes: list[str] = []
    glosses: list[str] = []

    def end_sentence() -> None:
        reading.add_example(" ".join(text), *_joined(morphemes, glosses))
        for tier in (text, morphemes, glosses):
            tier.clear()

    for _, marker, value in fields:
        # A text that is not yet interlinearised is not wrapped: each \tx stands alone.
        if marker in _SENTENCE_BOUNDS or (marker in _TEXT and not morphemes):
            end_sentence()
        for markers, tier in ((_TEXT, text), (_MORPHEMES, morphemes), (_GLOSSES, glosses)):
            if marker in markers:
                tier += value.split()
    end_sentence()


def _joined(morphemes: list[str], glosses: list[str]) -> tuple[str, str]:
    """Closes up the morphemes of each word: wa- gicop becomes wa-gicop, and its glosses likewise.

    The hyphens decide, not the columns, which Toolbox pads by bytes and other editors by characters.
    """
    morphemes, glosses = _attach_lone_boundaries(morphemes), _attach_lone_boundaries(glosses)
    if len(morphemes) != len(glosses):
        return "", ""
    segmented, glossed = [], []
    previous = ""
    for morpheme, gloss in zip(morphemes, glosses, strict=True):
        joint = next((sign for sign in (previous[-1:], morpheme[:1]) if sign in _BOUNDARIES), " ")
        segmented.append(joint + morpheme.strip("-="))
        glossed.append(joint + gloss.strip("-="))
        previous = morpheme
    return "".join(segmented), "".join(glossed)


def _attach_lone_boundaries(tokens: list[str]) -> list[str]:
    """Toolbox sets the hyphen of a compound in a column of its own: xee - xete."""
    return re.sub(r" ([-=]) ", r" \1", " ".join(tokens)).split()
