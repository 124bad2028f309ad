"""Kinds of error beyond the yardstick's, as rounds for `accuracy.score`. They are synthetic too."""

import random
import re
from collections import defaultdict
from itertools import pairwise

from benchmarks.accuracy import alternating, correct_cases, rounds_of, score
from benchmarks.cases import WORD, bare, canonical, plain, sentences, unstressed
from benchmarks.peer import corpus, counted

_BY_EAR = str.maketrans({"š": "sh", "ž": "zh", "ǧ": "gh", "c": "ch", "Š": "Sh", "Ž": "Zh", "Ǧ": "Gh", "C": "Ch"})


def by_ear(word, _rng=None):
    """As an English speaker might write it: sh, zh, gh and ch, n after a nasal vowel, and no length."""
    return bare(re.sub("([ąįų])(?=[cgjkpst])", r"\1n", word).translate(_BY_EAR))


def without_length(word, _rng=None):
    return re.sub(r"([aąeiįouų])\1", r"\1", word, flags=re.IGNORECASE)


def without_ogoneks(word, _rng=None):
    return word.translate(str.maketrans("ąįųĄĮŲ", "aiuAIU"))


def without_first_letter(word, _rng=None):
    return word[1:] if len(word) > 2 else word


def run_together(line):
    """Each way to make this error in a line: its start, its end, and what is typed there."""
    pairs = pairwise(WORD.finditer(line))
    return [(a.start(), b.end(), a[0] + b[0]) for a, b in pairs if line[a.end() : b.start()] == " "]


def split(line):
    return [
        (*word.span(), f"{word[0][:at]} {word[0][at:]}")
        for word in WORD.finditer(line)
        for at in range(2, len(word[0]) - 1)
        if word[0][at - 1 : at + 1].isalpha()
    ]


def real_words(known):
    """Another known word that differs only in diacritics, length or glottal stops."""
    alike = defaultdict(list)
    for word in known:
        alike[bare(word)].append(word)
    return lambda line: [
        (*word.span(), other if word[0].islower() else other.capitalize())
        for word in WORD.finditer(line)
        for other in alike[bare(word[0].lower())]
        if canonical(other) != canonical(word[0])
    ]


def one_of(ways, lines, seed):
    """Rounds in which each line that allows it has one of `ways(line)`."""
    rng = random.Random(seed)

    def misspelled(line):
        if not (options := ways(line)):
            return None
        start, end, typed = rng.choice(options)
        return line[:start] + typed + line[end:], start, start + len(typed), line[start:end]

    return alternating(correct_cases(lines), [misspelled(unstressed(line)) for line in lines])


def passage_with(habit, lines):
    """One round, all written with this habit. Every word is a case, so a line is repeated for each of its words."""
    cases = []
    for line in map(unstressed, lines):
        for word in WORD.finditer(line):
            start, typed = len(habit(line[: word.start()])), habit(word[0])
            meant = None if canonical(typed) == canonical(word[0]) else word[0]
            cases.append((habit(line), start, start + len(typed), meant))
    return [cases]


def further(bench, engine):
    lines = sentences(bench.test)
    kinds = {
        "run together": one_of(run_together, lines, bench.seed),
        "split": one_of(split, lines, bench.seed),
        "real word": one_of(real_words(counted(corpus([bench.train]))), lines, bench.seed),
        "by ear": rounds_of(lines, by_ear, bench.seed),
        "no length": rounds_of(lines, without_length, bench.seed),
        "no ogoneks": rounds_of(lines, without_ogoneks, bench.seed),
        "no first letter": rounds_of(lines, without_first_letter, bench.seed),
        "passage without diacritics": passage_with(plain, lines),
        "passage without length": passage_with(without_length, lines),
        "passage without ogoneks": passage_with(without_ogoneks, lines),
    }
    return {name: score(engine, *rounds) for name, rounds in kinds.items()}
