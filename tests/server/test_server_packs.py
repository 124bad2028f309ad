"""A pack that changes under a running server."""

import shutil

import pytest
from lsp_client import STATUS, becomes, span

from hocak_lsp.packs.pack import HOOCAK


@pytest.fixture
def pack(tiny_pack, tmp_path):
    return shutil.copytree(tiny_pack, tmp_path / "pack")


def test_a_pack_that_is_copied_over_is_reloaded(launch, pack):
    editor = launch(pack).initialize(initializationOptions={"strictness": "attested"})
    uri = editor.open("hižą wąąkšikra")
    assert editor.flagged(uri) == ["wąąkšikra"]
    shutil.copyfile(HOOCAK / "pack.bin", pack / "pack.bin")
    editor.until(lambda: editor.flagged(uri) == [])
    assert editor.log.read_text() == ""


def test_a_pack_that_is_copied_slowly_gets_one_message_and_comes_back(launch, pack):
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


@pytest.mark.parametrize("harm", [lambda pack: (pack / "pack.bin").write_bytes(b""), shutil.rmtree])
def test_a_pack_of_the_settings_is_done_without_until_it_is_whole(launch, pack, tiny_pack, harm):
    editor = launch(None).initialize(initializationOptions={"pack": str(pack), "strictness": "attested"})
    uri = editor.open("hižą wąąkšikra")
    assert editor.flagged(uri) == ["wąąkšikra"]
    harm(pack)
    assert editor.told("checking without it")
    editor.until(lambda: editor.flagged(uri) == [])
    shutil.copytree(tiny_pack, pack, dirs_exist_ok=True)
    editor.until(lambda: editor.flagged(uri) == ["wąąkšikra"])
