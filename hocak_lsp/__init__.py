"""A spell checker for Ho-Chunk (Hoocąk). docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from hocak_lsp.errors import InputError

if TYPE_CHECKING:
    from hocak_lsp.checking.checker import Checker
    from hocak_lsp.checking.options import HouseStyle, Options
    from hocak_lsp.conversion.converter import convert_text
    from hocak_lsp.documents.document import Document, apply_edits

__version__ = "0.1.0"
__all__ = ["Checker", "Document", "HouseStyle", "InputError", "Options", "apply_edits", "convert_text"]


def __getattr__(name: str) -> object:
    """Imports on first use, so that `hocak-lsp --help` does not wait for numpy."""
    if name not in __all__:
        raise AttributeError(name)
    modules = (
        import_module(f"hocak_lsp.{name}")
        for name in ("checking.options", "documents.document", "conversion.converter")
    )
    return next(getattr(module, name) for module in modules if hasattr(module, name))
