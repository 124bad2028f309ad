"""Builds a pack from sources: gather the evidence, count it, induce the stems, learn the errors, train the judges.

What is measured is written as text tables and compiled from that text, so a pack is always what its tables say. Nothing
is written until all is ready.

`origin` says what a build starts from, `revising` replaces the sources that the pack has had before, `withholding`
takes out restricted meanings, and `destination` sees that no one's work is lost.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.model.assembly import Assembler
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.citing import citation
from hocak_lsp.packs.compiling import compile_tables
from hocak_lsp.packs.destination import Destination
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import STEMS, WORDS
from hocak_lsp.packs.ledger import Ledger, Share
from hocak_lsp.packs.measured import Measured, Typo
from hocak_lsp.packs.pack import ENGLISH, Pack
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.packs.withholding import withhold
from hocak_lsp.training.corpus import FOREIGN
from hocak_lsp.training.edit_learning import learn_adjustments, stray_spellings
from hocak_lsp.training.gathering import Evidence, find_alphabet, gather
from hocak_lsp.training.induction import induce
from hocak_lsp.training.judges import train_judges
from hocak_lsp.training.revising import Revision
from hocak_lsp.training.shares import claim_rows, count_shares, disclaim, disclaim_meanings
from hocak_lsp.training.tally import Tally, count_ngrams, drawn_fold, speller_without

PAIRS = 2
"""Sentences can be pieced together from longer runs of words, so those are kept only if asked for."""
_TO_TRAIN, _TO_RETRAIN = 3_000, 30_000
"""Words of running text. With fewer, a new pack goes by Bayes' rule alone, and an extended one keeps its judges."""
_TYPO, _RARE = 3.0, 2
"""A word in so few contexts is left out if, held out, it would be flagged by this much (see `THRESHOLDS`)."""


class Report(NamedTuple):
    words: int
    running_words: int
    foreign: int
    coverage: float | None
    """The share of held-out running text that the rest attests."""
    typos: dict[str, tuple[str, str]]
    """The words left out as likely typos, the worst first, each with a likelier word and the files that have it."""
    restricted: int
    """How many of the words are restricted, or forms of one that is."""
    copy: Path | None
    """Where the old pack was kept, if it had something that the new one lacks."""


def build(
    sources: Sequence[Source],
    out: Path,
    facts: Facts,
    base: Measured,
    order: int = PAIRS,
    progress: Callable[[str], None] = lambda step: None,
    *,
    more_letters: bool = False,
) -> Report:
    """Writes the pack of `base` and the sources together. `order` is the length of the longest n-grams kept.

    An alphabet that is empty, or came from sources and was not edited, gains their letters. `more_letters` forces it.
    """
    destination = Destination(out)
    letters = (destination.ledger if destination.is_at(facts.folder) else base.ledger).letters
    known = facts.language.alphabet
    if more_letters or set(known) in (set(), set(letters)):
        found = find_alphabet(facts.language, sources)
        # A letter that was found before and is not there now was taken out on purpose.
        if new := set(found).difference(known, letters if known else ""):
            facts = facts.setting("alphabet", known + "".join(sorted(new)))
        letters = "".join(sorted({*letters, *found}))

    progress("counting words")
    english = None if facts.language.code == "en" else Pack.open(ENGLISH).speller.lexicon
    evidence = gather(facts.language, sources, english)
    counted = count_ngrams(sources, evidence.corpus, order)
    shares = count_shares(sources, evidence, counted, order)
    revision = Revision(base, sources, shares)
    tally = Tally(sources, [share.label for share in shares], evidence, revision.base, order)
    measured = replace(revision.base, words=tally.words(evidence.corpus))
    if not measured.words or (sources and not evidence.entries and evidence.corpus.words.max() <= FOREIGN):
        raise InputError(f"the sources have no {facts.language.name} words")
    trusted = revision.amend_words(measured.words) | revision.base.words.keys()
    typos = _learn(measured, facts, evidence, tally, trusted, progress) if sources else {}

    ngrams = revision.amend_ngrams(tally.with_base(counted))
    measured.ngrams = {ngram: weight for ngram, weight in ngrams.items() if typos.keys().isdisjoint(ngram)}
    measured.typos = {text: typo for text, typo in (measured.typos | typos).items() if text not in measured.words}
    longer = [ngram for ngram in revision.base.ngrams if len(ngram) > order]
    glossed, (measured, withheld) = measured, withhold(measured, Variants(facts.variants))
    disclaim(shares, typos, ngrams.keys() - measured.ngrams.keys())
    disclaim(revision.kept, (), longer)
    disclaim_meanings([*revision.kept, *shares], withheld)
    claim_rows(shares, sources, evidence, revision.base, measured)
    measured.titles = _cited_titles(measured, shares)

    progress("compiling")
    tables = {**facts.tables, **measured.tables()}
    compiled = compile_tables(tables)
    unglossed = _meanings(glossed) != _meanings(measured) and not destination.edited.isdisjoint((WORDS, STEMS))
    loses = destination.is_at(base.folder) and bool(longer or revision.dropped or revision.shrunk or unglossed)
    labels = {share.label for share in shares}
    unrecorded = {tag: label for tag, label in base.ledger.unrecorded.items() if label not in labels}
    ledger = Ledger([*revision.kept, *shares], {}, letters, unrecorded)
    copy = destination.write(facts, base, tables, ledger, compiled, loses)

    for message in _changes(base, revision, bool(sources), order if longer else 0):
        progress(message)
    files = {share.label: source.name for source, share in zip(sources, shares, strict=True)}
    shown = {text: (typo.likelier, citation(typo.sources, files)) for text, typo in typos.items()}
    restricted = len(withheld & measured.words.keys())
    return Report(len(measured.words), _running(evidence), evidence.foreign, tally.coverage(), shown, restricted, copy)


def _learn(
    measured: Measured,
    facts: Facts,
    evidence: Evidence,
    tally: Tally,
    trusted: set[str],
    progress: Callable[[str], None],
) -> dict[str, Typo]:
    """Adds the stems, edit costs and judges, and takes out the likely typos, which it gives."""
    weights = {text: word.weight for text, word in measured.words.items()}
    variants = Variants(facts.variants)
    if facts.grammar:
        progress("finding stems")
        entries = [entry for _, entry in evidence.entries]
        measured.induced = induce(facts.grammar, weights, entries, evidence.glossed, measured.induced)
    progress("learning errors")
    costs = EditCosts(facts.language, facts.confusions, measured.adjustments)
    learned = learn_adjustments(costs, evidence.corrections + stray_spellings(weights, costs, variants))
    measured.adjustments = measured.adjustments + learned

    assembler = Assembler(facts.language, facts.confusions, measured.adjustments, variants)
    rare = {text for text, word in measured.words.items() if word.weight <= _RARE and "listed" not in word.marks}
    rare -= trusted
    suspicion: dict[str, tuple[float, str]] = {}
    trained = measured.judges.detector.trained
    if _running(evidence) >= (_TO_RETRAIN if trained else _TO_TRAIN):
        measured.judges, suspicion = train_judges(
            tally.folds(assembler, measured, progress), facts.confusions, variants
        )
    elif trained:
        suspicion = _suspicion(assembler, measured, sorted(rare))
    elif sum(bool(entry.frequency) for _, entry in evidence.entries) >= _TO_TRAIN:
        progress("training the judges")
        measured.judges = train_judges([drawn_fold(assembler, measured)], facts.confusions, variants).judges
    typos = {
        text: Typo(rival if rival != text else "", measured.words.pop(text).sources)
        for text, (odds, rival) in sorted(suspicion.items(), key=lambda item: -item[1][0])
        if odds > _TYPO and text in rare
    }
    if typos and measured.induced:
        measured.induced = measured.induced.without(typos)
    return typos


def _running(evidence: Evidence) -> int:
    return int((evidence.corpus.words > FOREIGN).sum())


def _cited_titles(measured: Measured, shares: Sequence[Share]) -> dict[str, str]:
    """A source that has left the pack takes its title with it."""
    cited = {label for word in measured.words.values() for label in word.sources}
    cited |= {share.label for share in shares}
    return {label: title for label, title in measured.titles.items() if label in cited}


def _meanings(measured: Measured) -> int:
    facts = measured.induced.facts.values() if measured.induced else ()
    return sum(bool(word.meaning) for word in measured.words.values()) + sum(bool(fact.meaning) for fact in facts)


def _changes(base: Measured, revision: Revision, with_sources: bool, cut_to: int) -> Iterator[str]:
    """What became of the earlier pack, where the builder might expect otherwise."""
    if revision.replaced:
        yield f"sources that replace their earlier selves: {revision.replaced:,}"
    if with_sources and revision.kept:
        yield f"sources kept from earlier builds: {len(revision.kept):,} (--from-scratch leaves them out)"
    if revision.dropped:
        yield f"sources taken out, since they have left their folder or are excluded: {len(revision.dropped):,}"
    if cut_to:
        yield f"runs of more than {cut_to} words were taken out (--ngrams keeps them)"
    if untitled := [f"{label} was {name}" for name, label in base.file_names.items() if not base.titles[label]]:
        yield f"file names were taken out, and measured/sources.tsv can give titles: {', '.join(untitled)}"


def _suspicion(assembler: Assembler, measured: Measured, words: list[str]) -> dict[str, tuple[float, str]]:
    """What the judges make of these words when the rest of the pack is all that they know."""
    if not words:
        return {}
    held_out = set(words)
    speller = speller_without(assembler, measured, {t: w for t, w in measured.words.items() if t not in held_out}, {})
    verdicts, rivals = speller.with_judges(measured.judges).examine(Batch.of(words))
    return dict(zip(words, zip(verdicts["odds"].tolist(), rivals.words(), strict=True), strict=True))
