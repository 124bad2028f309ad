r"""LaTeX: text and the arguments of commands are prose; commands, keys, comments, maths, code and the preamble are not.

Of an interlinear example (gb4e, linguex, ExPex), the source line and the translation are prose and the glosses are not.
As in TeX, maths and keys cannot cross a blank line. What is not closed hides nothing.

pylatexenc takes 280 ms for 100 KB and cannot start in the middle of a document, so this is a scanner of our own.
"""

import re
from itertools import islice

from hocak_lsp.markup import latex_commands as commands
from hocak_lsp.markup import latex_letters as letters
from hocak_lsp.markup.canvas import JOINT, Canvas, padded, pattern
from hocak_lsp.markup.latex_words import LETTER_MACRO, OPAQUE, hide_broken_words
from hocak_lsp.markup.syntax import FRESH, Notation

_DEEPEST_GROUP = 8
_INSIDE = r"\\.?|\n(?![ \t]*\n)"


def _group(depth: int) -> str:
    return rf"\{{(?>(?:[^{{}}\\\n]++|{_INSIDE}{'|' + _group(depth - 1) if depth > 1 else ''})*)\}}"


_GROUP = _group(_DEEPEST_GROUP)
_TOKEN = re.compile(r"\\(?:([A-Za-z]++)\*?|(.))?|%.*|\$\$?|[{}&]")
_ARGUMENT = re.compile(
    rf"[ \t]*+(?:(\[(?>(?:[^\[\]\\\n]++|{_INSIDE})*)\])|(?>(?:#\d)*){_GROUP}|\\[A-Za-z@]++|(?P<open>[{{\[]))"
)
_LENGTH = r"-?[0-9.]++ ?(?:pt|em|ex|cm|mm|in)\b"
_SETTINGS = rf"(?>(?:\[[^\[\]=\n]*+=[^\[\]\n]*+\]|\[{_LENGTH}\]|<[^<>\s]*+>|[ =]*+{_LENGTH})*)"
_INLINE_CODE = r"(?:\[[^\[\]\n]*+\])?(?:\{[^{}\n]*+\}|([!-/:-@^-`|~]).*?(?:\1|(?m:$)))"
_REST_OF_WORD = rf"(?>(?:{letters.ESCAPE.pattern}|[\w'’\u0300-\u036f])*)"
_BODY = r"(?<!%)(?<!% )\\begin *\{document\}"
_ENVIRONMENT = re.compile(r" *+\{(([A-Za-z]++)\*?)\}")
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")

_STAR = re.compile(r"\\[*#]|\\textasteriskcentered(?:\{\}| )?|\$\^?\{?(?:\*|\\ast|\\star)\}?\$")

_INLINE = {None, *letters.MACROS, *commands.STYLES}
"""The names of the commands that may be a letter or a style. None is a sign. No other needs those patterns tried."""
_MATHS_CLOSERS = {"$": r"(?<!\\)\$", "$$": r"\$\$", r"\(": r"\\\)", r"\[": r"\\\]"}
_TIERS = {"gll": 2, "glll": 3, "gllll": 4, "exg": 2, "ag": 2, "bg": 2, "cg": 2, "dg": 2}
_AFTER_TIERS = rf"\\(?:{'|'.join(_TIERS)}|glt|trans|ex|end|z)(?![A-Za-z])|{_BLANK_LINE.pattern}|\Z"

NOTATION = Notation(
    letters.ESCAPE,
    re.compile(rf"\\(?:{'|'.join(sorted(commands.STYLES))})\{{|\\[-/]|[{{}}]"),
    letters.decode,
    letters.encode,
)


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    scanner = _Scanner(text)
    scanner.scan()
    return scanner.finish(hide_broken_words)


class _Scanner(Canvas):
    _known_paragraph_end = -1

    def scan(self) -> None:
        text = self.text
        closers: list[str] = []  # What each brace still open on this line closes with.
        line_end = argument_start = opaque_end = -1
        opaque = False  # Whether the arguments at `argument_start` are those of a command that may be inside a word.
        while token := _TOKEN.search(text, self.position):
            source = token[0]
            start, end = token.span()
            if start > line_end:
                closers.clear()
                line_end = newline if (newline := text.find("\n", start)) >= 0 else len(text)
            if source == "{":
                is_argument = start == argument_start or text[start - 1 : start] == "]"
                closers.append((OPAQUE if opaque and start == argument_start else " ") if is_argument else JOINT)
                self.put(end, " " if is_argument and start != opaque_end else closers[-1])
            elif source == "}":
                closer = closers.pop() if closers else " "
                self.put(end, closer)
                argument_start, opaque = end if closer != JOINT else -1, closer == OPAQUE
            elif source in ("$", r"\*", r"\#", r"\textasteriskcentered") and (star := _STAR.match(text, start)):
                self.put(star.end(), ("#" if source == r"\#" else "*").rjust(len(star[0])))
            elif source in _MATHS_CLOSERS:
                self.close(start, end, _MATHS_CLOSERS[source], self._paragraph_end(end))
                self.cover(OPAQUE)
            elif (inline := token[1] in _INLINE) and (escape := letters.ESCAPE.match(text, start)):
                self._letter(escape, glued=start == argument_start and text[start - 1].isalpha())
            elif inline and (joint := NOTATION.joint.match(text, start)):
                self.put(joint.end(), JOINT * len(joint[0]))
                closers += JOINT * joint[0].endswith("{")
            elif source == "&":
                self.put(end, " ")
            elif source == r"\_":
                self.put(end, padded("_", source))
            else:
                self._command(token[1] or token[2] or "", start, end)
                opaque = bool(token[1]) and self._may_be_in_word(token[1], start)
                argument_start = opaque_end = self.position

    def _may_be_in_word(self, name: str, start: int) -> bool:
        """If the command just hidden may, it is marked so for `hide_broken_words`."""
        if name in commands.WORD_BREAKS:
            return False
        text, end = self.text, self.position
        has_argument = commands.key_arguments(name) is not None or text.startswith(("{", "["), end)
        self.cover(OPAQUE if has_argument and not text.startswith("{}", end) else LETTER_MACRO)
        # TeX drops the space after a macro's name, so the word goes on.
        if not has_argument and text[start - 1 : start].isalpha() and text.startswith(" ", end):
            self.put(end + 1, LETTER_MACRO)
        return True

    def _letter(self, escape: re.Match[str], glued: bool) -> None:
        if glued:
            # In \item\v{s}gaa, a fix that began with a plain letter would become part of the command's name.
            self._hide_with(_REST_OF_WORD, *escape.span())
        else:
            self.put(escape.end(), padded(letters.decode(escape[0]), escape[0]))

    def _command(self, name: str, start: int, end: int) -> None:
        if name == "begin" and (environment := _ENVIRONMENT.match(self.text, end)):
            self._environment(environment, start)
        elif name in _TIERS:
            self._tiers(_TIERS[name], start, end)
        elif name in ("glb", "glc"):
            self.close(start, end, "//", self._paragraph_end(end))
        elif name in ("verb", "lstinline"):
            self._hide_with(_INLINE_CODE, start, end)
        elif name == "documentclass":
            self._preamble(start, end)
        elif name == "iffalse":
            self.close(start, end, r"\\(?:fi|else)\b", len(self.text))
        elif (keys := commands.key_arguments(name)) is not None:
            self._arguments(keys, start, end)
        else:
            self._hide_with(_SETTINGS, start, end)

    def _environment(self, name: re.Match[str], start: int) -> None:
        if name[2] in commands.MATHS or name[2] in commands.VERBATIM:
            limit = self._paragraph_end(start) if name[2] in commands.MATHS else len(self.text)
            self.close(start, name.end(), re.escape(rf"\end{{{name[1]}}}"), limit)
        else:
            counts = commands.ENVIRONMENT_ARGUMENTS
            self._arguments(counts.get(name[1], counts.get(name[2], 0)), start, name.end())

    def _arguments(self, count: int, start: int, end: int) -> None:
        """Hide a command with its first `count` arguments and the options among them."""
        options_only = count == 0
        while (count or options_only) and (argument := _ARGUMENT.match(self.text, end)):
            option, is_open = argument.groups()
            if is_open:
                self.reach(start, self._paragraph_end(end))
            if is_open or (options_only and not option):
                # A group that was read and left still had a say.
                self.reach(start, argument.end())
                break
            count -= not option
            end = argument.end()
        self.hide(start, end)

    def _tiers(self, count: int, start: int, end: int) -> None:
        r"""Keep the first of an example's `count` tiers. Each ends at \\ or, if there are none, with its line."""
        after = pattern(_AFTER_TIERS).search(self.text, end)
        assert after
        example = self.text[end : after.start()]
        tier_ends = re.finditer(r"\\\\" if r"\\" in example else r"(?m)[^\s.].*+$", example)
        ends = [found.end() for found in islice(tier_ends, count)]
        source_end = end + (ends[0] if ends else len(example))
        self.hide(start, end)
        self.put(source_end, mask(self.text[end:source_end])[0])
        self.hide(source_end, end + ends[-1] if len(ends) == count else after.start())
        self.reach(start, after.end())

    def _preamble(self, start: int, end: int) -> None:
        """Hide all up to the body, but for the title."""
        body = self.find(start, end, _BODY, len(self.text))
        if not body:
            self._arguments(1, start, end)
            return
        for title in pattern(rf"(?m)^ *\\title({_GROUP})").finditer(self.text, end, body.end()):
            self.hide(max(start, self.position), title.start(1))
            self.put(title.end(), mask(title[1])[0])
        self.hide(max(start, self.position), body.end())

    def _hide_with(self, sequel: str, start: int, end: int) -> None:
        """Hide from `start` to `end`, and the sequel if it follows."""
        found = pattern(sequel).match(self.text, end)
        self.hide(start, found.end() if found else end)

    def _paragraph_end(self, position: int) -> int:
        if position >= self._known_paragraph_end:
            found = _BLANK_LINE.search(self.text, position)
            self._known_paragraph_end = found.end() if found else len(self.text)
        return self._known_paragraph_end
