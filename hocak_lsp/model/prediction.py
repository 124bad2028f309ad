"""Which known words begin as typed, and how likely each is to come next.

Words are numbered in the order of their outlines, so that those which begin alike are one range of numbers. A word's
chance is by absolute discounting: each history, from one word up, discounts the words seen after it and hands what it
saves to the shorter history. As most pairs are unseen, the last letters of the word before, and its class, have a say
too.
The unattested forms of established verbs have an index of their own, and no history.
"""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from hocak_lsp.model.numeric.arrays import Array, Texts, coarse, firsts, part, prefixed
from hocak_lsp.model.numeric.batch import LONGEST_WORD, SCRAMBLE, Batch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.model.prior.context import EDGE, LONGEST_NGRAM, Stream
from hocak_lsp.model.prior.lexicon import VARIANT_SHARE
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Speller

_HEAD = 14
"""Bytes of an outline that are indexed. Few words share so many."""
_SHORTLIST, _FEW = 100, 10
_DISCOUNT = 0.8
"""What each word seen after a history gives up to unseen ones."""
_OVERLAP = 0.6
"""The weight of each of the three opinions, which say much the same."""
_ENDING_LETTERS = 2
_AT_ONCE = 5_000


class Predictor:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._arrays = speller, part("prediction", speller.arrays)
        self._histories, self._chances = KeyTable(part("histories", self._arrays)), self._arrays["chances"]

    def share(self, outline: str) -> float:
        """How much of running text is known words that begin so."""
        return float(self._chances[self._beginning(outline)].sum())

    def predict(self, outline: str, history: Sequence[str]) -> dict[str, float]:
        """The likeliest known words that begin so, and their chances.

        `history` is the sentence so far, from its EDGE or a later word, in the usual one of each word's spellings.
        """
        span, arrays = self._beginning(outline), self._arrays
        keys = np.append(_keys(history), Batch.of([_ending(history[-1])]).hashes)
        rows = self._histories.find(keys).tolist()
        followers = [self._followers(row, span) for row in rows]
        common = span.start + _greatest(self._chances[span]) if outline else arrays["common"]
        words = np.concatenate((common, *(seen[_greatest(shares)] for seen, shares in followers)))
        words.sort()
        words = words[firsts(words)]

        def after(n: int, shorter: Array) -> Array:
            seen, shares = followers[n]
            chances: Array = shorter * arrays["saved"][rows[n]]
            if len(seen):
                at = seen.searchsorted(words.astype(seen.dtype))
                chances += shares.take(at, mode="clip") * (seen.take(at, mode="clip") == words)
            return chances

        alone = chances = self._chances[words].astype(float)
        for n in range(len(rows) - 1):
            chances = after(n, chances)
        spelled = self._speller.lexicon.words(words + arrays["moved"][words])
        likelier = chances / alone * after(-1, alone) / alone * self._fit(history[-1], spelled)
        return dict(zip(spelled.words(), (alone * likelier**_OVERLAP).tolist(), strict=True))

    def conjugated(self, outline: str) -> dict[str, float]:
        """The likeliest unattested forms of verbs that begin so, and their chances."""
        span, texts = self._beginning(outline, "conjugated.heads"), Texts("conjugated", self._arrays)
        chances = self._arrays["conjugated.chances"][span]
        return {texts[span.start + n]: chances.item(n) for n in np.argsort(-chances, kind="stable")[:_FEW].tolist()}

    def _fit(self, previous: str, words: Batch) -> Array:
        """How much likelier each word's class is after that of the previous word."""
        context, before = self._speller.context, Batch.of([previous, EDGE])
        stream = Stream.of(before.hashes, context.classes(before) * (previous != EDGE), np.zeros(2, bool))
        gains = context.features(stream, np.ones(len(words), np.intp), words.hashes, context.classes(words))
        return np.asarray(np.exp(gains["context.class_before"]))

    def _beginning(self, outline: str, index: str = "heads") -> slice:
        head = outline.encode()[: _HEAD - 1]
        return slice(*self._arrays[index].searchsorted(np.array([head, head + b"\xff"], f"S{_HEAD}")).tolist())

    def _followers(self, history: int, span: slice) -> tuple[Array, Array]:
        """The words of a span that were seen after a history, in order, and their discounted shares."""
        start, end = self._arrays["edges"][history : history + 2].tolist() if history >= 0 else (0, 0)
        seen, shares = self._arrays["followers"][start:end], self._arrays["shares"][start:end]
        kept = slice(*seen.searchsorted(np.array([span.start, span.stop], seen.dtype)).tolist())
        return seen[kept], shares[kept]


def _greatest(values: Array) -> Array:
    return values.argpartition(-_SHORTLIST)[-_SHORTLIST:] if len(values) > _SHORTLIST else np.arange(len(values))


def _ending(word: str) -> str:
    return f"-{word[-_ENDING_LETTERS:]}"


def _keys(history: Sequence[str]) -> Array:
    """The keys of its last word, its last two, and so on."""
    return _ever_longer(Batch.of(history[:-LONGEST_NGRAM:-1]).hashes)


def _ever_longer(hashes: Array) -> Array:
    """Along the last axis, from the hashes of words, nearest first, to the keys of histories."""
    keys: Array = (hashes * np.full(hashes.shape[-1], SCRAMBLE).cumprod()).cumsum(-1)
    return keys


def compile_prediction(
    speller: Speller, ngrams: Mapping[tuple[str, ...], float], variants: Variants
) -> dict[str, Array]:
    lexicon = speller.lexicon
    words = lexicon.words(np.arange(len(lexicon))).words()
    heads = _heads(speller, words)
    rows = heads.argsort(kind="stable")
    names = [*(words[row] for row in rows.tolist()), EDGE]
    numbers, usual = {name: n for n, name in enumerate(names)}, variants.usual_of_each(names)
    hashes, endings = Batch.of(usual).hashes, Batch.of(list(map(_ending, usual))).hashes

    keys, followers, counts = [], [], []
    for length in range(2, LONGEST_NGRAM + 1):
        chosen = [ngram for ngram in ngrams if len(ngram) == length and ngram[-1] != EDGE]
        cells = np.array([numbers.get(name, -1) for ngram in chosen for name in ngram], np.intp).reshape(-1, length)
        known = (cells >= 0).all(1)
        cells, count = cells[known], np.array([ngrams[ngram] for ngram in chosen], float)[known]
        keys.append(_ever_longer(hashes[cells[:, -2::-1]])[:, -1])
        followers.append(cells[:, -1])
        counts.append(count)
        if length == 2:
            keys.append(endings[cells[:, 0]])
            followers.append(cells[:, 1])
            counts.append(np.minimum(count, 1))
    chances = _chances(speller, rows)
    conjugated, chances = _conjugated(speller, chances.sum()), coarse(chances / chances.sum())
    return {
        **conjugated,
        "heads": heads[rows],
        # How far a word's row in the lexicon is from its number here: a small number, which compresses well.
        "moved": (rows - np.arange(len(rows))).astype(np.int32),
        "chances": chances,
        "common": np.argsort(-chances, kind="stable")[:_SHORTLIST],
        **_discounted(np.concatenate(keys), np.concatenate(followers), np.concatenate(counts), len(rows)),
    }


def outline_of(speller: Speller, text: str) -> str:
    """What is left of each word without diacritics, length and unheard letters: waksik for wąąkšik."""
    # Twice, since ho’o is long once its glottal stop is gone.
    return speller.language.bare(speller.language.bare(text))


def _heads(speller: Speller, words: list[str]) -> Array:
    return np.array(outline_of(speller, "\n".join(words)).encode().split(b"\n")[: len(words)], f"S{_HEAD}")


def _conjugated(speller: Speller, total: float) -> dict[str, Array]:
    """An index like that of the known words, whose chances add up to `total`."""
    verbs = speller.morphology.verbs.all() if speller.morphology else []
    forms = sorted({form.text for verb in verbs for form in verb.forms if len(form.text) <= LONGEST_WORD})
    forms = list(compress(forms, speller.lexicon.find(Batch.of(forms).hashes) < 0)) if forms else []
    heads = _heads(speller, forms)
    order = heads.argsort(kind="stable")
    forms = [forms[n] for n in order.tolist()]
    chances = np.exp(-speller.prior.describe(Batch.of(forms)).cost, dtype=float) / total if forms else np.zeros(0)
    return Texts.compile("conjugated", forms) | prefixed(
        "conjugated", {"heads": heads[order], "chances": coarse(chances)}
    )


def _chances(speller: Speller, rows: Array) -> Array:
    batches = (speller.lexicon.words(rows[n : n + _AT_ONCE]) for n in range(0, len(rows), _AT_ONCE))
    costs = np.concatenate([speller.prior.describe(batch).cost for batch in batches])
    chances: Array = np.exp(-costs, dtype=float) * np.where(speller.lexicon.attested(rows), 1, VARIANT_SHARE)
    return chances


def _discounted(keys: Array, words: Array, counts: Array, size: int) -> dict[str, Array]:
    """For each history: the words seen after it, their shares, and the share that it saves for a shorter history."""
    keys, history = np.unique(keys, return_inverse=True)
    pairs, pair = np.unique(history * size + words, return_inverse=True)
    history, words = np.divmod(pairs, size)
    counts = np.bincount(pair, counts)
    totals = np.bincount(history, counts)
    shares = (counts - _DISCOUNT * np.minimum(counts, 1)) / totals[history]
    return {
        **prefixed("histories", KeyTable.compile(keys)),
        "edges": history.searchsorted(np.arange(len(keys) + 1)).astype(np.uint32),
        "followers": words.astype(np.int32),
        "shares": shares.astype(np.float32),
        # An unseen history, row -1, saves all.
        "saved": np.append(1 - np.bincount(history, shares), 1).astype(np.float32),
    }
