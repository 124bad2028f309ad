from pathlib import Path

import pytest

from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured

WRITTEN = "Hinug hiza waaksig.\nSuug xetera hinug.\nWaaksig hinugra suug.\n"
CORRECTED = "Hinųk hižą wąąkšik. Šųųk xetera hinųk.\nWąąkšik hinųkra šųųk.\n"
MISSPELLED = {"hinug", "hiza", "waaksig", "suug", "hinugra"}


@pytest.fixture(autouse=True)
def essays(empty_folder, save):
    save("essays/a.txt", WRITTEN)
    save("marked/a.txt", CORRECTED)


def words():
    return Measured.read(Path("pack"), Facts.read(Path("pack"))).words.keys()


def test_words_come_from_the_corrected_copy_alone_and_building_again_changes_nothing(build, contents):
    assert "Corrections read: 8 (5 different)" in build("essays", "--corrected", "essays", "marked")
    assert "xetera" in words() and MISSPELLED.isdisjoint(words())
    first = contents()
    assert "Corrections read: 8 (5 different)" in build("--corrected", "essays", "marked")
    assert contents() == first


def test_a_copy_that_was_taken_for_correct_text_leaves_the_pack(build):
    build("essays")
    assert MISSPELLED & words()
    assert "Corrections read: 8" in build("--corrected", "essays/a.txt", "marked/a.txt")
    assert MISSPELLED.isdisjoint(words())


def test_the_pack_tells_which_way_round_they_go(build):
    assert "look the wrong way round" in build("--corrected", "marked", "essays", status=2)
    assert not Path("pack").exists()


def test_recorded_fixes_are_found_in_the_project(build, save):
    save("marked/hocak-corrections.csv", "\ufeffwritten,meant\r\nhinug,hinųk\r\nhinug,hinųk\r\n")
    assert "Corrections read: 2 (1 different)" in build("marked")
    assert "hinug" not in words()
