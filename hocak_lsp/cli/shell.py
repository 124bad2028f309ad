"""What a POSIX shell does for a command, and cmd.exe and Windows PowerShell do not, or do badly.

They pass `*.txt` and `~` on as they are, and mangle a quoted folder that ends in a backslash. PowerShell before 7.4
also garbles whatever goes through its `>`, so every subcommand has `--out`. All of it works on every system.
"""

import argparse
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from hocak_lsp.errors import InputError

Run = Callable[[argparse.Namespace], int]

READ = "PATH", "SOURCE", ("WRITTEN", "CORRECTED")
"""The metavars of the arguments that name what is to be read. Only they take wildcards."""
_WILDCARD = re.compile(r"[*?]")


def complete_paths(action: argparse.Action, value: object) -> object:
    """An argument's value, with its paths as a shell would have given them. Raises InputError for one it cannot."""
    is_read = action.metavar in READ
    if isinstance(value, list) and is_read and action.nargs in ("+", "*"):
        return [type(given)(name) for given in value for name in _matches(_as_meant(str(given)))]
    if isinstance(value, list):
        return [complete_paths(action, item) for item in value]
    if not (isinstance(value, Path) or (is_read and isinstance(value, str))):
        return value
    name, *others = _matches(meant := _as_meant(str(value))) if is_read else [_as_meant(str(value))]
    if others:
        raise InputError(f"{meant} matches {1 + len(others):,} files, but only one can be given here")
    if sys.platform == "win32" and not is_read and re.search(r'[*?"<>|:]', os.path.splitdrive(name)[1]):
        raise InputError(f'{name}: on Windows, a name cannot have any of * ? " < > | :')
    return type(value)(name)


def _as_meant(name: str) -> str:
    # PowerShell's Tab gives '.\My texts\', whose last backslash escapes the quote that was to end it.
    if sys.platform == "win32" and '"' in (name := name.removesuffix('"')):
        raise InputError(f"{name}: a quoted name must not end in a backslash; leave that out")
    return os.path.expanduser(name) if re.match(r"~($|[/\\])", name) and not os.path.lexists(name) else name  # noqa: PTH111


def _matches(name: str) -> list[str]:
    """A name that exists, or matches nothing, stands for itself. Brackets are no wildcard, as on Windows."""
    path = Path(name)
    fixed = next((n for n, part in enumerate(path.parts) if part != path.anchor and _WILDCARD.search(part)), None)
    if fixed is None or os.path.lexists(name):
        return [name]
    top, parts = Path(*path.parts[:fixed]), path.parts[fixed:]
    pattern = "/".join(part if part == "**" else re.sub(r"\*+", "*", part).replace("[", "[[]") for part in parts)
    found: Iterator[Path] = top.glob(pattern)
    if not any(part.startswith(".") for part in parts):
        found = (match for match in found if not _is_hidden(match, top))
    return [str(match) for match in sorted(found)] or [name]


def _is_hidden(path: Path, top: Path) -> bool:
    attributes = getattr(path.lstat(), "st_file_attributes", 0)
    return bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN) or any(n[0] == "." for n in path.relative_to(top).parts)


def printing(run: Run, args: argparse.Namespace) -> int:
    """Runs a subcommand. Windows calls a pipe whose reader has gone, as `more` does, an invalid argument."""
    try:
        status = run(args)
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            raise BrokenPipeError from error
        raise
    return status


def saving(run: Run, args: argparse.Namespace, out: Path, read: list[Path]) -> int:
    """Runs a subcommand, and writes what it prints to a file. `read` is the paths that it was given."""
    from hocak_lsp.files import identity, write_bytes
    from hocak_lsp.markup.kinds import OFFICE_SUFFIXES, kind_of
    from hocak_lsp.project.paths import real
    from hocak_lsp.project.projects import OWN_NAMES

    if identity(out) in map(identity, read) or {out.name.lower(), real(out).name.lower()} & {*OWN_NAMES}:
        raise InputError(f"{out}: the output would replace a file that is read; give --out another name")
    # Whoever writes `fix a.eaf --out b.eaf` hopes for a fixed copy, and with --write, for the original to stay.
    if (vars(args).get("write") or vars(args).get("track")) and read != [Path("-")]:
        raise InputError(f"{out}: the files themselves would be changed; for a fixed copy, copy the file and fix that")
    if out.suffix.lower() in OFFICE_SUFFIXES or kind_of(out.name) not in (None, "text", "markdown"):
        raise InputError(f"{out}: the output is plain text, not a document; end the name with .txt")
    printed = io.BytesIO()
    with io.TextIOWrapper(printed, "utf-8", "backslashreplace", "\n", write_through=True) as stream:
        with redirect_stdout(stream):
            status = run(args)
        if printed.tell() or status < 2:  # A run that failed outright leaves the last one's file.
            write_bytes(out, printed.getvalue())
    return status
