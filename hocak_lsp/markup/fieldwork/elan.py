"""ELAN annotation files (EAF 2 and 3): each utterance of the transcription, with the words that repeat it."""

from collections.abc import Iterator, Sequence

from hocak_lsp.markup.fieldwork.layout import Field, Layout, Passage, clock
from hocak_lsp.markup.fieldwork.tiers import Annotation, Tier, read_tiers
from hocak_lsp.markup.fieldwork.transcription import choose, is_repeated_by
from hocak_lsp.markup.fieldwork.tree import Node
from hocak_lsp.markup.syntax import Selection


def layout(root: Node, selection: Selection) -> Layout:
    tiers = read_tiers(root)
    choice, rivals = choose(tiers, selection.tiers)
    # Where it is not known which tier is the transcription, nothing is changed, so all that may be are checked.
    chosen = [tier for tier in tiers if tier.name in choice.chosen or tier in rivals]
    passages: list[Passage] = []
    taken: set[Tier] = set()
    for tier in sorted(chosen, key=lambda tier: tier.has_single_words):
        if tier not in taken:
            copies = [other for other in tier.relatives if other not in taken and is_repeated_by(tier, other)]
            taken.update((tier, *copies))
            passages += _passages(tier, copies)
    others = [name for name in choice.others if name not in {tier.name for tier in taken}]
    return Layout(passages, choice._replace(others=others))


def _passages(tier: Tier, copies: Sequence[Tier]) -> Iterator[Passage]:
    # A copy on the parent tier or beside this one belongs to all that shares a parent annotation.
    by_parent = tier.has_single_words or any(other.parent is not tier for other in copies)
    for group in tier.by_parent.values() if by_parent else ([annotation] for annotation in tier.annotations):
        repeated = [[_field(other, copy) for copy in other.beside(tier, group)] for other in copies]
        fields = [_field(tier, annotation) for annotation in group]
        yield Passage(fields, repeated, any(repeated) or (tier.has_single_words and tier.parent is not None))


def _field(tier: Tier, annotation: Annotation) -> Field:
    place = f"tier {tier.name}" + (f" at {clock(annotation.times[0])}" if annotation.times else "")
    return Field.of(annotation.value, place, locked=tier.is_controlled or annotation.is_controlled)
