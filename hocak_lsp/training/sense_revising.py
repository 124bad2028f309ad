"""Puts the senses of a build's sources together with those that the pack had.

A source that is given again replaces its rows, but for those that a person edited or deleted. A dictionary that extends
someone else's pack is its builder's own, and its senses go first.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.morphology.paradigms import Paradigms
from hocak_lsp.packs.english_terms import terms
from hocak_lsp.packs.homonyms import classes_of, stem_senses
from hocak_lsp.packs.ledger import Share, digest
from hocak_lsp.packs.measured import Measured, Word
from hocak_lsp.packs.senses import BOUND, COGNATES, FIRST, UNCITED, Sense
from hocak_lsp.packs.verb_roots import stem_spellings
from hocak_lsp.training.revising import Revision
from hocak_lsp.training.sense_sifting import Sifter

_SURE, _ENOUGH_WORDS = 0.9, 2
"""How sure of a stem's class its words alone must make us, and how many they must be, to confirm a doubted class."""


def add_senses(
    measured: Measured, language: Language, revision: Revision, found: Mapping[Share, Sequence[Sense]]
) -> None:
    """`measured` has its final words and stems. Each share is given the claim to its rows."""
    base, ledger = revision.base, {share.label for share in (*revision.kept, *found)}
    extends = any(not ledger.issuperset(word.sources) for word in base.words.values())
    sift = Sifter(measured, language, [*(base.senses or ()), *(sense for own in found.values() for sense in own)])
    new = {share: [_cited(s, share.label, extends) for s in sift.attested(own)] for share, own in found.items()}
    everything = [sense for senses in new.values() for sense in senses]
    kept = _carried_over(measured, base, everything, revision.labels_again) if base.senses is None else base.senses
    homonyms = Counter(sense.word for sense in (*kept, *everything))
    classes = _classes_in_text(measured.induced) if any(s.part_of_speech.endswith("?") for s in everything) else {}
    measured.senses = list(kept)
    for share, senses in new.items():
        changed = revision.changed_senses.get(share.label, {})
        for sense in senses:
            if sense.identity in changed:
                share.senses[sense.identity] = changed[sense.identity]
                continue
            sense = _confirmed(sense, classes, measured.induced)
            sense = sense._replace(after=sense.after if homonyms[sense.word] > 1 else ())
            share.senses[sense.identity] = digest(*sense.cells)
            measured.senses.append(sense)


def disclaim_senses(shares: Sequence[Share], before: Sequence[Sense], after: Sequence[Sense]) -> None:
    """What the build itself takes out or trims must not look like a person's edit."""
    was, now = ({(s.source, s.identity): digest(*s.cells) for s in senses} for senses in (before, after))
    for share in shares:
        for identity, claimed in list(share.senses.items()):
            if was.get(key := (share.label, identity)) == claimed:
                del share.senses[identity]
                share.senses |= {identity: now[key]} if key in now else {}


def _cited(sense: Sense, label: str, extends: bool) -> Sense:
    own = extends and not sense.uses and sense.marks.isdisjoint((BOUND, COGNATES))
    return sense._replace(source=label, marks=sense.marks.union([FIRST] * own))


def _carried_over(measured: Measured, base: Measured, new: Sequence[Sense], again: Collection[str]) -> list[Sense]:
    """From a pack that had its meanings in words.tsv, where a source's cannot be told from a person's.

    One that a source now gives is that source's. One that a source given again does not give is a person's, and stays
    there. One that only a new dictionary contradicts gives way to it.
    """
    by_word: dict[str, list[Sense]] = {}
    for sense in new:
        by_word.setdefault(sense.word, []).append(sense)
    carried = [sense for sense in stem_senses(base) if sense.word not in by_word]
    for text, word in measured.words.items():
        if word.meaning and (senses := by_word.get(text)):
            if not _is_given(word, senses):
                if any(sense.source in again for sense in senses) or all(sense.uses for sense in senses):
                    continue
                carried.append(Sense(text, word.part_of_speech, word.meaning, marks=frozenset([UNCITED])))
            word.part_of_speech = word.meaning = ""
    return carried


def _is_given(word: Word, senses: Sequence[Sense]) -> bool:
    """Those tables cut a long meaning short, and kept the abbreviations in it."""
    given = {term for sense in senses for term in terms(sense.meaning)}
    return all(term in given or f"{term}." in word.meaning for term in terms(word.meaning))


def _classes_in_text(induced: Induced | None) -> dict[str, list[dict[str, float]]]:
    """By its spelling, the odds of each class for each stem that has enough words, with no help from dictionaries."""
    if not induced:
        return {}
    paradigms, spellings = Paradigms(induced.grammar, induced.cuts, {}), stem_spellings(induced)
    names = [stem_class.name for stem_class in induced.grammar.classes]
    found: dict[str, list[dict[str, float]]] = {}
    for n in (paradigms.words >= _ENOUGH_WORDS).nonzero()[0].tolist():
        odds = dict(zip(names, paradigms.classes[n].tolist(), strict=True))
        found.setdefault(spellings[paradigms.stems[n]], []).append(odds)
    return found


def _confirmed(sense: Sense, classes: Mapping[str, list[dict[str, float]]], induced: Induced | None) -> Sense:
    """A comparative dictionary gives the class of a word's cognates, which is often not the word's own."""
    if induced and sense.part_of_speech.endswith("?") and "," not in sense.part_of_speech and sense.word in classes:
        names = classes_of(sense.part_of_speech, induced.grammar)
        if all(sum(odds[name] for name in names) > _SURE for odds in classes[sense.word]):
            return sense._replace(part_of_speech=sense.part_of_speech.removesuffix("?"))
    return sense
