"""Stage 6, on request: a finding's fixes, ranked, written as the writer writes, and each tried before it is shown."""

from collections.abc import Sequence
from math import exp

import numpy as np

from hocak_lsp.checking import inflection, messages
from hocak_lsp.checking.diagnosis import SPLIT
from hocak_lsp.checking.language_chain import REACH
from hocak_lsp.checking.offering import as_written
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.checking.pipeline import Pipeline
from hocak_lsp.checking.ranking import Correction, rank
from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.checking.standing import lone_words
from hocak_lsp.checking.verdicts import THRESHOLDS, error_odds
from hocak_lsp.checking.vocabulary import ALIEN, KnownLanguage
from hocak_lsp.model.model import ERROR_PRIOR
from hocak_lsp.text.style import restyle

MOST_FIXES = 5
_AT_ONCE = 200
_SURELY_WRONG, _SURELY_MEANT = 3.0, 0.975
"""To fix unasked: the least log odds of an error, and the least chance of the fix."""
_OTHER_LANGUAGE, _WORTH_OFFERING = 0.2, 0.03
"""The chance that a lone word which was taken for a secondary language's is the main one's; the least of its fixes."""


Case = tuple[str, Finding]
"""A line, and a finding in it."""


def find_fixes(
    pipeline: Pipeline, cases: Sequence[Case], *, only_sure: bool = False, reasons: bool = True
) -> list[list[Suggestion]]:
    # A word is searched once in a batch, and the search takes as many steps as the longest has letters.
    distinct = sorted(dict.fromkeys(cases), key=lambda case: (len(case[1].word), case[1].word.lower()))
    batches = (distinct[first : first + _AT_ONCE] for first in range(0, len(distinct), _AT_ONCE))
    found: dict[Case, list[Suggestion]] = {}
    for batch in batches:
        found.update(zip(batch, _fixes(pipeline, batch, only_sure, reasons), strict=True))
    return [found[case] for case in cases]


def _fixes(pipeline: Pipeline, cases: Sequence[Case], only_sure: bool, reasons: bool) -> list[list[Suggestion]]:
    vocabulary, findings = pipeline.vocabulary, [finding for _, finding in cases]
    numbers = {line: n for n, line in enumerate(dict.fromkeys(line for line, _ in cases))}
    passage = read_passage(vocabulary, list(numbers))
    words = passage.tokens.at([numbers[line] for line, _ in cases], [finding.start for finding in findings])
    odds = error_odds(passage, pipeline.strictness)[words]
    languages = np.array([vocabulary.number(finding.language) for finding in findings])
    searched = (passage.shapes[words] < ALIEN) & [f.code not in (SPLIT.code, messages.CAPITALS) for f in findings]
    # A word that only a rule flags is no misspelling, so nothing else was meant.
    searched &= (odds > THRESHOLDS[pipeline.strictness]) | [f.code != messages.HOUSE_STYLE for f in findings]
    if only_sure:
        searched &= (odds > _SURELY_WRONG) & (languages == 0) & [f.code != inflection.CODE for f in findings]
    ranked: dict[int, list[Correction]] = {}
    for language in range(len(vocabulary.languages)):
        if len(chosen := (searched & (languages == language)).nonzero()[0]):
            ranked.update(zip(chosen.tolist(), rank(passage, language, words[chosen], pipeline.house), strict=True))

    # With no neighbour to show its language, what looks like a secondary language's may be spelled by ear: shunk.
    lone = (searched & (languages > 0) & lone_words(passage)[words]).nonzero()[0]
    by_ear = dict(zip(lone.tolist(), rank(passage, 0, words[lone], pipeline.house), strict=True)) if len(lone) else {}

    offered, main = [], vocabulary.main
    for n, (finding, language, flagged) in enumerate(zip(findings, languages.tolist(), odds.tolist(), strict=True)):
        corrections, wrong = ranked.get(n, []), 1 / (1 + exp(min(50, -ERROR_PRIOR - flagged)))
        if only_sure:
            corrections = [c for c in corrections[:1] if _is_sure(main, finding.word, c, flagged)]
        elif finding.code == SPLIT.code:
            joined = main.orthography.key(finding.word.replace(" ", ""))
            # The odds of its first half say nothing of the pair, which was flagged as likelier joined than not.
            corrections, wrong = [Correction(joined, main.pack.attests(joined), 1)], 1 / 2
        elif finding.code == inflection.CODE and finding.fix:
            corrections, wrong = _after_right_form(main, finding, corrections), max(wrong, 1 / 2)
        fixes = _offer(pipeline, cases[n], language, corrections, wrong, reasons)
        if known := [c for c in by_ear.get(n, ()) if c.attested and c.chance > _WORTH_OFFERING]:
            fixes = _mixed(fixes, _offer(pipeline, cases[n], 0, known[:3], wrong, reasons))
        harmful = (
            only_sure and language and fixes and _is_for_another(vocabulary.languages[language], finding, fixes[0])
        )
        offered.append([] if harmful else fixes)
    around = passage.tokens.surroundings(words, REACH + 1)
    trials = [
        (line[start : finding.start], fix.text, line[finding.end : max(end, finding.end)])
        for (line, finding), (start, end), fixes in zip(cases, around, offered, strict=True)
        for fix in fixes
    ]
    passes = iter(pipeline.passing(trials))
    return [shortlist([fix for fix in fixes if next(passes)]) for fixes in offered]


def _mixed(own: list[Suggestion], others: list[Suggestion]) -> list[Suggestion]:
    """The fixes of the language that a word was taken for, with another's after the first of them."""
    own = [fix._replace(confidence=fix.confidence * (1 - _OTHER_LANGUAGE)) for fix in own]
    texts = {fix.text for fix in own}
    others = [fix._replace(confidence=fix.confidence * _OTHER_LANGUAGE) for fix in others if fix.text not in texts]
    rest = [*own[1 : MOST_FIXES - len(others)], *others]
    return [*own[:1], *sorted(rest, key=lambda fix: -fix.confidence), *own[max(1, MOST_FIXES - len(others)) :]]


def _after_right_form(main: KnownLanguage, finding: Finding, corrections: list[Correction]) -> list[Correction]:
    """The word was flagged because that form explains it better than all others together."""
    right = main.orthography.key(finding.fix)
    own = sum(c.chance for c in corrections if c.key == right)
    others = (c._replace(chance=c.chance / 2) for c in corrections if c.key != right)
    return [Correction(right, finding.attested, (1 + own) / 2), *others]


def _is_sure(main: KnownLanguage, word: str, correction: Correction, odds: float) -> bool:
    if not correction.attested or correction.chance < _SURELY_MEANT:
        return False
    # The sources themselves disagree most about length, so a change of nothing else needs twice the evidence.
    long = main.model.language.long_letter
    return odds > 2 * _SURELY_WRONG or long.sub("", main.orthography.key(word)) != long.sub("", correction.key)


def _is_for_another(language: KnownLanguage, finding: Finding, fix: Suggestion) -> bool:
    """Whether a dictionary's rule for the main language has met this one's word of the same spelling: here → heere."""
    typed, wanted = language.orthography.keys([finding.word, fix.text])
    return language.pack.attests(typed) and not language.pack.attests(wanted)


def _offer(
    pipeline: Pipeline, case: Case, language: int, corrections: list[Correction], wrong: float, reasons: bool
) -> list[Suggestion]:
    """The corrections as the writer would write them. `wrong` is the chance that the word is wrong at all."""
    (line, finding), house = case, pipeline.house
    pack, _, orthography, diagnostician = known = pipeline.vocabulary.languages[language]
    typed, offered = orthography.key(finding.word), {}
    accents = "" if language else pack.language.ignored_marks
    if ruling := _ruling(pipeline, finding):
        text = restyle(ruling, finding.word, line, accents, pack.language.distinct)
        attested = finding.attested if finding.code == messages.HOUSE_STYLE else pack.attests(typed)
        offered[text] = Suggestion(text, attested, 1.0, "")
    for key, attested, chance in corrections:
        text = as_written(known, not language, house, key, finding.word, line)
        # What the finding says of its own fix may be more than a comparison of letters can.
        told = finding.message if finding.fix and orthography.key(finding.fix) == key else ""
        reason = (told or diagnostician.diagnose(typed, key).message) if reasons else ""
        offered.setdefault(text, Suggestion(text, attested, chance * wrong, reason))
    return list(offered.values())


def _ruling(pipeline: Pipeline, finding: Finding) -> str | None:
    """What the rule that flagged a word asks for in its place, if it asks for anything."""
    if finding.code == messages.CAPITALS:
        return finding.word.lower()
    if finding.code == messages.SPELLING_SYSTEM:
        return pipeline.house.spelling.write(finding.word)
    key = pipeline.vocabulary.main.orthography.key(finding.word)
    return pipeline.house.rulings([key]).get(key)


def shortlist(fixes: list[Suggestion]) -> list[Suggestion]:
    """The best few. Unattested forms and pairs of words never crowd out the best attested word."""
    best, attested = fixes[:MOST_FIXES], next((fix for fix in fixes if fix.attested and " " not in fix.text), None)
    return [*best[:-1], attested] if attested and attested not in best else best
