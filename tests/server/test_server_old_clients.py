"""Editors that can do less than today's."""

import pytest
from lsp_client import RequestError, edits_of, span

EDITS = {"workspace": {"applyEdit": True}}
LITERALS = {"textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}


def command_for(editor, uri, title):
    commands = editor.actions(uri, span(0, 0, 99))
    assert {tuple(command) for command in commands} == {("title", "command", "arguments")}
    assert {command["command"] for command in commands} <= {*editor.offers["executeCommandProvider"]["commands"]}
    return next(command for command in commands if title in command["title"])


def run(editor, command):
    editor.run(command["command"], *command["arguments"])


@pytest.mark.parametrize(
    ("title", "text"),
    [("Change to", "hižą waaksik"), ("Fix all", "hižą wąąkšik"), ("Restore diacritics", "hižą wąąkšik")],
)
def test_an_editor_that_takes_only_commands_is_asked_to_make_the_edit(launch, title, text):
    editor = launch().initialize(EDITS, usual={})
    assert editor.offers["codeActionProvider"] is True
    uri = editor.open("hiza waaksik")
    run(editor, command_for(editor, uri, title))
    editor.until(lambda: editor.sent("workspace/applyEdit"))
    [request] = editor.sent("workspace/applyEdit")
    assert editor.apply(uri, edits_of(request)) == text


def test_such_a_command_changes_no_other_text(launch):
    editor = launch().initialize(EDITS, usual={})
    uri = editor.open("waaksik\nhinųk")
    command = command_for(editor, uri, "Change to")
    editor.change(uri, (span(0, 0, 0, last=1), ""))
    with pytest.raises(RequestError):
        run(editor, command)
    assert editor.told("changed meanwhile") and not editor.sent("workspace/applyEdit")


@pytest.mark.parametrize(("applied", "news"), [(True, "are recorded"), (False, "did not make the change")])
def test_its_fix_is_recorded_only_once_it_is_made(launch, applied, news):
    editor = launch().initialize(EDITS, usual={}, initializationOptions={"record": True})
    editor.answers["workspace/applyEdit"] = lambda _: {"applied": applied}
    run(editor, command_for(editor, editor.open("hižą waaksik"), "Change to"))
    assert editor.told(news)
    assert (editor.root / "hocak-corrections.csv").exists() == applied


def test_an_editor_that_makes_no_edit_is_offered_only_what_works(launch):
    editor = launch().initialize(usual={})
    uri = editor.open("hižą waaksik")
    assert {command["title"].split()[0] for command in editor.actions(uri, span(0, 0, 99))} == {"Add", "Stop"}
    run(editor, command_for(editor, uri, "user dictionary"))
    editor.until(lambda: editor.flagged(uri) == [])


def test_a_conversion_is_not_sent_to_an_editor_that_would_not_make_it(launch):
    editor = launch().initialize(LITERALS, usual={})
    uri = editor.open("hiza waaksik")
    with pytest.raises(RequestError, match="Restore diacritics"):
        editor.run("hocak.convert", uri, span(0, 0, 12))
    [action] = editor.actions(uri, span(0, 0, 12), ["refactor.rewrite"])
    assert (editor.apply(uri, edits_of(action)), editor.sent("workspace/applyEdit")) == ("hižą wąąkšik", [])


@pytest.mark.parametrize(
    ("formats", "form", "opening"),
    [
        (None, {"kind": "plaintext", "language": "text"}, "hižą\n"),
        (["markdown"], {"kind": "markdown"}, "```text\nhižą\n"),
    ],
)
def test_hover_comes_in_a_form_that_the_editor_takes(launch, formats, form, opening):
    editor = launch().initialize({"textDocument": {"hover": {"contentFormat": formats}}})
    contents = editor.at("hover", editor.open("hižą"), 0, 1)["contents"]
    assert contents.pop("value").startswith(opening) and contents == form
