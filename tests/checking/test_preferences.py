"""A dictionary's rules for words, endings and letters."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Checker, Document, Options, apply_edits
from hocak_lsp.checking.preferences.words import carried
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import HOOCAK
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.project.dictionary import parse_dictionary, read_dictionaries
from hocak_lsp.text.orthography import Letters, Orthography
from hocak_lsp.training.build import build

ALL = "wąkšik → wąąkšik\n-kjane → -kjene\nň → r"


@pytest.fixture(scope="module")
def bundled():
    return Checker()


@pytest.fixture(scope="module")
def no_grammar(tmp_path_factory):
    folder = tmp_path_factory.mktemp("no-grammar")
    (folder / "words.txt").write_text("wąąkšik wąąkšikra wąkšikho hižą haja hajakjane ruuc wažąňą hinųk", "utf-8")
    tables = {name: text for name, text in Facts.read(HOOCAK).tables.items() if not name.startswith("morphology/")}
    build(read_sources([folder / "words.txt"]), folder / "pack", Facts(tables), Measured())
    return Checker(folder / "pack")


def styled(checker, rules):
    style, problems = parse_dictionary(rules, "words")
    assert problems == []
    return checker.with_style(style)


def fixed(checker, text):
    return apply_edits(text, Document(checker, text).confident_edits())


def ruling(checker, rules, word):
    return styled(checker, rules).house.rulings([word]).get(word, word)


@pytest.mark.parametrize(
    ("rules", "typed", "meant"),
    [
        ("wąkšik → wąąkšik", "wąkšikra", "wąąkšikra"),
        ("wąkšik → wąąkšik", "Wąkšigra", "Wąąkšigra"),
        ("wąąkšik → wąkšik", "WĄĄKŠIKRA", "WĄKŠIKRA"),
        ("hocąk → Hoocąk", "hocąkra", "Hoocąkra"),
        ("hiperes → hipeeres", "yaapereswinį", "yaapeereswinį"),
        ("hiperes → hipeeres", "wawiperes", "wawipeeres"),
        ("hiberes → hiperes", "hiraberesšąną", "hiraperesšąną"),
        ("-kjane → -kjene", "herekjane", "herekjene"),
        ("-kjane → -kjene", "ruucikjaneną", "ruucikjeneną"),
        ("-kjaane → -kjane", "herekjaane", "herekjane"),
        ("-kjane → -kjaane", "herekjane", "herekjaane"),
        ("-gra → -kra", "wąągra", "wąąkra"),
        ("-ra → -ňą", "wažąra", "wažąňą"),
        ("ň → r", "wažąňą", "wažąra"),
        ("ň → r", "wa'ųįňe", "wa'ųire"),
        ("ň → r", "nįįňe", "nįįre"),
        ("r → ň", "wažąra", "wažąňą"),
        ("š → sh", "wąąkšikra", "wąąkshikra"),
        ("-c- → -ch-", "hoocąkra", "hoochąkra"),
        (ALL, "wa’ųįňekjane", "wa’ųirekjene"),
        (ALL, "wąkšikikjane", "wąąkšikikjene"),
        (ALL, unicodedata.normalize("NFD", "wažą́ňą"), unicodedata.normalize("NFD", "wažą́ra")),
        ("ñ → ň\nň → r", "wažąñą", "wažąra"),
        ("Greendeer\n-gra → -kra\n-gaja → -gają", "heregaja", "heregają"),
    ],
)
def test_a_rule_flags_and_fixes_what_it_covers(bundled, rules, typed, meant):
    checker, line = styled(bundled, rules), "hižą hinųk {} eegi".format
    document = Document(checker, line(typed))
    [(_, finding)] = found = list(document.findings())
    assert (finding.code, finding.fix, document.fixes(found)[0][0].text) == ("house-style", meant, meant)
    assert fixed(checker, line(typed)) == line(meant)
    assert checker.check_lines([line(meant)]) == [()]


def test_a_right_word_that_a_rule_flags_is_offered_no_other_word(bundled):
    assert [fix.text for fix in styled(bundled, "-kjane → -kjene").suggest("herekjane")] == ["herekjene"]


@pytest.mark.parametrize(
    ("rules", "word"),
    [
        ("wąąk → wąk", "wąąkšik"),
        ("hi → hii", "hižą"),
        ("ee → e", "eegi"),
        ("haa → ha", "haanįgi"),
        ("e → ee", "here"),
        ("u → ųų", "waruc"),
        ("u → ų", "waruc"),
        ("ruxuruk → ruuxuruk", "tuuxuruk"),
        ("-re → -ree", "ruucire"),
        ("-re → -ree", "here"),
        ("-jane → -jaane", "herekjane"),
        ("-wį → -wi", "xąąwį"),
        ("-ra → -ňą", "hinųkra"),
        ("-ra → -ňą", "ra"),
        ("-eja → -eeja", "eeja"),
        ("-kjane → -kjene", "haakjanawi"),
        ("r → ň", "ruuc"),
        ("wažąňą\nň → r", "wažąňą"),
        ("wąkšikra\nwąkšik → wąąkšik", "wąkšikra"),
        ("!wąąk", "wąąkra"),
    ],
)
def test_a_rule_leaves_other_words_alone(bundled, rules, word):
    assert ruling(bundled, rules, word) == word


@pytest.mark.parametrize(
    ("stem", "respelled", "form", "expected"),
    [
        ("hiperes", "hipeeres", "yaaperes", "yaapeeres"),
        ("hiperes", "hiiperes", "hiraperes", "hiiraperes"),
        ("hiperes", "hiiperes", "yaaperes", ""),
        ("šgaac", "šgac", "rašgac", ""),
        ("wąąk", "wąk", "wąąg", "wąg"),
    ],
)
def test_a_spelling_is_carried_to_the_part_that_a_form_shares(stem, respelled, form, expected):
    assert carried(stem, respelled, form) == expected


@pytest.mark.parametrize(
    ("rules", "word", "expected"),
    [
        ("hinųk → hiinųk", "hinųkra", "hiinųkra"),
        ("hiperes → hipeeres", "yaaperes", "yaapeeres"),
        ("-ra → -raa", "caara", "caaraa"),
        ("hi → hii", "hižą", "hižą"),
        ("ee → e", "eegi", "eegi"),
    ],
)
def test_an_inflected_form_in_a_word_list_is_still_one(tiny_pack, rules, word, expected):
    assert ruling(Checker(tiny_pack), rules, word) == expected


def test_an_ending_that_is_written_apart_is_covered(bundled):
    assert ruling(bundled, "-kjane → -kjene", "kjane") == "kjene"


def test_a_message_quotes_the_rules(bundled):
    [[finding]] = styled(bundled, ALL).check_lines(["hižą wa’ųįňekjane"])
    assert finding.message == "your dictionary has -kjane → -kjene and ň → r"


def test_english_and_names_are_not_rewritten(bundled):
    checker = styled(bundled, "-ra → -raa\n-re → -ree\nu → ų\nc → k")
    text = "The camera is here, and the zebra is more of a cure.\nhižą Paulga camera hąąke hižą"
    assert fixed(checker, text) == text
    assert list(Document(checker, text).findings()) == []
    assert checker.suggest("recieve")[0].text == "receive"


@pytest.mark.parametrize(
    ("rules", "typed", "headline"),
    [
        ("wąąkšik → wąkšik", "waksikra", "waksikra → wąkšikra: missing a hook under a: ą (ogonek); missing a wedge"),
        ("š → sh", "shųųkk", "shųųkk → shųųk"),
        ("-kjene → -kjane", "herekjenee", "herekjenee → herekjane"),
    ],
)
def test_a_misspelling_is_put_right_in_the_house_spelling(bundled, rules, typed, headline):
    checker = styled(bundled, rules)
    [[finding]] = checker.check_lines([line := f"hižą hinųk {typed}"])
    fixes = [fix.text for fix in checker.fixes([(line, finding)])[0]]
    assert finding.code != "house-style" and finding.headline.replace("perhaps ", "").startswith(headline)
    assert fixes and checker.house.rulings(fixes) == {}
    assert finding.fix in ("", fixes[0])


def test_fix_makes_a_sure_correction_in_the_house_spelling(bundled):
    assert fixed(styled(bundled, "š → sh"), "hižą hinųk waaksik") == "hižą hinųk wąąkshik"


def test_completion_and_translation_use_the_house_spelling(bundled):
    checker = styled(bundled, "wąąkšik → wąkšik\nšųųk → šųk")
    offers = Document(checker, "hižą wąąkš").complete(0, 10)
    assert {"wąkšik", "wąkšikra"} <= {offer.text for offer in offers}
    assert offers[0].meaning and checker.house.rulings(offer.text for offer in offers) == {}
    assert Document(styled(bundled, "š → sh"), "hižą wąąksh").complete(0, 11)[0].text == "wąąkshik"
    assert checker.translate("the dog", 4, 7)[2][0][1] == "šųk"


def test_a_directive_makes_an_exception(bundled):
    text = "hocak: allow wąkšik wažąňą\nhižą wąkšikra wažąňą hanįňą"
    assert [finding.word for _, finding in Document(styled(bundled, ALL), text).findings()] == ["hanįňą"]


@pytest.mark.parametrize("rules", [ALL + "\neja → eeja", "wąkšik → wą̄kšik\n-kjane → -kjene\nň → r\neja → ēja"])
def test_rules_work_in_another_spelling_system(rules):
    checker = styled(Checker(options=Options(spelling="nebraska")), rules)
    assert fixed(checker, "hižą wąkšikra eja nįįňą hākjane") == "hižą wą̄kšikra ēja nį̄ra hākjene"


def test_the_attested_level_accepts_the_house_spelling_of_an_attested_word():
    checker = styled(Checker(options=Options("attested")), "š → sh")
    assert fixed(checker, "hižą wąąkšikra") == "hižą wąąkshikra"


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("wąkšikra", "wąąkšikra"),
        ("wąkšikho", "wąkšikho"),
        ("hajakjane", "hajakjene"),
        ("hajakjanera", "hajakjenera"),
        ("wažąňą", "wažąra"),
        ("ruucre", "ruucree"),
        ("hąąre", "hąąre"),
    ],
)
def test_with_no_grammar_the_sources_show_what_is_an_ending(no_grammar, word, expected):
    assert ruling(no_grammar, ALL + "\n-re → -ree", word) == expected


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("č → c", "words:1: č → c has no effect: the checker takes the two for one spelling"),
        ("hiraksé → hirakse", "words:1: hiraksé → hirakse has no effect: the checker takes the two"),
        ("# endings\n-xox → -xoox", "words:2: -xox → -xoox has no effect: the Hoocąk pack knows neither as an ending"),
        ("-kjane → -kjene\n-kjene → -kjane", "words:1: -kjane → -kjene has no effect: another rule changes it back"),
        ("-ra → -ňą\nň → r", "words:1: -ra → -ňą has no effect: a letter's rule changes it back"),
        ("eja → eejaa\nEja → eeja", "words:1: eja → eejaa has no effect: line 2 overrules it"),
        ("hi- → hį-", "words:1: hi- → hį- has no effect: a rule cannot name a prefix"),
        ("!-kjane", "words:1: !-kjane has no effect on an ending"),
        ("sh → š", "words:1: sh → š has no effect: for letters inside words, write -sh- → -š-"),
    ],
)
def test_a_rule_with_no_effect_is_named_and_stops_nothing(bundled, rules, said):
    checker = styled(bundled, rules)
    assert checker.house.notices[0].startswith(said)
    assert fixed(checker, "hižą hinųk waaksik") == "hižą hinųk wąąkšik"


def test_rules_that_work_get_no_message(bundled):
    assert styled(bundled, ALL + "\n- eja → eeja\nnąga --> anąga\ne → ee\n-gra → -kra").house.notices == ()


def test_the_nearer_dictionary_turns_a_rule_round(tmp_path):
    (tmp_path / "user").write_text("-kjene → -kjane\nr → ň\nǧ → x", encoding="utf-8")
    (tmp_path / "project").write_text("‐kjane → kjene\nň → r", encoding="utf-8")
    style, _ = read_dictionaries([tmp_path / "user", tmp_path / "project"])
    assert (style.preferred, style.accepted) == ({"-kjane": "-kjene", "ň": "r", "ǧ": "x"}, frozenset())


RULES = [
    *ALL.split("\n"),
    "-kjene → -kjane",
    "r → ň",
    "-ra → -ňą",
    "š → sh",
    "-ą- → -ąą-",
    "wąąkšik → wąkšiik",
    "k → g",
]
WORDS = ["wąkšikra", "wąąkšik", "herekjane", "herekjene", "wažąňą", "wažąra", "wa’ųįňekjane", "waaksik", "the", "hižą"]


@given(st.lists(st.sampled_from(RULES), unique=True), st.lists(st.sampled_from(WORDS), min_size=2, max_size=5))
def test_fixing_twice_changes_nothing_more(bundled, rules, words):
    checker = bundled.with_style(parse_dictionary("\n".join(rules), "words")[0])
    assert checker.house.rulings(checker.house.preferred_keys(words).values()) == {}
    once = fixed(checker, "hinųk eegi hanąąc " + " ".join(words))
    assert fixed(checker, once) == once


def test_a_dictionary_is_read_in_the_packs_own_letters():
    letters = Orthography(letters=Letters("aekmu7:’", initial="’7", final=":"))
    style, problems = parse_dictionary("7ama\nma:ke:\n'uke → 'uuke\n-e: → -e", "words", letters)
    assert (style.accepted, problems) == ({"7ama", "ma:ke:", "'uuke"}, [])
    assert style.preferred == {"'uke": "'uuke", "-e:": "-e"}
