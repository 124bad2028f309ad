import pytest
from lsp_client import STATUS, RequestError, becomes, choose, span, states


@pytest.fixture
def editor(launch):
    return launch().initialize(STATUS)


def is_quiet(editor, uri):
    editor.until(lambda: editor.flagged(uri) == [])
    return editor.at("hover", uri, 0, 1) is None and editor.at("completion", uri, 0, 5) is None


def test_a_file_is_switched_off_for_good_and_on_again(launch, editor):
    uri, other = editor.open("waaksik", "a.txt"), editor.open("waaksik", "a.txt.txt")
    titles = [action["title"] for action in editor.actions(uri, span(0, 0, 0))]
    assert titles[-2:] == ["Stop checking this file", "Stop checking this folder"]
    choose(editor, uri, "Stop checking this file")
    assert "Switch checking on again" in editor.told("Checking is off")
    assert is_quiet(editor, uri) and editor.flagged(other) == ["waaksik"]
    assert list(editor.root.iterdir()) == []

    editor = launch().initialize(STATUS)
    assert is_quiet(editor, editor.open("waaksik", "a.txt"))
    choose(editor, uri, "Switch checking on again")
    editor.until(lambda: editor.flagged(uri) == ["waaksik"])
    assert states(editor, uri) == ["switched-off", "checked"]


def test_a_folder_is_switched_off_in_every_editor(launch, editor):
    uris = [editor.open("waaksik", name) for name in ("a/1.txt", "a/b/2.txt", "ab/3.txt")]
    launch().initialize().run("hocak.switchOff", uris[0], "folder")
    assert str(editor.root / "a") in becomes(editor, uris[1], "switched-off")
    assert editor.flagged(uris[2]) == ["waaksik"]
    editor.run("hocak.switchOn", uris[1])
    assert editor.told(f"on again for {editor.root / 'a'}.") and becomes(editor, uris[0], "checked")


def test_an_unsaved_document_is_off_until_it_closes(editor):
    uri = editor.open("waaksik", uri="untitled:Untitled-1")
    choose(editor, uri, "Stop checking")
    assert is_quiet(editor, uri) and not editor.user_dictionary.parent.exists()
    with pytest.raises(RequestError, match="in no folder"):
        editor.run("hocak.switchOff", uri, "folder")
    editor.close(uri)
    assert editor.flagged(editor.open("waaksik", uri=uri)) == ["waaksik"]
    assert states(editor, uri) == ["checked", "switched-off", "checked"]


def test_no_light_bulb_follows_the_cursor_in_a_document_that_is_off(editor):
    editor.run("hocak.switchOff", uri := editor.open("waaksik"), "file")
    asked = {"textDocument": {"uri": uri}, "range": span(0, 0, 0), "context": {"diagnostics": [], "triggerKind": 2}}
    assert editor.request("textDocument/codeAction", asked) == []
    assert editor.actions(uri, span(0, 0, 0), ["source.fixAll"]) == []


@pytest.mark.parametrize(
    ("settings", "name", "text", "state", "cause"),
    [
        ("enabled = false", "a.txt", "waaksik", "disabled", "hocak.toml"),
        ('exclude = ["a.*"]', "a.txt", "waaksik", "excluded", "hocak.toml"),
        ("", "hocak-words.txt", "waaksik", "excluded", "dictionaries"),
        ("", "a.txt", "waaksik\0", "refused", "NUL"),
    ],
)
def test_a_document_that_is_not_checked_says_why(editor, settings, name, text, state, cause):
    (editor.root / "hocak.toml").write_text(settings)
    uri = editor.open(text, name)
    assert cause in (message := becomes(editor, uri, state))
    assert is_quiet(editor, uri) and editor.actions(uri, span(0, 0, 7)) == []
    for command in (["hocak.convert", uri, span(0, 0, 7)], ["hocak.addFlaggedWords", uri], ["hocak.switchOn", uri]):
        editor.received.clear()
        editor.run(*command)
        assert editor.told(message)


def test_the_editor_disables_and_enables(editor):
    uri = editor.open("waaksik")
    editor.notify("workspace/didChangeConfiguration", {"settings": {"enabled": False}})
    assert "editor settings" in becomes(editor, uri, "disabled") and is_quiet(editor, uri)
    editor.notify("workspace/didChangeConfiguration", {"settings": {"enabled": True}})
    editor.until(lambda: editor.flagged(uri) == ["waaksik"])


def test_the_status_is_sent_once_and_only_to_those_who_ask(launch, editor):
    for client, expected in [(editor, ["checked"]), (launch().initialize(), [])]:
        uri = client.open("waaksik")
        assert client.flagged(uri) == ["waaksik"]
        client.change(uri, (span(0, 0, 0), "hižą "))
        assert client.flagged(uri) == ["waaksik"]
        assert states(client, uri) == expected
