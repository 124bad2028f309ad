"""Which project a URI belongs to, given the editor's folders and settings."""

import os
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from pygls import uris

from hocak_lsp.packs.pack import Pack
from hocak_lsp.project import Project, Projects
from hocak_lsp.project.settings import SECTION, is_setting
from hocak_lsp.server.connection import Json

# Old versions of a file, which editors open unseen to draw a diff, and panels that are no one's writing.
_PHANTOM_SCHEMES = {"git", "gitfs", "gitlens", "fugitive", "diffview", "svn", "hg", "review", "output", "debug"}


class Workspace:
    def __init__(self, pack: Path | None, open_pack: Callable[[Path], Pack] = Pack.open) -> None:
        self.projects = Projects(pack, open_pack=open_pack)
        self.roots: dict[str, Path] = {}
        """The editor's folders, by URI."""
        self._uris: dict[Path, str] = {}
        # An editor has three ways to give settings. Where they differ on a key, the later one here wins.
        self.initial: object = None
        self.pushed: object = None
        self.pulled: dict[str | None, object] = {}
        """By the URI of a root, and under None for files outside them all."""

    def change_roots(self, added: Iterable[str], removed: Iterable[str] = ()) -> list[Path]:
        """Returns the folders that came or went. An editor that was started on one file may give that file."""
        gone = [self.roots.pop(uri) for uri in removed if uri in self.roots]
        new = {uri: path.parent if _is_file(path) else path for uri in added if (path := path_of(uri))}
        self.roots |= new
        if gone:
            self._uris = {path: uri for uri, path in self.roots.items()}
        self._uris |= {path: uri for uri, path in new.items()}
        return [*gone, *new.values()]

    def folder(self, uri: str | None) -> Path | None:
        """Where the search for a document's settings starts."""
        return path.parent if uri and (path := path_of(uri)) else next(iter(self.roots.values()), None)

    def project(self, uri: str | None) -> Project:
        path = path_of(uri) if uri else None
        root = self.root(path)
        return self.projects.resolve(path, self.roots[root] if root else None, self.settings(root))

    def root(self, path: Path | None) -> str | None:
        """A file is in the innermost root that holds it, and an unsaved document in the first."""
        if not path:
            return next(iter(self.roots), None)
        return next((self._uris[folder] for folder in path.parents if folder in self._uris), None)

    def settings(self, root: str | None) -> object:
        merged: Json = {}
        for given in (self.initial, self.pushed, self.pulled.get(root)):
            section = given.get(SECTION, given) if isinstance(given, dict) else given
            if isinstance(section, dict):
                merged |= {key: value for key, value in section.items() if not _is_anothers(key, value)}
            elif section:  # Empty settings come as null, as {} and, from Lua, as [].
                return section  # For the project to say what is wrong with it.
        return merged


def _is_file(path: Path) -> bool:
    """One that has not been saved yet is known by its suffix."""
    return not os.path.isdir(path) and bool(path.suffix or os.path.lexists(path))  # noqa: PTH112 (Path's can raise)


def _is_anothers(key: str, value: object) -> bool:
    """Eglot sends every server the sections of them all."""
    return isinstance(value, dict) and not any(map(is_setting, (key, *value)))


@lru_cache(64)
def path_of(uri: str) -> Path | None:
    """None for what is no file on this machine: an unsaved buffer, or c:/a.txt from a Windows editor to Linux."""
    path = uris.to_fs_path(uri.replace("file://localhost/", "file:///", 1).replace(";", "%3B"))
    # pygls makes a drive's letter small, and messages should have it as Windows shows it.
    return Path(path[0].upper() + path[1:]) if path and Path(path).is_absolute() else None


def name_of(uri: str) -> str:
    return str(uris.urlparse(uri)[2]).rpartition("/")[2]


def is_phantom(uri: str) -> bool:
    return uris.uri_scheme(uri) in _PHANTOM_SCHEMES or name_of(uri).endswith(".git")
