"""One schema for hocak.toml, the editor's `hocak` section and the command line.

Each source is read into a layer: the keys that it sets rightly, and a problem for each that it does not. So one
mistake costs one setting.
"""

import os
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from hocak_lsp.checking.options import Options
from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.project.paths import legible

SETTINGS_FILE = "hocak.toml"
SECTION = "hocak"
ENGLISH = defaults().secondary
MAX_BYTES = 1_000_000
MAX_KEY_PARTS = 16
MAX_LANGUAGES, MAX_PATTERNS, MAX_PATTERN = 20, 10_000, 1_000
MAX_TIERS = 200
MAX_PROBLEMS = 10

_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = rf"(?:\.{_KEY_PART}){{{MAX_KEY_PARTS}}}"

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
    tiers: tuple[str, ...] = ()
    """Glob patterns for the ELAN tiers that hold the vernacular."""
    writing_system: str = ""
    """The vernacular's, in LIFT and flextext files."""
    record: bool = False
    """Whether the quick fixes that the writer accepts are kept in a table. Only their own editor can switch it on."""


class Layer(NamedTuple):
    values: dict[str, Any]
    problems: list[str]
    folder: Path | None
    """What its paths and patterns are relative to."""
    source: str


def choices(key: str) -> tuple[str, ...]:
    """The values of a setting that is one of a few words."""
    return get_args(get_type_hints(Settings)[key])


def read_settings(path: Path) -> Layer:
    import tomllib

    source = legible(path)
    try:
        text = read_text(path, MAX_BYTES)
        # tomllib takes time and memory with the square of a key's parts.
        if text.count(".") >= MAX_KEY_PARTS and re.search(_DEEP_KEY, text):
            raise InputError(f"{source}: a key has over {MAX_KEY_PARTS} parts with dots between them")
        return parse_settings(tomllib.loads(text), source, path.parent)
    except InputError as error:
        problem = str(error)
    except (ValueError, RecursionError) as error:
        hint = "; put a path with backslashes in 'single quotes'" if re.search(r'"[^"\n]*\\', text) else ""
        problem = f"{source}: not valid TOML: {str(error)[:200]}{hint}"
    return Layer({}, [problem], path.parent, source)


def overridden(editor: Layer, origins: Mapping[str, Layer]) -> tuple[str, ...]:
    """A message for each source that wins over values chosen in the editor. A default is taken as nobody's choice."""
    lost: dict[str, list[str]] = {}
    for key, value in editor.values.items():
        if value not in (getattr(Settings(), key), origins[key].values[key]):
            lost.setdefault(origins[key].source, []).append(key)
    return tuple(
        f"{source} overrides your editor's {', '.join(keys)}; change it there" for source, keys in lost.items()
    )


def without_recording(file: Layer, editor: Layer) -> tuple[Layer, tuple[str, ...]]:
    """A hocak.toml may be someone else's, so it can forbid recording or ask for it, but never start it.

    Gives its layer, and the message that asks.
    """
    if not file.values.get("record"):
        return file, ()
    request = (
        f"{file.source} asks you to record the fixes that you choose. "
        "None is recorded unless you set `record` to true in your own editor's settings"
    )
    values = {key: value for key, value in file.values.items() if key != "record"}
    return file._replace(values=values), () if "record" in editor.values else (request,)


def is_setting(key: str) -> bool:
    return _key(key) in _READERS


def parse_settings(given: object, source: str, folder: Path | None) -> Layer:
    """Editors send the section bare or under its name, and null, "" or [] (Lua's empty table) for nothing."""
    if isinstance(given, Mapping) and SECTION in given:
        beside = {key: value for key, value in given.items() if key in _READERS}
        given = {**beside, **given[SECTION]} if isinstance(given[SECTION], Mapping) else given[SECTION] or beside
    layer = Layer({}, [], folder, source)
    if not isinstance(given, Mapping):
        if given:
            layer.problems.append(f"{source}: expected a table of settings, not {_shown(given)}")
        return layer
    for written, value in given.items():
        key = _key(written)
        if key not in _READERS:
            if key not in _CLIENT_KEYS and len(layer.problems) < MAX_PROBLEMS:
                known = [SECTION] if isinstance(value, Mapping) else []
                layer.problems.append(f"{source}: unknown setting {_shown(written)}; {hint(key, [*_READERS, *known])}")
        elif value not in (None, ""):
            try:
                layer.values[key] = _READERS[key](value, folder)
            except ValueError as error:
                layer.problems.append(f"{source}: {key} cannot be {_shown(value)}; {error}")
    return layer


def _key(written: str) -> str:
    """It may be written as its option on the command line is."""
    return written.lower().replace("-", "_")


def _shown(value: object) -> str:
    """Cut short, so that a message stays one that can be read."""
    shown = reprlib.Repr()
    shown.maxlevel, shown.maxstring = 2, 100
    return shown.repr(value)


def hint(wrong: str, right: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(wrong[:100], right, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"expected one of: {', '.join(right)}"


def _one_of(key: str) -> Callable[[object, Path | None], str]:
    def read(value: object, _: Path | None) -> str:
        word = value.strip().lower() if isinstance(value, str) else ""
        if word not in choices(key):
            raise ValueError(hint(word, choices(key)))
        return word

    return read


def _name(value: object, _: Path | None) -> str:
    """Of a spelling or a writing system. Only the pack or the file can tell whether there is such a one."""
    if not isinstance(value, str) or not value.isprintable() or len(value) > MAX_PATTERN:
        raise ValueError("expected a name")
    return value.strip().lower()


def _switch(value: object, _: Path | None) -> bool:
    if not isinstance(value, bool):
        raise ValueError("expected true or false, without quotation marks")
    return value


def _strings(value: object, most: int) -> tuple[str, ...]:
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) and "\0" not in item for item in items):
        raise ValueError("expected a list of strings")
    if len(items) > most:
        raise ValueError(f"the limit is {most:,} items")
    return tuple(item for item in items if item)


def _folder(value: object, base: Path | None) -> Path:
    if not isinstance(value, str) or "\0" in value or len(value) > MAX_PATTERN:
        raise ValueError("expected the name of a folder")
    path = (base or Path()) / os.path.expanduser(value)  # noqa: PTH111 (Path's raises for an unknown ~user)
    if not path.is_absolute():
        raise ValueError("with no workspace folder open, the path must be a full one")
    return path


def _languages(value: object, base: Path | None) -> tuple[str, ...]:
    """The main language is always on, so naming it changes nothing."""
    names = [name for name in _strings(value, MAX_LANGUAGES) if name.lower() != defaults().main]
    return tuple(dict.fromkeys(ENGLISH if name.lower() == ENGLISH else str(_folder(name, base)) for name in names))


def _patterns(value: object, _: Path | None) -> tuple[str, ...]:
    patterns = _strings(value, MAX_PATTERNS)
    if any(len(pattern) > MAX_PATTERN for pattern in patterns):
        raise ValueError(f"the limit for a pattern is {MAX_PATTERN:,} characters")
    if any(pattern.strip() == "!" for pattern in patterns):
        raise ValueError("expected a pattern after the !")
    return patterns


_READERS: dict[str, Callable[[object, Path | None], object]] = {
    "strictness": _one_of("strictness"),
    "languages": _languages,
    "spelling": _name,
    "pack": _folder,
    "severity": _one_of("severity"),
    "completion": _switch,
    "exclude": _patterns,
    "tiers": lambda value, _: _strings(value, MAX_TIERS),
    "writing_system": _name,
    "enabled": _switch,
    "record": _switch,
}
