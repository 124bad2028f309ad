"""Tells a review of text in an older spelling from a list of people's errors, and finds which spelling it is about.

Radin's c for š is no mistake that a learner makes. So such a review teaches `convert` that system, and teaches the
checker no error. The system is the one under which its pairs align most cheaply, where plain text is one more.
"""

from collections.abc import Callable, Collection, Sequence

from hocak_lsp.model.errors.confusions import HABITUAL_MARK, SLIP, Reviewed, digraphs, general_slips
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.model.systems import PLAIN_TEXT, System
from hocak_lsp.model.writer import Pair, Rules
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.text.orthography import composed

_SAMPLE = 200
_AS_GOOD, _OWN_HABITS = 4.0, 1.2
"""Pairs are for each system that fits nearly as well as the best: within these nats, and this factor for quirks."""
_UNALIGNED = 50.0
"""The most that one pair counts against a system."""


def sort_reviews(
    sources: Sequence[Source], facts: Facts, restricted: Collection[str], progress: Callable[[str], None]
) -> tuple[list[Reviewed], set[Pair]]:
    """The pairs that are for `convert`; and those, as keys, from which the checker is not to learn."""
    key, letters = facts.language.orthography.key, {*facts.language.alphabet, " "}
    reviewed: list[Reviewed] = []
    older: set[Pair] = set()
    for source in filter(_is_review, sources):
        given = (
            (composed(written), " ".join(map(facts.language.orthography.trimmed, key(meant).split())))
            for written, meant in source.corrections
        )
        pairs = [
            (written, meant)
            for written, meant in dict.fromkeys(given)
            if meant and max(len(written), len(meant)) <= LONGEST_WORD and letters.issuperset(meant)
            if not any(word in restricted for word in meant.split())
        ]
        fitting = _systems(pairs, facts) if pairs else [PLAIN_TEXT]
        if fitting[0] != PLAIN_TEXT:
            older.update((key(written), key(meant)) for written, meant in source.corrections)
        if systems := [name for name in fitting if name != PLAIN_TEXT]:
            reviewed += (Reviewed.of(meant, written, systems) for written, meant in pairs)
            progress(f"{source.name}: reviewed words for `convert --from {' or '.join(systems)}`: {len(pairs):,}")
    return reviewed, older


def _is_review(source: Source) -> bool:
    """Only the table that `convert --report` prints lists the very words that it gives as corrections."""
    listed = {entry.headword for entry in source.entries if not entry.meaning}
    return bool(source.corrections) and all(meant in listed for _, meant in source.corrections)


def _systems(pairs: Sequence[Pair], facts: Facts) -> list[str]:
    """Those that fit, the best first."""
    omissions = [slip._replace(cost=HABITUAL_MARK) for slip in general_slips(facts.language) if slip.cost <= SLIP]
    tables = {PLAIN_TEXT: System((), omissions + digraphs(facts.confusions))}
    tables |= {name: System(rules, confusions) for name, (rules, confusions) in facts.systems.items() if confusions}
    costs = {}
    for name, table in tables.items():
        rules = Rules(table, facts.language)
        ways = rules.ways()
        costs[name] = sum(
            min(rules.align(ways, *pair).cost, _UNALIGNED) for pair in pairs[:: len(pairs) // _SAMPLE + 1]
        )
    return [
        name
        for name in sorted(costs, key=costs.__getitem__)
        if costs[name] <= _OWN_HABITS * min(costs.values()) + _AS_GOOD
    ]
