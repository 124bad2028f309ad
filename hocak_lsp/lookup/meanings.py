"""What a word may mean, likeliest first.

Three things tie a word to an entry: it is the headword; a source glosses it as a form of the headword; or a likely
analysis has the headword for its stem. Entries are weighed by how often glossed text has them, in this very word above
all, and by the word before. An analysis that is doubtful, or whose affixes do not fit the entry's class, counts for
nothing. A sexual or excretory sense is given only to a bare word that can be read in no other way.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from hocak_lsp.lookup.guesses import Guesses
from hocak_lsp.lookup.readings import LIKELY, LISTED, POSSIBLE, Basis, Reading, shares
from hocak_lsp.model.model import Model
from hocak_lsp.model.word_forms import Analysis
from hocak_lsp.packs.english_terms import gist
from hocak_lsp.packs.glossary import ENDING, Lexeme
from hocak_lsp.packs.pack import NAME, Pack

_SEEN_AFTER = 5.0
"""How much likelier an entry is after a stem that glossed text has before it."""
_SURE_PARTS = 0.7
"""The share of its stem's analyses that one needs, for its parts to be shown."""


class Meanings:
    def __init__(self, pack: Pack, model: Model) -> None:
        self._pack, self._model, self._glossary, self._guesses = pack, model, pack.glossary, Guesses(pack, model)
        # Completion asks about the same words at each letter.
        self.likeliest = lru_cache(4096)(self._likeliest)

    def _likeliest(self, key: str, name: bool) -> Lexeme | None:
        """Out of context, and never a guess."""
        return next((reading.entry for reading in self.readings(key, name=name, guess=False)), None)

    def readings(self, key: str, before: str = "", *, name: bool = False, guess: bool = True) -> list[Reading]:
        """`before` is the word before. A `name` means what a source says, and not what its parts happen to."""
        if self._pack.restricted([key]):
            return []
        analyses = self._model.analyses(key)
        analysed = self._analysed(analyses)
        found = self._given(key, analysed)
        if not (name or self._is_name(key)):
            likely = [
                reading for reading in _likely(analysed, {r.entry.word for r in found}) if _is_new(reading, found)
            ]
            guessed = self._guesses.beside(key, analyses, [*found, *likely]) if guess else []
            found += [*likely, *(reading for reading in guessed if _is_new(reading, [*found, *likely]))]
        if len(found) > 1 and before:
            found = self._in_context(found, before)
        if fit := [reading for reading in found if not reading.entry.sensitive]:
            return _ranked(fit)
        other = any(analysis.stem != key and analysis.probability >= POSSIBLE for analysis in analyses)
        return [] if other else [reading for reading in found if reading.basis == Basis.HEADWORD]

    def phrases(self, keys: Sequence[str], at: int) -> list[Lexeme]:
        """The entries of several words that take in the word at this place. Their last word may be inflected."""
        return [
            entry
            for start in range(at + 1)
            for entry in self._glossary.phrases(keys[start])
            if at < start + len(words := entry.word.split()) <= len(keys) and not entry.sensitive
            if self._are_forms(keys[start : start + len(words)], words)
        ]

    def parts(self, key: str) -> Analysis | None:
        """For a word with no reading: its ending, if that is beyond doubt and what stands before it is a word."""
        best = self._model.analyse(key)
        if not best or best.probability < 1 - POSSIBLE or best.prefixes or not best.suffixes:
            return None
        hidden = self._pack.restricted([key]) or self._glossary.entries(best.stem) or self._is_name(key)
        return best if self._pack.attests(best.stem) and not hidden else None

    def _is_name(self, key: str) -> bool:
        return bool(self._pack.marks[self._pack.row(key)] & NAME)

    def _are_forms(self, keys: Sequence[str], words: Sequence[str]) -> bool:
        usual = self._pack.variants.usual_of_each
        if " ".join(words) in (entry.word for entry in self._glossary.having_form(" ".join(keys))):
            return True
        if usual(keys[:-1]) != usual(words[:-1]) or self._pack.restricted(keys):
            return False
        stems = (analysis.stem for analysis in self._model.analyses(keys[-1]) if analysis.probability >= LIKELY)
        return usual(words)[-1] in usual([keys[-1], *stems, *(e.word for e in self._glossary.having_form(keys[-1]))])

    def _given(self, key: str, analysed: Sequence[Reading]) -> list[Reading]:
        """What sources say of this very word."""
        headwords = [entry for entry in self._glossary.entries(key) if not entry.bound]
        forms = [(entry, uses or LISTED) for entry, uses in self._glossary.having_form(key).items()]
        # The builder's own entry for a stem holds for its glossed forms too, even those that have no analysis.
        stems = {entry.word for entry, _ in forms} - {reading.entry.word for reading in analysed}
        forms += [(own, 0) for stem in sorted(stems) for own in self._glossary.entries(stem) if own.first]
        found: dict[Lexeme, Reading] = {}
        for entry, weight in (*shares(headwords), *forms):
            reading = _counterpart(entry, analysed)._replace(basis=Basis.GLOSSED)
            if entry in headwords:
                # A source may list an inflected form whole, and it still has its stem and parts.
                reading = _counterpart(entry, _likely([r for r in analysed if r.analysis and r.entry.word != key]))
                own = entry.first or not reading.analysis
                reading = (
                    Reading(entry, Basis.HEADWORD, reading.analysis) if own else reading._replace(basis=Basis.GLOSSED)
                )
            reading = found.get(reading.entry, reading)
            found[reading.entry] = reading._replace(weight=reading.weight + weight)
        return list(found.values())

    def _analysed(self, analyses: Sequence[Analysis]) -> list[Reading]:
        """The entries that fit. Each analysis shares its chance among its stem's, by the glossed words of its base."""
        weights: defaultdict[Lexeme, float] = defaultdict(float)
        own: defaultdict[Lexeme, list[Analysis]] = defaultdict(list)
        for analysis in analyses:
            entries = [entry for entry in self._glossary.entries(analysis.stem) if self._fits(entry, analysis)]
            # Where the affixes are a verb's, homonyms that are known to be verbs explain them.
            if self._glossary.is_verbal(analysis) and any(entry.classes for entry in entries):
                entries = [entry for entry in entries if entry.classes or entry.first]
            odds = dict(shares(entries))
            of_stem = [Reading(entry, Basis.ANALYSED, weight=share) for entry, share in odds.items()]
            for entry, uses in self._glossary.having_base(analysis.base).items():
                fits = entry in entries or entry.word != analysis.stem
                if fits and not entry.sensitive and self._glossary.takes_ending(entry, analysis):
                    entry = _counterpart(entry, of_stem).entry
                    odds[entry] = odds.get(entry, 0) + uses
            for entry, share in odds.items():
                weights[entry] += analysis.probability * share / sum(odds.values())
                own[entry] += [analysis] * (entry in entries and self._glossary.is_of_its_class(analysis))
        return [
            Reading(entry, Basis.GUESSED if entry.bound else Basis.ANALYSED, _beyond_doubt(own[entry]), weight)
            for entry, weight in weights.items()
        ]

    def _fits(self, entry: Lexeme, analysis: Analysis) -> bool:
        """Only a verb has prefixes, or a doubled syllable that makes its base longer than its stem."""
        inflected = analysis.prefixes or len(analysis.base) > len(analysis.stem) + 1
        if entry.sensitive or entry.part_of_speech == ENDING or not self._glossary.takes_ending(entry, analysis):
            return False
        return not inflected or entry.takes_prefixes

    def _in_context(self, found: list[Reading], before: str) -> list[Reading]:
        if not any(reading.entry.after for reading in found):
            return found
        previous = self.readings(before)[:1]
        stem = previous[0].entry.word if previous else before
        classes = previous[0].entry.classes if previous else ()
        return [
            reading._replace(weight=reading.weight * self._fit_after(reading.entry, stem, classes)) for reading in found
        ]

    def _fit_after(self, entry: Lexeme, stem: str, classes: tuple[str, ...]) -> float:
        """By that very stem, and by the share of the entry's usual neighbours that are of its class."""
        alike = sum(self._classes(other) == classes for other in entry.after)
        return (alike + 1) / (len(entry.after) + 2) * (_SEEN_AFTER if stem in entry.after else 1)

    def _classes(self, stem: str) -> tuple[str, ...]:
        entries = self._glossary.entries(stem)
        return max(entries, key=lambda entry: entry.uses).classes if entries else ()


def _likely(analysed: Sequence[Reading], given: Collection[str] = ()) -> list[Reading]:
    """Those whose stem is likely or `given` by a source, whichever of its homonyms it is."""
    by_stem: defaultdict[str, float] = defaultdict(float)
    for reading in analysed:
        by_stem[reading.entry.word] += reading.weight
    return [reading for reading in analysed if by_stem[reading.entry.word] >= LIKELY or reading.entry.word in given]


def _beyond_doubt(analyses: Sequence[Analysis]) -> Analysis | None:
    """The likeliest with affixes, unless the others of the same stem outweigh it."""
    by_parts: defaultdict[object, list[Analysis]] = defaultdict(list)
    for analysis in analyses:
        by_parts[analysis.prefixes, analysis.suffixes].append(analysis)
    total = sum(analysis.probability for analysis in analyses)
    sure = (same[0] for same in by_parts.values() if sum(a.probability for a in same) >= _SURE_PARTS * total)
    return next((analysis for analysis in sure if analysis.prefixes or analysis.suffixes), None)


def _counterpart(entry: Lexeme, readings: Sequence[Reading]) -> Reading:
    """A gloss may name another stem for the same sense, such as the verb's form for "I"."""
    alike = (r for r in readings if r.entry == entry or not (entry.literal or _differ(r.entry, entry)))
    return max(alike, key=lambda r: (r.analysis is not None, r.weight), default=Reading(entry, Basis.ANALYSED))


def _is_new(reading: Reading, found: Sequence[Reading]) -> bool:
    return all(_differ(reading.entry, other.entry) for other in found)


def _differ(one: Lexeme, other: Lexeme) -> bool:
    """Homonyms differ whatever their meanings share."""
    return one != other and (one.word == other.word or gist(one.meaning).isdisjoint(gist(other.meaning)))


def _ranked(readings: list[Reading]) -> list[Reading]:
    """The builder's own entry goes before its homonyms, and before all else if it is of this very word."""
    best: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        best[reading.entry.word] = max(best[reading.entry.word], reading.weight)

    def rank(reading: Reading) -> tuple[bool, float, bool, float]:
        entry = reading.entry
        place = best[entry.word] if entry.first else reading.weight
        return entry.first and reading.basis == Basis.HEADWORD, place, entry.first, reading.weight

    return sorted(readings, key=rank, reverse=True)
