"""The arguments that subcommands share, and the projects that they select."""

import argparse
from pathlib import Path

from hocak_lsp.cli.counter import FileCounter
from hocak_lsp.cli.terminal import complain, note
from hocak_lsp.markup import KINDS
from hocak_lsp.packs.pack import Pack
from hocak_lsp.project import Project, Projects
from hocak_lsp.project.settings import choices


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """What in the files is prose."""
    parser.add_argument("--markup", choices=KINDS, help="read everything as this (default: by its name)")
    parser.add_argument("--tier", action="append", metavar="PATTERN", help="the ELAN tiers to read, such as 'tx@*'")
    parser.add_argument("--writing-system", metavar="TAG", help="the LIFT or flextext writing system to read")


def add_words(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", type=word, metavar="WORD")


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings", "These win over hocak.toml.")
    group.add_argument("--strictness", choices=choices("strictness"), help="attested flags every word in no source")
    group.add_argument("--spelling", metavar="SYSTEM", help="which of the pack's spelling systems the text is in")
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
        overrides |= {"tiers": vars(args).get("tier"), "writing_system": vars(args).get("writing_system")}
        self.counter = FileCounter()
        self._projects = Projects(args.pack, overrides, lambda folder: Pack.open(folder, note))
        self._here = Path.cwd()
        self._problems: set[str] = set()
        self._warnings: set[str] = set()

    def project(self, path: Path | None = None) -> Project:
        """A file's project or, for words and standard input, the working directory's."""
        project = self._projects.resolve(path, self._here)
        for problem in project.problems:
            self.fail(problem)
        for notice in project.checker.house.notices:
            if notice not in self._warnings:
                self.warn(notice)
        return project

    def warn(self, problem: str) -> None:
        """For what is a failure only to some subcommands. If it turns out to be one, it is not told again."""
        self._warnings.add(problem)
        note(problem)

    def fail(self, problem: str) -> None:
        if problem not in self._problems and problem not in self._warnings:
            complain(problem)
        self._problems.add(problem)

    def status(self, otherwise: int = 0) -> int:
        return 2 if self._problems else otherwise
