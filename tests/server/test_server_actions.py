from types import SimpleNamespace

import pytest
from lsp_client import RESOLVING, RequestError, edits_of, span

from hocak_lsp.checking.checker import Checker
from hocak_lsp.documents.document import Document


def offered(editor, text, **options):
    uri = editor.open(text, **options)
    diagnostic = editor.diagnostics(uri)[0]
    actions = editor.actions(uri, diagnostic["range"], ["quickfix"], [diagnostic])
    return SimpleNamespace(uri=uri, diagnostic=diagnostic, actions=actions)


def titled(actions, start):
    return [action for action in actions if action["title"].startswith(start)]


def test_replacements_come_first_in_rank_order(shared_editor, tiny_pack):
    found = offered(shared_editor, "hižą waaksik hinuk waaksik")
    document = Document(Checker(tiny_pack), "hižą waaksik hinuk waaksik")
    [ranked] = document.fixes([(0, finding := next(document.findings())[1])])
    assert found.diagnostic == {
        "range": span(0, 5, 12),
        "severity": 2,
        "source": "hocak",
        "code": finding.code,
        "message": finding.headline,
    }
    replacements, others = found.actions[: len(ranked)], found.actions[len(ranked) :]
    assert [edits_of(a) for a in replacements] == [[{"range": span(0, 5, 12), "newText": s.text}] for s in ranked]
    assert ["unattested" in action["title"] for action in replacements] == [not s.attested for s in ranked]
    assert [action for action in found.actions if action.get("isPreferred")] == found.actions[:1]
    assert [len(edits_of(action)) for action in others] == [2, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("name", "text", "fixed"),
    [
        ("a.txt", "😀 HOOCAK\r\n", "😀 HOOCĄK\r\n"),
        ("a.txt", "hiz\u030ca", "hiz\u030ca\u0328"),
        ("a.txt", "hižą wa'u", "hižą wa'ų"),
        (
            "a.md",
            "`hinuk` <https://example.org/hinuk#hinuk> **hiza**",
            "`hinuk` <https://example.org/hinuk#hinuk> **hižą**",
        ),
        ("a.tex", r"Hooc\k{a}k \textcite{hinuk} \textit{hiza}", r"Hooc\k{a}k \textcite{hinuk} \textit{hi\v{z}\k{a}}"),
    ],
)
def test_the_first_fix(shared_editor, name, text, fixed):
    found = offered(shared_editor, text, name=name, language="")
    assert shared_editor.apply(found.uri, edits_of(found.actions[0])) == fixed
    assert shared_editor.flagged(found.uri) == []


def test_replace_all_keeps_each_words_capitals(shared_editor):
    found = offered(shared_editor, "Waaksik hinuk\n😀 waaksik WAAKSIK")
    [action] = titled(found.actions, "Replace all 3")
    assert shared_editor.apply(found.uri, edits_of(action)) == "Wąąkšik hinuk\n😀 wąąkšik WĄĄKŠIK"


def test_a_lone_word_gets_no_action_on_all(shared_editor):
    actions = offered(shared_editor, "waaksik").actions
    assert titled(actions, "Replace all") == titled(actions, "Add all") == []


def test_the_cursor_or_the_named_diagnostic_picks_the_word(shared_editor):
    found = offered(shared_editor, "hižą waaksik hižą hinuk")
    assert shared_editor.actions(found.uri, span(0, 0, 0)) == []
    assert edits_of(shared_editor.actions(found.uri, span(0, 23, 23))[0])[0]["newText"] == "hinųk"
    assert shared_editor.actions(found.uri, span(0, 0, 0), None, [found.diagnostic]) == found.actions
    assert shared_editor.actions(found.uri, span(0, 5, 5), ["refactor"]) == []


@pytest.mark.parametrize("only", ["source", "source.fixAll"])
def test_fix_all(shared_editor, only):
    uri = shared_editor.open("😀 waaksik hižą\r\nwaaksik")
    [action] = shared_editor.actions(uri, span(0, 0, 0), [only])
    assert action["kind"] == "source.fixAll"
    assert shared_editor.apply(uri, edits_of(action)) == "😀 wąąkšik hižą\r\nwąąkšik"
    assert shared_editor.actions(uri, span(0, 0, 0), [only]) == []


def test_fix_all_waits_to_be_chosen_and_names_its_version(launch):
    editor = launch().initialize(RESOLVING)
    uri = editor.open("waaksik")
    action = editor.actions(uri, span(0, 0, 0))[-1]
    assert (action["kind"], edits_of(action)) == ("source.fixAll", [])
    action = editor.request("codeAction/resolve", action)
    assert action["edit"]["documentChanges"][0]["textDocument"] == {"uri": uri, "version": 1}
    assert editor.apply(uri, edits_of(action)) == "wąąkšik"


@pytest.mark.parametrize("reopened", [False, True])
def test_no_action_is_resolved_for_another_text(launch, reopened):
    editor = launch().initialize(RESOLVING)
    uri = editor.open("hiza waaksik\nhiza hinuk")
    actions = editor.actions(uri, span(0, 0, 12))
    assert {action["kind"] for action in actions} == {"quickfix", "source.fixAll", "refactor.rewrite"}
    if reopened:
        editor.close(uri)
        del editor.versions[uri]
        editor.open("hiza hinuk", uri=uri)
    else:
        editor.change(uri, (span(0, 0, 0, last=1), ""))
    for action in actions:
        with pytest.raises(RequestError) as failure:
            editor.request("codeAction/resolve", action)
        assert failure.value.code == -32801


@pytest.mark.parametrize("capabilities", [{}, RESOLVING], ids=["at once", "resolved"])
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("hocak-words.txt", "waaksik\n".encode("utf-16")),
        ("hocak-words.txt", b"waaksik \xe9\n"),
        ("hocak.toml", 'exclude = ["*.txt"]'.encode("utf-16")),
        ("hocak.toml", b'exlude = ["*.txt"]'),
    ],
)
def test_nothing_is_changed_wholesale_until_a_file_is_mended(launch, capabilities, name, data):
    editor = launch().initialize(capabilities)
    uri = editor.open("hiza waaksik")

    def edits(kind):
        actions = editor.actions(uri, span(0, 0, 12), [kind])
        return [edit for action in actions for edit in edits_of(editor.request("codeAction/resolve", action))]

    assert edits("source.fixAll")
    (editor.root / name).write_bytes(data)
    for attempt in (edits, lambda _: editor.convert(uri, span(0, 0, 12))):
        for kind in ("source.fixAll", "refactor.rewrite"):
            editor.received.clear()
            assert attempt(kind) == [] and name in editor.told("Nothing was changed")
    (editor.root / name).unlink()
    assert edits("source.fixAll") and edits("refactor.rewrite")


def test_the_dictionary_of_another_folder_is_not_fixed(editor):
    (words := editor.root / "words.txt").write_text("waaksik\n")
    (editor.root / "class").mkdir()
    (editor.root / "class/hocak-words.txt").symlink_to(words)
    assert editor.actions(editor.open("waaksik\n", "words.txt"), span(0, 0, 0), ["source.fixAll"]) == []
    assert editor.told("own dictionaries")


def test_hover_is_the_explanation_as_plain_text(shared_editor, tiny_pack):
    uri = shared_editor.open("hižą `hinųk` wąąkšik", language="markdown")
    lines = Checker(tiny_pack).explain("hižą         wąąkšik", 15).lines
    contents = {"kind": "plaintext", "value": "\n".join(["wąąkšik", *lines])}
    assert shared_editor.at("hover", uri, 0, 15) == {"contents": contents}
    assert shared_editor.at("hover", uri, 0, 8) is None
