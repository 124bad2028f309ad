"""Keeps a source's typos and other languages out of the senses, by keeping only those of the pack's own words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from hocak_lsp.model.language import Language
from hocak_lsp.packs.english_terms import gist
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.senses import BOUND, COGNATES, Sense
from hocak_lsp.packs.verb_roots import stem_spellings

_REAL_STEM = 1.5
"""How many words must have a stem, by their shares, for it to be more than the mis-cut of one."""


class Sifter:
    def __init__(self, measured: Measured, language: Language, senses: Sequence[Sense]) -> None:
        """`senses` are those of all sources."""
        self._measured, self._language, self._senses = measured, language, senses

    def attested(self, senses: Sequence[Sense]) -> Iterator[Sense]:
        words = self._measured.words
        for sense in senses:
            if forms := tuple(form for form in sense.forms if all(word in words for word in form[0].split())):
                yield sense._replace(forms=forms)
            elif BOUND in sense.marks or (self._is_known(sense.word) and not (sense.uses and self._is_slip(sense))):
                yield sense._replace(forms=())

    def _is_known(self, phrase: str) -> bool:
        return all(word in self._measured.words or self._stems[word] >= _REAL_STEM for word in phrase.split())

    def _is_slip(self, sense: Sense) -> bool:
        """For a gloss with no attested form: it is once at odds with the others, or misspells a commoner word."""
        others = [other for other in self._alike[self._language.bare(sense.word)] if other is not sense]
        agreeing = [other.word for other in others if not gist(other.meaning).isdisjoint(gist(sense.meaning))]
        if sense.word in agreeing:
            return False
        at_odds = sense.uses == 1 and any(o.word == sense.word and COGNATES not in o.marks for o in others)
        return at_odds or any(self._use(word) > self._use(sense.word) for word in agreeing)

    def _use(self, word: str) -> float:
        return self._stems[word] + (self._measured.words[word].weight if word in self._measured.words else 0)

    @cached_property
    def _alike(self) -> defaultdict[str, list[Sense]]:
        alike = defaultdict(list)
        for sense in self._senses:
            alike[self._language.bare(sense.word)].append(sense)
        return alike

    @cached_property
    def _stems(self) -> defaultdict[str, float]:
        """By its spelling, how many words have each."""
        support: defaultdict[str, float] = defaultdict(float)
        if induced := self._measured.induced:
            spellings = stem_spellings(induced)
            for cut in induced.cuts:
                support[spellings[cut.stem]] += cut.share
        return support
