"""What is not known to be running text in LaTeX, and examples that carry a judgement.

Only the commands and environments of `latex_commands` are known, and environments that the document defines. Any other
command holds all the arguments that follow it, or else the next word. Any other environment is held whole.
"""

import re
from collections.abc import Iterator

from hocak_lsp.markup import latex_commands as commands
from hocak_lsp.markup.latex_letters import ESCAPE
from hocak_lsp.markup.safety.spans import REST_OF_PARAGRAPH, Span, end_of

# What TeX does not read as commands and groups.
_INERT = re.compile(
    rf"""(?x) % .*+ \n? | \\ [^A-Za-z]
    | \\ (?:url|href|path) \{{ [^{{}}\n]*+ (?=\}})
    | \\verb \*? ([^A-Za-z\s]) .*? (?:\1|(?m:$))
    | \\begin\{{ ((?:{"|".join(commands.VERBATIM)})\*?) \}} (?s:.*?) (?: \\end\{{\2\}} | \Z )
    """
)
_COMMAND = re.compile(r"\\(?:begin *\{([^{}*]*+)\*?\}|([A-Za-z@]++)\*?)")
_OPENER = re.compile(r"[ \t]*+\n?[ \t]*+([{\[])|([(<])")
_BARE_ARGUMENT = r"([|!+/\"=]).*?(?:\1|(?m:$))|[ \t]*+\n?[ \t]*+[^\s\\{}]*+"
_GLUED_COMMAND = re.compile(r"\\(?!begin)[A-Za-z@]++")
_DEFINED = re.compile(r"\\(?:newtheorem|newenvironment)\*? *\{([^{}]++)\}")
_PARAMETERS = r"[^{\n]*+"

_TEXT_IN_BRACKETS = commands.TITLES | (commands.TIERS - {"begingl"})
_JUDGED = commands.EXAMPLES | commands.TIERS
_JUDGEMENT = re.compile(
    rf"""(?x) \.? (?: \{{[^{{}}]*+\}} (?=\[) )?
    (?>(?: [\s~{{] | \[ (?:[^\[\]=]*+=[^\[\]]*+)? \] | \[ | <[^<>]*+> | \\label\{{[^{{}}]*+\}}
         | \\(?:{"|".join(commands.TIERS | commands.STYLES)}|textsuperscript|llap) (?![A-Za-z]) ){{0,40}})
    (?: [*∗?] | \\[*\#%] | \$[^$]{{0,3}}(?:\*|\\ast|\?) | \\(?:l?judge|bad|ungram|textasteriskcentered) )
    """
)
_EXAMPLE_END = rf"(?=\\(?:{'|'.join(commands.EXAMPLES - {'b', 'c', 'd'})}|z|xe|end)(?![A-Za-z])|\\[bcd]\.|\n[ \t]*\n)"


def held(source: str, prose: str) -> Iterator[Span]:
    return _Reader(source).held()


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._text = _INERT.sub(_neutral, source)
        self._closers = _closers(self._text)
        self._environments = commands.TEXT_ENVIRONMENTS | {*_DEFINED.findall(self._text)}

    def held(self) -> Iterator[Span]:
        text, end = self._text, 0
        while command := _COMMAND.search(text, end):
            start, end = command.span()
            environment, name = command.groups()
            if letter := ESCAPE.match(text, start):
                end = letter.end()
            elif environment in self._environments:
                end = self._environment_arguments(environment, end)
            elif environment is not None:
                end = end_of(rf"\\end *\{{{re.escape(environment)}\*?\}}", text, end)
            elif name in _JUDGED and _JUDGEMENT.match(self._source, command.end(2)):
                end = end_of(_EXAMPLE_END, text, end)
            else:
                end = self._command_arguments(name, end)
            yield start, end

    def _command_arguments(self, name: str, end: int) -> int:
        if name in ("def", "gdef", "edef", "xdef"):
            return self._arguments(1, end_of(_PARAMETERS, self._text, end))
        if keys := commands.leading_keys(name):
            if glued := _GLUED_COMMAND.match(self._text, end):  # \newcommand\name{text}
                end = glued.end()
            after = self._arguments(keys, end)
            if after == end or name == "mintinline":  # \input file, \lstinline|code|
                return end_of(_BARE_ARGUMENT, self._text, after)
            return after
        has_option = self._text.startswith("[", end) and name not in _TEXT_IN_BRACKETS
        return self._closers.get(end, end) if has_option else end

    def _environment_arguments(self, name: str, end: int) -> int:
        """Its options, and the groups that touch it. A frame's or a block's is a title, and text."""
        text = self._text
        end = self._arguments(commands.ENVIRONMENT_ARGUMENTS.get(name, 0), end)
        while (opener := _OPENER.match(text, end)) and opener[1] and opener.start(1) in self._closers:
            if opener[1] == "{" and (opener.start(1) > end or name in ("frame", "block")):
                break
            end = self._closers[opener.start(1)]
        return end

    def _arguments(self, count: int, end: int) -> int:
        """Where the next `count` groups end, with the options among them."""
        text = self._text
        while count and (opener := _OPENER.match(text, end)):
            if opener[2]:
                end = end_of(r"[)>\n]", text, end)
            elif opener.start(1) in self._closers:
                end = self._closers[opener.start(1)]
            else:
                return len(text) if opener[1] == "{" else end_of(REST_OF_PARAGRAPH, text, end)
            count -= opener[1] == "{"
        return end


def _neutral(inert: re.Match[str]) -> str:
    """Of the same length. A comment is as spaces, which arguments may follow; a link's address is an empty group."""
    if inert[0].startswith((r"\url", r"\href", r"\path")):
        return inert[0][: inert[0].index("{") + 1].ljust(len(inert[0]))
    return (" " if inert[0][0] == "%" else ".") * len(inert[0])


def _closers(text: str) -> dict[int, int]:
    """Where each group and each option ends. An option ends in the group that it began in, or not at all."""
    closers, opened = {}, []
    for sign in re.finditer(r"[{}\[\]]", text):
        if sign[0] in "{[":
            opened.append(sign.start())
            continue
        while sign[0] == "}" and opened and text[opened[-1]] == "[":
            opened.pop()
        if opened and text[opened[-1]] + sign[0] in ("{}", "[]"):
            closers[opened.pop()] = sign.end()
    return closers
