"""SRT and WebVTT: the text of cues is prose. A cut is a line after a blank one.

Subtitle libraries give cues without their positions and reject a file that is half typed, so blocks are found here.
"""

import re

from hocak_lsp.markup import html
from hocak_lsp.markup.canvas import Canvas, joint
from hocak_lsp.markup.syntax import FRESH, Notation
from hocak_lsp.markup.templates import hide_templates

_TIMING = r"[ \t]*+[0-9][0-9:.,]*+[ \t]*+-->.*"
_JOINT = rf"{html.STYLE_TAG}|</?c(?:\.[^<>\n]*+)?>|<[0-9:.]++>|\{{(?>(?:\\(?:[bius][01]|[kK][fo]?[0-9]++))+)\}}"
_TOKEN = re.compile(
    rf"""(?mx)
      (?P<block> (?:\A|^[ \t]*+\n)
        (?: (?:WEBVTT|NOTE|STYLE|REGION)(?![^ \t\n]).* (?>(?:\n(?!{_TIMING})[ \t]*+\S.*)*)
          | (?!{_TIMING})[ \t]*+\S.*\n{_TIMING}     # a cue's number or name, and its times
        )
      )
    | ^{_TIMING}
    | </?[A-Za-z0-9][^<>\n]*+>
    | \{{\\[^{{}}\n]*+\}}                           # a position, such as {{\an8}}
    | \\[Nnh]                                       # a line break or a hard space, as SubStation writes them
    | {html.ENTITY}
    """
)

NOTATION = Notation(html.NOTATION.escape, re.compile(_JOINT), html.NOTATION.decode, html.NOTATION.encode)


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    canvas = Canvas(text)
    for token in _TOKEN.finditer(text):
        if token[0].startswith("&") and not token["block"]:
            canvas.put(token.end(), html.entity_prose(token[0]))
        elif NOTATION.joint.fullmatch(token[0]):
            canvas.put(token.end(), joint(token[0]))
        else:
            canvas.hide(*token.span())
    cuts = bytearray([True, *(not line.strip(" \t") for line in text.split("\n")[:-1])])
    return hide_templates(canvas.finish()[0]), cuts
