import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.errors import InputError
from hocak_lsp.model.features import Features
from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.model.morphology.grammar import Grammar
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.morphology.scoring import NO_ANALYSIS
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.sources.records import Entry, Glossed
from hocak_lsp.training.induction import induce

FOLDER = Path(__file__).parents[2] / "data" / "hoocak" / "morphology"
TABLES = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.tsv")}
WORDS = dict.fromkeys(["hinųk", "hinųkra", "hinųkižą", "hąąp", "hąąpra", "nįį", "rugas", "rugasire", "tuugas"], 1)
ENTRIES = [Entry("ruža", "verb", "wash"), Entry("wąąk", "noun", "man"), Entry("hoci", "noun", "house")]
GLOSSED = [Glossed("hakį", "ha-kįį", "1E.A-fall.down")]


@pytest.fixture(scope="module")
def grammar():
    return Grammar.parse(TABLES)


@pytest.fixture(scope="module")
def induced(grammar):
    return induce(grammar, WORDS, ENTRIES, GLOSSED)


@pytest.fixture(scope="module")
def morphology(induced):
    return Morphology(induced.compile())


def cost(morphology, word, feature="morphology_cost"):
    return morphology.features(Batch.of([word]))[feature][0]


def same(arrays, others):
    return arrays.keys() == others.keys() and all(np.array_equal(arrays[name], others[name]) for name in arrays)


@pytest.mark.parametrize(
    ("word", "stem", "prefixes", "suffixes"),
    [
        ("hiraperes", "hiperes", "ra", ""),  # an infix
        ("yaapereswinį", "hiperes", "ha", "wi nį"),  # a contraction
        ("hotoǧoc", "horoǧoc", "ha", ""),  # the second conjugation
        ("hošoroǧocikje", "horoǧoc", "ra", "ikje"),
        ("hašja", "haja", "ra", ""),
        ("tuuxuruknį", "ruxuruk", "ha", "nį"),
        ("haipį", "gipį", "ha", ""),
        ("hųųgirakšąną", "horak", "hį gi", "šąną"),
        ("mąįracgisšąną", "mąącgis", "hį-ra", "šąną"),
        ("rašgac", "šgaac", "ra", ""),  # shortening
        ("t’aire", "t’ee", "", "ire"),  # ablaut
        ("xeteire", "xete", "", "ire"),
        ("wąągra", "wąąk", "", "ra"),  # voicing
        ("nįįňą", "nįį", "", "ňą"),
        ("hakuruža", "ruža", "ha kara", ""),  # a headword gets its inflections
        ("šurugas", "rugas", "ra", ""),  # and so does an induced stem
    ],
)
def test_unseen_forms_are_analysed(morphology, word, stem, prefixes, suffixes):
    found = morphology.analyse(word)
    assert found.stem == stem
    assert [affix.form for affix in found.prefixes] == prefixes.split()
    assert [affix.form for affix in found.suffixes] == suffixes.split()
    assert cost(morphology, word) < NO_ANALYSIS


@pytest.mark.parametrize(
    "word",
    [
        *("hiperesšąnąwi", "hiperesikjeneire", "hiperesšųnųwi", "hinųkižąxjį"),  # order
        *("hipereskjene", "hereňą", "hiperesňą", "hinųkňą"),  # the wrong shape of a suffix
        *("t’eeire", "t’ara", "xetaire"),  # ablaut
        *("wąąg", "hiaperes"),
    ],
)
def test_ill_formed_words_have_no_analysis(morphology, word):
    assert morphology.analyse(word) is None
    assert cost(morphology, word) == pytest.approx(NO_ANALYSIS)


def test_a_listed_stem_has_its_meaning_and_an_induced_one_is_a_guess(morphology):
    found = [morphology.analyse(word) for word in ("ružaire", "kįįňą", "hąąpra")]
    assert [(each.meaning, each.guess) for each in found] == [("wash", False), ("fall down", False), ("", True)]


@pytest.mark.parametrize(
    ("word", "parts", "stem_class"),
    [
        ("hiraperesšąną", "hi:stem ra:infix peres:stem šąną:suffix", "transitive"),
        ("wawiaperes", "wa:prefix hi:stem ha:infix peres:stem", "transitive"),
        ("hiperesire", "hiperes:stem ire:suffix", "transitive"),
        ("hošoroǧoc", "ho:stem ra:infix roǧoc:stem", "transitive"),
        ("rašgac", "ra:prefix šgaac:stem", "intransitive"),
        ("hinųkižą", "hinųk:stem ižą:suffix", "noun"),
    ],
)
def test_parts_come_in_the_order_in_which_they_are_spelled(morphology, word, parts, stem_class):
    found = morphology.analyse(word)
    assert [f"{part.form}:{part.role}" for part in found.parts] == parts.split()
    assert found.stem_class == stem_class
    assert found.base + "".join(suffix.form for suffix in found.suffixes) == word


@pytest.mark.parametrize(
    ("word", "readings"),
    [
        ("haanį", {"haa not", "hanį I"}),  # two places to split
        ("hįruža", {"ruža you and I", "ruža me"}),  # one base
        ("hiire", {"hii they", "hii command"}),  # one ending
    ],
)
def test_an_ambiguous_word_has_ranked_analyses(morphology, word, readings):
    found = morphology.analyses(word, 50)
    assert readings <= {" ".join([a.stem, *(affix.meaning for affix in a.prefixes + a.suffixes)]) for a in found}
    chances = [analysis.probability for analysis in found]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1)
    assert found[0] == morphology.analyse(word)


def test_new_stems_are_scored_by_their_parts(morphology):
    assert morphology.analyse("mąąšiš") is None
    assert cost(morphology, "mąąšiš") < NO_ANALYSIS
    assert cost(morphology, "hinųkxete") < NO_ANALYSIS
    open_cost = "any_root_cost"
    assert cost(morphology, "ruxoroire", open_cost) < cost(morphology, "rxuoroire", open_cost)


@pytest.mark.parametrize(("word", "stem"), [("paulga", "paul"), ("paulgašge", "paul"), ("k’aire", "k’ee")])
def test_endings_come_off_unknown_stems(morphology, word, stem):
    assert stem in morphology.stems_of(word)


@pytest.mark.parametrize(("word", "stem"), [("paulšgega", "paul"), ("paulňą", "paul"), ("k’ara", "k’ee")])
def test_ill_formed_endings_stay_on(morphology, word, stem):
    assert stem not in morphology.stems_of(word)


def test_completions_continue_the_prefix_and_agree_with_the_scores(morphology):
    found = morphology.complete("hiperesš", 5)
    assert len(found) == 5
    assert "hiperesšąną" in dict(found)
    for word, odds in found:
        assert word.startswith("hiperesš")
        assert -np.log(odds) == pytest.approx(cost(morphology, word, "known_stem_cost"), abs=0.01)


def test_the_listed_bases_and_endings_give_the_same_probability(induced, morphology):
    word = "hiraperesšąną"
    endings = {(text, join): odds for text, join, odds in induced.endings()}
    total = sum(p * endings.get((word[len(b) :], join), 0) for b, join, p in induced.bases() if word.startswith(b))
    assert -np.log(total) == pytest.approx(cost(morphology, word, "known_stem_cost"), abs=0.15)


def test_held_out_words_leave_no_trace(grammar, induced):
    held_out = {"hąąp", "hąąpra", "ruža"}
    for source in (induced, Induced.parse(grammar, induced.tables())):
        rest = Morphology(source.without(held_out).compile())
        assert rest.analyse("hąąpra") is None
        assert rest.analyse("ružaire").meaning == "wash"


def test_tables_compile_to_the_same_arrays(grammar, induced):
    parsed = Induced.parse(grammar, induced.tables())
    assert parsed.tables() == induced.tables()
    assert same(parsed.compile(), induced.compile())


def test_tables_do_not_depend_on_the_hash_seed():
    script = (
        "from test_morphology import *;print(ascii(induce(Grammar.parse(TABLES), WORDS, ENTRIES, GLOSSED).tables()))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=Path(__file__).parent, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_a_pack_can_be_extended(grammar, induced):
    known = Induced.parse(grammar, induced.tables())
    extended = Morphology(induce(grammar, {"šųųkra": 1}, [Entry("ruxoro", "v", "peel")], known=known).compile())
    assert [extended.analyse(word).stem for word in ("šųųkižą", "šuruxoro", "hąąpra")] == ["šųųk", "ruxoro", "hąąp"]


@pytest.mark.parametrize("words", [{}, {"chat": 2, "chien": 1}])
def test_a_language_needs_no_tables(words):
    plain = Morphology(induce(Grammar.parse({}), words).compile())
    assert (cost(plain, "chat") < cost(plain, "chta")) == bool(words)
    assert list(plain.stems_of("chats")) == ["chats"]


@given(st.lists(st.text("aąeiįhknňrsšw’ζ", min_size=1, max_size=LONGEST_WORD) | st.sampled_from([*WORDS]), max_size=30))
def test_a_word_scores_the_same_in_any_batch(morphology, words):
    together = Features.of(morphology.features(Batch.of(words))).values
    assert np.isfinite(together).all()
    for word, row in zip(words, together, strict=True):
        assert Features.of(morphology.features(Batch.of([word]))).values[0] == pytest.approx(row, abs=1e-4)


def test_tables_may_be_saved_decomposed_with_windows_line_ends(grammar):
    saved = Grammar.parse({n: unicodedata.normalize("NFD", text).replace("\n", "\r\n") for n, text in TABLES.items()})
    assert vars(saved) == vars(grammar)


@pytest.mark.parametrize(
    ("table", "row", "cause"),
    [
        ("stems.tsv", "xee\tverb", "'verb' is not one of"),
        ("stems.tsv", "xee\tnoun\tmaybe", "neither yes nor no"),
        ("suffixes.tsv", "\tra\tvowel\t1", "'vowel' is not one of"),
        ("prefixes.tsv", "x\tperson\t1\tha\t-1", "not a number from 0"),
        ("contractions.tsv", "(ha\tha\t1", "missing \\)"),
        ("contractions.tsv", "ha\t\\1\t1", "invalid group"),
    ],
)
def test_a_bad_row_is_named(table, row, cause):
    with pytest.raises(InputError, match=f"{table}.*{cause}"):
        Grammar.parse(TABLES | {table: f"{TABLES[table]}{row}\n"})


def test_a_rule_may_not_join_words():
    grammar = Grammar.parse(TABLES | {"contractions.tsv": TABLES["contractions.tsv"] + "[^a]h\th\t1\n"})
    with pytest.raises(InputError, match="past the end of a word"):
        induce(grammar, WORDS)
