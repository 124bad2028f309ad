"""Reads lines as if they were in one spelling system, and says what each word would be in the modern one.

A system that loses nothing needs only its rules. One that does is decoded by `mixture`. Plain text is decoded by the
checker's own search, with an error model that has habits and no typos, and the restorer scores its readings. Each word
then takes the reading that best fits its neighbours'. Whether a word is to be converted is `converter`'s to say.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.census import EMPTY, Tally, tally_lines
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.language_chain import SWITCH_COSTS, likeliest_languages
from hocak_lsp.checking.passage import Passage, read_passage, support_of
from hocak_lsp.checking.results import Conversion
from hocak_lsp.checking.rules import labels
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.standing import Standing, against_neither, assess, changeable
from hocak_lsp.checking.tokens import ASIDE, SENTENCE, numbered
from hocak_lsp.checking.vocabulary import any_language
from hocak_lsp.conversion.habits import Habit, have_marks_already, in_careful_sentences, writers_habit
from hocak_lsp.conversion.mixture import Mixture
from hocak_lsp.model.model import (
    CAREFUL,
    PLAIN_TEXT,
    Confusion,
    Readings,
    Stream,
    System,
    digraphs,
    log_sum_exp,
)
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.text.orthography import composed, decomposed
from hocak_lsp.text.style import carry_over, recase, restyle

OWN_SPELLING = defaults().own_spelling
_PLAIN_LATITUDE = 0.75
"""Nats a word by which plain text must fit better than modern."""
_AROUND = 200
"""Characters on each side of a word that show the writer's style."""
_ALTERNATIVE = 0.02


class Decoded(NamedTuple):
    """Some lines, read in one system."""

    words: list[Conversion]
    """Those that nothing in their own line keeps from being converted."""
    leads: list[float]
    sides: list[int]
    """These two have an item for each of those words, from its Standing."""
    tallies: list[Tally]
    likelihood: float
    """ln P(lines), to compare systems by."""


class _Words(NamedTuple):
    """An item for each word."""

    spans: list[tuple[int, int, int]]
    written: list[str]
    keys: list[str]
    """After the system's rules."""


class _Read(NamedTuple):
    """What the words may stand for."""

    readings: Readings
    """Of the distinct words."""
    types: Array
    """For each word, its place among those."""
    languages: "_Languages"
    careful: Array
    """For each word, whether it is in today's spelling, and stays as it is written."""


class _Languages(NamedTuple):
    """An item for each word."""

    own: Array
    convertible: Array
    standing: Standing
    log_probability: Array
    """In whichever language it was taken for."""


class _Choices(NamedTuple):
    """Readings in the order of their words, and for each word the best first."""

    word: Array
    reading: Array
    chance: Array


class Decoder:
    def __init__(self, checker: Checker, system: str = PLAIN_TEXT, to: str = OWN_SPELLING) -> None:
        """Raises InputError for a system that the pack has no table for."""
        self.checker, self.name, self._spelling = checker, system, Spelling(checker.pack, to)
        self.system = System() if system in (PLAIN_TEXT, OWN_SPELLING) else checker.pack.system(system)
        self._plain, self._model = system == PLAIN_TEXT, checker.model
        self._lossy = self._plain or bool(self.system.confusions)

    @cached_property
    def _mixture(self) -> Mixture:
        return Mixture(self.checker, self.system, self.name)

    def decode(self, lines: Sequence[str]) -> Decoded:
        joined = [self.system.joined(line) for line in lines]
        passage = read_passage(self.checker.vocabulary, joined)
        if not passage.tokens.words:
            return Decoded([], [], [], [EMPTY] * len(lines), 0)
        words = self._words(passage, lines)
        apart = passage if joined == list(lines) else read_passage(passage.vocabulary, lines)
        read = (self._read_mixed if self.system.confusions else self._read)(passage, apart, words)
        _, convertible, standing, logs = read.languages
        choices = self._choose(passage, read)
        kept = convertible[choices.word] & ((choices.chance > _ALTERNATIVE) | firsts(choices.word))
        return Decoded(
            self._conversions(lines, words, read, _Choices(*(column[kept] for column in choices))),
            standing.lead[convertible].tolist(),
            standing.side[convertible].tolist(),
            tally_lines(standing, passage.tokens.line, len(lines)),
            float(logs.sum()),
        )

    def _words(self, passage: Passage, lines: Sequence[str]) -> _Words:
        spans = [
            (line, start - lines[line].endswith(self.system.glottals, 0, start), end)
            for line, start, end in zip(*passage.tokens.spans(np.arange(len(passage.languages))), strict=True)
        ]
        written = [lines[line][start:end] for line, start, end in spans]
        return _Words(spans, written, self._keys(written))

    def _read(self, passage: Passage, apart: Passage, words: _Words) -> _Read:
        """Of plain text, or a system that loses nothing."""
        distinct, types = numbered(words.keys)
        habit = writers_habit(passage) if self._plain else Habit(CAREFUL, CAREFUL)
        confusions, settled = [], np.ones(len(distinct), bool)
        if self._plain:
            confusions = digraphs(map(Confusion._make, self.checker.pack.facts["confusions"]))
            settled = ~self._model.habits(Batch.of(distinct)) & habit.telling > 0
        own_words = self.checker.house.own_words
        readings, as_written = self._model.readings(distinct, own_words, confusions, habit.left_out, settled)
        edges = readings.word.searchsorted(np.arange(len(distinct) + 1))
        logs = log_sum_exp(readings.likelihood, edges[:-1])[types]
        languages = self._languages(passage, apart, logs)
        careful = have_marks_already(passage, habit, languages.own & self._plain, logs - as_written[types])
        return _Read(readings, types, languages, careful)

    def _read_mixed(self, passage: Passage, apart: Passage, words: _Words) -> _Read:
        """Only the language's own words have a say in how mixed its spelling is."""
        text = self._mixture.read(words.written, words.keys)
        guess = self._mixture.guess(text)
        own, *_, unfitted = self._languages(passage, apart, guess.log_probability)
        careful = in_careful_sentences(passage, own, guess.oldness) & ~guess.surely_old
        fit = self._mixture.fit(text, own & ~careful)
        logs = np.where(careful, guess.log_probability, fit.log_probability)
        # Systems are compared as their tables stand, since any can be fitted to a text.
        languages = self._languages(passage, apart, logs, guess.reviewed)._replace(log_probability=unfitted)
        return _Read(text.readings._replace(scores=fit.score), text.types, languages, careful)

    def _keys(self, written: list[str]) -> list[str]:
        language, distinct = self._model.language, list(dict.fromkeys(written))
        orthography = self.checker.orthography if self._plain else language.orthography
        keys = orthography.keys([self.system.apply(word, language.ignored_marks) for word in distinct])
        by_word = {
            word: orthography.trimmed(key)[:LONGEST_WORD] or "?" for word, key in zip(distinct, keys, strict=True)
        }
        return [by_word[word] for word in written]

    def _languages(self, passage: Passage, apart: Passage, logs: Array, reviewed: Array | bool = False) -> _Languages:
        """From ln P(word) in this system, which may join what any other language reads `apart`: Ao ttA K."""
        tokens = passage.tokens
        whole = tokens.start.searchsorted(apart.tokens.start, "right") - 1

        def summed(rows: Array) -> Array:
            return np.array([np.bincount(whole, row, len(tokens.words)) for row in rows]).reshape(-1, len(tokens.words))

        others, against = summed(apart.facts.log_probabilities[1:]), summed(against_neither(apart)[1:])
        # Not the passage's figure, which holds against a word the very signs that a system has.
        keys = self.checker.orthography.keys(apart.tokens.distinct)
        [neither] = summed(any_language().log_probabilities(keys).take(apart.tokens.types)[None])

        languages = likeliest_languages(np.vstack((logs, others)), SWITCH_COSTS.take(tokens.after))
        own, support = languages == 0, support_of(np.vstack((logs, others)), neither)
        # A reviewer has vouched for a word, even if it is a name, unless another language may have it too.
        support = np.where(reviewed & ~passage.facts.attested[1:].any(0), np.inf, support)
        # A label has no diacritics. Where nothing has to be guessed, a long letter beside a word is taken for a word.
        long = (passage.facts.length > 1) & tokens.beside(own & ~passage.facts.letter, ASIDE) & (not self._lossy)
        label = labels(passage, own, support) & ~(passage.facts.has_marks | long)
        chosen = np.where(own, logs - _PLAIN_LATITUDE * self._plain, others.max(0, initial=-np.inf))
        return _Languages(
            own,
            own & changeable(passage, own, support) & ~label,
            assess(np.vstack((logs, against)), neither, languages, tokens),
            np.maximum(chosen, neither),
        )

    def _choose(self, passage: Passage, read: _Read) -> _Choices:
        """Each word takes the reading that best fits its neighbours' likeliest readings."""
        readings, counts = read.readings, np.bincount(read.readings.word)[read.types]
        word, reading = spread(readings.word.searchsorted(read.types), counts)
        grams, scores = readings.grams.take(reading), readings.scores[reading]
        stream = Stream.of(*grams.take(best_few(word, 500 - scores, 1)), passage.tokens.after >= SENTENCE)
        scores = scores + self._model.reading_scores_in_context(stream, word, grams)
        order = best_few(word, 500 - scores, int(counts.max()))
        chances = np.exp(scores - log_sum_exp(scores, counts.cumsum() - counts)[word])
        return _Choices(word[order], reading[order], chances[order])

    def _conversions(self, lines: Sequence[str], words: _Words, read: _Read, choices: _Choices) -> list[Conversion]:
        readings, careful, as_it_stands = read.readings, read.careful, read.readings.word.searchsorted(read.types)
        restricted, attested = self.checker.pack.restricted(readings.keys), readings.attested.tolist()
        usual, conversions = self.checker.pack.variants.usual_of_each(readings.keys), []
        for n, group in groupby(zip(*(column.tolist() for column in choices), strict=True), itemgetter(0)):
            (_, best, chance), *rest = [(n, as_it_stands[n], 1.0)] if careful[n] else group
            # A choice between two accepted spellings of one word needs no review.
            chance += sum(other for _, r, other in rest if usual[r] == usual[best])
            keys = [readings.keys[best], *(readings.keys[r] for _, r, _ in rest if readings.keys[r] not in restricted)]
            (line, start, end), written = words.spans[n], words.written[n]
            around = lines[line][max(0, start - _AROUND) : end + _AROUND]
            text, *others = (self._written_as(key, words.keys[n], written, around) for key in keys)
            text = self._spelling.write(written) if careful[n] else text
            listed, guessed = attested[best] or keys[0] in self.checker.house.written, self._lossy and not careful[n]
            conversions.append(Conversion(line, start, end, written, text, listed, guessed, chance, tuple(others)))
        return conversions

    def _written_as(self, reading: str, key: str, written: str, line: str) -> str:
        language = self._model.language
        if not self.system.confusions and reading == key:
            # Nothing was decoded, so stress accents, optional parts and the apostrophe's shape can stay.
            ruled = self.system.apply(written, "")
            if language.orthography.key(ruled) == key or not self.system.rules:
                changed = self.system.rules and ruled != decomposed(written.lower())
                return self._spelling.write(recase(composed(ruled), written, line) if changed else written)
        text = self._spelling.write(reading)
        if self._plain:
            return restyle(text, written, line, language.ignored_marks, language.orthography.letters.distinct)
        # Another system's apostrophes and accents are not the writer's taste.
        return text if self.system.cased else carry_over(recase(text, written, line), written, "")
