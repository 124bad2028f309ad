"""`Orthography.key` in Hunspell's terms: ICONV rewrites a typed word, and IGNORE then drops what spells nothing."""

from itertools import permutations
from unicodedata import combining

from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import APOSTROPHES, FILLER, INVISIBLE

_LAST_COMPOSED = 0x1FFF
"""The end of the precomposed Latin, Greek and Cyrillic letters."""


def ignored(language: Language) -> str:
    return language.ignored_marks + INVISIBLE


def word_characters(language: Language) -> str:
    """What a word may hold besides letters."""
    return "".join(sorted({*APOSTROPHES, *language.orthography.signs, *ignored(language), *_marks(language)}))


def conversions(language: Language) -> list[tuple[str, str]]:
    """ICONV's rows, in which _ is the edge of the word."""
    letters = _letters(language)
    rows = list(letters.items())
    orthography = language.orthography
    shapes = {
        shape: orthography.key(shape) for shape in APOSTROPHES + orthography.signs if shape not in ignored(language)
    }
    # Where no word has it, a sign at the edge is punctuation. A row cannot map to nothing.
    ends = {shape: own if shape in orthography.final else "" for shape, own in shapes.items()}
    for shape, own in shapes.items():
        start = own if shape in orthography.initial else FILLER
        rows += [(shape, own), (f"_{shape}", start), (f"{shape}_", ends[shape] or FILLER)]
    # Hunspell's binary search overlooks a row when a longer one sorts between it and the word: á + ogonek, for á’.
    for typed, meant in letters.items():
        longer = [other for other in letters if other != typed and other.startswith(typed)]
        for shape, own in shapes.items():
            if any(other < typed + shape for other in longer):
                rows += [(typed + shape, meant + own), (f"{typed}{shape}_", meant + ends[shape])]
    return sorted(dict(rows).items())


def _marks(language: Language) -> list[str]:
    written = language.alphabet + language.ignored_marks + "".join(language.notations)
    return sorted(set(filter(combining, decomposed(written))))


def _letters(language: Language) -> dict[str, str]:
    """The other ways to write each letter, in both cases: its marks composed or not and in any order, stress too."""
    alphabet, marks = set(language.alphabet) - set(APOSTROPHES), _marks(language)
    parts = set(decomposed(language.alphabet + "".join(language.notations))).union(marks)
    starts = {*map(chr, range(_LAST_COMPOSED + 1)), *alphabet}
    starts = {start for start in starts if start.isalpha() and parts.issuperset(decomposed(start.lower()))}
    # IGNORE takes a stress mark that comes last.
    tails = ["".join(tail) for count in range(3) for tail in permutations(marks, count)]
    tails = [tail for tail in tails if not tail.endswith(tuple(language.ignored_marks))]
    spellings = [*(start + tail for start in sorted(starts) for tail in tails), *language.notations]
    rows = {
        typed: key if typed == typed.lower() else key.upper()
        for typed, key in zip(spellings, language.orthography.keys(spellings), strict=True)
        if key and alphabet.issuperset(key)
    }
    return {typed: meant for typed, meant in rows.items() if typed != meant}
