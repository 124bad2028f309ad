"""A house style, as the checker applies it: the words that a user's dictionaries add, forbid or replace."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from hocak_lsp.checking.messages import Diagnosis, Diagnostician
from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.checking.results import Finding
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.lexicon import Attestation, Lexicon, compile_lexicon
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Speller
from hocak_lsp.text.orthography import unmarked
from hocak_lsp.text.tokens import WORD

HOUSE_STYLE, FORBIDDEN, SPELLING_SYSTEM = "house-style", "forbidden", "spelling-system"

_FEW = 3_000
"""A larger dictionary is indexed to one edit only, as it is indexed again whenever a word is added."""
_USES = 3.0
"""A dictionary's word is taken to be as likely as one seen in this many contexts."""


class House:
    def __init__(self, style: HouseStyle, spelling: Spelling, speller: Speller, diagnostician: Diagnostician) -> None:
        self.style, self._spelling, self._speller, self._diagnostician = style, spelling, speller, diagnostician
        self._orthography = orthography = spelling.orthography
        written = WORD.findall("\n".join([*sorted(style.accepted), *style.preferred.values()]))
        self.written = dict(zip(orthography.keys(written), written, strict=True))
        """The accepted words by key, as the dictionary has them."""
        self.preferred = dict(zip(self._keys(style.preferred), style.preferred.values(), strict=True))
        self.banned = {*self._keys(style.forbidden), *self.preferred}

    @cached_property
    def _stripped(self) -> dict[str, str]:
        """Each accepted word under what is left of it with no diacritics, or no length either."""
        marked = [key for key in self.written if not key.isascii()]
        text = "\n".join(marked)
        forms = (unmarked(text).split("\n"), self._speller.language.bare(text).split("\n")) if marked else ()
        return {form: key for each in forms for form, key in zip(each, marked, strict=True) if form not in self.written}

    def _keys(self, words: Iterable[str]) -> list[str]:
        return [key.lstrip("’") for key in self._orthography.keys(list(words))]

    def objections(self, words: Sequence[str]) -> dict[int, Diagnosis]:
        """By index, the words that it rules out, and those that are its own less their diacritics."""
        objections = {}
        for n, word in enumerate(words) if self._spelling.differs else ():
            if (written := self._spelling.write(word)) != word:
                objections[n] = Diagnosis(SPELLING_SYSTEM, f"{self._spelling.name.title()} spelling: {written}")
        for n, key in enumerate(self._orthography.keys(words)) if self.banned or self._stripped else ():
            if key in self.preferred:
                objections[n] = Diagnosis(HOUSE_STYLE, f"your dictionary prefers {self.preferred[key]}")
            elif key in self.banned:
                objections[n] = Diagnosis(FORBIDDEN, "your dictionary forbids this word")
            elif key in self._stripped:
                objections[n] = self._diagnostician.diagnose(key, self._stripped[key])
        return objections

    def replacement(self, finding: Finding) -> str | None:
        """What an objection asks for in the word's place."""
        if finding.code == SPELLING_SYSTEM:
            return self._spelling.write(finding.word)
        return self.preferred.get(self._orthography.key(finding.word))

    def accepted(self, words: Sequence[str]) -> list[str | None]:
        """For each written word, the dictionary's word that it is, with or without an ending."""
        keys = self._orthography.keys(words) if self.written else []
        found = [key if key in self.written else None for key in keys] or [None] * len(words)
        if (morphology := self._speller.morphology) and (
            rest := [n for n, key in enumerate(keys) if 0 < len(key) <= LONGEST_WORD]
        ):
            for n, stems in zip(rest, morphology.stems_of_each(Batch.of([keys[n] for n in rest])), strict=True):
                found[n] = found[n] or next((stem for stem in stems if stem in self.written), None)
        return found

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """The accepted words, indexed so that they can be suggested."""
        words = {key: Attestation(_USES) for key in self.written if 0 < len(key) <= LONGEST_WORD}
        distance = 2 if len(words) <= _FEW else 1
        return [Lexicon(compile_lexicon(words, Variants([]), self._speller.prior.sounds, distance))] if words else []
