"""Packs for French and English, made by `hocak-lsp build` from packaged word counts: python -m benchmarks.languages

Sentences are programs' messages and their translations, from the machine's French gettext catalogues. Errors are one or
two uniformly random edits to a French word, drawn in three ways. Neither pack has seen any running text.
"""

import argparse
import gettext
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

from symspellpy import SymSpell, Verbosity

from benchmarks.bench import PROGRAM
from benchmarks.tables import show, verdict
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.packs.english import book_counts, speech_counts

SENTENCES, ERRORS = 2_000, 1_000
SENTENCE = re.compile(r"[^\W\d_]+(?:,?[ '’-][^\W\d_]+)+\.")
"""Only words, and a full stop: no placeholder, option or path."""
FEWEST_WORDS, FEWEST_LETTERS = 4, 4
LETTERS = "abcdefghijklmnopqrstuvwxyzàâçèéêëîïôùû"


def build(folder, language, counts):
    """The pack, and the seconds that it took."""
    words, pack, start = folder / "words.txt", folder / language[:2], time.perf_counter()
    words.write_text("".join(f"{word} {count}\n" for word, count in counts.items()), encoding="utf-8")
    subprocess.run([PROGRAM, "build", words, "--language", language, "--out", pack], check=True, capture_output=True)
    return pack, time.perf_counter() - start


def translations(folder):
    """Pairs of an English sentence and its French."""
    pairs = {}
    for path in sorted(folder.glob("*.mo")):
        with path.open("rb") as file:
            # gettext has no public way to list a catalogue.
            messages = gettext.GNUTranslations(file)._catalog
        for pair in messages.items():
            if all(isinstance(s, str) and SENTENCE.fullmatch(s) and len(s.split()) >= FEWEST_WORDS for s in pair):
                pairs[pair[0]] = pair[1]
    return sorted((english, french) for english, french in pairs.items() if english != french)


def identified(checker, sentences, language):
    """The percentages of sentences that have most of their words in this language, and of words that are in it."""
    passage = read_passage(checker.vocabulary, sentences)
    right = passage.languages == language
    most = sum(right[passage.tokens.line == line].mean() > 0.5 for line in range(len(sentences)))
    return 100 * most / len(sentences), 100 * right.mean()


def edited(word, rng):
    at, letter = rng.randrange(len(word)), rng.choice(LETTERS)
    head, tail = word[:at], word[at:]
    return head + rng.choice([tail[1:], letter + tail, letter + tail[1:], tail[1:2] + tail[:1] + tail[2:]])


def errors(words, known, edits, rng):
    """Pairs of a typed and a meant word. What is typed is never a word itself."""
    pairs = []
    while len(pairs) < ERRORS:
        typed = meant = rng.choice(words)
        for _ in range(edits):
            typed = edited(typed, rng)
        if typed not in known:
            pairs.append((typed, meant))
    return pairs


def top1(first_fix, pairs):
    return 100 * sum(first_fix(typed) == [meant] for typed, meant in pairs) / len(pairs)


def identification(french, english, pairs):
    checker = Checker(french, Options(languages=(str(english),)))
    rows = []
    for language, (name, sentences) in enumerate(
        (("French", [f for _, f in pairs]), ("English", [e for e, _ in pairs]))
    ):
        by_sentence, by_word = identified(checker, sentences, language)
        rows.append([name, len(sentences), by_sentence, by_word, verdict(by_sentence >= 99, "≥ 99")])
    show("Language identification", ["", "Sentences", "Sentences right, %", "Words right, %", "Target"], rows)


def correction(french, counts, pairs, rng):
    checker, symspell = Checker(french, Options(languages=())), SymSpell()
    for word, count in counts.items():
        symspell.create_dictionary_entry(word, count)
    fixers = {
        "hocak-lsp": lambda typed: [fix.text for fix in checker.suggest(typed)[:1]],
        "symspellpy": lambda typed: [fix.term for fix in symspell.lookup(typed, Verbosity.TOP)],
    }
    used = {word for _, sentence in pairs for word in re.findall(r"\w+", sentence.lower())}
    words = [word for word in counts if len(word) >= FEWEST_LETTERS and word.isalpha()]
    draws = {
        "Any word of the list": words,
        "Any word of the sentences": sorted(used.intersection(words)),
        "By frequency": rng.choices(words, [counts[word] for word in words], k=10 * ERRORS),
    }
    rows = []
    for draw, drawn in draws.items():
        one, two = (errors(drawn, counts, edits, rng) for edits in (1, 2))
        for name, first_fix in fixers.items():
            scores = top1(first_fix, one), top1(first_fix, two)
            rows.append([draw, name, *scores, sum(scores) / 2, verdict(sum(scores) / 2 >= 85, "≥ 85")])
    show("French top 1, %", ["Words meant", "", "One edit", "Two edits", "Both", "Target"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--catalogues", type=Path, default=Path("/usr/share/locale/fr/LC_MESSAGES"), metavar="DIR")
    catalogues, rng = parser.parse_args().catalogues, random.Random(1)
    if not (pairs := translations(catalogues)):
        parser.error(f"{catalogues} has no French gettext catalogues (.mo)")
    pairs, counts = rng.sample(pairs, min(SENTENCES, len(pairs))), speech_counts("fr")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        french, french_time = build(Path(folder), "fr:French", counts)
        english, english_time = build(Path(folder), "en:English", book_counts())
        show("Building", ["", "Seconds"], [["French", french_time], ["English", english_time]])
        identification(french, english, pairs)
        correction(french, counts, pairs, rng)


if __name__ == "__main__":
    main()
