from pathlib import Path

import pytest

from hocak_lsp.server.workspace import Workspace, name_of, path_of

CONFIGURABLE = {"workspace": {"configuration": True}}
ERROR, WARNING, HINT = 1, 2, 4
SHAPES = [
    (None, WARNING),
    ({}, WARNING),
    ([], WARNING),
    ({"hocak": None}, WARNING),
    ({"severity": "hint"}, HINT),
    ({"pylsp": {"plugins": {}}}, WARNING),
    ({"hocak": {"severity": "hint"}}, HINT),
]


def severity(editor, uri):
    return editor.diagnostics(uri)[0]["severity"]


def folders(*paths):
    return [{"uri": path.as_uri(), "name": path.name} for path in paths]


def give(launch, way, settings):
    editor = launch()
    if way == "initialize":
        return editor.initialize(initializationOptions=settings)
    if way == "pull":
        editor.answers["workspace/configuration"] = lambda params: [settings for _ in params["items"]]
        return editor.initialize(CONFIGURABLE)
    editor.initialize().notify("workspace/didChangeConfiguration", {"settings": settings})
    return editor


@pytest.mark.parametrize("way", ["initialize", "push", "pull"])
@pytest.mark.parametrize(("settings", "expected"), SHAPES)
def test_settings_in_every_shape_and_way(launch, way, settings, expected):
    editor = give(launch, way, settings)
    assert severity(editor, editor.open("hiza")) == expected
    assert editor.sent("window/showMessage") == []


@pytest.mark.parametrize(
    ("way", "settings", "named"),
    [
        ("initialize", {"severty": "hint"}, "severty"),
        ("push", {"hocak-lsp": {"severity": "hint"}}, "hocak-lsp'"),
        ("pull", "hint", "'hint'"),
    ],
)
def test_a_wrong_setting_is_named_once(launch, way, settings, named):
    editor = give(launch, way, settings)
    assert editor.told(named)
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    assert severity(editor, editor.open("hiza")) == WARNING
    assert len(editor.sent("window/showMessage")) == 1


def test_a_choice_that_the_projects_file_overrides_is_named_once(launch):
    editor = give(launch, "pull", {"severity": "hint", "strictness": "normal"})
    (editor.root / "hocak.toml").write_text('severity = "error"\nstrictness = "strict"')
    for name in ("a.txt", "b/a.txt"):
        editor.notify("workspace/didChangeConfiguration", {"settings": None})
        assert severity(editor, editor.open("hiza", name)) == ERROR
    [shown] = editor.sent("window/showMessage")
    assert "hocak.toml overrides your editor's severity;" in shown["message"]


def test_the_three_ways_add_up(tiny_pack):
    workspace = Workspace(tiny_pack)
    workspace.initial = {"severity": "hint", "completion": False}
    workspace.pushed = {"hocak": {"severity": "error"}}
    workspace.pulled = {None: {"exclude": ["old"]}}
    assert workspace.settings(None) == {"severity": "error", "completion": False, "exclude": ["old"]}


@pytest.mark.parametrize("answer", [None, lambda _: None], ids=["silence", "null"])
def test_an_editor_that_gives_no_settings_still_gets_squiggles(launch, answer):
    editor = launch()
    editor.answers["workspace/configuration"] = answer
    editor.initialize(CONFIGURABLE)
    assert editor.flagged(editor.open("hiza")) == ["hiza"]


def test_changes_apply_without_a_restart(launch):
    editor = give(launch, "pull", settings := {})
    uri = editor.open("hiza")
    assert severity(editor, uri) == WARNING
    settings["severity"] = "hint"
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    editor.until(lambda: severity(editor, uri) == HINT)
    (editor.root / "hocak.toml").write_text('severity = "error"')
    editor.until(lambda: severity(editor, uri) == ERROR)
    (editor.root / "hocak.toml").write_text('exclude = ["*.txt"]')
    editor.until(lambda: editor.flagged(uri) == [])


def test_nested_roots_have_their_own_settings_and_dictionaries(launch):
    editor = launch()
    (inner := editor.root / "b").mkdir()
    editor.answers["workspace/configuration"] = lambda params: [
        {"severity": "hint" if item.get("scopeUri") == inner.as_uri() else "error"} for item in params["items"]
    ]
    editor.initialize(CONFIGURABLE, workspaceFolders=folders(editor.root, inner))
    uris = [editor.open("hiza", name) for name in ("a.txt", "b/a.txt", "bb/a.txt")]
    assert [severity(editor, uri) for uri in uris] == [ERROR, HINT, ERROR]
    assert editor.run("hocak.dictionaryPath", "project", uris[1]) == str(inner / "hocak-words.txt")
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders(inner)}})
    editor.until(lambda: severity(editor, uris[1]) == ERROR)


def test_settings_are_found_with_no_root(launch):
    editor = launch().initialize(rootUri=None, workspaceFolders=None)
    (folder := editor.root / "Hoocąk #1; 100%").mkdir()
    (folder / "hocak.toml").write_text('severity = "hint"')
    assert severity(editor, editor.open("hiza", uri=(folder / "a.txt").as_uri())) == HINT


@pytest.mark.parametrize(
    ("uri", "flagged"),
    [
        ("untitled:Untitled-1", ["hiza"]),
        ("file:///c%3A/Users/a%20b/a.txt", ["hiza"]),
        ("file:///C:/Users/a.txt", ["hiza"]),
        ("file://", ["hiza"]),
        ("vscode-notebook-cell:/a.ipynb#W0", ["hiza"]),
        ("file:///a/.git/COMMIT_EDITMSG", ["hiza"]),
        ("git:/a.txt?%7B%22ref%22%3A%22~%22%7D", []),
        ("file:///a.txt.git", []),
        (Path("/a/hocak-words.txt").absolute().as_uri(), []),
    ],
)
def test_which_uris_are_checked(shared_editor, uri, flagged):
    assert shared_editor.flagged(shared_editor.open("hiza", uri=uri)) == flagged


def test_spellings_of_one_uri(tmp_path):
    uri = (tmp_path / "a;b.md").as_uri()
    for spelling in (uri, uri.replace("%3B", ";"), uri.replace("file://", "file://localhost")):
        assert (path_of(spelling), name_of(spelling)) == (tmp_path / "a;b.md", "a;b.md")
    assert path_of("file:///c%3A/a.txt") == path_of("file:///C:/a.txt")
