"""Which settings, dictionaries and pack apply to a document.

Invariant: a file's findings depend on where the file is, never on the working directory or the editor's workspace.
It gets the nearest hocak.toml above it and every hocak-words.txt above it. That hocak.toml wins over the editor, key
by key, because an editor also sends the defaults that nobody chose. The command line wins over both.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from hocak_lsp.checking.checker import Checker
from hocak_lsp.files import identity
from hocak_lsp.packs.pack import Pack
from hocak_lsp.project.checkers import Checkers
from hocak_lsp.project.dictionary import DICTIONARY_FILE, user_dictionary
from hocak_lsp.project.paths import absolute, legible, real
from hocak_lsp.project.settings import (
    SETTINGS_FILE,
    Layer,
    Settings,
    overridden,
    parse_settings,
    read_settings,
    without_recording,
)
from hocak_lsp.project.switches import Switches, covering, read_switches, switches_file
from hocak_lsp.project.watching import Watch

if TYPE_CHECKING:
    from hocak_lsp.project.patterns import Patterns

CORRECTIONS_FILE = "hocak-corrections.csv"
PROJECT_NAMES = (DICTIONARY_FILE, SETTINGS_FILE)
"""The files that make a folder a project."""
OWN_NAMES = (*PROJECT_NAMES, *(CORRECTIONS_FILE.replace(".csv", suffix) for suffix in (".csv", ".tsv", ".txt")))
"""The files that are never checked or fixed. A spreadsheet may save the table of corrections under another suffix."""
POLLED = 400
"""How many files one poll looks at. Each folder at or above a document counts for two."""


class Exclusion(NamedTuple):
    state: Literal["disabled", "switched-off", "excluded"]
    reason: str
    """Why the file is not checked and what to do about it, as a clause."""


# Fixing `eja → eeja` would destroy the rule.
OWN_FILE = Exclusion("excluded", "it is one of the checker's own dictionaries, tables or settings files")


@dataclass(frozen=True, eq=False)
class Project:
    settings: Settings
    checker: Checker
    problems: tuple[str, ...]
    """What was wrong with the settings and dictionaries, for the user. Each was passed over."""
    notices: tuple[str, ...]
    """Which settings and rules have no effect. Nothing is wrong, but the user would wonder."""
    asked: bool
    """Whether it has a hocak.toml or a dictionary of its own, which shows that someone wants its documents checked."""
    project_dictionary: Path | None
    """Where to add a word for the project. It may not exist yet. None for an unsaved document with no workspace."""
    user_dictionary: Path
    corrections: Path
    """Where accepted fixes are recorded. For a document in no project or workspace, that is with the user's files."""
    origins: Mapping[str, Layer]
    """Where each setting was made."""
    own_files: frozenset[object]
    """The identities of its dictionaries and settings files, which links may give other names."""
    switches: Switches

    def excludes(self, path: Path) -> bool:
        """Whether a file is left unchecked."""
        return self.exclusion(path) is not None

    def exclusion(self, path: Path | None) -> Exclusion | None:
        """Why a file, or an unsaved document, is left unchecked."""
        if not self.settings.enabled:
            return Exclusion("disabled", f"`enabled` is false in {self.origins['enabled'].source}; set it to true")
        if not path:
            return None
        if path.name.lower() in OWN_NAMES or real(path).name.lower() in OWN_NAMES or identity(path) in self.own_files:
            return OWN_FILE
        if self.settings.exclude and self._patterns.match(path):
            source = self.origins["exclude"].source
            return Exclusion("excluded", f"it matches `exclude` in {source}; change that to have it checked")
        if entries := covering(self.switches, path):
            undo = f"switch it on again in your editor, or remove that line from {legible(switches_file())}"
            return Exclusion("switched-off", f"checking is switched off for {legible(entries[-1])}; {undo}")
        return None

    @cached_property
    def _patterns(self) -> "Patterns":
        from hocak_lsp.project.patterns import Patterns

        return Patterns(self.settings.exclude, self.origins["exclude"].folder)


class Projects:
    """Finds and remembers each document's project. Projects that agree share a checker."""

    def __init__(
        self,
        pack: Path | None = None,
        overrides: Mapping[str, object] | None = None,
        open_pack: Callable[[Path], Pack] = Pack.open,
    ) -> None:
        """`pack` and `overrides`, settings as in hocak.toml, come from the command line."""
        self._overrides = parse_settings(overrides, "the command line", Path.cwd() if overrides else None)
        if pack:
            self._overrides.values["pack"] = absolute(pack)
        self._user_dictionary, self._switches_file = user_dictionary(), switches_file()
        self._watch = Watch()
        self._checkers = Checkers(self._watch, pack and absolute(pack), open_pack)
        self._by_folder: dict[object, Project] = {}
        self._by_files: dict[object, Project] = {}
        self._layers: dict[Path, Layer] = {}
        self._switches: tuple[Switches, list[str]] | None = None

    def resolve(self, path: Path | None, root: Path | None, editor_settings: object = None) -> Project:
        """The project of a file or, with no path, of an unsaved document in the workspace `root`.

        Raises InputError only if there is nothing to check with: the bundled pack, or the command line's, is bad.
        """
        key = (path and path.parent, root, repr(editor_settings))
        if key not in self._by_folder:
            root = root and absolute(root)
            self._by_folder[key] = self._locate(absolute(path).parent if path else root, root, editor_settings)
        return self._by_folder[key]

    def refresh(self, folders: Iterable[Path] | None = None) -> bool:
        """Whether a file that was read, or looked for, has changed. If so, every project is resolved anew.

        With `folders`, only the files that bear on those are looked at, however many other folders are in use.
        """
        return self._refresh(None if folders is None else [file for folder in folders for file in _above(folder)])

    def poll(self) -> bool:
        """As `refresh`, at a cost that has a limit: with very many folders in use, each call looks at the next few."""
        return self._refresh(self._watch.in_turn(POLLED))

    def _refresh(self, files: list[Path] | None) -> bool:
        shared = [self._user_dictionary, self._switches_file, *self._checkers.pack_files]
        if not self._watch.changed(None if files is None else {*files, *shared}):
            return False
        for remembered in (self._watch, self._by_folder, self._by_files, self._layers):
            remembered.clear()
        self._switches = None
        self._checkers.age()
        return True

    def _locate(self, folder: Path | None, root: Path | None, editor_settings: object) -> Project:
        files = tuple(filter(self._watch.look, _above(folder))) if folder else ()
        # A word must be added where this document will look for it, so a workspace elsewhere is no use.
        if folder and root and folder.is_relative_to(root):
            home: Path | None = root
        else:
            nearest = (file.parent for name in PROJECT_NAMES for file in reversed(files) if file.name == name)
            home = next(nearest, folder)
        key = (files, home, root, repr(editor_settings))
        if key not in self._by_files:
            self._by_files[key] = self._assemble(files, home, parse_settings(editor_settings, "editor settings", root))
        return self._by_files[key]

    def _assemble(self, files: tuple[Path, ...], home: Path | None, editor: Layer) -> Project:
        files = tuple(file for file in files if file != self._user_dictionary)
        layers, requests = [editor, self._overrides], tuple[str, ...]()
        if nearest := [file for file in files if file.name == SETTINGS_FILE]:
            layer, requests = without_recording(self._layer(nearest[-1]), editor)
            layers.insert(1, layer)
        origins = {key: layer for layer in layers for key in layer.values}
        settings = Settings(**{key: layer.values[key] for key, layer in origins.items()})
        mine = list(filter(self._watch.look, [self._user_dictionary]))
        checker, faults = self._checkers.checker(settings, mine + [f for f in files if f.name == DICTIONARY_FILE])
        if self._switches is None:
            self._watch.look(self._switches_file)
            self._switches = read_switches(self._switches_file)
        switches, unread = self._switches
        in_project = bool(files) or home == editor.folder
        return Project(
            settings,
            checker,
            problems=(*(problem for layer in layers for problem in layer.problems), *faults, *unread),
            notices=(*overridden(editor, origins), *requests, *checker.house.notices),
            asked=bool(files),
            project_dictionary=home and home / DICTIONARY_FILE,
            user_dictionary=self._user_dictionary,
            corrections=(home if home and in_project else self._user_dictionary.parent) / CORRECTIONS_FILE,
            origins=origins,
            own_files=frozenset(map(identity, [*files, *mine, self._switches_file])),
            switches=switches,
        )

    def _layer(self, file: Path) -> Layer:
        if file not in self._layers:
            self._layers[file] = read_settings(file)
        return self._layers[file]


@lru_cache(64)
def _above(folder: Path) -> tuple[Path, ...]:
    """Every place where a dictionary or settings file would bear on this folder, the furthest first."""
    folder = absolute(folder)
    return tuple(parent / name for parent in (*reversed(folder.parents), folder) for name in PROJECT_NAMES)
