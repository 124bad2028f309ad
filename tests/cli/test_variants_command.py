import json
import sys
import unicodedata
from pathlib import Path

import pytest
from fieldwork_files import eaf, tier
from hypothesis import given, settings
from hypothesis import strategies as st

from hocak_lsp import Checker
from hocak_lsp.checking.variation.proposals import propose_rules
from hocak_lsp.checking.variation.sets import find_variants
from hocak_lsp.cli import main
from hocak_lsp.project.dictionary import parse_dictionary

TEXT = """\
Wąąkšik eeja herekjene, hinųk eeja ruucikjene.
Wąąkšik hižą eeja haakjene. The woman is here, and her colour or color is gray or grey.
Hinųk hižą eja herekjane anąga wąkšikra wažątire ruucire.
Hinųk hižą wažątire haja. Hinuk hižą wažątire haja.
"""


@pytest.fixture(scope="module")
def bundled():
    return Checker()


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(arguments), *capsys.readouterr()

    return run


def spellings(checker, counts):
    return [[spelled.key for spelled in found.spellings] for found in find_variants(checker, counts)]


def test_words_stems_and_endings_are_listed_with_counts_and_places(run, write):
    write("a.txt", TEXT)
    status, out, _ = run("variants", "a.txt", "--places", "1")
    assert status == 0
    assert out.splitlines() == [
        "hinųk ×3, hinuk ×1\thinuk at a.txt:4:27; hinųk at a.txt:1:25",
        "eeja ×3, eja ×1\teja at a.txt:3:12; eeja at a.txt:1:9",
        "-kjene ×3, -kjane ×1\t-kjane at a.txt:3:16 in herekjane; -kjene at a.txt:1:14 in herekjene",
        "wąąkšik- ×2, wąkšik- ×1\twąkšik- at a.txt:3:32 in wąkšikra; wąąkšik- at a.txt:1:1",
        "herekjene ×1, herekjane ×1\therekjane at a.txt:3:16; herekjene at a.txt:1:14",
    ]


@pytest.mark.parametrize(
    "pair",
    [
        "paa pąą",
        "waruc waaruc",
        "wa’ų waa’ų",
        "haja haca",
        "hanį haanį",
        "hinųknąka hinųknąąka",
        "wa’ųnąkšąną wa’ųnąąkšąną",
        "hanįňą hanįną",
        "siira ziira",
        "ruucikje ruucikjene",
    ],
)
def test_different_words_and_inflections_are_no_variants(bundled, pair):
    common, rare = pair.split()
    assert spellings(bundled, {common: 20, rare: 1}) == spellings(bundled, {common: 1, rare: 20}) == []


@pytest.mark.parametrize(
    "pair",
    ["hanąąc hanąc", "hižą hiža", "šųųk sųųk", "wa’ųnąkšąną waųnąkšąną", "wažąra wažąna", "waisgapra waiskapra"],
)
def test_what_people_vary_in_is_found(bundled, pair):
    common, rare = pair.split()
    assert spellings(bundled, {common: 5, rare: 1}) == [[common, rare]]


def test_a_word_list_without_meanings_does_not_make_two_words_of_two_spellings(run, write, quick_pack):
    write("list.txt", "wažątire\nwažątiire\nhinųk\nhižą\n")
    assert run("--pack", str(quick_pack), "build", "list.txt", "--out", "pack")[0] == 0
    counts = {"wažątire": 5, "wažątiire": 1}
    assert spellings(Checker("pack"), counts) == [["wažątire", "wažątiire"]]


def test_a_right_spelling_is_kept_before_a_commoner_wrong_one(bundled):
    assert spellings(bundled, {"waaksik": 9, "wąąkšik": 1}) == [["wąąkšik", "waaksik"]]


def test_other_languages_and_other_notations_are_no_variants(run, write):
    write("es.txt", "La casa es cara, pero el perro de la caza no es caro. Esta carra está en la cassa del cerro.")
    write("win.txt", "Hoocąk wa’ų hižą.\nHOOČĄK wa'ų́ " + unicodedata.normalize("NFD", "hižą."))
    assert run("variants", ".") == (0, "", "0 sets of spellings among 6 Hoocąk words.\n")


def test_json_names_places_in_any_format(run, write):
    write("a.eaf", eaf(tier("tx", "hinųk hižą eeja", "wąąkšik eeja hanąąc")))
    write("b.md", "\ufeff# Hinųk hižą\r\n\r\n`eja` **eja** hanąąc\r\n")
    [found] = json.loads(run("variants", ".", "--format", "json")[1])
    kept, other = found["spellings"]
    assert (found["kind"], found["doubtful"], kept["text"], kept["count"]) == ("word", False, "eeja", 2)
    assert kept["places"][0]["path"] == "a.eaf" and "tx" in kept["places"][0]["place"]
    assert other == {"text": "eja", "count": 1, "places": [{"path": "b.md", "line": 3, "column": 9, "word": "eja"}]}


@pytest.mark.parametrize("spelling", ["wisconsin", "nebraska"])
def test_the_rules_make_fix_standardise_the_texts(run, write, spelling):
    write("hocak.toml", f'spelling = "{spelling}"')
    text = write("a.txt", TEXT)
    assert "Wrote 4 rules" in run("variants", ".", "--rules", "hocak-words.txt")[2]
    assert run("fix", "--write", ".")[0] == 0
    assert run("variants", ".")[1] == ""
    assert "The woman is here, and her colour or color" in text.read_text(encoding="utf-8")
    assert run("fix", ".")[1:] == ("", "No confident fixes.\n")


def test_rules_are_never_written_over_a_file(cli, write):
    write("a.txt", TEXT)
    mine = write("mine.txt", "mine")
    Path("link").symlink_to("nowhere")
    for name in ("mine.txt", "link"):
        result = cli("variants", "a.txt", "--rules", name)
        assert (result.status, result.out) == (2, "") and "never written over" in result.err
    assert mine.read_text() == "mine" and not Path("nowhere").exists()


def test_the_users_own_rules_stand(run, write):
    write("a.txt", TEXT)
    write("hocak-words.txt", "eeja → eja\n-kjene → -kjane\nhinuk\n")
    out = run("variants", "a.txt", "--rules", "new.txt", "--places", "0")[1]
    assert {"eja ×1, eeja ×3", "-kjane ×1, -kjene ×3"} <= set(out.splitlines())
    assert parse_dictionary(Path("new.txt").read_text("utf-8"), "")[0].preferred == {"wąkšik": "wąąkšik"}


def test_a_pack_with_no_grammar_finds_words_and_endings(run, write):
    stems = ["tobarik", "selamun", "korvesat", "dimelok", "parusen"]
    words = [stem + ending for stem in stems for ending in ("", "", "ténu", "ténu")]
    write("a.txt", " ".join([*words, "tobariktenu", "selamuntenu", "korvesattenu", "dimélok"]) + "\n")
    assert run("build", "a.txt", "--language", "xx:X", "--out", "pack")[0] == 0
    out = run("--pack", "pack", "variants", "a.txt", "--places", "0")[1]
    assert {"dimelok ×2, dimélok ×1", "-ténu ×10, -tenu ×3"} <= set(out.splitlines())


def test_progress_is_shown_only_on_a_terminal(cli, write, monkeypatch):
    write("a.txt", TEXT)
    assert cli("variants", "a.txt").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\rReading: 0%" in cli("variants", "a.txt").err


WORDS = (
    "wąąkšik wąkšik wąąkšikra wąkšikra wąkšigra waaksik herekjane herekjene wažąňą wažąra wažąna nįįra nįįňą eja eeja"
)


@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from(WORDS.split()), st.integers(1, 9), min_size=4))
def test_proposed_rules_load_and_leave_one_spelling_of_each_word(bundled, counts):
    found = find_variants(bundled, counts)
    style, problems = parse_dictionary("".join(f"{p.old} → {p.new}\n" for p in propose_rules(bundled, found)), "")
    house = bundled.with_style(style).house
    assert (problems, house.notices) == ([], ())
    ruled = house.preferred_keys(counts)
    for each in (each for each in found if each.kind == "word"):
        assert len({ruled.get(spelled.key, spelled.key) for spelled in each.spellings}) == 1
