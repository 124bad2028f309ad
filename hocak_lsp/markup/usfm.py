r"""Paratext's USFM: verses, headings and notes are prose; markers, numbers, references and attributes are not.

A marker may stand anywhere in a line, and every line is a cut. What a marker holds on later lines is left to `safety`.
"""

import re

from hocak_lsp.markup.canvas import blank, join_words, joint
from hocak_lsp.markup.syntax import FRESH, Notation

NOT_PROSE_PARAGRAPHS = "id|ide|usfm|rem|sts|restore|toc3|toca3|cp|r|mr|sr"
NOT_PROSE_SPANS = "ca|va|vp|cat|fr|fv|fm|xo|xop|xt|rq|ior|ref|wg|wh|wa"
STYLES = "bd|bdit|it|em|no|sc|add|nd|wj|qt|pn"
"""These can change the type within a word."""

# The space after an opening marker is part of it.
_JOINT = rf"\\\+?(?:{STYLES})[* ]"
_TOKEN = re.compile(
    rf"""(?x)
      (?P<joint> {_JOINT} )
    | \\ (?:{NOT_PROSE_PARAGRAPHS}) (?![\w*]) .*
    | \\ \+? (?:{NOT_PROSE_SPANS}) (?![\w*]) [^\\\n]*+
    | \\ (?:c|v|f|fe|ef|x|ex) \ ++ [^\\\s]*+            # with its number, or a note's caller
    | \\ \+? (?:[a-z][a-z0-9]*+(?:-[se])?)? \*?
    | \| [^\\\n]*+                                      # attributes
    """
)

NOTATION = Notation(joint=re.compile(_JOINT))


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    prose = _TOKEN.sub(lambda token: (joint if token["joint"] else blank)(token[0]), text)
    return join_words(prose), bytearray([FRESH]) * (text.count("\n") + 1)
