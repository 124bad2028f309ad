r"""What a change would break in a Toolbox file: a bar that may not be a code."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.safety.spans import Span

_FIELD = re.compile(r"(?m)^.++(?>(?:\n(?!\\).++)*)")
_BAR_CODE = re.compile(r"\|(?![a-z]{1,3}\{)(?:([rR])|[A-Za-z])[^\s|]*+")


def held(source: str, prose: str) -> Iterator[Span]:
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
