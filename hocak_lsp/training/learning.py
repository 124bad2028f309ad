"""The part of a build that is about errors: it learns their costs, trains the judges, and finds the sources' typos."""

from collections.abc import Callable

from hocak_lsp.model.assembly import Assembler
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured, Typo
from hocak_lsp.training.edit_learning import learn_adjustments
from hocak_lsp.training.gathering import Evidence
from hocak_lsp.training.judges import train_judges
from hocak_lsp.training.misspelling import Misspeller
from hocak_lsp.training.near_duplicates import likely_slips
from hocak_lsp.training.reviews import sort_reviews
from hocak_lsp.training.tally import Tally, drawn_fold, speller_without
from hocak_lsp.training.validation import cross_validate

_TO_TRAIN, _TO_RETRAIN = 3_000, 30_000
"""Words of running text. With fewer, a new pack goes by Bayes' rule alone, and an extended one keeps its judges."""
_TYPO, _RARE = 3.0, 2
"""A word in so few contexts is left out if, held out, it would be flagged by this much (see `THRESHOLDS`)."""


def learn(
    measured: Measured,
    facts: Facts,
    evidence: Evidence,
    tally: Tally,
    trusted: set[str],
    progress: Callable[[str], None],
) -> dict[str, Typo]:
    """Adds the edit costs and judges, and takes out the likely typos, which it gives."""
    words = {text: word.attestation for text, word in measured.words.items()}
    rare = {text for text, word in words.items() if word.weight <= _RARE and not word.listed} - trusted
    progress("learning errors")
    reviewed, older = sort_reviews(tally.sources, facts, evidence.restricted | evidence.phrased, progress)
    variants, corrections = Variants(facts.variants), {pair: 1.0 for pair in evidence.corrections if pair not in older}
    assembler = Assembler(facts.language, facts.confusions, measured.adjustments, variants)
    slips = likely_slips(assembler, words, sorted(rare))
    if gain := cross_validate(assembler, measured, slips, list(corrections)):
        progress(
            f"of {gain.pairs:,} corrections, each held out in turn, the likeliest fix is right for {gain.after:.0%}; "
            f"with no corrections to learn from, it is for {gain.before:.0%}"
        )
    learned = learn_adjustments(assembler.slip_costs(words), {**slips, **corrections})
    measured.adjustments = [*measured.adjustments, *learned, *reviewed]

    assembler = Assembler(facts.language, facts.confusions, measured.adjustments, variants)
    misspell = Misspeller(assembler.slip_costs(words), facts.confusions, seed=0)
    suspicion: dict[str, tuple[float, str]] = {}
    trained = measured.judges.detector.trained
    if evidence.running >= (_TO_RETRAIN if trained else _TO_TRAIN):
        measured.judges, suspicion = train_judges(tally.folds(assembler, measured, progress), misspell, variants)
    elif trained:
        suspicion = _suspicion(assembler, measured, sorted(rare))
    elif sum(bool(entry.frequency) for _, entry in evidence.entries) >= _TO_TRAIN:
        progress("training the judges")
        measured.judges = train_judges([drawn_fold(assembler, measured)], misspell, variants).judges
    typos = {
        text: Typo(rival if rival != text else "", measured.words.pop(text).sources)
        for text, (odds, rival) in sorted(suspicion.items(), key=lambda item: -item[1][0])
        if odds > _TYPO and text in rare
    }
    if typos and measured.induced:
        measured.induced = measured.induced.without(typos)
    return typos


def _suspicion(assembler: Assembler, measured: Measured, words: list[str]) -> dict[str, tuple[float, str]]:
    """What the judges make of these words when the rest of the pack is all that they know."""
    if not words:
        return {}
    held_out = set(words)
    speller = speller_without(assembler, measured, {t: w for t, w in measured.words.items() if t not in held_out}, {})
    verdicts, rivals = speller.with_judges(measured.judges).examine(Batch.of(words))
    return dict(zip(words, zip(verdicts["odds"].tolist(), rivals.words(), strict=True), strict=True))
