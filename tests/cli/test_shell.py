"""Arguments as cmd.exe and PowerShell pass them on, and the way round PowerShell's >."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from hocak_lsp.cli import COMMANDS, shell, terminal

windows = pytest.mark.skipif(sys.platform != "win32", reason="Windows's rules for names")
NAMES = "a.txt", "b c.txt", "hižą.md", "notes [old].txt", "notes o.txt", ".hid.txt", "x [1]/d.txt", "x [1]/y/e.txt"


@pytest.fixture
def files(write):
    for name in NAMES:
        write(name, "hižą waaksik\r\n")


def checked(cli, *arguments):
    return [Path(found["path"]).as_posix() for found in json.loads(cli("check", "--format=json", *arguments).out)]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.txt", ["a.txt", "b c.txt", "notes [old].txt", "notes o.txt"]),
        ("?.txt", ["a.txt"]),
        ("hiž**", ["hižą.md"]),
        (".*.txt", [".hid.txt"]),
        ("notes [old].txt", ["notes [old].txt"]),
        ("notes [old].*", ["notes [old].txt"]),
        ("x [1]/*.txt", ["x [1]/d.txt"]),
        ("*/*/*.txt", ["x [1]/y/e.txt"]),
        ("x*/**/*.txt", ["x [1]/d.txt", "x [1]/y/e.txt"]),
        ("x*/y/../../a.*", ["x [1]/y/../../a.txt"]),
    ],
)
def test_wildcards_are_expanded(cli, files, pattern, names):
    assert checked(cli, pattern) == names
    assert checked(cli, str(Path.cwd() / pattern)) == [(Path.cwd() / name).as_posix() for name in names]


def test_a_pattern_with_no_match_is_named_and_the_rest_is_checked(cli, files):
    status, out, err = cli("check", "*.tex", "a.*")
    assert (status, out.startswith("a.txt:1:6"), err) == (2, True, "hocak-lsp: *.tex: no file matches\n")


@pytest.mark.skipif(sys.platform == "win32", reason="no such name can exist")
def test_a_file_that_exists_is_no_pattern(cli, files, write):
    write("?.txt", "waaksik")
    assert checked(cli, "?.txt") == ["?.txt"]


def test_one_file_may_be_named_by_a_pattern_but_not_two(cli, files, capsys):
    assert cli("convert", "--from", "plain", "a.*").out.startswith("hižą ")
    with pytest.raises(SystemExit, match="2"):
        cli("convert", "--from", "plain", "*.txt")
    assert "*.txt matches 4 files" in capsys.readouterr().err


def parsed(name, *arguments):
    parser = terminal.Parser()
    import_module(f"hocak_lsp.cli.{name}").configure(parser)
    parser.set_defaults(run=print)
    return parser, arguments and parser.parse_args(arguments)


def test_only_what_is_read_is_expanded(files):
    _, args = parsed("build", "?.txt", "*.md", "--exclude", "*.md", "--corrected", "a*", "b*", "--out", "pack")
    assert (args.sources, args.exclude) == ([Path("a.txt"), Path("hižą.md")], ["*.md"])
    assert args.corrected == [[Path("a.txt"), Path("b c.txt")]]
    assert parsed("suggest", "*", "a.tx?")[1].words == ["*", "a.tx?"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_positional_argument_is_known_to_be_a_path_or_not(name):
    positional = [action for action in parsed(name)[0]._actions if not action.option_strings and not action.choices]
    assert {action.metavar for action in positional} <= {*shell.READ, "WORD"}


def test_a_tilde_is_the_home_folder(cli, files, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "x [1]"))
    cli("check", "~/*.txt", "--out", "~/found.log")
    assert "d.txt:1:6" in Path("x [1]/found.log").read_text(encoding="utf-8")


@windows
def test_a_quoted_folder_may_end_in_a_backslash(tiny_pack, files):
    command = f'"{sys.executable}" -m hocak_lsp --pack "{tiny_pack}" check ".\\x [1]\\"'
    assert subprocess.run(command, capture_output=True).stdout.count(b"waaksik") == 2
    assert b"must not end in a backslash" in subprocess.run(command + " --no-fixes", capture_output=True).stderr


@windows
@pytest.mark.parametrize("name", ["what?.txt", "10:30.txt"])
def test_a_name_that_windows_forbids_is_refused_before_any_work(cli, files, name, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("check", "a.txt", "--out", name)
    assert "a name cannot have" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    [["check", "a.txt"], ["check", "--format=json", "."], ["fix", "a.txt"], ["suggest", "hiza"], ["explain", "hiza"]],
)
def test_out_takes_what_would_be_printed(cli, files, arguments):
    status, out, err = cli(*arguments)
    assert cli(*arguments, "--out", "saved.log") == (status, "", err)
    assert out and Path("saved.log").read_bytes() == out.encode()


@pytest.mark.parametrize(
    "name", ["a.txt", "x/../a.txt", "hocak-words.txt", "Hocak.toml", "fixed.docx", "fixed.eaf", "fixed.txt --write"]
)
def test_out_replaces_nothing_that_is_named_and_passes_for_no_fixed_copy(cli, files, name):
    Path("x").mkdir()
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    assert cli("fix", "*.txt", "--out", *name.split()).status == 2
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_a_run_that_fails_keeps_the_last_output_and_a_clean_one_empties_it(cli, write):
    saved = write("saved.log", "before")
    assert (cli("check", "absent.txt", "--out", "saved.log").status, saved.read_bytes()) == (2, b"before")
    assert (cli("check", "-", "--out", "saved.log", stdin="hižą").status, saved.read_bytes()) == (0, b"")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        ("hižą\r\n".encode("utf-16"), "save it as UTF-8"),
        ("hižą\r\n".encode().decode("cp437").encode("utf-16"), "--out in place of >"),
        ("šųųk\r\n".encode().decode("cp850").encode("utf-16"), "--out in place of >"),
        ("hižą\r\n".encode() + "wąąk\r\n".encode("utf-16-le"), "its end is UTF-16"),
    ],
    ids=["echo >", "code page 437", "code page 850", ">>"],
)
def test_what_powershell_saved_is_refused_with_the_remedy(cli, write, data, advice):
    file = write("a.txt", data)
    status, _, err = cli("fix", "--write", "a.txt")
    assert (status, advice in err, file.read_bytes()) == (2, True, data)
