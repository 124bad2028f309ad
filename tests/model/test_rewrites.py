"""Errors of several letters, and how they and the others are learned."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.model.assembly import Assembler, Counts
from hocak_lsp.model.errors.channel import Channel
from hocak_lsp.model.errors.confusions import Adjustment
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.errors.habits import BARE, HABITS, LENGTH, OTHER_MARKS, PLAIN, UNHEARD, VOWEL_MARKS, written_with
from hocak_lsp.model.errors.rewrites import ANY_REWRITE
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.lexicon import Attestation
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.search.candidates import QUICK, THOROUGH, corrections
from hocak_lsp.model.speller import Speller
from hocak_lsp.training.edit_learning import differences, learn_adjustments
from hocak_lsp.training.misspelling import Misspeller
from hocak_lsp.training.near_duplicates import likely_slips

LANGUAGE = Language("xx", "Test", "aąbeikopsš’", long="aąei", unheard="’")
SYLLABLES = ["".join(pair) for pair in product("bkps", "aeio")]
WORDS = ["".join(random.Random(n).choices(SYLLABLES, k=4)) for n in range(300)]
LETTERS = st.text("abk", max_size=3)


def channel(*adjustments):
    costs = EditCosts(LANGUAGE, [], adjustments)
    return Channel(costs.alphabet, costs.compile())


def learned(pairs):
    costs = EditCosts(LANGUAGE, [], words=WORDS)
    return {row[:4]: row.change for row in learn_adjustments(costs, dict.fromkeys(pairs, 1))}


def speller(words, *adjustments):
    assembler = Assembler(LANGUAGE, [], adjustments, Variants([]))
    return Speller(LANGUAGE, assembler.unjudged(Counts(dict.fromkeys(words, Attestation(5)), {}, None)))


@given(st.lists(st.text("abk", min_size=1, max_size=7), min_size=1, max_size=5), st.sets(st.tuples(LETTERS, LETTERS)))
def test_every_rewrite_is_undone_wherever_it_fits(words, rules):
    rules = [(meant, typed) for meant, typed in rules if meant != typed and max(len(meant), len(typed)) > 1]
    undone = channel(*(Adjustment(*rule, "", "", -5) for rule in rules)).rewrites.undo(Batch.of(words))
    expected = [
        (n, word[:at] + meant + word[at + len(typed) :])
        for (n, word), (meant, typed) in product(enumerate(words), rules)
        for at in range(len(word) + 1)
        if word.startswith(typed, at) and (meant or word != typed)
    ]
    assert sorted(zip(undone.word.tolist(), undone.spelled.words(), strict=True) if undone else []) == sorted(expected)


@pytest.mark.parametrize(("typed", "gain"), [("ooka", 3), ("booka", 1), ("bookoo", 1), ("kaboo", 5), ("oo", 7)])
def test_a_rewrite_costs_by_its_neighbours_and_its_place(typed, gain):
    rows = [("", "", -1), ("^", "", -2), ("", "$", -4)]
    undone = channel(*(Adjustment("ee", "oo", *row) for row in rows)).rewrites.undo(Batch.of([typed]))
    assert undone.cost[0] == ANY_REWRITE - gain


@pytest.mark.parametrize("typed", ["kapipapo", "kapipaapo", "kapipap"], ids=["alone", "with a slip", "with a typo"])
def test_a_rewrite_combines_with_other_errors_in_the_search(typed):
    def cost(*rows):
        known = speller([*WORDS, "kasobapo"], *rows)
        found = corrections(known.prior, known.channel, Batch.of([typed]), THOROUGH)
        return dict(zip(found.meant.words.words(), found.edit_cost, strict=True)).get("kasobapo", np.inf)

    assert cost(Adjustment("sob", "pip", "", "", -7)) < min(cost(), 10)


def test_a_syllable_typed_twice_is_one_error_in_any_language():
    known = speller(WORDS)
    found = corrections(known.prior, known.channel, Batch.of([word[:4] + word[2:] for word in WORDS[:20]]), QUICK)
    assert set(WORDS[:20]) <= set(found.meant.words.take((found.edit_cost <= 6).nonzero()[0]).words())


@given(st.text("abk", max_size=9), st.text("abk", max_size=9))
def test_undoing_the_differences_gives_the_word_meant(typed, meant):
    word = typed
    for right, wrong, at in reversed(list(differences(typed, meant))):
        assert word.startswith(wrong, at)
        word = word[:at] + right + word[at + len(wrong) :]
    assert word == meant


def test_pairs_make_an_edit_cheaper_where_it_happens():
    changes = learned((word.replace("ap", "ab"), word) for word in WORDS)
    assert changes["p", "b", "", ""] < -1
    assert changes["p", "b", "a", ""] < changes.get(("p", "b", "i", ""), 0)


def test_a_difference_that_recurs_is_a_rewrite_and_a_single_one_is_not():
    changes = learned([*((word.replace("ka", "oo"), word) for word in WORDS), ("bapisobe", "bakesobe")])
    assert changes["ka", "oo", "", ""] < -3
    assert not any(row[:2] == ("ke", "pi") for row in changes)


def test_random_slips_teach_next_to_nothing():
    misspell = Misspeller(EditCosts(LANGUAGE, [], words=WORDS), [], 0)
    changes = learned((misspell._slipped(word), word) for word in WORDS)
    assert max((abs(change) for row, change in changes.items() if len(row[0] + row[1]) < 3), default=0) < 1.5


def test_diacritics_that_a_habit_leaves_off_are_not_learned_as_slips():
    assert learned((word, word.replace("a", "ą").replace("s", "š")) for word in WORDS) == {}


def test_the_judges_errors_have_what_was_learned():
    def made(*rows):
        misspell = Misspeller(EditCosts(LANGUAGE, [], rows), [], 0)
        return Counter(misspell("bakise") for _ in range(400))["baoose"]

    assert made() == 0
    assert made(Adjustment("ki", "oo", "", "", -8)) > 30


def test_a_text_shows_its_own_slips():
    slips = {word[:2] + word[2:].replace("pa", "ppa", 1): word for word in WORDS if "pa" in word[2:]}
    words = dict.fromkeys(WORDS[::2], Attestation(1)) | dict.fromkeys(slips.values(), Attestation(30))
    rare = sorted({*slips, *WORDS[::2]} - {*slips.values()})
    chances = likely_slips(Assembler(LANGUAGE, [], [], Variants([])), dict.fromkeys(rare, Attestation(1)) | words, rare)
    likely = {pair for pair, chance in chances.items() if chance > 0.5}
    assert likely <= slips.items()
    assert len(likely) > len(slips) / 2


@pytest.mark.parametrize(
    ("habit", "written"),
    [
        (VOWEL_MARKS, "šaap’eek"),
        (OTHER_MARKS, "sąąp’eek"),
        (LENGTH, "šąp’ek"),
        (UNHEARD, "šąąpeek"),
        (PLAIN, "saap’eek"),
        (BARE, "sapek"),
    ],
)
def test_each_kind_of_detail_is_a_habit_of_its_own(habit, written):
    assert written_with(LANGUAGE, habit, "šąąp’eek") == written
    assert channel().habits(Batch.of([written])).tolist() == [habit]


@given(st.sampled_from(HABITS), st.sampled_from(["šąąp’ek", "kąšiibe", "bą’ošaa"]))
def test_the_search_tells_what_a_habit_left_out(habit, word):
    typed, known = written_with(LANGUAGE, habit, word), speller([word, "kapi"])
    found = corrections(known.prior, known.channel, Batch.of([typed]), THOROUGH)
    left_out = dict(zip(found.meant.words.words(), found.left_out.tolist(), strict=True))
    assert left_out.get(word, 0) == habit & ~known.channel.habits(Batch.of([word]))[0]
