"""Replacing a file under Windows's rules. `.ci/windows` runs these."""

import ctypes
import stat
import sys
import threading

import pytest

from hocak_lsp import files
from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text, write_bytes

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "hižą story.txt").write_bytes(b"old")
    return path


def is_hidden(path):
    return bool(path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_file_is_hidden_only_if_it_was(file, hidden):
    if hidden:
        ctypes.windll.kernel32.SetFileAttributesW(str(file), stat.FILE_ATTRIBUTE_HIDDEN)
    write_bytes(file, b"new")
    assert (is_hidden(file), file.read_bytes(), list(file.parent.iterdir())) == (hidden, b"new", [file])


def test_a_new_file_is_not_hidden(tmp_path):
    write_bytes(tmp_path / "new", b"new")
    assert not is_hidden(tmp_path / "new")


def test_a_file_that_is_open_for_a_moment_is_waited_for(file):
    threading.Timer(0.2, file.open("rb").close).start()
    write_bytes(file, b"new", replacing=b"old")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_open_is_left_whole(file, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0)
    with file.open("rb"), pytest.raises(InputError, match="another program has it open"):
        write_bytes(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("NUL", "a device"), ("con", "a device"), ("", "it is a folder"), ("long/" * 60 + "a.txt", "long paths")],
)
def test_what_cannot_be_read_is_named_with_its_cause(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / name)
