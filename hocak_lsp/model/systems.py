"""The spelling systems, as packs and features know them. It loads no model until one is decoded."""

from typing import TYPE_CHECKING

from hocak_lsp.model.system_table import SystemTable

if TYPE_CHECKING:
    from hocak_lsp.model.speller import Speller
    from hocak_lsp.model.writer import Writer

PLAIN_TEXT, AUTO = "plain", "auto"
"""The systems that need no table: no diacritics, and whichever is likeliest."""


class System(SystemTable):
    def writer(self, speller: "Speller", name: str) -> "Writer":
        """For a system with confusions. It has learned from the pack's reviews of text in the system so named."""
        from hocak_lsp.model.writer import Writer

        return Writer(self, speller, name)
