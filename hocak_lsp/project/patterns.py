"""The `exclude` setting: patterns as in .gitignore, and paths as people paste them.

A pattern is cut into names, and `fnmatch` compares each with one name of the path. That takes time in proportion to
the two lengths multiplied, where one regular expression for the whole pattern would never finish `*a*a*a*a*a*a*a*b`.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.project.paths import absolute, comparable, real

_ANY_FOLDERS = "**"
_ESCAPE = re.compile(r"\\(.)")
_STARTS_ELSEWHERE = re.compile(r"~(/|$)|(\./)*\.\.(/|$)|[A-Za-z]:/|//")
# Between double quotes, TOML and JSON have read the \n of "drafts\notes.txt" as a line break.
_AS_TYPED = str.maketrans({"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"})


class _Rule(NamedTuple):
    names: tuple[str, ...]
    negated: bool
    folders_only: bool
    start: str
    """What its names are counted from: the base, the root of the disk, or that root with symlinks followed."""

    def depth(self, path: Sequence[str]) -> int | None:
        """How many names from the path's end its deepest match lies: 0 for the file, 1 for its folder."""
        reached = [0]
        for name in self.names:
            if name == _ANY_FOLDERS:
                reached = list(range(reached[0], len(path) + 1))
            elif not (reached := [n + 1 for n in reached if n < len(path) and _matches(path[n], name)]):
                return None
        return min((len(path) - n for n in reached if n < len(path) or not self.folders_only), default=None)


class Patterns:
    def __init__(self, patterns: Iterable[str], base: Path | None) -> None:
        """With no base, as for a file outside the editor's folders, patterns start from the root of the disk."""
        self._base = base
        self._rules = [rule for pattern in patterns for rule in _rules(pattern, base)]

    def match(self, path: Path) -> bool:
        """The last pattern that matches decides, except that letting a folder in does not let in what it holds."""
        path = absolute(path)
        base = self._base or path.anchor
        inner = path.relative_to(base).parts if path.is_relative_to(base) else None
        names = {"root": path.parts, "real": real(path).parts} | ({"base": inner} if inner else {})
        paths = {start: [comparable(name) for name in parts] for start, parts in names.items()}
        excluded: int | None = None
        for rule in self._rules:
            if rule.start in paths and (depth := rule.depth(paths[rule.start])) is not None:
                if not rule.negated:
                    excluded = depth if excluded is None else min(depth, excluded)
                elif excluded is not None and depth <= excluded:
                    excluded = None
        return excluded is not None


def _rules(pattern: str, base: Path | None) -> Iterator[_Rule]:
    """A backslash may be git's escape or Windows's separator, so it gives a rule for each reading."""
    pattern = pattern.strip("\r\n").translate(_AS_TYPED)
    if pattern.startswith("#"):
        return
    negated, text = pattern.startswith("!"), pattern.removeprefix("!")
    escaped = _ESCAPE.sub(lambda found: f"[{found[1]}]" if found[1] in "*?[ " else found[1], text)
    for reading in filter(None, dict.fromkeys([escaped.rstrip(), text.replace("\\", "/").rstrip()])):
        reading = re.sub(r"(?<=.)(/\*\*)+/$", "/", reading)
        folders_only = reading.endswith("/")
        if _is_full(reading, base):
            full = absolute((base or Path("/")) / os.path.expanduser(reading))  # noqa: PTH111
            yield _Rule(_names(full.parts), negated, folders_only, "root")
            yield _Rule(_names(real(full).parts), negated, folders_only, "real")
        else:
            anchored = "/" in reading.rstrip("/") or reading.rstrip("/") == "."
            names = [name for name in reading.split("/") if name not in ("", ".")]
            if names or anchored:
                yield _Rule(_names(names if anchored else [_ANY_FOLDERS, *names]), negated, folders_only, "base")


def _is_full(pattern: str, base: Path | None) -> bool:
    """To git, /old/notes starts from the base. It is a full path only if the disk has it and the base has not."""
    if _STARTS_ELSEWHERE.match(pattern):
        return True
    head = Path(*Path(pattern).parts[1:3])
    if not pattern.startswith("/") or len(head.parts) < 2:
        return False
    return os.path.lexists("/" / head) and not (base and os.path.lexists(base / head))


def _names(written: Sequence[str]) -> tuple[str, ...]:
    names = [comparable(name).replace("[^", "[!") for name in written]
    # At the end, ** is all that a folder holds, and not the folder.
    return (*names, "*") if names[-1:] == [_ANY_FOLDERS] else tuple(names)


def _matches(name: str, pattern: str) -> bool:
    """A pasted name such as "notes [old].txt" means itself."""
    return name == pattern or fnmatchcase(name, pattern)
