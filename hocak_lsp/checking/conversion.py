"""Puts text from another spelling system, or with no diacritics, into the modern spelling.

A system's rules rewrite each word. Where the system loses information, the checker's own search then decodes the
result, with an error model that has the system's confusions and no typos. The restorer scores the readings, and each
word takes the one that best fits its neighbours' readings. A word that another language explains better is left alone.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.document import Document, Edit, apply_edits
from hocak_lsp.checking.passage import SENTENCE, Passage
from hocak_lsp.checking.spelling import Spelling
from hocak_lsp.checking.vocabulary import ALIEN, IMPOSSIBLE
from hocak_lsp.model.arrays import Array, best_few, firsts, spread
from hocak_lsp.model.batch import LONGEST_WORD, Batch
from hocak_lsp.model.candidates import RESTORE, readings
from hocak_lsp.model.channel import BARE, CAREFUL, PLAIN, Lattice
from hocak_lsp.model.confusions import lossy_channel
from hocak_lsp.model.context import Stream
from hocak_lsp.model.identification import identify
from hocak_lsp.model.network import log_sum_exp
from hocak_lsp.model.prior import COST
from hocak_lsp.model.systems import AUTO, MODERN, PLAIN_TEXT, System
from hocak_lsp.text.orthography import composed, decomposed
from hocak_lsp.text.style import recase, restyle

_ROUNDS = 2
_AT_ONCE, _SLICE = 500, 10_000
_LENGTH_WRITTEN = 0.1
"""Where more of its words than this have a long letter, a text without diacritics does show length."""
_UNREADABLE, _OWN_WORD = 12.0, 9.0
"""The cost of a word that only a typo can explain, beyond its letters; and of a word of the user's dictionary."""
_EXPECTED = 2.0
"""The text was given as one in this language, which counts for so much against another's claim on a word."""
_SAMPLE = 3_000
"""Characters that `auto` goes by."""
_LATITUDE, _PLAIN_LATITUDE = 0.05, 15
"""Nats a word for each confusion of a system; and how many confusions plain text counts for."""
_AROUND = 200
"""Characters on each side of a word that show the writer's style."""
_SURE, _ALTERNATIVE = 0.9, 0.02


class Conversion(NamedTuple):
    """What one word becomes."""

    line: int
    start: int
    end: int
    written: str
    text: str
    attested: bool
    confidence: float
    alternatives: tuple[str, ...]

    @property
    def uncertain(self) -> bool:
        return self.confidence < _SURE or not self.attested


class _Readings(NamedTuple):
    """The readings of some words, in the words' order. Each word has at least one."""

    word: Array
    meant: Batch
    likelihood: Array
    """ln P(reading) + ln P(written | reading)."""
    score: Array


class Converter:
    def __init__(self, checker: Checker, system: str = PLAIN_TEXT, to: str = MODERN) -> None:
        """Raises InputError for a system that the pack has no table for."""
        self.checker, self.name, self._spelling = checker, system, Spelling(checker.pack, to)
        self._system = System() if system in (PLAIN_TEXT, MODERN) else checker.pack.system(system)
        self._speller = checker.pack.speller

    @classmethod
    def of(cls, checker: Checker, system: str, lines: Sequence[str], to: str = MODERN) -> "Converter":
        """As the constructor, but `auto` is the system in which these lines are likeliest."""
        if system != AUTO:
            return cls(checker, system, to)
        step = sum(map(len, lines)) // _SAMPLE + 1
        sample = [line[: max(200, _SAMPLE * step // len(lines))] for line in lines[::step]]
        names = MODERN, PLAIN_TEXT, *checker.pack.facts["systems"]
        return max((cls(checker, name, to) for name in names), key=lambda converter: converter._decode(sample)[1])

    def lines_of(self, document: Document) -> list[str]:
        """Its prose. In a system whose capitals are signs, words look like the identifiers that prose is rid of."""
        return document.lines if self._system.cased and document.kind == "text" else document.prose.lines

    def convert_lines(self, lines: Sequence[str]) -> list[Conversion]:
        """Every word of the language in these lines of prose, changed or not."""
        return [word for words in self.in_slices(lines) for word in words]

    def in_slices(self, lines: Sequence[str]) -> Iterator[list[Conversion]]:
        """The same, some 50 ms of work at a time."""
        first = size = 0
        for end, line in enumerate(lines, 1):
            size += len(line)
            if size > _SLICE or end == len(lines):
                yield [word._replace(line=word.line + first) for word in self._decode(lines[first:end])[0]]
                first, size = end, 0

    def _decode(self, lines: Sequence[str]) -> tuple[list[Conversion], float]:
        """The conversions, and ln of the lines' probability in this system."""
        passage = Passage(self.checker.vocabulary, [self._system.joined(line) for line in lines])
        if not passage.words:
            return [], 0
        spans = [
            (line, start - lines[line].endswith(self._system.glottals, 0, start), end)
            for line, start, end in zip(*passage.spans(np.arange(len(passage.words))), strict=True)
        ]
        written = [lines[line][start:end] for line, start, end in spans]
        keys = self._keys(written)
        numbers = {key: n for n, key in enumerate(dict.fromkeys(keys))}
        types = np.array([numbers[key] for key in keys])
        found = self._read(list(numbers), self._habit(passage))
        edges = found.word.searchsorted(np.arange(len(numbers) + 1))
        own, total = self._claim(passage, log_sum_exp(found.likelihood, edges[:-1])[types])
        word, option, chances = self._choose(passage, found, edges[types], np.diff(edges)[types])

        texts, lexicon = found.meant.words(), self._speller.lexicon
        attested = lexicon.attested(lexicon.find(found.meant.hashes)).tolist()
        kept = own[word] & ((chances > _ALTERNATIVE) | firsts(word))
        choices = zip(word[kept].tolist(), option[kept].tolist(), chances[kept].tolist(), strict=True)
        conversions = []
        for n, group in groupby(choices, itemgetter(0)):
            (line, start, end), ranked = spans[n], list(group)
            around = lines[line][max(0, start - _AROUND) : end + _AROUND]
            text, *others = (self._written_as(texts[reading], keys[n], written[n], around) for _, reading, _ in ranked)
            _, best, chance = ranked[0]
            known = attested[best] or texts[best] in self.checker.house.written
            conversions.append(Conversion(line, start, end, written[n], text, known, chance, tuple(others)))
        return conversions, total

    def _keys(self, written: list[str]) -> list[str]:
        """Each word after the system's rules."""
        language, distinct = self._speller.language, list(dict.fromkeys(written))
        orthography = self.checker.orthography if self.name == PLAIN_TEXT else language.orthography
        keys = orthography.keys([self._system.apply(word, language.ignored_marks) for word in distinct])
        by_word = {word: key.strip("’")[:LONGEST_WORD] or "?" for word, key in zip(distinct, keys, strict=True)}
        return [by_word[word] for word in written]

    def _claim(self, passage: Passage, evidence: Array) -> tuple[Array, float]:
        """From ln P(word) in this system: which words are to be converted, and ln P(passage)."""
        others = passage.opinions["claim"].T[1:].take(passage.types, 1)
        own = identify(np.vstack((evidence + _EXPECTED, others)), passage.switches) == 0
        total = np.where(own, evidence, others.max(0, initial=IMPOSSIBLE)).sum()
        # The more a system lets a word stand for, the less it is to its credit that one reading is likely.
        latitude = _PLAIN_LATITUDE if self.name == PLAIN_TEXT else len(self._system.confusions)
        # The vocabulary is certain only of a foreign name with an ending, which is left as it is.
        convertible = (passage.shapes < ALIEN) & (passage.field(0, "evidence") < 0)
        return (own | self._system.cased) & convertible, float(total - own.sum() * _LATITUDE * latitude)

    def _habit(self, passage: Passage) -> int:
        if self.name != PLAIN_TEXT:
            return CAREFUL
        own = np.unique(passage.types[passage.languages == 0]).tolist()
        keys = self.checker.orthography.keys([passage.distinct[n] for n in own])
        long = sum(map(bool, map(self._speller.language.long_letter.search, keys)))
        return PLAIN if long > _LENGTH_WRITTEN * len(keys) else BARE

    def _read(self, keys: list[str], habit: int) -> _Readings:
        speller, typed = self._speller, Batch.of(keys)
        cost = speller.prior.describe(typed).profile[:, COST]
        settled = np.array([key in self.checker.house.written for key in keys])
        cost[settled] = np.minimum(cost[settled], _OWN_WORD)
        if self.name == PLAIN_TEXT:
            settled |= speller.prior.sounds.marked(typed)
        elif not self._system.confusions:
            settled[:] = True
        # The word as it stands is the reading of last resort, or the only one.
        fallback = np.where(settled, 0, -_UNREADABLE)
        parts = [_Readings(np.arange(len(keys)), typed, fallback - cost, np.full(len(keys), -50.0))]
        channel = lossy_channel(speller.language, self._system.confusions)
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
        return _Readings(word[order], meant.take(order), likelihood[order], score[order])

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
        if not self._system.confusions and reading == key:
            # Nothing was decoded, so stress accents, optional parts and the apostrophe's shape can stay.
            ruled = self._system.apply(written, "")
            if self._speller.language.orthography.key(ruled) == key or not self._system.rules:
                changed = self._system.rules and ruled != decomposed(written.lower())
                return self._spelling.write(recase(composed(ruled), written, line) if changed else written)
        text = self._spelling.write(reading)
        if self._system.cased:
            return text
        # Another system's apostrophes and combining marks are not the writer's taste.
        return restyle(text, written, line) if self.name == PLAIN_TEXT else recase(text, written, line)


def convert_text(checker: Checker, text: str, system: str = PLAIN_TEXT, kind: str = "text", to: str = MODERN) -> str:
    """The whole text converted. Markup, other languages, capitals and punctuation stay."""
    document = Document(checker, text, kind)
    converter = Converter.of(document.checker, system, document.prose.lines, to)
    return apply_edits(text, edits(document, converter.convert_lines(converter.lines_of(document))))


def edits(document: Document, conversions: Sequence[Conversion]) -> list[Edit]:
    # Plain text has no markup to keep, and a word of it may lie outside the prose: see `Converter.lines_of`.
    write = Edit if document.kind == "text" else document.replacement
    return [
        write(word.line, word.start, word.end, word.text)
        for word in conversions
        if word.text != word.written and document.prose.is_safe(word.line, word.start, word.end)
    ]
