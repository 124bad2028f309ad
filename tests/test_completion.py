import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.completion import usage as usage_module
from hocak_lsp.completion.usage import Usage
from hocak_lsp.documents.document import Document
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import HOOCAK
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.packs.sources.records import Entry, Source
from hocak_lsp.training.build import build

# Strings of words for the counts to work on. They are not meant as sentences.
STRINGS = [
    *(f"{word} hinųk xete" for word in ("eeja", "eegi", "žige")),
    *(f"{word} šųųk sgaa" for word in ("eeja", "eegi", "žige")),
    *(f"{word} hižą šųųk šuuc" for word in ("nųųp", "taanį")),
    *(f"{word} Kųnųga {form}" for word in ("haja", "hanąąc", "ruuc") for form in ("ree", "reera")),
]
ENTRIES = [Entry("hinųk", "noun", "woman"), Entry("ree", "noun", "penis", sensitive=True)]


@pytest.fixture(scope="module")
def pack(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("completion") / "pack"
    sources = [*read_sources([request.path.parent / "tiny"]), Source("strings", 1, STRINGS, ENTRIES)]
    build(sources, folder, Facts.read(HOOCAK), Measured(), order=5)
    return folder


@pytest.fixture(scope="module")
def checker(pack):
    return Checker(pack)


def items(checker, text, usage=None):
    """The completions where | stands, or at the end."""
    *above, line = text.partition("|")[0].split("\n")
    return Document(checker, text.replace("|", "")).complete(len(above), len(line), usage)


def offered(checker, text, usage=None):
    return [item.text for item in items(checker, text, usage)]


def learned(usage):
    while usage.learn():
        pass
    return usage


@pytest.mark.parametrize(
    ("text", "first"),
    [
        *((typed, "wąąkšik") for typed in ("waaks", "waks", "wąąkš", "wąaks", "waaksik", "waksik")),
        ("Waaks", "Wąąkšik"),
        ("WAAKS", "WĄĄKŠIK"),
        ("wau", "wa’ų"),
        ("wa'", "wa'ų"),
        ("waʼu", "waʼų"),
        ("t'ee wau", "wa'ų"),
        ("kunu", "Kųnųga"),
        ("“waaks|”", "wąąkšik"),
        (unicodedata.normalize("NFD", "wąąks"), unicodedata.normalize("NFD", "wąąkšik")),
        ("the word for a person is waaks", "wąąkšik"),
        ("A line of English.\nwaaks", "wąąkšik"),
        ("hinųk ", "xete"),
        ("eeja šųųk ", "sgaa"),
        ("nųųp hižą šųųk ", "šuuc"),
    ],
)
def test_the_first_offer(checker, text, first):
    assert offered(checker, text)[0] == first


@pytest.mark.parametrize(
    "text",
    [
        "The children went to the ",
        "The children went to the ho",
        "The children went to the hin",
        "They will be here ",
        "The children went home.\nHa",
        "hižą,",
        "'hižą'",
        "3waaks",
        "w" * 300,
    ],
)
def test_quiet(checker, text):
    assert offered(checker, text) == []


def test_forms_that_no_source_has_are_marked_and_have_their_stems_meaning():
    found = {item.text: item[2:] for item in items(Checker(), "hinuknaagr")}
    assert all(meaning.startswith("from hinųk: woman") for _, meaning in found.values())
    assert not all(attested for attested, _ in found.values())


@pytest.mark.parametrize(("typed", "stem"), [("hinu", "hinųk"), ("hipe", "hiperes"), ("yaap", "yaaperes")])
def test_a_stem_comes_before_its_forms_and_then_gets_its_endings(typed, stem):
    checker = Checker()
    family = [text for text in offered(checker, f"hižą {typed}") if text.startswith(stem)]
    assert family[0] == stem
    assert sum(text.startswith(stem) for text in offered(checker, f"hižą {stem}")) >= 8


@pytest.mark.parametrize(("typed", "form"), [("hošor", "hošoroǧoc"), ("sawas", "šawaši"), ("nuuraw", "nųųrawąk")])
def test_a_verbs_unattested_persons_are_completed_from_their_first_letters(checker, typed, form):
    first = items(checker, f"hižą {typed}")[0]
    assert (first.text, first.attested) == (form, False)


@pytest.mark.parametrize(("typed", "agrees"), [("hotoǧoci", False), ("haaci", False), ("hiperesi", True)])
def test_endings_agree_with_the_person_that_is_typed(checker, typed, agrees):
    found = offered(checker, f"hižą {typed}")
    assert found
    assert any(text.startswith(f"{typed}r") for text in found) == agrees


def test_one_stem_does_not_fill_the_list():
    checker = Checker()
    assert max(Counter(checker.model.bases(offered(checker, "hižą waaks"))).values()) <= 5


def test_meanings(checker):
    found = {item.text: item[2:] for item in items(checker, "hinu")}
    assert found["hinųk"] == (True, "woman")
    assert (False, "from hinųk: woman") in found.values()


def test_only_attested_words_at_that_strictness():
    assert {item.attested for item in items(Checker(options=Options("attested")), "hinuk")} == {True}


def test_the_writers_spelling_system():
    found = offered(Checker(options=Options(spelling="nebraska")), "hooca")
    assert found
    assert all(text.lower().startswith("hōc") for text in found)


def test_one_spelling_stands_for_a_word(checker):
    assert len({"eeja", "eja"} & set(offered(checker, "ej"))) == 1
    assert "wąkšik" not in offered(checker, "wak")


def test_sensitive_words_and_their_forms_need_a_typed_letter(checker):
    for text in ("haja Kųnųga ", "hižą ree reera\nhižą "):
        assert offered(checker, text)
        assert not {"ree", "reera"} & set(offered(checker, text))
    assert {"ree", "reera"} <= set(offered(checker, "haja Kųnųga r"))


def test_dictionaries(checker):
    styled = checker.with_style(HouseStyle(frozenset({"Teejop"}), frozenset({"hinųk"}), {"eeja": "eja"}))
    assert items(styled, "teej")[0][1:3] == ("Teejop", True)
    assert "hinųk" not in offered(styled, "hinųk\nhinu")
    assert offered(styled, "eej")[0] == "eja"


def test_a_document_teaches_its_words_and_pairs(checker):
    assert offered(checker, "caara\nca")[0] == "caara"
    assert offered(checker, "joop kerepąną\njoop ")[0] == "kerepąną"
    assert offered(checker, "joop ")[0] != "kerepąną"


def test_only_accepted_words_of_the_language_are_learned(checker):
    usage = Usage(checker.vocabulary)
    strict = checker.with_style(HouseStyle(forbidden=frozenset({"xete"})))
    usage.note("text", {"hižą waaksik hinųk xete", "the children went home"}, strict)
    assert learned(usage).counts == {"hižą": 1, "hinųk": 1}
    assert usage.followers == {".": {"hižą": 1}}


@pytest.mark.parametrize("text", ["hižą hinųk|", "hižą hin|ųk"])
def test_the_word_being_typed_does_not_teach_itself(checker, text):
    items(checker, text, usage := Usage(checker.vocabulary))
    assert learned(usage).counts == {"hižą": 1}


def test_the_memory_is_bounded(checker, monkeypatch):
    monkeypatch.setattr(usage_module, "MOST_CHARACTERS", 3_000)
    usage = Usage(checker.vocabulary)
    usage.note("text", {f"hižą {n:04}" for n in range(5_000)}, checker)
    assert 300 <= learned(usage).total <= 300 + usage_module.SLICE // 10


phrases = st.lists(st.sampled_from(["hižą", "hinųk", "Kųnųga", "waaksik", "the", "xete.", "wa'ų"]), max_size=4).map(
    " ".join
)


@given(st.lists(st.tuples(st.sets(phrases, max_size=4), st.booleans()), min_size=1, max_size=4))
def test_what_is_learned_depends_on_the_last_text_alone(checker, versions):
    usage, fresh = Usage(checker.vocabulary), Usage(checker.vocabulary)
    for passages, in_time in versions:
        usage.note("text", passages, checker)
        if in_time:
            usage.learn()
    fresh.note("text", passages, checker)
    states = [(u.counts, u.followers, u.total, u.index.beginning("")) for u in map(learned, (usage, fresh))]
    assert states[0] == states[1]


@given(phrases, st.text("waąhinųkšse'’W\u0328 ,(1ß😀", max_size=5))
def test_every_offer_is_new_and_passes_the_check(checker, before, typed):
    line = f"{before} {typed}"
    found = Document(checker, [line]).complete(0, len(line))
    assert len({item.text for item in found}) == len(found)
    for start, text, *_ in found:
        assert text != line[start:]
        assert all(finding.end <= start for finding in checker.check_lines([line[:start] + text])[0])


@pytest.mark.parametrize(("typed", "word", "never"), [("hįrek", "hįrekšąną", "thigh"), ("hiir", "hiire", "tooth")])
def test_a_form_is_not_given_the_meaning_of_a_stem_that_it_cannot_be_from(typed, word, never):
    offers = Document(Checker(), f"hinųkra {typed}").complete(0, len(f"hinųkra {typed}"))
    assert never not in {offer.text: offer.meaning for offer in offers}[word]
