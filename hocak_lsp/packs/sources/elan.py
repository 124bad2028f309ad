"""ELAN annotation files (EAF): the transcription tiers, as sentences."""

from hocak_lsp.markup.fieldwork.layout import listed
from hocak_lsp.markup.fieldwork.tiers import Tier, read_tiers
from hocak_lsp.markup.fieldwork.transcription import choose
from hocak_lsp.packs.sources.interlinear import without_bound_pieces
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.xml_tree import parsed

_SKIPPED = "%ignore%"
"""SayMore's value for a stretch that is not to be transcribed."""


def read_elan(reading: Reading, text: str) -> None:
    with parsed(reading, text, "elan") as root:
        tiers = read_tiers(root)
        choice, _ = choose(tiers, reading.tiers)
    if choice.others or choice.doubt:
        doubt = choice.doubt and f"; {choice.doubt}, so choose with --tier"
        reading.note(f"reading the tiers {listed(choice.chosen)}, and not {listed(choice.others)}{doubt}")
    for tier in tiers:
        if tier.name in choice.chosen:
            _read_tier(reading, tier)


def _read_tier(reading: Reading, tier: Tier) -> None:
    groups = tier.by_parent.values() if tier.has_single_words else ([each] for each in tier.annotations)
    sentences = [" ".join(each.text for each in group if each.text != _SKIPPED) for group in groups]
    for sentence in without_bound_pieces(sentences):
        reading.add_example(sentence)
