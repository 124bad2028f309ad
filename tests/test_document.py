import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.pipeline import Pipeline
from hocak_lsp.documents import document as module
from hocak_lsp.documents import incremental, pieces
from hocak_lsp.documents.document import Document, Edit, apply_edits
from hocak_lsp.documents.pieces import LONG_LINE
from hocak_lsp.errors import InputError

WORDS = ["hižą", "wąąkšik", "hinųk", "šųųk", "hąąp", "eegi", "anąga", "xete"]
BITS = ["hiza", "waaksik", "hižą", " ", " ", ". ", "`", "```", ","]
lines = st.lists(st.lists(st.sampled_from(BITS), max_size=12).map("".join), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def checker(tiny_pack):
    return Checker(tiny_pack)


@pytest.fixture
def batches(monkeypatch):
    """What the checker was given."""
    seen, check = [], Pipeline.check_lines
    monkeypatch.setattr(Pipeline, "check_lines", lambda self, lines: seen.append(list(lines)) or check(self, lines))
    return seen


def flagged(document):
    return [(line, document.lines[line][finding.start : finding.end]) for line, finding in document.findings()]


def long_line(gaps):
    rng = random.Random(0)
    return "".join(rng.choice(WORDS) + rng.choice(gaps) for _ in range(20_000))


def test_findings_and_fixes(checker):
    document = Document(checker, "hižą hiza\r\n\rWaaksik\n")
    assert flagged(document) == [(0, "hiza"), (2, "Waaksik")]
    assert [fixes[0].text for fixes in document.fixes(list(document.findings()))] == ["hižą", "Wąąkšik"]
    assert Edit(2, 0, 7, "Wąąkšik") in document.confident_edits()


@given(lines, st.integers(0, 30), st.sampled_from("aąkz"))
def test_work_done_ahead_changes_no_result(checker, text, column, key):
    document, typed = Document(checker, text), text[0][:column] + key + text[0][column:]
    document.suggestions(document.nearest_findings(0, 3))
    document.anticipate(0, column)
    document.edit(0, 1, [typed])
    fresh = Document(checker, [typed, *text[1:]])
    found = list(document.findings())
    assert found == list(fresh.findings())
    texts = [[[fix.text for fix in fixes] for fixes in each.suggestions(found)] for each in (document, fresh)]
    assert texts[0] == texts[1]


def test_a_letter_that_was_anticipated_needs_no_check(checker, batches):
    document = Document(checker, "hižą hiz")
    document.anticipate(0, 8)
    batches.clear()
    document.edit(0, 1, ["hižą hiza"])
    assert (flagged(document), batches) == ([(0, "hiza")], [])


def test_only_new_lines_are_checked_and_each_once(checker, batches):
    document = Document(checker, "hiza\nhižą\nhiza")
    flagged(document)
    document.edit(1, 1, ["hinuk", "xete"])
    assert flagged(document) == [(0, "hiza"), (1, "hinuk"), (3, "hiza")]
    assert batches == [["hiza", "hižą"], ["hinuk", "xete"]]


@given(start=lines, kind=st.sampled_from(["text", "markdown"]), data=st.data())
def test_edits_between_slices_leave_the_findings_of_a_fresh_check(checker, start, kind, data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(incremental, "SLICE", 20)
        patch.setattr(pieces, "LONG_LINE", 16)
        document = Document(checker, "\n".join(start), kind)
        for _ in range(data.draw(st.integers(1, 5))):
            list(zip(range(data.draw(st.integers(0, 5))), document.check(), strict=False))
            first = data.draw(st.integers(0, len(document.lines) - 1))
            document.edit(first, data.draw(st.integers(0, len(document.lines) - first)), data.draw(lines))
        assert list(document.findings()) == list(Document(checker, "\n".join(document.lines), kind).findings())
    pieces._cut.cache_clear()


@pytest.mark.parametrize("gaps", [[" ", " ", " ", ". "], [" "], [","]], ids=["sentences", "words", "no spaces"])
def test_a_long_line_is_checked_and_fixed_whole(checker, gaps):
    line = long_line(gaps)
    document = Document(checker, f"{line}waaksik,{line}waaksik")
    assert [finding.start for _, finding in document.findings()] == [len(line), 2 * len(line) + 8]
    assert apply_edits(document.lines[0], document.confident_edits()) == f"{line}wąąkšik,{line}wąąkšik"
    assert document.explain(0, len(line)).word == "waaksik"
    assert document.complete(0, len(line) + 5)[0][:2] == (len(line), "wąąkšik")


@pytest.mark.parametrize("gaps", [[" ", " ", " ", ". "], [" "]], ids=["sentences", "words"])
def test_an_edit_in_a_long_line_rechecks_little(checker, batches, gaps):
    document = Document(checker, (line := long_line(gaps)) + "\n")
    flagged(document)
    batches.clear()
    document.edit(0, 1, [f"waaksik {line}"])
    assert flagged(document) == [(0, "waaksik")]
    assert sum(len(piece) for batch in batches for piece in batch) < 5 * LONG_LINE


def test_a_directive_reaches_other_lines_and_can_be_taken_back(checker):
    document = Document(checker, "hiza hinuk\n", "markdown")
    flagged(document)
    document.edit(1, 1, ["<!-- hocak: allow hiza -->"])
    assert flagged(document) == [(0, "hinuk")]
    document.edit(1, 1, [""])
    assert flagged(document) == [(0, "hiza"), (0, "hinuk")]


@pytest.mark.parametrize(("text", "cause"), [("hi\0za", "binary"), ("hiza " * 5, "limit is 20")])
def test_refusals_name_their_cause_and_change_nothing(checker, monkeypatch, text, cause):
    monkeypatch.setattr(module, "MAX_CHARACTERS", 20)
    with pytest.raises(InputError, match=cause):
        Document(checker, text)
    document = Document(checker, "hiza")
    with pytest.raises(InputError, match=cause):
        document.edit(0, 1, [text])
    assert flagged(document) == [(0, "hiza")]


def test_apply_edits_keeps_every_other_character():
    edits = [Edit(3, 0, 1, "D"), Edit(0, 1, 2, "AA"), Edit(1, 2, 3, ""), Edit(2, 0, 0, "C")]
    assert apply_edits("\ufeffa\r\nb\fb\r\rd\n", edits) == "\ufeffAA\r\nb\f\rC\rD\n"
