"""One schema for hocak.toml, the editor's `hocak` section and the command line.

Each source is read into a layer: the keys that it sets rightly, and a problem for each that it does not. So one
mistake costs one setting.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from hocak_lsp.checking.options import Options
from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text

SETTINGS_FILE = "hocak.toml"
SECTION = "hocak"
ENGLISH = "en"
MAX_BYTES = 1_000_000

# The editor's section also holds what only its client reads: how to start and trace the server.
_CLIENT_KEYS = {"server", "trace"}


@dataclass(frozen=True)
class Settings(Options):
    enabled: bool = True
    pack: Path | None = None
    severity: Literal["error", "warning", "information", "hint"] = "warning"
    completion: bool = True
    exclude: tuple[str, ...] = ()
    """Patterns as in .gitignore, for files that are never checked."""


class Layer(NamedTuple):
    values: dict[str, Any]
    problems: list[str]
    folder: Path | None
    """What its paths and patterns are relative to."""


def choices(key: str) -> tuple[str, ...]:
    """The values of a setting that is one of a few words."""
    return get_args(get_type_hints(Settings)[key])


def read_settings(path: Path) -> Layer:
    import tomllib

    try:
        return parse_settings(tomllib.loads(read_text(path, MAX_BYTES)), str(path), path.parent)
    except InputError as error:
        problem = str(error)
    except (ValueError, RecursionError) as error:
        problem = f"{path}: not valid TOML: {error}"
    return Layer({}, [problem], path.parent)


def parse_settings(given: object, source: str, folder: Path | None) -> Layer:
    """Editors send the section bare or under its name, and null, "" or [] (Lua's empty table) for nothing."""
    if isinstance(given, Mapping) and SECTION in given:
        beside = {key: value for key, value in given.items() if key in _READERS}
        given = {**beside, **given[SECTION]} if isinstance(given[SECTION], Mapping) else given[SECTION] or beside
    layer = Layer({}, [], folder)
    if not isinstance(given, Mapping):
        if given:
            layer.problems.append(f"{source}: expected a table of settings, not {given!r}")
        return layer
    for written, value in given.items():
        key = written.lower()
        if key not in _READERS:
            if key not in _CLIENT_KEYS:
                known = [SECTION] if isinstance(value, Mapping) else []
                layer.problems.append(f"{source}: unknown setting {written!r}; {_hint(key, [*_READERS, *known])}")
        elif value not in (None, ""):
            try:
                layer.values[key] = _READERS[key](value, folder)
            except (ValueError, re.error) as error:
                layer.problems.append(f"{source}: {key} cannot be {value!r}; {error}")
    return layer


def _hint(wrong: str, right: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(wrong, right, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"expected one of: {', '.join(right)}"


def _one_of(key: str) -> Callable[[object, Path | None], str]:
    def read(value: object, _: Path | None) -> str:
        word = str(value).strip().lower()
        if word not in choices(key):
            raise ValueError(_hint(word, choices(key)))
        return word

    return read


def _switch(value: object, _: Path | None) -> bool:
    if not isinstance(value, bool):
        raise ValueError("expected true or false, without quotation marks")
    return value


def _strings(value: object) -> tuple[str, ...]:
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise ValueError("expected a list of strings")
    return tuple(item for item in items if item)


def _folder(value: object, base: Path | None) -> Path:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("expected the name of a folder")
    path = (base or Path()) / os.path.expanduser(value)  # noqa: PTH111 (Path's raises for an unknown ~user)
    if not path.is_absolute():
        raise ValueError("with no workspace folder open, the path must be a full one")
    return path


def _languages(value: object, base: Path | None) -> tuple[str, ...]:
    """Hoocąk (win) is always on, so naming it changes nothing."""
    names = [name for name in _strings(value) if name.lower() != "win"]
    return tuple(dict.fromkeys(ENGLISH if name.lower() == ENGLISH else str(_folder(name, base)) for name in names))


def _patterns(value: object, _: Path | None) -> tuple[str, ...]:
    if patterns := _strings(value):
        from pathspec import GitIgnoreSpec

        GitIgnoreSpec.from_lines(patterns)  # Raises an error for a pattern that means nothing.
    return patterns


_READERS: dict[str, Callable[[object, Path | None], object]] = {
    "strictness": _one_of("strictness"),
    "languages": _languages,
    "spelling": _one_of("spelling"),
    "pack": _folder,
    "severity": _one_of("severity"),
    "completion": _switch,
    "exclude": _patterns,
    "enabled": _switch,
}
