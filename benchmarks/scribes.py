"""Simulated writers of the older spellings. They follow descriptions of each, and never read a system's table."""

import re
import unicodedata

from benchmarks.cases import WORD

_NASAL = {"ą": "a", "į": "i", "ų": "u"}
_VOICED = {"k": "g", "p": "b", "c": "j"}


def _letters(**written):
    """All at once, so that one's result is not another's letter."""
    return "|".join(written), lambda found: written[found[0]], 1


def _oral(suffix):
    return lambda found: _NASAL[found[0]] + suffix


_SHORT = r"([aeiouąįų])\1", r"\1", 1
_N_FOR_R = "(?<=[ąįų])[rň]", "n", 0.7
_AFTER_NASALS = "(?<=[mn])[ąįų]", _oral(""), 0.6
_STEM_END = "[kpc](?=r)", lambda found: _VOICED[found[0]] + "e", 0.7
_MACRON = r"([aeiouąįų])\1", "\\1\u0304", 0.15

# Each habit is a pattern, what it is written as, and how often. They apply in turn.
HABITS = {
    "radin": [
        _N_FOR_R,
        _STEM_END,
        _MACRON,
        _SHORT,
        _AFTER_NASALS,
        ("’", "", 0.3),
        ("t(?!’)", "d", 0.7),
        _letters(c="tc", j="dj", š="c", ž="j", ǧ="γ", ň="n"),
        ("[ąįų](?=[kg])", _oral("ñ"), 1),
        ("([ąįų])(\u0304?)", lambda found: f"{_NASAL[found[1]]}{found[2]}ⁿ", 1),
    ],
    "dieterle": [
        _N_FOR_R,
        _STEM_END,
        _MACRON,
        _SHORT,
        (*_AFTER_NASALS[:2], 0.3),
        ("sg", "sk", 0.3),
        _letters(c="č", ň="n"),
    ],
    "gospels": [
        _N_FOR_R,
        _SHORT,
        ("[kpc](?![aeiouąįų’])", lambda found: _VOICED[found[0]], 0.8),
        ("[kp](?=[aeiouąįų])", r"\g<0>h", 0.3),
        ("[ąįų](?=[bp])", _oral("m"), 0.8),
        ("[ąįų](?=[cgjkt])", _oral("n"), 0.7),
        ("[ąįų]", _oral(""), 1),
        _letters(c="jh", š="sh", ž="sh", z="s", ǧ="x", t="d", ň="n"),
        ("’", "-", 0.4),
        ("’", "", 0.7),
    ],
}
# What one writer does besides, for a review to find. No table has these.
QUIRKS = {
    "radin": [("x", "χ", 1), ("w(?=[ei])", "v", 0.8), ("y", "i", 1), ("e$", "ei", 0.5), ("(?<=s)g", "q", 1)],
    "dieterle": [("ž", "zh", 1), ("x", "ħ", 1), ("o", "ow", 0.4), ("(?<=[aeiou])h", "", 0.5), ("u", "o", 0.4)],
    "gospels": [("x", "ch", 1), ("u", "oo", 0.7), ("y", "j", 1), ("e$", "ay", 0.5), ("(?<=[aeiou])r", "l", 0.6)],
}


def written(line, habits, rng, modern=0.0, half=0.0):
    """These shares of the words are modern, and half modern: there each habit is kept or not by chance."""

    def word(found):
        text, kind = found[0].lower(), rng.random()
        for pattern, replacement, share in habits if kind >= modern else ():
            if kind >= modern + half or rng.random() < 0.5:
                text = _sometimes(pattern, replacement, share, text, rng)
        return text.capitalize() if found[0][0].isupper() else text

    return unicodedata.normalize("NFC", WORD.sub(word, line))


def _sometimes(pattern, replacement, share, text, rng):
    def one(found):
        if rng.random() >= share:
            return found[0]
        return replacement(found) if callable(replacement) else found.expand(replacement)

    return re.sub(pattern, one, text)
