from pathlib import Path

import pytest
from lsp_client import RequestError, choose, span


def test_an_added_word_clears_everywhere_and_outlives_a_kill(launch):
    editor = launch().initialize()
    uris = [editor.open("hiza hinuk", uri=f"untitled:Untitled-{n}") for n in (1, 2)]
    choose(editor, uris[0], "to the user dictionary")
    editor.until(lambda: [editor.flagged(uri) for uri in uris] == [["hinuk"], ["hinuk"]])
    editor.stop()
    assert editor.user_dictionary.read_text(encoding="utf-8") == "hiza\n"
    editor = launch().initialize()
    assert editor.flagged(editor.open("hiza hinuk")) == ["hinuk"]


@pytest.mark.parametrize(
    ("old", "added"),
    [(b"xete\nhoo\n", b"hiza\n"), (b"# names\nhoo", b"\nhiza\n"), (b"hoo\r\n", b"hiza\r\n"), (b"ho\xff\n", b"hiza\n")],
)
def test_adding_keeps_every_old_byte(editor, old, added):
    (dictionary := editor.root / "hocak-words.txt").write_bytes(old)
    uri = editor.open("hiza")
    choose(editor, uri, "to the project dictionary")
    assert dictionary.read_bytes() == old + added
    editor.until(lambda: editor.flagged(uri) == [])


def test_two_servers_add_at_once(launch):
    editors = [launch().initialize() for _ in range(2)]
    words = [f"hiza{letter}" for letter in "bcghjkmnprstwxyz"]
    asked = []
    for editor, word in zip(editors * 8, words, strict=True):
        params = {"command": "hocak.addToProjectDictionary", "arguments": [None, [word]]}
        editor.write(question := editor.question("workspace/executeCommand", params))
        asked.append((editor, question))
    assert [editor.answer(question) for editor, question in asked] == [None] * 16
    assert sorted((editors[0].root / "hocak-words.txt").read_text(encoding="utf-8").split()) == words


def test_add_all_flagged_words_but_what_the_teacher_rules_out(editor):
    (dictionary := editor.root / "hocak-words.txt").write_text("eja → eeja\n", encoding="utf-8")
    uri = editor.open("hiza eja hinuk\nhiza hiz\u030ca")
    choose(editor, uri, "Add all flagged words")
    assert dictionary.read_text(encoding="utf-8") == "eja → eeja\nhiza\nhinuk\nhiža\n"
    editor.until(lambda: editor.flagged(uri) == ["eja"])
    assert not any("Add" in action["title"] for action in editor.actions(uri, span(0, 6, 6)))


def test_a_hand_edit_is_noticed_with_no_message_at_all(editor):
    uri = editor.open("hiza hinuk")
    assert editor.flagged(uri) == ["hiza", "hinuk"]
    (dictionary := editor.root / "hocak-words.txt").write_text("hiza\n", encoding="utf-8")
    editor.until(lambda: editor.flagged(uri) == ["hinuk"])
    dictionary.unlink()
    editor.until(lambda: editor.flagged(uri) == ["hiza", "hinuk"])


def test_a_hand_edit_is_noticed_through_the_editors_watcher(launch):
    workspace = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
    editor = launch().initialize({"workspace": workspace})
    uri = editor.open("hiza")
    assert editor.flagged(uri) == ["hiza"]
    [registration] = editor.sent("client/registerCapability")[0]["registrations"]
    patterns = [watcher["globPattern"] for watcher in registration["registerOptions"]["watchers"]]
    assert patterns == ["**/hocak.toml", "**/hocak-words.txt"]
    (dictionary := editor.root / "hocak-words.txt").write_text("hiza\n", encoding="utf-8")
    editor.notify(registration["method"], {"changes": [{"uri": dictionary.as_uri(), "type": 1}]})
    assert editor.actions(uri, span(0, 0, 0)) == []


def test_a_failure_to_add_is_shown(editor):
    (editor.root / "hocak-words.txt").mkdir()
    with pytest.raises(RequestError, match=r"hocak-words\.txt") as failure:
        editor.run("hocak.addToProjectDictionary", None, ["hiza"])
    assert failure.value.code == -32803
    assert editor.told(str(failure.value))


def test_no_project_dictionary_without_a_folder(launch):
    editor = launch().initialize(rootUri=None)
    uri = editor.open("hiza", uri="untitled:Untitled-1")
    assert not any("project" in action["title"] for action in editor.actions(uri, span(0, 0, 0)))
    with pytest.raises(RequestError, match="open a folder"):
        editor.run("hocak.dictionaryPath", "project", uri)


@pytest.mark.parametrize("name", ["story", "unsaved.txt"])
def test_a_file_given_as_the_workspace_stands_for_its_folder(launch, name):
    editor = launch()
    (editor.root / "story").touch()
    editor.initialize(rootUri=(editor.root / name).as_uri())
    uri = editor.open("hiza", uri="untitled:Untitled-1")
    choose(editor, uri, "to the project dictionary")
    assert (editor.root / "hocak-words.txt").read_text(encoding="utf-8") == "hiza\n"
    editor.until(lambda: editor.flagged(uri) == [])


def test_dictionary_path_makes_the_file_but_never_empties_it(editor):
    assert Path(editor.run("hocak.dictionaryPath", "user", None)) == editor.user_dictionary
    assert editor.user_dictionary.read_bytes() == b""
    (dictionary := editor.root / "hocak-words.txt").write_bytes(b"hiza\n")
    assert Path(editor.run("hocak.dictionaryPath", "project", editor.open(""))) == dictionary
    assert dictionary.read_bytes() == b"hiza\n"


@pytest.mark.parametrize(
    "call",
    [
        ["hocak.nothing"],
        ["hocak.convert", "untitled:1", [{"start": 0}]],
        ["hocak.switchOff", "untitled:1", "disk"],
        ["hocak.addToUserDictionary"],
        ["hocak.addToUserDictionary", None, "hiza"],
        ["hocak.dictionaryPath", "system", None],
    ],
)
def test_wrong_arguments_are_refused(shared_editor, call):
    with pytest.raises(RequestError) as failure:
        shared_editor.run(*call)
    assert failure.value.code == -32602
