"""`convert` says what it did, and what it did not."""

from pathlib import Path

import pytest


def test_out_writes_utf_8_and_prints_nothing(cli, write):
    write("a.txt", "waaksik hinuk\r\n")
    assert cli("convert", "--from", "plain", "a.txt", "--out", "b.txt")[:2] == (0, "")
    assert Path("b.txt").read_bytes() == "wąąkšik hinųk\r\n".encode()


def test_a_saved_report_has_the_mark_that_spreadsheets_need(cli):
    cli("convert", "--from", "plain", "--report", "-", "--out", "r.tsv", stdin="waaksik suukiza\n")
    assert Path("r.tsv").read_text(encoding="utf-8").startswith("\ufeffline\twritten")


@pytest.mark.parametrize(("out", "cause"), [("./a.txt", "its source"), ("hocak-words.txt", "a dictionary")])
def test_out_never_replaces_the_source_or_a_dictionary(cli, write, out, cause):
    write("a.txt", "waaksik\n")
    write("hocak-words.txt", "Greendeer\n")
    before = Path(out).read_bytes()
    status, _, said = cli("convert", "--from", "plain", "a.txt", "--out", out)
    assert (status, Path(out).read_bytes()) == (2, before)
    assert cause in said


@pytest.mark.parametrize(
    ("system", "name", "text", "said"),
    [
        ("auto", "a.txt", "Close the window when you leave.\n", "no Hoocąk was found"),
        ("auto", "a.txt", "hijaⁿ tci cuñk\n", "give --from radin"),
        ("plain", "a.txt", "hinųk hižą wąąkšik hinuk\n", "1 line had diacritics already"),
        ("plain", "a.py", "# waaksik hinuk\n", "2 words not changed"),
    ],
)
def test_text_that_is_left_as_it_is_gets_a_reason(cli, write, system, name, text, said):
    write(name, text)
    status, out, err = cli("convert", "--from", system, name)
    assert (status, out) == (0, text)
    assert said in err
