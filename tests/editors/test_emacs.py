"""Real Emacs with the shipped config, in batch mode."""

import subprocess
from pathlib import Path

import pytest
from driving import EDITORS, PATIENCE, environment_with_server, installed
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
