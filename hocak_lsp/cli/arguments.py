"""The arguments that subcommands share, and the projects that they select."""

import argparse
from pathlib import Path

from hocak_lsp.cli.terminal import complain, note
from hocak_lsp.markup import KINDS
from hocak_lsp.packs.pack import Pack
from hocak_lsp.project import Project, Projects
from hocak_lsp.project.settings import choices


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    parser.add_argument("--markup", choices=KINDS, help="read everything as this (default: by its name)")


def add_words(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", type=word, metavar="WORD")


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings", "These win over hocak.toml.")
    group.add_argument("--strictness", choices=choices("strictness"), help="attested flags every word in no source")
    group.add_argument("--spelling", choices=choices("spelling"), help="the spelling system of the text")
    group.add_argument(
        "--languages",
        type=_languages,
        metavar="LIST",
        help="the languages mixed in, with commas between: en (the default), folders of packs, or none",
    )


def word(argument: str) -> str:
    """In an ASCII locale, ą arrives as escaped bytes. Those that are not UTF-8 raise an error that argparse reports."""
    return " ".join(argument.encode(errors="surrogateescape").decode().split())


def _languages(argument: str) -> list[str]:
    return [] if argument == "none" else [name.strip() for name in argument.split(",")]


class Run:
    """One run of a subcommand. It goes on past a problem, tells each once, and remembers to end with status 2."""

    def __init__(self, args: argparse.Namespace) -> None:
        overrides = {"strictness": args.strictness, "spelling": args.spelling, "languages": args.languages}
        self._projects = Projects(args.pack, overrides, lambda folder: Pack.open(folder, note))
        self._here = Path.cwd()
        self._problems: set[str] = set()

    def project(self, path: Path | None = None) -> Project:
        """A file's project or, for words and standard input, the working directory's."""
        project = self._projects.resolve(path, self._here)
        for problem in project.problems:
            self.fail(problem)
        return project

    def fail(self, problem: str) -> None:
        if problem not in self._problems:
            self._problems.add(problem)
            complain(problem)

    def status(self, otherwise: int = 0) -> int:
        return 2 if self._problems else otherwise
