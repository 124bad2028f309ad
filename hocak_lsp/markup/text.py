"""Plain text: all but templates and quoted code is prose, and every line stands alone."""

from hocak_lsp.markup.syntax import FRESH, Notation
from hocak_lsp.markup.templates import hide_templates

NOTATION = Notation()


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    return hide_templates(text), bytearray([FRESH]) * (text.count("\n") + 1)
