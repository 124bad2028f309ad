"""Template syntax, tags and quoted code that stand in a line of prose: {{ name }}, <a href="x">, `code`.

Each begins with a sign of its own, so a text without that sign costs nothing. What runs over several lines is left to
`safety`.
"""

from hocak_lsp.markup.canvas import blank, pattern

_DEEPEST = 4


def _braces(depth: int) -> str:
    return rf"\{{(?>(?:[^{{}}\n]++{'|' + _braces(depth - 1) if depth > 1 else ''})*)\}}"


_CONSTRUCTS = {
    "{": _braces(_DEEPEST),
    # A few letters in angle brackets that follow a letter are an infix: hi<ra>peres.
    "<": r"""(?x) < (?: [%?] [^<\n]*? [%?]> | !-- [^<\n]*? -->
                      | (?! (?<=[\w\u0300-\u036f]<) [a-z]{1,4}> ) /? [A-Za-z][A-Za-z0-9:._-]*+
                        (?: \ [^<>=\n]*+ = [^<>\n]*+ | \ *+/? ) > )""",
    # A backtick also opens a gloss, `woman', and inside a word is the legacy font's caron.
    "`": r"`(?<![\w\\`]`)(`{0,2}+)(?=\S)[^`\n]++(?<=\S)`\1(?![\w`])",
    "%": r"%%[^%\n]++%%",
    "[": r"\[\[[^\[\]\n]++\]\]",
}
_VALUE = r'="(?<=\w=")([^"\n]++)(?=")'


def hide_templates(prose: str) -> str:
    for sign, construct in _CONSTRUCTS.items():
        if sign in prose:
            prose = pattern(construct).sub(lambda found: blank(found[0]), prose)
    # Of key="a b", only the value: `addresses` knows the key by its quotation mark.
    return pattern(_VALUE).sub(lambda found: '="' + blank(found[1]), prose) if "=" in prose else prose
