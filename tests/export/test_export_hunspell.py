"""The exported dictionary, as the real `hunspell` reads it."""

import os
import subprocess
import unicodedata
import zipfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.options import Options
from hocak_lsp.cli import main
from hocak_lsp.packs.export.affixes import Affixes
from hocak_lsp.packs.export.entries import choose_entries
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.tokens import APOSTROPHES

WORDS = (Path(__file__).parents[1] / "tiny" / "words.txt").read_text(encoding="utf-8").split()


@pytest.fixture(scope="module")
def hunspell(installed, exported):
    def hunspell(option, words, dictionary=exported / "win_US"):
        done = subprocess.run(
            [installed("hunspell"), "-i", "utf-8", "-d", dictionary, option],
            input="\n".join(words) + "\n",
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
        )
        assert not done.stderr
        return done.stdout.splitlines()

    return hunspell


@pytest.fixture(scope="module")
def suggestions(hunspell):
    def suggestions(words, *dictionary):
        """By flagged word."""
        lines = [line for line in hunspell("-a", words, *dictionary) if line.startswith(("&", "#"))]
        return {line.split()[1]: list(filter(None, line.partition(": ")[2].split(", "))) for line in lines}

    return suggestions


def build(folder, name, text, *options):
    (folder / name).write_text(text, encoding="utf-8")
    assert main(["build", str(folder / name), "--out", str(folder / "pack"), *options]) == 0
    return folder / "pack"


def test_attested_words_their_variants_and_their_inflections_are_accepted(hunspell):
    assert hunspell("-l", [*WORDS, "wąkšik", "waarucra", "hinųkižą", "hinųknąągre", "šgaacra"]) == []


@pytest.mark.parametrize(
    "typed",
    ["Hoocąk", "HOOCĄK", "hoočąk", "nįı\u0328", "hi\u00adnųk", "’eeja", "'Eeja", "'wa'ų'", "šųųk-hinųk"],
)
def test_other_notations_are_accepted(hunspell, typed):
    assert hunspell("-l", [typed]) == []


@st.composite
def retyped(draw, word):
    letters = []
    for letter in draw(st.sampled_from([word, word.capitalize(), word.upper()])):
        base, *marks = unicodedata.normalize("NFD", draw(st.sampled_from(APOSTROPHES)) if letter == "’" else letter)
        if base.lower() in "aeiou":
            marks = draw(st.permutations(marks + draw(st.sampled_from([[], ["\u0301"], ["\u0300"]]))))
        composed = draw(st.integers(0, len(marks)))
        letters += [unicodedata.normalize("NFC", base + "".join(marks[:composed])), *marks[composed:]]
    return "".join(letters)


@settings(max_examples=10, phases=[Phase.generate])
@given(st.tuples(*map(retyped, WORDS)))
def test_case_stress_apostrophe_shape_and_normal_form_never_matter(hunspell, words):
    assert hunspell("-l", words) == []


def test_a_stressed_vowel_may_stand_before_any_apostrophe(hunspell):
    assert hunspell("-l", [f"w{vowel}{shape}ų" for vowel in "áà" for shape in APOSTROPHES]) == []


def test_each_vowel_may_be_stressed(hunspell):
    stressed = [
        unicodedata.normalize("NFC", f"{typed[: at + 1]}{accent}{typed[at + 1 :]}")
        for word in WORDS
        for typed in (word, word.upper())
        for at, letter in enumerate(word)
        for accent in "\u0301\u0300" * (letter in "aeiouąįų")
    ]
    assert hunspell("-l", stressed) == []


def test_errors_get_the_right_word_first(suggestions):
    meant = {
        "waaksik": "wąąkšik",
        "waksik": "wąąkšik",
        "Hoocak": "Hoocąk",
        "hizhą": "hižą",
        "shųųk": "šųųk",
        "horoğoc": "horoǧoc",
        "wau": "wa’ų",
        "tee": "t’ee",
        "hiperse": "hiperes",
        "wijuj": "wijuk",
        "hi\u0301za": "hižą",
    }
    assert {typed: fixes[0] for typed, fixes in suggestions(meant).items()} == meant


def test_only_attested_words_are_suggested(suggestions):
    typos = ["waarucrra", "hinukiza", "hinųknąągr", "wakšik", *(word + "x" for word in WORDS)]
    found = suggestions(typos)
    assert list(found) == typos
    assert {fix for fixes in found.values() for fix in fixes} <= set(WORDS)


def test_what_the_rules_make_and_the_checker_flags_is_forbidden(hunspell, exported, tiny_pack):
    bases = {line.partition("/")[0] for line in (exported / "win_US.dic").read_text(encoding="utf-8").split()[1:]}
    forms = [base + ending for base in sorted(bases)[::40] for ending in ("", "ra", "ire", "ną")]
    # Lenient, since standing alone on a line is a context too, and moves the odds a little.
    checker = Checker(tiny_pack, Options(strictness="lenient", languages=()))
    flagged = {form for form, findings in zip(forms, checker.check_lines(forms), strict=True) if findings}
    accepted = set(hunspell("-G", forms))
    assert flagged
    assert accepted
    assert flagged & accepted == set()


def test_a_likelier_base_takes_rarer_endings():
    bases = [("hinųk", "k", 1e-2), ("wijuk", "k", 1e-6), ("wąąg", "g", 1e-2)]
    endings = [("", "k", 0.5), ("ra", "k", 0.3), ("ižą", "k", 1e-3), ("ra", "g", 0.5)]
    assert set(Affixes(bases, endings).forms()) == {"hinųk", "hinųkra", "hinųkižą", "wijuk", "wijukra", "wąągra"}


def test_sensitive_words_and_their_inflections_are_accepted_but_never_suggested(tmp_path, quick_pack):
    lexicon = "word\tmeaning\nšįįc\tbuttocks\nšįįcra\t\nšųųk\tdog\n"
    pack = build(tmp_path, "lexicon.tsv", lexicon, "--from-scratch", "--pack", str(quick_pack))
    entries = choose_entries(Pack.open(pack), Affixes(), 0.8)
    assert entries.suggested == ["šųųk"]
    assert entries.accepted == {"šįįc", "šįįcra"}


def test_the_bytes_are_the_same_each_time(export, exported, tiny_pack):
    first, again = (
        {path.name: path.read_bytes() for path in out.iterdir()} for out in (exported, export(tiny_pack, "2"))
    )
    assert sorted(first) == ["win_US.aff", "win_US.dic", "win_US.oxt"]
    assert first == again


def test_credits_and_the_notice_travel_with_the_dictionary(exported):
    with zipfile.ZipFile(exported / "win_US.oxt") as extension:
        assert extension.read("win_US.dic") == (exported / "win_US.dic").read_bytes()
        for name in ("README.txt", "win_US.aff"):
            for phrase in ("not endorsed by the Ho-Chunk Nation", "John Greendeer Lee", "Hartmann", "CC BY 4.0"):
                assert phrase in extension.read(name).decode()


def test_another_language_without_a_morphology(tmp_path, suggestions):
    pack = build(tmp_path, "mots.txt", "école\nfenêtre\naujourd’hui\ngarçon\n", "--language", "fr:French")
    (pack / "credits.txt").write_text("\ufeffFrom the school's\r\nword list.\r\n", encoding="utf-8")
    assert main(["--pack", str(pack), "export", "hunspell", "--out", str(tmp_path), "--region", "ca"]) == 0
    words = ["École", "e\u0301cole", "aujourd'hui", "fenetre", "garcon"]
    assert suggestions(words, tmp_path / "fr_CA") == {"fenetre": ["fenêtre"], "garcon": ["garçon"]}
    aff = (tmp_path / "fr_CA.aff").read_text(encoding="utf-8")
    assert "# From the school's\n# word list.\n" in aff
    assert "Ho-Chunk" not in aff


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--region", "../US"], "not a language tag"), (["--pack", "nowhere"], "not a pack"), (["--out", "file"], "file")],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, monkeypatch, capsys, tiny_pack, options, cause):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    assert main(["--pack", str(tiny_pack), "export", "hunspell", "--out", "out", *options]) == 2
    assert cause in capsys.readouterr().err
    assert list(Path().iterdir()) == [Path("file")]


def test_the_export_follows_a_house_style(hunspell, suggestions, quick_pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hocak-words.txt").write_text("Greendeer\n!cii\nhinųk → hiinųk\n-ra → -raa\nž → z\n", encoding="utf-8")
    assert main(["--pack", str(quick_pack), "export", "hunspell", "--out", "out"]) == 0
    flagged = ["Greendeer", "cii", "hinųk", "hinųkra", "hiinųkra", "waarucra", "hižą"]
    assert hunspell("-l", [*flagged, "hiinųk", "hiinųkraa", "waarucraa", "hizą", "wąąk"], "out/win_US") == flagged
    assert suggestions(["hinųkra"], "out/win_US")["hinųkra"][0] == "hiinųkraa"
