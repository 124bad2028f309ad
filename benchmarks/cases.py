"""Correct Hoocąk sentences, and the ways in which they are misspelled for scoring.

The errors are synthetic: no corpus of learners' real errors is public.
"""

import csv
import random
import re
import unicodedata

WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+(?:['’](?:[^\W\d_]|[\u0300-\u036f])+)*")
ALPHABET = "aąbcegǧhiįjkmnoprsštuųwxyzž’"
VOWELS = "aeiouąįų"
SOUNDS_LIKE = dict(zip("gkbpžšcjszǧąįų", "kgpbšžjczsxaiu", strict=True))
VARIANTS = {
    "eja": "eeja",
    "nąga": "anąga",
    "hąke": "hąąke",
    "kooresge": "koreesge",
    "nįsge": "nįįsge",
    "eesge": "heesge",
}


def unstressed(text):
    return unicodedata.normalize("NFC", re.sub("[\u0300\u0301]", "", unicodedata.normalize("NFD", text))).replace(
        "'", "’"
    )


def canonical(word):
    """Spellings that the sources use interchangeably compare equal."""
    word = unstressed(word).lower().lstrip("’")
    for variant, usual in (
        ("įňe", "ire"),
        ("ňą", "ra"),
        ("ňų", "ru"),
        ("ň", "r"),
        ("kjane", "kjene"),
        ("gra", "kra"),
        ("wąąkšik", "wąkšik"),
    ):
        word = word.replace(variant, usual)
    return re.sub("(?<=[ąįų])wį", "wi", VARIANTS.get(word, word))


def plain(word, _rng=None):
    """Typed on an English keyboard: no ogonek, no caron."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).replace("’", "'")


def bare(word, _rng=None):
    """As plain, and without vowel length or glottal stops."""
    return re.sub(r"([aeiou])\1", r"\1", plain(word), flags=re.IGNORECASE).replace("'", "")


def digraphs(word, _rng=None):
    """As plain, with sh, zh, gh and ch."""
    for letter, typed in (("š", "sh"), ("ž", "zh"), ("ǧ", "gh"), ("c", "ch")):
        word = word.replace(letter, typed).replace(letter.upper(), typed.title())
    return plain(word)


def slip(word, rng):
    """One mishearing: voicing, nasality, vowel length or a glottal stop."""
    options = []
    for i, letter in enumerate(word):
        head, tail = word[:i], word[i + 1 :]
        if letter in SOUNDS_LIKE:
            options.append(head + SOUNDS_LIKE[letter] + tail)
        if letter == "’" or (letter in VOWELS and tail[:1] == letter):
            options += [head + tail] * 2
        elif letter in VOWELS and head[-1:] != letter and rng.random() < 0.3:
            options.append(head + letter * 2 + tail)
    return rng.choice(options or [word])


def typo(word, rng):
    """One deletion, insertion, replacement or transposition after the first letter, each kind as likely."""
    i = rng.randrange(1, max(2, len(word)))
    head, tail, letter = word[:i], word[i:], rng.choice(ALPHABET[:-1])
    return head + rng.choice([tail[1:], letter + tail, letter + tail[1:], tail[1:2] + tail[:1] + tail[2:]])


def double(word, rng):
    return typo(slip(word, rng), rng)


KINDS = {"plain": plain, "bare": bare, "slip": slip, "typo": typo, "double": double}


def sentences(folder):
    """Every sentence of the folder's texts, as written, with optional (parts) kept."""
    found = []
    for path in sorted(folder.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            found += [
                s
                for s in re.split(r"(?<=[.?!])\s+", re.sub("[()]", "", line).strip())
                if WORD.search(s) and not re.search(r"[/*\\`]", s)
            ]
    return found


def misspell(lines, kind, seed):
    """(line with one word misspelled, its start, its end, the word meant) for each line that allows it."""
    rng = random.Random(seed)
    for line in map(unstressed, lines):
        words = list(WORD.finditer(line))
        rng.shuffle(words)
        for match in words:
            typed = kind(match[0], rng)
            if canonical(typed) != canonical(match[0]) and WORD.fullmatch(typed):
                yield (
                    line[: match.start()] + typed + line[match.end() :],
                    match.start(),
                    match.start() + len(typed),
                    match[0],
                )
                break


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
