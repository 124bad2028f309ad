"""The user's folder on Windows, in a copy of its layout."""

import sys

import pytest

from hocak_lsp.project.store_python import lasting_folder
from hocak_lsp.project.user import user_folder

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
USUAL, LASTING = "AppData/Roaming/hocak-lsp", ".config/hocak-lsp"
PRIVATE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Roaming/hocak-lsp"


@pytest.fixture
def find(tmp_path):
    return lambda: lasting_folder(tmp_path / USUAL, tmp_path / LASTING, tmp_path / "AppData/Local")


@pytest.fixture
def save(tmp_path):
    def save(folder, text, name="hocak-words.txt", encoding="utf-8"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / name).write_bytes(text.encode(encoding))

    return save


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_any_other_python_keeps_to_appdata(find, save, tmp_path):
    save(USUAL, "hižą\n")
    assert find() == tmp_path / USUAL
    assert not (tmp_path / ".config").exists()


def test_a_store_python_leaves_appdata_and_the_others_follow(find, save, tmp_path, monkeypatch):
    save(USUAL, "\ufeff# mine\r\nhižą")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "base_prefix", STORE)
        assert find() == tmp_path / LASTING
    assert contents(find()) == {"hocak-words.txt": "\ufeff# mine\r\nhižą".encode()}
    assert contents(tmp_path / USUAL) == {"hocak-words.txt.1.moved": "\ufeff# mine\r\nhižą".encode()}


def test_the_files_of_every_release_are_merged(find, save):
    save(PRIVATE.format(11), "hižą\r\neja → eeja")
    save(PRIVATE.format(12), "\ufeffhižą\nšųųk\n")
    save(USUAL, "!nunįge\n")
    save(PRIVATE.format(11), "\ufeffwritten,meant\r\nhiza,hižą\r\n", "hocak-corrections.csv")
    save(USUAL, "\ufeffwritten,meant\r\nsuuk,šųųk\r\nsuuk,šųųk\r\n", "hocak-corrections.csv")
    assert contents(find()) == {
        "hocak-words.txt": "hižą\r\neja → eeja\r\nšųųk\r\n!nunįge\r\n".encode(),
        "hocak-corrections.csv": "\ufeffwritten,meant\r\nhiza,hižą\r\nsuuk,šųųk\r\nsuuk,šųųk\r\n".encode(),
    }


def test_a_word_that_is_taken_out_stays_out_and_one_added_in_the_old_place_comes_in(find, save):
    save(PRIVATE.format(12), "hižą\n")
    (find() / "hocak-words.txt").write_bytes(b"")
    save(PRIVATE.format(12), "šųųk\n")
    assert contents(find()) == {"hocak-words.txt": "šųųk\r\n".encode()}


def test_utf16_is_kept_apart(find, save):
    save(LASTING, "hižą\n")
    save(USUAL, "šųųk\n", encoding="utf-16")
    assert contents(find()) == {
        "hocak-words.txt": "hižą\n".encode(),
        "hocak-words.txt.1.other": "šųųk\n".encode("utf-16"),
    }


def test_with_no_room_in_the_home_folder_nothing_moves(find, save, tmp_path):
    save(PRIVATE.format(12), "hižą\n")
    (tmp_path / ".config").touch()
    assert find() == tmp_path / USUAL
    assert contents(tmp_path / PRIVATE.format(12)) == {"hocak-words.txt": "hižą\n".encode()}


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has the Store")
def test_the_users_folder_is_found_so(save, tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_CONFIG_HOME")
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "AppData/Local"))
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / USUAL)
    save(PRIVATE.format(12), "hižą\n")
    assert contents(user_folder()) == {"hocak-words.txt": "hižą\n".encode()}
