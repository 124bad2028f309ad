import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from hocak_lsp.project.patterns import Patterns


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (base := tmp_path / "class [2]").mkdir()
    return base


@pytest.mark.parametrize(
    "pattern",
    [
        "{base}/drafts",
        "{base}/drafts/",
        "{base}/drafts/notes.txt",
        "{base}/*/n*.txt",
        "{base}/**/notes.txt",
        "{base.parent}/link/drafts",
        "~/class [2]/drafts",
        "~\\class [2]\\drafts\\",
        "./drafts",
        ".\\drafts\\",
        "../class [2]/drafts",
        "drafts\\notes.txt",
        "drafts\notes.txt",
        "drafts\\*.txt",
        "**\\drafts",
        "drafts ",
    ],
)
def test_a_path_as_people_write_it(base, pattern):
    starts = [base]
    if os.name != "nt" or "link" in pattern:
        starts.append(base.parent / "link")
        starts[1].symlink_to(base)
    for start in starts:
        patterns = Patterns([pattern.format(base=base)], start)
        assert [patterns.match(start / name) for name in ("drafts/notes.txt", "final/story.txt")] == [True, False]


def test_a_full_path_needs_no_workspace_and_can_be_let_in_again(base):
    patterns = Patterns([str(base), f"!{base / 'keep.txt'}"], None)
    assert [patterns.match(base / name) for name in ("a.txt", "keep.txt", "../a.txt")] == [True, False, False]


def test_an_anchored_pattern_is_not_taken_for_the_folders_above(base):
    top, second = base.parts[1:3]
    assert not Patterns([f"/{top}/", f"/{top}/*", "/*/*", "~$*"], base).match(base / "a.txt")
    (base / top / second).mkdir(parents=True)
    patterns = Patterns([f"/{top}/{second}"], base)
    assert [patterns.match(base / name) for name in ("a.txt", f"{top}/{second}/a.txt")] == [False, True]


@pytest.mark.parametrize(
    ("patterns", "name", "excluded"),
    [
        (["\\#a"], "b/#a", True),
        (["#a"], "#a", False),
        (["\\!a"], "!a", True),
        (["a\\[1\\].txt"], "a[1].txt", True),
        (["[^a].txt"], "b.txt", True),
        (["drafts/", "!drafts/keep.txt"], "drafts/keep.txt", False),
        (["*.txt", "!drafts/"], "drafts/a.txt", True),
        (["*", "!*/", "!*.md"], "a/b.md", False),
        (["*", "!*/", "!*.md"], "a/b.txt", True),
        (["*a" * 100 + "*b"], "a" * 250, False),
        (["**/a/" * 50 + "b"], "a/" * 100 + "c", False),
        (["*?" * 100 + "b"], "a" * 250 + "b", True),
    ],
)
def test_patterns(base, patterns, name, excluded):
    assert Patterns(patterns, base).match(base / name) == excluded


NAMES = st.lists(st.sampled_from(["a", "b", "ab", "a.txt"]), min_size=1, max_size=4).map("/".join)
GLOBS = st.lists(st.sampled_from(["a", "b", "*", "**", "a*", "?", "[ab]", "*.txt"]), min_size=1, max_size=3)


@settings(max_examples=500)
@given(st.sampled_from(["", "/"]), GLOBS, st.sampled_from(["", "/"]), NAMES)
def test_a_pattern_means_what_it_does_to_git(opening, globs, ending, name):
    pattern, base = opening + "/".join(globs) + ending, Path(__file__).parent
    assert Patterns([pattern], base).match(base / name) == GitIgnoreSpec.from_lines([pattern]).match_file(name)
