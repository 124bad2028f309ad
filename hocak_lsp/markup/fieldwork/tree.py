"""XML as a tree whose nodes know where their content is in the text.

A file in an editor is often half typed, and a parser stops at the first fault. So tags are found by a pattern, and the
tree is the best that they allow. Whether the XML is sound is a question of its own, for the standard library.
"""

import re
from collections import Counter
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element
from xml.parsers import expat

from hocak_lsp.markup.fieldwork.content import OPAQUE, plain, unescaped

# A tag matches even without its >, or with a quotation mark left open.
_TOKEN = re.compile(rf"""<(/?)([^\W\d][\w.:-]*+)((?>(?:[^<>"']++|"[^<"]*+"?|'[^<']*+'?)*))>?|{OPAQUE}""")
_ATTRIBUTE = re.compile(r"""\s([\w.:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_USUAL_ATTRIBUTE = re.compile(r'\s([\w.:-]++)\s*+=\s*+"([^"]*+)"')
_RECORDS = frozenset(("TIER", "ANNOTATION", "entry", "phrase"))
"""None of these holds another of its name, so one that lacks its end tag ends at the next."""


class Node(Element):
    """Its content is `source[start:end]`."""

    __slots__ = ("end", "source", "start")
    source: str
    start: int
    end: int

    def all(self, path: str) -> list["Node"]:
        return cast(list[Node], self.findall(path))

    def words(self, language: str = "") -> str:
        """Its text with single spaces, less any run that is marked as not in `language`."""
        return " ".join(plain(self.source[self.start : self.end], language).split())


class Damage(NamedTuple):
    line: int
    """From 1."""
    cause: str


def parse(text: str) -> Node:
    """The root element, or an empty one if there is none yet."""
    top = Node("")
    top.source, top.start, top.end = text, 0, 0
    opened, counts = [top], Counter[str]()
    for token in _TOKEN.finditer(text):
        closes, tag, rest = token.groups()
        if not tag:
            continue
        if (closes or tag in _RECORDS) and counts[tag]:
            while True:
                node = opened.pop()
                node.end = token.start()
                counts[node.tag] -= 1
                if node.tag == tag:
                    break
        if not closes:
            node = Node(tag, _attributes(rest)) if rest else Node(tag)
            node.source = text
            node.start = node.end = token.end()
            opened[-1].append(node)
            if not rest.endswith("/"):
                node.end = len(text)
                opened.append(node)
                counts[tag] += 1
    return cast(Node, top[0]) if len(top) else top


def _attributes(source: str) -> dict[str, str]:
    if "'" not in source and "&" not in source:  # Twice as quick.
        return dict(_USUAL_ATTRIBUTE.findall(source))
    return {name: unescaped(double or single) for name, double, single in _ATTRIBUTE.findall(source)}


def find_damage(text: str, root: str) -> Damage | None:
    """None of these formats has a DTD, so refusing one rules out entity expansion and external entities."""
    parser = expat.ParserCreate("utf-8")

    def refuse_doctype(*_: object) -> None:
        raise ValueError("a DOCTYPE is not allowed here; remove it")

    def start_root(tag: str, _: object) -> None:
        if tag != root:
            raise ValueError(f"the root element is <{tag}>, not <{root}>")
        parser.StartElementHandler = None

    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse_doctype, start_root
    try:
        parser.Parse(text.encode(errors="surrogatepass"), True)
    except expat.ExpatError as error:
        return Damage(error.lineno, f"damaged XML: {expat.ErrorString(error.code)}")
    except ValueError as error:
        return Damage(parser.CurrentLineNumber, str(error))
    return None
