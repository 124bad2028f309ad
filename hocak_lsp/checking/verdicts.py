"""Which words of a passage are wrong, where they stand.

A word starts from its odds out of context. If those are near the threshold, its neighbours and the writer's habit move
them: this is also how a real word is caught in place of another. Two words are wrong together if they are one, split.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.exemptions import excuse_names, exempt
from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import HYPHEN, SPACE, Passage
from hocak_lsp.checking.word_cache import CAPITAL, IMPOSSIBLE, LOWER, TOO_LONG
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, POWERS, SHIFTS, Batch
from hocak_lsp.model.prior.mixture import COST

THRESHOLDS: dict[Strictness, float] = {"lenient": 2.4, "normal": 1.1, "strict": -0.6, "attested": 1.1}
"""A word is flagged when it is likelier to be typed by error than correctly by more than this, as a logarithm."""

_SWAY = 4.0
"""The most that context can be expected to move the odds."""
_EXPLAINED = 0.95
"""A wrong word whose rival has this share is not the half of an unseen word."""
_STRAY_SPACE = 7.0
_JOINED_MARGIN = 1.5


class Detected(NamedTuple):
    checked: Array
    """A word: whether it is not exempt."""
    wrong: Array
    split: Array
    """The words that are one with the next."""


def detect(passage: Passage, strictness: Strictness) -> Detected:
    odds, quiet = weigh(passage, strictness)
    wrong = odds > THRESHOLDS[strictness]
    split = _split_words(passage, wrong)
    _pass_pieces(passage, wrong, THRESHOLDS[strictness])
    return Detected(~quiet, wrong | (passage.shapes == TOO_LONG), split)


def weigh(passage: Passage, strictness: Strictness) -> tuple[Array, Array]:
    """For each word, ln of how much likelier it is to be typed by error than correctly, and whether it is exempt."""
    odds = passage.opinions["odds"][passage.types, passage.languages]
    excuse_names(passage, odds)
    quiet = exempt(passage)
    odds[quiet] = IMPOSSIBLE

    suspects = (odds > THRESHOLDS[strictness] - _SWAY).nonzero()[0]
    for language, pack in enumerate(passage.vocabulary.packs):
        if len(words := suspects[passage.languages[suspects] == language]):
            opinions, speller = passage.opinions[:, language][passage.types[words]], pack.speller
            preference = speller.preference(
                passage.stream(language), words, opinions, opinions["hash"], opinions["class"]
            )
            odds[words] += preference @ speller.judges.detector.context
            if not language and opinions["habitual"].any():
                odds[words] += opinions["habitual"] * passage.plainness[words]
    return odds, quiet


def _split_words(passage: Passage, wrong: Array) -> Array:
    """Looks where a word is wrong, or is unattested and makes a known word with its neighbour."""
    speller, own = passage.vocabulary.packs[0].speller, (passage.languages == 0) & (passage.shapes <= CAPITAL)
    lengths, attested = passage.field(0, "length").astype(np.intp), passage.field(0, "attested")
    pairs = (
        (passage.after[1:] == SPACE)
        & own[1:]
        & own[:-1]
        & ~(attested[1:] & attested[:-1])
        & (passage.shapes[1:] == LOWER)
    )
    first: Array = (pairs & (lengths[1:] + lengths[:-1] <= LONGEST_WORD)).nonzero()[0]
    hashes = passage.field(0, "hash")
    known = speller.lexicon.find(hashes[first] + hashes[first + 1] * POWERS[lengths[first]] * SHIFTS[1]) >= 0
    # Of two long words, a typo in one is far likelier than a space in an unseen word.
    short = np.minimum(lengths[first], lengths[first + 1]) <= 6
    puzzling = wrong & (passage.field(0, "share") < _EXPLAINED)
    first = first[known | short & (puzzling[first] | puzzling[first + 1])]
    if not len(first):
        return np.zeros(0, np.intp)
    joined = passage.vocabulary.orthographies[0].keys([passage.words[n] + passage.words[n + 1] for n in first.tolist()])
    evidence = passage.field(0, "evidence")
    cost = speller.prior.describe(Batch.of(joined)).profile[:, COST]
    gain = -cost - _STRAY_SPACE - evidence[first] - evidence[first + 1]
    first, gain = first[gain > _JOINED_MARGIN], gain[gain > _JOINED_MARGIN]
    # Where three words could be joined either way, the better pair has it.
    clash = (np.diff(first) == 1).nonzero()[0]
    return np.delete(first, clash + (gain[clash] >= gain[clash + 1]))


def _pass_pieces(passage: Passage, wrong: Array, threshold: float) -> None:
    """The pieces of a right word are no errors, though they are no words: hi-nųk in syllables, hoxete-ra in parts."""
    goes_on = passage.glued
    if not goes_on.any():
        return
    vocabulary, firsts = passage.vocabulary, np.append((~goes_on).nonzero()[0], len(wrong))
    doubted = firsts.searchsorted((wrong & (goes_on | np.append(goes_on[1:], False))).nonzero()[0], "right")
    spans = [slice(*firsts[n - 1 : n + 1].tolist()) for n in dict.fromkeys(doubted.tolist())]
    whole = ["".join(passage.words[span]) for span in spans]
    verdicts = vocabulary.records(whole)["opinions"][:, 0] if whole else ()
    for span, verdict in zip(spans, verdicts, strict=True):
        if verdict["evidence"] > IMPOSSIBLE and verdict["odds"] <= threshold:
            wrong[span] = False
    # An ending is no error even after a word that is one.
    if morphology := vocabulary.packs[0].speller.morphology:
        for word in (wrong & (passage.after == HYPHEN)).nonzero()[0].tolist():
            stem, ending = vocabulary.orthographies[0].keys(passage.words[word - 1 : word + 1])
            wrong[word] = stem not in morphology.stems_of(stem + ending)
