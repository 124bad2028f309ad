r"""What a change would break in a Toolbox file: interlinear columns, and a bar that may not be a code."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.safety.spans import Span, matches

# Toolbox ties a word to its analysis by its column, so only the last word of such a line can change its length.
_ALIGNED = r"^ \\(?:t|tx|txt|text) [ \t] .* [ \t] (?= \S++ [ \t]*+ \n \\(?:m|mb|mr|g|ge|gl) [ \t] )"
_FIELD = re.compile(r"(?m)^.++(?>(?:\n(?!\\).++)*)")
_BAR_CODE = re.compile(r"\|(?![a-z]{1,3}\{)(?:([rR])|[A-Za-z])[^\s|]*+")


def held(source: str, prose: str) -> Iterator[Span]:
    yield from matches(_ALIGNED, source)
    # Codes come in pairs. A lone one may be a separator and a word's first letter.
    for field in _FIELD.finditer(source) if "|" in source else ():
        opened: list[Span] = []
        for code in _BAR_CODE.finditer(source, *field.span()):
            if not code[1]:
                opened.append(code.span())
            elif opened:
                opened.clear()
            else:
                yield code.span()
        yield from opened
