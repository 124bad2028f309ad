"""Makes the checker that some settings and dictionaries call for, and keeps it until one of its files changes.

A change to one project's dictionary leaves every other project the very checker that it had, so its documents are not
checked again. A new dictionary keeps the loaded packs, with all that they have worked out.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.errors import InputError
from hocak_lsp.packs import storage
from hocak_lsp.packs.layout import table_paths
from hocak_lsp.packs.pack import HOOCAK, Pack
from hocak_lsp.project.dictionary import read_dictionaries
from hocak_lsp.project.settings import ENGLISH, Settings, hint
from hocak_lsp.project.watching import Stamp, Watch

_NUMBER = re.compile(r"\d[\d,]*")


class Checkers:
    def __init__(self, watch: Watch, fallback: Path | None, open_pack: Callable[[Path], Pack]) -> None:
        """`fallback` is the pack to use when that of the settings cannot be. None is the bundled one."""
        self._watch, self._fallback, self._open_pack = watch, fallback, open_pack
        self.pack_files: set[Path] = set()
        self._loaded: dict[object, tuple[list[Stamp], Checker]] = {}
        self._failures: dict[object, str] = {}
        self._styled: dict[object, tuple[Checker, list[str]]] = {}
        self._styled_before: dict[object, tuple[Checker, list[str]]] = {}

    def checker(self, settings: Settings, dictionaries: list[Path]) -> tuple[Checker, list[str]]:
        """The checker, and the problems that were passed over to make it."""
        plain, problems = self._best_usable(settings)
        key = (plain, *((path, self._watch.look(path)) for path in dictionaries))
        if key in self._styled_before:
            self._styled[key] = self._styled_before.pop(key)
        elif key not in self._styled:
            style, faults = read_dictionaries(dictionaries, plain.orthography)
            self._styled[key] = plain.with_style(style), faults
        return self._styled[key][0], problems + self._styled[key][1]

    def age(self) -> None:
        """Called when a file has changed. What has not been asked for since the change before is let go."""
        self._styled_before, self._styled = self._styled, {}

    def _best_usable(self, settings: Settings) -> tuple[Checker, list[str]]:
        """The checker that the settings ask for or, failing that, one without their spelling, languages or pack."""
        chosen = Options(settings.strictness, settings.languages, settings.spelling)
        usual = replace(chosen, languages=tuple(name for name in chosen.languages if name == ENGLISH))
        own = Options().spelling
        tried = [(settings.pack, options) for options in (chosen, replace(chosen, spelling=own), usual)]
        tried += [(settings.pack, replace(usual, spelling=own)), (self._fallback, usual)]
        *attempts, last = dict.fromkeys([*tried, (self._fallback, replace(usual, spelling=own))])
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
        folders = [Path(name) for name in (pack, *options.languages) if name and name != ENGLISH]
        # Copying a pack over another changes its file and not its folder.
        files = [path for folder in folders for path in (folder, folder / storage.FILE)]
        self.pack_files.update(files)
        # The tables are too many to look at before each request, so an edit to one is found by polling.
        tables = [path for folder in folders for path in table_paths(folder).values()]
        watched = dict.fromkeys((*files, *tables, *(path.parent for path in tables)))
        key, stamps = (pack, options), [self._watch.look(path) for path in watched]
        if key not in self._loaded or self._loaded[key][0] != stamps:
            self._loaded.pop(key, None)
            try:
                self._loaded[key] = stamps, self._open(pack, options, folders)
            except InputError as error:
                # While a pack is being copied, its size is another at each look. That is one problem, not many.
                if _NUMBER.sub("", self._failures.get(key, "")) != _NUMBER.sub("", str(error)):
                    self._failures[key] = str(error)
                raise InputError(self._failures[key]) from error
            self._failures.pop(key, None)
        return self._loaded[key][1]

    def _open(self, pack: Path | None, options: Options, folders: list[Path]) -> Checker:
        for folder in folders:
            if not self._watch.look(folder):
                raise InputError(f"{folder}: no such pack folder")
        if options.spelling != Options().spelling:
            options = replace(options, spelling=_system(self._open_pack(pack or HOOCAK), options.spelling))
        return Checker(pack, options, open_pack=self._open_pack)


def _system(pack: Pack, name: str) -> str:
    """The pack's own name for a spelling system that text can be written in."""
    names: dict[str, str] = {own.lower(): own for own in pack.facts["systems"]}
    if name not in names:
        writable = [Options().spelling, *(own for own in names.values() if _is_writable(pack, own))]
        raise InputError(f"the {pack.language.name} pack has no spelling {name!r}; {hint(name, writable)}")
    return names[name]


def _is_writable(pack: Pack, name: str) -> bool:
    try:
        Spelling(pack, name)
    except InputError:
        return False
    return True
