"""Counts the base pack, the word lists and the running text together, whole or with a part held out."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.assembly import Assembler, Counts
from hocak_lsp.model.speller import Speller
from hocak_lsp.packs.measured import Measured, Ngrams, Word
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.training.corpus import FOREIGN, Corpus
from hocak_lsp.training.examples import Fold
from hocak_lsp.training.gathering import Evidence

FOLDS = 5
_HELD_OUT = 40_000
"""Words in all folds together. A larger corpus gives one small fold."""
_DRAWN, _UNLISTED = 20_000, 0.03
"""From a list with counts and no text: how many words are drawn to train on, and the share taken off the list."""


class Mention(NamedTuple):
    """What one entry, or all of one source's running text, says of a word."""

    source: int
    word: str
    weight: float
    uses: int
    marks: list[str]
    sense: tuple[str, str] | None = None
    """Its part of speech and meaning."""


def mentions(sources: Sequence[Source], evidence: Evidence, text: Corpus) -> Iterator[Mention]:
    listed, restricted = set(), evidence.restricted | evidence.phrased
    for source, entry in evidence.entries:
        # Even a doubtful restricted entry needs a row, to carry its mark.
        for name in () if entry.doubtful and not entry.restricted else (entry.headword, *entry.forms):
            again = (sources[source].name, name) in listed
            listed.add((sources[source].name, name))
            weight = (entry.frequency or 1 - again) * sources[source].weight
            marks = ["listed", *["sensitive"] * entry.sensitive, *["restricted"] * (name in restricted)]
            sense = (entry.part_of_speech, entry.meaning) if name == entry.headword and entry.meaning else None
            yield Mention(source, name, weight, 0, marks, sense)
    key = text.words.astype(np.int64) * len(sources) + text.sources
    keys, uses = np.unique(key[text.words > FOREIGN], return_counts=True)
    contexts = np.unique(key[text.distinct()], return_counts=True)[1]
    for both, used, weight in zip(keys.tolist(), uses.tolist(), contexts.tolist(), strict=True):
        number, source = divmod(both, len(sources))
        name = text.names[number]
        yield Mention(source, name, weight * sources[source].weight, used, ["name"] * (name in evidence.names))


def count_ngrams(sources: Sequence[Source], text: Corpus, order: int) -> Ngrams:
    return text.ngrams(order, np.array([source.weight for source in sources] or [1.0]))


class Tally:
    def __init__(
        self, sources: Sequence[Source], labels: Sequence[str], evidence: Evidence, base: Measured, order: int
    ) -> None:
        self.sources, self._labels, self._evidence, self._base, self._order = sources, labels, evidence, base, order

    def words(self, text: Corpus) -> dict[str, Word]:
        words = {name: copy.copy(word) for name, word in self._base.words.items()}
        for source, name, weight, uses, marks, _ in mentions(self.sources, self._evidence, text):
            word, label = words.setdefault(name, Word()), self._labels[source]
            word.weight += weight
            word.sources = word.sources | {label: word.sources.get(label, 0) + uses}
            word.marks = word.marks.union(marks)
        for name in self._evidence.phrased & self._base.words.keys():
            words[name].marks = words[name].marks - ({"restricted"} - self._base.words[name].marks)
        return words

    def with_base(self, counted: Ngrams) -> Ngrams:
        ngrams = dict(counted)
        for ngram, weight in self._base.ngrams.items():
            if len(ngram) <= self._order:
                ngrams[ngram] = ngrams.get(ngram, 0) + weight
        return ngrams

    def folds(self, assembler: Assembler, whole: Measured, progress: Callable[[str], None]) -> Iterator[Fold]:
        corpus = self._evidence.corpus
        parts = max(FOLDS, len(corpus.words) // _HELD_OUT)
        wanted = min(FOLDS, -(-_HELD_OUT * parts // len(corpus.words)))
        part = corpus.parts(parts)
        for number in range(wanted):
            progress(f"training the judges, fold {number + 1} of {wanted}")
            held_out = part == number
            rest = corpus.where(~held_out)
            ngrams = self.with_base(count_ngrams(self.sources, rest, self._order))
            speller = speller_without(assembler, whole, self.words(rest), ngrams)
            yield Fold(speller, corpus.where(held_out))

    def coverage(self) -> float | None:
        """Leaving out one line at a time: the share of words that another line, a list or the base pack has."""
        corpus = self._evidence.corpus
        tokens = corpus.words > FOREIGN
        if not tokens.any():
            return None
        lines = np.bincount(
            np.unique(corpus.words.astype(np.int64) << 32 | corpus.lines) >> 32, minlength=len(corpus.names)
        )
        listed = {name for _, entry in self._evidence.entries for name in (entry.headword, *entry.forms)}
        known = np.array([name in listed or name in self._base.words for name in corpus.names]) | (lines > 1)
        return float(known[corpus.words[tokens]].mean())


def speller_without(
    assembler: Assembler, whole: Measured, words: Mapping[str, Word], ngrams: Mapping[tuple[str, ...], float]
) -> Speller:
    """One that knows only these of the words."""
    induced = whole.induced.without(whole.words.keys() - words.keys()) if whole.induced else None
    attested = {name: word.attestation for name, word in words.items()}
    return Speller(assembler.language, assembler.unjudged(Counts(attested, ngrams, induced)))


def drawn_fold(assembler: Assembler, whole: Measured) -> Fold:
    """Words drawn from a list by the root of their counts, each a sentence. A few of the rarest play unlisted words."""
    names = sorted(whole.words, key=lambda name: (whole.words[name].weight, name))
    chances = np.sqrt([whole.words[name].weight for name in names])
    random = np.random.default_rng(0)
    drawn = np.sort(random.choice(len(names), _DRAWN, p=chances / chances.sum()))
    unlisted = {names[n] for n in random.choice(drawn[: _DRAWN // 4], int(_UNLISTED * _DRAWN)).tolist()}
    words = np.zeros(2 * _DRAWN + 1, np.intp)
    words[1::2] = FOREIGN + 1 + random.permutation(drawn)
    tokens = np.arange(len(words))
    listed = {name: word for name, word in whole.words.items() if name not in unlisted}
    return Fold(speller_without(assembler, whole, listed, {}), Corpus(["", "?", *names], words, tokens, tokens))
