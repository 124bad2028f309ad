"""A word that its source restricts is accepted, and never offered or glossed."""

from pathlib import Path

import pytest

from hocak_lsp import Checker, Document
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.build import build


@pytest.fixture(scope="module")
def checker(tmp_path_factory, quick_pack):
    """An everyday word plays the restricted one."""
    folder = tmp_path_factory.mktemp("restricted")
    (folder / "words.csv").write_text("word,pos,english,usage\nwažątire,noun,car,sacred\n", encoding="utf-8")
    sources = read_sources([Path(__file__).parents[1] / "tiny", folder / "words.csv"])
    build(sources, folder / "pack", Facts.read(quick_pack), Measured())
    return Checker(folder / "pack")


@pytest.mark.parametrize("word", ["wažątire", "wažątirera"])
def test_it_is_accepted_but_not_glossed(checker, word):
    explanation = checker.explain(f"hižą {word}", 6)
    assert explanation.accepted
    assert [line for line in explanation.lines if "car" in line or "parts" in line] == []


@pytest.mark.parametrize("typed", ["wazatire", "wazatirera", "wažątrie"])
def test_it_is_no_fix_and_no_other_word_takes_its_place(checker, typed):
    document = Document(checker, f"hižą {typed}")
    [fixes] = document.fixes(list(document.findings()))
    assert [fix.text for fix in fixes if fix.text.startswith("wažątire")] == []
    assert document.confident_edits() == []


@pytest.mark.parametrize("typed", ["", "waz", "wazati", "wažątirer"])
def test_it_is_no_completion_even_where_the_document_has_it(checker, typed):
    offered = Document(checker, f"hižą wažątire wažątirera\nhižą {typed}").complete(1, 5 + len(typed))
    assert [item.text for item in offered if item.text.startswith("wažątire")] == []
    assert offered or len(typed) > 3
