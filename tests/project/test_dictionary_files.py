import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.errors import InputError
from hocak_lsp.project.dictionary import add_words, parse_dictionary, read_dictionaries, user_dictionary

ADDER = """
import sys
from pathlib import Path
from hocak_lsp.project.dictionary import add_words
path = Path(sys.argv[1])
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hocak-words.txt"


def style(accepted="", forbidden="", **preferred):
    return HouseStyle(frozenset(accepted.split()), frozenset(forbidden.split()), preferred)


def adder(file, code):
    return subprocess.Popen([sys.executable, "-c", ADDER + code, file], stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hižą\r\n\r\n  wąąk \t\rcii", style("hižą wąąk cii")),
        ("# names\nhižą # one", style("hižą")),
        ("’ųų\nwa'ų", style("ųų wa'ų")),
        ("Black River Falls\nHo-Chunk", style("Black River Falls Ho Chunk")),
        ("!eja\n! hiza", style(forbidden="eja hiza")),
        ("eja → eeja", style("eeja", eja="eeja")),
        ("eja->eeja  # house style", style("eeja", eja="eeja")),
        ("eja\t=>\teeja", style("eeja", eja="eeja")),
        ("!eja\nEja", style(forbidden="eja")),
        ("eja → eeja\neja", style("eeja", eja="eeja")),
    ],
)
def test_entries(text, expected):
    assert parse_dictionary(text, "words") == (expected, [])


@pytest.mark.parametrize(
    "line", ["*eja", "eja = eeja", "eja →", "→ eeja", "!", "!eja eeja", "a → b → c", "eja/AB", "eja → Eja", "e\ufffdja"]
)
def test_an_unclear_line_is_named_and_accepts_nothing(line):
    parsed, problems = parse_dictionary(f"cii\n{line}\n", "words")
    assert parsed == style("cii")
    assert [problem.split(": ")[0] for problem in problems] == ["words:2"]


def test_preferences_cannot_go_in_a_circle():
    parsed, problems = parse_dictionary("eja → eeja\neeja → eja", "words")
    assert (parsed, len(problems)) == (style(), 2)


def test_many_bad_lines_make_few_problems():
    assert parse_dictionary("*\n" * 100, "words")[1][5:] == ["words: 95 more lines cannot be used"]


def test_the_later_dictionary_decides(tmp_path):
    (tmp_path / "user").write_text("eeja → eja\n!cii\n!hoo\nZii\nxete", encoding="utf-8")
    (tmp_path / "project").write_text("eja → eeja\ncii\n!zii", encoding="utf-8")
    merged = style("eeja cii xete", "hoo zii", eja="eeja")
    assert read_dictionaries([tmp_path / "user", tmp_path / "project"]) == (merged, [])


def test_an_undecodable_byte_costs_only_its_line(file):
    file.write_bytes(b"cii\nb\xffd\nhoo # caf\xe9\n")
    assert read_dictionaries([file]) == (style("cii hoo"), [f"{file}:2: not UTF-8 text; save the file as UTF-8"])


@pytest.mark.parametrize(
    ("old", "added"),
    [
        (b"", b"cii\n"),
        (b"b\na\n", b"cii\n"),
        (b"# names\nfoo", b"\ncii\n"),
        (b"# no end", b"\ncii\n"),
        (b"\xef\xbb\xbfb\r\na", b"\r\ncii\r\n"),
        (b"\xef\xbb\xbf", b"cii\n"),
        (b"b\xff\na\n", b"cii\n"),
        (b"Cii # house\n", b""),
    ],
)
def test_adding_only_appends(file, old, added):
    file.write_bytes(old)
    add_words(file, ["cii", "cii"])
    assert file.read_bytes() == old + added
    assert list(file.parent.iterdir()) == [file]


def test_a_word_is_added_once_whatever_its_form(file):
    add_words(file, [unicodedata.normalize("NFD", "wa'ų"), "Wa’ų", "waʼų"])
    assert file.read_text(encoding="utf-8") == "wa'ų\n"


def test_the_users_dictionary_is_made_with_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    add_words(user_dictionary(), ["cii"])
    assert (tmp_path / "config/hocak-lsp/hocak-words.txt").read_bytes() == b"cii\n"


@pytest.mark.parametrize("word", ["", "a\nb", "!cii", "# cii", "eja → eeja", "\udcff"])
def test_only_words_can_be_added(file, word):
    with pytest.raises(InputError, match="not a word"):
        add_words(file, [word])
    assert not file.exists()


def test_adding_does_not_undo_a_rule(file):
    file.write_bytes(b"eja -> eeja\n")
    with pytest.raises(InputError, match="rule against Eja"):
        add_words(file, ["Eja", "cii"])
    assert file.read_bytes() == b"eja -> eeja\ncii\n"


@pytest.mark.parametrize(
    ("old", "mode", "cause"), [(b"a\n", 0o444, "read-only"), ("a\n".encode("utf-16"), 0o644, "UTF-16")]
)
def test_a_file_that_cannot_take_a_word_is_left_alone(file, old, mode, cause):
    file.write_bytes(old)
    file.chmod(mode)
    with pytest.raises(InputError, match=cause):
        add_words(file, ["cii"])
    assert file.read_bytes() == old


def test_two_processes_adding_at_once_lose_nothing(file):
    code = "for n in range(1, 31): add_words(path, ['{}' * n, 'both' * n])"
    for process in [adder(file, code.format(letter)) for letter in "xy"]:
        process.communicate()
    expected = [start * n for start in ("x", "y", "both") for n in range(1, 31)]
    assert sorted(file.read_text().splitlines()) == sorted(expected)


def test_a_kill_in_mid_write_loses_nothing_and_leaves_no_lock(file):
    file.write_bytes(b"# names\nfoo\n")
    stall = "import os, time; os.fsync = lambda _: (print(flush=True), time.sleep(60)); add_words(path, ['hoo'])"
    with adder(file, stall) as process:
        process.stdout.readline()
        process.kill()
    add_words(file, ["cii"])
    assert file.read_bytes() == b"# names\nfoo\nhoo\ncii\n"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(sys.platform == "win32", reason="fills the disk with a POSIX limit")
def test_a_full_disk_leaves_no_half_word(file):
    file.write_bytes(b"# names\nfoo\n")
    code = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (15, 15))
try:
    add_words(path, ['hiperes'])
except Exception as error:
    print(type(error).__name__, error)
"""
    assert adder(file, code).communicate()[0] == f"InputError {file}: File too large\n"
    assert file.read_bytes() == b"# names\nfoo\n"


@given(st.lists(st.sampled_from([b"a", b"\n", b"\r", b"#", b"!", b"->", b" ", b"\xff", b"\xc4", b"\xef\xbb\xbf"])))
def test_whatever_the_file_holds_it_is_kept_and_the_word_is_known(tmp_path_factory, parts):
    file = tmp_path_factory.mktemp("any") / "words"
    file.write_bytes(old := b"".join(parts))
    add_words(file, ["hižą"])
    assert file.read_bytes().startswith(old)
    assert "hižą" in read_dictionaries([file])[0].accepted
