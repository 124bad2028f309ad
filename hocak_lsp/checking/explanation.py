"""What a learner is told of a word, a statement a line: its meanings, its parts in their order, and its sources."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hocak_lsp.checking.tokens import SPACE, Tokens
from hocak_lsp.lookup.forms import short_forms
from hocak_lsp.lookup.meanings import Meanings
from hocak_lsp.lookup.readings import Basis, Reading
from hocak_lsp.lookup.wording import describe
from hocak_lsp.model.model import Model
from hocak_lsp.model.word_forms import Analysis, Part
from hocak_lsp.packs.english_terms import gist
from hocak_lsp.packs.glossary import GRAMMAR
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import Orthography

_MOST_READINGS = 6
_REACH = 3
"""Words on each side that may make a phrase with it."""
_SHAPES = {"prefix": "{}-", "infix": "‹{}›", "suffix": "-{}"}


class Word(NamedTuple):
    """A word among its neighbours, as keys."""

    keys: Sequence[str]
    at: int = 0
    name: bool = False
    """It has a capital inside a sentence."""

    @property
    def key(self) -> str:
        return self.keys[self.at]


def word_among(tokens: Tokens, at: int, orthography: Orthography) -> Word:
    """With the neighbours that only spaces part it from."""
    first, last = at, at + 1
    while first > max(0, at - _REACH) and tokens.after[first] == SPACE:
        first -= 1
    while last < min(len(tokens.words), at + 1 + _REACH) and tokens.after[last] == SPACE:
        last += 1
    # In a heading, every word may have a capital.
    name = at > first and tokens.words[at][0].isupper() and any(word.islower() for word in tokens.words[first:last])
    return Word(orthography.keys(tokens.words[first:last]), at - first, name)


class Explainer:
    def __init__(self, pack: Pack, model: Model, write: Callable[[str], str]) -> None:
        """`write` puts words into the writer's spelling system."""
        self._pack, self._model, self._write, self._meanings = pack, model, write, Meanings(pack, model)

    def account(self, word: Word, own: str = "") -> list[str]:
        """`own` is the word as the user's dictionary has it, if it does."""
        key, before = word.key, word.keys[word.at - 1] if word.at else ""
        readings = self._meanings.readings(key, before, name=word.name)[:_MOST_READINGS]
        phrases = self._meanings.phrases(word.keys, word.at)
        lines = list(self._meaning_lines(key, readings))
        lines += (f"Together, {self._write(entry.word)} can mean: {describe(entry)}" for entry in phrases)
        if not lines:
            withheld = self._pack.restricted([key])
            lines.append("Meaning: not given out" if withheld else "Meaning: not known from the sources")
        if readings and readings[0].analysis:
            lines.append(f"Likely parts: {self._parts(readings[0].analysis, readings[0].entry.meaning)}")
        elif not (readings or word.name or own) and (analysis := self._meanings.parts(key)):
            lines.append(f"A guess at its parts: {self._parts(analysis, '')}")
        lines += self._forms(readings[0]) if readings else ()
        cited = [title for entry in (*(reading.entry for reading in readings), *phrases) for title in entry.sources]
        return [*lines, *self._standing(key, own), *self._sources(key, cited)]

    def as_written(self, key: str) -> list[str]:
        """For a flagged word. Prefixes are just what a beginner gets wrong, so nothing is read into them."""
        return [
            f"As it is written: {describe(entry)}" + f", from {self._write(entry.word)}" * (entry.word != key)
            for entry, basis, analysis, _ in self._meanings.readings(key)[:1]
            if not entry.sensitive and (basis == Basis.HEADWORD or (analysis and not analysis.prefixes))
        ]

    def briefly(self, keys: Sequence[str]) -> list[str]:
        """A line for each of these words that has a meaning."""
        best = (self._meanings.readings(key, before)[:1] for before, key in pairwise(["", *keys]))
        return [
            f"{self._write(key)}: {describe(reading.entry)}"
            for key, readings in zip(keys, best, strict=True)
            for reading in readings
            if reading.basis != Basis.GUESSED and not reading.entry.sensitive
        ]

    def is_sensitive(self, key: str) -> bool:
        return any(reading.entry.sensitive for reading in self._meanings.readings(key))

    def _forms(self, reading: Reading) -> list[str]:
        """Homonyms may be conjugated differently, so of those only the one that the morphology knows has forms."""
        entry = reading.entry
        if (
            reading.basis == Basis.GUESSED
            or not entry.takes_prefixes
            or not (entry.classes or GRAMMAR in entry.sources)
        ):
            return []
        verbs = sorted(self._model.verbs(entry.word), key=lambda verb: not verb.established)
        alone = self._pack.glossary.entries(entry.word) == [entry]
        if not verbs or not ((alone and verbs[0].stem == entry.word) or gist(verbs[0].meaning) & gist(entry.meaning)):
            return []
        return [f"Forms: {short}"] if (short := short_forms(self._pack, self._model, entry.word, self._write)) else []

    def _meaning_lines(self, key: str, readings: Sequence[Reading]) -> Iterator[str]:
        for n, (entry, basis, *_) in enumerate(readings):
            word = self._write(entry.word)
            if basis == Basis.GUESSED:
                label, origin = "Perhaps", f", if it is from {word}"
            else:
                label = "Likely meaning" if basis == Basis.ANALYSED else "Meaning"
                origin = f", from {word}" * (basis != Basis.HEADWORD and entry.word != key)
            yield f"{'Or' if n else label}: {describe(entry)}{origin}"

    def _parts(self, analysis: Analysis, meaning: str) -> str:
        """hi‹ra›peres “know” with ‹ra› “you” inside + -šąną “statement”"""
        shown: list[str] = []
        for in_stem, group in groupby(analysis.parts, lambda part: part.role in ("stem", "infix")):
            parts = [part for part in group if part.form]
            if not in_stem:
                shown += map(self._glossed, parts)
                continue
            infixes = " and ".join(self._glossed(part) for part in parts if part.role == "infix")
            stem = _quoting("".join(map(self._spelled, parts)), meaning.partition(";")[0])
            shown.append(stem + f" with {infixes} inside" * bool(infixes))
        return " + ".join(shown)

    def _spelled(self, part: Part) -> str:
        return _SHAPES.get(part.role, "{}").format(self._write(part.form))

    def _glossed(self, part: Part) -> str:
        return _quoting(self._spelled(part), part.meaning)

    def _standing(self, key: str, own: str) -> list[str]:
        if own:
            return [f"In your dictionary: {own}"]
        if (row := self._pack.row(key)) < 0:
            return ["Unattested: no source has this form"]
        if self._pack.attests(key):
            return []
        attested = map(self._write, self._model.attested_variants(row))
        return [f"Unattested as written, but a variant spelling of {', '.join(attested)}"]

    def _sources(self, key: str, of_meanings: Sequence[str]) -> list[str]:
        """Each once, with how often it has the word. Those that give the meanings come first."""
        row = self._pack.row(key)
        counted = {cited.partition(" ×")[0]: cited for cited in (self._pack.citation(row).each if row >= 0 else ())}
        meaning = ", ".join(counted.pop(title, title) for title in dict.fromkeys(of_meanings))
        groups = [text for text in (meaning and f"{meaning} (for the meaning)", ", ".join(counted.values())) if text]
        return [f"Sources: {'; '.join(groups)}"] if groups else []


def _quoting(form: str, meaning: str) -> str:
    return f"{form} “{meaning}”" if meaning else form
