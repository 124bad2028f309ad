"""The error model in Hunspell's terms. Hunspell has no weights: it tries REP's rows in order, then MAP, KEY and TRY."""

from collections import Counter
from collections.abc import Sequence

from hocak_lsp.model.errors.confusions import SLIP, Confusion, general_slips, next_keys
from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import unmarked

_MOST_WHOLE_WORDS = 20_000
"""Hunspell reads all of REP for each suggestion."""


def replacements(language: Language, confusions: Sequence[Confusion], words: Sequence[str]) -> list[tuple[str, str]]:
    """REP's rows. `words` are those to suggest, the commonest first.

    Hunspell makes one replacement at a time, so a word typed on an English keyboard gets a row of its own.
    """
    whole = [(habit(word), word) for habit in (unmarked, language.bare) for word in words[:_MOST_WHOLE_WORDS]]
    slips = [*confusions, *general_slips(language)]
    for letter in language.long:
        slips += [Confusion(letter * 2, unmarked(letter) * times, SLIP) for times in (1, 2)]
    parts = [(slip.typed, slip.meant) for slip in sorted(slips, key=lambda slip: slip.cost)]
    rows = [(f"^{typed}$", meant) for typed, meant in whole if typed != meant]
    rows += [(typed, meant) for typed, meant in parts if typed and meant and typed != meant]
    return list(dict.fromkeys(rows))


def related(language: Language) -> list[str]:
    """MAP's rows: the letters that differ only in diacritics."""
    groups: dict[str, str] = {}
    for letter in language.alphabet:
        if (plain := unmarked(letter)) not in (letter, ""):
            groups[plain] = groups.get(plain, plain) + letter
    return list(groups.values())


def neighbouring_keys(language: Language) -> str:
    """KEY's groups: each pair of keys that touch."""
    keys = sorted("".join(language.keyboard))
    return "|".join(key + other for key in keys for other in next_keys(language.keyboard, key) if key < other)


def likeliest_letters(language: Language, words: Sequence[str]) -> str:
    """TRY's letters: those that nobody hears first, then the commonest."""
    counts = Counter("".join(words))
    return "".join(sorted(language.alphabet, key=lambda letter: (letter not in language.unheard, -counts[letter])))
