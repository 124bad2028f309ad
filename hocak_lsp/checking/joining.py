"""Tokens that are one word: its halves with a stray space between, or its syllables and parts with hyphens."""

import numpy as np

from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.tokens import HYPHEN, SPACE
from hocak_lsp.checking.vocabulary import CAPITAL, FAR_BEHIND, IMPOSSIBLE, LOWER
from hocak_lsp.model.model import STRAY_SPACE
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch


def split_words(passage: Passage, wrong: Array) -> Array:
    """The indices of the words that are one with the next.

    It looks where a word is wrong, or is unattested and makes a known word with its neighbour.
    """
    tokens, facts, main = passage.tokens, passage.facts, passage.vocabulary.main
    own, attested = (passage.languages == 0) & (passage.shapes <= CAPITAL) & ~facts.named, facts.attested[0]
    pairs = own[:-1] & own[1:] & (tokens.after[1:] == SPACE) & (passage.shapes[1:] == LOWER)
    # Two letters in a row are part of an alphabet.
    first = (pairs & ~(attested[:-1] & attested[1:]) & ~(facts.letter[:-1] & facts.letter[1:])).nonzero()[0]
    left, right = facts.length[first].astype(np.intp), facts.length[first + 1]
    known = main.model.join_to_known_words(facts.hashes[0, first], left, facts.hashes[0, first + 1])
    doubted = wrong[first] | wrong[first + 1]
    first = first[(known | doubted) & (left + right <= LONGEST_WORD)]
    if not len(first):
        return np.zeros(0, np.intp)
    joined = Batch.of(main.orthography.keys([tokens.words[n] + tokens.words[n + 1] for n in first.tolist()]))
    to_beat = facts.log_probabilities[0, first] + facts.log_probabilities[0, first + 1] + STRAY_SPACE
    if not len(near := (main.model.survey(joined).log_probability > to_beat - FAR_BEHIND).nonzero()[0]):
        return np.zeros(0, np.intp)
    first, gain = first[near], main.model.log_probabilities(joined.take(near)) - to_beat[near]
    first, gain = first[gain > 0], gain[gain > 0]
    # Where three words could be joined either way, the better pair has it.
    clash = (np.diff(first) == 1).nonzero()[0]
    return np.delete(first, clash + (gain[clash] >= gain[clash + 1]))


def pieces_of_right_words(passage: Passage, doubted: Array, threshold: float) -> Array:
    """Which words are the pieces of a right one, if any of its pieces is doubted: hi-nųk, hoxete=ra."""
    tokens, pieces = passage.tokens, np.zeros(len(doubted), bool)
    if len(words := (doubted & (tokens.glued | np.append(tokens.glued[1:], False))).nonzero()[0]):
        firsts = np.append((~tokens.glued).nonzero()[0], len(doubted))
        spans = [slice(*firsts[n - 1 : n + 1].tolist()) for n in set(firsts.searchsorted(words, "right").tolist())]
        whole = ["".join(tokens.words[span]) for span in spans]
        for span, verdict in zip(spans, passage.vocabulary.facts(whole, np.arange(len(whole))).verdicts, strict=True):
            pieces[span] = verdict["log_probability"] > IMPOSSIBLE and verdict["error_odds"] <= threshold
    return pieces


def hyphened_endings(passage: Passage, doubted: Array) -> Array:
    """Which doubted words are an ending of the word before the hyphen, even if that word is wrong: hoxeete-ra."""
    main, endings = passage.vocabulary.main, np.zeros(len(doubted), bool)
    for word in (doubted & (passage.tokens.after == HYPHEN)).nonzero()[0].tolist():
        stem, ending = main.orthography.keys(passage.tokens.words[word - 1 : word + 1])
        endings[word] = stem in main.model.stems([stem + ending])[0]
    return endings
