"""What reaches the user's screen: UTF-8, colour where it is wanted, and no control character from a user's text."""

import argparse
import io
import os
import re
import sys
from functools import cache, partial
from pathlib import Path
from typing import Any, NoReturn, TextIO

from hocak_lsp.errors import InputError

BOLD, DIM, RED, GREEN, YELLOW, CYAN = "1", "2", "31", "32", "33", "36"

# Controls but the tab, line separators, and the marks that reorder what is shown.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Parser(argparse.ArgumentParser):
    """Keeps the layout of examples, and quotes a wrong argument safely: it may be a file's name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, formatter_class=argparse.RawDescriptionHelpFormatter)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """With paths as a shell would give them and, for a subcommand that has no --out of its own, with that."""
        from hocak_lsp.cli import shell

        is_subcommand = self._subparsers is None
        if saves := is_subcommand and "--out" not in self._option_string_actions:
            self.add_argument("--out", type=Path, metavar="FILE", help="write what would be printed to this file")
        parsed, rest = super().parse_known_args(args, namespace)
        values = vars(parsed)
        try:
            values |= {a.dest: shell.complete_paths(a, values[a.dest]) for a in self._actions if a.dest in values}
        except InputError as error:
            self.error(str(error))
        if saves and parsed.out:
            read = [Path(name) for a in self._actions if a.metavar in shell.READ for name in values[a.dest]]
            parsed.run = partial(shell.saving, parsed.run, out=parsed.out, read=read)
        elif is_subcommand:
            parsed.run = partial(shell.printing, parsed.run)
        return parsed, rest


def prepare() -> None:
    """A pipe on Windows would otherwise get a code page that has no ą, and CRLF for every line end."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def printable(text: str) -> str:
    """With each control character spelled out, as JSON would spell it."""
    return text if text.isprintable() else _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def paint(text: str, colour: str, stream: TextIO | None = None) -> str:
    """Printable, and coloured if the stream (standard output unless given) shows colour."""
    text = printable(text)
    return f"\x1b[{colour}m{text}\x1b[0m" if _shows_colour(stream or sys.stdout) else text


def write_text(text: str) -> None:
    """A user's whole text: byte for byte into a file or pipe, and printable on a screen."""
    sys.stdout.write("\n".join(map(printable, re.split(r"\r?\n", text))) if sys.stdout.isatty() else text)


def complain(message: str) -> None:
    print(paint("hocak-lsp:", RED, sys.stderr), printable(message), file=sys.stderr)


def note(message: str) -> None:
    print(paint(message, DIM, sys.stderr), file=sys.stderr)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@cache
def _shows_colour(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True
