"""The documents in a folder, in order of path, and those that it has but that are not checked.

It passes over what .gitignore files rule out, hidden files and folders, Word's lock files, and symlinks, which may loop
or lead `fix` out of the folder. The walk is ripgrep's, without the rules of one machine, so that everyone checks the
same files.
"""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.files import identity
from hocak_lsp.markup import kind_for, kind_of
from hocak_lsp.markup.kinds import LOCK_PREFIX, OFFICE_SUFFIXES, ROOTS, TABLE, XML
from hocak_lsp.project.paths import absolute
from hocak_lsp.project.projects import OWN_NAMES

# These can be documents, but one that nobody named is more often a program, a licence or Thumbs.db.
_DOUBTFUL_SUFFIXES = ("", ".db")
# People keep text in these too. Pictures, recordings and programs are passed over without a word.
_UNREADABLE_SUFFIXES = """.doc .dot .rtf .pdf .pages .wpd .wps .pub .epub .indd .idml .ppt .pptx .odp
    .xls .xlsx .xlsm .ods .numbers .one .gdoc .gsheet .gslides .apkg .fwbackup"""
_OTHER_TEXT_SUFFIXES = """.txt .db .rst .org .adoc .typ .wiki .textile .rnw .lyx .ipynb .po .eml .textgrid .cha .ass
    .ssa .sbv"""


class Found(NamedTuple):
    documents: list[Path]
    unreadable: list[Path]
    """Documents in a format that cannot be read, such as PDF."""
    unnamed: list[Path]
    """Documents that are checked only when they are named: tables, XML, other markups and links."""


def walk(top: Path, fail: Callable[[str], None]) -> Found:
    """A folder that cannot be listed, or a rule that means nothing, goes to `fail`, and the walk goes on."""
    found, unreadable = Found([], [], []), _UNREADABLE_SUFFIXES.split()
    paths = sorted(entries(top, fail))
    # Another folder's dictionary may be a link to a file that looks like any document.
    linked = {identity(path) for path in paths if path.name.lower() in OWN_NAMES}
    for path in paths:
        if path.name.startswith(LOCK_PREFIX) or (linked and identity(path) in linked):
            continue
        is_structured = path.suffix.lower() in OFFICE_SUFFIXES or kind_of(path.name) in ROOTS
        if is_document(path) or (is_structured and _is_ordinary(path)):
            found.documents.append(path)
        elif path.suffix.lower() in unreadable:
            found.unreadable.append(path)
        elif _may_hold_prose(path):
            found.unnamed.append(path)
    return found


def _may_hold_prose(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in ("", ".svg") or path.name.lower() == "thumbs.db":
        return False
    is_listed = suffix in (*OFFICE_SUFFIXES, *_OTHER_TEXT_SUFFIXES.split())
    is_text = kind_of(path.name) or kind_for(path.name) in (TABLE, XML) or is_listed
    return bool(is_text) and os.path.isfile(path)  # noqa: PTH113 (Path would raise where access is denied)


def entries(top: Path, fail: Callable[[str], None], skip: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    """Every file and folder, as it is come to. `skip` is asked of each, by its absolute path."""
    import rignore

    start = absolute(top)
    found = rignore.walk(
        start,
        read_ignore_files=False,
        read_global_git_ignore=False,
        read_git_exclude=False,
        # In a repository, this stops the search for rules at its top. Outside one, it would turn them all off.
        require_git=any(os.path.lexists(folder / ".git") for folder in (start, *start.parents)),
        should_exclude_entry=skip,
    )
    while True:
        try:
            for entry in found:
                # rignore reads names as UTF-8, whatever the locale makes Python read them as.
                yield top.joinpath(*(os.fsdecode(part.encode()) for part in entry.parts[len(start.parts) :]))
        except OSError as error:
            fail(str(error).replace("\n", "; "))
        except ValueError:
            fail(f"{top}: a file or folder in it has a name that is not UTF-8; rename it, or name it to check it")
        else:
            return


def is_document(path: Path) -> bool:
    """Whether it is checked wherever it is found, and can be read a few lines at a time."""
    is_text = kind_of(path.name) not in (None, *ROOTS)
    return is_text and path.suffix.lower() not in _DOUBTFUL_SUFFIXES and _is_ordinary(path)


def _is_ordinary(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)  # Reading it will then tell what is wrong.
