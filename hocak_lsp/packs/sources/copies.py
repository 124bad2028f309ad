"""Turns each copy as written into corrections on its corrected copy, once it has seen that the two belong together.

Two copies correspond if much of the shorter is in the other. They are the wrong way round if the changes mostly lead
from a commoner spelling to a rarer one, by the pack, the other sources and the words that both copies have.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hocak_lsp.errors import InputError
from hocak_lsp.packs.ledger import Part, Share, digest, name_tag
from hocak_lsp.packs.sources.alignment import Words, align
from hocak_lsp.packs.sources.listing import File
from hocak_lsp.packs.sources.pairing import Draft, Given
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.text.orthography import Orthography

_LEAST_SHARED = 1 / 3
"""Unrelated texts share under a fifth unless they follow one formula, and heavily edited copies over two thirds."""
_BACKWARDS = 3
"""It takes so many changes to a rarer spelling, and so many for each change to a commoner one, to be sure."""


@dataclass(frozen=True)
class Background:
    """What the pack that is being extended knows."""

    orthography: Orthography = field(default_factory=Orthography)
    weights: Mapping[str, float] = field(default_factory=dict)
    shares: Sequence[Share] = ()
    orthography_of: Callable[[Sequence[Source]], Orthography] | None = None
    """What `orthography` becomes once it has the letters of the sources."""


def compare_copies(
    sources: Mapping[File, Source], drafts: Sequence[Draft], background: Background, note: Callable[[str], None]
) -> list[Source]:
    """The sources to learn from, among which no copy as written has any words."""
    if not (drafts or any(source.tracked for source in sources.values())):
        return list(sources.values())
    if background.orthography_of:
        drafted = {draft.file for draft in drafts}
        correct = [source for file, source in sources.items() if file not in drafted]
        background = replace(background, orthography=background.orthography_of(correct))
    words = {file: _words(source, background.orthography) for file, source in sources.items()}
    # A table of corrections is no document, though it may lie among them.
    tables = {file for file, source in sources.items() if source.corrections and not len(words[file])}
    written = {draft.file for draft in drafts} & sources.keys() - tables
    learned = {file for file in written if _was_learned(sources[file], words[file], background.shares)}
    pairs = {}
    for draft in (draft for draft in drafts if draft.file in written):
        if partner := next((file for file in draft.partners if file in sources), None):
            pairs[draft.file] = partner, draft.given
        else:
            note(f"{draft.file.path}: skipped: it is a copy as written, and no corrected copy of it was read")

    usage: Counter[str] = Counter(background.weights)
    for file in learned:
        usage.subtract(words[file].keys)
    usage = +usage
    for file in words.keys() - written - {partner for partner, _ in pairs.values()}:
        usage.update(words[file].keys)
    for file, (partner, _) in pairs.items():
        usage.update(Counter(words[file].keys) & Counter(words[partner].keys))
    known = set(usage).union(*(words[partner].keys for partner, _ in pairs.values()))

    changes: defaultdict[Given, set[tuple[str, str]]] = defaultdict(set)
    for file, (partner, given) in pairs.items():
        found, both = align(words[file], words[partner], known.__contains__), Given(file.path, partner.path)
        if found.shared < _LEAST_SHARED:
            _tell_unrelated(both, found.shared, given, note)
            continue
        _check_direction(both, found.changes, usage, given, note)
        if given:
            changes[given] |= found.changes
        sources[partner].corrections += found.corrections
        note(f"{file.path}: read as written, against {partner.path}; corrections: {len(found.corrections):,}")
    for given in dict.fromkeys(draft.given for draft in drafts if draft.given and draft.given.written.is_dir()):
        if given not in changes:
            raise InputError(f"{given.written} and {given.corrected} have no two copies of one text")
        _check_direction(given, changes[given], usage, given, note)

    # Beside a copy as written, its tracked changes would give the same corrections again.
    compared = written | {partner for partner, _ in pairs.values()}
    for file, source in sources.items():
        if source.tracked and file not in compared:
            before, after = (Words(lines, background.orthography) for lines in source.tracked)
            read = _tracked_corrections(before, after, words[file], known, background.orthography)
            source.corrections += read
            note(f"{file.path}: read with its tracked changes accepted; corrections: {len(read):,}")
        source.tracked = None

    # An empty source replaces its earlier self, and so takes the misspellings out of the pack.
    emptied = [Source(source.name, file=source.file) for file, source in sources.items() if file in learned]
    return [source for file, source in sources.items() if file not in written] + emptied


def _words(source: Source, orthography: Orthography) -> Words:
    """A spelling test is a word list. Nothing restricted goes into the corrections."""
    return Words([*source.sentences, *(e.headword for e in source.entries if not e.restricted)], orthography)


def _tracked_corrections(
    before: Words, after: Words, kept: Words, known: set[str], orthography: Orthography
) -> list[tuple[str, str]]:
    """Only of words that the source has `kept`, and so none that is restricted, nor any in a column of meanings."""
    keys = set(kept.keys)
    found = align(before, after, known.__contains__).corrections
    return [(written, meant) for written, meant in found if keys.issuperset(orthography.keys(meant.split()))]


def _was_learned(source: Source, words: Words, shares: Iterable[Share]) -> bool:
    """Whether an earlier build took this copy for correct text."""
    tag = name_tag(source.file)
    if not (namesakes := [share for share in shares if share.file == tag and share.words]):
        return False
    share = Share(tag, "", words=dict.fromkeys(map(digest, set(words.keys)), Part()))
    return any(earlier.is_revised_by(share) for earlier in namesakes)


def _tell_unrelated(both: Given, shared: float, given: Given | None, note: Callable[[str], None]) -> None:
    """One stray file among a class's essays does not stop the build."""
    message = f"{both.written} and {both.corrected} are not copies of one text: {shared:.0%} of the shorter corresponds"
    if given and not given.written.is_dir():
        raise InputError(message)
    note(f"{message}. The first is skipped" + ("" if given else "; if it is correct text, give it another name"))


def _check_direction(
    both: Given,
    changes: set[tuple[str, str]],
    usage: Counter[str],
    given: Given | None,
    note: Callable[[str], None],
) -> None:
    backward = sorted((pair for pair in changes if usage[pair[0]] > usage[pair[1]]), key=lambda p: (-usage[p[0]], p))
    forward = sum(usage[written] < usage[meant] for written, meant in changes)
    if len(backward) < _BACKWARDS * max(1, forward):
        return
    examples = ", ".join(f"{written} → {meant}" for written, meant in backward[:_BACKWARDS])
    message = (
        f"{both.written} and {both.corrected} look the wrong way round: known words become rarer ones ({examples})"
    )
    # A school may really spell otherwise than the pack does.
    if not (given and given.agrees_with_names):
        raise InputError(
            f"{message}. The copy as written comes first. If they are right as they are, "
            "give them with --corrected, and have the word 'corrected' in the second name"
        )
    note(message)
