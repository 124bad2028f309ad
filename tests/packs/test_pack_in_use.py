"""A pack that is open does not depend on its file."""

import shutil
import subprocess
import sys
import threading

import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.packs import snapshot, storage
from hocak_lsp.packs.pack import HOOCAK, Pack
from hocak_lsp.packs.writing import write_pack

# In a process of its own, since the fault is a signal that would end the tests.
READER = """
import os, sys
from pathlib import Path
from hocak_lsp.packs.pack import Pack
file = Path(sys.argv[1], "pack.bin")
pack, size = Pack.open(file.parent), file.stat().st_size
expected = {{name: array.tobytes() for name, array in pack.arrays.items()}}
{change}
print(expected == {{name: array.tobytes() for name, array in pack.arrays.items()}})
"""


@pytest.fixture
def folder(quick_pack, tmp_path):
    return shutil.copytree(quick_pack, tmp_path / "pack")


@pytest.mark.parametrize("change", ["os.truncate(file, 0)", "file.write_bytes(bytes(size))", "file.unlink()"])
def test_an_open_pack_outlives_any_change_to_its_file(folder, change):
    done = subprocess.run([sys.executable, "-c", READER.format(change=change), folder], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "True\n")


@pytest.mark.parametrize("name", ["language.toml", "pack.bin"])
def test_a_pack_is_replaced_though_a_server_is_reading_it(folder, name):
    pack = Pack.open(folder)
    threading.Timer(0.5, (folder / name).open("rb").close).start()
    write_pack(folder, {"language.toml": "# New"}, storage.Compiled(pack.facts, pack.arrays))
    assert (folder / "language.toml").read_bytes() == b"# New"


def test_a_large_pack_is_copied_once_for_each_version(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "LARGE", 0)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    first, again = Pack.open(folder), Pack.open(folder)
    assert len(list(tmp_path.glob("cache/packs/*"))) == 1
    shutil.copytree(HOOCAK, folder, dirs_exist_ok=True)
    assert [pack.attests("aahura") for pack in (first, again, Pack.open(folder))] == [False, False, True]


def test_a_pack_that_is_written_while_it_is_read_is_refused(folder, monkeypatch):
    copy = shutil.copyfileobj

    def interrupted(file, target):
        copy(file, target)
        (folder / storage.FILE).write_bytes(b"")

    monkeypatch.setattr(shutil, "copyfileobj", interrupted)
    with pytest.raises(InputError, match="being written"):
        Pack.open(folder)
