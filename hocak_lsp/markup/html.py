"""HTML and XML: text is prose; tags, comments, scripts, styles, templates and code are not.

Prose needs only tokens, not a tree, and a keystroke needs to know where reading can start afresh. `html.parser` does
not tell that, and tree-sitter's reparse grows with the document, so tokens are found here. The standard library decodes
entities.
"""

import re
import unicodedata
from functools import cache, lru_cache
from html import escape, unescape
from html.entities import html5

from hocak_lsp.markup.canvas import Canvas, joint, padded
from hocak_lsp.markup.syntax import FRESH, Notation
from hocak_lsp.markup.templates import hide_templates
from hocak_lsp.text.orthography import composed

CODE_ELEMENTS = "script|style|code|pre|kbd|samp|tt|var|math"
_STYLE_ELEMENTS = "b|i|u|s|em|strong|span|mark|font|small|big|ins|wbr"
_NAME_END = r"(?![^\s/<>])"
_ATTRIBUTES = r"""(?>(?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])))*)"""

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9._-]{1,31};|\#[0-9]{1,7}+(?![0-9]);?|\#[xX][0-9A-Fa-f]{1,6}+;?|nbsp|amp(?![a-z]))"
STYLE_TAG = rf"</?(?i:{_STYLE_ELEMENTS}){_NAME_END}{_ATTRIBUTES}>"

_CLOSERS = {"!--": r"(?<=--)!?>", "![CDATA[": r"\]\]>", "?php": r"\?>", "?=": r"\?>", "%": "%>"}
# A tag matches even without its >, so that an unclosed one is read only once.
_TOKEN = re.compile(
    rf"<(?:(?P<opaque>{'|'.join(map(re.escape, _CLOSERS))})"
    rf"|(?:(?P<style>/?(?i:{_STYLE_ELEMENTS})){_NAME_END}|(?P<code>(?ai:{CODE_ELEMENTS})){_NAME_END}"
    rf"|/?[^\W\d]|[!?]){_ATTRIBUTES}(?P<closed>>)?)|{ENTITY}"
)


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    prose, cuts = mask_tags(text)
    return hide_templates(prose), cuts


def mask_tags(text: str) -> tuple[str, bytearray]:
    canvas, end = Canvas(text), 0
    while token := _TOKEN.search(text, max(end, canvas.position)):
        source, (start, end) = token[0], token.span()
        if source[0] == "&":
            canvas.put(end, entity_prose(source))
        elif token["opaque"]:
            canvas.close(start, end, _CLOSERS[token["opaque"]], len(text))
        elif source.startswith("<!DOCTYPE") and "[" in source:  # Its declarations follow, each a token.
            canvas.hide(start, end)
        elif not token["closed"]:
            # A match stops at = when a quotation mark is never closed.
            canvas.reach(start, len(text) if text.startswith("=", end) else end)
        elif token["style"]:
            canvas.put(end, joint(source))
        elif token["code"] and not source.endswith("/>"):
            canvas.close(start, end, rf"(?i)</{token['code'].lower()}[ \t]*>", len(text))
        else:
            canvas.hide(start, end)
    return canvas.finish()


@lru_cache(maxsize=1024)
def entity_prose(entity: str) -> str:
    return padded(_decode(entity), entity)


def _decode(entity: str) -> str:
    """An unknown entity reads as a space."""
    unknown = entity.endswith(";") and entity[1] != "#" and entity[1:] not in html5
    return " " if unknown else unescape(entity) or " "


def _encode(letter: str, manner: str) -> str:
    """Entities for an author who writes letters as entities, by name or by number as that author does."""
    if letter.isascii() or not manner.isascii():
        return escape(letter, quote=False)
    entities = [entity for entity in re.findall(ENTITY, manner) if unicodedata.category(_decode(entity)[0])[0] in "LM"]
    if not entities:
        return letter
    names = {} if entities[0][1] == "#" else _names()
    number = "#x{:X};" if entities[0][2] in "xX" else "#{};"
    return "".join("&" + names.get(part, number.format(ord(part))) for part in composed(letter))


@cache
def _names() -> dict[str, str]:
    """Each character's shortest name."""
    return {html5[name]: name for name in sorted(html5, key=len, reverse=True) if name.endswith(";")}


NOTATION = Notation(re.compile(ENTITY), re.compile(STYLE_TAG), _decode, _encode)
