"""What each part of the model contributes: accuracy without it, at the whole model's rate of false alarms.

A part is patched out. If training would notice, the pack is built again without it, so the judges can make up for it.
"""

import io
from contextlib import nullcontext, redirect_stdout
from unittest.mock import patch

import numpy as np

from benchmarks.accuracy import check, correct_cases, outcomes
from benchmarks.bench import HERE, in_parallel, only, options
from benchmarks.cases import sentences
from benchmarks.engines import library, threshold_at
from benchmarks.further import further
from benchmarks.learners import linear_network, support_vector_detector, support_vector_ranker
from benchmarks.tables import SCORES, figures, show
from hocak_lsp import cli
from hocak_lsp.checking import verdicts
from hocak_lsp.checking.checker import Checker
from hocak_lsp.model.features import Features
from hocak_lsp.model.prior import context
from hocak_lsp.model.search import candidates
from hocak_lsp.model.search.beam import Spellings
from hocak_lsp.model.search.deletions import DeletionIndex
from hocak_lsp.model.speller import Judges
from hocak_lsp.packs.facts import Facts
from hocak_lsp.training import judges as training
from hocak_lsp.training import learning
from hocak_lsp.training.fitting import train


def _no_gains(_context, _stream, words, *_):
    return Features.of(dict.fromkeys(context.FEATURES, np.zeros(len(words))))


def _one_edit_only(index, typed, _far=False, near=DeletionIndex.near):
    return near(index, typed)


def _as_typed(letters, lattice, *_):
    return Spellings(np.arange(len(lattice.typed)), lattice.typed, letters.word_costs(lattice.typed))


def _other_ranker(lists, *arguments, binary=False):
    return train(lists, *arguments, binary=True) if binary else support_vector_ranker(lists)


def _other_detector(lists, *arguments, binary=False):
    return support_vector_detector(lists) if binary else train(lists, *arguments)


def _no_network(*_, binary=False):
    """An untrained detector is passed over. A ranker with one dead unit adds nothing, and still offers new words."""
    return Judges().detector if binary else linear_network(Judges().ranker.names, Judges().ranker.linear)


def _trained_by(method):
    """With the detector just as the method gives it."""
    return patch.multiple(training, train=method, _steadied=lambda detector, *_: detector)


PARTS = {
    "morphology": ("Without the morphology", patch.object(Facts, "grammar", None)),
    "edits": ("Without learned edit weights", patch.object(learning, "learn_adjustments", lambda *_: [])),
    "context": ("Without context", patch.object(context.Context, "features", _no_gains)),
    "habit": (
        "Without the writer's habit",
        patch.object(verdicts, "_LAPSE", 0.0),
    ),
    "networks": ("Without the networks: Bayes' rule alone", _trained_by(_no_network)),
    "index": ("Without the two-edit search of the index", patch.object(DeletionIndex, "near", _one_edit_only)),
    "beam": ("Without the beam search", patch.object(candidates, "decode", _as_typed)),
    "variants": ("Without variants", patch.object(Facts, "variants", [])),
    "svm": ("With a pairwise support vector ranker", patch.object(training, "train", _other_ranker)),
    "detector": ("With a linear support vector detector", _trained_by(_other_detector)),
}
_UNTRAINED = ("habit",)


def false_alarms(checker, lines):
    return np.mean(outcomes(library(checker, fixes=False), correct_cases(lines))[0])


def threshold_for(rate, alarms):
    """By bisection, the lowest threshold at which `alarms()` is at most the rate."""
    low, high = -10, 20
    while high - low > 0.01:
        with threshold_at(middle := (low + high) / 2):
            low, high = (middle, high) if alarms() > rate else (low, middle)
    return high


def scores(bench, part, rate):
    """Of the whole model if the part is None."""

    def rebuild(out):
        with redirect_stdout(io.StringIO()):
            if status := cli.main(bench.build_arguments(out)):
                raise SystemExit(status)

    with PARTS[part][1] if part else nullcontext():
        same = part in (None, *_UNTRAINED)
        checker = Checker(bench.pack if same else bench.built(part, rebuild, HERE / "parts.py", HERE / "learners.py"))
        lines, engine = sentences(bench.test), library(checker)
        with threshold_at(threshold_for(rate, lambda: false_alarms(checker, lines))):
            return check(bench.test, engine, bench.seed)["mean"], further(bench, engine)


if __name__ == "__main__":
    bench = options(__doc__, only(PARTS))
    rate = false_alarms(Checker(bench.pack), sentences(bench.test))
    results = in_parallel(scores, [(bench, part, rate) for part in (None, *bench.only)])
    labels = ["The whole model", *(PARTS[part][0] for part in bench.only)]
    show(
        "What each part contributes: the yardstick's means, then top 1 on further kinds of error",
        ["%", *SCORES.values(), *map(str.capitalize, results[0][1])],
        [
            [label, *figures(mean), *(kind.get("top1") for kind in kinds.values())]
            for label, (mean, kinds) in zip(labels, results, strict=True)
        ],
    )
