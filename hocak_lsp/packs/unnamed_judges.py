"""Names the weights in a judges.tsv that has only their positions, as the first release wrote it.

These lists record what that release computed, and in which order. They never change with the code. Such a table has no
means, so each feature has here its mean in the bundled Hoocąk pack, for the day when the code no longer computes it.
"""

import numpy as np

from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.arrays import Array

_LETTERS = {"cost": 0, "letter_cost": 0, "length": 0, "worst_letter_cost": 0, "surprise": 0, "word_end_cost": 0}
_LEXICON = {"log_count": 0, "sources": 0, "listed": 0, "known": 0, "attested": 0}
_MORPHOLOGY = {
    **{"morphology_cost": 0, "known_stem_cost": 0, "new_stem_cost": 0, "any_root_cost": 0},
    **{"stem_log_count": 0, "base_log_count": 0, "ending_cost": 0, "longest_ending": 0, "reordered_cost": 0},
}
_SOUNDS = {
    **{"marked_vowels": 0, "marked_others": 0, "unheard_letters": 0},
    **{"foreign_letters": 0, "long_letters": 0, "sound_alike_letters": 0},
}
_PAIR = {
    **{"sound_alike": 0, "anagram": 0, "same_first_letter": 0, "same_last_letter": 0},
    **{"edit_cost": 0, "two_words": 0, "typed_with_marks": 0, "typed_bare": 0},
}
_ODDS = {"by_bayes": 0, "by_ranker": 0, "of_best": 0, "of_random_letters": 0}
_CONTEXT = {"words_before": 0, "word_after": 0, "class_before": 0, "class_after": 0}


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
    word = _LETTERS, _LEXICON, parts, _SOUNDS
    changes = [dict.fromkeys(group, 0) for group in word]
    groups = {"meant": word, "change": changes, "pair": [_PAIR]}
    if judge == "detector":
        groups = {"typed": word, **groups, "odds": [_ODDS]}
    groups["context"] = [_CONTEXT]
    return [(f"{head}.{name}", mean) for head, some in groups.items() for group in some for name, mean in group.items()]
