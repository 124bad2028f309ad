"""Which spans of a document are prose, and how to change a word without harming the markup around it.

Start reading at `prose.Prose`. Each kind has a module (see `syntax.Syntax`), imported when first needed.
"""

from hocak_lsp.markup.kinds import KINDS, kind_for, kind_of
from hocak_lsp.markup.prose import Prose
from hocak_lsp.markup.respelling import respell

__all__ = ["KINDS", "Prose", "kind_for", "kind_of", "respell"]
