import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.results import Suggestion
from hocak_lsp.cli import pool

SAVED = [
    "{0}\n",
    "\ufeff{0} hižą\r\n\r\n  {0}\t \r\nwąąk",
    "wąąk\n{0}\r\n\u2028 {0}",
    unicodedata.normalize("NFD", "hižą\n") + "{0}\n" + "wąąk\n" * 9 + "{0}\n{0}\nwąąk\n",
]


@pytest.fixture(autouse=True)
def sure_of_one_word(monkeypatch):
    """How sure the model is, is the model's test. These are about the files."""
    sure = {"waaksik": Suggestion("wąąkšik", True, 1.0, "")}
    monkeypatch.setattr(Checker, "confident_fixes", lambda _, found: [sure.get(case[1].word) for case in found])


def test_without_write_there_is_only_a_diff(cli, write):
    file = write("a.txt", "hižą\nwaaksik hinuk\n")
    assert cli("fix", "a.txt") == (
        0,
        "--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n hižą\n-waaksik hinuk\n+wąąkšik hinuk\n",
        "1 fix in 1 file. Add --write to apply.\n",
    )
    assert file.read_bytes() == "hižą\nwaaksik hinuk\n".encode()


@pytest.mark.parametrize("text", [*SAVED, "wąąk\r{0}\r\f{0}\r"])
def test_every_other_byte_stays(cli, write, text):
    file = write("a.txt", text.format("waaksik"))
    assert cli("fix", "--write", "a.txt")[:2] == (0, "")
    assert file.read_bytes() == text.format("wąąkšik").encode()
    assert cli("fix", "--write", "-", stdin=text.format("waaksik")).out == text.format("wąąkšik")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("text", [text.replace("\u2028", "") for text in SAVED])
def test_the_diff_applies(cli, write, text):
    file = write("my story.txt", text.format("waaksik"))
    subprocess.run(["git", "init", "-q"], check=True)
    patch = cli("fix", ".").out.encode()
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply", "-p0"], input=patch, check=True)
    assert file.read_bytes() == text.format("wąąkšik").encode()


def test_a_file_with_nothing_to_fix_is_not_touched(cli, write):
    file = write("a.txt", "hinuk")
    before = file.stat()
    assert cli("fix", "--write", "a.txt") == (0, "", "No confident fixes.\n")
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_a_file_with_two_names_is_fixed_once(cli, write):
    file = write("a.txt", "waaksik")
    Path("link.txt").symlink_to(file)
    assert cli("fix", "--write", "link.txt", "a.txt") == (0, "", "Made 1 fix in 1 file.\n")
    assert Path("link.txt").is_symlink() and file.read_bytes() == "wąąkšik".encode()


def test_a_file_saved_meanwhile_is_left_alone_and_the_others_fixed(cli, write, monkeypatch):
    first, second = write("a.txt", "waaksik"), write("b.txt", "waaksik")
    edits = pool.confident_edits
    monkeypatch.setattr(pool, "confident_edits", lambda sources: first.write_text("newer") and edits(sources))
    status, _, err = cli("fix", "--write", ".")
    assert (status, first.read_bytes(), second.read_bytes()) == (2, b"newer", "wąąkšik".encode())
    assert "a.txt: changed since it was read" in err


@pytest.mark.parametrize(
    ("name", "content"), [("hocak.toml", 'spelling = "nebraksa"'), ("hocak-words.txt", "waaksik".encode("utf-16"))]
)
def test_nothing_is_written_under_broken_settings(cli, write, name, content):
    write(name, content)
    file = write("a.txt", "waaksik")
    assert (cli("fix", "--write", "a.txt").status, file.read_bytes()) == (2, b"waaksik")
    for command in ("fix a.txt", "fix --write -", "convert --from plain a.txt"):
        assert cli(*command.split(), stdin="waaksik")[:2] == (2, "")


@pytest.mark.parametrize("name", ["a.py", "a.rst", "CMakeLists.txt", "requirements.txt", "Makefile", "run"])
def test_an_unknown_format_is_checked_but_changed_only_on_request(cli, write, name):
    file = write(name, text := "#!/bin/sh\n" * (name == "run") + "hižą wąąk waaksik\n")
    assert cli("check", name).status == 1
    status, _, err = cli("fix", "--write", name)
    assert (status, file.read_bytes()) == (0, text.encode()) and "add --markup text" in err
    cli("fix", "--write", "--markup", "text", name)
    assert file.read_bytes() == text.replace("waaksik", "wąąkšik").encode()


@pytest.mark.parametrize("given", ["a.eaf", "a.txt", "--markup=text a.eaf", "-"])
def test_xml_is_never_changed(cli, write, given):
    text = '<?xml version="1.0"?>\n<TIER TIER_ID="waaksik"><VALUE>hižą waaksik</VALUE></TIER>'
    files = [write(name, text) for name in ("a.eaf", "a.txt")]
    assert cli("check", *given.split(), stdin=text).out.count("\n") == 1
    _, out, err = cli("fix", "--write", *given.split(), stdin=text)
    assert out in ("", text) and "not changed, as it is XML" in err
    assert {file.read_bytes() for file in files} == {text.encode()}


def test_a_named_table_is_fixed(cli, write):
    file = write("a.csv", 'waaksik,english\nwaaksik,person\n"hižą, waaksik",one\n')
    cli("fix", "--write", "a.csv")
    assert file.read_bytes() == 'waaksik,english\nwąąkšik,person\n"hižą, wąąkšik",one\n'.encode()


def test_fixes_that_were_held_back_are_counted(cli, write):
    write("a.tex", "hižą waaksik \\REF{waaksik}\n\n*waaksik")
    assert "1 fix in 1 file. Add --write to apply.\nHeld back 2 fixes" in cli("fix", "a.tex").err


def test_a_dictionary_is_never_fixed(cli, write):
    file = write("hocak-words.txt", rule := "waaksik → wąąkšik\n")
    cli("fix", "--write", ".", "hocak-words.txt")
    assert file.read_bytes() == rule.encode()


@pytest.mark.parametrize("paths", [["."], ["mine.txt", "unit/hocak-words.txt", "a.txt"]])
def test_a_file_that_another_folder_links_to_as_its_dictionary_is_not_fixed(cli, write, paths):
    rules, document = write("mine.txt", "waaksik -> wąąkšik\n"), write("a.txt", "waaksik\n")
    write("unit/b.txt", "").with_name("hocak-words.txt").symlink_to(rules.absolute())
    cli("fix", "--write", *paths)
    assert (rules.read_bytes().decode(), document.read_bytes().decode()) == ("waaksik -> wąąkšik\n", "wąąkšik\n")
