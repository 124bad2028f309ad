"""Which files are copies as written, and which file is the corrected copy of each.

The user may say so, of two files or of two folders of like-named files. Otherwise the names tell: two paths are those
of one document if they differ only in their suffixes and in words such as "corrected" and "draft", and the one with
"corrected" is the corrected copy.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.listing import File, list_files
from hocak_lsp.text.orthography import composed

_CORRECTED = "corrected"
_STAGES = {_CORRECTED, "uncorrected", "written", "original", "originals", "draft", "drafts"}


class Given(NamedTuple):
    """Two files, or two folders."""

    written: Path
    corrected: Path

    @property
    def agrees_with_names(self) -> bool:
        return _times_corrected(self.corrected) > _times_corrected(self.written)


class Draft(NamedTuple):
    """A copy as written."""

    file: File
    partners: list[File]
    """What may be its corrected copy, the likeliest first. There may be several formats of it, or none."""
    given: Given | None
    """None if only its name tells."""


def find_drafts(files: Sequence[File], given: Sequence[Given]) -> list[Draft]:
    """`files` are all that there are, those under the `given` paths too."""
    by_path = {file.path.resolve(): file for file in files}
    drafts: dict[File, Draft] = {}
    for pair in given:
        for written, partners in _like_named(pair):
            file = by_path[written.path.resolve()]
            drafts[file] = Draft(file, [by_path[partner.path.resolve()] for partner in partners], pair)
    corrected = {partner for draft in drafts.values() for partner in draft.partners}
    if both := sorted(corrected & drafts.keys()):
        raise InputError(
            f"{both[0].path} is given both as written and as corrected; pair each draft with the last copy"
        )

    documents = defaultdict(list)
    for file in files:
        documents[_document(_full(file.path))].append(file)
    for copies in (copies for copies in documents.values() if len(copies) > 1):
        most = max(_times_corrected(file.path) for file in copies)
        partners = [file for file in copies if _times_corrected(file.path) == most and file not in drafts]
        for file in copies:
            if partners and _times_corrected(file.path) < most and file not in corrected:
                drafts.setdefault(file, Draft(file, _same_suffix_first(file, partners), None))
    return list(drafts.values())


def _like_named(given: Given) -> list[tuple[File, list[File]]]:
    written, corrected = list_files([given.written]), list_files([given.corrected])
    both = f"{given.written} and {given.corrected}"
    if given.written.samefile(given.corrected):
        raise InputError(f"{both} are the same; give the copy as written, and then the corrected one")
    if given.written.is_dir() != given.corrected.is_dir():
        raise InputError(f"{both} must be two files or two folders")
    if Given(given.corrected, given.written).agrees_with_names:
        raise InputError(f"{both} are the wrong way round, by their names: the copy as written comes first")
    if not given.written.is_dir():
        if not (written and corrected):
            raise InputError(f"{both}: one is the lock file of an open document; give the document itself")
        return [(written[0], corrected)]
    # One folder may lie inside the other.
    if given.corrected.resolve().is_relative_to(given.written.resolve()):
        written = _outside(written, given.corrected)
    elif given.written.resolve().is_relative_to(given.corrected.resolve()):
        corrected = _outside(corrected, given.written)
    by_name = defaultdict(list)
    for file in corrected:
        by_name[_document(PurePath(file.name))].append(file)
    pairs = [(file, _same_suffix_first(file, by_name[_document(PurePath(file.name))])) for file in written]
    if not any(partners for _, partners in pairs):
        raise InputError(f"{both} have no files of the same name; rename them, or give each pair by itself")
    return pairs


def _outside(files: Iterable[File], folder: Path) -> list[File]:
    return [file for file in files if not file.path.resolve().is_relative_to(folder.resolve())]


def _same_suffix_first(written: File, partners: Iterable[File]) -> list[File]:
    return sorted(partners, key=lambda file: file.path.suffix.lower() != written.path.suffix.lower())


def _document(path: PurePath) -> tuple[str, ...]:
    """What the paths of all the copies of a document have in common."""
    parts = (" ".join(word for word in _words(part) if word not in _STAGES) for part in (*path.parent.parts, path.stem))
    return tuple(filter(None, parts))


def _times_corrected(path: Path) -> int:
    return _words(str(_full(path))).count(_CORRECTED)


def _full(path: Path) -> Path:
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", composed(name).casefold())
