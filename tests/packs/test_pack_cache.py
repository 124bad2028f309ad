"""A pack is its tables. pack.bin is made again when it has to be, and only then."""

import os
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest

from hocak_lsp import Checker
from hocak_lsp.cli import main
from hocak_lsp.errors import InputError
from hocak_lsp.model.prediction import Predictor
from hocak_lsp.packs import fingerprint
from hocak_lsp.packs.pack import Pack

FROZEN = Path(__file__).parents[1] / "frozen"
PACK, BIN, WORDS = Path("pack"), Path("pack/pack.bin"), Path("pack/measured/words.tsv")


@pytest.fixture(autouse=True)
def user_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "compiled"


@pytest.fixture
def tiny(quick_pack):
    shutil.copytree(quick_pack, PACK, copy_function=shutil.copyfile)


@pytest.fixture
def old():
    with zipfile.ZipFile(FROZEN / "format-1.zip") as archive:
        archive.extractall(PACK)


def compilations():
    """How many messages each of two openings gives."""
    first, second = [], []
    Pack.open(PACK, first.append), Pack.open(PACK, second.append)
    return len(first), len(second)


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def right_answers():
    """Of this release and of the one that built the frozen pack."""
    rows = [line.split("\t") for line in (FROZEN / "format-1.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    checker = Checker(PACK)
    now = sum([fix.text for fix in checker.suggest(typed)[:1]] == [meant] for typed, meant, _ in rows)
    return now, sum(meant == suggested for _, meant, suggested in rows)


def test_a_copy_with_new_times_other_line_ends_and_stray_files_is_up_to_date(tiny):
    WORDS.write_bytes(WORDS.read_bytes().replace(b"\n", b"\r\n"))
    Path("pack/morphology/._stems.tsv").write_bytes(b"\0\5")
    assert compilations() == (0, 0)


def test_a_build_that_keeps_a_commented_table_leaves_the_pack_up_to_date(tiny, build):
    append(WORDS, "# Checked in May\n")
    build()
    assert compilations() == (0, 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: None,
        lambda data: b"",
        lambda data: data[:-70],
        lambda data: data[:60] + b"x" + data[61:],
        lambda data: data[:-9000] + bytes(byte ^ 1 for byte in data[-9000:]),
    ],
)
def test_a_lost_or_damaged_pack_bin_is_made_again(tiny, contents, damage):
    before = contents()
    BIN.unlink()
    if (data := damage(before["pack.bin"])) is not None:
        BIN.write_bytes(data)
    assert compilations() == (1, 0)
    assert contents() == before


def test_a_hand_edit_counts_however_it_was_saved_and_whatever_its_time(tiny):
    text = WORDS.read_text(encoding="utf-8") + "Xąąwį\t2\t\tlisted\tn\tgrass\n\nHižą\t1\t\tname\n"
    WORDS.write_bytes(unicodedata.normalize("NFD", text).replace("\n", "\r\n").encode("utf-8-sig"))
    os.utime(WORDS, (0, 0))
    saved = WORDS.read_bytes()
    assert compilations() == (1, 0)
    pack = Pack.open(PACK)
    assert (pack.meaning("xąąwį"), pack.attests("wąąkšik"), WORDS.read_bytes()) == ("grass", True, saved)
    assert pack.citation(pack.row("hižą")).sources


def test_a_fault_in_a_table_is_named_and_nothing_is_written(tiny, contents):
    append(WORDS, "xąąwį\tmany\n")
    before = contents()
    with pytest.raises(InputError, match=r"pack: .*words\.tsv: 'many' is not a number"):
        Pack.open(PACK)
    assert contents() == before


def read_only_folder(_):
    PACK.chmod(0o555)


def linked(_):
    BIN.symlink_to(BIN.replace("elsewhere").resolve())


def another_release(monkeypatch):
    monkeypatch.setattr(fingerprint, "_code", lambda: "another")


@pytest.mark.skipif(sys.platform == "win32", reason="it has neither such folders nor, for most users, links")
@pytest.mark.parametrize("hindrance", [read_only_folder, lambda _: BIN.chmod(0o444), linked, another_release])
def test_a_pack_bin_that_must_stay_is_made_in_the_users_cache(tiny, contents, user_cache, monkeypatch, hindrance):
    hindrance(monkeypatch)
    for word in ("xąąwį", "nąąp"):
        append(WORDS, f"{word}\t2\n")
        before = contents()
        assert compilations() == (1, 0)
        assert (Pack.open(PACK).attests(word), contents(), len(list(user_cache.iterdir()))) == (True, before, 1)


def test_with_nowhere_to_write_a_pack_still_opens(old):
    Path("cache").write_bytes(b"")
    assert Pack.open(PACK).attests("ulfędaš")


def test_two_processes_at_once_leave_one_whole_file(tiny, contents):
    before = contents()
    BIN.unlink()
    command = [sys.executable, "-c", "import hocak_lsp; print(hocak_lsp.Checker('pack').pack.attests('hižą'))"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for _ in range(2)]
    assert [run.communicate()[0] for run in runs] == ["True\n"] * 2
    assert contents() == before


def test_the_fingerprint_covers_all_the_code_that_compiles():
    script = "import sys, hocak_lsp.packs.recovery, hocak_lsp.packs.compiling; print(*sys.modules)"
    names = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    package = Path(fingerprint.__file__).parents[1]
    covered = {path for pattern in fingerprint.COMPILING_CODE for path in package.glob(pattern)}
    used = {package.parent / f"{name.replace('.', '/')}.py" for name in names if name.startswith("hocak_lsp.")}
    assert {path.name for path in used - covered if path.exists()} == {"errors.py", "files.py"}


def test_a_newer_pack_is_refused_even_with_no_pack_bin(tiny, contents):
    BIN.write_bytes(BIN.read_bytes()[:20] + b"\x63" + BIN.read_bytes()[21:])
    before = contents()
    with pytest.raises(InputError, match="format 99, newer"):
        Pack.open(PACK)
    assert contents() == before
    BIN.unlink()
    Path("pack/language.toml").write_bytes(b"format = 99\nnew_key = 1\n" + before["language.toml"])
    with pytest.raises(InputError, match="format 99, newer"):
        Pack.open(PACK)


def test_a_lone_pack_bin_opens_only_in_the_release_that_made_it(tiny, monkeypatch):
    shutil.rmtree("pack/measured")
    assert compilations() == (0, 0)
    another_release(monkeypatch)
    with pytest.raises(InputError, match="copy the whole folder"):
        Pack.open(PACK)


def rows_of_words():
    return [[*line.split("\t"), "", "", ""] for line in WORDS.read_text(encoding="utf-8").splitlines()[2:]]


def test_a_pack_of_format_1_opens_whole_and_stays_as_its_release_needs_it(old, contents, capsys):
    before = contents()
    assert main(["--pack", "pack", "explain", "ulfędaš"]) == 0
    out, err = capsys.readouterr()
    assert ("added by hand" in out, "Grandmother" in out, "compiling the pack" in err) == (True, True, True)
    assert compilations() == (0, 0)
    pack, rows = Pack.open(PACK), rows_of_words()
    assert all(pack.attests(row[0]) for row in rows)
    assert [pack.meaning(row[0]) for row in rows if row[5]] == [row[5] for row in rows if row[5]]
    assert any("lantern" in line for line in Checker(PACK).explain("dušofęlalomęvi").lines)
    now, then = right_answers()
    assert now >= then - 1
    assert contents() == before


def test_a_pack_of_format_1_is_built_again_with_no_sources(old, build):
    build()
    assert compilations() == (0, 0)
    assert Pack.open(PACK).meaning("ulfędaš") == "added by hand"
    now, then = right_answers()
    assert now >= then - 1


def test_words_and_meanings_are_recovered_from_a_lone_pack_bin_of_format_1(old, contents):
    rows, whole, data = rows_of_words(), Pack.open(PACK), BIN.read_bytes()
    shutil.rmtree(PACK)
    PACK.mkdir()
    BIN.write_bytes(data)
    assert compilations() == (1, 0)
    pack = Pack.open(PACK)
    assert [pack.citation(pack.row(r[0])).each for r in rows] == [whole.citation(whole.row(r[0])).each for r in rows]
    assert [pack.meaning(row[0]) for row in rows] == [row[5] for row in rows]
    assert pack.facts == whole.facts
    ours, theirs = (Predictor(p.speller).predict("", ["šofęla"]) for p in (pack, whole))
    assert max(ours, key=ours.get) == max(theirs, key=theirs.get)
    now, then = right_answers()
    assert now >= then - 10
    assert contents() == {"pack.bin": data}
