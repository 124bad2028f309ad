"""Markdown, as pulldown-cmark parses it: CommonMark with tables, footnotes and maths. Its text events are the prose,
less what its dialects add: see `_DIALECTS` and `templates`.

The cuts are the starts of top-level blocks, list items and table rows, and those lines of a paragraph above which
nothing is left open. At a table's row, the state is FRESH plus the number of columns.
"""

import re
from functools import lru_cache

from pyromark import Options, events_with_range

from hocak_lsp.markup import html
from hocak_lsp.markup.canvas import blank, join_words, joint, pattern
from hocak_lsp.markup.syntax import FRESH, TOP, Notation
from hocak_lsp.markup.templates import hide_templates

# The older footnotes, because the newer need a definition, which may be anywhere in the document.
_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_OLD_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
# pulldown-cmark's own front matter would also hide prose between two rules further down.
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?=[#\[]|.*[:=])(?:(?s:.*?)\n(?P<end>\1|\.\.\.)[ \t]*$)?", re.M)
_JOINT = re.compile(rf"(?>(?:[*_~]|{html.STYLE_TAG})+)")
_CODE_TAG = re.compile(rf"<(/?)(?:{html.CODE_ELEMENTS})(?:\s[^>]*)?(?<!/)>".encode(), re.I)
_LEFT_OPEN = re.compile(rb"[`\[<$*_~]|(?<=\])[(:]")
# Straight after a link's definition, a line that starts otherwise may be its title, or unable to start a block.
_BLOCK_CUT = re.compile(rb"(?<=\n\n)|(?<![^\n])[#A-Za-z\xc3-\xc9]")
_ITEM_CUT = re.compile(rb"(?<=\n)\S")
_PARAGRAPH_CUT = re.compile(rb"(?<=\n)(?!import|export)[A-Za-z\xc3-\xc9][^|\n]*+(?!\|)")

SCRIPT = r"""import +(?:[{*'"]|[\w$]+(?:,| +from\b))|export +(?:[{*]|(?:const|let|var|function|default|class|async) )"""
"""How a paragraph of JavaScript opens in MDX."""
_SCRIPT = re.compile(SCRIPT.encode())
# By a sign that each has. They are sought in the source, since the parser takes their brackets for a link's.
_DIALECTS = {
    "[[": r"\[\[[^\[\]\n]++\]\]",  # a wiki link
    "[!": r"\[![^\[\]\n]++\](?![(\[])",  # a callout
    "::": r"(?m)^[ \t>]*+(?:::++ *+[\w-]++|[\w-]++::)",  # a fenced div, or a Dataview field
    "!!!": r"(?m)^ *+!!! ++[\w-]++",  # an admonition
    "???": r"(?m)^ *+\?\?\?\+? ++[\w-]++",
    ")=": r"(?m)^\([^()\s]++\)=",  # a MyST target
}


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    if entry > FRESH:
        header = ("|-" * (entry - FRESH) + "|\n") * 2
        prose, cuts = mask(header + text)
        return prose[len(header) :], cuts[2:]
    front = _FRONT_MATTER.match(text) if entry == TOP else None
    hidden = front[0] if front and front["end"] else ""
    reader = _Reader(text[len(hidden) :])
    reader.read()
    cuts = bytearray(text.count("\n") + 1)
    if hidden or not front:  # Front matter that is not closed yet may be by any later line.
        line, done = hidden.count("\n"), 0
        for cut, state in reader.cuts.items():
            line, done = line + reader.data.count(b"\n", done, cut), cut
            cuts[line] = state
    return _hide_dialects(text, blank(hidden) + join_words("".join(reader.pieces))), cuts


def _hide_dialects(text: str, prose: str) -> str:
    for sign, construct in _DIALECTS.items():
        if sign in text:
            pieces: list[str] = []
            done = 0
            for found in pattern(construct).finditer(text):
                pieces += prose[done : found.start()], blank(found[0])
                done = found.end()
            prose = "".join(pieces) + prose[done:]
    return hide_templates(prose)


class _Reader:
    """Turns events into pieces of prose and cuts. Offsets count UTF-8 bytes, as the parser's do."""

    def __init__(self, text: str) -> None:
        self.data = text.encode(errors="replace")
        self.pieces: list[str] = []
        self.cuts: dict[int, int] = {}
        self._done = 0

    def read(self) -> None:
        data = self.data
        depth, state = 0, FRESH
        code_depth = 0  # The depth of the element whose text is being passed over, if any.
        settled = False  # In a top-level paragraph, with nothing open so far.
        # Any reference is taken to be defined, so that no block depends on a distant one.
        events = events_with_range(data.decode(), options=_OPTIONS, broken_link_callback=lambda _: ("", ""))
        for event, span in events:
            start, end = span["start"], span["end"]
            if isinstance(event, str):
                if settled and depth == 1 and not code_depth and _PARAGRAPH_CUT.match(data, end):
                    self.cuts[end] = FRESH
            elif "Text" in event:
                settled = settled and not _LEFT_OPEN.search(data, start, end)
                if not code_depth:
                    source = data[start:end].decode()
                    is_entity = source.startswith("&") and source != event["Text"]
                    self._put(start, end, html.entity_prose(source) if is_entity else source)
            elif "Start" in event:
                tag = event["Start"]
                depth += 1
                if depth == 1 or (depth == 2 and tag in ("Item", "TableRow")):
                    if depth == 1:
                        state = FRESH + (len(tag["Table"]) if isinstance(tag, dict) and "Table" in tag else 0)
                    is_cut = state < 256 and bool((_BLOCK_CUT if depth == 1 else _ITEM_CUT).match(data, start))
                    settled = is_cut and tag == "Paragraph"
                    if is_cut:
                        self.cuts[start] = state if depth == 2 else FRESH
                if tag == "HtmlBlock":
                    self._put(start, end, html.mask_tags(data[start:end].decode())[0])
                elif tag == "Paragraph":
                    if depth == 1 and _SCRIPT.match(data, start):
                        code_depth = depth
                elif (
                    isinstance(tag, dict)
                    and not code_depth
                    and ("CodeBlock" in tag or ("Link" in tag and tag["Link"]["link_type"] in ("Autolink", "Email")))
                ):
                    code_depth = depth
            elif "End" in event:
                depth -= 1
                if depth < code_depth:
                    code_depth = 0
            elif "InlineHtml" in event and (code_tag := _CODE_TAG.match(data, start, end)):
                code_depth = 0 if code_tag[1] else depth
        self._put(len(data), len(data), "")

    def _put(self, start: int, end: int, prose: str) -> None:
        if start > self._done:
            markup = self.data[self._done : start]
            self.pieces.append(_short_markup_prose(markup) if len(markup) < 20 else _markup_prose(markup))
        if start >= self._done:
            self.pieces.append(prose)
            self._done = end


def _markup_prose(markup: bytes) -> str:
    source = markup.decode()
    if source == "\\":  # As in wa\'ų, which is how pandoc writes an apostrophe.
        return joint(source)
    # Each line by itself, so that the result is the same from whichever cut it is masked.
    return "\n".join([joint(line) if _JOINT.fullmatch(line) else blank(line) for line in source.split("\n")])


_short_markup_prose = lru_cache(maxsize=1024)(_markup_prose)


def _decode(escape: str) -> str:
    return escape[1] if escape[0] == "\\" else html.NOTATION.decode(escape)


def _encode(letter: str, manner: str) -> str:
    return "\\" + letter if letter[0] in "\\`*_~[]<$|&" else html.NOTATION.encode(letter, manner)


NOTATION = Notation(re.compile(rf"{html.ENTITY}|\\['`]"), _JOINT, _decode, _encode)
