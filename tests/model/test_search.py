"""The array algorithms, each held against a slow and plain way to the same answer."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.model.errors.alignment import align
from hocak_lsp.model.errors.channel import SWAP, Channel, Lattice
from hocak_lsp.model.errors.confusions import Confusion
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.alphabet import END, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import best_few
from hocak_lsp.model.numeric.batch import Batch, fetch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.model.prior.letters import LetterModel, compile_letters
from hocak_lsp.model.search.beam import decode
from hocak_lsp.model.search.deletions import DeletionIndex

LETTERS = "aąsš’"
LANGUAGE = Language("xx", "Test", LETTERS, long="aą", unheard="’")
ALPHABET = Alphabet(LETTERS, LANGUAGE.long)
CHANNEL = Channel(ALPHABET, EditCosts(LANGUAGE, [Confusion("š", "sh", 2.5)]).compile())
MODEL = LetterModel(ALPHABET, compile_letters(ALPHABET, Batch.of(["sąąš", "šaa", "s’as", "ąša", "sa"]), 4, 999))

WORDS = st.text(LETTERS, min_size=1, max_size=7)
SOME = st.lists(WORDS, min_size=1, max_size=8)


def edits(word):
    """Norvig's generation of every string one edit away."""
    halves = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        head + changed
        for head, tail in halves
        for letter in LETTERS
        for changed in (tail[1:], tail[1:2] + tail[:1] + tail[2:], letter + tail[1:], letter + tail)
    }


@given(st.lists(WORDS, min_size=1, max_size=40, unique=True), SOME, st.sampled_from([1, 2]))
def test_the_index_finds_all_that_exhaustive_generation_does(lexicon, typed, distance):
    word, row, _ = DeletionIndex(DeletionIndex.compile(Batch.of(lexicon))).near(Batch.of(typed), distance == 2)
    for n, text in enumerate(typed):
        near = {text} | edits(text)
        near = near.union(*map(edits, near)) if distance == 2 else near
        found = [lexicon[r] for r in row[word == n]]
        assert near & set(lexicon) <= set(found)
        assert len(found) == len(set(found))


@given(SOME)
def test_hashes_of_parts_are_those_of_the_parts_themselves(words):
    batch = Batch.of(words)
    cuts = [(word[:at], word[at:]) for word in words for at in range(1, len(word) + 1)]
    assert batch.beginnings.tolist() == Batch.of([head for head, _ in cuts]).hashes.tolist()
    assert batch.endings.tolist() == [int(Batch.of([tail]).hashes[0]) if tail else 0 for _, tail in cuts]
    backwards = np.arange(len(words))[::-1]
    assert batch.take(backwards).words() == fetch(batch.stored(), backwards).words() == words[::-1]


@pytest.mark.parametrize("size", [0, 1, 50, 3000])
def test_a_table_finds_its_keys_and_no_others(size):
    keys = np.random.default_rng(size).integers(2**64, size=2 * size + 1, dtype=np.uint64)
    assert KeyTable(KeyTable.compile(keys[:size])).find(keys).tolist() == [*range(size), *[-1] * (size + 1)]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 900))), st.integers(1, 3))
def test_the_best_few_of_each_group(members, most):
    group, cost = np.array(members, np.intp).reshape(-1, 2).T
    order = sorted(range(len(members)), key=members.__getitem__)
    assert best_few(group, cost, most).tolist() == [
        n for g in range(4) for n in [n for n in order if group[n] == g][:most]
    ]


def test_the_letter_model_is_a_distribution_that_prefers_what_it_saw():
    assert np.exp(MODEL.costs[:, : ALPHABET.size] / -UNIT).sum(1) == pytest.approx(1, abs=0.09)
    seen, unseen, foreign = MODEL.word_costs(Batch.of(["sąąš", "sąąs", "sąąq"]))
    assert seen < unseen < foreign


def cheapest(typed, meant):
    lattice = Lattice(CHANNEL, Batch.of([typed]))
    wanted = [ALPHABET.symbol(letter) for letter in meant]

    @cache
    def rest(t, m):
        options = [0] if (t, m) == (len(typed), len(meant)) else []
        if m < len(meant):
            options.append(int(lattice.omitted[t, wanted[m]]) + rest(t, m + 1))
        if t < len(typed):
            options.append(int(lattice.written[t, ALPHABET.nothing]) + rest(t + 1, m))
        if t < len(typed) and m < len(meant):
            options.append(int(lattice.written[t, wanted[m]]) + rest(t + 1, m + 1))
        if len(typed[t : t + 2]) == 2 and typed[t : t + 2] == meant[m : m + 2][::-1]:
            options.append(SWAP + rest(t + 2, m + 2))
        return min(options)

    assert lattice.written[-1, END] == 0
    return rest(0, 0) / UNIT


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=6))
def test_alignment_finds_the_cheapest_edits(pairs):
    typed, meant = map(Batch.of, zip(*pairs, strict=True))
    assert align(Lattice(CHANNEL, typed), np.arange(len(pairs)), meant) == pytest.approx([cheapest(*p) for p in pairs])


@pytest.mark.parametrize(
    ("cheap", "dear"),
    [(("sasa", "šąšą"), ("šasa", "šąšą")), (("sas", "s’aas"), ("saas’a", "saas’aa")), (("sha", "ša"), ("sqa", "ša"))],
    ids=["no diacritics is one habit", "so is no length", "by ear"],
)
def test_what_people_do_is_cheap(cheap, dear):
    assert cheapest(*cheap) < cheapest(*dear)


EVERYTHING = ["".join(letters) for size in range(1, 6) for letters in product(LETTERS, repeat=size)]


@given(st.lists(st.text(LETTERS, min_size=2, max_size=3), min_size=1, max_size=4))
def test_the_beam_finds_the_likeliest_of_all_strings(typed):
    lattice, every = Lattice(CHANNEL, Batch.of(typed)), Batch.of(EVERYTHING)
    word, meant, costs = decode(MODEL, lattice, 14, 333, np.full(len(typed), 99.0))
    channel = costs - MODEL.word_costs(meant)
    for n in range(len(typed)):
        best = (MODEL.word_costs(every) + align(lattice, np.full(len(every), n), every)).min()
        assert (MODEL.word_costs(meant) + channel)[word == n].min() <= best + 0.01
    assert (align(lattice, word, meant) <= channel + 0.01).all()
