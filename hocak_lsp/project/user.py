"""Where the user's own files are, and the lock that lets several editors change them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hocak_lsp.files import naming

APPLICATION = "hocak-lsp"
LOCK_SECONDS = 10


def user_folder() -> Path:
    from platformdirs import user_config_path

    # platformdirs heeds the variable on some systems only.
    chosen = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return chosen / APPLICATION if chosen.is_absolute() else user_config_path(APPLICATION, False, roaming=True)


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """One lock for all of a user's files, kept out of their projects. The system frees it if we are killed."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    with naming(path), FileLock(user_cache_path(APPLICATION, False) / "dictionaries.lock", timeout=LOCK_SECONDS):
        yield
