"""What a pack, and a dictionary exported from it, give away."""

import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hocak_lsp.checking.checker import Checker
from hocak_lsp.cli import main
from hocak_lsp.packs import storage
from hocak_lsp.packs.export.affixes import Affixes
from hocak_lsp.packs.export.entries import choose_entries
from hocak_lsp.packs.pack import HOOCAK, RESTRICTED, Pack

# Strings of words for the counts to work on, and labels that no source gives them.
TEXT = "hižą šųųk xąąwį wijuk hinųk.\n"


def longest_run():
    rows = Path("pack/measured/ngrams.tsv").read_text(encoding="utf-8").splitlines()[2:]
    return max(len(row.split()) - 1 for row in rows)


def test_a_pack_has_pairs_and_no_names_of_files(build, save, contents):
    save("annas-folder/annas-tales/annas-dream.txt", f"{TEXT}Hižą wąąksšik.")
    assert "annas-dream.txt" in build("annas-folder", "--pack", str(HOOCAK))
    assert "wąąksšik".encode() in contents()["measured/typos.tsv"]
    assert [name for name, data in contents().items() if b"annas" in data] == []
    assert longest_run() == 2


def test_longer_runs_are_kept_while_they_are_asked_for(build, save):
    save("a.txt", TEXT)
    runs = [build(*arguments) and longest_run() for arguments in (("a.txt", "--ngrams", "4"), (), ("a.txt",))]
    assert runs == [4, 4, 2]


def test_sources_have_the_titles_that_they_are_given_and_are_still_counted_apart(build, save):
    for name, word in zip(("tales/a", "tales/b", "c", "d"), ("hižą", "šųųk", "hinųk", "wijuk"), strict=True):
        save(f"texts/{name}.txt", f"{word} xąąwį.")
    build("texts", "--from-scratch", "--title", "tales=Tales, told = true")
    build("texts")
    pack = Pack.open(Path("pack"))
    assert [pack.citation(pack.row(word)).sources for word in ("xąąwį", "hinųk")] == [
        "Tales, told = true ×2, 2 unnamed sources ×2",
        "an unnamed source ×1",
    ]
    assert "xąąwį\t4\t#1 ×1, #2 ×1, #3 ×1, #4 ×1" in Path("pack/measured/words.tsv").read_text(encoding="utf-8")


def test_a_restricted_entry_is_accepted_and_nothing_more(build, save, contents):
    save("open/old.csv", "word,meaning\nruža,first-untold\n")
    build("open")
    save("texts/list.csv", "word,pos,meaning,status\nruža,verb,second-untold,sacred\npeec,noun,sacred fire,\n")
    save("texts/glossed.tsv", "sentence\tsegmented\tgloss\nruža ružaire\truža ruža-ire\tuntold untold-PL\n")
    save("texts/story.txt", "waruža hižą. peecra hižą.")
    build("texts")
    assert [name for name, data in contents().items() if b"untold" in data] == []
    pack, withheld = Pack.open(Path("pack")), {"ruža", "ružaire", "waruža"}
    assert pack.marked(RESTRICTED) >= withheld
    assert pack.restricted(["ruža", "ružaną", "peec", "peecra", "peecižą"]) == {"ruža", "ružaną"}
    assert (pack.meaning("peec"), pack.speller.morphology.analyse("ružaną").meaning) == ("sacred fire", "")
    assert Checker("pack").check_lines(["ruža ružaire waruža"]) == [()]
    entries = choose_entries(pack, Affixes(), 0.8)
    assert (withheld & {*entries.suggested}, withheld - entries.accepted) == (set(), set())


def test_a_label_that_is_taken_off_gives_the_meaning_back(build, save, edit):
    save("list.csv", "word,meaning,status\npeec,fire,secret\n")
    build("list.csv")
    edit("list.csv", "secret", "")
    build("list.csv")
    pack = Pack.open(Path("pack"))
    assert (pack.meaning("peec"), pack.marked(RESTRICTED)) == ("fire", set())


def test_a_restricted_phrase_hides_only_the_words_that_nothing_else_has(build, save):
    save("list.csv", "word,meaning,status\nxąąwį hižą,a phrase,ceremonial\n")
    for _ in range(2):
        build("list.csv")
        assert Pack.open(Path("pack")).restricted(["xąąwį", "hižą"]) == {"xąąwį"}


@pytest.mark.parametrize("language", ["xx:A\x01B", "xx:A\nSFX", "x\x7f:X", "xx:A\udcff", "xx:\uffff", ":X"])
def test_a_name_with_a_control_character_is_refused(build, save, language):
    save("a.txt", "été\n")
    assert "language" in build("a.txt", "--language", language, status=2)
    assert not Path("pack").exists()


@pytest.mark.parametrize("name", ['A "b" \\ <c> & {tag}', "A\x01\nSFX 1 N 1\uffff"])
def test_any_name_gives_a_well_formed_dictionary(build, save, name):
    save("a.txt", "été\n")
    save("pack/language.toml", 'code = "fr"\nname = "French"\n')
    save("pack/credits.txt", "By\x1b us\x0cSFX")
    build("a.txt", "--language", "fr:" + name.partition("\x01")[0])
    fingerprint = storage.fingerprint(Path("pack/pack.bin"))
    facts, _ = compiled = storage.load(Path("pack/pack.bin"), fingerprint)
    assert facts["language"]["name"] == name.partition("\x01")[0]
    facts["language"]["name"] = name
    Path("pack/pack.bin").write_bytes(storage.encode(compiled, fingerprint))
    assert main(["--pack", "pack", "export", "hunspell", "--out", "out"]) == 0
    with zipfile.ZipFile("out/fr.oxt") as archive:
        trees = [ElementTree.fromstring(archive.read(n)) for n in archive.namelist() if n.endswith((".xml", ".xcu"))]
    assert len(trees) == 4
    assert not any(line.startswith("SFX") for line in Path("out/fr.aff").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("code", ["../fr", "/fr", "fr/../../x", "*"])
def test_a_code_is_never_a_path(build, save, code):
    save("a.txt", "été\n")
    build("a.txt", "--language", f"{code}:X")
    assert main(["--pack", "pack", "export", "hunspell", "--out", "out"]) == 2
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "pack"]
