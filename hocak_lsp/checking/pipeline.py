"""Finds the words of some lines that look wrong.

A Passage finds the words and their languages, `detection` says which are wrong, the house style overrules it, and
`diagnosis` words each message. They are only suspects, until a `census` says that they are in that language at all.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.census import EMPTY, Census, Tally, tally_lines
from hocak_lsp.checking.exemptions import changeable
from hocak_lsp.checking.house_style import FORBIDDEN, HOUSE_STYLE, SPELLING_SYSTEM, House
from hocak_lsp.checking.messages import CAPITALS_MIXED, SPLIT, Diagnosis, Diagnostician
from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.results import Finding
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.standing import CLEAR, GUEST, MAIN, NEITHER, TELLING
from hocak_lsp.checking.verdicts import Detected, detect
from hocak_lsp.checking.word_cache import ALIEN, CAPITALS, TOO_LONG, Vocabulary
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.text.style import is_miscased

_WORTH_TEACHING = 0.75
"""A message names the error only if one correction has this much of the chances."""

_TOO_LONG = Diagnosis("too-long", f"too long to check: a word may have {LONGEST_WORD} letters")
_UNATTESTED = Diagnosis("unattested", "unattested: it may be right, but no source or dictionary has it")


class Suspect(NamedTuple):
    """A finding, if its word is in the language that it was taken for."""

    finding: Finding
    language: int
    """MAIN or GUEST."""
    margin: float
    side: int
    """These two are from the word's Standing."""
    changeable: bool
    """Nothing in its line speaks against changing it unasked."""

    def holds(self, census: Census, line: int) -> bool:
        return self.margin == np.inf or census.holds(self.margin, line, self.language, self.side)

    def may_change(self, census: Census, line: int) -> bool:
        """Acting takes more evidence than speaking does. The user's own rule needs no other word to vouch for it."""
        vouched = census.makeup.has_main or self.finding.code == HOUSE_STYLE
        ample = census.outweighs(self.margin - CLEAR, line, self.language, [NEITHER], self.side)
        return self.changeable and vouched and ample


class Checked(NamedTuple):
    """All that follows from one line alone."""

    suspects: tuple[Suspect, ...] = ()
    tally: Tally = EMPTY


class Flagger(NamedTuple):
    """All that decides whether a word is flagged, and what is said of it."""

    vocabulary: Vocabulary
    strictness: Strictness
    spelling: Spelling
    house: House
    diagnosticians: Sequence[Diagnostician]

    def check_lines(self, lines: Sequence[str]) -> list[Checked]:
        passage = Passage(self.vocabulary, lines)
        if not passage.words:
            return [Checked()] * len(lines)
        suspects: list[tuple[Suspect, ...]] = [()] * len(lines)
        for line, found in groupby(_suspects(self, passage), itemgetter(0)):
            suspects[line] = tuple(map(itemgetter(1), found))
        return list(map(Checked, suspects, tally_lines(passage.standing, passage.line, len(lines))))

    def doubts(self, lines: Sequence[str]) -> list[list[Finding]]:
        """Each line's findings, with every word taken for one of the languages that there are packs for."""
        passage = Passage(self.vocabulary, lines)
        found: list[list[Finding]] = [[] for _ in lines]
        for _, line, finding in _flag(self, passage) if passage.words else ():
            found[line].append(finding)
        return found

    def passing(self, trials: Sequence[tuple[str, str, str]]) -> list[bool]:
        """For each text, between what comes before and after it: whether it is accepted, there and alone."""
        lines = list(dict.fromkeys(line for trial in trials for line in (trial[1], "".join(trial))))
        found = dict(zip(lines, self.doubts(lines), strict=True))
        return [
            not found[text]
            and not any(f.end > len(before) and f.start < len(before + text) for f in found[before + text + after])
            for before, text, after in trials
        ]


def _suspects(flagger: Flagger, passage: Passage) -> Iterator[tuple[int, Suspect]]:
    """Each suspect and its line, in order."""
    if not (found := list(_flag(flagger, passage))):
        return
    words, standing = [word for word, _, _ in found], passage.standing
    # Where the main language is alone, every word is taken for its own, but not every word is changed for that.
    own = (passage.languages == 0) & (standing.lead > CLEAR) & (passage.support > 0)
    # A sign that nobody types for one of the language's letters may mean something: a footnote's ᵃ, a linguist's ʰ.
    own &= ~passage.field(0, "strange")
    languages, margins = np.where(passage.languages == 0, MAIN, GUEST), standing.margin
    columns = (
        languages,
        margins,
        standing.side,
        own & changeable(passage, passage.languages == 0, passage.support),
        ~passage.numbered,
    )
    for (_, line, finding), language, margin, side, sure, free in zip(
        found, *(column[words].tolist() for column in columns), strict=True
    ):
        if finding.code in (HOUSE_STYLE, FORBIDDEN):
            # A word that a dictionary names is expected in its user's texts, whatever it looks like.
            margin, sure = max(margin, TELLING), free
        elif finding.code == _TOO_LONG.code:
            margin = TELLING  # Nobody has looked at its letters.
        yield line, Suspect(finding, language, np.inf if passage.vocabulary.alone else margin, side, sure)


def _flag(flagger: Flagger, passage: Passage) -> Iterator[tuple[int, int, Finding]]:
    """Each finding, after its word's index and its line, in order."""
    detected, house, diagnosticians = detect(passage, flagger.strictness), flagger.house, flagger.diagnosticians
    objections = _objections(passage, detected, house)
    flagged = detected.wrong.copy()
    flagged[list(objections)] = True
    if flagger.strictness == "attested":
        flagged |= detected.checked & ~passage.opinions["attested"][passage.types, passage.languages]
    miscased = _miscased(passage, flagged, house)
    flagged[miscased] = True
    objections |= dict.fromkeys(miscased, CAPITALS_MIXED)
    halves = {word for word in detected.split.tolist() if not any(house.accepted(passage.words[word : word + 2]))}
    for word in halves:
        flagged[word : word + 2] = True, False

    if not len(words := flagged.nonzero()[0]):
        return
    types, languages = passage.types[words], passage.languages[words]
    # What to say is worked out once for each word in each language, however often it occurs.
    _, first, kind = np.unique(types * len(diagnosticians) + languages, return_index=True, return_inverse=True)
    said = _diagnoses(passage, types[first].tolist(), languages[first].tolist(), house, diagnosticians)
    codes = [pack.language.code for pack in passage.vocabulary.packs]
    columns = words, kind, languages, detected.wrong[words]
    for word, which, language, wrong, line, start, end in zip(
        *(c.tolist() for c in columns), *passage.spans(words), strict=True
    ):
        text, diagnosis = passage.words[word], said[which]
        if word in halves:
            text, diagnosis = " ".join(passage.words[word : word + 2]), SPLIT
            end = start + len(text)
        elif word in objections:
            diagnosis = objections[word]
        elif diagnosis and not wrong:
            diagnosis = _UNATTESTED
        if diagnosis:
            yield word, line, Finding(start, end, text, diagnosis.code, diagnosis.message, codes[language])


def _objections(passage: Passage, detected: Detected, house: House) -> dict[int, Diagnosis]:
    """By word, what the house style says against it where it stands."""
    if not (by_type := house.objections(passage.distinct)):
        return {}
    objections = {}
    for word in (np.isin(passage.types, list(by_type)) & (passage.shapes < ALIEN)).nonzero()[0].tolist():
        kind, language = int(passage.types[word]), passage.languages[word]
        if by_type[kind].code == SPELLING_SYSTEM:
            # A spelling system is the main language's alone: English keeps its oo.
            applies = detected.checked[word] and not language
        else:
            # A dictionary's hąt does not make English's hat a word that lacks an ogonek.
            is_rule = by_type[kind].code in (HOUSE_STYLE, FORBIDDEN)
            applies = is_rule or not passage.opinions["attested"][kind, language]
        if applies:
            objections[word] = by_type[kind]
    return objections


def _miscased(passage: Passage, flagged: Array, house: House) -> list[int]:
    """The main language's words whose only error is a slip of the shift key: WĄąkšik."""
    mixed = ((passage.shapes == CAPITALS) & (passage.languages == 0) & (passage.support > TELLING) & ~flagged).nonzero()
    words = ((n, passage.words[n]) for n in mixed[0].tolist())
    return [n for n, word in words if is_miscased(word) and word not in house.style.accepted]


def _diagnoses(
    passage: Passage, types: list[int], languages: list[int], house: House, diagnosticians: Sequence[Diagnostician]
) -> list[Diagnosis | None]:
    """None for a word that the house accepts."""
    vocabulary, words = passage.vocabulary, [passage.distinct[n] for n in types]
    keys = {language: vocabulary.orthographies[language].keys(words) for language in set(languages)}
    opinions, shapes = passage.opinions[types, languages], passage.records["shape"][types].tolist()
    facts = opinions["share"].tolist(), opinions["attested"].tolist(), shapes, house.accepted(words)
    said: list[Diagnosis | None] = []
    for n, (word, language, share, attested, shape, accepted) in enumerate(zip(words, languages, *facts, strict=True)):
        rival, name = vocabulary.rivals[language].get(word), vocabulary.packs[language].language.name
        if accepted or shape == TOO_LONG:
            said.append(None if accepted else _TOO_LONG)
        elif rival and share > _WORTH_TEACHING:
            said.append(diagnosticians[language].diagnose(keys[language][n], rival))
        elif attested:
            said.append(Diagnosis("doubtful-word", f"a source has this {name} spelling, but another is likelier here"))
        else:
            said.append(Diagnosis("unknown-word", f"not a known or likely {name} word"))
    return said
