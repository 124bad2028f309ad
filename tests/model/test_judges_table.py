"""Weights are matched to features by name, in the table of today and in the first release's."""

import numpy as np
import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.model.features import Features
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior import context
from hocak_lsp.packs.judges_table import format_judges, parse_judges
from hocak_lsp.packs.pack import ENGLISH, HOOCAK, Pack

HEADER = "judge\tfeature\tmean\tlinear\tweights"
# 2a + b + 10 relu(a - b + 1)
ROWS = ["ranker\ta\t3\t2\t1", "ranker\tb\t1\t1\t-1", "ranker\t(bias)\t\t\t1", "ranker\t(output)\t\t\t10"]


def table(rows):
    return "\n".join([HEADER, *rows])


@pytest.mark.parametrize("rows", [ROWS, ROWS[::-1]])
@pytest.mark.parametrize(
    ("given", "score"),
    [({"a": 5, "b": 2}, 52), ({"b": 2, "a": 5}, 52), ({"new": 99, "a": 5, "b": 2}, 52), ({"b": 2}, 28)],
    ids=["as trained", "reordered", "a new feature has no weight", "a lost one stays at its mean"],
)
def test_weights_go_by_name(rows, given, score):
    features = Features.of({name: np.array([value]) for name, value in given.items()})
    assert parse_judges(table(rows)).ranker.score(features).tolist() == [score]


def test_a_table_is_written_as_it_was_read():
    assert format_judges(parse_judges(table(ROWS))).endswith(table(ROWS) + "\n")
    assert not any(network.trained for network in parse_judges(table([])))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (table(ROWS[:-1]), "not whole"),
        (table([ROWS[0] + " 7", *ROWS[1:]]), "not whole"),
        (table(["ranker\ta\t\t2\t1", *ROWS[1:]]), "not whole"),
        (table([row.replace("ranker", "umpire") for row in ROWS]), "not whole"),
        (table([*ROWS, ROWS[0]]), "two rows for 'a'"),
        ("judge\tlayer\tweights\nranker\thidden\t1\nranker\toutput\t1\nranker\tlinear\t1", "not whole"),
    ],
)
def test_a_damaged_table_is_named(text, cause):
    with pytest.raises(InputError, match=f"judges.tsv.*{cause}"):
        parse_judges(text)


def unnamed(judge, count):
    """A table in which each position's weight is its number."""
    rows = [*(f"hidden\t{n}" for n in range(count)), "hidden\t-1", "output\t1"]
    rows.append("linear\t" + " ".join(map(str, range(count + 4))))
    text = "\n".join(["judge\tlayer\tweights", *(f"{judge}\t{row}" for row in rows)])
    return getattr(parse_judges(text), judge)


@pytest.mark.parametrize(
    ("judge", "count", "positions"),
    [
        ("ranker", 60, {"meant.reordered_cost": 19, "change.cost": 26, "pair.edit_cost": 56}),
        ("restorer", 44, {"meant.letter_cost": 1 + 11, "meant.marked_vowels": 12, "pair.typed_bare": 43}),
        ("detector", 90, {"typed.length": 2, "meant.cost": 26, "pair.two_words": 83, "odds.by_bayes": 86}),
        ("detector", 66, {"change.letter_cost": 37 + 47, "odds.of_random_letters": 65}),
    ],
)
def test_the_first_releases_positions_get_their_names(judge, count, positions):
    network = unnamed(judge, count)
    for name, position in positions.items():
        row = network.names.index(name)
        assert network.linear[row] == network.hidden[row, 0] == position
    assert network.linear[network.names.index("context.class_before")] == count + 2
    assert network.bias.tolist() == [-1]


@pytest.mark.parametrize(("folder", "counts"), [(HOOCAK, (60, 90)), (ENGLISH, (44, 66))], ids=["morphology", "none"])
def test_the_bundled_and_the_first_releases_weights_are_for_the_features_of_today(folder, counts):
    speller, words = Pack.open(folder).speller, Batch.of(["hinuk"])
    given = {"ranker": speller.search(words)[0].features(), "detector": speller.assess(words).features}
    for (judge, features), count in zip(given.items(), counts, strict=True):
        names = {*features.names, *context.FEATURES}
        assert len(names) == len(features.names) + len(context.FEATURES)
        assert set(getattr(speller.judges, judge).names) == names
        assert set(unnamed(judge, count).names) <= names
