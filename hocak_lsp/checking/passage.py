"""Stage 2: the language of each word, and that language's verdict on it out of context.

Invariant: nothing about a word depends on any line but its own, so a changed line can be checked alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.language_chain import IN_A_PHRASE, SWITCH_COSTS, likeliest_languages
from hocak_lsp.checking.tokens import ASIDE, SENTENCE, Tokens, tokenize
from hocak_lsp.checking.vocabulary import ALIEN, IMPOSSIBLE, LOWER, Facts, Vocabulary
from hocak_lsp.model.model import Stream
from hocak_lsp.model.numeric.arrays import Array

TELLING = 5.0
"""With this much support, a word is the main language's wherever it stands."""


class Passage(NamedTuple):
    """Some lines of prose, as arrays with an item for each word."""

    vocabulary: Vocabulary
    tokens: Tokens
    facts: Facts
    shapes: Array
    """As in `facts`, but ALIEN where the word is part of a code."""
    support: Array
    languages: Array
    """0 for the main language."""
    borrowed: Array
    """It is a secondary language's name amid the main language, and is not judged."""
    verdicts: Array
    """The VERDICT of its own language."""

    def own(self, by_language: Array) -> Array:
        """From an array of [language, word], each word's item for its own language."""
        values: Array = by_language[self.languages, np.arange(len(self.languages))]
        return values

    def stream(self, language: int) -> Stream:
        """The words as that language's n-gram model sees them. Any other's has no class of its own."""
        classes = np.where((self.languages == language) & ~self.borrowed, self.verdicts["class"], 1)
        return Stream.of(self.facts.hashes[language], classes, self.tokens.after >= SENTENCE)


def read_passage(vocabulary: Vocabulary, lines: Sequence[str]) -> Passage:
    tokens = tokenize(lines, vocabulary.main.orthography)
    facts = vocabulary.facts(tokens.distinct, tokens.types)
    support = support_of(facts.log_probabilities, facts.neither)
    # With a digit, letters are a code (mp3), unless they could only be the main language's.
    code = tokens.in_code | (tokens.by_digit | facts.has_digit) & (support < TELLING)
    shapes = np.where(code, ALIEN, facts.shape)
    languages = _languages(vocabulary, tokens, facts, shapes)

    verdicts, secondary = facts.verdicts, languages > 0
    borrowed = np.zeros(len(languages), bool)
    if secondary.any():
        lower = shapes == LOWER
        borrowed = secondary & ~lower & tokens.beside(~secondary, ASIDE) & ~tokens.beside(secondary & lower)
        verdicts = verdicts.copy()
        verdicts["error_odds"][secondary], verdicts["class"][secondary] = IMPOSSIBLE, 0
        for language in range(1, len(vocabulary.languages)):
            judged = ((languages == language) & ~borrowed & (facts.shape < ALIEN)).nonzero()[0]
            verdicts[judged] = _verdicts(vocabulary, language, tokens, judged)
    return Passage(vocabulary, tokens, facts, shapes, support, languages, borrowed, verdicts)


def support_of(log_probabilities: Array, neither: Array) -> Array:
    """How far the main language is ahead of all others by each word's own letters, with no help from its neighbours."""
    support: Array = log_probabilities[0] - np.maximum(neither, log_probabilities[1:].max(0, initial=-np.inf))
    return support


def _languages(vocabulary: Vocabulary, tokens: Tokens, facts: Facts, shapes: Array) -> Array:
    """A rough probability is too low for a misspelling, so some words that look wrong are judged in full by the others.

    They are those beside a secondary language's prose, and those that stand alone, as on a vocabulary sheet.
    """
    lower, switches = shapes == LOWER, SWITCH_COSTS.take(tokens.after)
    logs = facts.log_probabilities.copy()
    # A word with a capital inside a sentence may be a name, and costs one change of language less.
    logs[1:] += np.float32(IN_A_PHRASE) * (~lower & (tokens.after < ASIDE))
    languages = likeliest_languages(logs, switches)
    if not (languages.any() or facts.disputed.any()):
        return languages
    doubted = (languages == 0) & (facts.verdicts["error_odds"] > 0) & ~facts.named
    alone = facts.disputed & ~tokens.beside(np.ones_like(lower), ASIDE)
    for language in range(1, len(logs)):
        own = languages == language
        if len(words := (doubted & (alone | tokens.beside(own & lower & tokens.beside(own)))).nonzero()[0]):
            full = _verdicts(vocabulary, language, tokens, words)["log_probability"]
            logs[language, words] = np.maximum(logs[language, words], full)
            languages = likeliest_languages(logs, switches)
    return languages


def _verdicts(vocabulary: Vocabulary, language: int, tokens: Tokens, words: Array) -> Array:
    types, which = np.unique(tokens.types[words], return_inverse=True)
    return vocabulary.verdicts(language, [tokens.distinct[n] for n in types.tolist()]).take(which)
