"""Lets a source that is given again replace its earlier self, and keeps what a person has done to the tables.

The old share is taken out of the pack, and the source is then counted like any new one. Where the tables differ from
what the old share says, someone has edited them, and that edit is made again afterwards.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hocak_lsp.model.errors.confusions import Adjustment
from hocak_lsp.model.morphology.grammar import Stem
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.speller import Judges
from hocak_lsp.packs.citing import next_label
from hocak_lsp.packs.ledger import Part, Share, digest, name_tag, revisions
from hocak_lsp.packs.measured import Measured, Ngrams, Word
from hocak_lsp.packs.senses import Sense
from hocak_lsp.packs.sources.records import Source

_ROUNDING = 1e-4, 0.011
"""How far the tables may round a word's weight, as a share of it, and an n-gram's."""


class _Edit(NamedTuple):
    """A word that was taken out, in whole or part."""

    was: Word
    left: Word
    """Its weight is below 0 if someone had lowered it."""
    unmarked: set[str]


class Revision:
    def __init__(self, old: Measured, sources: Sequence[Source], shares: Sequence[Share]) -> None:
        """`shares` are those of the sources, and are given their labels here."""
        self._shares = shares
        earlier = revisions(old.ledger.shares, shares)
        # A file that has left a folder leaves the pack when the rest of that folder is given again.
        folders = {new.folder for new, share in earlier.items() if new.folder == share.folder} - {""}
        replaced = set(earlier.values())
        self.dropped = [share for share in old.ledger.shares if share.folder in folders and share not in replaced]
        self.shrunk = any(2 * len(s.words.keys() & new.words.keys()) < len(s.words) for new, s in earlier.items())
        self.replaced = len(earlier)
        self.kept = [share for share in old.ledger.shares if share not in replaced and share not in self.dropped]
        for source, share in zip(sources, shares, strict=True):
            if share not in earlier and (found := _unrecorded(old, source, share)):
                earlier[share] = found
        titles = _label(old.titles, sources, shares, earlier)

        gone = [*earlier.values(), *self.dropped]
        self.labels_again = {share.label for share in earlier.values()}
        self.changed_senses: dict[str, dict[str, str]] = {}
        """By a source's label, its old claims to the senses that a person has edited or deleted."""
        self._edits: dict[str, _Edit] = {}
        self._deleted: set[str] = set()
        self._lowered: dict[str, float] = {}
        self.base = replace(old, titles=titles)
        """The old pack without the sources that are given again."""
        if gone:
            rows, labels = Counter(row for share in gone for row in share.rows), {share.label for share in gone}
            self.base.words, self.base.ngrams = self._words_without(old, gone), self._ngrams_without(old, gone)
            self.base.adjustments = _adjustments_without(old.adjustments, rows)
            self.base.induced = old.induced and _induced_without(old.induced, rows)
            self.base.senses = None if old.senses is None else self._senses_without(old.senses, gone)
            self.base.typos = {text: typo for text, typo in old.typos.items() if labels.isdisjoint(typo.sources)}
            if not any(word.sources for word in self.base.words.values()):
                self.base.judges = Judges()

    def _words_without(self, old: Measured, gone: list[Share]) -> dict[str, Word]:
        taken, staying, words = _parts(gone), _parts(self.kept), {}
        for text, word in old.words.items():
            if parts := taken.pop(key := digest(text), None):
                self._edits[text] = edit = _take(word, parts, staying.get(key, []), old.senses is None)
                word = edit.left
            if word.weight > 0:
                words[text] = word
        self._deleted.update(taken)
        return words

    def _senses_without(self, senses: Sequence[Sense], gone: list[Share]) -> list[Sense]:
        for share in gone:
            self.changed_senses.setdefault(share.label, {}).update(share.senses)
        kept = []
        for sense in senses:
            claims = self.changed_senses.get(sense.source, {})
            if claims and claims.get(sense.identity) == digest(*sense.cells):
                del claims[sense.identity]
            else:
                kept.append(sense)
        return kept

    def _ngrams_without(self, old: Measured, gone: list[Share]) -> Ngrams:
        taken: defaultdict[str, float] = defaultdict(float)
        for share in gone:
            for key, weight in share.ngrams.items():
                taken[key] += weight
        ngrams = {}
        for ngram, weight in old.ngrams.items():
            amount = taken.pop(key := digest(*ngram), 0)
            if (left := round(weight - amount, 4)) > _ROUNDING[1] or not amount:
                ngrams[ngram] = left
            elif left < -_ROUNDING[1]:
                self._lowered[key] = left
        self._deleted.update(taken)
        return ngrams

    def amend_words(self, words: dict[str, Word]) -> set[str]:
        """Records which marks are the sources', makes people's edits again, and gives their words."""
        self._claim_words(words)
        written = set()
        for text, (was, left, unmarked) in self._edits.items():
            if left.meaning or left.marks or left.sources:
                written.add(text)
            if word := words.get(text):
                if left.weight < 0:
                    word.weight = max(word.weight + left.weight, min(word.weight, was.weight))
                word.sources, word.marks = left.sources | word.sources, (word.marks | left.marks) - unmarked
                if left.meaning:
                    word.part_of_speech, word.meaning = left.part_of_speech, left.meaning
            elif text in written:
                words[text] = replace(was)
        for text in [text for text in words if digest(text) in self._deleted] if self._deleted else ():
            del words[text]
        return written

    def amend_ngrams(self, ngrams: Ngrams) -> Ngrams:
        if not (self._deleted or self._lowered):
            return ngrams
        keyed = ((ngram, weight, digest(*ngram)) for ngram, weight in ngrams.items())
        changed = ((n, weight + self._lowered.get(key, 0)) for n, weight, key in keyed if key not in self._deleted)
        return {n: weight for n, weight in changed if weight > 0 and self._deleted.isdisjoint(map(digest, n))}

    def _claim_words(self, words: Mapping[str, Word]) -> None:
        """A share keeps its claim to a mark unless the pack had it from elsewhere."""
        by_key, staying = {digest(text): text for text in words}, _parts(self.kept)
        for share in self._shares:
            for key, part in share.words.items():
                if part.marks:
                    word, before = words[by_key[key]], self.base.words.get(by_key[key], Word())
                    own = word.marks - (before.marks - _marks(staying.get(key, [])))
                    marks = " ".join(sorted(own.intersection(part.marks.split())))
                    share.words[key] = part._replace(marks=marks)


def new_rows(induced: Induced, base: Induced | None) -> Iterator[tuple[str, str, Stem | None]]:
    """The digest of each row that `base` lacks, with its word or else the stem that it lists.

    All the cuts of a word count as one row. Of a stem that `base` has, only the meaning can be new.
    """
    old_cuts, old_facts = ({*_cut_keys(base)}, base.facts) if base else (set(), {})
    for cut, key in zip(induced.cuts, _cut_keys(induced), strict=True):
        if key not in old_cuts:
            yield key, cut.word, cut.stem if cut.chain is None else None
    for stem, fact in induced.facts.items():
        if stem not in old_facts:
            yield digest(stem, *fact), "", stem
        elif fact.meaning and not old_facts[stem].meaning:
            yield digest(stem, fact.meaning), "", stem


def _cut_keys(induced: Induced) -> list[str]:
    rows = [digest(*cut[:-1], f"{cut.share:g}") for cut in induced.cuts]
    by_word = defaultdict(list)
    for cut, row in zip(induced.cuts, rows, strict=True):
        if cut.chain is not None:
            by_word[cut.word].append(row)
    words = {word: digest(*sorted(own)) for word, own in by_word.items()}
    return [row if cut.chain is None else words[cut.word] for cut, row in zip(induced.cuts, rows, strict=True)]


def _induced_without(induced: Induced, rows: Collection[str]) -> Induced:
    cuts = [cut for cut, key in zip(induced.cuts, _cut_keys(induced), strict=True) if key not in rows]
    facts = {
        stem: fact._replace(meaning="") if digest(stem, fact.meaning) in rows else fact
        for stem, fact in induced.facts.items()
        if digest(stem, *fact) not in rows
    }
    return Induced(induced.grammar, cuts, facts)


def _adjustments_without(adjustments: Sequence[Adjustment], rows: Counter[str]) -> list[Adjustment]:
    """Equal rows add up, so only as many go as were claimed, the latest first."""
    left, kept = rows.copy(), []
    for row in reversed(adjustments):
        left[key := digest(*row)] -= 1
        if left[key] < 0:
            kept.append(row)
    return kept[::-1]


_Parts = list[tuple[str, Part]]
"""What the shares added to one word, each with its label."""


def _parts(shares: Sequence[Share]) -> dict[str, _Parts]:
    parts = defaultdict(list)
    for share in shares:
        for key, part in share.words.items():
            parts[key].append((share.label, part))
    return parts


def _marks(parts: _Parts) -> set[str]:
    return {mark for _, part in parts for mark in part.marks.split()}


def _meaning(word: Word) -> str:
    return digest(word.part_of_speech, word.meaning)


def _take(word: Word, parts: _Parts, staying: _Parts, has_sources_meanings: bool) -> _Edit:
    sources, cited = dict(word.sources), {label for label, _ in staying}
    for label, part in parts:
        if label not in cited:
            sources.pop(label, 0)
        elif label in sources:
            sources[label] = max(0, sources[label] - part.uses)
    weight = word.weight - sum(part.weight for _, part in parts)
    if abs(weight) < _ROUNDING[0] * word.weight:
        weight = 0
    left = Word(weight, sources, word.marks - (_marks(parts) - _marks(staying)))
    if not (has_sources_meanings and _meaning(word) in {part.meaning for _, part in parts}):
        left.part_of_speech, left.meaning = word.part_of_speech, word.meaning
    return _Edit(word, left, _marks(parts) - word.marks)


def _label(
    titles: Mapping[str, str], sources: Sequence[Source], shares: Sequence[Share], earlier: Mapping[Share, Share]
) -> dict[str, str]:
    """Labels the shares, and gives every label's title. A source keeps its old title unless it is given another."""
    titles = dict(titles)
    labels = {source.name: earlier[s].label for source, s in zip(sources, shares, strict=True) if s in earlier}
    fresh = next_label([*titles, *labels.values()])
    for source, share in zip(sources, shares, strict=True):
        share.label = earlier[share].label if share in earlier else labels.setdefault(source.name, fresh)
        fresh = next_label([fresh]) if share.label == fresh else fresh
        titles[share.label] = source.title or titles.get(share.label, "")
    return titles


def _unrecorded(old: Measured, source: Source, new: Share) -> Share | None:
    """As much of this source as seems to have been counted before the pack had a ledger."""
    if not (label := old.ledger.unrecorded.get(name_tag(source.name.replace(", ", " ").replace("×", "")))):
        return None
    cited = {digest(text): word for text, word in old.words.items() if label in word.sources}
    if not Share(new.file, "", words=dict.fromkeys(cited, Part())).is_revised_by(new):
        return None
    found = Share(new.file, new.folder, label)
    for key in cited.keys() & new.words.keys():
        word, part = cited[key], new.words[key]
        marks = word.marks.intersection(part.marks.split()) if len(word.sources) == 1 else ()
        meaning = part.meaning if part.meaning == _meaning(word) else ""
        found.words[key] = Part(min(part.weight, word.weight), part.uses, " ".join(marks), meaning)
    counted = ((digest(*ngram), weight) for ngram, weight in old.ngrams.items())
    found.ngrams = {key: min(weight, new.ngrams[key]) for key, weight in counted if key in new.ngrams}
    return found
