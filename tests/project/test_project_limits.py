"""Files that are too large, too deep, not files at all, or not what their names say."""

import os

import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.files import read_bytes
from hocak_lsp.project import Projects, dictionary, watching
from hocak_lsp.project.dictionary import add_words, user_dictionary
from hocak_lsp.project.projects import POLLED

posix = pytest.mark.skipif(os.name != "posix", reason="pipes and devices have no names here")


@pytest.fixture
def resolve(tiny_pack, tmp_path):
    return lambda name="x.txt", editor=None: Projects(tiny_pack).resolve(tmp_path / name, tmp_path, editor)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a." * 40_000 + "a = 1", "over 16 parts"),
        ("[" + '"a" . ' * 40_000 + "a]", "over 16 parts"),
        ("x = {" + "'.'." * 40_000 + "a = 1}", "over 16 parts"),
        ("a" * 80_000 + " = 1", "unknown setting"),
        (f'severity = "{"a" * 80_000}"', "severity cannot be"),
        (f"exclude = {['a'] * 10_001}", "limit is 10,000 items"),
        (f'exclude = ["{"*" * 1_001}"]', "1,000 characters"),
        ('exclude = ["C:\\Users\\drafts"]', "single quotes"),
    ],
    ids=lambda value: value[:16],
)
def test_settings_past_a_limit_get_one_short_message(resolve, tmp_path, text, cause):
    (tmp_path / "hocak.toml").write_text(text)
    [problem] = resolve().problems
    assert cause in problem and len(problem) < 500


def test_many_dots_in_many_patterns_are_no_deep_key(resolve, tmp_path):
    (tmp_path / "hocak.toml").write_text(f"exclude = {[f'{n}.old.txt' for n in range(5_000)]}")
    project = resolve()
    assert not project.problems and project.excludes(tmp_path / "4999.old.txt")


def test_the_limit_on_dictionaries_holds_for_them_together(resolve, tmp_path, monkeypatch):
    monkeypatch.setattr(dictionary, "MAX_BYTES", 12)
    add_words(tmp_path / "hocak-words.txt", ["hiza"])
    add_words(inner := tmp_path / "a/hocak-words.txt", ["waaksik"])
    project = resolve("a/x.txt")
    [problem] = project.problems
    assert problem.startswith(f"{inner}: too large") and project.checker.style.accepted == {"hiza"}
    with pytest.raises(InputError, match="too large"):
        add_words(inner, ["hinuk"])


def test_an_endless_word_costs_its_line(resolve, tmp_path):
    (tmp_path / "hocak-words.txt").write_text("a" + "\u0301\u0328" * 500_000 + "\nhiza", encoding="utf-8")
    project = resolve()
    assert "over 200 letters" in project.problems[0] and project.checker.style.accepted == {"hiza"}


@posix
@pytest.mark.parametrize("name", ["hocak.toml", "hocak-words.txt"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: os.mkfifo(path), "not an ordinary file"),
        (lambda path: path.symlink_to("/dev/zero"), "not an ordinary file"),
        (lambda path: path.symlink_to("absent"), "No such file"),
        (lambda path: path.symlink_to(path), "symbolic links"),
        (lambda path: path.mkdir(), "directory"),
    ],
)
def test_what_is_no_file_is_a_problem(resolve, tmp_path, name, make, cause):
    make(tmp_path / name)
    [problem] = resolve().problems
    assert name in problem and cause in problem


@posix
def test_a_pipe_is_read_if_something_writes_to_it_and_never_waited_for(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="nothing is writing"):
        read_bytes(pipe)
    with pytest.raises(InputError, match="not an ordinary file"):
        add_words(pipe, ["hiza"])
    reading, writing = os.pipe()
    os.write(writing, b"hiza")
    os.close(writing)
    assert read_bytes(tmp_path / f"/dev/fd/{reading}") == b"hiza"
    os.close(reading)


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("own", ["hocak-words.txt", "hocak.toml", "a/hocak-words.txt", "user"])
@pytest.mark.parametrize("reversed_", [False, True])
def test_the_checkers_own_files_are_excluded_under_any_name(resolve, tmp_path, link, own, reversed_):
    names = [tmp_path / "a/mine.txt", user_dictionary() if own == "user" else tmp_path / own]
    for name in names:
        name.parent.mkdir(parents=True, exist_ok=True)
    names[reversed_].touch()
    link(names[reversed_], names[not reversed_])
    (other := tmp_path / "a/other.txt").touch()
    project = resolve("a/mine.txt")
    assert (project.excludes(names[0]), project.excludes(other)) == (True, False)


@pytest.mark.parametrize(
    ("editor", "named"),
    [
        ({"strictness": "lenient", "severity": "hint", "completion": False}, "strictness, severity;"),
        ({"strictness": "normal", "severity": "warning", "exclude": []}, None),
        ({"strictness": "strict"}, None),
    ],
)
def test_only_a_choice_that_is_overridden_gets_a_notice(resolve, tmp_path, editor, named):
    (tmp_path / "hocak.toml").write_text('strictness = "strict"\nseverity = "error"\nexclude = ["old"]')
    project = resolve(editor=editor)
    assert [named in notice for notice in project.notices] == [True] * bool(named) and not project.problems


def test_a_look_for_changes_costs_the_same_however_many_folders_are_in_use(tiny_pack, tmp_path, monkeypatch):
    projects, folders = Projects(tiny_pack), [tmp_path / str(n) for n in range(POLLED * 2)]
    checkers = [projects.resolve(folder / "x.txt", None).checker for folder in folders]
    looks, stamp = [], watching._stamp
    monkeypatch.setattr(watching, "_stamp", lambda path: looks.append(path) or stamp(path))
    assert not projects.refresh(folders[:1]) and not projects.poll()
    assert len(looks) < POLLED + 4 * len(tmp_path.parts) + 20
    add_words(folders[-1] / "hocak-words.txt", ["hiza"])
    assert any(projects.poll() for _ in range(5))
    after = [projects.resolve(folder / "x.txt", None).checker for folder in folders]
    assert after[:-1] == checkers[:-1] and after[-1].style.accepted == {"hiza"}
