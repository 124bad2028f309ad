"""What CommonMark reads as text, though a dialect of Markdown may not."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.markdown import SCRIPT
from hocak_lsp.markup.safety.spans import Span, matches
from hocak_lsp.markup.safety.templates import braces

_DIALECTS = r"""
      # A label may be defined in an included file, or by the site. A link's text, a span and an inline note are text.
      (?<!\^) \[ [^\[\]]++ \] (?! [({] | \[[^\]] )
    | ~~ [^~\n]++ ~~                                          # struck out, as a wrong form is
    | ^ [ \t>]*+ (?: :::  | /// | ===\ " | --8<-- | !include | %\  ) .*+    # a directive's arguments
    | ^ [ \t>]*+ :[\w-]++: \ .*+                              # its options
    | (?<![\w:]) ::? [\w-]++ \[ [^\[\]\n]*+                   # :directive[argument]
    | (?: \A\s*+ | (?<=\n\n) ) ---\n (?= \s*+ [\w-]++ : )     # metadata, which Pandoc allows anywhere
      (?>(?: (?! ---\s | \.\.\.\s ) .*+ \n )*)
"""
_SCRIPT = re.compile(rf"(?m)^(?:{SCRIPT}).*+(?>(?:\n.++)*)")


def held(source: str, prose: str) -> Iterator[Span]:
    yield from matches(_DIALECTS, source)
    if scripts := list(_SCRIPT.finditer(source)):
        closers = braces(source)
        for script in scripts:  # A function's body may have blank lines.
            yield script.start(), max(script.end(), *(closers.get(place, 0) for place in range(*script.span())))
