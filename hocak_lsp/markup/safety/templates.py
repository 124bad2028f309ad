"""Code among prose, whole: all in braces, a tag that was not read as one, and the body of a template's block."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.canvas import names
from hocak_lsp.markup.safety.spans import REST_OF_PARAGRAPH, Span, enclosed, end_of, matches

_TEXT_BLOCKS = names("if unless case for block with macro call autoescape spaceless")
"""Liquid's and Jinja's blocks that hold the page's text. Others may hold code, as `highlight` does, or a key."""
_BLOCK_EDGES = [
    r"\{%[-+]?\s*+(end)?(\w++)",
    r"\{\{<\s*+(/)?\s*+([\w-]++)",  # Hugo
    r"\\(?:begin|(end))\{([^{}\n]++)\}",  # LaTeX, which Pandoc passes on
]

_CODE = r"""
      (?<=[^%]\}) \w++ | \b \w++ (?=\{[^%])         # a piece of a word that a placeholder finishes
    | \[ (?: % | [\w-]++ (?:\ [\w-]++)? = ) [^\[\]\n]*+  # a shortcode with settings
    | \\[A-Za-z]++ \*? \[ [^\[\]\n]*+ \]            # a LaTeX command's options
    | \\ (?<!\w\\) (?: \( [^()\n]*+ | \[ [^\[\]]*+ (?<=\\) )    # maths, but not the legacy font's backslash
    | \$ (?=\S) [^$\n]++ (?<=\S) \$ (?!\d)
"""
_OPEN_TAG = r"""< [A-Za-z][\w.:-]*+ \s++ [\w.:@-]++ = (?>(?: [^<>\n] | (?<==)> | \n(?![ \t]*\n) )*)"""
_CLOSERS = {"<!--": "-->", "<%": "%>", "<?": "?>", "%%": "%%", "$$": "$$"}
_OPENER = re.compile(r"\{|" + "|".join(map(re.escape, _CLOSERS)))
_BRACE = re.compile("[{}]")


def held(source: str, prose: str) -> Iterator[Span]:
    yield from matches(_CODE, source)
    yield from (span for span in matches(_OPEN_TAG, source) if prose[span[0]] == "<")
    for sign, closer in (("<!--", "-->"), ("<?php", "?>")):
        # One that is never closed runs to the end, though masking hides only the sign.
        if (start := source.rfind(sign)) > source.rfind(closer) and source[start - 1 : start] != "`":
            yield start, len(source)
    if closed := set(re.findall(r"\[/([\w-]++)\]", source)):  # The first tag of [name]text[/name].
        yield from (tag.span() for tag in re.finditer(r"\[([\w-]++)[^\[\]\n]*+", source) if tag[1] in closed)
    for expression in _BLOCK_EDGES:
        edges = re.finditer(expression, source)
        yield from enclosed((edge[2], not edge[1], edge.start()) for edge in edges if edge[2] not in _TEXT_BLOCKS)
    # Masking took those that close on their own line, and any in code.
    closers, end = braces(source), 0
    last = {sign: source.rfind(closer) for sign, closer in _CLOSERS.items()}
    while opener := _OPENER.search(prose, end):
        sign, start = opener[0], opener.start()
        if start in closers:
            end = closers[start]
        elif last.get(sign, -1) >= opener.end():
            end = source.index(_CLOSERS[sign], opener.end()) + len(_CLOSERS[sign])
        else:
            end = end_of(REST_OF_PARAGRAPH, source, start)
        yield start, end


def braces(source: str) -> dict[int, int]:
    """Where each opening brace is closed."""
    return dict(enclosed(("", brace[0] == "{", brace.start()) for brace in _BRACE.finditer(source)))
