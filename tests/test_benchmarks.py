"""The benchmarks' scoring, on cases whose right figures can be worked out by hand."""

import math
import random
import sys

import pytest

from benchmarks import accuracy, bench, cases, engines, further, peer, scale, tables
from hocak_lsp.checking.checker import Checker

CORRECT = ("hižą hinųk", 0, 10, None)
WRONG = ("hiza hinųk", 0, 4, "hižą")
SPLIT = ("wąąk šik", 0, 8, "wąąkšik")


def answering(*answers):
    return lambda _cases: answers


@pytest.mark.parametrize(
    ("case", "spans", "fixes", "caught", "rank"),
    [
        (WRONG, [(0, 4)], ["hižą"], True, 1),
        (WRONG, [(0, 4)], ["hinųk", "Hižą́"], True, 2),
        (WRONG, [(0, 4)], ["hinųk"], True, math.inf),
        (WRONG, [(4, 10)], ["hižą"], False, math.inf),
        (SPLIT, [(0, 8)], ["wąkšik"], True, 1),
        (SPLIT, [(0, 4)], ["wąąkšik"], True, math.inf),
    ],
)
def test_an_errors_outcome(case, spans, fixes, caught, rank):
    assert accuracy.outcomes(answering((spans, fixes)), [case]) == ([], [(case[3], caught, rank)])


def test_shares_are_of_all_errors_and_of_correct_words():
    engine = answering(([(5, 10)], []), ([(0, 4)], ["hižą"]), ([(0, 4)], ["hinųk", "hižą"]), ([], []), ([], []))
    scores = accuracy.score(engine, [CORRECT, *[WRONG] * 4])
    assert scores == {"false_alarms": 50, "caught": 50, "top1": 25, "top5": 50}


def test_each_line_is_judged_once_correct_and_once_misspelled():
    assert accuracy.alternating("abc", ["A", "B", None]) == [["A", "b", "c"], ["a", "B", "c"]]


@pytest.mark.parametrize(
    ("kind", "word", "typed"),
    [
        (cases.plain, "wąąkšik", "waaksik"),
        (cases.bare, "wa’ųų", "wau"),
        (further.by_ear, "wąąkšik", "wankshik"),
        (further.by_ear, "Hoocąk", "Hochank"),
    ],
)
def test_habits(kind, word, typed):
    assert kind(word) == typed


@pytest.mark.parametrize("ways", [further.run_together, further.split, further.real_words(["hižą", "hiža"])])
def test_the_word_meant_restores_the_line(ways):
    line = "Hižą wąąkšik, hinųk hižą."
    errors = [case for cases in further.one_of(ways, [line] * 20, 1) for case in cases if case[3]]
    assert len(errors) == 20
    assert all(typed != line == typed[:start] + meant + typed[end:] for typed, start, end, meant in errors)


def test_without_diacritics_only_changed_words_are_errors():
    assert further.passage_with(cases.plain, ["hižą waa"]) == [[("hiza waa", 0, 4, "hižą"), ("hiza waa", 5, 8, None)]]


def test_the_library_answers_as_the_server_does(tiny_pack):
    round_ = [CORRECT, WRONG, ("hižą waaksik", 5, 12, "wąąkšik")]
    served = list(accuracy.served([sys.executable, "-m", "hocak_lsp", "--pack", str(tiny_pack)], round_))
    assert [spans for spans, _ in served] == [[], [(0, 4)], [(5, 12)]]
    assert list(engines.library(Checker(tiny_pack))(round_)) == served


def test_a_word_by_word_method_is_asked_about_the_error_alone():
    engine = engines.word_by_word(lambda word: word != "hižą", lambda word: [word.upper()])
    assert list(engine([CORRECT, WRONG])) == [([(5, 10)], []), ([(0, 4), (5, 10)], ["HIZA"])]


def test_a_result_is_kept_until_its_files_change(tmp_path, monkeypatch):
    monkeypatch.setattr(bench, "WORK", tmp_path / "work")
    source, results = tmp_path / "source.txt", []
    for number, text in enumerate("aab"):
        source.write_text(text)
        results.append(bench.cached("scores", [source], lambda number=number: number))
    assert results == [0, 0, 2]


def test_synthetic_vocabulary_grows_as_the_real_one_does():
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefgh", k=8)) for _ in range(3000)]
    real = [rng.choices(words, [1 / rank for rank in range(1, 3001)], k=5) for _ in range(400)]
    expected = len(peer.counted(real)) * 10 ** scale.heaps_exponent(real, random.Random(1))
    made = peer.counted(scale.synthetic(real, 20_000, random.Random(1)))
    assert made.total() == pytest.approx(20_000, abs=5)
    assert len(made) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(
    ("ours", "other", "cell"), [(1, 2, "0.50 (≤ 0.5: met)"), (2, 3, "0.67 (≤ 0.5: **missed**)"), (1, None, None)]
)
def test_a_ratio_against_its_target(ours, other, cell):
    assert tables.against(ours, other, 0.5) == cell
