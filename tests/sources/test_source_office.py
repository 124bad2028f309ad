import pytest
from office_files import deleted, docx, inserted, p, table

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources import read_sources

BEFORE, AFTER = "hąąpra hižą ", " hinųkra wažątire haja."
MARKED = docx(p(BEFORE, "wąąk", deleted("s"), inserted("š"), "ik", AFTER))


@pytest.fixture
def build(tmp_path, notes):
    def build(files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return read_sources([tmp_path], note=notes.append)

    return build


def test_tracked_changes_are_corrections_and_what_they_delete_is_no_word(build, notes):
    [source] = build({"essay.docx": MARKED, "~$essay.docx": b"\0"})
    assert source.corrections == [("wąąksik", "wąąkšik")]
    assert source.sentences == [f"{BEFORE}wąąkšik{AFTER}"]
    assert notes[0].endswith("read with its tracked changes accepted; corrections: 1")


@pytest.mark.parametrize(
    "change",
    [deleted("šųųk") + inserted("wąąkšik"), deleted("waaksik", "hocak-lsp") + inserted("wąąkšik", "hocak-lsp")],
    ids=["another word", "our own guess"],
)
def test_other_tracked_changes_are_no_corrections(build, change):
    [source] = build({"essay.docx": docx(p(BEFORE, change, AFTER))})
    assert source.corrections == []


def test_a_marked_copy_beside_its_draft_gives_each_correction_once(build):
    [source] = build({"essay.docx": docx(p(f"{BEFORE}wąąksik{AFTER}")), "essay-corrected.docx": MARKED})
    assert source.corrections == [("wąąksik", "wąąkšik")]


def test_a_table_with_a_header_gives_entries_and_keeps_its_restrictions(build):
    rows = ["Hoocąk", "English", "Sacred"], ["hinųk", "woman", ""], [deleted("suuk") + inserted("šųųk"), "dog", "x"]
    [source] = build({"words.docx": docx(p("hąąpra hižą.") + table(*rows))})
    assert [(entry.headword, entry.restricted) for entry in source.entries] == [("hinųk", False), ("šųųk", True)]
    assert (source.entries[0].meaning, source.sentences, source.corrections) == ("woman", ["hąąpra hižą."], [])


def test_a_list_gives_entries_but_a_table_with_no_header_does_not(build):
    listed, tabled = build({"a.docx": docx(p("hinųk") + p("šųųk")), "b.docx": docx(table(["hinųk", "woman"]))})
    assert ([entry.headword for entry in listed.entries], tabled.entries) == (["hinųk", "šųųk"], [])


def test_an_old_doc_is_skipped_and_a_damaged_file_stops_the_build(build, notes):
    assert build({"a.doc": b"\0"}) == [] and notes[0].endswith("save it as .docx")
    with pytest.raises(InputError, match=r"b\.docx: damaged"):
        build({"b.docx": MARKED[:200]})
