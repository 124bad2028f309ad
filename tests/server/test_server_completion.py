import time

import pytest
from lsp_client import PATIENCE, span


def completed(editor, text, language="plaintext"):
    """The result where | stands."""
    *above, line = text[: text.index("|")].split("\n")
    uri = editor.open(text.replace("|", ""), language=language)
    return editor.at("completion", uri, len(above), editor.units(line))


def test_plain_letters_offer_the_word_in_a_form_that_editors_show(shared_editor):
    result = completed(shared_editor, "😀 hižą waaks| hinųk")
    items = result["items"]
    assert result["isIncomplete"]
    assert items[0]["label"] == "wąąkšik"
    assert items[0]["textEdit"] == {"range": span(0, 8, 13), "newText": "wąąkšik"}
    assert {item["filterText"] for item in items} == {"waaks"}


def test_a_space_offers_the_next_word(shared_editor):
    assert " " in shared_editor.offers["completionProvider"]["triggerCharacters"]
    items = completed(shared_editor, "hinųk hižą |")["items"]
    assert items
    assert all(item["textEdit"]["range"] == span(0, 11, 11) for item in items)
    order = [item["sortText"] for item in items]
    assert order == sorted(set(order))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("markdown", "hižą `waaks|`"),
        ("markdown", "hižą `hinųk |`"),
        ("markdown", "```\n|\n```"),
        ("html", "hižą <a |>"),
        ("latex", r"hižą \cite{waaks|}"),
        ("plaintext", "hižą https://example.org/waaks|"),
    ],
)
def test_quiet_in_markup(shared_editor, language, text):
    assert completed(shared_editor, text, language)["items"] == []


# With the bundled pack, since the tiny one has too few words to tell how a word can end.
UNFINISHED_AND_OTHERS = ("waaks|", "hižą xete|", "hinųk hižą |")


def test_only_letters_that_are_no_whole_word_get_a_preselected_item(launch):
    editor = launch(pack=None).initialize()
    lists = [completed(editor, text)["items"] for text in UNFINISHED_AND_OTHERS]
    assert all(lists)
    assert [[item["label"] for item in items if item.get("preselect")] for items in lists] == [["wąąkšik"], [], []]


@pytest.mark.parametrize(("options", "always"), [(None, False), ({"supersedeMenu": True, "hocak": {}}, True)])
def test_helix_gets_no_list_that_would_take_a_tab_meant_as_text(launch, options, always):
    helix = launch(pack=None).initialize(clientInfo={"name": "helix"}, initializationOptions=options)
    offered = [bool(completed(helix, text)["items"]) for text in UNFINISHED_AND_OTHERS]
    assert offered == [True, always, always]


def test_it_can_be_turned_off(launch):
    assert completed(launch().initialize(initializationOptions={"completion": False}), "waaks|") is None


def next_word(editor, uri):
    """The first offer after `joop `."""
    return editor.at("completion", uri, 0, 5)["items"][0]["label"]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_open_documents_teach_until_they_are_edited_or_closed(editor):
    uri, other = editor.open("joop "), editor.open("joop kerepąną")
    assert next_word(editor, uri) == "kerepąną"
    editor.change(other, (span(0, 5, 13), "horoǧoc"))
    assert next_word(editor, uri) == "horoǧoc"
    editor.close(other)
    assert next_word(editor, uri) not in ("kerepąną", "horoǧoc")


def test_the_workspace_teaches_but_not_what_is_ignored_excluded_or_markup(editor):
    unwanted = "\n".join(f"{word} joop horoǧoc" for word in ("hižą", "eeja", "eegi"))
    files = {
        ".gitignore": "ignored.txt",
        "hocak.toml": 'exclude = ["drafts/"]',
        "other/hocak.toml": "",
        **dict.fromkeys(["ignored.txt", "drafts/a.txt", "other/a.txt", ".hidden/a.txt", "a.py"], unwanted),
        "code.md": f"```\n{unwanted}\n```",
        "binary.txt": f"{unwanted}\0",
        "lessons/one.md": "\ufeff# Numbers\r\n\r\njoop kerepa\u0328na\u0328\r\n",
    }
    for name, text in files.items():
        (editor.root / name).parent.mkdir(exist_ok=True)
        (editor.root / name).write_bytes(text.encode())
    uri = editor.open("joop ")
    eventually(lambda: next_word(editor, uri) == "kerepąną")
    for _ in range(5):
        time.sleep(0.05)
        assert next_word(editor, uri) == "kerepąną"
    assert not editor.log.read_text()


def test_an_open_file_is_taken_from_the_editor_and_not_from_disk(editor):
    (editor.root / "one.txt").write_text("joop kerepąną", encoding="utf-8")
    uri = editor.open("joop ")
    eventually(lambda: next_word(editor, uri) == "kerepąną")
    opened = editor.open("", "one.txt")
    eventually(lambda: next_word(editor, uri) != "kerepąną")
    editor.close(opened)
    eventually(lambda: next_word(editor, uri) == "kerepąną")
