"""Real Emacs with the shipped config, in batch mode."""

import subprocess
from pathlib import Path

import pytest
from driving import EDITORS, PATIENCE, environment_with_server, installed
from fieldwork_files import eaf, tier
from keystrokes import AS_TEXT


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lesson.txt", "Hoocąk wa’ų {}\n"),
        ("lesson.md", "`hiza` {}\n"),
        ("lesson.tex", "\\cite{{hiza}} {}\n"),
        ("lesson.html", '<p class="hiza">{}</p>\n'),
        ("lesson.sfm", "\\dt hiza\n\\lx {}\n"),
    ],
)
def test_a_quick_fix_and_a_completion_reach_the_file_and_keys_type_as_usual(tmp_path, tiny_pack, name, text):
    emacs = installed("emacs", "emacs", on_demand=True)
    lesson = tmp_path / name
    lesson.write_text(text.format("hinuk"), encoding="utf-8")
    scripts = ["--load", EDITORS / "emacs/hocak.el", "--load", Path(__file__).with_name("drive_emacs.el")]
    environment = environment_with_server(tmp_path / "home", tiny_pack) | {"KEYS": AS_TEXT}
    command = [emacs, "--quick", "--batch", *scripts, lesson]
    subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, check=True, timeout=3 * PATIENCE)
    assert lesson.read_text(encoding="utf-8") == text.format("hinųk") + "wąąkšik\n"


@pytest.mark.parametrize("version", [29, 30])
def test_each_of_several_files_is_read_as_its_own_kind(tmp_path, tiny_pack, version):
    """The version only chooses how hocak.el groups the modes."""
    emacs = installed("emacs", "emacs", on_demand=True)
    files = {"b.html": "<p id='hiza'>hižą hinuk", "a.tex": "hižą hinuk % hiza", "c.eaf": eaf(tier("tx", "hižą hinuk"))}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    scripts = ["--eval", f"(setq emacs-major-version {version})", "--load", EDITORS / "emacs/hocak.el"]
    command = [emacs, "--quick", "--batch", *scripts, "--load", Path(__file__).with_name("list_emacs.el"), *files]
    options = {"env": environment_with_server(tmp_path / "home", tiny_pack), "cwd": tmp_path, "timeout": 3 * PATIENCE}
    assert subprocess.check_output(command, stdin=subprocess.DEVNULL, **options).split() == [b"hinuk"] * 3
