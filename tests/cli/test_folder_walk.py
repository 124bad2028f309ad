import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hocak_lsp.project.walk import walk


def walked(top="."):
    return [path.as_posix() for path in walk(Path(top), pytest.fail).documents]


def test_only_documents_are_found_and_in_order(write):
    for name in [
        "b.txt",
        "a.MD",
        "c/d.tex",
        "Thumbs.db",
        "e.png",
        "Makefile",
        "CMakeLists.txt",
        ".hidden.txt",
        ".git/f.txt",
    ]:
        write(name, "")
    assert walked() == ["a.MD", "b.txt", "c/d.tex"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks and named pipes")
def test_links_and_pipes_are_passed_over(write):
    write("a/b.txt", "")
    Path("a/loop").symlink_to("..")
    Path("a/link.txt").symlink_to("b.txt")
    os.mkfifo("a/pipe.txt")
    assert walked() == ["a/b.txt"]


def test_rules_from_above_count_up_to_the_repository(write):
    write(".gitignore", "*.txt")
    write("repository/.git/HEAD", "")
    write("repository/.gitignore", b"\xef\xbb\xbf/docs/old.txt\r\n")
    write("repository/docs/old.txt", "")
    write("repository/docs/new.txt", "")
    assert walked("repository/docs") == ["repository/docs/new.txt"]


def test_an_ignored_folder_is_walked_when_it_is_named(write):
    write(".gitignore", "build/")
    write("build/a.txt", "")
    assert (walked(), walked("build")) == ([], ["build/a.txt"])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_what_cannot_be_walked_is_told_and_the_rest_is_found(write):
    write(".gitignore", "[z-a]")
    for name in ("a/b.txt", "a/\udcff.txt", "a/c.txt"):
        write(name, "")
    problems = []
    assert walk(Path("a"), problems.append).documents == [Path("a/b.txt"), Path("a/c.txt")]
    assert ".gitignore: line 1" in problems[0] and "not UTF-8" in problems[1]


FILES = [f"{folder}{name}" for folder in ("", "a/", "a/a/", "a/b/", "b/") for name in ("x.txt", "y.md")]
PATTERNS = ["*", "*/", "*.txt", "/x.txt", "y.md", "a", "a/", "/b", "b/", "a/*", "a/**", "a/b/", "**/b/*.md", "a/x.txt"]
RULES = st.lists(st.sampled_from(PATTERNS + [f"!{pattern}" for pattern in PATTERNS]), max_size=4).map("\n".join)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(RULES, RULES)
def test_nested_rules_mean_what_they_do_to_git(write, outer, inner):
    if not Path(".git").exists():
        subprocess.run(["git", "init", "-q"], check=True)
        for name in FILES:
            write(name, "")
    write(".gitignore", outer)
    write("a/.gitignore", inner)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-per-directory=.gitignore"], text=True)
    assert set(walked()) == set(listed.split()) & set(FILES)
