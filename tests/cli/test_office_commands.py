import io
import json
import sys
from pathlib import Path

import pytest
from office_files import BOLD, MAIN, docx, odt, p, run, table, unzipped

from hocak_lsp.cli import main
from hocak_lsp.office import OfficeFile

WRONG = docx(p("Words") + table(["person", "hąąp waaksik šųųk"]))
RIGHT = docx(p("Words") + table(["person", "hąąp wąąkšik šųųk"]))
OPEN = odt("<text:p>hąąp wa<text:span>aksik</text:span> šųųk</text:p>")
WHERE = " in table 1, row 1, cell 2: “hąąp waaksik šųųk”"


def test_a_finding_says_where_it_is(cli, write):
    write("a.docx", WRONG)
    status, out, _ = cli("check", "a.docx")
    assert status == 1 and out.startswith("a.docx:3:6: waaksik → wąąkšik") and out.endswith(f"]{WHERE}\n")
    assert cli("check", "--format", "github", "a.docx").out.endswith(f"]{WHERE}\n")
    [found] = json.loads(cli("check", "--format", "json", "a.docx").out)
    assert (found["place"], found["context"]) == ("table 1, row 1, cell 2", "hąąp waaksik šųųk")


def test_only_whole_words_near_a_finding_are_quoted(cli, write):
    write("a.docx", docx(p("hąąpra " * 9 + "waaksik" + " šųųkra" * 9)))
    assert cli("check", "a.docx").out.endswith(f"“…{'hąąpra ' * 4}waaksik{' šųųkra' * 4}…”\n")


def test_a_folder_is_checked_past_a_damaged_file_and_without_lock_files(cli, write):
    for name, data in {
        "a.docx": WRONG[:99],
        "b/c.DOCX": WRONG,
        "d.odt": OPEN,
        "~$a.docx": b"\0",
        "~$b.doc": "",
    }.items():
        write(name, data)
    status, out, err = cli("check", ".")
    assert [line.partition(":")[0] for line in out.splitlines()] == [str(Path("b/c.DOCX")), "d.odt"]
    assert (status, err) == (2, "hocak-lsp: a.docx: damaged: its zip archive is cut short or broken\n")
    status, _, err = cli("check", "~$a.docx", "d.odt")
    assert (status, err) == (1, "~$a.docx: not checked, as it is the lock file of an open document\n")


def test_an_old_doc_is_named_as_one(cli, write):
    write("a.doc", bytes.fromhex("d0cf11e0a1b11ae1"))
    assert cli("check", "a.doc") == (2, "", "hocak-lsp: a.doc: in Word's old .doc format; save it as .docx\n")


def test_fix_shows_and_then_writes(cli, write):
    path = write("a.docx", WRONG)
    assert cli("fix", "a.docx").out == f"a.docx:3:6: waaksik → wąąkšik{WHERE}\n"
    assert path.read_bytes() == WRONG
    assert cli("fix", "--write", "a.docx") == (0, "", "Made 1 fix in 1 file.\n")
    assert unzipped(path.read_bytes()) == unzipped(RIGHT)


def test_a_document_can_be_piped_through_fix(tiny_pack, capsysbinary, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(WRONG)))
    assert main(["--pack", str(tiny_pack), "fix", "--write", "-"]) == 0
    assert unzipped(capsysbinary.readouterr().out) == unzipped(RIGHT)


@pytest.mark.parametrize("options", [["--track"], ["--write", "--track"]])
def test_track_changes_only_what_can_be_tracked(cli, write, options):
    word, other, text = write("a.docx", WRONG), write("b.odt", OPEN), write("c.txt", "waaksik")
    status, _, err = cli("fix", *options, ".")
    assert (status, err.count("can be tracked only in a .docx")) == (2, 2) and "Tracked 1 fix in 1 file." in err
    assert (other.read_bytes(), text.read_bytes()) == (OPEN, b"waaksik")
    assert b">waaksik</w:delText>" in unzipped(word.read_bytes())[MAIN]
    assert cli("check", "a.docx") == (0, "", "")


@pytest.mark.parametrize(("before", "after"), [("waaksik", "ra"), ("waaksik", ""), ("", "waaksik")])
def test_a_word_with_a_symbol_in_it_is_not_fixed(cli, write, before, after):
    write("a.docx", docx(p(f"hąąp šųųk {before}", '<w:r><w:sym w:font="Old" w:char="F061"/></w:r>', after)))
    assert cli("fix", "a.docx").out == ""


def test_convert_gives_a_document_or_its_text(cli, write):
    write("a.docx", docx(p("hiza ", run("waaksik", BOLD))))
    status, out, err = cli("convert", "--from", "plain", "a.docx")
    assert (status, out) == (0, "hižą wąąkšik\n") and "give --out NAME.docx" in err
    for name in ("b.docx", "b.txt"):
        assert cli("convert", "--from", "plain", "a.docx", "--out", name).status == 0
    assert unzipped(Path("b.docx").read_bytes()) == unzipped(docx(p("hižą ", run("wąąkšik", BOLD))))
    assert Path("b.txt").read_text("utf-8") == OfficeFile(Path("b.docx").read_bytes()).text + "\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.docx --out b.odt", "end the name with .docx or .txt"),
        ("a.docx --out b.pdf", "end the name with .docx or .txt"),
        ("a.txt --out b.docx", "its source's suffix"),
        ("a.docx --report --out b.docx", "end the name with .tsv"),
        ("a.docx --out a.docx", "never replaces its source"),
    ],
)
def test_convert_never_writes_one_format_under_the_name_of_another(cli, write, arguments, cause):
    source, _ = write("a.docx", WRONG), write("a.txt", "hiza")
    status, _, err = cli("convert", "--from", "plain", *arguments.split())
    assert status == 2 and cause in err
    assert source.read_bytes() == WRONG and not list(Path().glob("b.*"))
