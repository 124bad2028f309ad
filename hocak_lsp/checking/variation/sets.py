"""Finds the sets of spellings of one word, stem or ending.

Two spellings are compared if they sound alike, or if one is the checker's correction of the other. They are likelier
to be one word the longer they are, the less they differ, and the more the checker doubts the rarer; `identity` has the
last say. Each spelling then joins the best of those that are fitter to keep, so that no chain of small differences
unites two words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from math import log
from typing import NamedTuple

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.variation.distance import Distances
from hocak_lsp.checking.variation.endings import ending_sets
from hocak_lsp.checking.variation.identity import Identities, Identity
from hocak_lsp.checking.variation.records import SURE, Spelled, VariantSet
from hocak_lsp.checking.verdicts import THRESHOLDS
from hocak_lsp.checking.vocabulary import DOUBTED
from hocak_lsp.model.numeric.batch import Batch

_ANALYSED_ALIKE = 2.0
_A_LETTER, _SHORTEST = 0.5, 3
"""What each letter past so many adds to the log odds that two words are not alike by chance."""
_TYPO, _CERTAIN = 4.0, 0.9
"""The cost of a difference that is not of sound, and how certain the checker must be of such a correction."""
_MOST_DOUBT = 4.0
_WRONG = THRESHOLDS["normal"]


class _Verdict(NamedTuple):
    error_odds: float
    correction: str
    """Empty unless the word is wrong and its correction is certain."""


def find_variants(checker: Checker, counts: Mapping[str, int]) -> list[VariantSet]:
    """From each key's count. The likeliest slips come first, and words that an ending's set accounts for last."""
    finder = _Finder(checker, counts)
    words = finder.word_sets()
    endings = ending_sets(checker, counts, finder.bases, words, finder.identities)
    told = set(_swapped(endings))

    def order(found: VariantSet) -> tuple[bool, float, str]:
        kept, *others = found.spellings
        repeats = all((spelled.key, kept.key) in told for spelled in others)
        share = log(kept.uses / sum(spelled.uses for spelled in others))
        # A slip is surely the same word, is doubted by the checker, and is rare beside the other spelling.
        return repeats, -(min(found.sameness, SURE) * 2 + max(found.doubt, 0) + share), kept.key

    return sorted([*words, *finder.stem_sets(words), *endings], key=order)


class _Finder:
    def __init__(self, checker: Checker, counts: Mapping[str, int]) -> None:
        self._checker, self._counts = checker, counts
        self._distances, self.identities = Distances(checker.pack), Identities(checker.house.grammar)
        self._verdicts: dict[str, _Verdict] = {}
        self.bases = dict(zip(counts, checker.model.bases(list(counts)), strict=True))
        """Each word less its ending."""

    def word_sets(self) -> list[VariantSet]:
        words = {key: Spelled(key, uses, (key,)) for key, uses in self._counts.items()}
        self._judge(words)
        typos = [(fix, key) for key in words if (fix := self._verdicts[key].correction) in words]
        return self._sets(words, dict.fromkeys(typos, _TYPO) | self._distances.alike(_commonest_first(words)))

    def stem_sets(self, found: Sequence[VariantSet]) -> list[VariantSet]:
        """Where the spellings have different endings, so that no two whole words show them: wąkšikra and wąąkšik."""
        forms, shown = defaultdict(list), {self.bases[spelled.key] for each in found for spelled in each.spellings[1:]}
        for key, base in self.bases.items():
            forms[base].append(key)
        stems = {base: Spelled(base, sum(map(self._counts.__getitem__, own)), (*own,)) for base, own in forms.items()}
        pairs = {
            pair: cost
            for pair, cost in self._distances.alike(_commonest_first(stems)).items()
            if shown.isdisjoint(pair) and not all(base in self._counts for base in pair)
        }
        # An ending may have changed a stem's last sound, and that is no other spelling of it.
        bound = list({base for pair in pairs for base in pair}.difference(self._counts))
        divided = zip(bound, self._checker.house.grammar.bases([forms[base][0] for base in bound]), strict=True)
        changed = {base for base, own in divided if any(written == base != plain for written, plain in own)}
        pairs = {pair: cost for pair, cost in pairs.items() if changed.isdisjoint(pair)}
        self._judge(base for pair in pairs for base in pair)
        # The cut into stem and ending is a further guess, so it takes more to be sure.
        return [each._replace(kind="stem") for each in self._sets(stems, pairs) if each.sameness >= _ANALYSED_ALIKE]

    def _sets(self, spellings: Mapping[str, Spelled], costs: Mapping[tuple[str, str], float]) -> list[VariantSet]:
        near: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for (one, other), cost in costs.items():
            near[one][other] = near[other][one] = cost
        ruled, verdicts = self._checker.house.preferred(near), self._verdicts

        def unfitness(key: str) -> tuple[bool, bool, int, float, str]:
            odds = verdicts[key].error_odds
            return key in ruled, odds > _WRONG, -spellings[key].uses, odds, key

        members: dict[str, dict[str, float]] = {}
        for key in sorted(near, key=unfitness):
            scores = ((self._sameness(kept, key, cost), kept) for kept, cost in near[key].items() if kept in members)
            sameness, kept = max(scores, default=(0, ""))
            if sameness > 0:
                members[kept][key] = sameness
            else:
                members[key] = {}
        return [
            VariantSet(
                "word",
                tuple(spellings[key] for key in (kept, *others)),
                min(others.values()),
                min(_MOST_DOUBT, max(verdicts[key].error_odds for key in others)),
            )
            for kept, others in members.items()
            if others
        ]

    def _sameness(self, kept: str, other: str, cost: float) -> float:
        if not cost:
            return SURE
        doubt = min(self._verdicts[other].error_odds, _MOST_DOUBT)
        sameness = _A_LETTER * (len(kept) - _SHORTEST) - cost + max(doubt - DOUBTED, 0)
        if sameness + _ANALYSED_ALIKE <= 0:
            return sameness
        # A misspelling may have an analysis by chance.
        identity = (self.identities.by_meaning if doubt > _WRONG else self.identities.of)(kept, other)
        if identity == Identity.DIFFERENT:
            return -SURE
        if identity == Identity.SUSPECT:
            return sameness / 2
        return sameness + _ANALYSED_ALIKE * (identity == Identity.SAME)

    def _judge(self, keys: Iterable[str]) -> None:
        if new := [key for key in dict.fromkeys(keys) if key not in self._verdicts]:
            judged = self._checker.model.judge(Batch.of(new))
            certain = ((judged.error_odds > _WRONG) & (judged.certainty > _CERTAIN)).tolist()
            fixes = (fix * sure for fix, sure in zip(judged.correction.words(), certain, strict=True))
            self._verdicts.update(zip(new, map(_Verdict, judged.error_odds.tolist(), fixes), strict=True))


def _commonest_first(spellings: Mapping[str, Spelled]) -> list[str]:
    return sorted(spellings, key=lambda key: (-spellings[key].uses, key))


def _swapped(endings: Sequence[VariantSet]) -> Iterator[tuple[str, str]]:
    """Each word that has one of these endings, with what another spelling of the ending makes of it."""
    for each in endings:
        for spelled, other in permutations(each.spellings, 2):
            yield from ((word, other.key.join(word.rsplit(spelled.key, 1))) for word in spelled.words)
