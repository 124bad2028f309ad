"""A pack, opened: one language's speller, and what its sources say of each word."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.arrays import Arrays, Texts
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.variants import Variant, Variants
from hocak_lsp.model.speller import Speller
from hocak_lsp.model.systems import AUTO, PLAIN_TEXT, System
from hocak_lsp.packs import storage
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.layout import BUNDLED, ENGLISH, HOOCAK, NAME, RESTRICTED, SENSITIVE

if TYPE_CHECKING:
    from hocak_lsp.packs.cache import Stale
    from hocak_lsp.packs.glossary import Glossary

__all__ = ["BUNDLED", "ENGLISH", "HOOCAK", "NAME", "RESTRICTED", "SENSITIVE", "Citation", "Pack", "find_pack"]

_RECOGNISABLE = 5
"""Letters. A shorter word begins too many others."""


class Citation(NamedTuple):
    each: tuple[str, ...]
    """Where the word was seen and how often: Stories ×3, an unnamed source."""
    meaning: str

    @property
    def sources(self) -> str:
        return ", ".join(self.each)


def find_pack(folder: Path) -> "storage.Compiled | Stale":
    """A bundled pack was compiled with the package, and is up to date."""
    if folder.parent == BUNDLED:
        return storage.load_installed(folder / storage.FILE)
    from hocak_lsp.packs import cache

    return cache.find(folder)


class Pack:
    def __init__(self, facts: dict[str, Any], arrays: Arrays) -> None:
        self.facts, self.arrays = facts, arrays
        self.language = Language(**facts["language"])
        self.speller = Speller(self.language, arrays)
        self.marks = arrays["marks"]
        """A row of the lexicon: NAME, SENSITIVE and RESTRICTED."""

    @classmethod
    def open(cls, folder: Path, progress: Callable[[str], None] = lambda message: None) -> "Pack":
        """`progress` is told if the pack has to be compiled first."""
        found = find_pack(folder)
        if isinstance(found, storage.Compiled):
            return cls(*found)
        progress(found.message)
        return cls(*found.remake())

    @cached_property
    def variants(self) -> Variants:
        return Variants([Variant(*row) for row in self.facts["variants"]])

    @cached_property
    def glossary(self) -> "Glossary":
        from hocak_lsp.packs.glossary import Glossary

        return Glossary(self.arrays, self.variants)

    def row(self, key: str) -> int:
        """In the lexicon, or -1."""
        return int(self.speller.lexicon.find(Batch.of([key]).hashes)[0]) if 0 < len(key) <= LONGEST_WORD else -1

    def attests(self, key: str) -> bool:
        return bool(self.speller.lexicon.attested(self.row(key)))

    def restricted(self, keys: Sequence[str]) -> set[str]:
        """Those that are never to be offered or glossed: restricted words, their variants and their inflections."""
        if not self._restricted:
            return set()
        unknown = [key for key in keys if 0 < len(key) <= LONGEST_WORD and self.row(key) < 0]
        inflected = self.speller.morphology.inflections_of(self._restricted, unknown) if self.speller.morphology else ()
        # A made-up ending gives the word away as much as a real one does.
        longer = (k for k in unknown if any(k[:n] in self._restricted for n in range(_RECOGNISABLE, len(k))))
        return self._restricted.intersection(keys).union(inflected, longer)

    @cached_property
    def _restricted(self) -> set[str]:
        return self.marked(RESTRICTED)

    def marked(self, bits: int) -> set[str]:
        """The known words that have any of these marks."""
        return set(self.speller.lexicon.words((self.marks[:-1] & bits).nonzero()[0]).words())

    def meaning(self, key: str) -> str:
        """A headword's, short and fit for a classroom, with those of its homonyms after it. Nothing for other words."""
        entries = [entry for entry in self.glossary.entries(key) if not entry.sensitive]
        if not entries:
            return ""
        forms = {entry: uses for entry, uses in self.glossary.having_form(key).items() if not entry.sensitive}
        entries = [entry for entry in entries if entry.first] or list(dict.fromkeys([*entries, *forms]))
        entries.sort(key=lambda entry: (-forms.get(entry, 0), -entry.uses))
        if len(entries) == 1:
            return entries[0].qualified_meaning
        return "; ".join(dict.fromkeys(entry.meaning.partition(";")[0] for entry in entries))

    def system(self, name: str) -> System:
        if name not in self.facts["systems"]:
            known = ", ".join([PLAIN_TEXT, AUTO, defaults().own_spelling, *self.facts["systems"]])
            raise InputError(f"the {self.language.name} pack has no spelling system '{name}'; it has {known}")
        return System(*self.facts["systems"][name])

    def experimental_systems(self) -> set[str]:
        """A pack that names none may be older than the key, and has its systems from the bundled one."""
        return set(self.language.experimental or Pack.open(HOOCAK).language.experimental)

    def citation(self, row: int) -> Citation:
        """Empty for a row that is only a variant of an attested word."""
        [key] = self.speller.lexicon.words(np.array([row])).words()
        return Citation(tuple(filter(None, Texts("citations", self.arrays)[row].split("\t"))), self.meaning(key))
