"""Write a replacement as the writer would have: with their capitals, accents, apostrophe and normalisation form."""

import re
import unicodedata
from difflib import SequenceMatcher

from hocak_lsp.text.orthography import APOSTROPHE, composed, decomposed
from hocak_lsp.text.tokens import APOSTROPHES, QUOTES, SHAPES

_SHAPED = re.compile(f"[{''.join(SHAPES)}]")
_INSIDE = re.compile(rf"{_SHAPED.pattern}(?<=[^\W\d].|[\u0300-\u036f].)(?=[^\W\d])")
_CONTRACTION = re.compile(rf"(?i)(?<=[a-z])[{QUOTES}](?=(?:[stdm]|re|ve|ll)\b)")
_LETTER = re.compile(".[\u0300-\u036f]*")
_CASED_ON_PURPOSE = re.compile("a*|A+|(?:Aa+)+|A{3,}a+")


def recase(replacement: str, typed: str, line: str = "") -> str:
    """With the capitals of `typed`. A lone capital is all capitals if its line is."""
    letters = [letter for letter in typed if letter.lower() != letter.upper()]
    if (len(letters) > 1 or (line.isupper() and line.strip() != typed)) and all(letter.isupper() for letter in letters):
        return replacement.upper()
    if len(replacement) == len(typed) and typed[1:] != typed[1:].lower() and not is_miscased(typed):
        return "".join(new.upper() if old.isupper() else new for new, old in zip(replacement, typed, strict=True))
    # With caps lock on, shift makes the first letter the only small one.
    if letters and (letters[0].isupper() or (len(letters) > 2 and "".join(letters[1:]).isupper())):
        # Not str.title, which makes Wa’Ų of wa’ų.
        return capitalised(replacement)
    return replacement


def capitalised(word: str) -> str:
    """With a capital on the first letter that has one: ʻŌlelo."""
    at = next((n for n, letter in enumerate(word) if letter.lower() != letter.upper() and letter not in APOSTROPHES), 0)
    return word[:at] + word[at : at + 1].upper() + word[at + 1 :]


def is_miscased(word: str) -> bool:
    """Whether its capitals are a slip. A name in two parts (HoCąk) and an acronym with an ending (NASAga) are not."""
    shape = "".join("A" if letter.isupper() else "a" for letter in word if letter.lower() != letter.upper())
    return not _CASED_ON_PURPOSE.fullmatch(shape)


def carry_over(replacement: str, typed: str, accents: str) -> str:
    """With the signs of `typed` that are no part of its spelling: these accents, and the brackets of optional parts."""
    if typed.isascii() and typed.isalpha():
        return replacement
    if set(typed := decomposed(typed)).isdisjoint(f"{accents}()") or "(" in replacement:
        return replacement
    old, new = _LETTER.findall(typed), _LETTER.findall(decomposed(replacement))
    before, after = ([letter[0].lower() for letter in word] for word in (old, new))
    for _, start, end, first, last in reversed(SequenceMatcher(None, before, after, autojunk=False).get_opcodes()):
        for n in reversed(range(start, end)):
            place = min(first + n - start, last)
            if old[n] in "()":
                new.insert(first if old[n] == "(" else last, old[n])
            else:
                at = place if place < last else max(0, place - 1)
                new[at] += "".join(mark for mark in old[n] if mark in accents and mark not in new[at])
    return composed("".join(new))


def reshape(replacement: str, typed: str, line: str = "", distinct: str = "") -> str:
    """With the writer's own shape of each apostrophe, colon or dot, if they have shown one. `distinct` ones stay."""
    for own in set(_SHAPED.findall(replacement)).difference(distinct):
        shapes = set(next(group for group in SHAPES if own in group)).difference(distinct)
        # Two in one word are two letters.
        if len(shapes.intersection(replacement)) > 1:
            continue
        # English's don't shows a taste for ' over ’, but says nothing of ʔ; nor does ʔ belong in don't.
        if own == APOSTROPHE and _CONTRACTION.search(replacement):
            shapes &= set(QUOTES)
        elif own not in QUOTES:
            line = _CONTRACTION.sub("", line)
        shown = (shape for shape in (*typed, *_INSIDE.findall(line)) if shape in shapes)
        replacement = replacement.replace(own, next(shown, own))
    return replacement


def restyle(replacement: str, typed: str, line: str = "", accents: str = "", distinct: str = "") -> str:
    """`replacement` in the style of `typed`, with its `accents`. Its line's words decide what `typed` does not show."""
    if not typed.islower():
        replacement = recase(replacement, typed, line)
    replacement = reshape(carry_over(replacement, typed, accents), typed, line, distinct)
    model = line if typed.isascii() else typed
    if not unicodedata.is_normalized("NFC", model) and unicodedata.is_normalized("NFD", model):
        return decomposed(replacement)
    return replacement
