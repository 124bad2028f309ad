import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.packs.sources.records import Entry


@pytest.fixture
def folder(tmp_path):
    for name in ["b.txt", "a.md", "old/c.txt", "old/deep/Hooca\u0328k.txt", ".git/x.txt", "~$b.txt", "song.mp3"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Hinųk hižą.\n", encoding="utf-8")
    (tmp_path / "Thumbs.db").write_bytes(b"\xd0\xcf\0\0")
    (tmp_path / "sums.csv").write_text("1,2\n")
    return tmp_path


def test_names_order_and_notes(folder, notes):
    sources = read_sources([folder, folder / "b.txt"], note=notes.append)
    assert [source.name for source in sources] == ["a.md", "b.txt", "old/c.txt", "old/deep/Hoocąk.txt"]
    assert len(notes) == 3
    assert all(f"{name}: skipped" in n for name, n in zip(["Thumbs.db", "song.mp3", "sums.csv"], notes, strict=True))
    assert read_sources([folder / "old" / "c.txt"])[0].name == "c.txt"


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("*.txt", ["a.md"]),
        ("old", ["a.md", "b.txt"]),
        ("old/", ["a.md", "b.txt"]),
        ("old/*", ["a.md", "b.txt"]),
        ("Hoocąk*", ["a.md", "b.txt", "old/c.txt"]),
    ],
)
def test_exclude(folder, pattern, left):
    assert [source.name for source in read_sources([folder], [pattern])] == left


def test_the_last_weight_holds(folder):
    assert [s.weight for s in read_sources([folder], weights={"*.txt": 2, "c.txt": 0.5})] == [1, 2, 0.5, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exclude": ["d.txt"]}, "no source matches 'd.txt'.*b.txt"),
        ({"exclude": [""]}, "no source matches"),
        ({"weights": {"d*.md": 2}}, "no source matches"),
        ({"weights": {"b.txt": -1}}, "above 0"),
        ({"weights": {"b.txt": float("nan")}}, "above 0"),
    ],
)
def test_bad_patterns(folder, options, message):
    with pytest.raises(InputError, match=message):
        read_sources([folder], **options)


@pytest.mark.parametrize("name", ["song.mp3", "sums.csv", "missing.txt"])
def test_a_file_named_directly_is_never_skipped(folder, name):
    with pytest.raises(InputError, match=name):
        read_sources([folder / name])


def test_a_damaged_file_in_a_folder_is_an_error_unless_excluded(folder):
    (folder / "d.txt").write_bytes(b"ruuc\nhi\x9e\xb9\n")
    with pytest.raises(InputError, match=r"d\.txt:2: not UTF-8"):
        read_sources([folder])
    assert len(read_sources([folder], ["d.txt"])) == 4


@pytest.mark.parametrize(
    ("name", "text", "sentences"),
    [
        ("a.txt", "\ufeffHinųk hižą, (nįį).\r\n\r\nHoocąk, hižą\r\n", ["Hinųk hižą, (nįį).", "Hoocąk, hižą"]),
        ("a.txt", "Waicop.\nRuuc!\n", ["Waicop.", "Ruuc!"]),
        ("a.txt", "\tHinųk hižą.\n\tHoocąk hižą.\n", ["Hinųk hižą.", "Hoocąk hižą."]),
        ("a.txt", "Ann\tHinųk hižą.\nAnn\tHoocąk hižą.\n", ["Hinųk hižą.", "Hoocąk hižą."]),
        ("a.md", "hinųk hižą `code`\n\n```\ncode\n```\n", ["hinųk hižą"]),
        ("a.html", "<p>hin&uogon;k <b>hižą</b></p><script>code</script>", ["hinųk hižą"]),
        ("a.tex", "hin\\k{u}k hižą % comment", ["hinųk hižą"]),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nhinųk hižą\n", ["hinųk hižą"]),
    ],
)
def test_prose(read, name, text, sentences):
    source = read(name, text)
    assert (source.sentences, source.entries) == (sentences, [])


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("# Lesson 3\nhinųk\n\n Hoocąk \n", [Entry("hinųk"), Entry("Hoocąk")]),
        ("hinųk\n!hinuk\neja → eeja # house style\n", [Entry("hinųk"), Entry("eeja")]),
        ("word 23135851162\nhinųk hižą 7\n", [Entry("word", frequency=23135851162), Entry("hinųk hižą", frequency=7)]),
        ("word\t9\nruuc\t7\n", [Entry("word", frequency=9), Entry("ruuc", frequency=7)]),
        ("English\tHoocąk\neat\truuc\n", [Entry("ruuc", meaning="eat")]),
        ("english,word\neat,ruuc\n", [Entry("ruuc", meaning="eat")]),
    ],
)
def test_lists_saved_as_plain_text(read, text, entries):
    source = read("list.txt", text)
    assert (source.entries, source.sentences) == (entries, [])


def test_the_corpus(corpus, meanings, notes):
    read = read_sources([corpus / "train", corpus / "reference"], note=notes.append, sensitive_meanings=meanings)
    sources = {source.name: source for source in read}
    assert len(notes) == 1
    assert "letters.tsv: skipped" in notes[0]
    assert sources["glossed.tsv"].sentences == sources["valency-examples.txt"].sentences
    assert len(sources["glossed.tsv"].glossed) > 3000
    assert len(sources["article-examples.tsv"].sentences) == 192
    assert len(sources["older-spellings.tsv"].corrections) == 240
    assert len(sources["syllabary-pairs.tsv"].corrections) == 5
    assert len(sources["valency-verbs.tsv"].entries) == 93
    entries = sources["siouan-dictionary.tsv"].entries
    assert (len(entries), sum(e.doubtful for e in entries), sum(e.sensitive for e in entries)) == (1114, 55, 18)
