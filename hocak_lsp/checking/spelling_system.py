"""The spelling system that a writer is checked in, where it differs from the pack's own letter for letter."""

import re

from hocak_lsp.errors import InputError
from hocak_lsp.model.model import System
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import APOSTROPHE, composed


class Spelling:
    def __init__(self, pack: Pack, name: str) -> None:
        self.name, language = name, pack.language
        system = System() if name == defaults().own_spelling else pack.system(name)
        rules = system.rules
        if system.confusions or len(set(rules.values())) < len(rules):
            raise InputError(f"the {name} spelling loses information, so text cannot be put into it")
        self._written = {
            case(composed(modern).replace(APOSTROPHE, language.apostrophe)): case(composed(written))
            for written, modern in rules.items()
            for case in (str.lower, str.capitalize, str.upper)
        }
        self._modern = re.compile("|".join(map(re.escape, self._written)))
        self.orthography = language.orthography_with(rules)
        if self.orthography.is_ambiguous:
            from hocak_lsp.checking.edges import finder_of_words

            self.orthography.word = finder_of_words(pack, self.orthography)
        self.differs = bool(rules)

    def write(self, text: str) -> str:
        """Text in the pack's own spelling, in this one."""
        if not self.differs:
            return text
        changed, count = self._modern.subn(lambda found: self._written[found[0]], composed(text))
        return changed if count else text
