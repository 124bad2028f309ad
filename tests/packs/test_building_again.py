"""A build into an existing pack loses nothing, and counts no source twice."""

import re
import shutil
from pathlib import Path

import pytest

from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import Pack

# Strings of words for the counts to work on. They are not meant as sentences.
TEXT = "hižą šųųk xąąwį wijuk.\nhižą šųųk hinųk.\n"
LIST = "word,pos,meaning\nxąąwį,noun,grass\npeec,noun,fire\nmąąhį,noun,knife\n"
FRENCH = "--language", "fr:French"
SENSES = "pack/measured/senses.tsv"
WORDS = "pack/measured/words.tsv"


def measured(folder="pack"):
    return Measured.read(Path(folder), Facts.read(Path(folder)))


def copies():
    return sorted(path.name for path in Path().glob("pack.*"))


@pytest.fixture
def texts(save):
    save("texts/story.txt", TEXT)
    save("texts/other.txt", "hižą šųųk wažą.\n")
    save("texts/list.csv", LIST)


@pytest.mark.parametrize("options", [(), ("--from-scratch",), ("--language", "xx:X"), ("--weight", "story.txt=0.3")])
def test_the_same_command_gives_the_same_pack(build, texts, contents, options):
    build("texts", *options)
    first = contents()
    build("texts", *options)
    assert (contents(), copies()) == (first, [])


def test_after_an_edit_to_a_source_the_pack_is_as_if_built_afresh(build, texts, edit, contents):
    build("texts")
    edit("texts/list.csv", "grass\npeec,noun,fire", "weed\nnąąp,noun,hand")
    edit("texts/story.txt", "šųųk hinųk", "hinųk")
    build("texts")
    build("texts", out="fresh")
    assert contents() == contents("fresh")


def test_one_of_several_sources_can_be_given_again_even_under_another_name(build, texts, edit):
    build("texts")
    before = measured()
    build("texts/story.txt")
    build(shutil.copy("texts/list.csv", "renamed.csv"))
    after = measured()
    assert (after.words, after.ngrams) == (before.words, before.ngrams)


def test_new_sources_are_added_even_under_a_name_used_before(build, save):
    save("review.csv", LIST)
    build("review.csv")
    save("review.csv", "word,meaning\nnąąp,hand\n")
    assert "kept from earlier builds: 1" in build("review.csv")
    build()
    assert [Pack.open(Path("pack")).meaning(word) for word in ("xąąwį", "nąąp")] == ["grass", "hand"]


def test_another_file_with_the_same_words_takes_nothing_away(build, save):
    save("a.csv", LIST)
    save("b.txt", "xąąwį\npeec\nmąąhį\n")
    build("a.csv")
    build("b.txt")
    assert (Pack.open(Path("pack")).meaning("peec"), measured().words["peec"].attestation.sources) == ("fire", 2)


def test_a_source_that_is_excluded_leaves_the_pack_and_the_old_one_is_kept(build, texts):
    build("texts")
    assert "pack.before-1" in build("texts", "--exclude", "list.csv")
    assert ["mąąhį" in measured(folder).words for folder in ("pack", "pack.before-1")] == [False, True]


@pytest.mark.parametrize("sources", [(), ("texts",), ("more.txt",)])
def test_edits_to_the_tables_outlast_builds(build, texts, save, edit, contents, sources):
    build("texts")
    save("more.txt", "hinųk wažą.")
    own = {
        "credits.txt": "By us",
        "notes/a.md": "Ask",
        "measured/mine.tsv": "x",
        "systems/x.tsv": "written\tmodern\tcost\tbefore\n",
    }
    for name, text in own.items():
        save(f"pack/{name}", text)
    edit("pack/confusions.tsv", "g\tk\t4.5", "g\tk\t1.5")
    edit("pack/measured/sources.tsv", "\n2\n", "\n2\tOur list\n")
    edit("pack/measured/induced-stems.tsv", "grass", "hay")
    edit("pack/measured/ngrams.tsv", "xąąwį wijuk\t1\n", "")
    edit(SENSES, "grass", "hay")
    edit(SENSES, "peec\tnoun\tfire\t#2\t\tfirst\n", "")
    edit(WORDS, "peec\t1\t#2\tlisted\n", "peec\t1\t#2\tlisted sensitive\nnąąp\t2\tGrandmother\tlisted\t\thand\n")
    edit(WORDS, "mąąhį\t1\t#2\tlisted\n", "")
    before = contents()
    for _ in range(2):
        build(*sources)
        after, pack = measured(), Pack.open(Path("pack"))
        assert [pack.meaning(word) for word in ("xąąwį", "nąąp", "peec")] == ["hay", "hand", ""]
        assert [pack.citation(pack.row(word)).sources for word in ("nąąp", "peec")] == ["Grandmother", "Our list"]
        assert ("sensitive" in after.words["peec"].marks, pack.attests("mąąhį")) == (True, False)
        assert ("xąąwį", "wijuk") not in after.ngrams
        assert pack.speller.morphology.analyse("xąąwįra").meaning == "hay"
        assert all(contents()[name] == before[name] for name in (*own, "confusions.tsv"))
    assert copies() == []


def test_a_comment_that_a_build_cannot_carry_over_is_kept_beside_the_pack(build, texts, save, edit, contents):
    build("texts")
    edit(WORDS, "peec\t", "# Ask about this one\npeec\t")
    build()
    assert (b"Ask about" in contents()["measured/words.tsv"], copies()) == (True, [])
    save("more.txt", "hinųk wažą.")
    assert "pack.before-1" in build("more.txt")
    assert b"Ask about" in contents("pack.before-1")["measured/words.tsv"]


@pytest.mark.parametrize("options", [("--from-scratch",), FRENCH, ("--pack", "other")])
@pytest.mark.parametrize("loss", ["an edit", "a source"])
def test_a_pack_that_is_replaced_is_kept_beside_the_new(build, texts, edit, contents, options, loss):
    build(out="other")
    build("texts")
    if loss == "an edit":
        edit(SENSES, "grass", "hay")
        build("texts")
    before = contents()
    assert "pack.before-1" in build("texts" if loss == "an edit" else "texts/story.txt", *options)
    assert contents("pack.before-1") == before
    compiled = contents()["pack.bin"]
    build()
    assert contents()["pack.bin"] == compiled


@pytest.mark.parametrize("again", [(), ("mots.txt",), ("mots.txt", "--from-scratch"), ("mots.txt", *FRENCH)])
def test_a_french_pack_stays_french(build, save, edit, again):
    save("mots.txt", "été\nforêt\n")
    build("mots.txt", *FRENCH)
    edit("pack/language.toml", "code =", 'sound_alike = ["ft"] # ours\ncode =')
    build(*again)
    pack = Pack.open(Path("pack"))
    assert (pack.language.name, pack.language.sound_alike, pack.attests("été"), copies()) == (
        "French",
        ["ft"],
        True,
        [],
    )


@pytest.mark.parametrize("options", [(), FRENCH])
def test_new_sources_bring_their_letters(build, save, options):
    save("a.txt", "été\nforêt\n")
    save("b.txt", "cœur\n")
    build("a.txt", *FRENCH)
    build("b.txt", *options)
    assert measured().words.keys() == {"été", "forêt", "cœur"}


def test_a_folder_with_only_a_language_is_a_start(build, save):
    save("pack/language.toml", '# Ours\ncode = "fr"\nname = "French"\nalphabet = ""\n')
    save("pack/mots.txt", "été\nforêt\n")
    assert "needs at least one source" in build(status=2)
    for _ in range(2):
        build("pack")
        assert {text: word.weight for text, word in measured().words.items()} == {"été": 1, "forêt": 1}
    assert Path("pack/language.toml").read_text(encoding="utf-8").startswith("# Ours")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"hocak")])
def test_a_lost_pack_bin_is_made_again(build, texts, contents, damage):
    build("texts")
    before = contents()
    damage(Path("pack/pack.bin"))
    build()
    assert contents() == before


def test_a_file_that_cannot_be_replaced_leaves_the_old_pack_whole(build, texts, contents, monkeypatch):
    build("texts/list.csv")
    before, replace = contents(), Path.replace

    def locked(path, target):
        if target.name == "pack.bin":
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "pack.bin: Access is denied" in build("texts", status=2)
    assert contents() == before


@pytest.mark.parametrize("sources", [(), ("texts",)])
def test_a_pack_with_file_names_and_long_runs_loses_only_those(build, texts, contents, sources):
    build("texts", "--ngrams", "5")
    expected = measured()
    names = {"#1": "words.txt", "#2": "list.csv", "#3": "other.txt", "#4": "story.txt"}
    text = re.sub(r"#\d", lambda label: names[label[0]], Path(WORDS).read_text(encoding="utf-8"))
    Path(WORDS).write_text(text, encoding="utf-8")
    for name in ("sources.tsv", "ledger.json"):
        Path("pack/measured", name).unlink()
    assert "pack.before-1" in build(*sources)
    for again in (sources, ("texts",), ("texts",)):
        build(*again)
        after = measured()
        assert {t: (w.attestation, w.meaning) for t, w in after.words.items()} == {
            t: (w.attestation, w.meaning) for t, w in expected.words.items()
        }
        assert after.ngrams == {ngram: weight for ngram, weight in expected.ngrams.items() if len(ngram) == 2}
        assert not any(name.encode() in data for name in names.values() for data in contents().values())
    assert copies() == ["pack.before-1"]
