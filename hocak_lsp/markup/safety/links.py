"""Text that a Markdown link depends on: labels, targets, and the headings that a link in the document points at.

Plain text is read so too, since much of it is Markdown under another name.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from hocak_lsp.markup.safety.spans import Span, matches
from hocak_lsp.text.orthography import decomposed

_LABEL = re.compile(r"\[([^\[\]]++)\]")
_DEFINITION = re.compile(r"(?m)^[ \t>]*+(\*?)\[(?!\^)([^\[\]]++)\]:.*")
# Some dialects allow a space or a template in a target, where CommonMark sees no link.
_TARGET = r"\] (?: \( [^()\n]*+ | \[ [^\[\]\n]*+ )"
_FRAGMENT = re.compile(r"""(?:\]\(|\]:[ \t]*+|(?i:href|to)=["']?)[^\s#()"'\[\]=]*+#([^\s()"'>]++)""")
_HEADING = re.compile(r"(?m)^[ \t>]*+#{1,6}+[ \t].*+|^[ \t]*+\S.*+(?=\n[ \t>]*+(?:=++|-++)[ \t]*+$)")
_NOT_IN_ANCHOR = re.compile(r"\]\([^()]*+\)|<[^<>]*+>")


def held(source: str, prose: str) -> Iterator[Span]:
    yield from matches(_TARGET, source)
    defined: set[str] = set()
    abbreviations: set[str] = set()
    for definition in _DEFINITION.finditer(source):
        defined.add(_letters(definition[2]))
        if definition[1]:  # *[word]: what it means, wherever the word is used
            abbreviations.update(definition[2].split())
        yield definition.span()
    if abbreviations:
        yield from (word.span() for word in re.finditer(r"[\w'’\u0300-\u036f]++", source) if word[0] in abbreviations)

    labels: set[str] = set()
    fragments = {_letters(unquote(fragment)) for fragment in _FRAGMENT.findall(source)}
    for label in _LABEL.finditer(source):
        if not source.startswith("(", label.end()):
            # Pandoc links [a heading] by its words, and a wiki [[page#heading|text]].
            labels.update(map(_letters, label[1].partition("|")[0].split("#")))
            if _letters(label[1]) in defined and not re.match(r"\[[^\]]", source[label.end() : label.end() + 2]):
                yield label.span()
    for heading in _HEADING.finditer(source):
        readings = prose[heading.start() : heading.end()], _NOT_IN_ANCHOR.sub("", heading[0])
        names = set(map(_letters, readings))
        if names & labels or (names & fragments and "{#" not in heading[0]):
            yield heading.span()


def _letters(text: str) -> str:
    """What is left in every way of making an anchor or matching a label."""
    return "".join(filter(str.isalpha, decomposed(text.casefold())))
