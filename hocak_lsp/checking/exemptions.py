"""Words that are no business of a spell checker's: names, acronyms, abbreviations, labels, codes, and other scripts."""

import numpy as np

from hocak_lsp.checking.passage import ASIDE, HYPHEN, LINE, SENTENCE, SPACE, Passage
from hocak_lsp.checking.standing import CLEAR, TELLING
from hocak_lsp.checking.word_cache import ALIEN, CAPITAL, CAPITALS, LOWER
from hocak_lsp.model.numeric.arrays import Array

_OPENING, _INSIDE = 2.0, 6.0
"""How much better than its own letters another word must explain a name, at a sentence's start and inside it."""
_ANY_NAME = 18.0
"""-ln P(word) for a name, however odd its letters."""
_SHORT_NAME, _NAME = 4, 3.0
"""A word with a capital and so few letters needs this much more support, as such names are words too: Nina, nįna."""
_LONGEST_ABBREVIATION = 6


def exempt(passage: Passage) -> Array:
    """Which words are left alone."""
    shapes, guest = passage.shapes, passage.languages > 0
    quiet: Array = (shapes >= ALIEN) | passage.borrowed | labels(passage, ~guest, passage.support)
    # A word with letters that a guest lacks is a third language's, quoted: Lakota's nážiŋ in an English sentence.
    quiet |= guest & passage.opinions["strange"][passage.types, passage.languages]
    if (capitals := shapes == CAPITALS).any():
        # An acronym looks like no language, so its neighbours speak for it. SUUK, short of its caron, is none.
        quiet |= capitals & (guest | passage.beside(guest) & ~passage.field(0, "habitual"))
    # The first half of a guest's hyphenated name: Ho-Chunk.
    quiet[:-1] |= (passage.after[1:] == HYPHEN) & guest[1:] & (shapes[1:] != LOWER) & (shapes[:-1] != LOWER)
    return quiet


def excuse_names(passage: Passage, odds: Array) -> None:
    """Lowers the `odds` of an error where a guest's word may be a name, which no word list is complete for.

    So a word with a capital is wrong only if it is very near a common one: Febuary.
    """
    if len(names := ((passage.languages > 0) & (passage.shapes == CAPITAL)).nonzero()[0]):
        opinions = passage.opinions[passage.types[names], passage.languages[names]]
        as_name = np.maximum(
            opinions["claim"] + np.where(passage.after[names] < SENTENCE, _INSIDE, _OPENING), -_ANY_NAME
        )
        odds[names] = np.minimum(odds[names], opinions["evidence"] - as_name)


def labels(passage: Passage, own: Array, support: Array) -> Array:
    """Which words are letters, labels or abbreviations. `own` are the main language's, with this `support`."""
    # A letter is an initial, a label or part of an alphabet, unless it goes on from a word: e for ee.
    letters, shapes = passage.trait("letter"), passage.shapes
    after_word = np.append(False, (own & ~letters)[:-1]) & (passage.after == SPACE)
    in_step = (shapes == LOWER) | (shapes == CAPITALS) & (passage.field(0, "length") > 1)
    quiet: Array = letters & ~(own & after_word & in_step)
    if passage.stopped.any():
        # A full stop that ends no sentence (approx. two), or that numbers a line (iv. Two).
        goes_on = np.append((shapes[1:] == LOWER) | (passage.after[1:] == LINE), True) | (passage.after == LINE)
        short = passage.field(0, "length") <= _LONGEST_ABBREVIATION
        # Learners leave the capital off a sentence, so the main language keeps the words that are plainly its own.
        quiet |= passage.stopped & goes_on & short & (support < TELLING)
    return quiet


def changeable(passage: Passage, own: Array, support: Array) -> Array:
    """Which of the main language's `own` words may be changed unasked, given each one's `support`.

    Its neighbours can vouch for a word only if it is an ordinary word of their sentence. A name, an acronym, a piece of
    a hyphenated word or a lone word of English (Hana, WI, ma-sí, hare) has to be the language's by its own letters.
    """
    shapes, after = passage.shapes, passage.after
    short_name = (shapes == CAPITAL) & (passage.field(0, "length") <= _SHORT_NAME)
    lower, telling = shapes == LOWER, own & (support > TELLING + _NAME * short_name)
    ordinary = lower & (passage.beside(own, ASIDE) | (support > CLEAR) | ~passage.listed_by_guest)
    ordinary |= (shapes == CAPITAL) & (after >= ASIDE) & (passage.beside(own, ASIDE) | passage.closes & ~short_name)
    # In a heading, every word has its capitals.
    for shape in (CAPITAL, CAPITALS):
        ordinary |= (shapes == shape) & passage.beside(telling & (shapes == shape), ASIDE)
    piece = (after == HYPHEN) | np.append(after[1:] == HYPHEN, False)
    allowed: Array = (ordinary & ~piece | telling) & ~passage.numbered & (shapes < ALIEN)
    # Joined to another language's word, it may be part of a path or a key: lessons/waaksik.
    allowed[1:] &= own[:-1] | ~passage.glued[1:]
    allowed[:-1] &= own[1:] | ~passage.glued[1:]
    return allowed
