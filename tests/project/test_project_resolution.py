import pytest

from hocak_lsp.checking.checker import Checker
from hocak_lsp.errors import InputError
from hocak_lsp.project import Projects
from hocak_lsp.project import checkers as module
from hocak_lsp.project.dictionary import add_words

VS_CODE_DEFAULTS = {"strictness": "normal", "languages": ["en"], "pack": "", "severity": "warning", "exclude": []}


@pytest.fixture
def projects(tiny_pack):
    return Projects(tiny_pack)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return write


def flagged(project, line="waaksik hiza hinuk"):
    return " ".join(finding.word for finding in project.checker.check_lines([line])[0])


@pytest.mark.parametrize("root", [None, "", "a", "a/b", "elsewhere"])
def test_a_files_findings_do_not_depend_on_the_workspace(projects, write, tmp_path, root):
    write("a/hocak.toml", 'severity = "error"\ncompletion = false')
    write("a/b/hocak.toml", 'severity = "hint"')
    write("a/hocak-words.txt", "waaksik")
    write("a/b/hocak-words.txt", "hiza")
    write("elsewhere/hocak-words.txt", "hinuk")
    root = None if root is None else tmp_path / root
    outer, inner = (projects.resolve(tmp_path / name, root) for name in ("a/x.txt", "a/b/c/x.txt"))
    assert (outer.settings.severity, outer.settings.completion, flagged(outer)) == ("error", False, "hiza hinuk")
    assert (inner.settings.severity, inner.settings.completion, flagged(inner)) == ("hint", True, "hinuk")


@pytest.mark.parametrize(
    ("existing", "path", "root", "home"),
    [
        ("other", "a/b/x.txt", "a", "a"),
        ("hocak-words.txt", "a/b/x.txt", "a", "a"),
        ("other", None, "a", "a"),
        ("a/hocak-words.txt", "a/b/x.txt", None, "a"),
        ("a/hocak.toml", "a/b/x.txt", "elsewhere", "a"),
        ("other", "a/b/x.txt", None, "a/b"),
    ],
)
def test_an_added_word_goes_where_the_document_finds_it(projects, write, tmp_path, existing, path, root, home):
    write(existing, "")
    place = (path and tmp_path / path, root and tmp_path / root)
    dictionary = projects.resolve(*place).project_dictionary
    assert dictionary == tmp_path / home / "hocak-words.txt"
    add_words(dictionary, ["hiza"])
    assert projects.refresh()
    assert flagged(projects.resolve(*place)) == "waaksik hinuk"


def test_an_unsaved_rootless_document_has_only_the_users_dictionary(projects, write, tmp_path, monkeypatch, tiny_pack):
    write("hocak-words.txt", "waaksik")
    monkeypatch.chdir(tmp_path)
    project = projects.resolve(None, None)
    assert project.project_dictionary is None
    add_words(project.user_dictionary, ["hiza"])
    assert flagged(Projects(tiny_pack).resolve(None, None)) == "waaksik hinuk"


def test_the_file_wins_over_the_editor_and_the_command_line_over_both(write, tmp_path, tiny_pack):
    write("hocak.toml", 'strictness = "strict"\nlanguages = []\npack = "absent"')
    editor = {**VS_CODE_DEFAULTS, "severity": "hint"}
    project = Projects(tiny_pack, {"strictness": "lenient"}).resolve(tmp_path / "x.txt", tmp_path, editor)
    settings = project.settings
    assert (settings.strictness, settings.languages, settings.severity) == ("lenient", (), "hint")
    assert (settings.pack, project.problems) == (tiny_pack, ())


def test_hand_edits_are_picked_up(projects, write, tmp_path):
    def now():
        assert projects.refresh()
        project = projects.resolve(tmp_path / "x.txt", tmp_path)
        assert not projects.refresh()
        return flagged(project), project.settings.severity

    projects.resolve(tmp_path / "x.txt", tmp_path)
    write("hocak-words.txt", "hiza\n")
    assert now() == ("waaksik hinuk", "warning")
    write("hocak-words.txt", "hiza\nhinuk\n")
    assert now() == ("waaksik", "warning")
    write("hocak.toml", 'severity = "hint"')
    assert now() == ("waaksik", "hint")
    (tmp_path / "hocak-words.txt").unlink()
    assert now() == ("waaksik hiza hinuk", "hint")


def test_a_house_style_flags_known_words(projects, write, tmp_path):
    write("hocak-words.txt", "eja → eeja\n!hižą")
    assert flagged(projects.resolve(None, tmp_path), "eja eeja hižą wąąk") == "eja hižą"


def test_projects_that_agree_share_a_checker(projects, tmp_path):
    first, second = (projects.resolve(tmp_path / name / "x.txt", None) for name in "ab")
    assert first.checker is second.checker


@pytest.fixture
def loaded(monkeypatch, tiny_pack):
    """The packs asked for. The tiny one stands in for each, and one that is named damaged is."""
    asked = []

    def load(pack, options, open_pack):
        if pack and pack.name == "damaged":
            raise InputError(f"{pack}: the pack is damaged")
        asked.append(pack)
        return Checker(tiny_pack, options)

    monkeypatch.setattr(module, "Checker", load)
    return asked


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('pack = "absent"', "absent: no such pack folder"),
        ('pack = "damaged"', "damaged: the pack is damaged"),
        ('languages = ["en", "fr"]', "fr: no such pack folder"),
        ('pack = "absent"\nlanguages = ["fr"]', "absent: no such pack folder"),
    ],
)
def test_a_bad_pack_in_a_setting_is_a_problem(loaded, write, tmp_path, setting, cause):
    write("hocak.toml", setting)
    write("damaged/file", "")
    project = Projects().resolve(None, tmp_path)
    [problem] = project.problems
    assert cause in problem
    assert (loaded, flagged(project)) == ([None], "waaksik hiza hinuk")


def test_a_bad_pack_on_the_command_line_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no such pack folder"):
        Projects(tmp_path / "absent").resolve(None, None)


def test_a_pack_is_loaded_again_only_when_it_is_rebuilt(loaded, write, tmp_path):
    write("hocak.toml", 'pack = "mine"')
    write("mine/file", "")
    write("rebuilt/file", "")
    projects = Projects()
    projects.resolve(None, tmp_path)
    write("hocak-words.txt", "hiza")
    assert projects.refresh() and projects.resolve(None, tmp_path)
    assert loaded == [tmp_path / "mine"]
    (tmp_path / "mine").rename(tmp_path / "old")
    (tmp_path / "rebuilt").rename(tmp_path / "mine")
    assert projects.refresh() and projects.resolve(None, tmp_path)
    assert loaded == [tmp_path / "mine"] * 2


@pytest.mark.parametrize(
    ("name", "excluded"),
    [
        ("a/old/x.txt", True),
        ("a/b/old/x.txt", False),
        ("a/b/x.tex", True),
        ("a/keep.tex", False),
        ("a/Hooca\u0328k.txt", True),
        ("a/hocak-words.txt", True),
    ],
)
def test_patterns_start_from_their_settings_file(projects, write, tmp_path, name, excluded):
    write("a/hocak.toml", 'exclude = ["/old/", "*.tex", "!keep.tex", "Hoocąk.*"]')
    assert projects.resolve(tmp_path / name, tmp_path, VS_CODE_DEFAULTS).excludes(tmp_path / name) == excluded
