"""ELAN annotation files (EAF): the transcription tiers, as sentences.

A transcriber may cut clitics and affixes off their words: wąąk =ra, or wąąk=ra. Such a piece is no word, and whether it
is spelled as one with its host cannot be told. So only the host is kept.
"""

import re

from hocak_lsp.markup.fieldwork.layout import BOUND_PIECE, listed
from hocak_lsp.markup.fieldwork.tiers import Tier, read_tiers
from hocak_lsp.markup.fieldwork.transcription import choose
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
    # A hyphen inside a word may be the spelling's own, unless the tier shows that it is cut up.
    is_cut_up = any("=" in sentence or BOUND_PIECE.search(sentence) for sentence in sentences)
    for sentence in sentences:
        reading.add_example(hosts(sentence) if is_cut_up else sentence)


def hosts(sentence: str) -> str:
    """Without its bound pieces. Of those that are written together, the longest is taken for the host."""
    star, words = "*" * sentence.startswith("*"), BOUND_PIECE.sub("", sentence).split()
    kept = (max(re.split("[-=]+", word), key=len) for word in words)
    return star + " ".join(kept).removeprefix(star)
