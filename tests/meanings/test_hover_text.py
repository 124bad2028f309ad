"""What a learner is told of a word."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Checker, HouseStyle, Options
from hocak_lsp.packs.sensitive_meanings import is_sensitive


def told(checker, text):
    """Of the last word."""
    return checker.explain(text, len(text) - 1).lines


def meanings(checker, text):
    return [line for line in told(checker, text) if line.startswith(("Meaning", "Likely meaning", "Perhaps", "Or"))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wąąk", ["Meaning: man (noun)", "Or: upper region (noun)"]),
        ("wąąkra", ["Meaning: man (noun), from wąąk", "Or: upper region (noun), from wąąk"]),
        ("hąąke", ["Meaning: not"]),
        ("hąke", ["Meaning: not"]),
        ("ruža", ["Meaning: wash (verb)"]),
        ("ružaire", ["Likely meaning: wash (verb), from ruža"]),
        ("tuuža", ["Meaning: wash (verb, the “I” form)"]),
        ("wįįre", ["Meaning: make, cause (verb, the “me” form), from wįį"]),
        ("huuporo", ["Meaning: knee (noun)"]),
        ("huuporora", ["Likely meaning: knee (noun), from huuporo"]),
        ("saacą", ["Meaning: five (going by related languages)"]),
        ("wijuk", ["Meaning: cat"]),
        ("žige", ["Meaning: not known from the sources"]),
        ("hižą Ružaire", ["Meaning: not known from the sources"]),
        ("wažątire", ["Meaning: not given out"]),
        ("wažątirera", ["Meaning: not given out"]),
        ("ree", ["Meaning: go (verb)"]),
        ("hižą reera", ["Likely meaning: go (verb), from ree"]),
        ("šųųcge", ["Meaning: testicle (noun)"]),
        ("šųųcgera", ["Meaning: not known from the sources"]),
    ],
)
def test_meanings(checker, text, expected):
    assert meanings(checker, text) == expected


@pytest.mark.parametrize(("before", "first"), [("hinįk", "have kin"), ("tuuc", "make, cause")])
def test_every_homonym_is_given_and_the_word_before_ranks_them(checker, before, first):
    said = meanings(checker, f"{before} hiira")
    assert said[0].startswith(f"Meaning: {first}")
    assert [sense for sense in ("have kin", "make", "tooth", "bathe") if sense not in " ".join(said)] == []


def test_a_noun_is_no_reading_of_a_word_with_a_verbs_ending(checker):
    assert "tooth" not in " ".join(told(checker, "hižą hiire"))


@pytest.mark.parametrize("column", [0, 6])
def test_words_that_mean_something_together(checker, column):
    assert "Together, rook hožu can mean: pie" in checker.explain("rook hožura", column).lines
    assert "pie" not in " ".join(checker.explain("rook, hožura", column).lines)


def test_the_meaning_comes_first_and_each_source_once_at_the_end(checker):
    assert told(checker, "wąąkra")[2:] == (
        "Likely parts: wąąk “man” + -ra “the; that which”",
        "Sources: Glossed ×1, Dictionary (for the meaning); Words",
    )


def test_what_is_said_of_a_fix_stands_under_it(checker):
    flagged, about, *rest = told(checker, "hižą šųųkra niikjak")
    assert (flagged.startswith("Flagged: "), about.startswith("About its likeliest fix, nįįkjąk")) == (True, True)
    assert rest == ["  Meaning: child (noun)", "  Sources: Dictionary (for the meaning); Words"]


def test_a_word_of_the_users_dictionary_keeps_its_meaning(checker):
    own = checker.with_style(HouseStyle(accepted=frozenset(["ruža"])))
    assert told(own, "ruža")[:2] == ("Meaning: wash (verb)", "In your dictionary: ruža")


def test_words_are_shown_in_the_writers_spelling(glossed_pack):
    nebraska = Checker(glossed_pack, Options(spelling="nebraska"))
    assert meanings(nebraska, "hūporora") == ["Likely meaning: knee (noun), from hūporo"]


@pytest.mark.parametrize(
    ("word", "first", "also", "never"),
    [
        ("hįrekjawi", "go", ["you and I"], ["penis"]),
        ("wįįre", "make", ["-re “they”"], ["wind"]),
        ("wąąk", "man", ["upper region"], []),
        ("haara", "have kin", ["skin", "make"], []),
        ("hii", "make", ["tooth", "arrive", "have kin"], []),
        ("hiira", "have kin", ["bathe", "tooth"], []),
        ("wąąkšik", "person", [], [".txt", ".tsv", "youth"]),
        ("hąąp", "day", [], []),
        ("hąke", "not", [], ["known"]),
        ("here", "be", [], []),
        ("anąga", "and", [], []),
        ("mąąnį", "walk", [], []),
        ("hiraperes", "know", ["hi‹ra›peres “know” with ‹ra› “you” inside"], []),
        ("yaaperesšąną", "know", ["Forms: I yaaperes · you hiraperes · he or she hiperes"], []),
        ("waaruc", "table", [], ["Forms"]),
        ("hahiwi", "arrive", [], ["tooth", "Forms: I haa"]),
        ("hiire", "make", [], ["tooth"]),
        ("nąįžą", "tree", ["nąą"], []),
        ("kšee", "apple", [], ["verb"]),
        ("nųwąk", "run", ["if it is from nųųwąk"], []),
        ("caaxete", "deer + be big", ["Perhaps"], []),
        ("woorakuruxoroną", "peel", [], []),
    ],
)
def test_the_bundled_pack(bundled_checker, word, first, also, never):
    lines = told(bundled_checker, f"eegi žige, {word}")
    said = "\n".join(lines)
    assert first in lines[0]
    assert ([text for text in also if text not in said], [text for text in never if text in said]) == ([], [])


def test_a_word_of_both_languages_has_its_meaning_where_it_stands_alone(bundled_checker):
    assert "potato" in told(bundled_checker, "too")[-1]
    assert told(bundled_checker, "we want some of them too") == ("Taken for English",)


def test_nothing_is_read_into_a_wrong_inflection_or_a_misspelled_sensitive_word(bundled_checker):
    assert [line for line in told(bundled_checker, "eegi haruuc") if line.startswith("As it is")] == []
    assert "testicle" not in " ".join(told(bundled_checker, "eegi šųųcg"))


@pytest.mark.parametrize("stem", ["ree", "wįį", "šųųcge", "wakere", "reesiri", "jįįjį", "teex", "wak’o", "uuži"])
def test_no_inflected_word_has_a_sensitive_meaning(bundled_checker, stem):
    words = [before + stem + after for before in ("", "hį", "wa") for after in ("", "ra", "ire", "kjawi", "ižą")][1:]
    assert [word for word in words if is_sensitive(" ".join(told(bundled_checker, f"eegi {word}")))] == []
    assert not is_sensitive(bundled_checker.pack.meaning(stem))


@given(st.sampled_from(["wąąkra", "hiira", "wįįre", "ružaire", "šųųk"]), st.sampled_from(["NFC", "NFD"]), st.booleans())
def test_capitals_and_normalisation_change_nothing(checker, word, form, capital):
    typed = unicodedata.normalize(form, word.capitalize() if capital else word)
    assert checker.explain(typed).lines == checker.explain(word).lines
