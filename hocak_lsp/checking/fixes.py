"""From findings to the fixes on offer: ranked, written as the writer writes, and each tried before it is shown."""

from collections.abc import Sequence
from math import exp

import numpy as np

from hocak_lsp.checking.house_style import HOUSE_STYLE
from hocak_lsp.checking.messages import CAPITALS_MIXED, SPLIT
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.pipeline import Flagger
from hocak_lsp.checking.ranking import Correction, rank
from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.checking.verdicts import weigh
from hocak_lsp.checking.word_cache import ALIEN
from hocak_lsp.packs.pack import NAME
from hocak_lsp.text.style import restyle

MOST_FIXES = 5
_AT_ONCE = 200
_ERRORS = 2.0
"""-ln of the odds that any one word is wrong, before it is looked at."""
_SURELY_WRONG, _SURELY_LENGTH, _SURELY_MEANT = 3.0, 6.0, 0.975
"""To fix unasked: how firmly a word must be flagged, the same if only its length is off, and the fix's chance."""
_JOINED = 0.8
"""The chance that two words flagged as one were meant so."""


Case = tuple[str, Finding]
"""A line, and a finding in it."""


def find_fixes(flagger: Flagger, cases: Sequence[Case], *, only_sure: bool = False) -> list[list[Suggestion]]:
    distinct = list(dict.fromkeys(cases))
    batches = (distinct[first : first + _AT_ONCE] for first in range(0, len(distinct), _AT_ONCE))
    found: dict[Case, list[Suggestion]] = {}
    for batch in batches:
        found.update(zip(batch, _fixes(flagger, batch, only_sure), strict=True))
    return [found[case] for case in cases]


def _fixes(flagger: Flagger, cases: Sequence[Case], only_sure: bool) -> list[list[Suggestion]]:
    vocabulary, findings = flagger.vocabulary, [finding for _, finding in cases]
    numbers = {line: n for n, line in enumerate(dict.fromkeys(line for line, _ in cases))}
    passage = Passage(vocabulary, list(numbers))
    words = passage.at([numbers[line] for line, _ in cases], [finding.start for finding in findings])
    odds = weigh(passage, flagger.strictness)[0][words]
    languages = np.array([vocabulary.language(finding.language) for finding in findings])
    searched = (passage.shapes[words] < ALIEN) & [finding.code != SPLIT.code for finding in findings]
    if only_sure:
        searched &= (odds > _SURELY_WRONG) & (languages == 0)
    ranked: dict[int, list[Correction]] = {}
    for language in range(len(vocabulary.packs)):
        if len(chosen := (searched & (languages == language)).nonzero()[0]):
            ranked.update(zip(chosen.tolist(), rank(passage, language, words[chosen], flagger.house), strict=True))

    offered = []
    for n, (finding, language, flagged) in enumerate(zip(findings, languages.tolist(), odds.tolist(), strict=True)):
        corrections, wrong = ranked.get(n, []), 1 / (1 + exp(min(50, _ERRORS - flagged)))
        if only_sure:
            corrections = [c for c in corrections[:1] if _is_sure(flagger, finding.word, c, flagged)]
        elif finding.code == SPLIT.code:
            joined = vocabulary.orthographies[0].key(finding.word.replace(" ", ""))
            corrections, wrong = [Correction(joined, vocabulary.packs[0].attests(joined), 1)], _JOINED
        elif finding.code == CAPITALS_MIXED.code:
            corrections = []
        fixes = _offer(flagger, cases[n], language, corrections, wrong)
        offered.append([] if only_sure and _is_right_as_guest(flagger, language, finding, fixes) else fixes)
    trials = [
        (line[start : finding.start], fix.text, line[finding.end : max(end, finding.end)])
        for (line, finding), (start, end), fixes in zip(cases, passage.surroundings(words), offered, strict=True)
        for fix in fixes
    ]
    passes = iter(flagger.passing(trials))
    return [shortlist([fix for fix in fixes if next(passes)]) for fixes in offered]


def _is_sure(flagger: Flagger, word: str, correction: Correction, odds: float) -> bool:
    if not correction.attested or correction.chance < _SURELY_MEANT:
        return False
    language, typed = flagger.vocabulary.packs[0].language, flagger.vocabulary.orthographies[0].key(word)
    # The sources themselves disagree most about length, so a change of nothing else needs more.
    return odds > _SURELY_LENGTH or language.long_letter.sub("", typed) != language.long_letter.sub("", correction.key)


def _is_right_as_guest(flagger: Flagger, language: int, finding: Finding, fixes: list[Suggestion]) -> bool:
    """Whether a dictionary's rule for the main language has met a guest's word of the same spelling: here → heere."""
    pack, key = flagger.vocabulary.packs[language], flagger.vocabulary.orthographies[language].key
    return bool(language and fixes) and pack.attests(key(finding.word)) and not pack.attests(key(fixes[0].text))


def _offer(
    flagger: Flagger, case: Case, language: int, corrections: list[Correction], wrong: float
) -> list[Suggestion]:
    """The corrections as the writer would write them. `wrong` is the chance that the word is wrong at all."""
    (line, finding), house, pack = case, flagger.house, flagger.vocabulary.packs[language]
    typed, offered = flagger.vocabulary.orthographies[language].key(finding.word), {}
    accents = "" if language else pack.language.ignored_marks
    if ruling := finding.word.lower() if finding.code == CAPITALS_MIXED.code else house.replacement(finding):
        text = restyle(ruling, finding.word, line, accents)
        offered[text] = Suggestion(text, finding.code == HOUSE_STYLE or pack.attests(typed), 1.0, "")
    for key, attested, chance in corrections:
        name = language and pack.marks[pack.row(key)] & NAME
        text = house.written.get(key) or (key.capitalize() if name else key)
        text = restyle(text if language else flagger.spelling.write(text), finding.word, line, accents)
        reason = flagger.diagnosticians[language].diagnose(typed, key).message
        offered.setdefault(text, Suggestion(text, attested, chance * wrong, reason))
    return list(offered.values())


def shortlist(fixes: list[Suggestion]) -> list[Suggestion]:
    """The best few. Unattested forms and pairs of words never crowd out the best attested word."""
    best, attested = fixes[:MOST_FIXES], next((fix for fix in fixes if fix.attested and " " not in fix.text), None)
    return [*best[:-1], attested] if attested and attested not in best else best
