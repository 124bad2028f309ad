"""Which settings, dictionaries and pack apply to a document.

Invariant: a file's findings depend on where the file is, never on the working directory or the editor's workspace.
It gets the nearest hocak.toml above it and every hocak-words.txt above it. That hocak.toml wins over the editor, key
by key, because an editor also sends the defaults that nobody chose. The command line wins over both.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.errors import InputError
from hocak_lsp.project.dictionary import DICTIONARY_FILE, read_dictionaries, user_dictionary
from hocak_lsp.project.paths import absolute as absolute
from hocak_lsp.project.paths import legible
from hocak_lsp.project.settings import ENGLISH, SETTINGS_FILE, Settings, parse_settings, read_settings
from hocak_lsp.project.switches import Switches, covering, read_switches, switches_file

Stamp = tuple[int, int, int, int] | None
"""What changes when a file does. None for a file that is not there."""


class Exclusion(NamedTuple):
    state: Literal["disabled", "switched-off", "excluded"]
    reason: str
    """Why the file is not checked and what to do about it, as a clause."""


@dataclass(frozen=True, eq=False)
class Project:
    settings: Settings
    checker: Checker
    problems: tuple[str, ...]
    """What was wrong with the settings and dictionaries, for the user. Each was passed over."""
    project_dictionary: Path | None
    """Where to add a word for the project. It may not exist yet. None for an unsaved document with no workspace."""
    user_dictionary: Path
    exclude_from: Path | None
    """The folder that the `exclude` patterns start from."""
    origins: Mapping[str, str]
    """Where each setting was made."""
    asked: bool
    """Whether it has a hocak.toml or a dictionary of its own, which shows that someone wants its documents checked."""
    switches: Switches

    def excludes(self, path: Path) -> bool:
        """Whether a file is left unchecked."""
        return self.exclusion(path) is not None

    def exclusion(self, path: Path | None) -> Exclusion | None:
        """Why a file, or an unsaved document, is left unchecked."""
        if not self.settings.enabled:
            return Exclusion("disabled", f"`enabled` is false in {self.origins['enabled']}; set it to true there")
        if not path:
            return None
        # Fixing `eja → eeja` would destroy the rule.
        if path.name.lower() in (DICTIONARY_FILE, SETTINGS_FILE):
            return Exclusion("excluded", "it is one of the checker's own dictionaries or settings files")
        path = absolute(path)
        base = self.exclude_from or path.anchor
        inside = self.settings.exclude and path.is_relative_to(base)
        if inside and self._excluded(legible(path.relative_to(base).as_posix())):
            return Exclusion("excluded", f"it matches `exclude` in {self.origins['exclude']}; change that to check it")
        if entries := covering(self.switches, path):
            undo = f"switch it on again in your editor, or remove that line from {legible(switches_file())}"
            return Exclusion("switched-off", f"checking is switched off for {entries[-1]}; {undo}")
        return None

    @cached_property
    def _excluded(self) -> Callable[[str], bool]:
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(map(legible, self.settings.exclude)).match_file


class Projects:
    """Finds and remembers each document's project. Projects that agree share a checker."""

    def __init__(self, pack: Path | None = None, overrides: Mapping[str, object] | None = None) -> None:
        """`pack` and `overrides`, settings as in hocak.toml, come from the command line."""
        self._pack = pack and absolute(pack)
        self._overrides = parse_settings(overrides, "the command line", Path.cwd() if overrides else None)
        self._user_dictionary = user_dictionary()
        self._stamps: dict[Path, Stamp] = {}
        self._by_folder: dict[object, Project] = {}
        self._by_files: dict[object, Project] = {}
        self._styled: dict[object, tuple[Checker, list[str]]] = {}
        self._loaded: dict[object, tuple[list[Stamp], Checker]] = {}

    def resolve(self, path: Path | None, root: Path | None, editor_settings: object = None) -> Project:
        """The project of a file or, with no path, of an unsaved document in the workspace `root`.

        Raises InputError only if there is nothing to check with: the bundled pack, or the command line's, is bad.
        """
        key = (path and path.parent, root, repr(editor_settings))
        if key not in self._by_folder:
            root = root and absolute(root)
            self._by_folder[key] = self._locate(absolute(path).parent if path else root, root, editor_settings)
        return self._by_folder[key]

    def refresh(self) -> bool:
        """Whether a file that was read, or looked for, has changed. If so, every project is resolved anew."""
        if all(_stamp(path) == stamp for path, stamp in self._stamps.items()):
            return False
        for remembered in (self._stamps, self._by_folder, self._by_files, self._styled):
            remembered.clear()
        return True

    def _locate(self, folder: Path | None, root: Path | None, editor_settings: object) -> Project:
        above = [folder, *folder.parents] if folder else []
        settings_file = next(filter(self._watch, (parent / SETTINGS_FILE for parent in above)), None)
        dictionaries = tuple(filter(self._watch, (parent / DICTIONARY_FILE for parent in reversed(above))))
        # A word must be added where this document will look for it, so a workspace elsewhere is no use.
        homes = [root] if root in above else [file.parent for file in (*dictionaries[-1:], settings_file) if file]
        home = homes[0] if homes else folder
        key = (settings_file, dictionaries, home, root, repr(editor_settings))
        if key not in self._by_files:
            layers = [
                parse_settings(editor_settings, "editor settings", root),
                *([read_settings(settings_file)] if settings_file else []),
                self._overrides,
            ]
            settings = Settings(**{key: value for layer in layers for key, value in layer.values.items()})
            settings = replace(settings, pack=self._pack or settings.pack)
            checker, faults = self._checker(settings, dictionaries)
            switches, unread = read_switches(switches_file()) if self._watch(switches_file()) else ({}, [])
            sources = [
                "the editor's settings",
                *([legible(settings_file)] if settings_file else []),
                "the command line",
            ]
            self._by_files[key] = Project(
                settings,
                checker,
                (*(problem for layer in layers for problem in layer.problems), *faults, *unread),
                home and home / DICTIONARY_FILE,
                self._user_dictionary,
                next((layer.folder for layer in reversed(layers) if "exclude" in layer.values), None),
                {key: source for layer, source in zip(layers, sources, strict=True) for key in layer.values},
                bool(settings_file) or any(file != self._user_dictionary for file in dictionaries),
                switches,
            )
        return self._by_files[key]

    def _checker(self, settings: Settings, dictionaries: tuple[Path, ...]) -> tuple[Checker, list[str]]:
        key = (settings.pack, settings.strictness, settings.languages, settings.spelling, dictionaries)
        if key not in self._styled:
            plain, problems = self._best_usable(settings)
            style, faults = read_dictionaries([*filter(self._watch, [self._user_dictionary]), *dictionaries])
            self._styled[key] = plain.with_style(style), problems + faults
        return self._styled[key]

    def _best_usable(self, settings: Settings) -> tuple[Checker, list[str]]:
        """The checker that the settings ask for or, failing that, one without the languages or pack that they name."""
        chosen = Options(settings.strictness, settings.languages, settings.spelling)
        usual = replace(chosen, languages=tuple(name for name in chosen.languages if name == ENGLISH))
        *attempts, last = dict.fromkeys([(settings.pack, chosen), (settings.pack, usual), (self._pack, usual)])
        problems = []
        for pack, options in attempts:
            try:
                checker = self._load(pack, options)
                break
            except InputError as error:
                problems.append(f"{error} (checking without it)")
        else:
            checker = self._load(*last)
        return checker, list(dict.fromkeys(problems))

    def _load(self, pack: Path | None, options: Options) -> Checker:
        """Loading outlasts `refresh`, so that adding a word forgets nothing, unless a pack was built again."""
        folders = [Path(name) for name in (pack, *options.languages) if name and name != ENGLISH]
        stamps = [self._watch(folder) for folder in folders]
        if None in stamps:
            raise InputError(f"{folders[stamps.index(None)]}: no such pack folder")
        key = (pack, options)
        if key not in self._loaded or self._loaded[key][0] != stamps:
            self._loaded[key] = stamps, Checker(pack, options)
        return self._loaded[key][1]

    def _watch(self, path: Path) -> Stamp:
        """Called before a file is read, so that a change during the reading is seen by the next `refresh`."""
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)
        return self._stamps[path]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
