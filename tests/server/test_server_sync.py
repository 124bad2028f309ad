import re

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from lsp_client import CODECS, PUBLISH, RequestError, position, span

from hocak_lsp.documents.document import MAX_CHARACTERS, SLICE
from hocak_lsp.server.positions import Positions

BITS = ["hiza", "hižą", "waaksik", "wa’ų", "ą\u0301", "😀", " ", " ", "\n", "\n", "\r\n", "\f", "\u2028", "`", "```\n"]
texts = st.lists(st.sampled_from(BITS), max_size=6).map("".join)


def speaking(launch, encoding):
    return launch().initialize({"general": {"positionEncodings": ["utf-7", encoding, "utf-16"]}})


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 10), ("utf-16", 6), ("utf-32", 5)])
def test_columns_count_code_units(launch, encoding, column):
    editor = speaking(launch, encoding)
    assert editor.offers["positionEncoding"] == encoding
    uri = editor.open("😀 ą\u0301 waaksik")
    assert editor.diagnostics(uri)[-1]["range"] == span(0, column, column + 7)
    assert editor.at("hover", uri, 0, column + 1)["contents"]["value"].startswith("waaksik")


@pytest.mark.parametrize(
    ("encoding", "units", "column"), [("utf-8", 1, 0), ("utf-8", 5, 1), ("utf-16", 2, 1), ("utf-16", 99, 3)]
)
def test_a_position_inside_a_character_or_past_the_end(encoding, units, column):
    assert Positions([encoding]).place(["ą😀b"], position(0, units)) == (0, column)


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("hižą\r\nhižą\r\nhiza", span(2, 0, 4)),
        ("hižą\rhiza", span(1, 0, 4)),
        ("\ufeffhiza", span(0, 1, 5)),
        ("\ud83d hiza", span(0, 2, 6)),
        *((f"hižą{sign}hiza", span(0, 5, 9)) for sign in "\f\v\x1c\x85\u2028\u2029"),
    ],
    ids=ascii,
)
def test_where_lines_end(shared_editor, text, where):
    assert [item["range"] for item in shared_editor.diagnostics(shared_editor.open(text))] == [where]


@pytest.mark.parametrize(
    ("text", "at", "typed", "flagged"),
    [
        ("hižą\fhižą\nhižą\n", span(1, 0, 0), "hiza ", ["hiza"]),
        ("hiz", span(0, 99, 99), "a", ["hiza"]),
        ("hiz", span(5, 0, 0), "a", ["hiza"]),
        ("", span(0, 0, 0), "hiza", ["hiza"]),
        ("hiza\nhinuk\nwaaksik", span(0, 0, 0, last=2), "", ["waaksik"]),
        ("hiza\nhinuk", span(0, 0, 0, last=2), "", []),
        ("hiza\nhižą\nhinuk", None, "hiza\nwaaksik\n\nhinuk", ["hiza", "waaksik", "hinuk"]),
    ],
)
def test_edits(shared_editor, text, at, typed, flagged):
    uri = shared_editor.open(text)
    shared_editor.diagnostics(uri)
    shared_editor.change(uri, (at, typed))
    assert shared_editor.flagged(uri) == flagged


@pytest.mark.parametrize("encoding", CODECS)
def test_random_edits_leave_the_diagnostics_of_a_fresh_check(launch, encoding):
    editor = speaking(launch, encoding)

    class Typing(RuleBasedStateMachine):
        @initialize(text=texts, language=st.sampled_from(["plaintext", "markdown"]))
        def open(self, text, language):
            self.language = language
            self.uri = editor.open(text, "typed", language)
            self.unsent = []

        @rule(data=st.data(), text=texts)
        def edit(self, data, text):
            lines = re.split(r"\r?\n", editor.texts[self.uri])
            places = [(n, editor.units(line[:end])) for n, line in enumerate(lines) for end in range(len(line) + 1)]
            (first, start), (last, end) = sorted(data.draw(st.sampled_from(places)) for _ in range(2))
            self.unsent.append(editor.changing(self.uri, (span(first, start, end, last), text)))

        @rule(before=texts, after=texts)
        def send_whole_text(self, before, after):
            self.unsent.append(editor.changing(self.uri, (None, before + editor.texts[self.uri] + after)))

        @rule()
        def compare(self):
            editor.write(*self.unsent)
            self.unsent = []
            fresh = editor.open(editor.texts[self.uri], "fresh", self.language)
            assert editor.diagnostics(self.uri) == editor.diagnostics(fresh)

        def teardown(self):
            if hasattr(self, "uri"):
                self.compare()
            editor.received.clear()

    run_state_machine_as_test(Typing, settings=settings(max_examples=25, stateful_step_count=15))


def test_a_burst_of_edits_in_a_long_document(shared_editor):
    uri = shared_editor.open("hižą waaksik\n" * 10_000)
    shared_editor.write(*(shared_editor.changing(uri, (span(n, 0, 0), "hiza\n")) for n in range(50)))
    expected = [span(n, 0, 4) for n in range(50)] + [span(n, 5, 12) for n in range(50, 10_050)]
    assert [item["range"] for item in shared_editor.diagnostics(uri)] == expected
    versions = [params["version"] for params in shared_editor.sent(PUBLISH) if params["uri"] == uri]
    assert versions == sorted(set(versions))
    shared_editor.close(uri)


def test_many_open_documents(editor):
    uris = [editor.open("\n" * n + "hiza") for n in range(200)]
    assert [editor.diagnostics(uri)[0]["range"] for uri in uris] == [span(n, 0, 4) for n in range(200)]


def test_typing_goes_before_ten_megabytes(editor):
    small = editor.open("hižą")
    editor.diagnostics(small)
    large = editor.open(("hižą wąąkšik " * 50 + "\n") * 12_000 + "hiza")
    editor.change(small, (span(0, 0, 4), "hinuk"))
    assert [item["range"] for item in editor.diagnostics(large)] == [span(12_000, 0, 4)]
    assert [params["uri"] for params in editor.sent(PUBLISH)] == [small, small, large]


def test_one_long_line(shared_editor):
    uri = shared_editor.open("hižą wąąkšik. " * 60_000 + "hiza")
    shared_editor.diagnostics(uri)
    shared_editor.change(uri, (span(0, 14, 14), "hinuk "))
    assert shared_editor.flagged(uri) == ["hinuk", "hiza"]
    shared_editor.close(uri)


@pytest.mark.parametrize("interruption", ["cancel", "edit"])
def test_long_work_gives_way(editor, interruption):
    uri = editor.open("".join(f"{n} hiza waaksik\n" for n in range(5_000)))
    editor.diagnostics(uri)
    params = {"textDocument": {"uri": uri}, "range": span(0, 0, 0), "context": {"only": ["source.fixAll"]}}
    question = editor.question("textDocument/codeAction", params)
    if interruption == "cancel":
        editor.write(question, {"method": "$/cancelRequest", "params": {"id": question["id"]}})
    else:
        editor.write(question, editor.changing(uri, (span(0, 0, 0), "\n")))
    with pytest.raises(RequestError) as failure:
        editor.answer(question)
    assert failure.value.code == {"cancel": -32800, "edit": -32801}[interruption]


@pytest.mark.parametrize(("size", "sign", "cause"), [(1, "\0", "binary"), (MAX_CHARACTERS, " ", "too large")])
def test_text_that_cannot_be_checked_is_named_and_can_be_cured(editor, size, sign, cause):
    uri = editor.open("hiza\n" + sign * size, "odd.txt")
    assert editor.flagged(uri) == []
    assert "odd.txt" in editor.told(cause)
    editor.change(uri, (span(0, 0, 4), "hinuk"))
    assert editor.flagged(uri) == []
    editor.change(uri, (span(1, 0, size), ""))
    assert editor.flagged(uri) == ["hinuk"]
    assert len(editor.sent("window/showMessage")) == 1


def test_markup_and_directives_reach_across_slices(editor):
    filler = "hižą wąąkšik\n" * (SLICE // 10)
    uri = editor.open(
        f"hiza hinuk\n```\n{filler}waaksik\n```\n{filler}\n<!-- hocak: allow hiza -->\n", "a.md", "markdown"
    )
    editor.change(uri, (span(0, 5, 10), "Hoocak"))
    assert editor.flagged(uri) == ["Hoocak"]
