"""How sure it is that each word is in the language that it was taken for, and not in one that we have no pack for.

"Neither" joins the languages of a line as one more, and the languages are chosen along the line again. What is kept is
not the winner but its margin, in nats. The `census` of the whole document then says how wide a margin is enough.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.language_chain import SWITCH_COSTS, path_scores
from hocak_lsp.checking.passage import TELLING, Passage
from hocak_lsp.checking.tokens import ASIDE, HYPHEN, Tokens
from hocak_lsp.checking.vocabulary import ALIEN, CAPITAL, CAPITALS, LOWER, ODDEST
from hocak_lsp.model.numeric.arrays import Array

MAIN, SECONDARY, NEITHER, UNCLEAR = range(4)
"""What a word counts as in a census."""

CLEAR = 3.0
"""A language has a word clearly if it leads all others by this much."""
COGNATE = 0.5
"""The most that a word can speak for a secondary language whose list lacks it: most of French is close to English."""
_SHORT_NAME = 4
"""Names of so few letters are words too (Nina, nįna), and need more support."""


class Standing(NamedTuple):
    """An item for each word."""

    margin: Array
    """How far its language is ahead of neither."""
    lead: Array
    """How far the main language is ahead of all others."""
    side: Array
    """MAIN, SECONDARY, NEITHER or UNCLEAR."""


def standing_of(passage: Passage) -> Standing:
    return assess(against_neither(passage), passage.facts.neither, passage.languages, passage.tokens)


def against_neither(passage: Passage) -> Array:
    """[language, word]: ln P(word), as far as it counts against the word's being in neither language."""
    facts, tokens = passage.facts, passage.tokens
    logs: Array = facts.log_probabilities.copy()
    judged = ((passage.languages > 0) & ~passage.borrowed & (facts.shape < ALIEN)).nonzero()[0]
    # A gloss on a vocabulary sheet has no neighbour to speak for it, so being misspelled is not held against it.
    misspelled = (~passage.own(facts.attested) & lone_words(passage))[judged]
    logs[passage.languages[judged], judged] = passage.verdicts["log_probability"][judged] + TELLING * misspelled
    np.minimum(logs[1:], facts.neither + COGNATE, out=logs[1:], where=~facts.attested[1:])
    # A name inside a sentence says nothing against the sentence's language, nor does a letter by itself.
    lower = passage.shapes == LOWER
    name = ~lower & (tokens.after < ASIDE) & tokens.beside(lower, ASIDE)
    np.maximum(logs, facts.neither, out=logs, where=(name | facts.letter) & (passage.shapes < ALIEN))
    return logs


def assess(log_probabilities: Array, neither: Array, languages: Array, tokens: Tokens) -> Standing:
    """From ln P(word) in each [language, word] and in neither, and the language that each word was taken for."""
    gains = np.zeros((len(log_probabilities) + 1, len(languages)), np.float32)
    np.maximum(log_probabilities - neither, -ODDEST, out=gains[:-1])
    scores = path_scores(gains, SWITCH_COSTS.take(tokens.after))
    margin = scores[languages, np.arange(len(languages))] - scores[-1]
    lead = scores[0] - scores[1:].max(0)
    side = np.full(len(languages), UNCLEAR)
    side[(languages > 0) & (margin > CLEAR)] = SECONDARY
    side[scores[-1] - scores[:-1].max(0) > CLEAR] = NEITHER
    side[lead > CLEAR] = MAIN
    return Standing(margin, lead, side)


def lone_words(passage: Passage) -> Array:
    """Which words are in no phrase, as on a vocabulary sheet."""
    return ~passage.tokens.beside(np.ones_like(passage.borrowed), ASIDE)


def changeable(passage: Passage, own: Array, support: Array) -> Array:
    """Which of the main language's `own` words may be changed unasked, given each one's `support`.

    Its neighbours can vouch for a word only if it is an ordinary word of their sentence. A name, an acronym, a piece of
    a hyphenated word or a lone word of English (Hana, WI, ma-sí, hare) has to be the language's by its own letters.
    """
    shapes, tokens, facts = passage.shapes, passage.tokens, passage.facts
    short_name = (shapes == CAPITAL) & (facts.length <= _SHORT_NAME)
    telling, in_phrase = own & (support > TELLING + CLEAR * short_name), tokens.beside(own, ASIDE)
    ordinary = (shapes == LOWER) & (in_phrase | (support > CLEAR) | ~facts.attested[1:].any(0))
    ordinary |= (shapes == CAPITAL) & (tokens.after >= ASIDE) & (in_phrase | tokens.closes & ~short_name)
    # In a heading, every word has its capitals.
    for shape in (CAPITAL, CAPITALS):
        ordinary |= (shapes == shape) & tokens.beside(telling & (shapes == shape), ASIDE)
    piece = (tokens.after == HYPHEN) | np.append(tokens.after[1:] == HYPHEN, False)
    allowed: Array = (ordinary & ~piece | telling) & ~(tokens.by_digit | facts.has_digit | facts.named)
    # Joined to another language's word, it may be part of a path or a key: lessons/waaksik.
    allowed[1:] &= own[:-1] | ~tokens.glued[1:]
    allowed[:-1] &= own[1:] | ~tokens.glued[1:]
    return allowed & (shapes < ALIEN)
