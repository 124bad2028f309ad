"""Write a replacement as the writer would have: with their capitals, accents, apostrophe and normalisation form."""

import re
import unicodedata

from hocak_lsp.text.orthography import APOSTROPHE, composed, decomposed
from hocak_lsp.text.tokens import APOSTROPHES

_GLOTTAL = re.compile(rf"(?<=[\w\u0300-\u036f])[{APOSTROPHES}](?=\w)")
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
        return replacement[:1].upper() + replacement[1:]
    return replacement


def is_miscased(word: str) -> bool:
    """Whether its capitals are a slip. A name in two parts (HoCąk) and an acronym with an ending (NASAga) are not."""
    shape = "".join("A" if letter.isupper() else "a" for letter in word if letter.lower() != letter.upper())
    return not _CASED_ON_PURPOSE.fullmatch(shape)


def carry_over(replacement: str, typed: str, accents: str) -> str:
    """With the signs of `typed` that are no part of its spelling: these accents, and the brackets of optional parts."""
    if set(typed := decomposed(typed)).isdisjoint(f"{accents}()") or "(" in replacement:
        return replacement
    from difflib import SequenceMatcher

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


def restyle(replacement: str, typed: str, line: str = "", accents: str = "") -> str:
    """`replacement` in the style of `typed`, with its `accents`. Its line's words decide what `typed` does not show."""
    if not typed.islower():
        replacement = recase(replacement, typed, line)
    replacement = carry_over(replacement, typed, accents)
    if APOSTROPHE in replacement:
        shapes = (found[0] for text in (typed, line) if (found := _GLOTTAL.search(text)))
        replacement = replacement.replace(APOSTROPHE, next(shapes, APOSTROPHE))
    model = line if typed.isascii() else typed
    if not unicodedata.is_normalized("NFC", model) and unicodedata.is_normalized("NFD", model):
        return decomposed(replacement)
    return replacement
