"""Measures what a pack's corrections gain, by cross-validation.

The corrections are dealt into parts by the word meant. Each part is scored by an error model that has learned from the
others, and by one that has learned from none. The score is Bayes' rule alone, since the judges learn from all parts.
"""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from hocak_lsp.model.assembly import Assembler
from hocak_lsp.model.errors.channel import Channel
from hocak_lsp.model.numeric.arrays import best_few
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.search.candidates import THOROUGH, corrections
from hocak_lsp.packs.measured import Measured
from hocak_lsp.training.edit_learning import Pairs, channel_after
from hocak_lsp.training.tally import speller_without

_PARTS = 3
_FEWEST, _MOST = 20, 3_000
"""Corrections to score. Fewer tell nothing, and more tell no more."""


class Gain(NamedTuple):
    pairs: int
    before: float
    after: float
    """These two are the shares whose likeliest fix is the word meant."""


def cross_validate(assembler: Assembler, pack: Measured, slips: Pairs, pairs: Sequence[tuple[str, str]]) -> Gain | None:
    """`slips` are learned from either way."""
    scored = [(typed, meant) for typed, meant in pairs if 0 < len(typed) <= LONGEST_WORD and " " not in typed]
    scored = scored[:: len(scored) // _MOST + 1]
    # A word that only the corrected copy has would be new in the next text.
    meant = {word for _, word in pairs}
    words = {text: word for text, word in pack.words.items() if word.weight > (text in meant) or "listed" in word.marks}
    if len(scored) < _FEWEST or not words:
        return None
    prior, usual = speller_without(assembler, pack, words, {}).prior, assembler.variants.usual

    def right(channel: Channel, some: Sequence[tuple[str, str]]) -> int:
        found = corrections(prior, channel, Batch.of([typed for typed, _ in some]), THOROUGH)
        best = best_few(found.word, 500 - found.bayes(), 1)
        fixes = zip(found.word[best].tolist(), found.meant.words.take(best).words(), strict=True)
        return sum(usual(fix) == usual(some[n][1]) for n, fix in fixes)

    before, after = right(channel_after(assembler, words, slips), scored), 0
    for part in range(_PARTS):
        others = {pair: 1.0 for pair in pairs if _part(pair) != part}
        if held_out := [pair for pair in scored if _part(pair) == part]:
            after += right(channel_after(assembler, words, {**slips, **others}), held_out)
    return Gain(len(scored), before / len(scored), after / len(scored))


def _part(pair: tuple[str, str]) -> int:
    return crc32(pair[1].encode()) % _PARTS
