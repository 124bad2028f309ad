import json
import sys
from pathlib import Path

import pytest
from fieldwork_files import eaf, entry, flextext, form, lift, phrase, tier, word


def transcript(said):
    return eaf(tier("tx", f"hižą {said}"), tier("words", ["hižą", said], parent="tx"), tier("ft", "hiza", parent="tx"))


def archive(said):
    return {
        "in/a.eaf": transcript(said),
        "in/b/c.LIFT": lift(entry("hinųk", f"hižą {said}")),
        "in/d.flextext": flextext(phrase(f"hižą {said}", word("hižą"), word(said))),
    }


def contents(names):
    return {name: Path(name).read_text(encoding="utf-8") for name in names}


@pytest.fixture
def files(write):
    return [write(*file).as_posix() for file in archive("waaksik").items()]


def test_every_format_names_each_finding_once_with_its_place(cli, files):
    places = ["tier tx at 00:00:00.250", "entry “hinųk”, example", "text “Story”, phrase 1"]
    for style in ("text", "github"):
        status, out, err = cli("check", "--format", style, "in")
        assert (status, [line.rpartition("] in ")[2] for line in out.splitlines()]) == (1, places)
        assert err == "Of the tiers, read: tx. Not read: ft.\n"
    assert [finding["place"] for finding in json.loads(cli("check", "--format", "json", "in").out)] == places
    assert all(f"@@ {place}" in cli("fix", "in").out for place in places)


def test_a_folder_is_fixed(cli, files):
    assert "Made 3 fixes in 3 files" in cli("fix", "--write", "in").err
    assert contents(files) == archive("wąąkšik")


def test_a_folder_is_converted_to_copies_or_in_place(cli, write):
    plain = {name: text.replace("hižą", "hiza") for name, text in archive("waaksik").items()}
    for file in plain.items():
        write(*file)
    assert cli("convert", "--from", "plain", "in").status == 2
    assert cli("convert", "--from", "plain", "in", "--out", "in").status == 2
    assert cli("convert", "--from", "plain", "in", "--out", "new").status == 0
    assert contents(plain) == plain
    assert [*contents(name.replace("in/", "new/") for name in plain).values()] == [*archive("wąąkšik").values()]
    assert cli("convert", "--from", "plain", "--write", "in").status == 0
    assert contents(plain) == archive("wąąkšik")


@pytest.mark.parametrize(
    ("name", "text", "option", "setting"),
    [
        ("a.eaf", eaf(tier("one", "hižą waaksik"), tier("two", "hiza")), "--tier=one", "tiers = ['o*']"),
        (
            "a.lift",
            lift(entry("hinųk", "hižą waaksik", forms=form("hinuk", "win-x-old"))),
            "--writing-system=win",
            "writing-system = 'win'",
        ),
    ],
)
def test_nothing_is_changed_until_an_open_choice_is_made(cli, write, name, text, option, setting):
    file, advice = write(name, text), f"choose with {option.partition('=')[0]}"
    status, out, err = cli("check", name)
    assert status == 1 and "waaksik" in out and advice in err
    for command in (["fix"], ["convert", "--from=plain"]):
        status, _, err = cli(*command, "--write", name)
        assert (status, file.read_bytes()) == (2, text.encode()) and err.count(advice) == 1
    fixed = text.replace("hižą waaksik", "hižą wąąkšik")
    assert cli("fix", "--write", option, "-", stdin=text)[:2] == (0, fixed)
    write("hocak.toml", setting)
    assert cli("fix", "--write", name).status == 0 and file.read_bytes() == fixed.encode()


def test_a_tier_that_no_file_has_is_told(cli, files):
    status, _, err = cli("check", "--tier", "orth", "in/a.eaf")
    assert status == 2 and "no tier is named orth; the tiers with text are: tx, words, ft" in err


def test_a_damaged_file_is_checked_and_not_changed(cli, write):
    file = write("a.eaf", text := transcript("waaksik").removesuffix("</ANNOTATION_DOCUMENT>\n"))
    status, out, err = cli("check", "a.eaf")
    assert status == 2 and "waaksik" in out and "damaged XML" in err
    status, _, err = cli("fix", "--write", "a.eaf")
    assert (status, file.read_bytes(), err.count("damaged XML")) == (2, text.encode(), 1)


def test_progress_is_shown_on_a_terminal_and_then_wiped(cli, files, monkeypatch):
    assert "\r" not in cli("check", "in").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert f"Checking 3 of 3 files…\r{' ' * 22}\r" in cli("check", "in").err


def test_the_spelling_may_be_any_that_the_pack_has(cli, write):
    write("words.txt", "kalupa\nomeku\ntenoki\nkeemo\n")
    assert cli("build", "words.txt", "--language", "xx:X", "--out", "xx").status == 0
    write("xx/systems/Mission.tsv", "written\tmodern\tcost\tbefore\nq\tk\n")
    assert cli("build", "--pack", "xx", "--out", "xx").status == 0
    write("hocak.toml", "spelling = 'mission'\nlanguages = []")
    assert cli("suggest", "--pack", "xx", "kalupa").out.split()[1] == "qalupa"
    status, out, err = cli("suggest", "--pack", "xx", "--spelling", "nebraska", "kalupa")
    assert (status, out.split()[1]) == (2, "kalupa")
    assert "the X pack has no spelling 'nebraska'; expected one of: wisconsin, Mission" in err
