"""The checker as data: over the tiny pack, and over the bundled one for what needs its trained judges."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.diagnosis import Diagnostician
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.prior.lexicon import LISTED
from hocak_lsp.training.misspelling import Misspeller

WORDS = (Path(__file__).parents[1] / "tiny/words.txt").read_text(encoding="utf-8").split()


@pytest.fixture(scope="module")
def tiny(tiny_pack):
    return Checker(tiny_pack)


@pytest.fixture(scope="module")
def bundled():
    return Checker()


def check(checker, line):
    """Each flagged word, with its first fix."""
    found = checker.check_lines([line])[0]
    assert [line[finding.start : finding.end] for finding in found] == [finding.word for finding in found]
    fixes = checker.fixes([(line, finding) for finding in found])
    return {finding.word: offered[0].text if offered else None for finding, offered in zip(found, fixes, strict=True)}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (" ".join(WORDS), {}),
        ("WĄĄKŠIK Hoočąk hiz\u030ca\u0328\u0301 hižá\u0328", {}),
        ("'wa'ų' 'ųų wa’ų waʼų ʔųų", {}),
        ("hinųkra, šųųkižą", {}),
        ("hinųk-ra, the suffix -xjį", {}),
        ("mp3 3rd x_y 漢字 привет", {}),
        ("waaksik", {"waaksik": "wąąkšik"}),
        ("waksik", {"waksik": "wąąkšik"}),
        ("HOOCAK Hoocak", {"HOOCAK": "HOOCĄK", "Hoocak": "Hoocąk"}),
        ("wa'u hižą waʼu", {"wa'u": "wa'ų", "waʼu": "waʼų"}),
        ("hižą shuunk", {"shuunk": "šųųk"}),
        ("hižą wąągšik", {"wąągšik": "wąąkšik"}),
        ("hižą wążątrie", {"wążątrie": "wažątire"}),
        ("hižą krepąnąx", {"krepąnąx": "kerepąną"}),
        ("horoğoc hinụk", {"horoğoc": "horoǧoc", "hinụk": "hinųk"}),
        ("hižą s`ųųk", {"s`ųųk": "šųųk"}),
        ("hižą kere pąną", {"kere pąną": "kerepąną"}),
        ("hižą " + "ą" * 101, {"ą" * 101: None}),
    ],
)
def test_tiny_pack(tiny, line, expected):
    assert check(tiny, line) == expected


@pytest.mark.parametrize(
    ("typed", "meant", "code", "message"),
    [
        ("wak", "wąk", "missing-ogonek", "missing a hook under a: ą (ogonek)"),
        ("wąak", "wąąk", "missing-ogonek", "missing a hook under aa: ąą (ogonek)"),
        ("hizą", "hižą", "missing-caron", "missing a wedge over z: ž (caron)"),
        (
            "waksik",
            "wąąkšik",
            "missing-ogonek",
            "missing a hook under a: ą (ogonek); long vowel: ąą; missing a wedge over s: š (caron)",
        ),
        ("hąja", "haja", "extra-ogonek", "should not have a hook under a: ą (ogonek)"),
        ("haaja", "haja", "vowel-length", "short vowel: a"),
        ("waų", "wa’ų", "missing-glottal-stop", "missing an apostrophe: ’ (glottal stop)"),
        ("wijug", "wijuk", "similar-sound", "similar sounds: g for k"),
        ("horoğoc", "horoǧoc", "wrong-diacritic", "wrong diacritic: ğ for ǧ"),
        ("shuuc", "šuuc", "by-ear", "spelled by ear: sh is written š"),
        ("wijku", "wijuk", "typo", "letters in the wrong order"),
        ("wiuk", "wijuk", "typo", "missing letter: j"),
        ("wijurk", "wijuk", "typo", "extra letter: r"),
        ("wimuk", "wijuk", "typo", "wrong letter: m for j"),
        ("ciihižą", "cii hižą", "run-together", "missing space"),
    ],
)
def test_a_message_teaches(tiny, typed, meant, code, message):
    assert Diagnostician(tiny.pack).diagnose(typed, meant)[:2] == (code, message)


@pytest.mark.parametrize(
    ("style", "line", "expected"),
    [
        (HouseStyle(frozenset({"Tzolkin"})), "hižą Tzolkin Tzolkinga Tzolkingašge", {}),
        (HouseStyle(frozenset({"xąąwį"})), "hižą xaawi", {"xaawi": "xąąwį"}),
        (HouseStyle(preferred={"eja": "eeja"}), "Eja eeja", {"Eja": "Eeja"}),
        (HouseStyle(preferred={"eja": "eeja"}), "hižą ejja", {"ejja": "eeja"}),
        (HouseStyle(forbidden=frozenset({"Waruc"})), "waruc", {"waruc": "waaruc"}),
    ],
)
def test_house_style(tiny, style, line, expected):
    assert check(tiny.with_style(style), line) == expected


def test_the_attested_level_flags_every_unattested_word(tiny_pack):
    checker = Checker(tiny_pack, Options(strictness="attested"), HouseStyle(frozenset({"caaižą"})))
    [found] = checker.check_lines(["hinųkra šųųkižą caaižą"])
    assert [(finding.word, finding.code) for finding in found] == [("šųųkižą", "unattested")]
    assert all(fix.attested for fix in checker.suggest("suukiza"))


def test_a_nebraska_writer_is_checked_in_their_own_spelling(tiny_pack):
    checker = Checker(tiny_pack, Options(spelling="nebraska"))
    assert check(checker, "Hōcąk wą̄kšik, and a good book") == {}
    assert check(checker, "hižą " + "a" * 300) == {"a" * 300: None}
    assert list(check(checker, "hižą İİwaaksik")) == ["İİwaaksik"]
    assert check(checker, "hižą wāksik Hoocąk") == {"wāksik": "wą̄kšik", "Hoocąk": "Hōcąk"}


def test_an_unseen_form_is_reached_and_marked(tiny):
    assert tiny.suggest("suukiza")[0][:2] == ("šųųkižą", False)
    assert tiny.suggest("hižą")[0][:3] == ("hižą", True, 1)


@pytest.mark.parametrize(
    ("word", "accepted", "said"),
    [
        ("hinųkra", True, ["Sources: an unnamed source"]),
        ("šųųkižą", True, ["Unattested", "šųųk", "-ižą"]),
        ("hizą", False, ["missing a wedge over z: ž (caron)", "About its likeliest fix, hižą", "an unnamed source"]),
    ],
)
def test_explanations(tiny, word, accepted, said):
    explanation = tiny.explain(f"12 {word}", 4)
    assert explanation[:2] == (word, accepted)
    assert [part for part in said if part not in "\n".join(explanation.lines)] == []
    assert tiny.explain(f"12 {word}", 1) is None


@pytest.mark.parametrize(
    "line",
    [
        "eeja eja hąąke hąke wąąkšik wąkšik koreesge kooresge anąga nąga",
        "herekjene herekjane wažąňą wažąra wąąkra wąągra",
        "waruc waaruc paa pąą",
        "Paulga hižą Richardga",
        "Ho-Chunk Hocąk Hoocąk",
    ],
    ids=["sources disagree", "endings", "minimal pairs", "names", "the language"],
)
def test_the_bundled_pack_accepts(bundled, line):
    assert check(bundled, line) == {}


@pytest.mark.parametrize(("typo", "meant"), [("waza", "wažą"), ("peerca", "peecra"), ("hireanaga", "hireanąga")])
def test_a_sources_typo_is_not_accepted_for_being_there(bundled, typo, meant):
    assert check(bundled, f"hižą {typo}") == {typo: meant}


def test_a_dictionarys_word_is_right_when_it_stands_alone(bundled):
    lexicon = bundled.pack.speller.lexicon
    listed = lexicon.words(lexicon.traits[:, LISTED].nonzero()[0]).words()
    assert len(listed) > 900
    assert not any(bundled.check_lines(listed))


@pytest.mark.parametrize(("right", "wrong"), [("hahiwinį", "hahinįwi"), ("ruucnįną", "ruucšąnąnį")])
def test_suffixes_must_be_in_order(bundled, right, wrong):
    assert list(check(bundled, f"{right} {wrong}")) == [wrong]


def test_a_sensitive_word_is_offered_only_to_one_who_meant_it(bundled):
    offered = [fix.text for fix in bundled.suggest("beast")]
    assert "best" in offered
    assert "breast" not in offered
    assert check(bundled, "the testicel") == {"testicel": "testicle"}


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("hižą waaksik", ["wąąkšik"]),
        ("hižą hinųųk", [None]),
        ("hižą waak(sik)", [None]),
        ("We will recieve it from nftables.", [None, None]),
    ],
    ids=["plain", "length alone", "optional part", "English"],
)
def test_what_is_fixed_unasked(bundled, line, made):
    fixes = bundled.confident_fixes([(line, finding) for finding in bundled.check_lines([line])[0]])
    assert [fix and fix.text for fix in fixes] == made


@pytest.mark.parametrize("meant", ["Wąąkšikra hanąąc", "wąąkšikra hiraperesirekjanegi"], ids=["known", "one new"])
def test_words_run_together_are_parted(bundled, meant):
    assert check(bundled, typed := meant.replace(" ", "")) == {typed: meant}


def test_stricter_levels_flag_more(bundled):
    misspell = Misspeller(EditCosts(bundled.pack.language, []), [], 0)
    lines = [f"hižą {misspell(word)}" for word in WORDS * 4]
    flagged = [
        {n for n, found in enumerate(Checker(None, Options(strictness=level)).check_lines(lines)) if found}
        for level in ("lenient", "normal", "strict")
    ]
    assert set() < flagged[0] < flagged[1] < flagged[2]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), st.integers(0, 999))
def test_every_suggestion_passes_the_check_and_differs_from_its_word(bundled, words, seed):
    line = " ".join(map(Misspeller(EditCosts(bundled.pack.language, []), [], seed), words))
    for finding in bundled.check_lines([line])[0]:
        fixes = [fix.text for fix in bundled.fixes([(line, finding)])[0]]
        assert len({*fixes, finding.word}) == len(fixes) + 1
        assert not any(bundled.check_lines(fixes))


PIECES = [
    *WORDS[:12],
    "waaksik",
    "hiza",
    "the",
    "recieve",
    "Paulga",
    "kere",
    "pąną",
    "x",
    "womm.",
    "İ",
    "ß",
    "\u0328",
    "\ud7ff",
    "(",
    ")",
]
LINES = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", " ", ". ", "-", "'", "1"])), max_size=7
)


@given(st.lists(LINES.map(lambda parts: "".join(map("".join, parts))), max_size=5))
def test_a_lines_findings_depend_on_that_line_alone(bundled, lines):
    together = Checker().check_lines(lines)
    assert together == [bundled.check_lines([line])[0] for line in lines]
    decomposed = bundled.check_lines([unicodedata.normalize("NFD", line) for line in lines])
    assert [[f.code for f in found] for found in decomposed] == [[f.code for f in found] for found in together]
    cases = [(line, finding) for line, found in zip(lines, together, strict=True) for finding in found]
    assert [[f.text for f in fixes] for fixes in bundled.fixes(cases)] == [
        [f.text for f in bundled.fixes([c])[0]] for c in cases
    ]
