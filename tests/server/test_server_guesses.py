"""The marks on guessed words: how they follow edits, and over stdio, how they come and go."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsp_client import RESOLVING, Editor, choose, edits_of, span

from hocak_lsp.documents.document import Edit
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.guesses import Choice
from hocak_lsp.server.positions import Positions

RESTORED = "hižą pąą pąą\nhinųk pąą"


def converting():
    """A buffer that expects RESTORED, with all but the first pąą guessed."""
    buffer = Buffer("untitled:1", 1, "hiza paa paa\nhinuk paa", "text", Positions(["utf-32"]))
    sure = [Edit(0, 0, 4, "hižą"), Edit(0, 5, 8, "pąą"), Edit(1, 0, 5, "hinųk")]
    guessed = [Edit(0, 9, 12, "pąą"), Edit(1, 6, 9, "pąą")]
    buffer.expect(sure + guessed, {edit: Choice(n, "pąą", {}, "") for n, edit in enumerate(guessed)})
    return buffer, sorted(sure + guessed)


def change(buffer, at, text):
    buffer.change(2, [{"text": text} | ({"range": at} if at else {})])


def marked(buffer):
    """The text with brackets where the diagnostics are."""
    lines = list(buffer.lines)
    for item in reversed(json.loads(b"[%b]" % buffer.guesses.diagnostics.report())):
        (n, start), (_, end) = item["range"]["start"].values(), item["range"]["end"].values()
        lines[n] = f"{lines[n][:start]}[{lines[n][start:end]}]{lines[n][end:]}"
    return "\n".join(lines)


@pytest.mark.parametrize("order", [list, reversed])
def test_marks_wait_for_the_last_of_the_edits(order):
    buffer, edits = converting()
    for edit in order(edits):
        assert "[" not in marked(buffer)
        change(buffer, span(*edit[:3]), edit.text)
    assert marked(buffer) == "hižą pąą [pąą]\nhinųk [pąą]"


def test_a_conversion_that_was_not_chosen_is_forgotten():
    buffer, _ = converting()
    for _ in range(10):
        change(buffer, span(0, 0, 0), "a")
    change(buffer, None, RESTORED)
    assert marked(buffer) == RESTORED


@pytest.mark.parametrize(
    ("at", "text", "after"),
    [
        (span(0, 0, 0), "\nšųųk ", "\nšųųk hižą pąą [pąą]\nhinųk [pąą]"),
        (span(0, 5, 9), "", "hižą [pąą]\nhinųk [pąą]"),
        (span(0, 8, 12), "", "hižą pąą\nhinųk [pąą]"),
        (span(0, 9, 9), "\n", "hižą pąą \n[pąą]\nhinųk [pąą]"),
        (span(0, 12, 0, last=1), ", ", "hižą pąą [pąą], hinųk [pąą]"),
        (span(0, 12, 0, last=1), "", "hižą pąą pąąhinųk [pąą]"),
        (span(0, 12, 12), "ra", "hižą pąą pąąra\nhinųk [pąą]"),
        (span(0, 12, 12), "’ų", "hižą pąą pąą’ų\nhinųk [pąą]"),
        (span(0, 12, 12), "’.", "hižą pąą [pąą]’.\nhinųk [pąą]"),
        (span(0, 8, 9), "", "hižą pąąpąą\nhinųk [pąą]"),
        (span(0, 10, 10), " ", "hižą pąą p ąą\nhinųk [pąą]"),
        (span(0, 9, 12), "paa", "hižą pąą paa\nhinųk [pąą]"),
        (span(0, 0, 0, last=1), "", "hinųk [pąą]"),
        (None, "Hižą pąą pąą\n\nhinųk pąą.", "Hižą pąą [pąą]\n\nhinųk [pąą]."),
        (None, "", ""),
    ],
)
def test_a_mark_follows_its_word(at, text, after):
    buffer, _ = converting()
    change(buffer, None, RESTORED)
    change(buffer, at, text)
    assert marked(buffer) == after


PLACES = st.tuples(st.integers(0, 2), st.integers(0, 13))


@given(st.lists(st.tuples(PLACES, PLACES, st.sampled_from(["", " ", "\n", "ą", "pąą", " pąą\n"]), st.booleans())))
def test_a_mark_is_only_ever_on_its_word(changes):
    buffer, _ = converting()
    change(buffer, None, RESTORED)
    for start, end, text, whole in changes:
        at = span(start[0], start[1], end[1], last=end[0])
        change(buffer, *((None, text + "\n".join(buffer.lines) + text) if whole else (at, text)))
        words = [word for word in marked(buffer).split() if "[" in word]
        assert words in ([], ["[pąą]"], ["[pąą]"] * 2)


TEXT = "😀 hiza hinuk waaksikra\nsuuk hinuk waaksikra"
"""The tiny pack can make wąąkšikra, but does not attest it."""


@pytest.fixture(scope="module", params=[{}, {"diagnostic": {}}], ids=["push", "pull"])
def editor(request, tiny_pack, tmp_path_factory):
    capabilities = RESOLVING | {"textDocument": RESOLVING["textDocument"] | request.param}
    editor = Editor(tiny_pack, tmp_path_factory.mktemp("home")).initialize(capabilities)
    yield editor
    editor.stop()


def guesses(editor, uri):
    return [item for item in editor.diagnostics(uri) if item["code"] == "guessed"]


def by_action(editor, uri):
    [action] = editor.actions(uri, span(0, 0, 20, last=1), ["refactor.rewrite"])
    return edits_of(editor.request("codeAction/resolve", action))


def by_command(editor, uri):
    return editor.convert(uri, span(0, 0, 20, last=1))


@pytest.mark.parametrize("way", [by_action, by_command])
def test_guesses_are_marked_once_made_until_they_are_settled(editor, way):
    uri = editor.open(TEXT)
    edits = way(editor, uri)
    assert guesses(editor, uri) == []
    editor.apply(uri, edits)
    editor.change(uri, (span(0, 0, 0), "\n"))
    first, second = guesses(editor, uri)
    assert (first["severity"], first["range"]) == (3, span(1, 14, 23))
    assert first["message"].startswith("wąąkšikra: guessed from “waaksikra”, and unattested")

    titled = {action["title"]: action for action in editor.actions(uri, second["range"], ["quickfix"])}
    assert list(titled)[-1] == "Stop checking this folder"
    assert editor.apply(uri, edits_of(titled["Change back to “waaksikra” (unattested)"])).endswith("hinųk waaksikra")
    assert guesses(editor, uri) == [first]
    choose(editor, uri, "Keep “", first["range"])
    editor.until(lambda: guesses(editor, uri) == [])


def test_an_edit_that_the_editor_refuses_marks_nothing(editor, monkeypatch):
    monkeypatch.setitem(editor.answers, "workspace/applyEdit", lambda _: {"applied": False})
    edits = by_command(editor, uri := editor.open(TEXT))
    assert editor.told("did not make the change")
    editor.apply(uri, edits)
    assert guesses(editor, uri) == []
