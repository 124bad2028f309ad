"""Completion in real VS Code, with the bundled pack: which keys our lists take, and that its own are left alone."""

import re

import pytest
from driving import environment_with_server, wait_until_equal
from keystrokes import AS_TEXT, DOCUMENTS, NAMES, ORDINARY
from playwright.sync_api import expect
from workbench import vscode

HOOCAK = "hinųkra zebrafish wąąkšik šųųk\n"
TABS = {"editor.insertSpaces": False, "editor.detectIndentation": False}


@pytest.fixture(scope="module")
def window(browser, extensions, tmp_path_factory):
    folder = tmp_path_factory.mktemp("typing")
    (folder / "course").mkdir()
    for name in [*NAMES, "picture.png"]:
        (folder / "course" / name).touch()
    with vscode(browser, extensions, environment_with_server(folder / "home"), folder / "course", TABS) as code:
        code.open("empty.txt")
        code.wait_for_server()
        yield code


@pytest.fixture
def begin(window):
    """Puts the cursor at the end of a file with this text."""

    def begin(name, text=HOOCAK):
        window.open(name)
        window.keyboard.press("Control+a")
        window.keyboard.press("Delete")
        window.keyboard.insert_text(text)
        return window

    yield begin
    # Left as it is, the text would teach its words to the next test.
    for key in ("Escape", "Control+a", "Delete", "Control+s"):
        window.keyboard.press(key)


def type_and_see(code, keys, first):
    """Types until a list is open with this in its highlighted row."""
    code.type(keys, ORDINARY)
    expect(code.highlighted).to_have_text(first)


@pytest.mark.parametrize("pause", [ORDINARY, 0], ids=["ordinary", "fast"])
@pytest.mark.parametrize(("name", "start"), DOCUMENTS, ids=NAMES)
def test_keys_that_are_meant_as_text_are_text(begin, name, start, pause):
    # In HTML some of the words are tags or begin one (noframes), which VS Code's own Emmet expands.
    keys = re.sub(r"\b(I|a|big|p|No)\s", "", AS_TEXT) if name.endswith(".html") else AS_TEXT
    code = begin(name, start)
    code.type(keys, pause)
    assert code.save() == start + keys


@pytest.mark.parametrize("name", ["lesson.txt", "lesson.md", "lesson.html"])
def test_an_open_list_takes_no_key(begin, name):
    code, typed = begin(name), HOOCAK
    # VS Code has a word of its own for the last.
    for word, first in {"xete": "xete", "hižą ": "…", "hinųk": "hinųk"}.items():
        for key, text in {"Tab": "\t", "Enter": "\n", "Shift+Enter": "\n", ",": ","}.items():
            type_and_see(code, word, first)
            code.keyboard.press(key)
            code.type("\n", 0)
            typed += f"{word}{text}\n"
    assert code.save() == typed


@pytest.mark.parametrize("name", ["empty.txt", "empty.md", "lesson.tex", "lesson.html"])
def test_tab_alone_takes_a_preselected_word_and_only_while_it_is_fresh(begin, name):
    code = begin(name, "")
    for keys, saved in {"\t": "wąąkšik", "\n": "waaks\n", "q\t": "waaksq\t", "\b\b\b\t": "wa\t"}.items():
        type_and_see(code, "waaks", "wąąkšik")
        code.type(keys, 0)
        assert code.save() == saved
        code.keyboard.press("Control+a")
        code.keyboard.press("Delete")


@pytest.mark.parametrize("name", ["lesson.txt", "lesson.md"])
@pytest.mark.parametrize("key", ["Tab", "Enter"])
def test_a_word_that_the_writer_has_moved_to_is_taken(begin, name, key):
    code, taken = begin(name), HOOCAK
    for keys, first in {"xete": "xete", "waaks": "wąąkšik", "hižą ": "…"}.items():
        type_and_see(code, keys, first)
        code.keyboard.press("ArrowDown")
        expect(code.highlighted).not_to_have_text(first)
        taken += re.sub(r"\w*$", code.highlighted.inner_text(), keys, count=1) + "\n"
        code.keyboard.press(key)
        code.type("\n", 0)
    assert code.save() == taken


def test_markdown_opens_no_list_of_its_own_words_or_snippets(begin):
    code = begin("lesson.md")
    # Each begins as a Hoocąk word might, and goes on as a word of the text or a snippet does.
    for start, rest in {"z": "eb", "h": "eading", "b": "old"}.items():
        code.type("hižą ", ORDINARY)
        type_and_see(code, start, start)
        code.type(rest, ORDINARY)
        expect(code.completions).to_have_count(0)
        code.type("\t\n", 0)
    # Quickly, so that a list is still on its way when it turns out to have nothing.
    hurried = "hižą\nitalic\thižą\theading\txete\tbold\t\n" * 3
    code.type(hurried, 0.01)
    assert code.save() == f"{HOOCAK}hižą zeb\t\nhižą heading\t\nhižą bold\t\n{hurried}"


@pytest.mark.parametrize(
    ("name", "start", "keys", "offered", "result"),
    [
        ("lesson.md", "The zebrafish swims.\n", "The zeb\0", "zebrafish", "The zebrafish"),
        ("lesson.md", HOOCAK, "zeb\0", "zebrafish", "zebrafish"),
        ("lesson.md", HOOCAK, "quote\0", "quote", "> "),
        ("lesson.md", HOOCAK, "hižą [a](./pic", "picture.png", "hižą [a](./picture.png)"),
        ("lesson.txt", HOOCAK, "hižą zeb", "zebrafish", "hižą zebrafish"),
        ("lesson.html", HOOCAK, "hižą p", "p", "hižą <p></p>"),
        ("lesson.html", HOOCAK, "hižą h1", "h1", "hižą <h1></h1>"),
        ("lesson.html", HOOCAK, "hižą <blockq", "blockquote", "hižą <blockquote"),
    ],
)
def test_enter_takes_from_vs_codes_own_lists(begin, name, start, keys, offered, result):
    code = begin(name, start)
    type_and_see(code, keys, offered)
    code.keyboard.press("Enter")
    wait_until_equal(code.save, start + result)


def test_ctrl_space_puts_markdowns_own_words_before_ours(begin):
    code = begin("lesson.md", "hinųk_zebra wąąkšik šųųk\n")
    type_and_see(code, "hinų", "hinų")
    expect(code.completions.filter(has_text="zebra")).to_have_count(0)
    type_and_see(code, "\0", "hinųk_zebra")
    expect(code.completions.filter(has_text="woman").first).to_be_visible()
