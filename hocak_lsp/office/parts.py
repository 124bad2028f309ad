"""One XML part of a document, as a tree whose elements know their bytes, so that a change touches nothing else.

Neither format has a DTD, so refusing one rules out entity expansion and external entities.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.parsers import expat

from hocak_lsp.errors import InputError
from hocak_lsp.office.archive import Archive

MAX_DEPTH = 200

_START_TAG = re.compile(rb"""<(?>(?:[^>"']++|"[^"]*+"|'[^']*+')*)>""")
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{,40}encoding\s*=\s*["']((?i:iso-8859-|windows-)\d+)""")


class Splice(NamedTuple):
    """What takes the place of some bytes of a part."""

    start: int
    end: int
    xml: str


class Element:
    """`text` and `tail` are as in ElementTree. `start` is the offset of its start tag, and `close` of its end tag."""

    __slots__ = ("_attributes", "children", "close", "start", "tag", "tail", "text")

    def __init__(self, tag: str, attributes: list[str], start: int) -> None:
        self.tag, self._attributes = tag, attributes
        self.start = self.close = start
        self.text = self.tail = ""
        self.children: list[Element] = []

    def get(self, name: str) -> str:
        """An attribute, in whatever namespace."""
        pairs = zip(self._attributes[::2], self._attributes[1::2], strict=True)
        return next((value for key, value in pairs if key.rpartition(" ")[2] == name), "")

    def find(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag), None)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()


class _Tags(dict[str, str]):
    """From expat's name for an element to ours, such as w:p, whatever prefix the file uses."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = prefixes

    def __missing__(self, name: str) -> str:
        namespace, _, local = name.rpartition(" ")
        return self.setdefault(name, f"{self._prefixes.get(namespace, '')}:{local}")


class Part:
    def __init__(self, archive: Archive, name: str) -> None:
        self.name, self.xml = name, archive.read(name)
        declared = _DECLARED_ENCODING.match(self.xml)
        marked = {BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}.get(self.xml[:2])
        self._encoding = marked or (declared[1].decode().lower() if declared else "utf-8")
        if self._encoding != "utf-8":
            try:
                self.xml = self.xml.decode(self._encoding).encode()
            except (LookupError, UnicodeError):
                raise InputError(f"damaged: its part {name} is not in the encoding that it states") from None

    def parse(self, prefixes: Mapping[str, str]) -> Element:
        """The root. `prefixes` has our prefix for each namespace that matters; any other has an empty one."""
        parser, tags = expat.ParserCreate("utf-8", " "), _Tags(prefixes)
        path = [Element("", [], 0)]

        def start(name: str, attributes: list[str]) -> None:
            element = Element(tags[name], attributes, parser.CurrentByteIndex)
            path[-1].children.append(element)
            path.append(element)
            if len(path) > MAX_DEPTH:
                raise InputError(f"damaged: its part {self.name} is nested more than {MAX_DEPTH} deep")

        def end(_: str) -> None:
            path.pop().close = parser.CurrentByteIndex

        def characters(text: str) -> None:
            if children := path[-1].children:
                children[-1].tail += text
            else:
                path[-1].text += text

        def refuse_doctype(*_: object) -> None:
            raise InputError(f"unsafe to read: its part {self.name} has a DOCTYPE, which can define endless entities")

        parser.buffer_text = parser.ordered_attributes = True
        parser.buffer_size = max(1, len(self.xml))  # Each stretch of text then comes whole.
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, refuse_doctype
        try:
            parser.Parse(self.xml, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise InputError(f"damaged: its part {self.name} is not well-formed XML ({cause})") from None
        return path[0].children.pop()

    def inside(self, start: int) -> int:
        """The offset after the start tag at this one."""
        tag = _START_TAG.match(self.xml, start)
        assert tag
        return tag.end()

    def end(self, element: Element) -> int:
        inside = self.inside(element.start)
        return inside if self.xml[inside - 2] == ord("/") else self.xml.index(b">", element.close) + 1

    def source(self, start: int, end: int) -> str:
        return self.xml[start:end].decode()

    def prefix(self, start: int) -> str:
        """The file's own prefix, with its colon, for the element at this offset."""
        name = self.source(start + 1, self.inside(start)).split()[0]
        return name[: name.find(":") + 1]

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """The part with these changes, which must not overlap."""
        chunks: list[str] = []
        done = 0
        for start, end, xml in sorted(splices, key=lambda splice: splice[:2]):
            chunks += self.source(done, start), xml
            done = end
        return ("".join(chunks) + self.source(done, len(self.xml))).encode(self._encoding, "xmlcharrefreplace")
