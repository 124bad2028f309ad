"""Trains the three networks by cross-validation, so that they learn how the models treat words that they have not seen.

The ranker and the restorer learn to pick the word meant from a search's candidates. The detector comes after them,
since it reads the ranker's scores.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.costs import lossy_channel
from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.search.candidates import THOROUGH, Candidates, corrections, readings
from hocak_lsp.model.speller import Judges, Speller
from hocak_lsp.training.examples import Examples, Fold, Lesson
from hocak_lsp.training.fitting import Lists, calibration, train
from hocak_lsp.training.misspelling import Misspeller

_BLEND = 0.4
_NEW_TEXT = 0.1
"""Taken off the odds of an error, since a user's correct words are stranger than the held-out ones of the sources."""


class Trained(NamedTuple):
    judges: Judges
    suspicion: dict[str, tuple[float, str]]
    """For each held-out word that its fold did not know: the log odds that it is wrong, and its best correction."""


def train_judges(folds: Iterable[Fold], misspell: Misspeller, variants: Variants) -> Trained:
    judges, suspicion = teach((fold.lesson(misspell, variants) for fold in folds), variants)
    return Trained(judges._replace(detector=judges.detector.scaled(1, -_NEW_TEXT)), suspicion)


def teach(lessons: Iterable[Lesson], variants: Variants) -> Trained:
    taught: list[Lesson] = []
    ranking: list[Lists] = []
    restoring: list[Lists] = []
    for lesson in lessons:
        taught.append(lesson)
        ranking += ranking_lists(lesson.speller, lesson.to_rank, variants)
        restoring += _restoring_lists(lesson, variants)
    judges = Judges(ranker=train(Lists.joined(ranking)))
    if restoring:
        judges = judges._replace(restorer=train(Lists.joined(restoring)))

    correct: list[_Questions] = []
    wrong: list[_Questions] = []
    for lesson in taught:
        speller = lesson.speller.with_judges(judges)
        correct += (_questions(speller, some, wrong=False) for some in lesson.to_pass.batches())
        wrong += (_questions(speller, some, wrong=True) for some in lesson.to_flag.batches())
    every = Lists.joined([asked.lists for asked in (*correct, *wrong)])
    # With the examples' own odds of an error given, what the detector adds is a likelihood ratio.
    odds = np.log((every.right.sum() + 1) / ((~every.right).sum() + 1))
    detector = train(every._replace(bayes=np.full(len(every.right), odds)), binary=True)
    detector = _steadied(detector, every, odds)

    suspicion: dict[str, tuple[float, str]] = {}
    for lists, typed, best in correct:
        verdicts = list(zip(detector.score(lists.features).tolist(), best.words(), strict=True))
        suspicion |= {typed[n]: verdicts[n] for n in (lists.features["typed.known"] == 0).nonzero()[0].tolist()}
    return Trained(judges._replace(detector=detector), suspicion)


def _steadied(detector: Network, questions: Lists, odds: float) -> Network:
    """Blended with the ranker's own odds, which hold up better on other subjects and on people's subtler errors."""
    blend = detector.plus({"odds.by_ranker": _BLEND})
    scores = blend.score(questions.features) + blend.score_context(questions.context)
    return blend.scaled(*calibration(scores, questions.right, odds))


def ranking_lists(speller: Speller, examples: Examples, variants: Variants) -> Iterator[Lists]:
    for some in examples.batches():
        found = corrections(speller.prior, speller.channel, Batch.of(some.typed), THOROUGH)
        yield _lists(speller, found, some, variants)


def _restoring_lists(lesson: Lesson, variants: Variants) -> Iterator[Lists]:
    speller = lesson.speller
    for habit, examples in lesson.to_restore.items():
        for some in examples.batches():
            found = readings(speller.prior, lossy_channel(speller.language), Batch.of(some.typed), habit)
            yield _lists(speller, found, some, variants)


def _lists(speller: Speller, found: Candidates, examples: Examples, variants: Variants) -> Lists:
    """The candidate lists that have the right word in them."""
    words, at = found.meant.words, examples.at[found.word]
    context = speller.context.features(examples.stream, at, words.hashes, speller.context.classes(words))
    meant = Batch.of(variants.usual_of_each(examples.meant)).hashes[found.word]
    right = Batch.of(variants.usual_of_each(words.words())).hashes == meant
    answered = np.bincount(found.word, right, len(examples.at)) > 0
    kept, sizes = answered[found.word].nonzero()[0], np.bincount(found.word, minlength=len(answered))[answered]
    return Lists(found.features().take(kept), context.take(kept), found.bayes()[kept], right[kept], sizes)


class _Questions(NamedTuple):
    """For each word: is it wrong?"""

    lists: Lists
    typed: Sequence[str]
    corrections: Batch


def _questions(speller: Speller, examples: Examples, *, wrong: bool) -> _Questions:
    typed, count = Batch.of(examples.typed), len(examples.at)
    found = speller.assess(typed)
    both = found.corrections + typed
    context = speller.context.preference(examples.stream, examples.at, both.hashes, speller.context.classes(both))
    lists = Lists(found.features, context, np.zeros(count), np.full(count, wrong), np.ones(count, np.intp))
    return _Questions(lists, examples.typed, found.corrections)
