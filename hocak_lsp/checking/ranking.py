"""Ranks the corrections of flagged words where they stand.

The model scores each word's candidates once. Then, for each place, the neighbouring words and the writer's habit adjust
the scores. Variants of one word pool their chances under the likeliest.
"""

from collections.abc import Container, Iterable, Mapping
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.verdicts import Habits
from hocak_lsp.model.numeric.arrays import Array, best_few, spread
from hocak_lsp.packs.pack import SENSITIVE

_UNLIKELY, _NEGLIGIBLE = 0.01, 0.0005
"""The least chance at which an unattested form is offered, and an attested word other than the best."""


class Correction(NamedTuple):
    key: str
    attested: bool
    chance: float
    """That it was meant, if the word is wrong."""


def rank(passage: Passage, language: int, words: Array, house: House) -> list[list[Correction]]:
    """For each of these words of one language, best first."""
    pack, model, orthography, _ = passage.vocabulary.languages[language]
    keys = orthography.keys([passage.tokens.words[n] for n in words.tolist()])
    numbers = {key: n for n, key in enumerate(dict.fromkeys(keys))}
    found = model.corrections(list(numbers), house.own_words)

    edges = found.word.searchsorted(np.arange(len(numbers) + 1))
    typed = np.array([numbers[key] for key in keys])
    sizes = edges[typed + 1] - edges[typed]
    case, option = spread(edges[typed], sizes)
    at = words[case]
    scores = found.scores[option] + model.correction_scores_in_context(
        passage.stream(language), at, found.grams.take(option)
    )
    if not language:
        scores += Habits.of(passage).gain(at, found.left_out[option])

    odds = np.exp(np.minimum(scores, 80), dtype=float)
    chances = odds / np.maximum(np.bincount(case, odds, len(words)), np.finfo(float).tiny)[case]
    # Most candidates are too unlikely to be offered, even with their variants, but the best attested word always is.
    single = found.attested & ~np.array([" " in key for key in found.keys], bool)
    kept = chances > _NEGLIGIBLE / 10
    attested = (single[option] & (odds > 0)).nonzero()[0]
    kept[attested[best_few(case[attested], 500 - scores[attested], 2)]] = True
    kept_keys = [found.keys[n] for n in option[kept].tolist()]
    columns = chances[kept].tolist(), kept_keys, found.attested[option[kept]].tolist()
    options = zip(*columns, pack.variants.usual_of_each(kept_keys), strict=True)
    banned = house.without_preferences.named
    ranked = (_pooled(islice(options, size), banned) for size in np.bincount(case[kept], minlength=len(words)).tolist())
    # A sexual or excretory word is offered only to one who more likely than not meant it.
    discreet = set(compress(found.keys, (pack.marks[found.rows] & SENSITIVE).tolist()))
    offered = [[c for c in corrections if c.key not in discreet or c.chance > 0.5] for corrections in ranked]
    # A restricted word is never offered, but it keeps its share of the chances, so that no other seems sure instead.
    if restricted := pack.restricted([word for some in offered for c in some for word in c.key.split()]):
        offered = [[c for c in corrections if restricted.isdisjoint(c.key.split())] for corrections in offered]
    if ruled := house.preferred_keys((c.key for some in offered for c in some), main=not language):
        return [_respelled(corrections, ruled, house.written) for corrections in offered]
    return offered


def _respelled(corrections: list[Correction], ruled: Mapping[str, str], listed: Container[str]) -> list[Correction]:
    """In the house's spelling, where some may be one word."""
    merged: dict[str, Correction] = {}
    for old, attested, chance in corrections:
        if key := ruled.get(old, old):
            _, known, earlier = merged.get(key, (key, key in listed, 0))
            merged[key] = Correction(key, attested or known, earlier + chance)
    return sorted(merged.values(), key=lambda correction: -correction.chance)


def _pooled(options: Iterable[tuple[float, str, bool, str]], banned: Container[str]) -> list[Correction]:
    """One place's corrections, from each option's chance, spelling, whether it is attested, and its usual spelling."""
    pooled: dict[str, Correction] = {}
    for chance, key, attested, usual in sorted(options, reverse=True):
        if key not in banned:
            key, attested, earlier = pooled.get(usual, (key, attested, 0))
            pooled[usual] = Correction(key, attested, earlier + chance)
    best = sorted(pooled.values(), key=lambda correction: -correction.chance)
    first = next((c for c in best if c.attested and " " not in c.key), None)
    return [c for c in best if c.chance > (_NEGLIGIBLE if c.attested else _UNLIKELY) or c is first]
