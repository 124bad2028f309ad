"""Sets of spellings as a dictionary's rules, each from a rarer spelling to the one to keep.

Endings are ruled on first, then stems and bare words, then the rest. Each round starts from what the rounds before
make of its words, so no rule undoes or repeats another. No rule relies on a doubtful one.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.preferences.kinds import HYPHEN
from hocak_lsp.checking.variation.records import Spelled, VariantSet


class Proposal(NamedTuple):
    old: str
    new: str
    """These two are in the pack's own spelling system. An ending has its hyphen."""
    replaced: Spelled
    among: VariantSet


def propose_rules(checker: Checker, found: Sequence[VariantSet]) -> list[Proposal]:
    """Those that the checker's dictionaries lack, and that go against none of theirs."""
    style, keys = checker.style, checker.orthography.keys
    flagged, wanted = set(keys([*style.preferred, *style.forbidden])), set(keys([*style.preferred.values()]))
    wanted.update(checker.house.written)
    proposals: list[Proposal] = []
    for some in _rounds(checker, found):
        rules = {**style.preferred, **{p.old: p.new for p in proposals if not p.among.is_doubtful}}
        house = checker.with_style(replace(style, preferred=rules)).house
        ruled = house.preferred_keys(s.key for each in some if each.kind != "ending" for s in each.spellings)
        for each in some:
            kept, *others = (HYPHEN * (each.kind == "ending") + spelled.key for spelled in each.spellings)
            new = ruled.get(kept, kept)
            for old, spelled in zip(others, each.spellings[1:], strict=True):
                if new and ruled.get(old, old) != new and flagged.isdisjoint((old, new)) and old not in wanted:
                    proposals.append(Proposal(old, new, spelled, each))
                    flagged.add(old)
                    wanted.add(new)
    return proposals


def _rounds(checker: Checker, found: Sequence[VariantSet]) -> list[list[VariantSet]]:
    rounds: list[list[VariantSet]] = [[], [], []]
    for each, base in zip(found, checker.model.bases([each.spellings[0].key for each in found]), strict=True):
        is_bare = each.kind == "stem" or base == each.spellings[0].key
        rounds[0 if each.kind == "ending" else 1 if is_bare else 2].append(each)
    return rounds
