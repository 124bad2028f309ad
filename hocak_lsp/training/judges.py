"""Trains the judges by cross-validation, so that they learn how the models treat words that the models have not seen.

For each fold, the models are counted without it, and its words are put to them where they stand: as they are,
misspelled, and stripped of their diacritics.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import BARE, PLAIN, Lattice
from hocak_lsp.model.errors.confusions import Confusion, lossy_channel
from hocak_lsp.model.network import Lists, train
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.context import Stream
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.search.candidates import GLANCE, RESTORE, SEARCH, Candidates, corrections, readings
from hocak_lsp.model.speller import Judges, Speller
from hocak_lsp.text.orthography import unmarked
from hocak_lsp.training.corpus import FOREIGN, GAP, Corpus
from hocak_lsp.training.misspelling import Misspeller

_SEARCHED, _GLANCED, _RESTORED = 0.7, 1.6, 0.4
"""How many examples of each kind are made, for each held-out word."""
_UNITS, _EPOCHS = 32, 12
_RUN_TOGETHER, _DISORDERED = 0.04, 0.2


class Examples(NamedTuple):
    """Words as typed, each in the place of a word of a stream."""

    typed: list[str]
    meant: list[str]
    at: Array


class Fold:
    """Held-out text, and the models that were counted without it."""

    def __init__(self, speller: Speller, text: Corpus) -> None:
        self.speller = speller
        tokens = (text.words != GAP).nonzero()[0]
        self.words: list[str] = [text.names[number] for number in text.words[tokens].tolist()]
        batch = Batch.of(self.words)
        self.stream = Stream.of(batch.hashes, speller.context.classes(batch), text.words[tokens - 1] == GAP)
        self.usable = tokens.searchsorted(text.distinct())
        self._followed = (text.words[tokens + 1] > FOREIGN).tolist()
        usable = [self.words[at] for at in self.usable]
        self.correct = Examples(usable, usable, self.usable)

    def misspelled(
        self, misspell: Misspeller, variants: Variants, share: float, random: np.random.Generator
    ) -> Examples:
        typed, meant, places = [], [], []
        for at in random.choice(self.usable, int(1.2 * share * len(self.usable))).tolist():
            word = self.words[at]
            if self._followed[at] and random.random() < _RUN_TOGETHER:
                word, wrong = f"{word} {self.words[at + 1]}", word + self.words[at + 1]
            else:
                wrong = (random.random() < _DISORDERED and self._disordered(word)) or misspell(word)
            if len(wrong) <= LONGEST_WORD and wrong != word and variants.usual(wrong) != variants.usual(word):
                typed.append(wrong)
                meant.append(word)
                places.append(at)
        return Examples(typed, meant, np.array(places, np.intp))

    def _disordered(self, word: str) -> str:
        """With its last two suffixes the wrong way round, if it has two."""
        analysis = self.speller.morphology.analyse(word) if self.speller.morphology else None
        if not analysis or len(analysis.suffixes) < 2:
            return ""
        inner, outer = (suffix.form for suffix in analysis.suffixes[-2:])
        return word.removesuffix(inner + outer) + outer + inner

    def lists(self, found: Candidates, examples: Examples, variants: Variants) -> Lists:
        """The candidate lists that have the right word in them."""
        words, at = found.meant.words, examples.at[found.word]
        context = self.speller.context.features(self.stream, at, words.hashes, self.speller.context.classes(words))
        right = Batch.of(variants.usual_of_each(words.words())).hashes
        right = right == Batch.of(variants.usual_of_each(examples.meant)).hashes[found.word]
        answers = np.bincount(found.word, right, len(examples.at))
        kept = answers[found.word] > 0
        sizes = np.bincount(found.word, minlength=len(answers))[answers > 0]
        return Lists(found.features()[kept], context[kept], found.bayes()[kept], right[kept], sizes)


class Trained(NamedTuple):
    judges: Judges
    suspicion: dict[str, tuple[float, str]]
    """For each held-out word that its fold did not know: ln of the odds that it is wrong, and its rival."""


def train_judges(folds: Iterable[Fold], confusions: Sequence[Confusion], variants: Variants) -> Trained:
    random = np.random.default_rng(0)
    ranking, restoring, detecting = [], [], []
    for number, fold in enumerate(folds):
        prior, channel, language = fold.speller.prior, fold.speller.channel, fold.speller.language
        misspell = Misspeller(language, confusions, number)
        for examples in _pieces(fold.misspelled(misspell, variants, _SEARCHED, random)):
            found = corrections(prior, channel, Batch.of(examples.typed), SEARCH)
            ranking.append(fold.lists(found, examples, variants))

        restoration = lossy_channel(language)
        for habit, strip in ((PLAIN, unmarked), (BARE, language.bare)):
            at = random.permutation(fold.usable)[: int(_RESTORED * len(fold.usable))]
            meant = [fold.words[place] for place in at.tolist()]
            for examples in _pieces(Examples([strip(word) or word for word in meant], meant, at)):
                found = readings(prior, Lattice(restoration, Batch.of(examples.typed), habit), RESTORE)
                restoring.append(fold.lists(found, examples, variants))

        for wrong, all_examples in enumerate((fold.correct, fold.misspelled(misspell, variants, _GLANCED, random))):
            for examples in _pieces(all_examples):
                detecting.append((fold, examples, wrong, corrections(prior, channel, Batch.of(examples.typed), GLANCE)))

    judges = Judges(
        ranker=train(Lists.joined(ranking), _UNITS, _EPOCHS), restorer=train(Lists.joined(restoring), _UNITS, _EPOCHS)
    )
    questions = [_questions(fold, examples, wrong, found, judges) for fold, examples, wrong, found in detecting]
    every = Lists.joined([asked for asked, _ in questions])
    # With the examples' own odds of an error given, what the detector adds is a likelihood ratio.
    every.bayes[:] = np.log((every.right.sum() + 1) / ((1 - every.right).sum() + 1))
    detector = train(every, _UNITS, _EPOCHS, binary=True)
    suspicion: dict[str, tuple[float, str]] = {}
    for (_, examples, wrong, found), (asked, rivals) in zip(detecting, questions, strict=True):
        if not wrong:
            opinions = list(zip(detector.score(asked.features).tolist(), rivals.words(), strict=True))
            suspicion |= {examples.typed[n]: opinions[n] for n in (found.typed.row < 0).nonzero()[0].tolist()}
    return Trained(judges._replace(detector=detector), suspicion)


def _questions(fold: Fold, examples: Examples, wrong: int, found: Candidates, judges: Judges) -> tuple[Lists, Batch]:
    speller, typed = fold.speller, found.typed.words
    speller.judges = judges
    verdicts, rivals, features = speller.glance(found)
    context = speller.preference(fold.stream, examples.at, verdicts, typed.hashes, speller.context.classes(typed))
    return Lists(
        features, context, np.zeros(len(typed)), np.full(len(typed), wrong), np.ones(len(typed), np.intp)
    ), rivals


def _pieces(examples: Examples, size: int = 500) -> Iterable[Examples]:
    for first in range(0, len(examples.at), size):
        piece = slice(first, first + size)
        yield Examples(examples.typed[piece], examples.meant[piece], examples.at[piece])
