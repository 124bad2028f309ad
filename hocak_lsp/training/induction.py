"""Finds the stems of a corpus.

Each word is cut in every way that the grammar allows into head, root and ending. The cuts then compete, round by round
(collapsed variational Bayes): a cut is as likely as its affixes are, times how often *other* words use its stem. A stem
that no other word uses falls back on how often other stems use its root, and that on the root's letters.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from hocak_lsp.model.morphology.cuts import Cuts, Sample, possible_stems, short_enough
from hocak_lsp.model.morphology.estimation import CORPUS_PRIOR, PSEUDOCOUNT, ROUNDS
from hocak_lsp.model.morphology.grammar import Fact, Grammar, Stem
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.morphology.paradigms import Cut
from hocak_lsp.model.morphology.prefixes import prefixes_of
from hocak_lsp.model.morphology.suffixes import EDGE, suffixes_of
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.packs.sources.records import Entry, Glossed
from hocak_lsp.text.orthography import Letters, Orthography, composed
from hocak_lsp.text.tokens import APOSTROPHES

MOST_WORDS = 60_000
"""Of a larger corpus the commonest words are enough: the tables would have no room for the other words' stems."""

_NOVELTY = 2000.0
"""How many words count against any seen stem for a new one, and likewise for roots."""
_LISTED = 3.0
"""How many words a row of the stems table counts for."""
_LEAST_SHARE = 0.05
"""Of a word, for a cut to be kept."""


def induce(
    grammar: Grammar,
    words: Mapping[str, float],
    entries: Sequence[Entry] = (),
    glossed: Sequence[Glossed] = (),
    known: Induced | None = None,
) -> Induced:
    """Words and headwords are keys. What is `known` from another corpus is kept, and guides the cuts of new words."""
    old = known or Induced(grammar, [], {})
    forms = {form for entry in entries for form in entry.forms if " " not in form}
    new = {*words, *forms} - {cut.word for cut in old.cuts}
    commonest = sorted(new, key=lambda word: (-words.get(word, 1), word))[:MOST_WORDS]
    samples = short_enough([*(Sample(word, word) for word in commonest), *_headwords(grammar, entries, glossed)])
    options = Cuts(grammar, samples)
    if not len(options.sample):
        return old
    estimator = _Estimator(grammar, options, samples)
    listed = {cut for cut in old.cuts if cut.chain is None}

    def fit(held_out: set[str]) -> Induced:
        cuts = [cut for cut in old.cuts if cut.word not in held_out]
        support: dict[Stem, float] = defaultdict(float, dict.fromkeys(grammar.stems, _LISTED))
        for cut in cuts:
            support[cut.stem] += cut.share
        shares = estimator.shares(np.array([sample.word not in held_out for sample in samples]), support)
        likely = shares >= _LEAST_SHARE
        columns = (options.sample, options.stem, options.inflection, options.chain, options.shifted, shares.round(2))
        facts = dict(old.facts)
        for n, stem, inflection, chain, shifted, share in zip(*(c[likely].tolist() for c in columns), strict=True):
            _, word, fact = samples[n]
            stem, chain = options.stems[stem], None if fact else options.chains[chain]
            if (cut := Cut(word, stem, inflection, chain, bool(shifted), share)) not in listed:
                cuts.append(cut)
            if fact and not facts.get(stem, Fact()).meaning:
                facts[stem] = fact if fact.classes else fact._replace(classes=old.facts.get(stem, fact).classes)
        return Induced(grammar, cuts, facts, lambda more: fit(held_out | more))

    return fit(set())


def listed_stems(grammar: Grammar, entries: Sequence[Entry], glossed: Sequence[Glossed] = ()) -> list[Stem]:
    """Every stem that `induce` could take these headwords and glossed parts for."""
    return possible_stems(grammar, _headwords(grammar, entries, glossed))


def _headwords(grammar: Grammar, entries: Sequence[Entry], glossed: Sequence[Glossed]) -> Iterator[Sample]:
    listed: dict[str, Sample] = {}
    for entry in entries:
        classes = tuple(c.name for c in grammar.classes if entry.part_of_speech.lower().startswith(c.labels))
        parts = re.sub(r"\([^()]*\)", "", entry.headword).split()
        # A phrase's class and meaning are not those of its words.
        fact = Fact(classes, None, _tidy(entry.meaning)) if len(parts) == 1 else Fact()
        for part in parts:
            if part not in listed or listed[part].fact == Fact():
                listed[part] = Sample(part, "", fact)
    # The apostrophes have the pack's shapes already.
    orthography = Orthography(letters=Letters(distinct=APOSTROPHES))
    for word, segmented, gloss in sorted(set(glossed)):
        parts, meanings = (re.split("[-=]", re.sub("<[^<>]*>", "", text)) for text in (segmented, gloss))
        for part, meaning in zip(parts, meanings, strict=True) if len(parts) == len(meanings) else ():
            # By the Leipzig rules, an affix or an inflected stem has capitals in its gloss.
            if meaning.islower() and (key := orthography.key(part)):
                listed.setdefault(key, Sample(key, word, Fact(meaning=_tidy(meaning.replace(".", " ")))))
    return (listed[text] for text in sorted(listed)[:MOST_WORDS])


def _tidy(meaning: str) -> str:
    return composed(" ".join(meaning.split()))


class _Estimator:
    def __init__(self, grammar: Grammar, options: Cuts, samples: list[Sample]) -> None:
        self._options, self._prefixes = options, prefixes_of(grammar)
        frames = {frame: n for n, frame in enumerate(grammar.frames)}
        roots: dict[str, int] = {}
        self._frame = np.array([frames[stem[:2]] for stem in options.stems])
        self._root = np.array([roots.setdefault(stem.root, len(roots)) for stem in options.stems])
        self._letters = _Letters(list(roots))
        self._chains = _Chains(grammar, options)
        self._inflected = np.array([sample.fact is None for sample in samples])[options.sample]
        self._own_stem, self._own_root = (
            np.unique(options.sample * len(options.stems) + used, return_inverse=True)[1]
            for used in (options.stem, self._root[options.stem])
        )

    def shares(self, present: Array, support: Mapping[Stem, float]) -> Array:
        """Each cut's share of its sample. `support` is how many words' worth each stem has from elsewhere."""
        options, root, stem, prior = self._options, self._root, self._options.stem, self._prefixes.prior
        given = np.array([support.get(s, 0) for s in options.stems])
        spelling, cut_root, cut_frame = options.spelling * present[options.sample], root[stem], self._frame[stem]
        possible = np.bincount(cut_root, spelling, root.max() + 1) > 0
        shares = self._shared(spelling * prior[options.inflection] * self._letters.odds(possible)[cut_root])
        for turn in range(1, ROUNDS):
            words = np.bincount(stem, shares, len(root)) + given
            exists = np.minimum(words, 1)
            by_root, by_frame = np.bincount(root, exists), np.bincount(self._frame, exists) + PSEUDOCOUNT
            other_words = words[stem] - np.bincount(self._own_stem, shares)[self._own_stem]
            own = np.bincount(self._own_root, shares / np.maximum(words, 1)[stem])[self._own_root]
            by_letters = _NOVELTY * self._letters.odds(np.minimum(by_root, 1))
            by_frame *= _NOVELTY / by_frame.sum() / (exists.sum() + _NOVELTY)
            reuse = _discounted(other_words) + by_frame[cut_frame] * (
                _discounted(by_root[cut_root] - own) + by_letters[cut_root]
            )

            counted = shares * self._inflected
            inflections = np.bincount(options.inflection, counted, len(prior)) + CORPUS_PRIOR * prior
            fresh = self._shared(spelling * reuse * inflections[options.inflection] * self._chains.odds(counted))
            # Half steps, or two words that could share either of two stems would swap them for ever.
            shares = (shares + fresh) / 2 if turn < ROUNDS - 1 else fresh
        return shares

    def _shared(self, odds: Array) -> Array:
        result: Array = odds / (np.bincount(self._options.sample, odds) + 1e-300)[self._options.sample]
        return result


def _discounted(counts: Array) -> Array:
    """Small counts go to nothing, or two words with one base would each be the other's proof of a stem."""
    counts = np.maximum(counts, 1e-3)
    result: Array = counts * np.exp(-1 / counts)
    return result


class _Chains:
    """A bigram model of suffixes, for each agreement that a prefix can mark and for none."""

    def __init__(self, grammar: Grammar, options: Cuts) -> None:
        allowed, names = suffixes_of(grammar).allowed, grammar.agreements
        self._allowed = np.concatenate((allowed, allowed.any(0, keepdims=True)))
        marked = np.array([names.index(name) if name else len(names) for name in prefixes_of(grammar).marked])
        uses, self._use = np.unique(options.chain * (len(names) + 1) + marked[options.inflection], return_inverse=True)
        steps = []
        for n, code in enumerate(uses.tolist()):
            chain, agreement = divmod(code, len(names) + 1)
            path = (EDGE, *options.chains[chain], EDGE)
            steps += [(n, agreement, *pair) for pair in pairwise(path)]
        self._user, *cell = np.array(steps).T
        self._step = np.ravel_multi_index(tuple(cell), self._allowed.shape, mode="wrap")

    def odds(self, weights: Array) -> Array:
        """The probability of each cut's chain, once the model is fitted to the cuts so weighted."""
        allowed = self._allowed
        pairs = np.bincount(self._step, np.bincount(self._use, weights)[self._user], allowed.size)
        pairs = pairs.reshape(allowed.shape)
        pairs = (pairs + PSEUDOCOUNT * (pairs.sum(0) + 1)) * allowed + 1e-12
        costs = np.log(pairs / pairs.sum(2, keepdims=True)).ravel()[self._step]
        result: Array = np.exp(np.bincount(self._user, costs))[self._use]
        return result


class _Letters:
    """A letter bigram model of roots. A longer one would learn the suffixes that should be cut off."""

    def __init__(self, roots: list[str]) -> None:
        batch = Batch.of([f"{root} " for root in roots])
        self._owner = batch.owner
        self._before = np.unique(np.roll(batch.points, 1), return_inverse=True)[1]
        self._pair = np.unique(self._before.astype(np.int64) << 32 | batch.points, return_inverse=True)[1]

    def odds(self, weights: Array) -> Array:
        """Each root's probability, once the model is fitted to the roots so weighted."""
        counted = weights[self._owner]
        pairs, contexts = np.bincount(self._pair, counted) + PSEUDOCOUNT, np.bincount(self._before, counted)
        return np.exp(
            np.bincount(
                self._owner, np.log(pairs)[self._pair] - np.log(contexts + PSEUDOCOUNT * len(contexts))[self._before]
            )
        )
