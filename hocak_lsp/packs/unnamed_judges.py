"""Names the weights in a judges.tsv that has only their positions, as the first release wrote it.

These lists record what that release computed, and in which order. They never change with the code. Such a table has no
means, so each feature has here its mean in a Hoocąk pack, which stands in for it if it is no longer computed.
"""

import numpy as np

from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.arrays import Array

_LETTERS: dict[str, float] = {
    "cost": 21.1,
    "letter_cost": 20.3,
    "length": 7.7,
    "worst_letter_cost": 6.2,
    "surprise": 3,
    "word_end_cost": 1.8,
}
_LEXICON: dict[str, float] = {"log_count": 0.4, "sources": 0.4, "listed": 0.1, "known": 0.2, "attested": 0.2}
_MORPHOLOGY: dict[str, float] = {
    "morphology_cost": 29.4,
    "known_stem_cost": 31.9,
    "new_stem_cost": 31.7,
    "any_root_cost": 21.5,
    "stem_log_count": 0.5,
    "base_log_count": 0.3,
    "ending_cost": 0.7,
    "longest_ending": 1.5,
    "reordered_cost": 39.8,
}
_SOUNDS: dict[str, float] = {
    "marked_vowels": 0.9,
    "marked_others": 0.2,
    "unheard_letters": 0.1,
    "foreign_letters": 0,
    "long_letters": 0.5,
    "sound_alike_letters": 0.9,
}
_PAIR: dict[str, float] = {
    "sound_alike": 0.5,
    "anagram": 0,
    "same_first_letter": 0.9,
    "same_last_letter": 0.7,
    "edit_cost": 5.1,
    "two_words": 0,
    "typed_with_marks": 0.5,
    "typed_bare": 0.3,
}
_ODDS: dict[str, float] = {"by_bayes": 3.8, "by_ranker": 2.9, "of_best": 2.8, "of_random_letters": -9.8}
_CONTEXT: dict[str, float] = {"words_before": 0, "word_after": 0, "class_before": 0, "class_after": 0}


def named(judge: str, hidden: Array, output: Array, linear: Array) -> Network:
    """From its layers as they were written. It raises a ValueError or KeyError if they are not whole."""
    layouts = (_features(judge, morphology) for morphology in (True, False))
    features = {len(layout): layout for layout in layouts}[linear.size]
    weights = np.pad(hidden[:-1], ((0, len(_CONTEXT)), (0, 0))).reshape(len(features), output.size)
    # A feature that stood twice gets the sum of its weights.
    means = dict(features)
    same = np.array([[name == other for other, _ in features] for name in means], np.float32)
    typical = np.array(list(means.values()), np.float32)
    return Network(tuple(means), typical, same @ linear.ravel(), same @ weights, hidden[-1], output.ravel())


def _features(judge: str, morphology: bool) -> list[tuple[str, float]]:
    """Each position's name and mean."""
    # With no morphology, the letter model's cost stood again in its place.
    parts = _MORPHOLOGY if morphology else {"letter_cost": _LETTERS["letter_cost"]}
    word = [_LETTERS, _LEXICON, parts, _SOUNDS]
    changes = [dict.fromkeys(group, 0.0) for group in word]
    groups = {"meant": word, "change": changes, "pair": [_PAIR]}
    if judge == "detector":
        groups = {"typed": word, **groups, "odds": [_ODDS]}
    groups["context"] = [_CONTEXT]
    return [(f"{head}.{name}", mean) for head, some in groups.items() for group in some for name, mean in group.items()]
