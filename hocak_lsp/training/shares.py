"""Works out what each source of a build adds to the pack, for its `ledger`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from hocak_lsp.model.errors.confusions import Adjustment, Reviewed
from hocak_lsp.packs.ledger import Part, Share, digest, name_tag
from hocak_lsp.packs.measured import Measured, Ngrams
from hocak_lsp.packs.sources.records import Entry, Source
from hocak_lsp.text.orthography import composed
from hocak_lsp.training.corpus import FOREIGN, GAP, Corpus
from hocak_lsp.training.gathering import Evidence
from hocak_lsp.training.induction import listed_stems
from hocak_lsp.training.revising import new_rows
from hocak_lsp.training.tally import mentions


def count_shares(sources: Sequence[Source], evidence: Evidence, ngrams: Ngrams, order: int) -> list[Share]:
    """The words of each source, and its part of the `ngrams` of them all."""
    shares = [Share(name_tag(source.file or source.name), name_tag(source.folder)) for source in sources]
    glossed = {word.word for word in evidence.glossed}
    for source, text, weight, uses, marks, sense in mentions(sources, evidence, evidence.corpus):
        words, key = shares[source].words, digest(text)
        part = words.get(key, Part())
        gives_meaning = sense or (sources[source].glossed and text in glossed)
        meaning = part.meaning or (digest(*sense or ()) if gives_meaning else "")
        words[key] = Part(
            part.weight + weight, part.uses + uses, " ".join(sorted({*marks, *part.marks.split()})), meaning
        )

    # Counts are damped, so the sources' own do not add up to that of the whole, which is divided in proportion.
    own = [ngrams] if len(sources) == 1 else [_ngrams_of(evidence.corpus, n, s, order) for n, s in enumerate(sources)]
    totals: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for counts in own:
        for ngram, count in counts.items():
            totals[ngram] += count
    for share, counts in zip(shares, own, strict=True):
        share.ngrams = {digest(*n): round(ngrams[n] * c / totals[n], 5) for n, c in counts.items() if c and n in ngrams}
    return shares


def _ngrams_of(corpus: Corpus, number: int, source: Source, order: int) -> Ngrams:
    start, end = corpus.sources.searchsorted([number, number + 1])
    # With only its own words numbered, so that many small sources take no longer than one large.
    used, words = np.unique(np.concatenate(([FOREIGN, GAP], corpus.words[max(start, 1) : end])), return_inverse=True)
    zeros = np.zeros(len(words) - 1, np.intp)
    return Corpus([corpus.names[n] for n in used.tolist()], words[1:], zeros, zeros).ngrams(
        order, np.array([source.weight])
    )


def claim_rows(
    shares: Sequence[Share], sources: Sequence[Source], evidence: Evidence, base: Measured, measured: Measured
) -> None:
    """Gives each new edit cost, cut and stem to the source that it most likely came from."""
    if not shares:
        return
    _claim_edits(shares, sources, measured.adjustments[len(base.adjustments) :])
    if not measured.induced:
        return
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    for number, entry in evidence.entries:
        entries[number].append(entry)
    owners: dict[object, Share] = {}
    for number, share in enumerate(shares):
        for key in (*listed_stems(measured.induced.grammar, entries[number], sources[number].glossed), *share.words):
            owners.setdefault(key, share)
    for key, word, stem in sorted({*new_rows(measured.induced, base.induced)}, key=lambda row: row[0]):
        # A word of the base pack that is cut only now is no one's, but must be cut again with any source.
        if owner := owners.get(stem) if stem else owners.get(digest(word), shares[0]):
            owner.rows.append(key)


def _claim_edits(shares: Sequence[Share], sources: Sequence[Source], rows: Sequence[Adjustment]) -> None:
    """Costs that several sources' corrections taught together are no one's, so that giving one again loses none."""
    unclaimed = [Counter(composed(written) for written, _ in set(source.corrections)) for source in sources]
    correctors = [n for n, pairs in enumerate(unclaimed) if pairs] or [0]
    for row in rows:
        if isinstance(row, Reviewed):
            # Each review has rows of its own, in the order of the sources.
            owner = next(n for n in correctors if unclaimed[n][row.typed])
            unclaimed[owner][row.typed] -= 1
            shares[owner].rows.append(digest(*row))
        elif len(correctors) == 1:
            shares[correctors[0]].rows.append(digest(*row))


def disclaim(shares: Sequence[Share], typos: Collection[str], ngrams: Collection[tuple[str, ...]]) -> None:
    """What the build itself leaves out must not look like something that a person deleted."""
    words, runs = {*map(digest, typos)}, {digest(*ngram) for ngram in ngrams}
    for share in shares if words or runs else ():
        share.words = {key: part for key, part in share.words.items() if key not in words}
        share.ngrams = {key: weight for key, weight in share.ngrams.items() if key not in runs}
