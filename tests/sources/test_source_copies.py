"""A document as written beside its corrected copy."""

import random
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources import Background, read_sources
from hocak_lsp.packs.sources.alignment import Words, align
from hocak_lsp.packs.sources.likeness import edits
from hocak_lsp.text.orthography import Orthography

WRITTEN = "We met a hinuk and a waaksik there.\nOne of them had a shunk, and hiza had none.\n"
CORRECTED = "We met a hinųk and a wąąkšik there.\nOne of them had a šųųk, and hižą had none.\n"
PAIRS = [("hinuk", "hinųk"), ("waaksik", "wąąkšik"), ("shunk", "šųųk"), ("hiza", "hižą")]
OTHER = "Rain is likely before noon on Friday.\nBring your coats to school.\n"
KNOWN = Background(weights={meant: 5 for _, meant in PAIRS})


def aligned(written, corrected, known=""):
    texts = (Words(text.split("\n"), Orthography()) for text in (written, corrected))
    return align(*texts, known.split().__contains__)


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode())

    return save


def read_all(notes, *paths, pair=(), **options):
    pairs = [tuple(map(Path, pair))] if pair else []
    return read_sources(list(map(Path, paths)), note=notes.append, corrected=pairs, background=KNOWN, **options)


@pytest.mark.parametrize(
    ("written", "meant", "distance"),
    [
        ("waksik", "wąąkšik", 0),
        ("shunk", "šųųk", 0),
        ("wau", "wa’ų", 0),
        ("hinųg", "hinųk", 1),
        ("hnįuk", "hinųk", 1),
        ("noomp", "nųųp", 1),
        ("xete", "hinųk", 3),
    ],
)
def test_edits_between_spellings(written, meant, distance):
    assert edits(written, meant, 2) == distance


@pytest.mark.parametrize(
    ("written", "corrected", "pairs"),
    [
        ("hinuk", "hinųk", "hinuk>hinųk"),
        ("we saw Hinuk there", "We saw HINŲK, there!", "Hinuk>HINŲK"),
        ("we saw hoocąk wa'ų there", "We saw Hoocąk wa’ų there", ""),
        ("we saw wąąk šik there", "we saw wąąkšik there", "wąąk šik>wąąkšik"),
        ("we saw waak\nsig there", "we saw wąąkšik there", "waak sig>wąąkšik"),
        ("we saw hinukhiza there", "we saw hinųk hižą there", "hinukhiza>hinųk hižą"),
        ("we saw wąąk-\nšik there", "we saw wąąkšik there", ""),
        ("we saw hinųk there", "we saw wąąkšik there", ""),
        ("we saw hinųk there", "we saw hinųkra there", ""),
        ("we saw wąąk there", "we saw hąąk there", ""),
        ("we saw paa there", "we saw pąą there", "paa>pąą"),
        ("we saw a big hinug there", "we saw hinųk over there", "hinug>hinųk"),
        ("we saw hiza hinug there", "we saw hinųk hižą there", "hiza>hižą hinug>hinųk"),
        ("hinug wangshig shung", "hinųk wąąkšik šųųk", "hinug>hinųk wangshig>wąąkšik shung>šųųk"),
        ("one two three. Then we met hinug on a hill. four five", "one two three. Go to hinųk now. four five", ""),
    ],
)
def test_which_changes_are_corrections(written, corrected, pairs):
    assert " ".join(map(">".join, aligned(written, corrected, "wąąk paa hinųk").corrections)) == pairs


@given(st.randoms(use_true_random=False))
def test_sentences_may_be_added_deleted_moved_and_reflowed(rng):
    first, second = WRITTEN.splitlines()
    written = rng.sample([first, second, *[OTHER] * rng.randrange(2)], k=2)
    corrected = CORRECTED.splitlines()
    corrected.insert(rng.randrange(3), "Nobody knew why it should be so very cold.")
    reflowed = "".join(word + rng.choice([" ", "\n", "\n\n"]) for word in " ".join(written).split())
    found = aligned(reflowed, "\n".join(corrected)).corrections
    assert sorted(found) == sorted(pair for pair in PAIRS if pair[0] in reflowed)


def test_a_text_that_repeats_itself_is_aligned_through_a_gap():
    found = aligned(WRITTEN * 200 + OTHER + WRITTEN * 200, CORRECTED * 400)
    assert found.corrections == PAIRS * 400


def test_the_work_grows_in_line_with_the_text(monkeypatch):
    def comparisons(size):
        rng, calls = random.Random(size), []
        monkeypatch.setattr("hocak_lsp.packs.sources.alignment.edits", lambda *a: calls.append(a) or edits(*a))
        words = ["".join(rng.choices("abcdefghijk", k=7)) for _ in range(size)]
        written = [word + "z" * (rng.random() < 0.3) for word in words if rng.random() < 0.9]
        assert len(aligned(" ".join(written), " ".join(words)).corrections) > size / 5
        return len(calls)

    assert comparisons(4000) < 5 * comparisons(1000)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeff" + unicodedata.normalize("NFD", CORRECTED).replace("\n", "\r\n")),
        ("a.md", CORRECTED.replace("hinųk", "**hinųk** `code`")),
        ("a.html", "<p>" + CORRECTED.replace("ų", "&#371;").replace("\n", "<br>")),
        ("a.tex", CORRECTED.replace("ą", r"\k{a}").replace("there", r"\emph{there} % a comment")),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n" + CORRECTED),
        ("a.sfm", "".join(f"\\ref 1\n\\tx {line}\n\\ft Free.\n" for line in CORRECTED.splitlines())),
        ("a.tsv", "sentence\tspeaker\n" + CORRECTED.replace("\n", "\tA\n")),
        ("list.txt", "\n".join(CORRECTED.replace(".", "").replace(",", "").split())),
    ],
)
def test_the_copies_may_be_in_any_format(save, notes, name, text):
    save({"essay.txt": WRITTEN, name: text})
    [source] = read_all(notes, pair=("essay.txt", name))
    assert source.name == name
    assert [(written, unicodedata.normalize("NFC", meant)) for written, meant in source.corrections] == PAIRS


@pytest.mark.parametrize(
    ("written", "corrected", "pair"),
    [
        ("class/a.txt", "class/b.txt", ("class/a.txt", "class/b.txt")),
        ("class/in/Essay 1.txt", "class/out/essay 1.md", ("class/in", "class/out")),
        ("class/a.txt", "class/marked/a.txt", ("class", "class/marked")),
        ("class/in/a.txt", "class/a.txt", ("class/in", "class")),
        ("class/essay.txt", "class/essay-corrected.txt", ()),
        ("class/essay.written.txt", "class/essay.corrected.md", ()),
        ("class/Essay 1.txt", "class/Essay 1 (Corrected).txt", ()),
        ("class/drafts/a.txt", "class/corrected/a.txt", ()),
        ("class/a.txt", "class/corrected/a.txt", ()),
    ],
)
def test_a_copy_as_written_gives_only_corrections_even_in_a_source_folder(save, notes, written, corrected, pair):
    save({written: WRITTEN, corrected: CORRECTED})
    [source] = read_all(notes, "class", written, pair=pair)
    assert (source.sentences, source.corrections) == (CORRECTED.splitlines(), PAIRS)
    assert notes == [f"{Path(written)}: read as written, against {Path(corrected)}; corrections: 4"]


def test_names_that_say_nothing_make_no_pair(save, notes):
    save(dict.fromkeys(("corrected/a.txt", "corrected/a.md", "corrected/a-draft.txt", "corrected/b.txt"), OTHER))
    assert len(read_all(notes, "corrected")) == 4


def test_a_table_of_corrections_among_the_drafts_is_read(save, notes):
    save({"in/a.txt": WRITTEN, "out/a.txt": CORRECTED, "in/hocak-corrections.csv": "written,meant\nhinug,hinųk\n"})
    assert [source.corrections for source in read_all(notes, pair=("in", "out"))] == [PAIRS, [("hinug", "hinųk")]]


def test_stray_files_in_two_folders_are_told_of(save, notes):
    save({"in/a.txt": WRITTEN, "in/b.txt": WRITTEN, "in/c.txt": WRITTEN, "in/d.txt": WRITTEN, "in/a.jpg": ""})
    save({"out/a.txt": CORRECTED, "out/b.txt": OTHER, "out/d.txt": CORRECTED, "out/e.txt": OTHER})
    sources = read_all(notes, pair=("in", "out"), exclude=["out/d.txt"])
    assert [(source.name, len(source.corrections)) for source in sources] == [("a.txt", 4), ("b.txt", 0), ("e.txt", 0)]
    told = "\n".join(notes)
    assert "b.txt are not copies of one text" in told
    assert all(f"{name}: skipped: it is a copy as written" in told for name in ("c.txt", "d.txt"))


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (("in/a.txt", "other/a.txt"), "are not copies of one text: 0% of"),
        (("in/a.txt", "empty.txt"), "are not copies of one text"),
        (("in", "other"), "no two copies of one text"),
        (("out/a.txt", "in/a.txt"), r"look the wrong way round: .*hinųk → hinuk"),
        (("out", "in"), "look the wrong way round"),
        (("b-corrected.txt", "in/a.txt"), "wrong way round, by their names"),
        (("in/a.txt", "in/../in/a.txt"), "are the same"),
        (("in/a.txt", "out"), "two files or two folders"),
        (("in", "unlike"), "no files of the same name"),
        (("in/a.txt", "missing.txt"), "missing.txt: No such file"),
        (("in/a.txt", "a.jpg"), "a.jpg: not a kind of file"),
    ],
)
def test_copies_that_cannot_be_right_are_refused(save, notes, pair, message):
    save({"in/a.txt": WRITTEN, "out/a.txt": CORRECTED, "other/a.txt": OTHER, "unlike/b.txt": CORRECTED})
    save({"b-corrected.txt": CORRECTED, "empty.txt": "", "a.jpg": ""})
    with pytest.raises(InputError, match=message):
        read_all(notes, pair=pair)


def test_a_school_can_insist_on_its_own_spellings(save, notes):
    save({"a.txt": CORRECTED, "a-corrected.txt": WRITTEN})
    with pytest.raises(InputError, match="give them with --corrected"):
        read_all(notes, ".")
    [source] = read_all(notes, pair=("a.txt", "a-corrected.txt"))
    assert ("hinųk", "hinuk") in source.corrections
    assert "look the wrong way round" in notes[0]


def test_a_restricted_word_gives_no_correction(save, notes):
    save({"a.txt": "hiza\nhinuk\nxete\n", "b.txt": "hižą\nhinųk # sacred\nxete\n"})
    assert read_all(notes, pair=("a.txt", "b.txt"))[0].corrections == [("hiza", "hižą")]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
@pytest.mark.parametrize("rows", ['"Written";"Meant"\r\n"hinuk";"hinųk"\r\n;\r\n', "meant\twritten\r\nhinųk\thinuk"])
@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_the_table_of_fixes_as_a_spreadsheet_saves_it(tmp_path, encoding, rows, suffix):
    (tmp_path / f"hocak-corrections{suffix}").write_bytes(rows.encode(encoding))
    [source] = read_sources([tmp_path])
    assert (source.corrections, source.entries, source.sentences) == ([("hinuk", "hinųk")], [], [])
