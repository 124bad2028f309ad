"""Compiles counts into a Speller's arrays, for a whole pack or for one fold of its training."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.confusions import SLIP, Adjustment, Confusion, Reviewed
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.numeric.arrays import Array, Arrays, coarse, prefixed
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.model.prior.context import compile_context
from hocak_lsp.model.prior.letters import compile_letters
from hocak_lsp.model.prior.lexicon import COST, LISTED, Attestation, compile_lexicon
from hocak_lsp.model.prior.sounds import Sounds
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.speller import Judges, Speller
from hocak_lsp.model.writer import compile_reviews
from hocak_lsp.text.orthography import unmarked

_ORDER, _CASUAL_ORDER = 9, 4
"""At most. Higher orders predict held-out words no better."""
_MOST_WORDS = 150_000
"""A letter model of this size learns no more from further words."""
_MOST_STATES = 2**16 - 1
"""So that a state takes two bytes, and the tables stay in the processor's cache."""
_MOST_FORESEEN = 10_000
"""Words whose plain spellings are judged beforehand. A learner's text is mostly these, and then needs no search."""
_NEVER_FLAGGED = -5.0
"""Log odds of an error so low that no context and no strictness makes up for them."""


class Counts(NamedTuple):
    words: Mapping[str, Attestation]
    ngrams: Mapping[tuple[str, ...], float]
    induced: Induced | None


class Assembler:
    def __init__(
        self, language: Language, confusions: Sequence[Confusion], adjustments: Sequence[Adjustment], variants: Variants
    ) -> None:
        self.language, self.confusions, self.variants = language, confusions, variants
        self.adjustments = [row for row in adjustments if not isinstance(row, Reviewed)]
        self._reviewed = [row for row in adjustments if isinstance(row, Reviewed)]

    def edit_costs(self, words: Iterable[str]) -> EditCosts:
        return EditCosts(self.language, self.confusions, self.adjustments, words)

    def slip_costs(self, words: Iterable[str]) -> EditCosts:
        """Without the ways of writing (ş or sh for š), which are cheap for being obvious and not for being common."""
        slips = [confusion for confusion in self.confusions if confusion.cost >= SLIP and len(confusion.typed) < 2]
        return EditCosts(self.language, slips, self.adjustments, words)

    def unjudged(self, counts: Counts, common: int | None = None) -> dict[str, Array]:
        """All but the judges and their verdicts."""
        language, words = self.language, sorted(counts.words)[:: len(counts.words) // _MOST_WORDS + 1]
        edits = self.edit_costs(words)
        alphabet = edits.alphabet
        text = "\n".join(words)
        casual = sorted({*words, *unmarked(text).split(), *language.bare(text).split()})
        states = _MOST_STATES if common is None else common // 2
        sounds = Sounds(language, edits.keys)
        return {
            **prefixed("channel", edits.compile()),
            **prefixed("lexicon", compile_lexicon(counts.words, self.variants, sounds, common)),
            **prefixed("letters", compile_letters(alphabet, Batch.of(words), _ORDER, states)),
            **prefixed("casual", compile_letters(alphabet, Batch.of(casual), _CASUAL_ORDER, states)),
            **prefixed("context", compile_context(counts.ngrams)),
            **prefixed("morphology", counts.induced.compile() if counts.induced else {}),
            **compile_reviews(self._reviewed, counts.words),
        }

    def judged(self, arrays: Arrays, judges: Judges) -> dict[str, Array]:
        """With the judges, and their verdict on every known word, and on the commonest as learners type them."""
        whole = {**arrays, **judges.stored()}
        speller = Speller(self.language, whole)
        foreseen = _as_learners_type(speller)
        verdicts, rivals = speller.examine(speller.lexicon.words(np.arange(len(speller.lexicon))) + foreseen)
        # A dictionary's word is right unless its neighbours say otherwise.
        listed = speller.lexicon.traits[:-1, LISTED].nonzero()[0]
        verdicts["odds"][listed] = np.minimum(verdicts["odds"][listed], 0)
        # The correction of a word that is never flagged is never asked for.
        doubted = verdicts["odds"] > _NEVER_FLAGGED
        for name in ("certainty", "correction_class", "correction_hash"):
            verdicts[name][~doubted] = 0
        for name in ("odds", "log_probability", "certainty"):
            verdicts[name] = coarse(verdicts[name])
        kept = Batch(rivals.points[doubted.repeat(rivals.lengths)], rivals.lengths * doubted)
        whole |= prefixed("rivals", kept.stored()) | prefixed("foreseen", KeyTable.compile(foreseen.hashes))
        return whole | {"verdicts": verdicts.view(np.uint8)}


def _as_learners_type(speller: Speller) -> Batch:
    """The commonest words with no diacritics, and with no length either, where that is not a known word."""
    lexicon = speller.lexicon
    common = lexicon.traits[:-1, COST].argsort(kind="stable")[:_MOST_FORESEEN]
    text = "\n".join(lexicon.words(common).words())
    typed = Batch.of(sorted({*unmarked(text).split(), *speller.language.bare(text).split()}))
    typed = typed.take((lexicon.find(typed.hashes) < 0).nonzero()[0])
    return typed.take(KeyTable.order(typed.hashes))
