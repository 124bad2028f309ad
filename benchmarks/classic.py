"""The classic methods on the yardstick's cases, with their times; our deletion index; and Lee's protocol."""

import random
import time
from functools import cache

import numpy as np

from benchmarks.accuracy import check, one_error, percent
from benchmarks.bench import HERE, in_parallel, only, options
from benchmarks.cases import ALPHABET, KINDS, canonical, double, sentences
from benchmarks.engines import library, word_by_word
from benchmarks.learners import labelled, machine, ten_features
from benchmarks.peer import corpus, counted, neighbours, symspell
from benchmarks.programs import US
from benchmarks.tables import SCORES, figures, show, verdict
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.model.numeric.batch import Batch

P_EDIT = 0.01
_FITTED = 2000
"""Words for the ten-feature machine, whose training time grows as their square."""
_TIMED = 20
"""Errors of each kind."""
_LEE = 2000


def edits(word):
    """Every string one deletion, transposition, replacement or insertion away."""
    found = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        found.update(head + letter + rest for letter in ALPHABET for rest in (tail, tail[1:]))
        found.update((head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]))
    found -= {word, ""}
    return found


def two_edits(word, counts):
    return {far for near in edits(word) for far in counts.keys() & edits(near)}


def norvig(counts):
    """The known words one edit away or, if there are none, two; the commonest first."""
    return lambda word: sorted(edits(word) & counts.keys() or two_edits(word, counts), key=lambda w: (-counts[w], w))


def naive_bayes(counts):
    near = neighbours(counts)
    return lambda word: [s.term for s in sorted(near(word), key=lambda s: -s.count * P_EDIT**s.distance)[:5]]


def unlisted(counts):
    return lambda word: word not in counts


def ten_feature_machine(counts):
    """Known words pass, and the machine judges the rest."""
    words, wrong = labelled(list(counts), counts.__contains__, 0)
    fitted = machine(np.array([ten_features(word) for word in words[:_FITTED]]), wrong[:_FITTED])
    return cache(lambda word: word not in counts and fitted.predict([ten_features(word)])[0])


METHODS = {
    "Norvig's tiers": (unlisted, norvig),
    "SymSpell, distance 3": (unlisted, symspell),
    f"Naive Bayes, {P_EDIT} an edit": (unlisted, naive_bayes),
    "Ten-feature SVM, with naive Bayes's fixes": (ten_feature_machine, naive_bayes),
}


def engine_of(bench, name):
    if name == US:
        return library(Checker(bench.pack))
    counts = counted(corpus([bench.train]))
    return word_by_word(*(make(counts) for make in METHODS[name]))


def scores(bench, name):
    def measure():
        return check(bench.test, engine_of(bench, name), bench.seed)["mean"]

    code = [HERE / file for file in ("classic.py", "engines.py", "learners.py")]
    return measure() if name == US else bench.remembered(name, measure, *code)


def errors(bench, kind):
    cases = list(filter(None, one_error(sentences(bench.test), kind, bench.seed)))
    return random.Random(bench.seed).sample(cases, min(_TIMED, len(cases)))


def milliseconds_each(work, items):
    began = time.perf_counter()
    list(work(items))
    return 1000 * (time.perf_counter() - began) / len(items)


def methods(bench):
    names, rows = [*METHODS, US], []
    cases = [case for kind in KINDS.values() for case in errors(bench, kind)]
    for name, mean in zip(names, in_parallel(scores, [(bench, name) for name in names]), strict=True):
        rows.append([name, *figures(mean), f"{milliseconds_each(engine_of(bench, name), cases):.2f}"])
    show("Classic methods; a time is to check an error's line and rank its fixes", ["", *SCORES.values(), "ms"], rows)


def index(bench):
    counts, speller = counted(corpus([bench.train])), Checker(bench.pack).pack.speller

    def near(words):
        return speller.lexicon.by_skeleton.near(speller.prior.sounds.skeletons(words), far=True)

    typed = [line[start:end].lower() for line, start, end, _ in errors(bench, double)]
    ways = {
        "Norvig's generation": lambda words: [two_edits(word, counts) for word in words],
        "Our deletion index, a word at a time": lambda words: [near(Batch.of([word])) for word in words],
        "Our deletion index, in one batch": lambda words: near(Batch.of(words)),
    }
    times = {name: min(milliseconds_each(way, typed) for _ in range(2)) for name, way in ways.items()}
    rows = [[name, f"{ms:.3f}", round(max(times.values()) / ms)] for name, ms in times.items()]
    show("Finding the known words within two edits", ["", "ms a word", "Times as fast"], rows)


def attested_fixes(checker):
    return lambda word: [fix.text for fix in checker.suggest(word) if fix.attested and " " not in fix.text]


def lee_scores(bench, distance):
    """A word type that both know gets uniformly random edits. Is it the first attested suggestion?"""
    counts, checker, rng = counted(corpus([bench.train])), Checker(bench.pack), random.Random(bench.seed)
    known = [word for word in counts if checker.pack.attests(checker.orthography.key(word))]
    typed = meant = rng.sample(known, min(_LEE // bench.sample, len(known)))
    for _ in range(distance):
        typed = [rng.choice(sorted(edits(word))) for word in typed]
    methods = attested_fixes(checker), attested_fixes(Checker(bench.pack, Options("attested"))), symspell(counts)
    return [
        percent(canonical(word) in map(canonical, suggest(wrong)[:1]) for word, wrong in zip(meant, typed, strict=True))
        for suggest in methods
    ]


def lee(bench):
    targets = {1: 95, 2: 88}
    results = in_parallel(lee_scores, [(bench, distance) for distance in targets])
    rows = [
        [distance, *shares, verdict(shares[0] >= least, f"≥ {least}")]
        for (distance, least), shares in zip(targets.items(), results, strict=True)
    ]
    header = ["Edits", US, f"{US}, strictness `attested`", "symspellpy", "Target"]
    show("Lee's protocol: top 1 among attested words, %", header, rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (methods, index, lee)}
    bench = options(__doc__, only(parts))
    for part in bench.only:
        parts[part](bench)
