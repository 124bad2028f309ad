"""Files and folders in; what each file says about the language out.

`listing` finds and names the files, and `formats` hands each to its reader: `plain` (prose and word lists), `tables`,
`toolbox`, `lift`, `elan` or `office` (Word and OpenDocument). The readers share `entries` (headwords and their marks),
`restriction` (what is not to be given out), `damage` (letters lost in saving) and `interlinear` (glossed words).
`tables` also has `cldf` and `languages`, for tables of several languages, and `toolbox` has `markers`.

A document as written gives no words, but only corrections: `pairing` finds its corrected copy, `alignment` the words
that changed, and `copies` checks the result. A document with tracked changes is both copies in one.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.copies import Background, compare_copies
from hocak_lsp.packs.sources.formats import read_file
from hocak_lsp.packs.sources.languages import Wanted
from hocak_lsp.packs.sources.listing import File, list_files, select
from hocak_lsp.packs.sources.pairing import Given, find_drafts
from hocak_lsp.packs.sources.reading import NotASourceError, Reading
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.packs.sources.sensitivity import Sensitivity
from hocak_lsp.text.orthography import composed

__all__ = ["Background", "Wanted", "read_sources"]


def read_sources(
    paths: Sequence[Path],
    exclude: Sequence[str] = (),
    weights: Mapping[str, float] = MappingProxyType({}),
    note: Callable[[str], None] = lambda message: None,
    *,
    sensitive_meanings: Iterable[str] = (),
    titles: Mapping[str, str] = MappingProxyType({}),
    tiers: Sequence[str] = (),
    writing_system: str = "",
    language: Wanted | None = None,
    corrected: Sequence[tuple[Path, Path]] = (),
    background: Background | None = None,
) -> list[Source]:
    """A source for each file, in the order of `paths` and, within a folder, of the names.

    `exclude`, `weights` and `titles` take glob patterns on names; of several that match, the last holds.
    `note` is told of each file that is skipped and each guess that is made.
    `sensitive_meanings` are the lines of data/sensitive-meanings.txt.
    `tiers` (glob patterns) chooses ELAN tiers, and `writing_system` the vernacular of a lexicon.
    `language` chooses among those of a table.
    `corrected` has pairs of files or of folders: as written, and corrected. `background` helps to compare them.
    """
    given = [Given(*pair) for pair in corrected]
    named = {path.resolve() for pair in given for path in pair}
    files = list_files([*paths, *(pair.corrected for pair in given), *(pair.written for pair in given)])
    drafts = find_drafts(files, given)
    left_out = {file for pattern in exclude for file in select(files, pattern)}
    weight_of: dict[File, float] = {}
    for pattern, weight in weights.items():
        if not 0 < weight < math.inf:
            raise InputError(f"the weight of {pattern} must be a number above 0, not {weight:g}")
        weight_of |= dict.fromkeys(select(files, pattern), weight)
    title_of = {file: title for pattern, title in titles.items() for file in select(files, pattern)}

    sensitivity = Sensitivity(sensitive_meanings)
    sources = {}
    for file in files:
        if file in left_out:
            continue
        source = Source(file.name, weight_of.get(file, 1.0), title=title_of.get(file, ""), folder=file.folder or "")
        source.file = composed("/".join(file.path.resolve().parts[-2:]))
        source.is_lexicon = file.path.suffix.lower() == ".lift"
        try:
            read_file(Reading(file.path, source, note, sensitivity, tiers, writing_system, language or Wanted()))
        except NotASourceError as error:
            if file.folder is None or file.path.resolve() in named:
                raise InputError(f"{file.path}: {error}") from None
            note(f"{file.path}: skipped: {error}")
        else:
            sources[file] = source
    return compare_copies(sources, drafts, background or Background(), note)
