"""Lines of code in plain text."""

from collections.abc import Iterator

from hocak_lsp.markup.safety.spans import Span, matches

_CODE = r"""
      ^ [ \t]*+ (```|~~~) [\w{}.-]*+ [ \t]*+ $ (?>(?: \n (?![ \t]*+\1) .*+ )*) (?:\n.*+)?     # a fenced block
    | ^ [ \t]*+ (?: \$ | >>> ) \ .*+                                                          # a prompt
    | ^ [ \t]*+ \[ [\w.-]++ \] [ \t]*+ $                                                      # a section of settings
    | \A \s*+ ---\n (?= [\w-]++ : ) (?>(?: (?!---) .*+ \n )*)                                 # front matter
"""


def held(source: str, prose: str) -> Iterator[Span]:
    return matches(_CODE, source)
