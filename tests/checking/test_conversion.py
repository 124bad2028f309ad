from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.conversion.converter import convert_document, convert_text
from hocak_lsp.documents.document import Document
from hocak_lsp.errors import InputError

WORDS = (Path(__file__).parents[1] / "tiny/words.txt").read_text(encoding="utf-8").split()
SAMPLES = [
    ("plain", "Hinukra, WAAKSIK; hiza\r\n\r\nwa'u\n", "Hinųkra, WĄĄKŠIK; hižą\r\n\r\nwa'ų\n"),
    ("plain", "waksik suk tani", "wąąkšik šųųk taanį"),
    ("nebraska", "Hōcąk wą̄kšik", "Hoocąk wąąkšik"),
    ("miner", "ʔų́ų horoɣóč ho_roɣóč ǰóop", "ųų horoǧoc horoǧoc joop"),
    ("radin", "hijaⁿ tci cuñk", "hižą cii šųųk"),
    ("dieterle", "Hočąk wąkšigera", "Hoocąk wąąkšikra"),
    ("gospels", "washa hamb wa-un", "wažą hąąp wa’ų"),
    ("syllabary", "Ao ttA K.  w KidiKi", "hoocąk.  wąąkšik"),
    ("legacy-font", "Hiz`a\\ wa\\a\\ks~ik", "Hižą wąąkšik"),
]


@pytest.fixture(scope="module")
def checker(tiny_pack):
    return Checker(tiny_pack)


@pytest.mark.parametrize(("system", "written", "modern"), SAMPLES)
def test_each_system_is_read_and_auto_chooses_only_a_tested_one(checker, system, written, modern):
    assert convert_text(checker, written, system) == modern
    assert convert_text(checker, written, "auto") == (modern if system in ("plain", "nebraska", "miner") else written)


@pytest.mark.parametrize(
    ("kind", "written", "restored"),
    [
        (
            "text",
            "hinuk hiza: This is a woman, and here is her cat.",
            "hinųk hižą: This is a woman, and here is her cat.",
        ),
        ("text", "hiza https://example.org/hiza mp3", "hižą https://example.org/hiza mp3"),
        ("text", "hizá hinuk waak(sik)", "hižą\u0301 hinųk wąąk(šik)"),
        ("markdown", "# Hoocak\n`hiza` *hiza* [hinuk](hiza)", "# Hoocąk\n`hiza` *hižą* [hinųk](hiza)"),
        ("latex", r"\textit{hiza} \cite{hiza}", r"\textit{hižą} \cite{hiza}"),
        ("text", "", ""),
    ],
)
def test_all_else_stays(checker, kind, written, restored):
    assert convert_text(checker, written, "plain", kind) == restored


def test_a_system_that_loses_nothing_keeps_stress_and_optional_parts(checker):
    assert convert_text(checker, "hižą\u0301 t'ą̄(t'ą)p", "nebraska") == "hižą\u0301 t'ąą(t'ą)p"


def test_syllabary_words_are_not_taken_for_identifiers(checker):
    assert convert_text(checker, "ttAii", "syllabary") == "cii"


def test_a_word_of_the_users_dictionary_stays(checker):
    assert convert_text(checker.with_style(HouseStyle(frozenset({"hinuk"}))), "hinuk hiza") == "hinuk hižą"


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), st.sampled_from([str, str.upper, str.capitalize]))
def test_nebraska_runs_both_ways(checker, words, case):
    text = case(" ".join(["hižą", *words]))
    nebraska = convert_text(checker, text, "wisconsin", to="nebraska")
    assert not checker.pack.language.long_letter.search(nebraska.lower())
    assert convert_text(checker, nebraska, "nebraska") == text


@given(
    st.text("aⁿ tcAK\\`ʔ_-’ą\u0304\n😀.", max_size=30), st.sampled_from(["auto", *(sample[0] for sample in SAMPLES)])
)
def test_any_text_comes_out_line_for_line(checker, text, system):
    assert convert_text(checker, text, system).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("systems", "cause"), [(["lipkind"], "no spelling system 'lipkind'.*radin"), (["plain", "radin"], "loses")]
)
def test_a_system_that_cannot_be_used_is_named(checker, systems, cause):
    with pytest.raises(InputError, match=cause):
        convert_text(checker, "", systems[0], to=systems[-1])


@pytest.fixture(scope="module")
def bundled():
    return Checker()


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        ("hizha zhige shuuk horoghoch", "hižą žige šųųk horoǧoc"),
        ("hinųk hižą paa wagigi", "hinųk hižą paa wagigi"),
        ("šųųk - dog\npaa - nose\nhinųk - woman", "šųųk - dog\npaa - nose\nhinųk - woman"),
        ("Hinųk hižą wąąkšik. Hinuk hiza waaksik.", "Hinųk hižą wąąkšik. Hinųk hižą wąąkšik."),
        ("Hoocąk: hinuk hiza waaksik", "Hoocąk: hinųk hižą wąąkšik"),
        ("a) waaksik, e.g. in the U.S.\ne) hinuk\ng) nii", "a) wąąkšik, e.g. in the U.S.\ne) hinųk\ng) nįį"),
        ("waaksik hiza: e-mail Ho-Chunk, WI, I-5", "wąąkšik hižą: e-mail Ho-Chunk, WI, I-5"),
        ("waaksik - hare\nhinuk - rag\nsuuk - wine", "wąąkšik - hare\nhinųk - rag\nšųųk - wine"),
    ],
)
def test_plain_restores_what_was_left_off_and_nothing_else(bundled, written, restored):
    assert convert_text(bundled, written, "plain") == restored


@pytest.mark.parametrize("text", ["Hoočąk hinųk hižą I-5 waʔų", "hižą́ wanąąp", "Close the window when you leave."])
def test_auto_leaves_modern_text_and_english_alone(bundled, text):
    assert convert_text(bundled, text, "auto") == text


@pytest.mark.parametrize(("system", "written", "modern"), SAMPLES)
def test_english_beside_any_system_stays(bundled, system, written, modern):
    english = "We read this page together in class.\nSee https://example.org/a for the rest\n"
    converted = convert_text(bundled, english + written, system)
    assert converted.startswith(english)
    assert not converted.endswith(written)


def test_auto_names_the_experimental_system_that_it_would_not_choose(bundled):
    assert convert_document(Document(bundled, "hijaⁿ tci cuñk"), "auto")[::2] == (None, "radin")


def test_a_word_of_one_long_letter_is_converted_where_nothing_is_guessed(bundled):
    assert convert_text(bundled, "hinųk, ee wąąkšik", "wisconsin", to="nebraska") == "hinųk, ē wą̄kšik"


def test_a_lossless_conversion_is_never_uncertain(bundled):
    words = [w for part in convert_document(Document(bundled, "Hōcąk šų̄kižąšge"), "nebraska").slices for w in part]
    assert [(word.attested, word.uncertain) for word in words] == [(True, False), (False, False)]


def test_a_selection_is_vouched_for_by_its_document(bundled):
    def converted(text):
        return [
            w.text
            for part in convert_document(Document(bundled, text), "plain", lines=range(1, 2)).slices
            for w in part
        ]

    line = "Please write this down: naa"
    assert (converted(f"wąąkšik hižą\n{line}"), converted(f"\n{line}")) == (["nąą"], [])
