"""Weighs each source by how well it marks length and diacritics.

For each kind of detail, take a source's words that other sources have with that detail, and count how many it writes
without. Some do in any source, since words can differ in nothing else (paa, pąą). What a source has beyond the others'
rate is its own carelessness, and its weight falls by that share. Where carelessness explains most of a source's words
that lack a detail, those that no other source has are left out, so that they do not become words.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from hocak_lsp.model.errors.habits import LENGTH, OTHER_MARKS, VOWEL_MARKS, written_with
from hocak_lsp.model.language import Language
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.training.corpus import FOREIGN
from hocak_lsp.training.gathering import Evidence

_NAMES = {LENGTH: "length", VOWEL_MARKS: "the diacritics of vowels", OTHER_MARKS: "diacritics"}
_ORDINARY, _PRIOR_WORDS = 0.1, 20
"""Any source is taken to begin with so many words, of which this share lack the detail."""
_LEAST_WEIGHT = 0.2
_BASE = -1
"""The number of the pack that is extended, among the sources."""


def weigh_by_care(
    language: Language, sources: Sequence[Source], evidence: Evidence, base: Measured, progress: Callable[[str], None]
) -> tuple[list[Source], Evidence]:
    """The sources with their new weights, and the evidence without the words that are left out."""
    corpus, having = evidence.corpus, _sources_of_words(evidence, base)
    # Only running text is weighed. A word list may cite its words in a form of its own.
    texts = set(corpus.sources[corpus.words > FOREIGN].tolist())
    care, words = np.ones(len(sources)), corpus.words.copy()
    for kind, name in _NAMES.items() if len(set().union(*having.values())) > 1 else ():
        without = cache(partial(written_with, language, kind))
        lacking, compared = _compare(having, without)
        # Those that never write the detail cannot be told apart, so the others' rate is at most an ordinary one.
        usual = min(_ORDINARY, (lacking.total() + 1) / (compared.total() + 1))
        for number in sorted(texts):
            rate = (lacking[number] + usual * _PRIOR_WORDS) / (compared[number] + _PRIOR_WORDS)
            care[number] *= min(1, 1 - rate + usual)
            if rate - usual > 1 / 2:
                progress(
                    f"{sources[number].name} leaves {name} off {rate:.0%} of the words that other sources write so: "
                    "it counts for less, and its words that have none and are in no other source are left out"
                )
                doubtful = np.array([having.get(w) == {number} and without(w) == w for w in corpus.names])
                words[doubtful[words] & (corpus.sources == number)] = FOREIGN
    weights = np.maximum(care, _LEAST_WEIGHT).round(1).tolist()
    weighed = [replace(source, weight=source.weight * weight) for source, weight in zip(sources, weights, strict=True)]
    return weighed, evidence._replace(corpus=corpus._replace(words=words))


def _sources_of_words(evidence: Evidence, base: Measured) -> dict[str, set[int]]:
    corpus = evidence.corpus
    having = defaultdict(set, {word: {_BASE} for word in base.words})
    for both in np.unique(corpus.words.astype(np.int64) << 32 | corpus.sources).tolist():
        if both >> 32 > FOREIGN:
            having[corpus.names[both >> 32]].add(both & 0xFFFFFFFF)
    for number, entry in evidence.entries:
        having[entry.headword].add(number)
    return having


def _compare(having: dict[str, set[int]], without: Callable[[str], str]) -> tuple[Counter[int], Counter[int]]:
    """For each source, of its words that another has with the detail: how many it has only without, and how many."""
    with_it: defaultdict[str, set[int]] = defaultdict(set)
    for word, numbers in having.items():
        if (stripped := without(word)) != word:
            with_it[stripped] |= numbers
    lacking: Counter[int] = Counter()
    compared: Counter[int] = Counter()
    for stripped, numbers in with_it.items():
        short = having.get(stripped, set()) - numbers
        lacking.update(short)
        compared.update(short | numbers if len(numbers) > 1 else short)
    return lacking, compared
