"""What the writer of a plain text leaves out: length too, or only diacritics, or in some sentences nothing."""

import numpy as np

from hocak_lsp.checking.language_chain import likeliest_languages
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.standing import standing_of
from hocak_lsp.checking.tokens import SENTENCE
from hocak_lsp.model.model import BARE, PLAIN
from hocak_lsp.model.numeric.arrays import Array

_LENGTH_WRITTEN = 0.1
"""Where more of its words than this have a long letter, a text without diacritics does show length."""
_LAPSE = 4.0
"""-ln of the chance that a writer departs from their habit: in one word, or from one sentence on."""


def length_habit(passage: Passage) -> int:
    tokens, main = passage.tokens, passage.vocabulary.main
    own = np.unique(tokens.types[standing_of(passage).lead > 0]).tolist()
    keys = main.orthography.keys([tokens.distinct[n] for n in own])
    long = sum(map(bool, map(main.model.language.long_letter.search, keys)))
    return PLAIN if long > _LENGTH_WRITTEN * len(keys) else BARE


def have_marks_already(passage: Passage, own: Array, gain: Array) -> Array:
    """Which of the language's `own` words are in a sentence that has its diacritics, so that paa is not pąą.

    `gain` is how much likelier each word is, in nats, if its diacritics were left off. The writer's habit is chosen
    along the sentences as a language is along the words.
    """
    careful = np.zeros(len(own), bool)
    if own.any():
        for_plain = np.where(passage.facts.has_marks, -_LAPSE, -np.logaddexp(-gain, -_LAPSE))
        _, sentence = np.unique((passage.tokens.after >= SENTENCE).cumsum()[own], return_inverse=True)
        evidence = np.bincount(sentence, for_plain[own])
        habits = likeliest_languages(np.vstack((evidence, np.zeros_like(evidence))), np.full(len(evidence), _LAPSE))
        careful[own] = habits[sentence] > 0
    return careful
