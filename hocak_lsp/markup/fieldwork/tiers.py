"""An ELAN file's tiers and annotations, with the references between them followed.

Tiers form trees. An annotation either refers to one on the parent tier, and has that one's times, or has time slots of
its own, and then its parent is the annotation in which it starts.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hocak_lsp.markup.fieldwork.layout import time_in
from hocak_lsp.markup.fieldwork.tree import Node


@dataclass(eq=False, slots=True)
class Annotation:
    name: str
    value: Node
    text: str
    parent: str
    """The name of its parent annotation, if it has one."""
    previous: str
    times: tuple[int, int] | None
    is_controlled: bool


@dataclass(eq=False)
class Tier:
    name: str
    kind: str
    """The name of its linguistic type."""
    language: str
    speaker: str
    is_controlled: bool
    """Its values come from a controlled vocabulary."""
    annotations: list[Annotation]
    parent: "Tier | None" = None
    children: list["Tier"] = field(default_factory=list)

    @cached_property
    def texts(self) -> list[str]:
        return [annotation.text for annotation in self.annotations if annotation.text]

    @cached_property
    def has_single_words(self) -> bool:
        return 5 * sum(" " in text for text in self.texts) < len(self.texts)

    @cached_property
    def lineage(self) -> list["Tier"]:
        """Itself and its ancestors, up to the root."""
        tiers = [self]
        while parent := tiers[-1].parent:
            tiers.append(parent)
        return tiers

    @property
    def relatives(self) -> list["Tier"]:
        """Its children, parent and siblings."""
        above = [self.parent, *self.parent.children] if self.parent else []
        return [tier for tier in (*self.children, *above) if tier is not self]

    @cached_property
    def by_name(self) -> dict[str, Annotation]:
        return {annotation.name: annotation for annotation in self.annotations}

    @cached_property
    def by_parent(self) -> dict[str | Annotation, list[Annotation]]:
        """The annotations that subdivide each parent, in order. One with no parent is a group by itself."""
        groups: dict[str | Annotation, list[Annotation]] = {}
        for annotation in self.annotations:
            groups.setdefault(annotation.parent or annotation, []).append(annotation)
        return {parent: _in_order(group) for parent, group in groups.items()}

    def beside(self, relative: "Tier", group: Sequence[Annotation]) -> list[Annotation]:
        """Its annotations of the same speech as these of a relative, which have one parent."""
        if self.parent is relative:
            return [child for annotation in group for child in self.by_parent.get(annotation.name, ())]
        if self is relative.parent:
            return [self.by_name[group[0].parent]] if group[0].parent in self.by_name else []
        return self.by_parent.get(group[0].parent, [])


def read_tiers(root: Node) -> list[Tier]:
    slots = {slot.get("TIME_SLOT_ID", ""): time_in(slot, "TIME_VALUE") for slot in root.all("TIME_ORDER/TIME_SLOT")}
    kinds = root.all("LINGUISTIC_TYPE")
    controlled = {kind.get("LINGUISTIC_TYPE_ID") for kind in kinds if kind.get("CONTROLLED_VOCABULARY_REF")}
    tiers, children = [], dict[str, list[Tier]]()
    for node in root.all("TIER"):
        name, kind = node.get("TIER_ID", ""), node.get("LINGUISTIC_TYPE_REF", "")
        annotations = [
            _annotation(annotation, value, slots)
            for annotation in node.all("ANNOTATION/*")
            for value in annotation.all("ANNOTATION_VALUE")
        ]
        speaker = node.get("PARTICIPANT") or name.partition("@")[2]
        tiers.append(Tier(name, kind, node.get("LANG_REF", ""), speaker, kind in controlled, annotations))
        children.setdefault(node.get("PARENT_REF", ""), []).append(tiers[-1])
    # From the roots down, since a file may list a tier before its parent.
    reached = children.pop("", [])
    for parent in reached:
        parent.children = children.pop(parent.name, [])
        for tier in parent.children:
            _attach(tier, parent)
        reached += parent.children
    return tiers


def _annotation(node: Node, value: Node, slots: dict[str, int | None]) -> Annotation:
    times = None
    if (start := slots.get(node.get("TIME_SLOT_REF1", ""))) is not None:
        # Between two words of an utterance a slot may have no time. The next word then takes this one's.
        last = node.get("TIME_SLOT_REF2", "")
        end = slots[last] = slots.get(last) or start
        times = start, end
    name, parent, previous = (node.get(key, "") for key in ("ANNOTATION_ID", "ANNOTATION_REF", "PREVIOUS_ANNOTATION"))
    return Annotation(name, value, value.words(), parent, previous, times, "CVE_REF" in node.attrib)


def _attach(tier: Tier, parent: Tier) -> None:
    tier.parent = parent
    timed = sorted((above.times, above.name) for above in parent.annotations if above.times)
    for annotation in tier.annotations:
        if above := annotation.parent and parent.by_name.get(annotation.parent):
            annotation.times = above.times
        elif annotation.times and (after := bisect_right(timed, annotation.times[0], key=lambda each: each[0][0])):
            annotation.parent = timed[after - 1][1]


def _in_order(group: list[Annotation]) -> list[Annotation]:
    """Each names the one before it. Where they do not make a chain, the file's order stands."""
    following, chain, name = {annotation.previous: annotation for annotation in group}, [], ""
    while annotation := following.pop(name, None):
        chain.append(annotation)
        name = annotation.name
    return chain if len(chain) == len(group) else group
