"""The forms in which paths are compared."""

import os
from pathlib import Path

from hocak_lsp.text.orthography import composed


def absolute(path: Path) -> Path:
    """Without `..`, but with its symlinks, as an editor names a file."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def real(path: Path) -> Path:
    """Without its symlinks. A name that no file can have, as with a NUL character or Windows's CON, stays as it is."""
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError):
        return path


def legible(name: Path | str) -> str:
    """People type ą as one character. In a file's name, macOS has it as two, and an ASCII locale as escaped bytes."""
    return composed(str(name).encode(errors="surrogateescape").decode(errors="replace"))


def comparable(name: Path | str) -> str:
    return os.path.normcase(legible(name))
