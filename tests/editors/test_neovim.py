"""Real Neovim with the shipped config, typed into from outside."""

import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from driving import EDITORS, PATIENCE, environment_with_server, installed, wait_for, wait_until_equal
from fieldwork_files import eaf, entry, flextext, lift, phrase, tier
from keystrokes import AS_TEXT, DOCUMENTS, NAMES, ORDINARY


class Neovim:
    def __init__(self, program, socket):
        self._remote = [program, "--clean", "--headless", "--server", socket]

    def _send(self, *arguments):
        return subprocess.check_output([*self._remote, *arguments], stdin=subprocess.DEVNULL, timeout=PATIENCE)

    def keys(self, keys):
        self._send("--remote-send", keys)

    def lua(self, expression):
        code = f"vim.json.encode({expression})"
        return json.loads(self._send("--remote-expr", f"luaeval({json.dumps(code, ensure_ascii=False)})"))

    def open(self, path, text):
        path.write_text(text, encoding="utf-8")
        self.keys(f":edit {path}<CR>")
        wait_until_equal(lambda: self.lua("#vim.lsp.get_clients({ bufnr = 0 })"), 1)

    def lines(self):
        return self.lua("vim.api.nvim_buf_get_lines(0, 0, -1, true)")

    def flagged(self):
        lines = [line.encode() for line in self.lines()]
        # Just after an edit, an old range may cut a letter in two.
        found = self.lua("vim.diagnostic.get(0)")
        return [lines[d["lnum"]][d["col"] : d["end_col"]].decode(errors="replace") for d in found]

    def offered(self):
        menu = self.lua("vim.fn.complete_info({ 'pum_visible', 'matches' })")
        return [item["word"] for item in menu["matches"]] if menu["pum_visible"] else []

    def type(self, text, pause):
        """A key at a time, with so many seconds between keys."""
        keys = json.dumps([{"\t": "<Tab>", "\n": "<CR>"}.get(key, key) for key in text], ensure_ascii=False)
        send = f"function(at, key) vim.defer_fn(function() vim.api.nvim_input(key) end, at * {pause * 1000:.0f}) end"
        self.lua(f"vim.iter(ipairs(vim.json.decode([==[{keys}]==]))):each({send}) or 0")
        time.sleep(len(text) * pause)

    def choose_action(self, title):
        """Answers the next menu of code actions."""
        pick = f"vim.iter(items):find(function(item) return item.action.title:find('{title}', 1, true) end)"
        self.keys(f"<Cmd>lua vim.ui.select = function(items, _, choose) choose({pick}) end<CR>gra")


@pytest.fixture
def pack(tiny_pack):
    return tiny_pack


with_bundled_pack = pytest.mark.parametrize("pack", [None], ids=["bundled"])


@pytest.fixture
def neovim(tmp_path, pack):
    program = installed("nvim", "nvim")
    environment = environment_with_server(tmp_path / "home", pack)
    plugins = tmp_path / "home/.config/nvim/plugin"
    plugins.mkdir(parents=True)
    shutil.copy(EDITORS / "neovim/hocak.lua", plugins)
    with tempfile.TemporaryDirectory() as short:  # A socket's path holds only about 100 bytes.
        socket = Path(short) / "socket"
        command = [program, "--headless", "-n", "--listen", socket]
        with subprocess.Popen(command, env=environment, cwd=tmp_path, stdin=subprocess.DEVNULL) as process:
            try:
                wait_for(socket.exists)
                editor = Neovim(program, socket)
                wait_until_equal(lambda: editor.lua("vim.v.vim_did_enter"), 1)
                yield editor
            finally:
                process.kill()


def test_a_quick_fix_replaces_the_flagged_word(neovim, tmp_path):
    # Neovim counts columns in bytes, so the letters before the error matter.
    neovim.open(tmp_path / "lesson.txt", "Hoocąk wa’ų waaksik hižą\n")
    wait_until_equal(neovim.flagged, ["waaksik"])
    neovim.keys("]d")
    neovim.choose_action("Change to")
    wait_until_equal(neovim.lines, ["Hoocąk wa’ų wąąkšik hižą"])
    wait_until_equal(neovim.flagged, [])


def test_fieldwork_files_are_checked_and_highlighted_as_xml(neovim, tmp_path):
    said = "wa’ų hi&#382;ą waaksik"
    files = {"a.eaf": eaf(tier("tx", said)), "a.lift": lift(entry("hinųk", said)), "a.flextext": flextext(phrase(said))}
    for name, text in files.items():
        neovim.open(tmp_path / name, text)
        wait_until_equal(neovim.flagged, ["waaksik"])
        assert neovim.lua("vim.b.current_syntax") == "xml"
        neovim.keys("]d")
        neovim.choose_action("Change to")
        wait_until_equal(neovim.lines, text.replace(said, "wa’ų hi&#382;ą wąąkšik").splitlines())
        neovim.keys(":write<CR>")


def test_a_chosen_fix_is_recorded_unless_it_is_undone(neovim, tmp_path):
    def rows():
        table = tmp_path / "course/hocak-corrections.csv"
        return table.read_text(encoding="utf-8").split()[1:] if table.exists() else []

    (tmp_path / "course/.git").mkdir(parents=True)
    neovim.lua("vim.lsp.config('hocak', { settings = { hocak = { record = true } } }) or 0")
    neovim.open(tmp_path / "course/lesson.txt", "Hoocąk wa’ų waaksik hinuk\n")
    for flagged in (["waaksik", "hinuk"], ["hinuk"]):
        wait_until_equal(neovim.flagged, flagged)
        neovim.keys("]d")
        neovim.choose_action("Change to")
    wait_until_equal(rows, ["waaksik,wąąkšik", "hinuk,hinųk"])
    neovim.keys("u")
    wait_until_equal(neovim.lines, ["Hoocąk wa’ų wąąkšik hinuk"])
    wait_until_equal(rows, ["waaksik,wąąkšik"])


def test_typing_plain_letters_completes_the_word(neovim, tmp_path):
    neovim.open(tmp_path / "lesson.md", "hižą\n")
    # Two letters go into an open menu, whose words do not start with what is typed.
    for keys in ("A waa", "k"):
        neovim.keys(keys)
        wait_for(neovim.offered, lambda words: "wąąkšik" in words)
    neovim.keys("s")
    wait_for(neovim.offered, lambda words: words[:1] == ["wąąkšik"])
    assert neovim.lines() == ["hižą waaks"]
    neovim.keys("<C-n><C-y><Esc>")
    wait_until_equal(neovim.lines, ["hižą wąąkšik"])


@with_bundled_pack
@pytest.mark.parametrize(("name", "start"), DOCUMENTS, ids=NAMES)
def test_keys_that_are_meant_as_text_are_text(neovim, tmp_path, name, start):
    neovim.open(tmp_path / name, start + "\n")
    neovim.keys("<Cmd>setlocal noexpandtab softtabstop=0 indentexpr= noautoindent<CR>GAwaaks")
    wait_for(neovim.offered)
    neovim.keys("\n")
    typed = f"{start}waaks\n"
    for pause in (ORDINARY, 0.005):
        neovim.type(AS_TEXT, pause)
        typed += AS_TEXT
        wait_until_equal(lambda: "\n".join(neovim.lines()), typed)


@with_bundled_pack
def test_an_open_menu_takes_no_key(neovim, tmp_path):
    neovim.open(tmp_path / "lesson.txt", "hinųk hižą\n")
    neovim.keys("o")
    typed = "hinųk hižą\n"
    for word in ("xete", "hižą ", "waaks"):
        for key in "\t\n.":
            neovim.keys(word)
            wait_for(neovim.offered)
            neovim.keys(f"{key}\n")
            typed += f"{word}{key}\n"
            wait_until_equal(lambda: "\n".join(neovim.lines()), typed)


def test_the_menu_closes_when_the_word_turns_out_to_be_another(neovim, tmp_path):
    neovim.open(tmp_path / "lesson.txt", "hižą\n")
    neovim.keys("A wa")
    wait_for(neovim.offered)
    neovim.keys("ffle")
    wait_until_equal(neovim.offered, [])
    assert neovim.lines() == ["hižą waffle"]


def test_neovims_own_completions_are_as_they_were(neovim, tmp_path):
    neovim.open(tmp_path / "lesson.html", "<p>hižą zebrafish\n")
    neovim.keys("A waak")
    wait_for(neovim.offered)
    neovim.keys(" zeb<C-n> <lt>stro<C-x><C-o><Esc>")
    wait_until_equal(neovim.lines, ["<p>hižą zebrafish waak zebrafish <strong"])
    assert neovim.lua("vim.bo.completeopt") == ""


def test_diacritics_are_restored_in_a_selection(neovim, tmp_path):
    neovim.open(tmp_path / "lesson.txt", "waaksik hiza\nhinuk\n")
    neovim.keys("V")
    neovim.choose_action("Restore diacritics")
    wait_until_equal(neovim.lines, ["wąąkšik hižą", "hinuk"])


def test_an_added_word_goes_to_the_root_of_the_project(neovim, tmp_path):
    (tmp_path / "course/.git").mkdir(parents=True)
    (tmp_path / "course/unit").mkdir()
    neovim.open(tmp_path / "course/unit/lesson.txt", "waaksik\n")
    wait_until_equal(neovim.flagged, ["waaksik"])
    neovim.choose_action("project dictionary")
    wait_until_equal(neovim.flagged, [])
    assert (tmp_path / "course/hocak-words.txt").read_text(encoding="utf-8").split() == ["waaksik"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "`hinuk` waaksik"),
        ("a.tex", "\\cite{hinuk} waaksik"),
        ("a.html", '<p class="hinuk">waaksik</p>'),
        ("a.sfm", "\\lx waaksik\n\\dt hinuk"),
        ("a.srt", '1\n00:00:01,000 --> 00:00:02,000\n<font face="hinuk">waaksik</font>'),
        ("a.vtt", "WEBVTT\n\nNOTE hinuk\n\n00:01.000 --> 00:02.000\nwaaksik"),
    ],
)
def test_each_markup_is_checked_as_such(neovim, tmp_path, name, text):
    neovim.open(tmp_path / name, f"{text}\n")
    wait_until_equal(neovim.flagged, ["waaksik"])
