"""Reads lines as if they were in one spelling system, and says what each word would be in the modern one.

A system's rules rewrite each word. Where the system loses information, the checker's own search then decodes the
result, with an error model that has the system's confusions and no typos. The restorer scores the readings, and each
word takes the one that best fits its neighbours' readings. Whether a word is to be converted is `conversion`'s to say.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.census import EMPTY, Tally, tally_lines
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.exemptions import changeable, labels
from hocak_lsp.checking.passage import SENTENCE, Passage
from hocak_lsp.checking.results import Conversion
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.standing import assess, support_of
from hocak_lsp.checking.word_cache import any_language
from hocak_lsp.model.errors.channel import BARE, CAREFUL, PLAIN, Lattice
from hocak_lsp.model.errors.confusions import Confusion, digraphs, lossy_channel
from hocak_lsp.model.identification import identify
from hocak_lsp.model.network import log_sum_exp
from hocak_lsp.model.numeric.arrays import Array, best_few, firsts, spread
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.context import Stream
from hocak_lsp.model.prior.mixture import COST
from hocak_lsp.model.search.candidates import RESTORE, readings
from hocak_lsp.model.systems import MODERN, PLAIN_TEXT, System
from hocak_lsp.text.orthography import composed, decomposed
from hocak_lsp.text.style import carry_over, recase, restyle

_ROUNDS = 2
_AT_ONCE = 500
_LENGTH_WRITTEN = 0.1
"""Where more of its words than this have a long letter, a text without diacritics does show length."""
_UNREADABLE, _OWN_WORD = 12.0, 9.0
"""The cost of a word that only a typo can explain, beyond its letters; and of a word of the user's dictionary."""
_EXPECTED = 2.0
"""The text was given as one in this language, which counts for so much against another's claim on a word."""
_LAPSE, _STRAY_MARK, _NEW_HABIT = 4.0, 3.0, 4.0
"""-ln of the chances that a careful writer leaves a word's diacritics off, that a plain one types some, and that the
writer changes between two sentences."""
_LATITUDE, _PLAIN_LATITUDE = 0.015, 0.75
"""Nats a letter for each confusion of a system; and nats a word by which plain text must fit better than modern."""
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


class _Readings(NamedTuple):
    """The readings of some words, in the words' order. Each word has at least one."""

    word: Array
    meant: Batch
    likelihood: Array
    """ln P(reading) + ln P(written | reading)."""
    score: Array


class Decoder:
    def __init__(self, checker: Checker, system: str = PLAIN_TEXT, to: str = MODERN) -> None:
        """Raises InputError for a system that the pack has no table for."""
        self.checker, self.name, self._spelling = checker, system, Spelling(checker.pack, to)
        self.system = System() if system in (PLAIN_TEXT, MODERN) else checker.pack.system(system)
        self._speller = checker.pack.speller
        self._lossy = system == PLAIN_TEXT or bool(self.system.confusions)

    def decode(self, lines: Sequence[str]) -> Decoded:
        passage = Passage(self.checker.vocabulary, [self.system.joined(line) for line in lines])
        if not passage.words:
            return Decoded([], [], [], [EMPTY] * len(lines), 0)
        spans = [
            (line, start - lines[line].endswith(self.system.glottals, 0, start), end)
            for line, start, end in zip(*passage.spans(np.arange(len(passage.words))), strict=True)
        ]
        written = [lines[line][start:end] for line, start, end in spans]
        keys = self._keys(written)
        numbers = {key: n for n, key in enumerate(dict.fromkeys(keys))}
        types = np.array([numbers[key] for key in keys])
        found, as_written = self._read(list(numbers), self._habit(passage))
        edges = found.word.searchsorted(np.arange(len(numbers) + 1))
        evidence = log_sum_exp(found.likelihood, edges[:-1])[types]
        # The more a system lets a letter stand for, the less it is to its credit that some reading is likely.
        evidence -= _LATITUDE * len(self.system.confusions) * np.fromiter(map(len, keys), float)

        claims, known, neither = self._rivals(passage, lines)
        languages = identify(np.vstack((evidence + _EXPECTED, claims)), passage.switches)
        own = languages == 0
        standing = assess(np.vstack((evidence, known)), neither, languages, passage.switches)
        support = support_of(np.vstack((evidence, claims)), neither)
        # A label has no diacritics, and in another system a letter that has some is as much in need of converting.
        convertible = (
            own & changeable(passage, own, support) & ~(labels(passage, own, support) & ~passage.trait("marked"))
        )
        # The vocabulary is certain only of a foreign name with an ending, which is left as it is.
        convertible &= passage.field(0, "evidence") < 0
        careful = self._careful(passage, own, evidence - as_written[types])
        word, option, chances = self._choose(passage, found, edges[types], np.diff(edges)[types])

        texts, lexicon = found.meant.words(), self._speller.lexicon
        attested = lexicon.attested(lexicon.find(found.meant.hashes)).tolist()
        restricted = self.checker.pack.restricted(texts)
        kept = convertible[word] & ((chances > _ALTERNATIVE) | firsts(word))
        choices = zip(word[kept].tolist(), option[kept].tolist(), chances[kept].tolist(), strict=True)
        conversions = []
        for n, group in groupby(choices, itemgetter(0)):
            line, start, end = spans[n]
            # The first reading of each word is the word as it stands.
            first, *rest = [(n, edges[types[n]], 1.0)] if careful[n] else group
            ranked = [first, *(choice for choice in rest if texts[choice[1]] not in restricted)]
            around = lines[line][max(0, start - _AROUND) : end + _AROUND]
            text, *others = (self._written_as(texts[reading], keys[n], written[n], around) for _, reading, _ in ranked)
            _, best, chance = first
            listed, guessed = (
                attested[best] or texts[best] in self.checker.house.written,
                self._lossy and not careful[n],
            )
            conversions.append(Conversion(line, start, end, written[n], text, listed, guessed, chance, tuple(others)))

        latitude = _PLAIN_LATITUDE * (self.name == PLAIN_TEXT)
        likelihood = np.maximum(np.where(own, evidence - latitude, claims.max(0, initial=-np.inf)), neither).sum()
        leads, sides = standing.lead[convertible].tolist(), standing.side[convertible].tolist()
        return Decoded(conversions, leads, sides, tally_lines(standing, passage.line, len(lines)), float(likelihood))

    def _keys(self, written: list[str]) -> list[str]:
        """Each word after the system's rules."""
        language, distinct = self._speller.language, list(dict.fromkeys(written))
        orthography = self.checker.orthography if self.name == PLAIN_TEXT else language.orthography
        keys = orthography.keys([self.system.apply(word, language.ignored_marks) for word in distinct])
        by_word = {word: key.strip("’")[:LONGEST_WORD] or "?" for word, key in zip(distinct, keys, strict=True)}
        return [by_word[word] for word in written]

    def _rivals(self, passage: Passage, lines: Sequence[str]) -> tuple[Array, Array, Array]:
        """ln P(word) by the guests' quick claims, by their `evidence`, and in neither language.

        A system may join into one word what any other language reads as several: the syllabary's Ao ttA K.
        """
        parts = passage if list(lines) == passage.lines else Passage(passage.vocabulary, lines)
        claims = parts.opinions["claim"].T[1:].take(parts.types, 1)
        # Not the vocabulary's figure, which holds against a word the very signs that a system has.
        neither = any_language().log_probabilities(self.checker.orthography.keys(parts.distinct)).take(parts.types)
        rows = np.vstack((claims, parts.evidence[1:], neither))
        sums = np.zeros((len(rows), len(passage.words)), np.float32)
        np.add.at(sums.T, passage.starts.searchsorted(parts.starts, "right") - 1, rows.T)
        return sums[: len(claims)], sums[len(claims) : -1], sums[-1]

    def _habit(self, passage: Passage) -> int:
        if self.name != PLAIN_TEXT:
            return CAREFUL
        own = np.unique(passage.types[passage.standing.lead > 0]).tolist()
        keys = self.checker.orthography.keys([passage.distinct[n] for n in own])
        long = sum(map(bool, map(self._speller.language.long_letter.search, keys)))
        return PLAIN if long > _LENGTH_WRITTEN * len(keys) else BARE

    def _careful(self, passage: Passage, own: Array, gain: Array) -> Array:
        """A word: whether its sentence has its diacritics already, so that paa is nose, and not pąą, bag.

        `gain` is how much likelier each word is, in nats, if its diacritics were left off. The writer's habit is chosen
        along the sentences as a language is along the words.
        """
        if self.name != PLAIN_TEXT or not own.any():
            return np.zeros(len(own), bool)
        plainness = np.where(passage.trait("marked"), -_STRAY_MARK, -np.logaddexp(-gain, -_LAPSE))
        _, sentence = np.unique((passage.after >= SENTENCE).cumsum()[own], return_inverse=True)
        evidence = np.bincount(sentence, plainness[own])
        habits = identify(np.vstack((evidence, np.zeros_like(evidence))), np.full(len(evidence), _NEW_HABIT))
        careful = np.zeros(len(own), bool)
        careful[own] = habits[sentence] > 0
        return careful

    def _read(self, keys: list[str], habit: int) -> tuple[_Readings, Array]:
        """Each word's readings, and ln of its probability as a correct word."""
        speller, typed = self._speller, Batch.of(keys)
        cost = speller.prior.describe(typed).profile[:, COST]
        settled = np.array([key in self.checker.house.written for key in keys])
        cost[settled] = np.minimum(cost[settled], _OWN_WORD)
        confusions = self.system.confusions
        if self.name == PLAIN_TEXT:
            settled |= speller.prior.sounds.marked(typed)
            confusions = digraphs(map(Confusion._make, self.checker.pack.facts["confusions"]))
        elif not confusions:
            settled[:] = True
        channel = lossy_channel(speller.language, confusions)
        # Decoding would drop a sign that stands for no letter, and it may mean something: a footnote's ᵃ.
        settled |= np.maximum.reduceat(channel.keys.symbols(typed.points), typed.starts) == channel.keys.other
        # The word as it stands is the reading of last resort, or the only one.
        fallback = np.where(settled, 0, -_UNREADABLE)
        parts = [_Readings(np.arange(len(keys)), typed, fallback - cost, np.full(len(keys), -50.0))]
        doubtful = (~settled).nonzero()[0]
        for first in range(0, len(doubtful), _AT_ONCE):
            chosen = doubtful[first : first + _AT_ONCE]
            found = readings(speller.prior, Lattice(channel, typed.take(chosen), habit), RESTORE)
            if habit == CAREFUL:
                found.habits[:] = BARE  # The nearest to an older spelling that the restorer was trained on.
            score = found.bayes() + speller.judges.restorer.score(found.features())
            parts.append(
                _Readings(chosen[found.word], found.meant.words, -found.meant.profile[:, COST] - found.channel, score)
            )
        word, likelihood, score = (np.concatenate([part[n] for part in parts]) for n in (0, 2, 3))
        order = word.argsort(kind="stable")
        meant = sum((part.meant for part in parts[1:]), typed)
        return _Readings(word[order], meant.take(order), likelihood[order], score[order]), -cost

    def _choose(self, passage: Passage, found: _Readings, starts: Array, sizes: Array) -> tuple[Array, Array, Array]:
        """Every word's readings with their chances, in the words' order and best first."""
        context, weights = self._speller.context, self._speller.judges.restorer.context
        word, option = spread(starts, sizes)
        hashes, classes = found.meant.hashes[option], context.classes(found.meant)[option]
        scores = found.score[option]
        for _ in range(_ROUNDS):
            best = best_few(word, 500 - scores, 1)
            stream = Stream.of(hashes[best], classes[best], passage.after >= SENTENCE)
            scores = found.score[option] + context.features(stream, word, hashes, classes) @ weights
        order = best_few(word, 500 - scores, RESTORE.kept)
        chances = np.exp(scores - log_sum_exp(scores, sizes.cumsum() - sizes)[word])
        return word[order], option[order], chances[order]

    def _written_as(self, reading: str, key: str, written: str, line: str) -> str:
        language = self._speller.language
        if not self.system.confusions and reading == key:
            # Nothing was decoded, so stress accents, optional parts and the apostrophe's shape can stay.
            ruled = self.system.apply(written, "")
            if language.orthography.key(ruled) == key or not self.system.rules:
                changed = self.system.rules and ruled != decomposed(written.lower())
                return self._spelling.write(recase(composed(ruled), written, line) if changed else written)
        text = self._spelling.write(reading)
        if self.name == PLAIN_TEXT:
            return restyle(text, written, line, language.ignored_marks)
        # Another system's apostrophes and accents are not the writer's taste.
        return text if self.system.cased else carry_over(recase(text, written, line), written, "")
