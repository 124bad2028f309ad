"""What the English pack says of some written words, for telling its punctuation from another language's letters."""

from collections.abc import Sequence
from math import inf

import numpy as np

from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.lexicon import COST
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.punctuation import Weight


def listed_log_probabilities(pack: Pack, words: Sequence[str]) -> list[float]:
    """Minus infinity for a word that it lacks."""
    if not words:
        return []
    lexicon, keys = pack.speller.lexicon, pack.language.orthography.keys(words)
    rows = lexicon.find(Batch.of([key[:LONGEST_WORD] or "?" for key in keys]).hashes)
    logs: list[float] = np.where(rows >= 0, -lexicon.traits[rows, COST], -inf).tolist()
    return logs


def with_english(
    english: Pack | None, words: Sequence[str], logs: Sequence[float], attested: Sequence[bool]
) -> list[Weight]:
    """From each word's log probability in the main language, and whether that attests it."""
    others = listed_log_probabilities(english, words) if english else [-inf] * len(words)
    return [Weight(max(own, other), has, other > own) for own, other, has in zip(logs, others, attested, strict=True)]
