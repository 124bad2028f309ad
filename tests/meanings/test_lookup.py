"""Looking words up, from the API, the command line and an editor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Document, HouseStyle, apply_edits
from hocak_lsp.cli import main


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("dog", ["šųųk"]),
        ("Horses", ["šųųk"]),
        ("to wash", ["ruža"]),
        ("washing", ["ruža"]),
        ("ran", ["nųųwąk"]),
        ("running", ["nųųwąk"]),
        ("children", ["nįįkjąk"]),
        ("strawberry", ["haašjek"]),
        ("went", ["ree"]),
        ("big", ["xete"]),
        ("pie", ["rook hožu"]),
        ("region", ["wąąk"]),
        ("see", ["haja"]),
        ("wind", ["mąįtajeehi"]),
        ("penis", ["ree"]),
        ("car", []),
        ("metal", []),
        ("dogma", []),
        ("šųųk", ["šųųk"]),
        ("suk", ["šųųk"]),
        ("WAAK", ["wąąk", "wąąk"]),
        ("ružaire", ["ruža"]),
        ("ruzaire", ["ruža"]),
        ("rook hozu", ["rook hožu"]),
        ("ree", ["ree"]),
        ("suucge", []),
        ("wažątire", []),
        ("wazatire", []),
        ("", []),
        ("?!", []),
    ],
)
def test_lookup(checker, query, words):
    assert [entry.word for entry in checker.lookup(query)] == words


def test_an_entry(checker):
    assert checker.lookup("ružaire") == [
        ("ruža", "wash", "verb", ("ružaire is likely a form of it",), ("Dictionary",), True)
    ]
    assert checker.lookup("deer")[0].attested
    assert "unattested" in checker.lookup("pie")[0].description


@pytest.mark.parametrize(
    ("query", "first", "also"),
    [
        ("hii", "hii", "hįį"),
        ("waak", "wąąk", "wąąk"),
        ("ate", "ruuc", "ruuc"),
        ("eight", "haruwąk", "haruwąk"),
        ("waaksikra", "wąąkšik", "wąąkšik"),
        ("go", "ree", "ree"),
    ],
)
def test_the_bundled_pack(bundled_checker, query, first, also):
    words = [entry.word for entry in bundled_checker.lookup(query)]
    assert (words[0], also in words) == (first, True)


@given(st.text(max_size=300))
def test_any_query_is_answered(checker, query):
    assert all(entry.word and entry.sources for entry in checker.lookup(query))


def test_the_command_gives_a_line_an_entry(glossed_pack, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(["--pack", str(glossed_pack), "lookup", "upper", "region"]) == 0
    assert capsys.readouterr().out == "wąąk\tupper region (noun)\tDictionary\n"
    assert main(["--pack", str(glossed_pack), "lookup", "xylophone"]) == 1
    assert capsys.readouterr() == ("", "The pack’s sources have no entry for “xylophone”.\n")


@pytest.mark.parametrize(
    ("text", "start", "end", "after"),
    [
        ("hižą **Dogs** wijuk", 8, 8, ["hižą **Šųųk** wijuk"]),
        ("the upper region", 4, 16, ["the wąąk"]),
        ("the upper region", 12, 12, []),
        ("see", 3, 3, ["haja"]),
        ("hižą šųųk", 6, 6, []),
        ("hižą `dog`", 7, 7, []),
        ("", 0, 0, []),
    ],
)
def test_translations(checker, text, start, end, after):
    found = Document(checker, text, "markdown").translations(0, start, end)
    assert [apply_edits(text, [edit]) for _, edit in found] == after


def test_a_forbidden_word_is_no_translation(checker):
    strict = checker.with_style(HouseStyle(forbidden=frozenset(["šųųk"])))
    assert Document(strict, "the dog").translations(0, 5, 5) == []
