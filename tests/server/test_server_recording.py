"""The quick fixes that a writer accepts, in a table for `build`."""

import os

import pytest
from lsp_client import RequestError, edits_of, span

from hocak_lsp.cli import main
from hocak_lsp.packs.sources import read_sources

TABLE = "hocak-corrections.csv"
ON = {"record": True}
PAIR = ("waaksik", "wąąkšik")


@pytest.fixture
def writer(launch):
    return launch().initialize(initializationOptions=ON)


def fix(editor, uri, title="Change to"):
    at = editor.diagnostics(uri)[0]["range"]
    return next(action for action in editor.actions(uri, at) if action["title"].startswith(title))


def run(editor, action):
    if command := action.get("command"):
        assert command["command"] in editor.offers["executeCommandProvider"]["commands"]
        editor.run(command["command"], *command["arguments"])


def accept(editor, text="hižą waaksik", title="Change to", **options):
    """As LSP says: first the edit, then the command."""
    action = fix(editor, uri := editor.open(text, **options), title)
    editor.apply(uri, edits_of(action))
    run(editor, action)
    return uri


def recorded(folder):
    return read_sources([folder / TABLE])[0].corrections if (folder / TABLE).exists() else None


def test_nothing_is_recorded_by_default(editor):
    uri = editor.open("hižą waaksik")
    assert "command" not in fix(editor, uri)
    editor.run("hocak.recordFix", uri, *PAIR, 0, "")
    assert list(editor.root.iterdir()) == []


def test_only_the_two_words_are_recorded_and_the_writer_is_told_once(writer):
    accept(writer, "hižą Waaksik hinųk", name="unit/a.txt")
    accept(writer, r"hižą \emph{hinuk}", name="a.tex", language="latex")
    assert (writer.root / TABLE).read_bytes().decode() == "\ufeffwritten,meant\r\nwaaksik,wąąkšik\r\nhinuk,hinųk\r\n"
    [told] = writer.sent("window/showMessage")
    assert str(writer.root / TABLE) in told["message"]


def test_replacing_all_is_one_choice(writer):
    accept(writer, "waaksik hižą\nWaaksik waaksik", "Replace all 3")
    assert recorded(writer.root) == [PAIR]


def test_words_are_recorded_in_the_packs_own_spelling(launch):
    accept(writer := launch().initialize(initializationOptions=ON | {"spelling": "nebraska"}), "hižą waksik")
    assert recorded(writer.root) == [("waksik", "wąąkšik")]


@pytest.mark.parametrize(
    ("dictionary", "text"),
    [
        ("", "hižą\nThis is the wrnog word for it."),
        ("eja → eeja", "hižą eja"),
        ("!waaksik", "hižą waaksik"),
        ("", "hižą WĄąkšik"),
    ],
)
def test_what_is_no_misspelling_of_the_language_is_not_recorded(writer, dictionary, text):
    (writer.root / "hocak-words.txt").write_text(dictionary, encoding="utf-8")
    assert "command" not in fix(writer, writer.open(text))


def test_fixing_all_is_not_recorded(launch):
    writer = launch(pack=None).initialize(initializationOptions=ON)
    [action] = writer.actions(writer.open("hinųk hižą waaksik hižą"), span(0, 0, 0), ["source.fixAll"])
    assert edits_of(action) and "command" not in action


@pytest.mark.parametrize("edit_first", [True, False])
def test_a_fix_that_is_undone_is_taken_out(writer, edit_first):
    accept(writer)
    action = fix(writer, uri := writer.open(text := "hižą waaksik hinuk"))
    steps = [lambda: writer.apply(uri, edits_of(action)), lambda: run(writer, action)]
    for step in steps if edit_first else steps[::-1]:
        step()
    second = fix(writer, uri)
    writer.apply(uri, edits_of(second))
    run(writer, second)
    writer.change(uri, (span(0, 0, 0), "xete "))
    writer.diagnostics(uri)
    assert recorded(writer.root) == [PAIR, PAIR, ("hinuk", "hinųk")]
    writer.change(uri, (None, text))
    writer.diagnostics(uri)
    assert recorded(writer.root) == [PAIR]


def test_a_like_line_that_moves_up_is_no_undo(writer):
    uri = accept(writer, "hižą waaksik\nhižą waaksik")
    writer.change(uri, (span(0, 0, 0, last=1), ""))
    writer.diagnostics(uri)
    assert recorded(writer.root) == [PAIR]


def test_a_settings_file_can_ask_but_cannot_switch_it_on(editor):
    (editor.root / "hocak.toml").write_text("record = true")
    accept(editor)
    assert "your own editor's settings" in editor.told("asks you to record")
    assert recorded(editor.root) is None


def test_a_settings_file_can_forbid_it_even_after_the_fix_is_offered(writer):
    action = fix(writer, writer.open("hižą waaksik"))
    (writer.root / "hocak.toml").write_text("record = false")
    run(writer, action)
    assert recorded(writer.root) is None


@pytest.mark.parametrize(("link", "exists"), [(os.symlink, True), (os.symlink, False), (os.link, True)])
def test_nothing_is_written_through_a_link(writer, tmp_path, link, exists):
    outside = tmp_path / "outside.csv"
    if exists:
        outside.touch()
    link(outside, writer.root / TABLE)
    accept(writer)
    writer.told("it is a link")
    assert not outside.exists() or outside.read_bytes() == b""


def test_a_document_in_no_project_leaves_no_file_beside_it(writer, tmp_path):
    accept(writer, uri=(tmp_path / "loose.txt").as_uri())
    assert (recorded(tmp_path), recorded(writer.user_dictionary.parent)) == (None, [PAIR])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffwritten;meant\r\nhinuk;hinųk\r\n",
        '"Meant","Note","Written"\n"hinųk","often, in tests","hinuk"',
        "written\tmeant\rhinuk\thinųk\r",
    ],
)
def test_new_rows_follow_the_table_as_it_was_saved(writer, saved):
    (writer.root / TABLE).write_bytes(saved.encode())
    accept(writer)
    assert recorded(writer.root) == [("hinuk", "hinųk"), PAIR]


@pytest.mark.parametrize(("data", "cause"), [("written,meant".encode("utf-16"), "UTF-16"), (b"a,b\n", "first row")])
def test_a_table_that_cannot_take_a_row_is_left_alone(writer, data, cause):
    (writer.root / TABLE).write_bytes(data)
    accept(writer)
    assert "not being recorded" in writer.told(cause)
    assert (writer.root / TABLE).read_bytes() == data


@pytest.mark.parametrize("cell", ["=1+1", "@a", "-a", "a,b", "a\nb", "a b c", "", 1])
def test_a_cell_is_only_ever_a_word(writer, cell):
    with pytest.raises(RequestError):
        writer.run("hocak.recordFix", writer.open("hižą"), cell, "hižą", 0, "")
    assert recorded(writer.root) is None


def test_servers_append_at_the_same_time(launch):
    writers = [launch().initialize(initializationOptions=ON) for _ in range(3)]
    commands = [fix(writer, writer.open("hižą waaksik"))["command"] for writer in writers]
    asked = [
        [w.question("workspace/executeCommand", c) for _ in range(10)] for w, c in zip(writers, commands, strict=True)
    ]
    for writer, questions in zip(writers, asked, strict=True):
        writer.write(*questions)
    for writer, questions in zip(writers, asked, strict=True):
        list(map(writer.answer, questions))
    assert (writers[0].root / TABLE).read_text("utf-8-sig").split() == ["written,meant", *["waaksik,wąąkšik"] * 30]


@pytest.mark.parametrize("name", [TABLE, "hocak-corrections.txt"])
def test_the_table_is_never_checked_or_fixed(writer, name):
    (table := writer.root / name).write_text(text := "written,meant\nwaaksik,wąąkšik\n", encoding="utf-8")
    assert writer.diagnostics(writer.open(text, name)) == []
    main(["fix", "--write", str(table), str(writer.root)])
    assert table.read_text(encoding="utf-8") == text
