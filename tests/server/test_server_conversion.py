import pytest
from lsp_client import edits_of, span

TEXT = "hiza hinuk waaksik\nsuuk hiza"


@pytest.mark.parametrize("resolving", [False, True])
def test_a_selection_gets_its_diacritics_back(launch, resolving):
    support = {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}} if resolving else {}
    editor = launch().initialize({"textDocument": {"codeAction": support}})
    uri = editor.open(TEXT)
    [action] = [action for action in editor.actions(uri, span(0, 5, 4, last=1)) if action["kind"] == "refactor.rewrite"]
    assert ("edit" in action) != resolving
    edits = edits_of(editor.request("codeAction/resolve", action))
    assert [edit["newText"] for edit in edits] == ["hinųk", "wąąkšik", "šųųk"]
    assert editor.actions(uri, span(0, 5, 5), ["refactor"]) == []


def test_the_command_converts_from_any_system(editor):
    uri = editor.open("hijaⁿ tci")
    assert editor.apply(uri, editor.convert(uri, span(0, 0, 9), "radin")) == "hižą cii"


def test_all_selections_are_one_edit(editor):
    uri = editor.open("hiza hinuk waaksik\nhiza\nhiza\nsuuk hiza")
    selections = [span(3, 4, 0), span(0, 0, 2), span(0, 1, 4), span(0, 12, 0, last=1)]
    assert editor.apply(uri, editor.convert(uri, selections)) == "hižą hinuk wąąkšik\nhiza\nhiza\nšųųk hiza"
    assert len(editor.sent("workspace/applyEdit")) == 1


@pytest.mark.parametrize(
    ("name", "text", "system", "message", "changes"),
    [
        ("a.txt", "hiza hinuk waaksik suuk", "auto", "Read as plain.", True),
        ("a.txt", "Der Hund schläft heute wieder unter dem großen Tisch", "auto", "No spelling system fits", False),
        ("a.txt", "hižą hinųk", "plain", "nothing to change", False),
        ("a.py", "# hiza hinuk waaksik suuk", "plain", "this kind of file", False),
    ],
)
def test_the_command_says_what_it_did(launch, name, text, system, message, changes):
    editor = launch(None).initialize()
    uri = editor.open(text, name, language="")
    assert bool(editor.convert(uri, span(0, 0, 99), system)) == changes
    assert editor.told(message)
