"""The endings that a corpus spells in more than one way.

A pair of spellings is tried if the pack lists it as variants, or if several words differ in just that ending. Each
spelling then counts the words in which a dictionary's rule would put the other in its place, on whatever stem.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, islice, pairwise

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.preferences.boundaries import DISTINCTIVE, Grammar, boundaries
from hocak_lsp.checking.preferences.endings import EndingRule
from hocak_lsp.checking.preferences.kinds import Kind, Preference
from hocak_lsp.checking.variation.identity import Identities, Identity
from hocak_lsp.checking.variation.records import SURE, Spelled, VariantSet

_FEWEST_STEMS, _RAREST = 3, 0.002
"""An ending must vary in so many words, and in this share of those that vary at all. Fewer are scattered slips."""
_EXAMPLES = 2
_TRIED, _MOST_CHANGED = 6, 0.2
"""Of the words in so many families with one spelling, the other may seem to make another inflection of this share."""


def ending_sets(
    checker: Checker,
    counts: Mapping[str, int],
    bases: Mapping[str, str],
    words: Sequence[VariantSet],
    identities: Identities,
) -> list[VariantSet]:
    """From each word's count and base, and the sets of whole `words`."""
    grammar = checker.house.grammar
    listed = [(usual, variant) for usual, variant, _ in checker.pack.facts["variants"] if grammar.has_endings]
    differing = Counter(
        tuple(sorted(pair))
        for kept, *others in (each.spellings for each in words)
        for other in others
        if other.key.startswith(bases[kept.key]) or not grammar.has_endings
        for pair in _endings_apart(grammar, kept.key, other.key, counts)
    )
    fewest = max(_FEWEST_STEMS, _RAREST * len(words))
    pairs = {tuple(sorted(pair)) for pair in listed} | {pair for pair, n in differing.items() if n >= fewest}
    families = _Families(grammar, bases, identities)
    rivals: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for one, other in sorted(pairs):
        # The rule for -kje covers -ikje.
        covered = one[0] == other[0] and (one[1:], other[1:]) in pairs
        if not covered and (first := families.having(one, other)) and (second := families.having(other, one)):
            rivals[one][other], rivals[other][one] = first, second

    def spelled(ending: str, others: Sequence[str]) -> Spelled:
        having = tuple(dict.fromkeys(word for other in others for word in rivals[ending][other]))
        return Spelled(ending, sum(map(counts.__getitem__, having)), having)

    def unfitness(ending: str) -> tuple[bool, int]:
        _, uses, (word, *_) = spelled(ending, list(rivals[ending]))
        return ending not in checker.house.preferred_keys([word]).get(word, word), -uses

    found, done = [], set[str]()
    for kept in sorted(rivals, key=unfitness):
        if kept not in done and (others := [other for other in rivals[kept] if other not in done]):
            done.update([kept, *others])
            spellings = spelled(kept, others), *(spelled(other, [kept]) for other in others)
            found.append(VariantSet("ending", spellings, SURE))
    return found


def _endings_apart(grammar: Grammar, kept: str, other: str, words: Container[str]) -> Iterator[tuple[str, str]]:
    """The two spellings of the one suffix in which two words differ, if that is all that they differ in."""
    if grammar.has_endings:
        spans = [span for analysis in grammar.analyses(kept)[:1] for span in pairwise(boundaries(analysis))]
    else:
        shared = (n for n in range(len(kept) - 1, 1, -1) if other.startswith(kept[:n]) and kept[:n] in words)
        spans = [(n, len(kept)) for n in shared][:1]
    for start, end in spans:
        if other.startswith(kept[:start]) and other.endswith(kept[end:]):
            if ending := other[start : len(other) - len(kept) + end]:
                yield kept[start:end], ending
            return


class _Families:
    """Words that have a suffix between the same two letters. What holds for one is taken to hold for all."""

    def __init__(self, grammar: Grammar, bases: Mapping[str, str], identities: Identities) -> None:
        self._grammar, self._words, self._identities = grammar, bases.keys(), identities
        self._inflected: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """By the suffix with the letter before it, and the letter after it."""
        self._others: list[str] = []
        self._with = cache(self._ending_in)
        lengths: dict[str, list[int]] = {}
        for key, base in bases.items():
            if not (ending := key[len(base) :]):
                self._others.append(key)
                continue
            if ending not in lengths:
                own = (analysis for analysis in grammar.model.analyses(key, 2) if analysis.base == base)
                lengths[ending] = next(([len(suffix.form) for suffix in each.suffixes] for each in own), [])
            for start, end in pairwise(accumulate(lengths[ending], initial=len(base))):
                self._inflected[key[start - 1 : end], key[end : end + 1]].append(key)

    def having(self, old: str, new: str) -> list[str]:
        """The words with the one ending where the other could stand. There are none if that has another meaning."""
        rule = EndingRule(Preference(Kind.ENDING, old, new, old, new), self._grammar, self._words)
        if not rule.is_known:
            return []
        tried = ((words, made) for words in self._with(old) if (made := _example(rule, words)))
        largest = list(islice(tried, _TRIED))
        others = (len(words) for words, made in largest if self._identities.of(*made) == Identity.DIFFERENT)
        if sum(others) > _MOST_CHANGED * sum(len(words) for words, _ in largest):
            return []
        return [word for words, _ in (*largest, *tried) for word in words]

    def _ending_in(self, old: str) -> list[list[str]]:
        """The families, the largest first, each with its shortest words first. Those have the fewest other suffixes."""
        families = [words for (suffix, _), words in self._inflected.items() if suffix.endswith(old)]
        return sorted((sorted(words, key=len) for words in (*families, *self._unanalysed(old))), key=len, reverse=True)

    def _unanalysed(self, old: str) -> Iterable[list[str]]:
        if not self._grammar.has_endings:
            return ([key] for key in self._others if old in key)
        families = defaultdict(list)
        for key in self._others if len(old) >= DISTINCTIVE else ():
            if old in key and (start := key.rfind(old)):
                families[key[start - 1 : start + len(old) + 1]].append(key)
        return families.values()


def _example(rule: EndingRule, words: Sequence[str]) -> tuple[str, str] | None:
    """One of the first few words that the rule changes, with what it becomes."""
    return next(((word, made) for word in words[:_EXAMPLES] if (made := rule.apply(word, 0)) != word), None)
