"""Where a word divides into a base and suffixes: what tells an inflected form from a word that only looks like one."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from hocak_lsp.model.word_forms import Analysis, WordForms
from hocak_lsp.packs.glossary import ENDING
from hocak_lsp.packs.pack import Pack

DISTINCTIVE = 4
"""So many letters are seldom part of another word by chance."""
_SHORTEST_BASE, _MOST_ANALYSES, _REMEMBERED = 3, 8, 4096


class Base(NamedTuple):
    """A beginning of a word that a well-formed ending follows, or the whole word."""

    written: str
    plain: str
    """With what the ending did to it undone: wąąk for the wąąg of wąągra."""


def boundaries(analysis: Analysis) -> list[int]:
    """How many letters there are up to the end of the base, and of each suffix."""
    return list(accumulate((len(suffix.form) for suffix in analysis.suffixes), initial=len(analysis.base)))


def mostly(analyses: Sequence[Analysis], test: Callable[[Analysis], bool]) -> bool:
    """Whether those that pass are likelier than the rest."""
    return sum(analysis.probability * (1 if test(analysis) else -1) for analysis in analyses) > 0


class Grammar:
    def __init__(self, pack: Pack, model: WordForms, sample: Sequence[str]) -> None:
        """Endings are tried out on a `sample` of the pack's words."""
        self.pack, self.model, self._sample = pack, model, sample
        # One rule after another asks about the same word.
        self.analyses, self.cuts = lru_cache(_REMEMBERED)(self._analyses), lru_cache(_REMEMBERED)(self._cuts)
        self.hosts = cache(self._hosts)

    @cached_property
    def has_endings(self) -> bool:
        """False for a pack with no grammar tables."""
        return any(self.model.stems(self._sample))

    def _hosts(self, ending: str) -> set[str]:
        """The words of the sample that it may follow. There are none if the grammar has no such ending."""
        stems = self.model.stems([word + ending for word in self._sample])
        return {word for word, own in zip(self._sample, stems, strict=True) if word in own}

    def is_headword(self, key: str) -> bool:
        """Whether a source lists it as a word of its own."""
        return any(entry.part_of_speech != ENDING and not entry.bound for entry in self.pack.glossary.entries(key))

    def bases(self, keys: Sequence[str]) -> list[list[Base]]:
        """Of each word, the longest first."""
        found = []
        for key, stems in zip(keys, self.model.stems(keys), strict=True):
            bases: list[Base] = []
            for stem in stems:
                bases.append(Base(stem if key.startswith(stem) else bases[-1].written, stem))
            found.append(list(dict.fromkeys([Base(key, key), *sorted(bases, key=lambda base: -len(base.written))])))
        return found

    def _analyses(self, key: str, most: int = _MOST_ANALYSES) -> list[Analysis]:
        """Best first. A word list has inflected forms too, so a word is no stem just for being in one."""
        found = self.model.analyses(key, most)
        listed = [each for each in found if each.stem == key and not each.guess]
        if not listed or any(each.meaning for each in listed) or self.is_headword(key):
            return found
        divided = [each for each in found if each.stem != key and not each.guess and len(each.base) >= _SHORTEST_BASE]
        total = sum(each.probability for each in divided)
        shared = [each._replace(probability=each.probability / total) for each in divided]
        return shared or [each._replace(guess=True) if each.stem == key else each for each in found]

    def _cuts(self, key: str) -> set[int]:
        """The lengths of its beginnings that a well-formed ending follows."""
        return {len(stem) for stem in self.model.stems([key])[0] if key.startswith(stem)}
