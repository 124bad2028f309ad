"""Restricted words: which others go with them, and taking the meanings of them all out of a pack."""

from dataclasses import replace

from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.model.morphology.cuts import Sample, possible_stems
from hocak_lsp.model.morphology.grammar import Fact
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.measured import Measured


def withhold(measured: Measured, variants: Variants) -> tuple[Measured, set[str]]:
    """The pack without their meanings, and the restricted words with their variants and attested inflections."""
    marked = [text for text, word in measured.words.items() if "restricted" in word.marks]
    if not marked:
        return measured, set()
    withheld = _with_variants(set(marked), variants)
    induced = measured.induced
    if induced:
        withheld = _with_variants(withheld | _inflections(induced, measured, withheld), variants)
        headwords = (Sample(text, "", Fact()) for text in sorted(withheld))
        induced = induced.unglossed(possible_stems(induced.grammar, headwords))
    silent = {text: replace(measured.words[text], meaning="") for text in withheld & measured.words.keys()}
    senses = measured.senses and [left for sense in measured.senses if (left := sense.without(withheld))]
    return replace(measured, words=measured.words | silent, induced=induced, senses=senses), withheld


def _with_variants(words: set[str], variants: Variants) -> set[str]:
    return words.union(*map(variants.others, words))


def _inflections(induced: Induced, measured: Measured, stems: set[str]) -> set[str]:
    """A word that a dictionary gives openly, with a meaning of its own, only looks like one."""
    defined = {sense.word for sense in measured.senses or () if not sense.uses}
    words = measured.words.items()
    others = [text for text, word in words if not ((word.meaning or text in defined) and "listed" in word.marks)]
    return Morphology(induced.compile()).inflections_of(stems, others)
