import json
import sys
import unicodedata
from pathlib import Path

import pytest

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.results import Suggestion
from hocak_lsp.cli import inputs, pool
from hocak_lsp.documents.document import Document
from hocak_lsp.documents.pieces import LONG_LINE


def places(result):
    return [(Path(f["path"]).as_posix(), f["line"], f["column"], f["word"]) for f in json.loads(result.out)]


def test_a_clean_file_prints_nothing(cli, write):
    write("a.txt", "hižą wąąkšik\n")
    assert cli("check", "a.txt") == (0, "", "")
    assert cli("check", "--format", "json", "a.txt") == (0, "[]\n", "")


@pytest.mark.parametrize("text", ["hižą\nwąąk waaksik", "\ufeffhižą\r\nwąąk waaksik\r\n", "hižą\rwąąk waaksik\r"])
def test_a_finding_has_its_place_and_fixes(cli, write, text):
    write("a.txt", text)
    status, out, _ = cli("check", "a.txt")
    assert (status, out.count("\n")) == (1, 1)
    assert out.startswith("a.txt:2:6: waaksik → wąąkšik")


def test_json(cli):
    [finding] = json.loads(cli("check", "--format", "json", "-", stdin="😀 Hoocak").out)
    assert finding.items() >= {"path": "-", "line": 1, "column": 3, "end_column": 9, "severity": "warning"}.items()
    assert finding["suggestions"][0].items() >= {"text": "Hoocąk", "attested": True}.items()


def test_github_annotations_escape_the_name_and_follow_the_severity(cli, write):
    write("hocak.toml", 'severity = "hint"')
    write("a/1,2%.txt", "waaksik")
    out = cli("check", "--format", "github", "a").out
    assert out.startswith("::notice file=a/1%2C2%25.txt,line=1,col=1,endColumn=8,title=")
    assert "::waaksik → wąąkšik" in out


@pytest.mark.parametrize(
    ("form", "mark"), [("text", "wąąk (unattested)"), ("github", "wąąk (unattested)"), ("json", '"attested": false')]
)
def test_unattested_forms_are_marked(cli, monkeypatch, form, mark):
    monkeypatch.setattr(
        Checker, "fixes", lambda _, found, reasons: [[Suggestion("wąąk", False, 0.5, "")] for _ in found]
    )
    assert mark in cli("check", "--format", form, "-", stdin="waaksik").out


def test_bad_files_are_named_and_the_others_still_checked(cli, write):
    write("a.txt", b"\0\1\2")
    write("b.txt", "\nhižą".encode("cp1250"))
    write("c.txt", "waaksik")
    result = cli("check", "--format", "json", "absent.txt", ".")
    assert (result.status, places(result)) == (2, [("c.txt", 1, 1, "waaksik")])
    for cause in ("absent.txt: No such file", "a.txt: a binary file", "b.txt:2: not UTF-8"):
        assert cause in result.err


def test_a_wrong_setting_is_told_once_and_checking_goes_on(cli, write):
    write("hocak.toml", 'strictnes = "strict"')
    write("a.txt", "waaksik")
    write("b/c.txt", "waaksik")
    status, out, err = cli("check", ".")
    assert (status, out.count("\n"), err.count("did you mean 'strictness'?")) == (2, 2, 1)


def test_each_file_gets_its_own_project_and_standard_input_gets_ours(cli, write, monkeypatch):
    write("a/hocak-words.txt", "waaksik\n!hižą")
    write("a/x.txt", text := "waaksik hižą")
    write("b/x.txt", text)
    assert places(cli("check", "--format=json", ".")) == [("a/x.txt", 1, 9, "hižą"), ("b/x.txt", 1, 1, "waaksik")]
    monkeypatch.chdir("a")
    assert places(cli("check", "--format=json", "-", stdin=text)) == [("-", 1, 9, "hižą")]
    assert places(cli("check", "--format=json", "../b/x.txt")) == [("../b/x.txt", 1, 1, "waaksik")]


def test_a_dictionary_matches_whatever_its_form(cli, write):
    write("hocak-words.txt", unicodedata.normalize("NFD", "\ufeff# names\r\nWąąksik\r\n"))
    assert cli("check", "-", stdin="Wąąksik") == (0, "", "")


def test_exclusion_holds_for_a_named_file_too(cli, write):
    write("hocak.toml", 'exclude = ["old"]')
    write("old/a.txt", "waaksik")
    for given, said in [("old/a.txt", "old/a.txt: not checked, as it"), (".", ".: not checked: 1 file where it")]:
        status, out, err = cli("check", given)
        assert (status, out) == (0, "") and err.startswith(f"{said} matches `exclude`")


@pytest.mark.parametrize("command", ["check", "fix"])
def test_a_folder_tells_what_was_not_checked(cli, write, command):
    for name in ["a.doc", "b/c.DOC", "d.pdf", "e.xml", "f.png", "g.py", "Thumbs.db", "hocak-words.txt"]:
        write(name, "")
    told = (
        ".: not checked: 2 .doc files, 1 .pdf file. Save as .docx or plain text to check.\n"
        ".: not checked: 1 .xml file. Name a file to check it.\n"
    )
    assert cli(command, ".") == (2, "", f"{told}hocak-lsp: nothing was checked\n")
    write("h.txt", "hižą")
    status, _, err = cli(command, ".")
    assert (status, err.removesuffix("No confident fixes.\n")) == (0, told)


def test_an_empty_folder_is_no_success(cli):
    assert cli("check", "--format=json", ".")[:2] == (2, "[]\n")


@pytest.mark.parametrize("text", ["\\word waaksik\n\\eng person", "\ufeff\\word waaksik", "A list\n\\word waaksik"])
def test_a_toolbox_file_with_no_known_field_says_so(cli, write, text):
    write("a.sfm", text)
    status, _, err = cli("check", "a.sfm")
    assert status == 2 and "a.sfm: not checked, as none of its markers" in err


@pytest.mark.parametrize("name", ["41MAT.SFM", "a.usfm", "a.txt"])
def test_paratext_is_checked(cli, write, name):
    write(name, "\\id MAT\n\\c 1\n\\p\n\\v 1 hižą waaksik\n")
    assert places(cli("check", "--format=json", ".")) == [(name, 4, 11, "waaksik")]


def test_a_file_is_checked_once(cli, write):
    write("a.txt", "waaksik")
    assert cli("check", "a.txt", ".", "./a.txt").out.count("\n") == 1


def test_markup_goes_by_suffix_unless_given(cli, write):
    write("a.md", text := "    waaksik")
    assert cli("check", "a.md").status == 0
    assert cli("check", "--markup", "text", "a.md").status == 1
    assert cli("check", "-", stdin=text).status == 1
    assert cli("check", "--markup", "markdown", "-", stdin=text).status == 0


def test_batches_make_one_array(cli, write, monkeypatch):
    monkeypatch.setattr(inputs, "BATCH_BYTES", 1)
    for name, text in zip("abcd", ["hižą", "waaksik", "hižą", "waaksik"], strict=True):
        write(f"{name}.txt", text)
    assert [place[0] for place in places(cli("check", "--format=json", "."))] == ["b.txt", "d.txt"]


def test_pooled_documents_get_what_each_would_alone(tiny_pack):
    checker = Checker(tiny_pack)
    texts = ["waaksik hižą\n\nHoocak", "", "Hoocak\nHoocak", "hižą wąąk. " * (LONG_LINE // 8) + "waaksik"]
    documents = [Document(each, text) for text in texts for each in (checker, checker.allowing(["waaksik"]))]
    sources = [inputs.Input("", None, b"", None, document) for document in documents]
    for document, flagged in zip(documents, pool.findings_with_suggestions(sources), strict=True):
        found = list(document.findings())
        assert [located for located, _ in flagged] == found
        assert [fixes[0].text for _, fixes in flagged] == [fixes[0].text for fixes in document.suggestions(found)]
    assert pool.confident_edits(sources) == [document.confident_edits() for document in documents]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize("command", ["check", "check --format=json", "check --format=github", "fix"])
def test_control_characters_are_spelled_out(cli, write, command):
    write("a\x1b[2J\n\x9b\u202e.txt", "waaksik \x1b[2J\x07")
    write("b\x1b.txt", b"\0")
    _, out, err = cli(*command.split(), ".")
    assert "\\u001b[2J" in out and "b\\u001b.txt" in err
    assert not set(out + err) & set("\x1b\x07\x9b\u202e")


def test_fixes_can_be_left_out(cli):
    assert cli("check", "--no-fixes", "-", stdin="hinuk")[:2] == (
        1,
        "-:1:1: hinuk [missing a hook under u: ų (ogonek)]\n",
    )
