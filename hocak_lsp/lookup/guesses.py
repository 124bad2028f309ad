"""What a word may mean besides its likely analyses. Each guess is shown as one, with the word that it rests on.

A guess starts from a base, which is the word less any ending. In order of trust, the base is a headword; a headword
with other vowel marks; a known verb with prefixes; or two common words in one.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from hocak_lsp.lookup.readings import POSSIBLE, Basis, Reading, shares
from hocak_lsp.model.model import Model
from hocak_lsp.model.word_forms import Analysis
from hocak_lsp.packs.glossary import ENDING, Lexeme
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import decomposed

_SHORTEST = 4
"""Letters, a long one counting once. Shorter words too often differ in a vowel alone, or begin others."""
_COMMON = 3
"""Uses in glossed text. It is also how many times commoner a verb must be than a word that may be built on it."""
_RESPELLED = 2.0
"""The odds that a word is a noun that lacks its vowel marks, against its being a verb with prefixes."""

_Bases = Mapping[str, Analysis | None]


class Guesses:
    def __init__(self, pack: Pack, model: Model) -> None:
        self._language, self._glossary, self._model = pack.language, pack.glossary, model

    def beside(self, key: str, analyses: Sequence[Analysis], found: Sequence[Reading]) -> list[Reading]:
        """Those that are worth showing with the readings that were `found`."""
        if not found:
            stems = sorted(self._model.stems([key])[0], key=len, reverse=True)
            bases = self._bases(key, analyses)
            whole = {s: bases.get(s) for s in stems if bases.get(s) or (key.startswith(s) and self._is_long(s))}
            return (
                self._readings(whole, self._headword)
                or self._readings(bases, self._respelled)
                or self._readings(self._shortened(key, stems), self._common_headword)
                or self._readings({**bases, **whole}, self._prefixed)
                or self._readings({base: bases[base] for base in bases if key.startswith(base)}, self._compound)
            )
        guessed, best = [], max(found, key=lambda reading: reading.weight)
        if best.basis == Basis.ANALYSED and not (best.analysis and not best.analysis.prefixes):
            respelled = self._readings(self._bases(key, analyses), self._respelled, _RESPELLED)
            guessed += [reading for reading in respelled if not _is_verb(reading.entry)]
        if best.basis != Basis.GLOSSED and best.basis != Basis.HEADWORD:
            # Few sources say which verbs change their last vowel before an ending, so the morphology may not know.
            changed = dict.fromkeys(stem for stem in self._model.stems([key])[0] if not key.startswith(stem))
            guessed += [
                r for r in self._readings(changed, self._headword, POSSIBLE) if r.entry.uses and _is_verb(r.entry)
            ]
        # A prefix that has given a verb a meaning of its own may still be used for what it says.
        if _is_verb(best.entry) and not best.entry.first:
            verbs = self._readings({best.entry.word: None}, self._prefixed, 0)
            guessed += [reading for reading in verbs if reading.entry.uses > _COMMON * max(best.entry.uses, 1)]
        return guessed

    def _bases(self, key: str, analyses: Sequence[Analysis]) -> _Bases:
        """Longest first. If the word has analyses, its ending is one of theirs."""
        likely = [analysis for analysis in analyses if analysis.probability >= POSSIBLE]
        found: dict[str, Analysis | None] = {key: None}
        for base in sorted(self._model.stems([key])[0], key=len, reverse=True):
            # An ending may have changed the last letter of its base.
            same = (a for a in likely if base[:-1].startswith(a.base[:-1]) and len(base) <= len(a.base) + 1)
            if (analysis := next(same, None)) or (not likely and key.startswith(base)):
                found.setdefault(base, analysis)
        return found

    def _shortened(self, key: str, stems: Sequence[str]) -> _Bases:
        """A long vowel is often written short before an ending that begins with another: mąija, of mąą."""
        vowels = set(self._language.long)
        before_vowel = (
            s for s in stems if key.startswith(s) and s[-1] in vowels and key[len(s) : len(s) + 1] in vowels
        )
        return dict.fromkeys(stem + stem[-1] for stem in before_vowel)

    def _readings(self, bases: _Bases, guess: Callable[[str], list[Lexeme]], odds: float = 1) -> list[Reading]:
        for base, analysis in bases.items():
            if entries := [e for e in guess(base) if not analysis or self._glossary.takes_ending(e, analysis)]:
                return [Reading(entry, Basis.GUESSED, None, odds * share) for entry, share in shares(entries)]
        return []

    def _headword(self, base: str) -> list[Lexeme]:
        return _plain(self._glossary.entries(base))

    def _common_headword(self, base: str) -> list[Lexeme]:
        entries = self._headword(base)
        return entries if any(entry.uses >= _COMMON for entry in entries) else []

    def _respelled(self, base: str) -> list[Lexeme]:
        """Writers leave out the length and marks of vowels: nųwąk for nųųwąk. A longer word may have length added."""
        language, bare = self._language, self._language.bare(base)
        if len(bare) < _SHORTEST or self._glossary.entries(base):
            return []
        typed = language.long_letter.sub("", base) if len(bare) > _SHORTEST else base
        vowel = "(?:{0}[\u0300-\u036f]?){{1,2}}"
        fuller = "".join((vowel if x in language.long else "{0}").format(re.escape(decomposed(x))) for x in typed)
        others = [other for other in self._glossary.spelled_like(bare) if re.fullmatch(fuller, decomposed(other))]
        found = (e for other in others for e in (*self._glossary.having_form(other), *self._glossary.entries(other)))
        return [entry for entry in _plain(found) if self._is_long(entry.word)]

    def _prefixed(self, base: str) -> list[Lexeme]:
        verb = max(self._glossary.verbs_within(base), key=len, default="")
        return [entry for entry in _plain(self._glossary.entries(verb)) if entry.takes_prefixes]

    def _compound(self, base: str) -> list[Lexeme]:
        """A noun and the word that tells more of it, which may have lost its length: caa, deer, and xete, be big."""
        language = self._language
        for cut in reversed(range(_SHORTEST - 1, len(base) - _SHORTEST + 2)):
            firsts = [entry for entry in _plain(self._glossary.entries(base[:cut])) if self._can_lead(entry)]
            others = self._glossary.spelled_like(language.bare(rest := base[cut:])) if firsts else ()
            words = (word for word in others if rest in (word, language.long_letter.sub("", word)))
            for entry in _plain(entry for word in words for entry in self._glossary.entries(word)):
                common = entry.uses >= _COMMON or (_is_verb(entry) and (entry.uses or entry.word == rest))
                if common and not entry.person:
                    return [_joined(firsts[0], entry)]
        return []

    def _can_lead(self, entry: Lexeme) -> bool:
        """A long word is no chance beginning, even if nothing shows that it is a noun."""
        return not entry.person and (self._is_long(entry.word) or bool(entry.uses and not entry.takes_prefixes))

    def _is_long(self, word: str) -> bool:
        return len(self._language.bare(word)) >= _SHORTEST


def _is_verb(entry: Lexeme) -> bool:
    return bool(entry.classes) and entry.takes_prefixes


def _plain(entries: Iterable[Lexeme]) -> list[Lexeme]:
    """Each once, and none that is itself less than a word's meaning."""
    return [
        entry
        for entry in dict.fromkeys(entries)
        if not (entry.bound or entry.sensitive or entry.literal or entry.part_of_speech == ENDING)
    ]


def _joined(first: Lexeme, second: Lexeme) -> Lexeme:
    return Lexeme(
        f"{first.word} + {second.word}",
        " + ".join(entry.meaning.partition(";")[0] for entry in (first, second)),
        sources=tuple(dict.fromkeys(first.sources + second.sources)),
        cognates=first.cognates or second.cognates,
        literal=True,
    )
