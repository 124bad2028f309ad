"""A pack that changes under a running server."""

import shutil

import pytest
from lsp_client import STATUS, becomes, span

from hocak_lsp.packs.pack import HOOCAK


@pytest.fixture
def pack(quick_pack, tmp_path):
    return shutil.copytree(quick_pack, tmp_path / "pack")


def test_a_pack_that_is_copied_over_is_reloaded(launch, pack):
    editor = launch(pack).initialize(initializationOptions={"strictness": "attested"})
    uri = editor.open("hižą wąąkšikra")
    assert editor.flagged(uri) == ["wąąkšikra"]
    shutil.copytree(HOOCAK, pack, dirs_exist_ok=True)
    editor.until(lambda: editor.flagged(uri) == [])
    assert editor.log.read_text() == ""


def test_a_stale_pack_is_compiled_with_one_message_and_the_first_diagnostics_are_its_own(launch, pack):
    (pack / "pack.bin").unlink()
    editor = launch(None).initialize(initializationOptions={"pack": str(pack), "strictness": "attested"})
    uri = editor.open("hižą wąąkšikra")
    assert editor.flagged(uri) == ["wąąkšikra"]
    assert ["compiling" in shown["message"] for shown in editor.sent("window/showMessage")] == [True]
    assert editor.log.read_text() == ""


def test_an_edit_to_a_table_takes_effect_and_a_fault_in_it_is_named(launch, pack):
    editor = launch(pack).initialize(STATUS, initializationOptions={"strictness": "attested"})
    uri, words = editor.open("hižą wąąkšikra"), pack / "measured/words.tsv"
    assert editor.flagged(uri) == ["wąąkšikra"]
    before = words.read_bytes()
    words.write_bytes(before + "wąąkšikra\tmany\n".encode())
    assert editor.told("'many' is not a number")
    words.write_bytes(before + "wąąkšikra\t2\t\tlisted\n".encode())
    becomes(editor, uri, "checked")
    editor.until(lambda: editor.flagged(uri) == [])
    assert editor.log.read_text() == ""


def test_a_lone_pack_bin_that_is_copied_slowly_gets_one_message_and_comes_back(launch, pack):
    shutil.rmtree(pack / "measured")
    editor = launch(pack).initialize(STATUS)
    uri = editor.open("hižą waaksik")
    assert editor.flagged(uri) == ["waaksik"]
    whole = (pack / "pack.bin").read_bytes()
    for missing in (3000, 2000, 1000):
        (pack / "pack.bin").write_bytes(whole[:-missing])
        if missing == 3000:
            becomes(editor, uri, "refused")
        assert editor.actions(uri, span(0, 6, 6)) == []
    assert "damaged" in becomes(editor, uri, "refused")
    sizes = [shown for shown in editor.sent("window/showMessage") if "should have" in shown["message"]]
    assert len(sizes) <= 1
    (pack / "pack.bin").write_bytes(whole)
    editor.until(lambda: editor.flagged(uri) == ["waaksik"])
    assert editor.log.read_text() == ""


@pytest.mark.parametrize("harm", [lambda pack: (pack / "language.toml").write_bytes(b""), shutil.rmtree])
def test_a_pack_of_the_settings_is_done_without_until_it_is_whole(launch, pack, quick_pack, harm):
    editor = launch(None).initialize(initializationOptions={"pack": str(pack), "strictness": "attested"})
    uri = editor.open("hižą wąąkšikra")
    assert editor.flagged(uri) == ["wąąkšikra"]
    harm(pack)
    assert editor.told("checking without it")
    editor.until(lambda: editor.flagged(uri) == [])
    shutil.copytree(quick_pack, pack, dirs_exist_ok=True)
    editor.until(lambda: editor.flagged(uri) == ["wąąkšikra"])
