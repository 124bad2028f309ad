"""How well `build` recovers the corrections from a text as written and its corrected copy.

    python -m benchmarks.corrections TEXT... [--errors TABLE] [--pack DIR]

Each text is the corrected copy. The copy as written gets misspellings, split and joined words, and edits that are no
corrections: sentences added, deleted and moved, words added, deleted, swapped and replaced, half of the replacements by
the word that is next in the alphabet, which is often another form of the same one. With a table of real errors (typed,
meant), its rows are put in as the misspellings. A pack says which words are known; it must not have seen the texts.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks.cases import KINDS, WORD, digraphs, rows, unstressed
from benchmarks.tables import show
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sources.alignment import Words, align
from hocak_lsp.text.orthography import Orthography

# The share of words that are misspelled, and of words and sentences that are otherwise edited.
CONDITIONS = {
    "Spelling only": (0.1, 0),
    "Light edits": (0.1, 0.03),
    "Heavy edits": (0.3, 0.12),
    "Every word": (1, 0.03),
}
SPELLING = Orthography()


def copies(sentences, wrong, edited, errors, rng):
    """The sentences as written and as corrected, and the pairs that were planted."""
    vocabulary = sorted({word for sentence in sentences for word in sentence})
    following = dict(zip(vocabulary, vocabulary[1:] + vocabulary[:1], strict=True))
    written, corrected, moved, planted = [], [], [], Counter()
    for sentence in sentences:
        fate = rng.choice(["added", "deleted", "moved"]) if rng.random() < 2 * edited else ""
        meant, typed, pairs, left = [], [], [], list(sentence)
        while left:
            word, chance = left.pop(0), rng.random()
            if chance < edited:
                other = rng.choice([following[word], rng.choice(vocabulary)])
                edit = rng.choice([([], [word]), ([word], []), ([other], [word]), ([other], [word]), None])
                if not edit:
                    swapped = [word, left.pop(0)] if left else [word]
                    edit = swapped[::-1], swapped
            elif rng.random() < wrong:
                edit = misspelled(word, left, errors, rng)
                pairs.append(tuple(map(" ".join, edit)))
            else:
                edit = [word], [word]
            typed += edit[0]
            meant += edit[1]
        if fate != "added":
            (moved if fate == "moved" else written).append(" ".join(typed) + ".")
        if fate != "deleted":
            corrected.append(" ".join(meant) + ".")
        if fate in ("", "moved"):
            planted.update(keys(pairs))
        if moved and rng.random() < 0.2:
            written.append(moved.pop())
    return written + moved, corrected, planted


def misspelled(word, left, errors, rng):
    """The words as typed and as meant. It takes the next word from `left` to join it on."""
    if errors:
        row = rng.choice(errors)
        return [row["typed"]], [row["meant"]]
    chance, cut = rng.random(), rng.randrange(len(word))
    if chance < 0.05 and left:
        return [word + left[0]], [word, left.pop(0)]
    typed = [word[:cut], word[cut:]] if chance < 0.1 else [rng.choice([*KINDS.values(), digraphs])(word, rng)]
    return (typed if all(map(WORD.fullmatch, typed)) else [word]), [word]


def keys(pairs):
    return [pair for pair in (tuple(SPELLING.keys(pair)) for pair in pairs) if pair[0] != pair[1]]


def score(texts, condition, errors, known, seed):
    right = found = planted = size = seconds = 0
    for sentences in texts:
        written, corrected, truth = copies(sentences, *condition, errors, random.Random(seed))
        start = time.process_time()
        meant = Words(corrected, SPELLING)
        pairs = align(Words(written, SPELLING), meant, (known | {*meant.keys}).__contains__).corrections
        seconds += time.process_time() - start
        right += (Counter(keys(pairs)) & truth).total()
        found, planted, size = found + len(pairs), planted + truth.total(), size + len("\n".join(written).encode())
    return [planted, 100 * right / found, 100 * right / planted, seconds / size * 1e6]


def read(path):
    lines = unstressed(path.read_text(encoding="utf-8")).replace("(", "").replace(")", "").splitlines()
    return [words for line in lines for sentence in line.split(". ") if (words := WORD.findall(sentence))]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--errors", type=Path)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    known = set(Measured.read(args.pack, Facts.read(args.pack)).words) if args.pack else set()
    texts, errors = list(map(read, args.texts)), args.errors and rows(args.errors)
    table = [[name, *score(texts, condition, errors, known, args.seed)] for name, condition in CONDITIONS.items()]
    show("Percent of pairs", ["", "Planted", "Precision", "Recall", "Seconds a MB"], table)
