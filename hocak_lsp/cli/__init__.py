"""The `hocak-lsp` command: a subcommand, or else the language server.

A subcommand is a line in COMMANDS and a module of that name here, with `configure(parser)` and `run(args) -> int`.
It finds the pack in `args.pack`, and raises InputError for what the user got wrong. Only the module that is asked for
is imported, so that neither the server nor `--help` waits for the others.
"""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from hocak_lsp import __version__
from hocak_lsp.cli import terminal
from hocak_lsp.errors import InputError

COMMANDS = {
    "check": "list the misspelled words in files and folders",
    "fix": "show the confident fixes as a diff, or apply them",
    "variants": "list the words and endings that are spelled in more than one way",
    "suggest": "rank the spellings of words",
    "explain": "say what a word means, and why it is accepted or flagged",
    "lookup": "find the words for an English meaning, or the meanings of a word",
    "forms": "list a verb's forms by person",
    "convert": "put a text into today's spelling",
    "build": "make a pack from your own texts and dictionaries",
    "export": "write the pack as a dictionary for LibreOffice and Hunspell",
}

GC_THRESHOLD = 10_000
"""A check makes many small records and few cycles. Collecting less often than by default saves 4% of its time."""

_EXAMPLES = """\
examples:
  hocak-lsp check lessons          check every document in a folder
  hocak-lsp fix --write story.txt  apply the fixes that are beyond doubt
  hocak-lsp suggest waaksik        wąąkšik, and other candidates
  hocak-lsp lookup dog             šųųk, with its meaning and sources
  hocak-lsp check --help           the options of one command

With no command, the language server starts on standard input and output."""


def main(argv: Sequence[str] | None = None) -> int:
    # Our arrays are too small to gain from threads, and starting them delays numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(GC_THRESHOLD)
    terminal.prepare()
    arguments = sys.argv[1:] if argv is None else argv
    args = _parser(arguments).parse_args(arguments)
    try:
        status: int = args.run(args)
        if args.command:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not try to write the rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        terminal.complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = terminal.Parser(
        prog="hocak-lsp",
        description="A spell checker and language server for Ho-Chunk (Hoocąk).",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"hocak-lsp {__version__}")
    parser.add_argument("--stdio", action="store_true", help="start the language server (the default)")
    # VS Code adds this. The server gets the same number in `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    _add_pack(parser, None)
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            _add_pack(command, argparse.SUPPRESS)  # A default here would undo a --pack before the subcommand.
            command.set_defaults(run=module.run)
    return parser


def _add_pack(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument("--pack", type=Path, default=default, metavar="DIR", help="use this pack, not the bundled one")


def _serve(args: argparse.Namespace) -> int:
    if sys.stdin.isatty():
        terminal.note("The language server is waiting for an editor. Ctrl+C ends it; --help lists the commands.")
    from hocak_lsp.server import serve

    return serve(args.pack)
