"""Real VS Code with the packaged extension, used through the keyboard and the mouse."""

import json
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from driving import clean_environment, environment_with_server, server_command, wait_for, write_program
from fieldwork_files import eaf, tier
from playwright.sync_api import expect
from workbench import vscode

LESSON = "Hoocąk wa’ų waaksik"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "course/.vscode").mkdir(parents=True)
    return tmp_path / "course"


@pytest.fixture
def start(browser, extensions, home, workspace, tiny_pack):
    """Opens a new window on one file."""
    with ExitStack() as stack:

        def start(name="lesson.txt", text=LESSON, environment=None, **options):
            stack.close()
            (workspace / name).write_text(text, encoding="utf-8")
            environment = environment or environment_with_server(home, tiny_pack)
            code = stack.enter_context(vscode(browser, extensions, environment, workspace, **options))
            code.open(name)
            return code

        yield start


def set_for_workspace(workspace, settings):
    (workspace / ".vscode/settings.json").write_text(json.dumps(settings), encoding="utf-8")


def test_a_quick_fix_replaces_the_flagged_word(start):
    code = start()
    expect(code.squiggles).to_have_count(1)
    code.keyboard.press("End")
    code.open_quick_fixes()
    expect(code.actions.first).to_contain_text("wąąkšik")
    code.keyboard.press("Enter")
    expect(code.lines).to_have_text(["Hoocąk wa’ų wąąkšik"])
    expect(code.squiggles).to_have_count(0)


def test_an_elan_file_is_checked_and_highlighted(start):
    code = start("story.eaf", eaf(tier("tx", LESSON), tier("ft", "hiza", parent="tx")))
    expect(code.squiggles).to_have_count(1)
    code.keyboard.press("F8")
    expect(code.page.locator(".marker-widget")).to_contain_text("tier tx at 00:00:00.250")
    assert code.lines.first.locator("span > span").count() > 1


@pytest.mark.parametrize("by_user", [True, False])
def test_only_the_users_own_setting_records_a_fix(start, workspace, by_user):
    table = workspace / "hocak-corrections.csv"
    set_for_workspace(workspace, {"hocak.record": True})
    code = start(settings={"hocak.record": True} if by_user else {})
    expect(code.squiggles).to_have_count(1)
    code.keyboard.press("End")
    code.open_quick_fixes()
    code.keyboard.press("Enter")
    expect(code.squiggles).to_have_count(0)
    if by_user:
        wait_for(lambda: table.exists() and "waaksik,wąąkšik" in table.read_text(encoding="utf-8"))
    code.keyboard.press("Control+z")
    expect(code.squiggles).to_have_count(1)
    assert (table.exists() and table.read_text(encoding="utf-8-sig").split()) == (by_user and ["written,meant"])


def test_commands_convert_the_selection_or_else_everything(start):
    code = start(text="waaksik hiza\nHooca\\k\nhinuk")
    code.wait_for_server()
    code.keyboard.press("Shift+End")
    code.run("Hoocąk: Restore Diacritics")
    expect(code.lines).to_have_text(["wąąkšik hižą", "Hooca\\k", "hinuk"])

    for key in ("Control+Home", "ArrowDown", "Shift+End"):
        code.keyboard.press(key)
    code.run("Hoocąk: Convert from Another Spelling")
    code.pick("Legacy font")
    expect(code.lines).to_have_text(["wąąkšik hižą", "Hoocąk", "hinuk"])

    code.keyboard.press("Control+a")
    code.keyboard.insert_text("hiza\nhinuk")
    code.run("Hoocąk: Restore Diacritics")
    expect(code.lines).to_have_text(["hižą", "hinųk"])


def test_a_guessed_word_is_marked_and_can_be_put_back(start, home):
    code = start(text="hiza waaksik huuc", environment=environment_with_server(home))
    code.wait_for_server()
    code.run("Hoocąk: Restore Diacritics")
    guesses = code.editor.locator(".squiggly-info")
    expect(guesses).to_have_count(1)
    code.keyboard.press("End")
    code.open_quick_fixes()
    code.actions.filter(has_text="Change back").click(force=True)
    expect(code.lines).to_have_text(["hižą wąąkšik huuc"])
    expect(guesses).to_have_count(0)


def test_every_selection_is_converted(start):
    code = start(text="waaksik\nhinuk\nhiza")
    code.wait_for_server()
    for key in ("Control+Shift+ArrowDown", "Shift+End"):
        code.keyboard.press(key)
    code.run("Hoocąk: Convert from Another Spelling")
    expect(code.choices.filter(has_text="Radin")).to_contain_text("experimental")
    code.pick("Plain letters")
    expect(code.lines).to_have_text(["wąąkšik", "hinųk", "hiza"])


def test_the_status_item_says_whether_this_document_is_checked(start, workspace):
    (workspace / "notes.txt").write_text("These are my notes, with a mistkae in them.", encoding="utf-8")
    (workspace / "draft.txt").write_text(LESSON, encoding="utf-8")
    code = start(settings={"hocak.exclude": ["draft.txt"]})
    for name, text in [
        ("notes.txt", "Hoocąk: none found"),
        ("draft.txt", "Hoocąk: excluded"),
        ("lesson.txt", "Hoocąk"),
    ]:
        code.open(name)
        expect(code.status).to_have_text(text)
    expect(code.status.locator(".codicon-check")).to_be_visible()


def test_the_status_menu_switches_checking_off_and_on(start):
    code = start()
    for command in ("Stop Checking This File", "Stop Checking This Folder"):
        expect(code.squiggles).to_have_count(1)
        code.status.click()
        code.pick(command)
        expect(code.status).to_contain_text("off here")
        expect(code.squiggles).to_have_count(0)
        code.status.click()
        code.pick("Check Again")

    expect(code.squiggles).to_have_count(1)
    code.status.click()
    code.pick("Switch Off Altogether")
    expect(code.status).to_be_hidden()
    expect(code.squiggles).to_have_count(0)
    code.run("Hoocąk: Switch On")
    expect(code.squiggles).to_have_count(1)


def test_the_install_is_offered_once_hoocak_is_typed_and_never_after_a_refusal(start, home):
    code = start(text="Dzień dobry. These are my notes.\n", environment=clean_environment(home))
    expect(code.status).to_contain_text("no server")
    expect(code.messages()).to_have_count(0)
    code.lines.first.click()
    code.keyboard.press("Control+a")
    code.keyboard.type("suuk - dog")
    code.message("server is not installed").get_by_role("button", name="Don't Ask Again").click()
    wait_for(lambda: list(home.glob("code data/User/globalStorage/*/do-not-offer-the-install")))

    code = start(environment=clean_environment(home))
    expect(code.status).to_contain_text("no server")
    expect(code.messages()).to_have_count(0)
    code.status.click()
    expect(code.message("server is not installed").get_by_role("button", name="Install")).to_be_visible()


def test_a_project_invites_the_install_unless_checking_is_off(start, workspace, home):
    (workspace / "hocak.toml").touch()
    code = start(text="", environment=clean_environment(home), settings={"hocak.enabled": False})
    code.run("Hoocąk: Restore Diacritics")
    off = code.message("is switched off")
    expect(code.messages()).to_have_count(1)
    expect(code.status).to_be_hidden()
    off.get_by_role("button", name="Switch On").click()
    code.message("server is not installed")


def test_the_status_item_opens_the_dictionaries(start, workspace, home):
    (workspace / "hocak-words.txt").write_text("hinuk", encoding="utf-8")
    code = start(text="waaksik hinuk")
    expect(code.squiggles).to_have_count(1)
    code.status.click()
    code.pick("Open Project Dictionary")
    expect(code.lines).to_have_text(["hinuk"])

    code.run("Hoocąk: Open User Dictionary")
    expect(code.lines).to_have_text([""])
    code.keyboard.insert_text("waaksik")
    code.keyboard.press("Control+s")
    code.open("lesson.txt")
    expect(code.lines).to_have_text(["waaksik hinuk"])
    expect(code.squiggles).to_have_count(0)
    assert [path.read_text(encoding="utf-8") for path in home.rglob("hocak-words.txt")] == ["waaksik"]


def test_the_server_gets_only_the_settings_that_are_set(start, workspace, home, tiny_pack):
    heard = home / "heard"
    spy = write_program(home / "spy", f"tee {heard} | {server_command(tiny_pack)}")
    code = start(settings={"hocak.server.path": str(spy), "hocak.completion": False})
    expect(code.squiggles).to_have_count(1)
    set_for_workspace(workspace, {"hocak.severity": "error"})
    expect(code.editor.locator(".squiggly-error")).to_have_count(1)
    traffic = heard.read_text(encoding="utf-8")
    assert '{"severity":"error","completion":false}' in traffic
    assert "strictness" not in traffic


def test_a_server_that_dies_is_reported_and_can_be_restarted(start, home, tiny_pack):
    program = write_program(home / "bin/hocak-lsp", "exit 3")
    code = start(environment=clean_environment(home))
    expect(code.status).to_contain_text("stopped")
    write_program(program, f"exec {server_command(tiny_pack)}")
    code.message("has stopped").get_by_role("button", name="Restart").click()
    expect(code.squiggles).to_have_count(1)


def test_a_newcomer_is_led_from_no_python_to_squiggles(start, workspace, home):
    environment = clean_environment(home) | {"PATH": str(home / "bin")}
    (workspace / "venv.py").write_text("raise SystemExit('a module of the workspace was run')", encoding="utf-8")
    code = start(environment=environment)
    expect(code.status).to_contain_text("no server")
    missing = code.message("server is not installed")
    assert Path(re.search(r'pip install "(.+\.whl)"', missing.inner_text())[1]).is_file()
    missing.get_by_role("button", name="Install").click()

    expect(code.dialog).to_contain_text("needs Python 3.11 or later")
    write_program(home / "bin/python", "exit 1")  # Too old.
    write_program(home / "bin/python3", f'[ "$3" = venv ] && exit 1; exec {sys.executable} "$@"')  # A full disk, say.
    code.dialog.get_by_role("button", name="Try Again").click()
    failed = code.message("could not be installed")
    assert not list(home.glob("code data/User/globalStorage/*/server-*"))

    write_program(home / "bin/python3", f'exec {sys.executable} "$@"')
    failed.get_by_role("button", name="Install").click()
    expect(code.squiggles).to_have_count(1, timeout=300_000)

    # The next time it just starts, though an update of the extension is noticed.
    (receipt,) = home.glob("code data/User/globalStorage/*/server.json")
    receipt.write_text(json.dumps(json.loads(receipt.read_bytes()) | {"wheel": "another"}), encoding="utf-8")
    code = start(environment=environment)
    expect(code.squiggles).to_have_count(1)
    expect(code.message("new version").get_by_role("button", name="Update")).to_be_visible()


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(start, workspace, home, tiny_pack):
    ran = home / "ran"
    program = write_program(workspace / "hocak-lsp", f"touch {ran}", f"exec {server_command(tiny_pack)}")
    set_for_workspace(workspace, {"hocak.server.path": str(program)})
    (workspace / "hocak.toml").write_text('"[here](command:hocak.showLog)" = 1', encoding="utf-8")
    environment = environment_with_server(home, tiny_pack)
    environment["PATH"] = f".::{environment['PATH']}"
    code = start("lesson.md", f"{LESSON} `ο`", environment, trusted=False)
    expect(code.squiggles).to_have_count(1)
    assert not ran.exists()
    # Left to itself, VS Code would now draw a box round each Hoocąk letter, as it does round this Greek one.
    expect(code.editor.locator(".unicode-highlight")).to_have_count(1)
    expect(code.message("unknown setting").locator(".notification-list-item-message a")).to_have_count(0)

    code.run("Workspaces: Manage Workspace Trust")
    code.page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    wait_for(ran.exists)
    code.page.get_by_role("button", name="Close Modal Editor").click()
    code.wait_for_server()
    expect(code.squiggles).to_have_count(1)


def test_a_relative_path_is_not_followed_into_an_untrusted_workspace(start, workspace, home):
    write_program(workspace / ".venv/bin/hocak-lsp", f"touch {home / 'ran'}")
    code = start(settings={"hocak.server.path": ".venv/bin/hocak-lsp"}, trusted=False)
    expect(code.message("was not found")).to_contain_text("untrusted workspace")
    assert not (home / "ran").exists()
