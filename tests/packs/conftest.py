import shutil
from pathlib import Path

import pytest

from hocak_lsp.cli import main


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save():
    def save(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())

    return save


@pytest.fixture
def edit():
    def edit(name, old, new):
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        Path(name).write_bytes(text.replace(old, new).encode())

    return edit


@pytest.fixture
def contents():
    def contents(folder="pack"):
        return {p.relative_to(folder).as_posix(): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}

    return contents


@pytest.fixture(scope="session")
def bundled(quick_pack, tmp_path_factory):
    return shutil.copytree(quick_pack, tmp_path_factory.mktemp("bundled") / "pack", ignore=lambda *_: ["ledger.json"])


@pytest.fixture
def build(bundled, capsys, monkeypatch):
    """Runs `build` with the quick pack as the bundled one, and gives all that it printed."""
    monkeypatch.setattr("hocak_lsp.training.origin.HOOCAK", bundled)

    def build(*arguments, out="pack", status=0):
        ended = main(["build", *arguments, "--out", out])
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return build
