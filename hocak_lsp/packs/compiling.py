"""From a pack's text tables to its pack.bin. It needs no corpus, and gives the same bytes for the same tables."""

import dataclasses
from collections.abc import Mapping

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.model.assembly import Assembler, Counts
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.numeric.arrays import Array, Texts, prefixed
from hocak_lsp.model.prediction import compile_prediction
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Speller
from hocak_lsp.packs.citing import format_uses, uses_by_title
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.glossary_compiling import compile_glossary
from hocak_lsp.packs.layout import NAME, RESTRICTED, SENSITIVE
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sensitive_meanings import is_sensitive
from hocak_lsp.packs.storage import Compiled
from hocak_lsp.packs.withholding import withhold

_BITS = {"name": NAME, "sensitive": SENSITIVE}


def compile_tables(tables: Mapping[str, str]) -> Compiled:
    facts = Facts(tables)
    measured = Measured.parse(tables, facts)
    # Tables of format 1 cite their sources by file name, and hover goes on showing it until they are built again.
    measured.titles |= {label: name for name, label in measured.file_names.items()}
    return compile_pack(facts, measured)


def compile_pack(facts: Facts, measured: Measured, common: int | None = None) -> Compiled:
    """With `common`, a long word list takes less room, and its rarer words are suggested less readily."""
    if not measured.words:
        raise InputError(f"there are no {facts.language.name} words to make a pack of")
    variants = Variants(facts.variants)
    measured, withheld = withhold(measured, variants)
    assembler = Assembler(facts.language, facts.confusions, measured.adjustments, variants)
    attested = {text: word.attestation for text, word in measured.words.items()}
    arrays = assembler.judged(
        assembler.unjudged(Counts(attested, measured.ngrams, _discreet(measured.induced)), common), measured.judges
    )
    speller = Speller(facts.language, arrays)
    arrays |= prefixed("prediction", compile_prediction(speller, measured.ngrams, variants))
    arrays |= compile_glossary(facts, measured, withheld, speller.morphology)
    lexicon = speller.lexicon
    texts = lexicon.words(np.arange(len(lexicon))).words()
    header = {
        "language": dataclasses.asdict(facts.language),
        "confusions": facts.confusions,
        "variants": facts.variants,
        "systems": facts.systems,
    }
    return Compiled(header, arrays | _citations(texts, measured, withheld, lexicon.groups))


def _discreet(induced: Induced | None) -> Induced | None:
    """The morphology's own meanings of stems are shown in inflected words, where a sensitive one never is."""
    if not induced:
        return None
    facts = (*induced.facts.items(), *induced.grammar.stems.items())
    unfit = {stem for stem, fact in facts if fact.meaning and is_sensitive(fact.meaning)}
    return induced.unglossed(unfit | induced.silent) if unfit else induced


def _citations(rows: list[str], measured: Measured, withheld: set[str], groups: Array) -> dict[str, Array]:
    words = [measured.words.get(text) for text in rows]
    cited = (uses_by_title(word.sources, measured.titles) if word else {} for word in words)
    texts = ["\t".join(format_uses({title: count}) for title, count in uses.items()) for uses in cited]
    own = [sum(_BITS.get(mark, 0) for mark in word.marks) if word else 0 for word in words]
    own = [bits | RESTRICTED * (text in withheld) for text, bits in zip(rows, own, strict=True)]
    # A word's marks are those of its variants too.
    marks = np.zeros(len(groups), np.uint8)
    np.bitwise_or.at(marks, groups[:-1], np.array(own, np.uint8))
    return {**Texts.compile("citations", texts), "marks": marks[groups]}
