"""Older spellings that are half modern, and what a review teaches."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import scribes
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.conversion.converter import convert_document, convert_text
from hocak_lsp.documents.document import Document
from hocak_lsp.model.errors.confusions import Confusion, Reviewed
from hocak_lsp.model.errors.ways import Way, Ways
from hocak_lsp.model.model import Model
from hocak_lsp.model.search.transduction import Transducer
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.packs.sources.records import Entry, Source
from hocak_lsp.training.build import build
from hocak_lsp.training.reviews import sort_reviews

WORDS = (Path(__file__).parents[1] / "tiny/words.txt").read_text(encoding="utf-8").split()
OLDER = ["radin", "dieterle", "gospels"]
# This writer of Radin's has χ for x, and v for w.
REVIEW = {"vañkcik": "wąąkšik", "varutc": "waruc", "χede": "xete", "χuⁿnuⁿ": "xųnų", "cuñgera": "šųųkra", "ica": "hižą"}


@pytest.fixture(scope="module")
def bundled():
    return Checker()


@pytest.mark.parametrize(
    ("system", "written", "modern"),
    [
        ("radin", "hijaⁿ wañkcik djop djagu", "hižą wąąkšik joop jaagu"),
        ("radin", "hiją wąkcik djagu", "hižą wąąkšik jaagu"),
        ("radin", "hižaⁿ wañkšik jagu cek", "hižą wąąkšik jaagu ceek"),
        ("radin", "hiją jagu cek", "hižą jaagu ceek"),
        ("radin", "hijaⁿ tcira wa’uⁿje", "hižą ciira wa’ųže"),
        ("radin", "Hočąk hinûñk", "Hoocąk hinųk"),
        ("radin", "hĭjắⁿ hinύñk‘ χ xεdέ nûⁿp‘", "hižą hinųk χ xete nųųp"),
        ("radin", "hīnū́ñk hījā́ⁿ xēdḗ", "hinųk hižą xete"),
        ("gospels", "wąkšig hiša nąb hanąj", "wąąkšik hižą nąąp hanąąc"),
        ("gospels", "wangshig hižą hamb", "wąąkšik hižą hąąp"),
    ],
)
def test_old_and_modern_letters_may_be_mixed(bundled, system, written, modern):
    assert convert_text(bundled, written, system) == modern


def test_the_text_says_whether_a_letter_is_radins_or_todays(bundled):
    def last(text):
        return convert_text(bundled, f"{text} je", "radin").split()[-1]

    assert last("hijaⁿ wañkcik tcira djagu cuñk jige edja " * 8).startswith("ž")
    assert last("hižaⁿ wañkšik cira jagu šuñk žige eja " * 8).startswith("j")


@pytest.mark.parametrize("system", OLDER)
def test_a_modern_sentence_stays_exactly_as_it_is(bundled, system):
    modern = "Wąąkšik hižą́ ciira wa'ų jaagu šųųk hąąp. Hinųk xete paa ceek žige.\n"
    converted = convert_text(bundled, modern * 2 + "wąkšig hinųg šųk hąb hanąj\n" * 2, system)
    assert converted == modern * 2 + "wąąkšik hinųk šųųk hąąp hanąąc\n" * 2


def test_accepted_variants_are_no_reason_for_doubt(bundled):
    [word] = [word for part in convert_document(Document(bundled, "wangshig"), "gospels").slices for word in part]
    assert (word.text, "wąkšik" in word.alternatives, word.uncertain) == ("wąąkšik", True, False)


def test_a_word_of_the_users_dictionary_stays(bundled):
    assert convert_text(bundled.with_style(HouseStyle(frozenset({"cek"}))), "hijaⁿ cek", "radin") == "hižą cek"


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5), st.sampled_from(OLDER), st.integers(0, 99))
def test_a_search_finds_paths_that_spell_both_words(tiny_pack, words, system, seed):
    pack = Checker(tiny_pack).pack
    writer = Model(pack.speller).writer(pack.system(system), system)
    written = (scribes.written(word, scribes.HABITS[system], random.Random(seed)) for word in words)
    keys, steps = [next(writer.rules.spellings(word)).key for word in written], writer.ways.steps
    paths = Transducer(pack.speller.prior.letters, steps).paths(keys, writer.ways.costs)
    assert set(paths.word.tolist()) == set(range(len(words)))
    for word, meant, path in zip(paths.word, paths.meant.words(), paths.steps, strict=True):
        assert "".join(steps[n].typed for n in path[::-1]) == keys[word]
        assert "".join(steps[n].meant for n in path[::-1]) == meant


def test_rates_start_from_the_table_and_follow_the_counts(bundled):
    ways = Ways(bundled.pack.language, [Confusion("k", "g", float(np.log(4)))], {})
    voiced = ways.numbers[Way("k", "g")]
    assert np.exp(ways.log_rates()[voiced]) == pytest.approx(2.5 / 10)
    assert np.exp(ways.log_rates(ways.counts([[Way("k", "g")] * 10])[0])[voiced]) == pytest.approx(12.5 / 20)


def reviewed(base, folder, *reviews):
    tables = [folder / f"review-{n}.tsv" for n in range(len(reviews))]
    for table, pairs in zip(tables, reviews, strict=True):
        rows = "".join(f"1\t{written}\tguess\t\t{correct}\tattested\n" for written, correct in pairs.items())
        table.write_text(f"line\twritten\tconverted\talternatives\tcorrect\tstatus\n{rows}", encoding="utf-8")
    facts = Facts.read(base)
    build(read_sources(tables), folder / "pack", facts, Measured.read(base, facts))
    return folder / "pack"


@pytest.fixture(scope="module")
def taught(quick_pack, tmp_path_factory):
    return reviewed(quick_pack, tmp_path_factory.mktemp("review"), REVIEW)


@pytest.mark.parametrize(
    ("written", "modern"), [("hinuñk va’uⁿ vajaⁿ", "hinųk wa’ų wažą"), ("hinuñk ica χede", "hinųk hižą xete")]
)
def test_a_review_teaches_its_words_and_its_letters(quick_pack, taught, written, modern):
    assert convert_text(Checker(quick_pack), written, "radin") != modern
    assert convert_text(Checker(taught), written, "radin") == modern


def test_a_reviewed_word_is_not_asked_about_again(taught):
    parts = convert_document(Document(Checker(taught), " ".join(REVIEW)), "radin").slices
    assert [(word.text, word.uncertain) for part in parts for word in part] == [(w, False) for w in REVIEW.values()]


def test_a_review_reaches_neither_the_checker_nor_another_system(quick_pack, taught):
    before, after = (Measured.read(pack, Facts.read(pack)).adjustments for pack in (quick_pack, taught))
    assert [row for row in after if not isinstance(row, Reviewed)] == before
    assert {row.typed: (row.meant, row.systems) for row in after[len(before) :]} == {
        written: (meant, ("radin",)) for written, meant in REVIEW.items()
    }
    assert convert_text(Checker(taught), "hinuk vasha", "gospels") == "hinųk vasha"


def test_a_review_given_again_replaces_itself(taught, tmp_path):
    folder = shutil.copytree(taught.parent, tmp_path / taught.parent.name)
    pack = reviewed(folder / "pack", folder, REVIEW | {"ica": "hinųk"})
    rows = Measured.read(pack, Facts.read(pack)).adjustments
    assert [row.meant for row in rows if row.typed == "ica"] == ["hinųk"]


def test_of_two_reviews_built_together_one_is_replaced_alone(quick_pack, tmp_path):
    first, second = (dict([*REVIEW.items()][half::2]) for half in (0, 1))
    pack = reviewed(quick_pack, tmp_path, first, second)
    pack = reviewed(pack, tmp_path, first)
    rows = Measured.read(pack, Facts.read(pack)).adjustments
    assert sorted(row.typed for row in rows if isinstance(row, Reviewed)) == sorted(REVIEW)


@pytest.mark.parametrize(
    ("pairs", "is_review", "systems", "for_checker"),
    [
        ({"wangshig": "wąąkšik", "jhira": "ciira", "hamb": "hąąp"}, True, {"gospels"}, False),
        ({"wangshig": "wąąkšik", "jhira": "ciira", "hamb": "hąąp"}, False, set(), True),
        ({"Ao ttA K": "Hoocąk"}, True, {"syllabary"}, False),
        ({"waaksik": "wąąkšik", "hiza": "hižą", "suuk": "šųųk", "zige": "žige"}, True, set(), True),
        ({"hijaⁿ": "=1+1"}, True, set(), True),
    ],
    ids=["a review", "a learner's errors", "capitals as signs", "plain text", "no word"],
)
def test_what_pairs_teach(quick_pack, pairs, is_review, systems, for_checker):
    source = Source("a.tsv", corrections=[*pairs.items()], entries=[*map(Entry, pairs.values())] * is_review)
    rows, withheld = sort_reviews([source], Facts.read(quick_pack), (), lambda _: None)
    assert ({name for row in rows for name in row.systems}, not withheld) == (systems, for_checker)


def test_a_restricted_word_is_not_kept_from_a_review(quick_pack):
    source = Source("a.tsv", corrections=[*REVIEW.items()], entries=[*map(Entry, REVIEW.values())])
    rows, _ = sort_reviews([source], Facts.read(quick_pack), {"xete"}, lambda _: None)
    assert {row.meant for row in rows} == {*REVIEW.values()} - {"xete"}
