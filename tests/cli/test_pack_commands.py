"""`build` and `convert`, and the review table that goes from one to the other."""

import random
from pathlib import Path

import pytest

from hocak_lsp.checking.checker import Checker
from hocak_lsp.packs import storage
from hocak_lsp.packs.pack import HOOCAK

WORDS = (Path(__file__).parents[1] / "tiny/words.txt").read_text(encoding="utf-8").split()


@pytest.fixture
def tiny_pack(quick_pack):
    return quick_pack


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_pack_extends_its_base_unless_from_scratch(cli, write):
    write("list.csv", "word,meaning\nxąąwį,grass\n")
    assert (
        cli("build", "list.csv", "--out", "more").status
        == cli("build", "list.csv", "--from-scratch", "--out", "new").status
        == 0
    )
    more, new = Checker("more"), Checker("new")
    assert (more.pack.attests("hižą"), new.pack.attests("hižą")) == (True, False)
    assert "Meaning: grass" in more.explain("xąąwį").lines
    assert more.check_lines(["xąąwįra"]) == [()]
    assert more.suggest("xaawira")[0].text == "xąąwįra"


def test_english_in_a_source_does_not_become_hoocak(cli, write):
    write(
        "sheet.txt", "šųųk hižą. The dog is here with the cat and the man that she saw.\nhinųk woman\nwijuk the cat\n"
    )
    cli("build", "sheet.txt", "--out", "pack")
    assert [word for word in ("the", "cat", "woman", "she", "saw") if Checker("pack").pack.attests(word)] == []


def test_a_corpus_trains_the_judges_and_gives_the_same_bytes_each_time(cli, write):
    choices = random.Random(0).choices
    write("texts/a.txt", "\n".join(" ".join(choices(WORDS, k=4)) + "." for _ in range(800)))
    results = [cli("build", "texts", "--from-scratch", "--out", out) for out in ("one", "two")]
    assert "Held-out coverage" in results[0].out
    assert "training the judges" in results[0].err
    assert files("one") == files("two")
    assert Checker("one").suggest("wąąksxik")[0].text == "wąąkšik"
    assert cli("--pack", "one", "build", "--out", "again").status == 0
    assert files("again")[Path(storage.FILE)] == files("one")[Path(storage.FILE)]


@pytest.mark.parametrize("stop", [". ", " "], ids=["sentences", "no punctuation"])
def test_a_text_on_one_line_trains_the_judges_too(cli, write, stop):
    choices = random.Random(0).choices
    write("a.txt", stop.join(" ".join(choices(WORDS, k=4)) for _ in range(800)))
    result = cli("build", "a.txt", "--from-scratch", "--out", "pack")
    assert (result.status, "fold 5 of 5" in result.err) == (0, True)
    assert Checker("pack").suggest("wąąksxik")[0].text == "wąąkšik"


def test_another_language_needs_no_table(cli, write):
    write("mots.txt", "été\nforêt\nfrançais\nmaison\n")
    assert cli("build", "mots.txt", "--language", "fr:French", "--out", "french").status == 0
    assert [Checker("french").suggest(word)[0].text for word in ("francais", "maisno", "été")] == [
        "français",
        "maison",
        "été",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"hi\xff", "a.txt:1: not UTF-8"),
        ("a.txt", "12 34", "no Hoocąk words"),
        (
            "a.txt",
            "été forêt français déjà hôtel. " + " ".join(f"é{a}{b}" for a in "bcdfg" for b in "aeiou"),
            "--language",
        ),
    ],
)
def test_a_failed_build_leaves_the_old_pack_whole(cli, write, name, content, cause):
    cli("build", "--out", "pack")
    before = files("pack")
    result = cli("build", str(write(name, content)), "--out", "pack")
    assert (result.status, files("pack")) == (2, before)
    assert cause in result.err


def test_a_folder_of_other_files_is_not_written_into(cli, write):
    write("mine/notes.txt", "hižą")
    assert "not a pack" in cli("build", "--out", "mine").err
    assert list(files("mine")) == [Path("notes.txt")]


def test_a_pack_inside_a_source_folder_is_not_read_as_a_source(cli, write):
    write("texts/a.txt", "hižą šųųk.")
    first = cli("build", "texts", "--out", "texts/pack"), files("texts/pack")
    assert (cli("build", "texts", "--out", "texts/pack"), files("texts/pack")) == first


@pytest.mark.parametrize(
    ("table", "old", "new", "cause"),
    [
        ("language.toml", "long =", "lnog =", "unknown key 'lnog'"),
        ("language.toml", 'code = "win"', "code = 3", "'code' must be text"),
        ("confusions.tsv", "g\tk\t4.5", "g\tk\tcheap", "'cheap' is not a number"),
        ("confusions.tsv", "g\tk\t", "q\tk\t", "'q' is meant"),
        ("variants.tsv", "kra\tgra", "kra", "two spellings"),
        ("measured/words.tsv", "hižą\t1", "hižą\t-1", "hižą"),
        ("measured/judges.tsv", "weights\n", "weights\nranker\toutput\t1\n", "judges.tsv"),
    ],
)
def test_a_wrong_table_is_named(cli, table, old, new, cause):
    cli("build", "--out", "pack")
    path = Path("pack", table)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    result = cli("--pack", "pack", "build", "--out", "pack")
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:-70], "should have"),
        (lambda data: data[:60] + b"x" + data[61:], "header fails"),
        (lambda data: data[:-9000] + bytes(byte ^ 1 for byte in data[-9000:]), "data fail"),
        (lambda data: data[:20] + b"\x63" + data[21:], "format 99, newer"),
    ],
)
def test_a_damaged_or_newer_pack_bin_with_no_tables_is_named(cli, write, tiny_pack, damage, cause):
    write(f"pack/{storage.FILE}", damage((tiny_pack / storage.FILE).read_bytes()))
    result = cli("--pack", "pack", "suggest", "hiza")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_convert_keeps_every_other_byte(cli, write):
    write("a.md", "\ufeff# Hoocak\r\n\r\n`hiza` hiza")
    assert cli("convert", "--from", "plain", "a.md")[:2] == (0, "\ufeff# Hoocąk\r\n\r\n`hiza` hižą")
    assert cli("convert", "--from", "auto", "--to", "nebraska", "-", stdin="horoɣóč ǰóop\n")[1:] == (
        "horoǧoc jōp\n",
        "Read as miner.\n",
    )


def test_only_reviewed_rows_of_a_report_become_attested(cli, write):
    report = cli("convert", "--from", "plain", "--report", "-", stdin="hiza\nsuukiza hinukiza\n").out
    head, *rows = (row.split("\t") for row in report.splitlines())
    assert [row[:3] for row in rows] == [["2", "suukiza", "šųųkižą"], ["2", "hinukiza", "hinųkižą"]]
    rows[0][head.index("correct")] = "šųųkižą"
    write("review.tsv", "\n".join("\t".join(row) for row in (head, *rows)))
    assert cli("build", "review.tsv", "--out", "pack").status == 0
    assert [Checker("pack").pack.attests(word) for word in ("šųųkižą", "hinųkižą", "suukiza")] == [True, False, False]


def test_likely_typos_are_reported_and_left_out_unless_listed(cli, write):
    write("texts/a.txt", "Hižą wąąksšik.\nHinųk kerepnaą.\nŠųųkįkižą.")
    write("texts/list.csv", "word\nkerepnaą\n")
    result = cli("--pack", str(HOOCAK), "build", "texts", "--out", "pack")
    assert "wąąksšik\twąąkšik?\ta.txt ×1" in result.out
    pack = Checker("pack").pack
    assert [pack.attests(word) for word in ("wąąksšik", "kerepnaą", "šųųkįkižą")] == [False, True, True]
