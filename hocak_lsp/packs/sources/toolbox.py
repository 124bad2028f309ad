r"""Toolbox (standard format) files: lexicons with the markers of MDF, and interlinear texts.

A field begins at a backslash that starts a line and runs to the next. \lx and \se open an article; \ps and \sn open
a sense. In a text, a sentence too long for the window is wrapped into several bundles of \tx, \mb and \ge.
"""

import re
from collections import Counter
from collections.abc import Iterator

from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.entries import Article, Sense, add_article
from hocak_lsp.packs.sources.markers import RESPELLED, Field, standard_markers
from hocak_lsp.packs.sources.reading import NotASourceError, Reading

_MARKER = re.compile(r"^[ \t]*\\(\S+)", re.MULTILINE)
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[venrslbi]|u[cbil]|sc):|\|[bir]")
_BAR_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|\bfv:|\|[bir]")
"""In a field of the vernacular, fe: may be the start of a word with a long vowel."""
_PARADIGM = re.compile(r"pdv|sg|pl|rd|[1-4][sdp]|1[ei]")
_LABELS = ("sd", "is", "th", "ue", "un", "ur", "oe", "on", "or", "st")
_WORDS = re.compile(r"(?:lx|lc|se|va|xv|tx|t|txt)(?:_.*)?")
_IN_LEXICON = {"lx", RESPELLED, "se", "lc", "va", "xv", "tx", "ps", "sn", "hm", "ge", "de", "gn", "dn", "re", *_LABELS}
_MOST_UNREAD = 25
_TRANSLATED = re.compile(r"(?:[gdrxw][enrv]?|lt|eg|c[enr]|v[enr]|l[enr]|sy|an|cf)(?:_\w+)?")
"""Markers whose text is a meaning or another word, and so no remark on the entry."""
_TEXT, _MORPHEMES, _GLOSSES = ("tx", "t", "txt"), ("mb", "m"), ("ge", "gl", "g")
_SENTENCE_BOUNDS = ("ref", "id", "ft", "fe", "f")
_BOUNDARIES = ("-", "=")


def read_toolbox(reading: Reading, text: str) -> None:
    written = list(_fields(text))
    standard = standard_markers(reading, written)
    fields = [field._replace(marker=standard.get(field.marker, field.marker)) for field in written]
    markers = {field.marker for field in fields}
    if "lx" in markers:
        reading.source.is_lexicon = True
        _read_lexicon(reading, iter(fields))
        read = {marker for marker in markers if marker in _IN_LEXICON or _PARADIGM.fullmatch(marker)}
    elif markers.intersection(_TEXT):
        _read_text(reading, _unrestricted(iter(fields)))
        read = {*_TEXT, *_MORPHEMES, *_GLOSSES, "ref", "id"}
    else:
        raise NotASourceError(r"neither a Toolbox lexicon (\lx) nor a Toolbox text (\tx)")
    # Toolbox's own header starts with \_sh.
    unread = Counter(m for _, m, value in written if value and standard.get(m, m) not in read and m[0] != "_")
    if unread:
        typed = {match[1].lower(): match[1] for match in _MARKER.finditer(text)}
        shown = ", ".join(f"\\{typed[marker][:40]} ×{count:,}" for marker, count in unread.most_common(_MOST_UNREAD))
        reading.note(f"markers not read: {shown}" + ", …" * (len(unread) > _MOST_UNREAD))


def _fields(text: str) -> Iterator[Field]:
    line, match = 1, _MARKER.search(text)
    position = 0
    while match:
        line += text.count("\n", position, match.start())
        position, following = match.start(), _MARKER.search(text, match.end())
        value = text[match.end() : following.start() if following else None]
        style = _BAR_STYLE if _WORDS.fullmatch(marker := match[1].lower()) else _STYLE
        yield Field(line, marker, " ".join(style.sub(r"\1", value).split()))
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
    if marker in ("ps", "sn", "ge", "de", "gn", "dn") and not article.senses:
        article.senses.append(Sense())
    if marker in ("ps", "sn") and article.senses[-1].meaning:
        article.senses.append(Sense(article.senses[-1].part_of_speech))
    if marker == "ps":
        article.senses[-1].part_of_speech = value
    elif marker == "ge":
        article.senses[-1].glosses.append(value.replace("_", " ").replace(" ;", ";"))
    elif marker == "de":
        article.senses[-1].definition = value
    elif marker in ("gn", "dn"):
        article.senses[-1].national = article.senses[-1].national or value.replace("_", " ").replace(" ;", ";")
    elif marker == RESPELLED:
        # The bare headword has the hyphens of an affix, which this one lacks.
        before, after = re.findall(r"^([-=*]*).*?([-=]*)$", article.headword)[0]
        article.headword = before + value.strip("-=*") + after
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
