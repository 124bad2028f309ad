"""Word or non-word, for words that the pack has not seen, under a published support vector machine's protocol.

That is: 26% errors, scaled features, an RBF kernel chosen by 10-fold cross-validation, and a 70:30 split. The machines
here are fitted on 70% of the test text's unseen words and then thrown away. The shipped detector has seen none of them.
"""

import random

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from benchmarks.bench import options
from benchmarks.cases import ALPHABET, KINDS, VOWELS, misspell
from benchmarks.peer import corpus, counted
from benchmarks.tables import show
from hocak_lsp.checking.checker import Checker
from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.batch import Batch

ERRORS = 0.26
SPLITS = 5
_MOST_PAIRS = 60_000


def ten_features(word):
    """A letter's weight is its place in the alphabet."""
    weights = np.array([ALPHABET.find(letter) + 1 for letter in word])
    vowels = np.array([letter in VOWELS for letter in word])
    placed = weights * np.arange(1, len(word) + 1)
    counts = len(word), vowels.sum(), (~vowels).sum()
    sums = placed[vowels].sum(), placed[~vowels].sum(), placed.sum()
    return [*counts, weights.sum(), weights[0], weights[-1], *sums, vowels[0]]


def model_scores(checker, words):
    """All that the shipped detector is given."""
    speller, batch = checker.pack.speller, Batch.of(checker.orthography.keys(words))
    found = speller.assess(batch)
    return np.column_stack((found.features.values, found.odds))


def labelled(words, known, seed):
    """The words in a random order, with ERRORS of them misspelled into no known word; and which those are."""
    rng, examples, wanted = random.Random(seed), [], round(ERRORS * len(words))
    for word in rng.sample(words, len(words)):
        typed = next(misspell([word], rng.choice(list(KINDS.values())), rng.random()), [word])[0]
        wrong = wanted > 0 and typed != word and not known(typed)
        wanted -= wrong
        examples.append((typed if wrong else word, wrong))
    rng.shuffle(examples)
    return [word for word, _ in examples], np.array([wrong for _, wrong in examples])


def machine(features, wrong):
    """The RBF machine that does best in cross-validation."""
    grid = {"svc__C": [1, 10, 100], "svc__gamma": np.array([0.1, 1]) / features.shape[1]}
    return GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=10).fit(features, wrong).best_estimator_


def linear_network(names, weights, intercept=0):
    """Its one hidden unit is always on, and gives the intercept."""
    zeros = np.zeros(len(names), np.float32)
    return Network(names, zeros, np.float32(weights), zeros[:, None], np.ones(1, np.float32), np.float32([intercept]))


def support_vector_ranker(lists):
    """A linear machine on the differences between a list's right and wrong options.

    Platt's scaling makes log odds of its margins. A Network adds Bayes' score, so that is taken off the weights.
    """
    inputs = np.hstack((lists.features.values, lists.context.values), dtype=float)
    owner, right = np.arange(len(lists.sizes)).repeat(lists.sizes), lists.right.nonzero()[0]
    right = right[np.lexsort((-lists.bayes[right], owner[right]))]
    best = right[np.unique(owner[right], return_index=True)[1]]
    wrong = np.random.default_rng(0).permutation((~lists.right).nonzero()[0])[:_MOST_PAIRS]
    signs, scale = np.resize([1, -1], len(wrong)), inputs.std(0) + 0.05
    pairs = (inputs[best[owner[wrong]]] - inputs[wrong]) * signs[:, None] / scale
    ranker = LinearSVC(fit_intercept=False, dual=False).fit(pairs, signs)
    slope = LogisticRegression(fit_intercept=False).fit(ranker.decision_function(pairs)[:, None], signs).coef_[0, 0]
    linear, width = slope * ranker.coef_[0] / scale, len(lists.features.names)
    linear[:width] -= np.linalg.lstsq(inputs[:, :width], lists.bayes)[0]
    return linear_network(lists.features.names + lists.context.names, linear)


def support_vector_detector(lists):
    """A linear machine with Platt's scaling."""
    inputs = np.hstack((lists.features.values, lists.context.values), dtype=float)
    scale = inputs.std(0) + 0.05
    detector = LinearSVC(dual=False).fit(inputs / scale, lists.right)
    platt = LogisticRegression().fit(detector.decision_function(inputs / scale)[:, None], lists.right)
    slope = platt.coef_[0, 0]
    intercept = slope * detector.intercept_ + platt.intercept_ - lists.bayes[0]
    return linear_network(lists.features.names + lists.context.names, slope * detector.coef_[0] / scale, intercept[0])


def trial(checker, words, known, seed):
    """Each method's accuracy, false alarms and errors caught, on one split."""
    typed, wrong = labelled(words, known, seed)
    ten, ours = np.array([ten_features(word) for word in typed]), model_scores(checker, typed)
    fit, test = train_test_split(np.arange(len(typed)), test_size=0.3, stratify=wrong, random_state=seed)
    calibrated = CalibratedClassifierCV(machine(ours[fit], wrong[fit]), cv=10, ensemble=False)
    odds = checker.pack.speller.examine(Batch.of(checker.orthography.keys(typed)))[0]["odds"]
    threshold = max(odds[fit], key=lambda cut: ((odds[fit] > cut) == wrong[fit]).mean())
    answers = {
        "Always “word”": np.zeros(len(test), bool),
        "SVM on the ten published features": machine(ten[fit], wrong[fit]).predict(ten[test]),
        "Calibrated SVM on our models' scores": calibrated.fit(ours[fit], wrong[fit]).predict(ours[test]),
        "The shipped detector, default strictness": np.array(list(map(bool, checker.check_lines(typed))))[test],
        "The shipped detector, its threshold set on the 70%": odds[test] > threshold,
    }
    truth = wrong[test]
    return {name: [(a == truth).mean(), a[~truth].mean(), a[truth].mean()] for name, a in answers.items()}


if __name__ == "__main__":
    bench = options(__doc__)
    checker, trained = Checker(bench.pack), counted(corpus([bench.train]))

    def known(word):
        return word in trained or checker.pack.row(checker.orthography.key(word)) >= 0

    unseen = [word for word in counted(corpus([bench.test])) if not known(word)]
    trials = [trial(checker, unseen, known, bench.seed + n) for n in range(SPLITS)]
    show(
        f"Word or non-word: {len(unseen):,} unseen words out of context, mean of {SPLITS} splits",
        ["%", "Accuracy", "False alarms", "Caught"],
        [[name, *100 * np.mean([result[name] for result in trials], 0)] for name in trials[0]],
    )
