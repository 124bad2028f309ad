"""Wrong inflections, the messages that name a fix, and a verb's forms."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Checker, Document, HouseStyle, Options
from hocak_lsp.lookup.forms import short_forms, verb_forms
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import HOOCAK
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.build import build

WORDS = """\
word,pos,english,usage
rugas,verb,tear,
ruxoro,verb,peel,
waxų,verb,pour,
hawaxų,verb,pour on,
nųųwąk,verb,run,sacred
wažątire,noun,car,vulgar
"""
"""Two everyday words play the restricted and the sensitive one."""
FORMS = "tuugas rugasire ruxoroire paaxų hiperesšąną hiperesire yaapereswi t’aire t’eeną ruucšąną"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verbs")
    (folder / "words.csv").write_text(WORDS, encoding="utf-8")
    (folder / "text.txt").write_text(f"{FORMS}.\n" * 3, encoding="utf-8")
    sources = read_sources([Path(__file__).parents[1] / "tiny", folder / "words.csv", folder / "text.txt"])
    build(sources, folder / "pack", Facts.read(HOOCAK), Measured())
    return folder / "pack"


@pytest.fixture(scope="module")
def checker(pack):
    return Checker(pack)


def found(checker, word):
    """The finding in a word that is alone on a line of a Hoocąk sheet, and its fixes."""
    document = Document(checker, f"hinųk, wąąkšik, šųųk\n{word}")
    located = list(document.findings())
    return (located[0][1], document.suggestions(located)[0]) if located else (None, [])


def forms(checker, word):
    return verb_forms(checker.pack, checker.model, checker.orthography.key(word))


@pytest.mark.parametrize(
    ("typed", "right", "why"),
    [
        ("hahiperes", "yaaperes", "“I know” is yaaperes; the person is marked inside hiperes"),
        ("Rahiperesšąną", "Hiraperesšąną", "“you know” is hiraperes"),
        ("rahiperessana", "hiraperesšąną", "“you know” is hiraperes"),  # no diacritics
        ("hihaperes", "yaaperes", "runs together"),
        ("hahoroǧocgi", "hotoǧocgi", "“I look at” is hotoǧoc"),
        ("horaroǧoc", "hošoroǧoc", "a consonant of horoǧoc changes"),
        ("rarugas", "šurugas", "“you tear” is šurugas"),  # a class that only the words show
        ("haruuc", "haac", "ruuc is irregular"),
        ("rahanįra", "hašįnįra", "hanį is irregular"),
        ("hahigewi", "yaagawi", "“I name” is yaage"),  # the right form ablauts
        ("rateek", "nįtek", "the other set of person prefixes"),
        ("t’eeire", "t’aire", "t’ee becomes t’a before -ire"),
        ("hipereskjene", "hiperesikjene", "after hiperes the ending is -ikjene, not -kjene"),
        ("yaaperesnįwi", "yaapereswinį", "the endings go in the order -wi, -nį"),
    ],
)
def test_a_wrong_inflection_gets_the_right_form_and_the_reason(checker, typed, right, why):
    finding, fixes = found(checker, typed)
    assert (finding.code, finding.fix, fixes[0].text) == ("wrong-inflection", right, right)
    assert why in finding.message
    assert fixes[0].reason == finding.message
    assert checker.model.analyse(right.lower()).stem not in [a.stem for a in checker.model.analyses(typed.lower())]
    assert Document(checker, f"hinųk {typed} wąąkšik").confident_edits() == []


@pytest.mark.parametrize(
    "word",
    [
        "hawaxų",  # "pour on", though it looks like ha- and waxų
        "hawaxųną",
        "haruxoro",  # no source shows the class of ruxoro
        "hašgac",
        "hįmąącgis",  # "you and I" does stand first
    ],
)
def test_a_form_that_may_be_right_is_no_wrong_inflection(checker, word):
    finding, _ = found(checker, word)
    assert not finding or finding.code != "wrong-inflection"


def test_a_form_that_a_new_verb_could_have_is_flagged_with_that_doubt(checker):
    finding, _ = found(checker, "harugas")
    assert finding.headline.startswith("harugas → perhaps tuugas: “I tear” is tuugas;")
    assert finding.headline.endswith("(unless ha- means “on” here)")


def test_a_dictionary_overrules_the_morphology(checker):
    assert found(checker.with_style(HouseStyle(frozenset(["hahiperes"]))), "hahiperesšąną") == (None, [])


@pytest.mark.parametrize(
    ("typed", "headline"),
    [
        ("Hizą", "Hizą → Hižą: missing a wedge over z: ž (caron)"),
        ("raruuc", "raruuc → raac (unattested): “you eat” is raac; ruuc is irregular"),
        ("WĄąkšik", "WĄąkšik → Wąąkšik: a capital inside the word"),
        ("ą" * 101, "ą" * 40 + "…: too long to check: a word may have 100 letters"),
    ],
)
def test_a_headline_names_the_word_and_its_fix(checker, typed, headline):
    assert found(checker, typed)[0].headline == headline


@pytest.mark.parametrize(
    ("typed", "secret"),
    [("wazątire", "wažątire"), ("wazątirera", "wažątire"), ("nuuwąk", "nųųwąk"), ("ranųųwąk", "nųųrawąk")],
)
def test_a_message_names_no_restricted_or_sensitive_word(checker, typed, secret):
    finding, _ = found(checker, typed)
    assert finding.fix == ""
    assert secret not in finding.headline
    assert "run" not in finding.headline


def test_a_message_names_no_forbidden_word(checker):
    finding, _ = found(checker.with_style(HouseStyle(forbidden=frozenset(["hižą"]))), "hizą")
    assert "hižą" not in finding.headline


def test_a_lone_word_that_is_spelled_by_ear_gets_fixes_of_both_languages():
    checker = Checker()
    for typed, meant in (("shunk", "šųųk"), ("noomp", "nųųp")):
        assert meant in [fix.text for fix in found(checker, typed)[1]]
    assert "šųųk" not in [fix.text for fix in found(checker, "the wool has shunk in the wash")[1]]


@pytest.mark.parametrize("word", ["hiperes", "yaapereswinį", "Hiraperes", "hahiperes", "hiperessana"])
def test_a_verb_is_found_from_any_form(checker, word):
    [paradigm] = forms(checker, word)
    assert paradigm[:4] == ("hiperes", "know", "transitive", False)
    table = {form.person: form.text for form in paradigm.forms}
    assert [table[person] for person in ("I", "you", "we, without you", "they", "he or she … me")] == [
        *("yaaperes", "hiraperes", "yaapereswi", "hiperesire", "hįįperes")
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("haac", "haac raac ruuc haacwi raacwi"),  # irregular: nothing else is generated
        ("t’aire", "hįt’e nįt’e t’ee wąągat’e wąągat’awi hįt’awi nįt’awi t’aire"),  # stative, with ablaut
        ("ruxoro", "ruxoro ruxoroire"),  # its class is not established
    ],
)
def test_a_verb_has_the_forms_that_its_sources_warrant(checker, word, expected):
    [paradigm] = forms(checker, word)
    assert [form.text for form in paradigm.forms] == expected.split()
    assert [form.attested for form in paradigm.forms] == [checker.pack.attests(text) for text in expected.split()]
    assert bool(paradigm.verb_class) == (word != "ruxoro")


@pytest.mark.parametrize("word", ["", "hinųk hižą", "nųųwąk", "nųųrawąk", "ranųųwąk", "nuuwak", "zzz", "a" * 200])
def test_a_restricted_word_or_none_has_no_forms(checker, word):
    assert forms(checker, word) == []


def test_the_short_version_marks_what_is_generated(checker):
    assert short_forms(checker.pack, checker.model, "rugas") == "I tuugas · you šurugas (unattested) · he or she rugas"
    assert [short_forms(checker.pack, checker.model, stem) for stem in ("ruxoro", "nųųwąk")] == ["", ""]


def test_forms_and_reasons_are_in_the_writers_spelling(pack):
    nebraska = Checker(pack, Options(spelling="nebraska"))
    [[finding]] = nebraska.pipeline.doubts(["hahiperes"])
    assert finding.headline.startswith("hahiperes → yāperes: “I know” is yāperes;")
    [paradigm] = verb_forms(nebraska.pack, nebraska.model, "hiperes", nebraska.spelling.write)
    assert paradigm.forms[0].text == "yāperes"


def test_no_generated_form_is_called_a_wrong_inflection(checker):
    texts = [form.text for verb in checker.pack.speller.morphology.verbs.all() for form in verb.forms]
    assert len(texts) > 200
    assert [f.word for line in checker.pipeline.doubts(texts) for f in line if f.code == "wrong-inflection"] == []


_PIECES = ["ha", "ra", "hiperes", "ruuc", "t’ee", "wi", "nį", "ire", "kjene", "šąną", "sana", "’", "ą́", "ǫ̃", "İ"]


@given(st.lists(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=30).map("".join), min_size=1, max_size=8))
def test_a_word_is_judged_the_same_in_any_batch(checker, words):
    keys = checker.orthography.keys(words)
    together = checker.pack.speller.morphology.verbs.misinflections
    usable = [key for key in keys if len(key) <= 100]
    assert not usable or together(usable, usable) == [together([key], [key])[0] for key in usable]
    assert checker.check_lines(words) == [checker.check_lines([word])[0] for word in words]
