"""Fits English's edit costs and judges, and writes them to measured/. The same input gives the same tables.

    python data/english/refit.py MISSPELLINGS.tsv && python -m hocak_lsp.packs.bundling

Errors are codespell's real pairs, less any whose misspelling is in the given test set, and as many made by the rules of
by-ear.tsv. Both are drawn mostly from everyday words. One word in ten is held out, with all its errors, to be scored.
"""

import argparse
import random
import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from hocak_lsp.files import read_text, write_bytes
from hocak_lsp.model.assembly import Assembler, Counts
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Speller
from hocak_lsp.packs.english import english_words, packaged, speech_counts
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import FOLDER
from hocak_lsp.packs.measured import Measured
from hocak_lsp.text.tables import parse_table
from hocak_lsp.training.edit_learning import learn_adjustments
from hocak_lsp.training.examples import Examples, Lesson
from hocak_lsp.training.fitting import Lists
from hocak_lsp.training.judges import ranking_lists, teach

HERE = Path(__file__).parent
EXAMPLES, FOR_SCORES = 20_000, 1_500
"""Errors of each of the two kinds: for each thing that is learned, and for the scores that are printed."""
NAMES = 0.1
"""Names count for less: the judges do not see capitals, and a word without one is seldom a name."""
UNLISTED = 0.01
"""The share of right words that are in no list, and that no affix or capital explains either."""
NO_VARIANTS = Variants([])


class Errors:
    """Draws pairs of a typed and a meant word. A word's chance is the root of its frequency, up to a ceiling."""

    def __init__(self, weights, real, barred):
        self.random, self.barred = random.Random(0), barred
        self.chances = {word: min(weight, 10_000) ** 0.5 for word, weight in weights.items() if len(word) > 2}
        self.real = [(typed, meant) for typed, meant in real if meant in self.chances and typed not in barred]
        rows = parse_table(read_text(HERE / "by-ear.tsv"), ("meant", "typed", "weight"), "by-ear.tsv")
        self.rules = [(re.compile(meant), typed.replace("-", "").split(","), float(w)) for meant, typed, w in rows]

    def typos(self, count):
        # Programmers' favourite words have hundreds of typos each.
        kinds = Counter(meant for _, meant in self.real)
        return self.random.choices(self.real, [self.chances[m] / kinds[m] ** 0.5 for _, m in self.real], k=count)

    def by_ear(self, count):
        # Longer words are harder.
        chances = [chance * len(word) for word, chance in self.chances.items()]
        pairs = []
        for meant in self.random.choices(list(self.chances), chances, k=2 * count):
            typed = self.random.choice((meant, meant.replace("’", "")))
            for _ in range(self.random.choices((1, 2, 3), (6, 3, 1))[0] - (typed != meant)):
                typed = self.respelled(typed)
            if typed not in self.barred:
                pairs.append((typed, meant))
        return pairs[:count]

    def respelled(self, word):
        places = [(found, typed, weight) for rule, typed, weight in self.rules for found in rule.finditer(word)]
        if not places:
            return word
        found, typed, _ = self.random.choices(places, [weight for *_, weight in places])[0]
        return word[: found.start()] + found.expand(self.random.choice(typed)) + word[found.end() :]

    def both(self, count):
        return self.typos(count) + self.by_ear(count)


def codespell_pairs(key):
    lines = key(read_text(packaged("codespell", "codespell_lib/data/dictionary.txt"))).splitlines()
    return [found.groups() for line in lines if (found := re.fullmatch("([a-z’]+)->([a-z’]+)", line))]


def fit(facts, words, errors, unlisted):
    """The edits' adjustments, and a speller that has them and the trained judges."""
    costs = EditCosts(facts.language, facts.confusions, words=words)
    adjustments = learn_adjustments(costs, dict.fromkeys(errors.both(EXAMPLES), 1))
    assembler = Assembler(facts.language, facts.confusions, adjustments, NO_VARIANTS)
    attested = {text: word.attestation for text, word in words.items()}
    speller = Speller(facts.language, assembler.unjudged(Counts(attested, {}, None)))
    right = errors.random.choices(list(words), [word.weight**0.5 for word in words.values()], k=EXAMPLES)
    right += errors.random.sample(unlisted, int(UNLISTED * EXAMPLES))
    to_rank, to_flag = (Examples.alone(errors.both(EXAMPLES)) for _ in range(2))
    lesson = Lesson(speller, to_rank, {}, Examples.alone([(word, word) for word in right]), to_flag)
    return adjustments, speller.with_judges(teach([lesson], NO_VARIANTS).judges)


def report(speller, name, pairs):
    lists = Lists.joined(list(ranking_lists(speller, Examples.alone(pairs), NO_VARIANTS)))
    scores, starts = lists.bayes + speller.judges.ranker.score(lists.features), lists.sizes.cumsum() - lists.sizes
    first = (scores[lists.right] == np.maximum.reduceat(scores, starts)).sum()
    verdicts, _ = speller.examine(Batch.of([typed for typed, _ in pairs]))
    caught = (verdicts["odds"] > 0).mean()
    print(f"{name}: caught {caught:.1%}, a candidate {len(starts) / len(pairs):.1%}, first {first / len(pairs):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "test_set", type=Path, help="a table with the columns typed and meant, never to be learned from"
    )
    facts, test_set = Facts.read(HERE), parser.parse_args().test_set
    key = facts.language.orthography.key
    words, real = english_words(HERE, facts.language), codespell_pairs(key)
    # An error that is itself a word cannot be told without context.
    barred = {"", *words, *(key(row[0]) for row in parse_table(read_text(test_set), ("typed", "meant"), test_set.name))}
    weights = {}, {}
    for text, word in words.items():
        weights[zlib.crc32(text.encode()) % 10 == 0][text] = word.weight * (NAMES if "name" in word.marks else 1)
    errors, held_out = (Errors(part, real, barred) for part in weights)
    misspelled = {typed for typed, _ in real}
    unlisted = [
        w for w in speech_counts("en") if re.fullmatch("[a-z]{5,}", w) and w not in words and w not in misspelled
    ]

    adjustments, speller = fit(facts, words, errors, unlisted)
    tables = Measured(adjustments=adjustments, judges=speller.judges).tables()
    (HERE / FOLDER).mkdir(exist_ok=True)
    for name in (f"{FOLDER}/edits.tsv", f"{FOLDER}/judges.tsv"):
        write_bytes(HERE / name, tables[name].encode())
    report(speller, "held-out typos", held_out.typos(FOR_SCORES))
    report(speller, "held-out errors by ear", held_out.by_ear(FOR_SCORES))


if __name__ == "__main__":
    main()
