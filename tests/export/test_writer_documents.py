"""Documents that real LibreOffice saved are fixed, and open there again."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from office_files import unzipped

from hocak_lsp.cli import main
from hocak_lsp.office import OfficeFile
from hocak_lsp.packs.sources import read_sources

pytestmark = pytest.mark.applications

LESSON = Path(__file__).parents[1] / "office" / "lesson.fodt"
PATIENCE = 120
PLACES = ["paragraph 2", *["paragraph 3"] * 2, "table 1, row 1, cell 2", "text box", "footnote 1", "header", "footer"]


@pytest.fixture(scope="module")
def save_as(installed, tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def save_as(suffix, *paths):
        out = tmp_path_factory.mktemp("saved")
        command = [installed("soffice"), profile, "--headless", "--convert-to", suffix, "--outdir", out, *paths]
        subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE)
        return [out / f"{path.stem}.{suffix}" for path in paths]

    return save_as


@pytest.fixture(scope="module", params=["docx", "odt"])
def saved(request, save_as):
    return save_as(request.param, LESSON)[0]


@pytest.fixture
def fix(saved, tiny_pack, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def fix(option):
        path = Path(shutil.copy(saved, tmp_path / f"fixed{saved.suffix}"))
        main(["--pack", str(tiny_pack), "fix", option, str(path)])
        return path

    return fix


def corrected(xml):
    """The misspelling stays in the link's address, the bookmark's name and the comment."""
    for old, new in [("waaksik š", "wąąkšik š"), (">waaksik<", ">wąąkšik<"), ("p wa<", "p wą<"), (">aks<", ">ąkš<")]:
        xml = xml.replace(old, new)
    return xml.replace("waak<", "wąąk<").replace(">sik", ">šik")


def test_every_place_is_read(saved):
    file = OfficeFile(saved.read_bytes())
    assert [file.place(number) for number, line in enumerate(file.lines) if "waaksik" in line] == PLACES


def test_a_fixed_document_differs_in_its_fixed_words_alone(saved, fix, save_as):
    fixed = fix("--write")
    parts = unzipped(saved.read_bytes())
    expected = {name: corrected(data.decode()).encode() if ".xml" in name else data for name, data in parts.items()}
    assert unzipped(fixed.read_bytes()) == expected != parts

    def as_opened(path):
        xml = path.read_text(encoding="utf-8")
        return re.sub(r'id="ct\d+"', "", xml[xml.index("<office:styles>") :])  # A change's id is new each time.

    before, after = map(as_opened, save_as("fodt", saved, fixed))
    assert after == corrected(before)


@pytest.mark.parametrize("saved", ["docx"], indirect=True)
def test_libreoffice_takes_our_tracked_changes_for_its_own(saved, fix, save_as):
    [reopened] = save_as("odt", fix("--track"))
    content = unzipped(reopened.read_bytes())["content.xml"].decode()
    assert len(re.findall(r"<text:insertion><office:change-info><dc:creator>hocak-lsp<", content)) >= 6
    before, after = (OfficeFile(path.read_bytes()).text.split() for path in (saved, reopened))
    assert after == [word.replace("waaksik", "wąąkšik") for word in before]


def test_freely_typed_text_opens(saved, save_as, tmp_path):
    file = OfficeFile(saved.read_bytes())
    lines = [*file.lines[1:4], "hinųk  <&>", *file.lines[4:]]
    (path := tmp_path / saved.name).write_bytes(file.rewritten("\n".join(lines)))
    [reopened] = save_as("odt", path)
    assert [*map(str.strip, OfficeFile(reopened.read_bytes()).lines)] == [*map(str.strip, lines)]


def test_a_teachers_change_is_a_correction(saved):
    assert read_sources([saved])[0].corrections == [("suuk", "šųųk")]
