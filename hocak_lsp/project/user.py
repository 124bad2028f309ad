"""Where the user's own files are, and how several editors can add to them at once."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hocak_lsp.files import naming, require_writable

APPLICATION = "hocak-lsp"
LOCK_SECONDS = 10


def user_folder() -> Path:
    from platformdirs import user_config_path

    # platformdirs heeds the variable on some systems only.
    chosen = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    if chosen.is_absolute():
        return chosen / APPLICATION
    usual = user_config_path(APPLICATION, False, roaming=True)
    if sys.platform == "win32":
        from hocak_lsp.project.store_python import lasting_folder

        return lasting_folder(usual, Path.home() / ".config" / APPLICATION, Path(os.environ.get("LOCALAPPDATA", usual)))
    return usual


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """One lock for all of a user's files, kept out of their projects. The system frees it if we are killed."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    with naming(path), FileLock(user_cache_path(APPLICATION, False) / "dictionaries.lock", timeout=LOCK_SECONDS):
        yield


def as_lines(lines: Iterable[str], after: str) -> str:
    """What adds these lines to a text, with the line ends that it has."""
    end = found[0] if (found := re.search(r"\r\n?|\n", after)) else "\n"
    opening = end if after and not after.endswith(("\n", "\r")) else ""
    return opening + end.join(lines) + end


def append(path: Path, data: bytes) -> None:
    """All of it or none, to a file that is made if need be."""
    require_writable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab", buffering=0) as stream:
        written = 0
        try:
            while written < len(data):
                written += stream.write(data[written:])
            os.fsync(stream.fileno())
        except OSError:
            if written:  # A full disk must not leave half a word, which would then be accepted.
                stream.truncate(stream.tell() - written)
            raise
