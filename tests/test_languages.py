"""English, and other secondary languages, mixed into the main language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import LANGUAGE
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import ENGLISH, NAME, Pack
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.build import build


@pytest.fixture(scope="module")
def checker(tiny_pack):
    return Checker(tiny_pack)


def flagged(checker, line):
    return [(finding.word, finding.language) for finding in checker.check_lines([line])[0]]


@pytest.mark.parametrize(
    "line",
    [
        "I'm sure they don’t know, and we couldn't've asked.",
        "My grandmother's moccasins are in the weaver's basket.",
        "The colour of the center, the color of the centre.",
        "We realise that they realize it.",
        "These unsmoked hides are moccasinless and inflect nothing.",
        "Hi, Mr. Zwolinski drove from Nekoosa to the NAGPRA meeting.",
        "Zwolinski says that each NP is followed by an enclitic.",
        "A naïve visitor sat in the café.",
        "We speak Hoocąk, or Ho-Chunk, at home.",
        "šųųk - dog",
        "Hinųkra Richardson haja.",
        "Paulga šųųk hižą haja.",
    ],
)
def test_correct_text_is_quiet(checker, line):
    assert flagged(checker, line) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("becuase", "because"),
        ("elefant", "elephant"),
        ("langwage", "language"),
        ("dont", "don’t"),
        ("stoped", "stopped"),
        ("comeing", "coming"),
        ("tryed", "tried"),
        ("tehre", "there"),
        ("Febuary", "February"),
    ],
)
def test_misspelled_english_gets_english_fixes(checker, typed, meant):
    line = f"Then they wrote {typed} on the board."
    (finding,) = checker.check_lines([line])[0]
    assert (finding.word, finding.language) == (typed, "en")
    assert checker.fixes([(line, finding)])[0][0].text == meant


@pytest.mark.parametrize("line", ["{} - dog", "dog\t{}", "Dog: {}", "The word {} means something."])
@pytest.mark.parametrize("typed", ["suuk", "Suuk", "SUUK", "waaksik", "hinuk", "Hoocak"])
def test_missing_diacritics_do_not_pass_as_english(checker, line, typed):
    assert flagged(checker, line.format(typed)) == [(typed, "win")]


def test_each_column_of_a_vocabulary_sheet_has_its_own_fixes(checker):
    assert flagged(checker, "hinuk - womman") == [("hinuk", "win"), ("womman", "en")]


def test_english_can_be_turned_off(tiny_pack):
    assert flagged(Checker(tiny_pack, Options(languages=())), "šųųk - friendly") == [("friendly", "win")]


def test_a_text_without_english_is_not_searched_in_english(tiny_pack, monkeypatch):
    checker = Checker(tiny_pack)
    monkeypatch.setattr(checker.vocabulary.languages[1].model, "judge", None)
    assert all(checker.check_lines(["Hinukra Richardson haja.", "waaksik hiza suuk"]))


@pytest.mark.parametrize(("word", "name"), [("monday", True), ("i’m", True), ("may", False), ("rocks", False)])
def test_words_that_always_have_a_capital_are_marked(word, name):
    pack = Pack.open(ENGLISH)
    assert pack.attests(word)
    assert bool(pack.marks[pack.row(word)] & NAME) == name


def test_any_pack_can_be_a_secondary_language(tiny_pack, tmp_path):
    words, out = tmp_path / "words.txt", tmp_path / "french"
    words.write_text("nous 900\nmangeons 50\nbeaucoup 400\nfromage 80\nsouvent 200\ntoujours 500\n", encoding="utf-8")
    build(read_sources([words]), out, Facts({LANGUAGE: 'code = "fr"\nname = "French"\n'}), Measured())
    checker = Checker(tiny_pack, Options(languages=("en", str(out))))
    line = "waaksik hižą. Nous mangeons beacoup souvent. We eat it evrey day."
    assert flagged(checker, line) == [("waaksik", "win"), ("beacoup", "fr"), ("evrey", "en")]


WORDS = [
    "hižą",
    "suuk",
    "hiza",
    "here",
    "the",
    "dog",
    "tehre",
    "Paulga",
    "Febuary",
    "Zwolinski",
    "NP",
    "dog's",
    "-",
    ".",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join), min_size=1, max_size=4))
def test_findings_do_not_depend_on_what_was_checked_before(checker, tiny_pack, lines):
    assert checker.check_lines(lines) == [Checker(tiny_pack).check_lines([line])[0] for line in lines]
