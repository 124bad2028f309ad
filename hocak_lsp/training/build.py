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
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.citing import citation
from hocak_lsp.packs.compiling import compile_tables
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.destination import Destination
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import SENSES, STEMS, WORDS
from hocak_lsp.packs.ledger import Ledger, Share
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import ENGLISH, Pack
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.packs.withholding import withhold
from hocak_lsp.training.care import weigh_by_care
from hocak_lsp.training.gathering import Evidence, gather
from hocak_lsp.training.induction import induce
from hocak_lsp.training.learning import learn
from hocak_lsp.training.lettering import Found, Lettering, find_letters, without_punctuation
from hocak_lsp.training.revising import Revision
from hocak_lsp.training.sense_finding import find_senses
from hocak_lsp.training.sense_revising import add_senses, disclaim_senses
from hocak_lsp.training.shares import claim_rows, count_shares, disclaim
from hocak_lsp.training.tally import Tally, count_ngrams

PAIRS = 2
"""Sentences can be pieced together from longer runs of words, so those are kept only if asked for."""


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
    letters: list[str]
    """Lines on what was and was not taken as a letter."""
    unspellable: list[str]
    """The headwords that were left out for a letter that the alphabet lacks."""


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
    facts, found, account = letters_of(sources, destination, facts, base, more_letters)

    progress("counting words")
    english = _english(facts)
    sources = without_punctuation(facts.language, sources, english)
    evidence = gather(facts.language, sources, english.speller.lexicon if english else None)
    sources, evidence = weigh_by_care(facts.language, sources, evidence, base, progress)
    counted = count_ngrams(sources, evidence.corpus, order)
    shares = count_shares(sources, evidence, counted, order)
    revision = Revision(base, sources, shares)
    tally = Tally(sources, [share.label for share in shares], evidence, revision.base, order)
    measured = replace(revision.base, words=tally.words(evidence.corpus))
    senses = {share: find_senses(s, facts, evidence.restricted) for s, share in zip(sources, shares, strict=True)}
    says_nothing = not (evidence.running or evidence.entries or evidence.corrections or any(senses.values()))
    if not measured.words or (sources and says_nothing):
        raise InputError(f"the sources have no {facts.language.name} words")
    trusted = revision.amend_words(measured.words) | revision.base.words.keys()
    typos = {}
    if sources:
        _find_stems(measured, facts, evidence, progress)
        typos = learn(measured, facts, evidence, tally, trusted, progress)

    ngrams = revision.amend_ngrams(tally.with_base(counted))
    measured.ngrams = {ngram: weight for ngram, weight in ngrams.items() if typos.keys().isdisjoint(ngram)}
    measured.typos = {text: typo for text, typo in (measured.typos | typos).items() if text not in measured.words}
    longer = [ngram for ngram in revision.base.ngrams if len(ngram) > order]
    add_senses(measured, facts.language, revision, senses)
    glossed, (measured, withheld) = measured, withhold(measured, Variants(facts.variants))
    disclaim(shares, typos, ngrams.keys() - measured.ngrams.keys())
    disclaim(revision.kept, (), longer)
    disclaim_senses([*revision.kept, *shares], glossed.senses or (), measured.senses or ())
    claim_rows(shares, sources, evidence, revision.base, measured)
    measured.titles = _cited_titles(measured, shares)

    progress("compiling")
    tables = {**facts.tables, **measured.tables()}
    compiled = compile_tables(tables)
    unglossed = _meanings(glossed) != _meanings(measured) and not destination.edited.isdisjoint((WORDS, SENSES, STEMS))
    loses = destination.is_at(base.folder) and bool(longer or revision.dropped or revision.shrunk or unglossed)
    labels = {share.label for share in shares}
    unrecorded = {tag: label for tag, label in base.ledger.unrecorded.items() if label not in labels}
    ledger = Ledger([*revision.kept, *shares], {}, found.text(), unrecorded)
    copy = destination.write(facts, base, tables, ledger, compiled, loses)

    for message in _changes(base, revision, bool(sources), order if longer else 0):
        progress(message)
    files = {share.label: source.name for source, share in zip(sources, shares, strict=True)}
    shown = {text: (typo.likelier, citation(typo.sources, files)) for text, typo in typos.items()}
    restricted = len(withheld & measured.words.keys())
    counts = len(measured.words), evidence.running, evidence.foreign
    return Report(*counts, tally.coverage(), shown, restricted, copy, account, evidence.unspellable)


def letters_of(
    sources: Sequence[Source], destination: Destination, facts: Facts, base: Measured, more: bool
) -> Lettering:
    earlier = (destination.ledger if destination.is_at(facts.folder) else base.ledger).letters
    return find_letters(facts, sources, base, Found.parse(earlier), _english(facts), more)


def _english(facts: Facts) -> Pack | None:
    return None if facts.language.code == defaults().secondary else Pack.open(ENGLISH)


def _find_stems(measured: Measured, facts: Facts, evidence: Evidence, progress: Callable[[str], None]) -> None:
    if facts.grammar:
        progress("finding stems")
        weights = {text: word.weight for text, word in measured.words.items()}
        entries = [entry for _, entry in evidence.entries]
        measured.induced = induce(facts.grammar, weights, entries, evidence.glossed, measured.induced)


def _cited_titles(measured: Measured, shares: Sequence[Share]) -> dict[str, str]:
    """A source that has left the pack takes its title with it."""
    cited = {label for word in measured.words.values() for label in word.sources}
    cited |= {share.label for share in shares} | {sense.source for sense in measured.senses or ()}
    return {label: title for label, title in measured.titles.items() if label in cited}


def _meanings(measured: Measured) -> int:
    facts = measured.induced.facts.values() if measured.induced else ()
    written = sum(bool(word.meaning) for word in measured.words.values()) + sum(bool(fact.meaning) for fact in facts)
    return written + len(measured.senses or ())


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
