"""The one way from lines of prose to findings: tokens, languages (`passage`), verdicts, rules, messages.

What comes out are only suspects, until a `census` of the document says that they are in that language at all.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.census import EMPTY, Census, Tally, tally_lines
from hocak_lsp.checking.diagnosis import Diagnosis
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.messages import HOUSE_STYLE
from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import TELLING, Passage, read_passage
from hocak_lsp.checking.results import Finding
from hocak_lsp.checking.rules import Rulings, apply_rules
from hocak_lsp.checking.standing import CLEAR, MAIN, NEITHER, SECONDARY, Standing, changeable, standing_of
from hocak_lsp.checking.vocabulary import Vocabulary
from hocak_lsp.model.numeric.arrays import Array


class Suspect(NamedTuple):
    """A finding, if its word is in the language that it was taken for."""

    finding: Finding
    language: int
    """MAIN or SECONDARY."""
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
        ample = self.margin + census.odds(line, self.language, NEITHER, self.side) > CLEAR
        return self.changeable and vouched and ample


class Checked(NamedTuple):
    """All that follows from one line alone."""

    suspects: tuple[Suspect, ...] = ()
    tally: Tally = EMPTY


class _Flagged(NamedTuple):
    """An item for each finding, in order."""

    findings: list[Finding]
    lines: list[int]
    words: Array
    anywhere: Array
    """As its Rule has it."""


class Pipeline(NamedTuple):
    """All that decides whether a word is flagged, and what is said of it."""

    vocabulary: Vocabulary
    strictness: Strictness
    house: House

    def check_lines(self, lines: Sequence[str]) -> list[Checked]:
        passage = read_passage(self.vocabulary, lines)
        if not passage.tokens.words:
            return [Checked()] * len(lines)
        flagged, standing = self._flag(passage), standing_of(passage)
        by_line: dict[int, list[Suspect]] = {}
        for line, suspect in zip(flagged.lines, _suspects(passage, flagged, standing), strict=True):
            by_line.setdefault(line, []).append(suspect)
        tallies = tally_lines(standing, passage.tokens.line, len(lines))
        # Most lines have no suspect, and many the same tally.
        checked = list(map({tally: Checked((), tally) for tally in set(tallies)}.__getitem__, tallies))
        for line, suspects in by_line.items():
            checked[line] = Checked(tuple(suspects), tallies[line])
        return checked

    def doubts(self, lines: Sequence[str]) -> list[list[Finding]]:
        """Each line's findings, with every word taken for one of the languages that there are packs for."""
        passage = read_passage(self.vocabulary, lines)
        found: list[list[Finding]] = [[] for _ in lines]
        if passage.tokens.words:
            flagged = self._flag(passage)
            for line, finding in zip(flagged.lines, flagged.findings, strict=True):
                found[line].append(finding)
        return found

    def passing(self, trials: Sequence[tuple[str, str, str]]) -> list[bool]:
        """For each text, between what comes before and after it: whether it is accepted, there and alone."""
        lines = list(dict.fromkeys(line for trial in trials for line in (trial[1], "".join(trial))))
        passage, found = read_passage(self.vocabulary, lines), defaultdict[str, list[tuple[int, int]]](list)
        if passage.tokens.words:
            _, _, spans = _flagged_spans(passage, apply_rules(passage, self.house, self.strictness))
            for line, start, end in zip(*spans, strict=True):
                found[lines[line]].append((start, end))
        return [
            text not in found
            and not any(
                end > len(before) and start < len(before + text) for start, end in found.get(before + text + after, ())
            )
            for before, text, after in trials
        ]

    def _flag(self, passage: Passage) -> _Flagged:
        rulings = apply_rules(passage, self.house, self.strictness)
        words, lasts, (lines, starts, ends) = _flagged_spans(passage, rulings)
        numbers, said = rulings.deciding[words], dict[int, Diagnosis]()
        for number in set(numbers.tolist()):
            if says := rulings.rules[number].says:
                chosen = words[numbers == number]
                said.update(zip(chosen.tolist(), says(passage, self.house, chosen), strict=True))

        tokens, codes = passage.tokens, [known.model.language.code for known in self.vocabulary.languages]
        columns = words.tolist(), lasts.tolist(), starts, ends, passage.languages[words].tolist()
        findings = [
            Finding(start, end, " ".join(tokens.words[word : last + 1]), code, message, codes[own], fix, known, likely)
            for word, last, start, end, own in zip(*columns, strict=True)
            for code, message, fix, known, likely in [said[word]]
        ]
        return _Flagged(findings, lines, words, rulings.by(lambda rule: rule.anywhere)[words])


def _flagged_spans(passage: Passage, rulings: Rulings) -> tuple[Array, Array, tuple[list[int], list[int], list[int]]]:
    """The first and the last word of each finding; and its line, start and end."""
    second_halves = rulings.second_halves
    words = (rulings.by(lambda rule: rule.says) & ~second_halves).nonzero()[0]
    lasts = words + np.append(second_halves[1:], False)[words]
    lines, starts, _ = passage.tokens.spans(words)
    return words, lasts, (lines, starts, passage.tokens.spans(lasts)[2])


def _suspects(passage: Passage, flagged: _Flagged, standing: Standing) -> list[Suspect]:
    if not flagged.findings:
        return []
    words, facts, own = flagged.words, passage.facts, passage.languages == 0
    sure = changeable(passage, own, passage.support) & own & (standing.lead > CLEAR) & (passage.support > 0)
    # A sign that nobody types for one of the language's letters may mean something: a footnote's ᵃ, a linguist's ʰ.
    sure &= ~facts.strange[0]
    sure = np.where(flagged.anywhere, ~(passage.tokens.by_digit | facts.has_digit)[words], sure[words])
    margins = np.where(flagged.anywhere, np.maximum(standing.margin[words], TELLING), standing.margin[words])
    # Where the main language is alone, every word is taken for its own, but not every word is changed for that.
    margins[:] = np.inf if passage.vocabulary.alone else margins
    columns = np.where(own[words], MAIN, SECONDARY), margins, standing.side[words], sure
    return list(map(Suspect, flagged.findings, *(column.tolist() for column in columns)))
