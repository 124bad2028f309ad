"""Ranks the corrections of flagged words where they stand.

The search and the ranker score each word's candidates once. Then, for each place, the neighbouring words and the
writer's habit adjust the scores. Variants of one word pool their chances under the likeliest.
"""

from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.passage import Passage
from hocak_lsp.model.numeric.arrays import Array, spread
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.mixture import COST
from hocak_lsp.packs.pack import SENSITIVE

_OWN_WORD = 9.0
"""-ln P(word) for a word of the user's dictionary, which is there because they use it."""
_UNLIKELY, _NEGLIGIBLE = 0.01, 0.0005
"""The least chance at which an unattested form is offered, and an attested word other than the best."""


class Correction(NamedTuple):
    key: str
    attested: bool
    chance: float
    """That it was meant, if the word is wrong."""


def rank(passage: Passage, language: int, words: Array, house: House) -> list[list[Correction]]:
    """For each of these words of one language, best first."""
    pack = passage.vocabulary.packs[language]
    speller, weights = pack.speller, pack.speller.judges.ranker.context
    keys = passage.vocabulary.orthographies[language].keys([passage.words[n] for n in words.tolist()])
    numbers = {key: n for n, key in enumerate(dict.fromkeys(keys))}
    found, scores = speller.search(Batch.of(list(numbers)), house.lexicons)
    meant, texts = found.meant, found.meant.words.words()
    attested = speller.lexicon.attested(meant.row)
    if len(pairs := found.spaced.nonzero()[0]):
        halves = speller.lexicon.find(Batch.of([half for n in pairs.tolist() for half in texts[n].split()]).hashes)
        attested[pairs] = speller.lexicon.attested(halves).reshape(-1, 2).all(1)
    if house.written:
        own = np.array([text in house.written for text in texts], bool)
        scores = np.where(own, np.maximum(scores, found.bayes() + meant.profile[:, COST] - _OWN_WORD), scores)
        attested |= own
    sensitive = (pack.marks[meant.row] & SENSITIVE > 0).tolist()
    alike = meant.skeleton == found.typed.skeleton[found.word]
    if not speller.judges.ranker.trained:
        # A pack with too little text to train on cannot vouch for new words, beyond restoring what a habit leaves out.
        scores = np.where(attested | alike, scores, -np.inf)

    edges = found.word.searchsorted(np.arange(len(numbers) + 1))
    typed = np.array([numbers[key] for key in keys])
    sizes = edges[typed + 1] - edges[typed]
    case, option = spread(edges[typed], sizes)
    classes = speller.context.classes(meant.words)
    fits = speller.context.features(passage.stream(language), words[case], meant.words.hashes[option], classes[option])
    scores = scores[option] + fits @ weights
    if not language:
        scores += passage.plainness[words[case]] * alike[option]

    options = list(zip(texts, attested.tolist(), pack.variants.usual_of_each(texts), strict=True))
    discreet = set(compress(texts, sensitive))
    placed = zip(np.exp(np.minimum(scores, 80), dtype=float).tolist(), option.tolist(), strict=True)
    ranked = (_pooled([(odds, *options[n]) for odds, n in islice(placed, size)], house) for size in sizes.tolist())
    # An anatomical or sexual word is offered only to one who most likely meant it.
    offered = [[c for c in corrections if c.key not in discreet or c.chance > 0.5] for corrections in ranked]
    # A restricted word is never offered, but it keeps its share of the chances, so that no other seems sure instead.
    restricted = pack.restricted([word for corrections in offered for c in corrections for word in c.key.split()])
    return [[c for c in corrections if restricted.isdisjoint(c.key.split())] for corrections in offered]


def _pooled(options: list[tuple[float, str, bool, str]], house: House) -> list[Correction]:
    """One place's corrections, from each option's odds, spelling, whether it is attested, and its usual spelling."""
    total = sum(option[0] for option in options)
    pooled: dict[str, Correction] = {}
    for odds, key, attested, usual in sorted(options, reverse=True):
        if odds and key not in house.banned:
            key, attested, chance = pooled.get(usual, (key, attested, 0))
            pooled[usual] = Correction(key, attested, chance + odds / total)
    best = sorted(pooled.values(), key=lambda correction: -correction.chance)
    first = next((c for c in best if c.attested and " " not in c.key), None)
    return [c for c in best if c.chance > (_NEGLIGIBLE if c.attested else _UNLIKELY) or c is first]
