"""Real Helix with the shipped config, in a terminal that tmux types into and reads."""

import shutil
import subprocess
import tempfile
import time

import pytest
from driving import EDITORS, environment_with_server, installed, wait_for, wait_until_equal
from fieldwork_files import entry, lift
from keystrokes import AS_TEXT, ORDINARY

LESSON = "Hoocąk wa’ų hinuk\n"


@pytest.fixture
def tmux(tmp_path):
    environment = environment_with_server(tmp_path / "home")
    installed("helix", "hx", on_demand=True)
    config = tmp_path / "home/.config/helix"
    config.mkdir(parents=True)
    shutil.copy(EDITORS / "helix/languages.toml", config)
    with tempfile.TemporaryDirectory() as short:

        def run(*arguments):
            command = ["tmux", "-u", "-S", f"{short}/socket", *arguments]
            return subprocess.check_output(command, env=environment, cwd=tmp_path, encoding="utf-8")

        yield run
        run("kill-server")


@pytest.fixture
def type_then_see(tmux):
    def type_then_see(keys, text):
        tmux("send-keys", *keys)
        wait_for(lambda: tmux("capture-pane", "-p"), lambda screen: text in screen)

    return type_then_see


@pytest.fixture
def edit(tmux, type_then_see, tmp_path):
    """Opens a file that has one error."""

    def edit(name, text=LESSON):
        (tmp_path / name).write_text(text, encoding="utf-8")
        tmux("new-session", "-d", "-x", "120", "-y", "30", installed("helix", "hx"), name)
        type_then_see([], "● 1")  # The status line counts the warnings.

    return edit


@pytest.fixture
def expect_saved(tmux, type_then_see, tmp_path):
    def expect_saved(name, text):
        type_then_see(["Escape"], "NOR")
        tmux("send-keys", ":write", "Enter")
        wait_until_equal(lambda: (tmp_path / name).exists() and (tmp_path / name).read_text(encoding="utf-8"), text)

    return expect_saved


@pytest.mark.parametrize("name", ["lesson.txt", "lesson.md", "lesson.tex", "lesson.html"])
def test_a_quick_fix_and_a_completion_reach_the_file(edit, type_then_see, expect_saved, name):
    edit(name)
    type_then_see(["]d", "Space", "a"], "Change to “hinųk”")
    type_then_see(["Enter"], "Hoocąk wa’ų hinųk")
    type_then_see(["o", "waaks"], "wąąkšik")
    type_then_see(["Tab", "Enter"], "2  wąąkšik")
    expect_saved(name, "Hoocąk wa’ų hinųk\nwąąkšik\n")


def test_a_fieldwork_file_is_checked(edit, type_then_see, expect_saved):
    edit("a.lift", lift(entry("hižą", "wa’ų hinuk")))
    type_then_see(["]d", "Space", "a"], "Change to “hinųk”")
    type_then_see(["Enter"], "wa’ų hinųk")
    expect_saved("a.lift", lift(entry("hižą", "wa’ų hinųk")))


@pytest.mark.parametrize("name", ["lesson.txt", "lesson.md"])
def test_keys_that_are_meant_as_text_are_text(tmux, edit, expect_saved, tmp_path, name):
    # Helix's own smart Tab types nothing after a word. Without it Tab types, and a menu still takes it first.
    (tmp_path / "home/.config/helix/config.toml").write_text("editor.smart-tab.enable = false", encoding="utf-8")
    edit(name)
    tmux("send-keys", ":indent-style t", "Enter", "o")
    for key in AS_TEXT:
        # Helix opens a menu after a quarter of a second.
        time.sleep(0.4 if key in "\t\n" else ORDINARY)
        tmux("send-keys", "-l", key.replace("\n", "\r"))
    tmux("send-keys", "-l", AS_TEXT.replace("\n", "\r"))
    # Enter takes the blanks off the end of a line.
    expect_saved(name, LESSON + 2 * AS_TEXT.replace("\t\n", "\n") + "\n")


def test_the_configs_advice_brings_every_menu_and_leaves_tab_alone(edit, type_then_see, expect_saved, tmp_path):
    config = tmp_path / "home/.config/helix"
    shipped = (config / "languages.toml").read_text(encoding="utf-8")
    (config / "languages.toml").write_text(shipped.replace("# config = ", "config = "), encoding="utf-8")
    (config / "config.toml").write_text("[editor]\nsmart-tab.supersede-menu = true", encoding="utf-8")
    edit("lesson.txt")
    type_then_see(["o", "xete"], "xetera")
    type_then_see(["Tab", "Enter", "xete"], "3  xete")
    type_then_see([], "xetera")
    type_then_see(["C-n", "Enter"], "3  xete")
    expect_saved("lesson.txt", f"{LESSON}xete\nxetera\n")
