"""The user's cache folder. Anything in it may be deleted at any time."""

import os
from contextlib import suppress
from pathlib import Path


def user_folder(name: str) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("hocak-lsp", appauthor=False) / name


def make_room(folder: Path, kept: int) -> None:
    """Creates the folder, closed to other users, and deletes its oldest files so that one more makes `kept`."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Windows keeps a file that is in use, and another process may be deleting too.
    with suppress(PermissionError, FileNotFoundError):
        for old in sorted(folder.iterdir(), key=os.path.getmtime)[: 1 - kept]:
            old.unlink()
