"""A writer's habit: the kinds of detail that they never write. It is a set of bits, one for each kind.

One who leaves out a kind does so everywhere, so a word that lacks it five times has one error and not five. A word
that has a kind even once rules out the habit of leaving it out.
"""

from hocak_lsp.model.language import Language
from hocak_lsp.text.orthography import unmarked

VOWEL_MARKS, OTHER_MARKS, LENGTH, UNHEARD = KINDS = 1, 2, 4, 8
"""Diacritics on letters that can be long (ą), and on the rest (š); length (aa); letters that go unheard (’)."""
CAREFUL, PLAIN, BARE = 0, VOWEL_MARKS | OTHER_MARKS, sum(KINDS)
HABITS = range(BARE + 1)


def kind_of(language: Language, letter: str) -> int:
    """The kind of detail that this letter is or has, or 0."""
    if letter in language.unheard:
        return UNHEARD
    return 0 if unmarked(letter) == letter else VOWEL_MARKS if letter in language.long else OTHER_MARKS


def written_with(language: Language, habit: int, word: str) -> str:
    """The word as one with this habit writes it."""
    written = "".join(
        unmarked(letter) * (kind != UNHEARD) if (kind := kind_of(language, letter)) & habit else letter
        for letter in word
    )
    return language.long_letter.sub("", written) if habit & LENGTH else written
