"""Which spellings sound alike, and how far apart they are.

A word is cut into sounds as a learner hears them, so wąąkšik and waksig have the same ones. Words with the same sounds,
as they stand or in the pack's usual spelling, are compared sound by sound. Each detail that differs has a cost, which
is lower the more often people vary in it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby

from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import unmarked

_LENGTH, _VOWEL_MARK, _OTHER_MARK, _UNHEARD, _LETTER = 1.0, 1.5, 2.0, 2.0, 3.0
_MOST_ALIKE = 40
"""Of the words with the same sounds, only so many of the commonest are compared."""
_REPEATED = re.compile(r"(.)\1+")


class Distances:
    def __init__(self, pack: Pack) -> None:
        self._language, self._variants = pack.language, pack.variants
        sound = pack.language.sound
        # Letters that are variants of each other are heard as one: r, and ň with its n.
        letters = (row[:2] for row in pack.facts["variants"] if len(row[0]) == len(row[1]) == 1)
        merged = {sound(variant): sound(usual) for usual, variant in letters}
        self._sound = lru_cache(None)(lambda letter: merged.get(sound(letter), sound(letter)))
        self._cost, self._sounds = lru_cache(None)(self._difference), lru_cache(_MOST_ALIKE)(self._cut)

    def alike(self, keys: Sequence[str]) -> dict[tuple[str, str], float]:
        """The cost of each pair that sounds alike. The keys come commonest first, and so do the two of a pair."""
        usual = zip(keys, self._variants.usual_of_each(keys), strict=True)
        spellings = [(key, each) for key, other in usual for each in dict.fromkeys((key, other))]
        text = "\n".join(each for _, each in spellings)
        heard = text.translate({ord(letter): self._sound(letter) for letter in set(text) - {"\n"}})
        groups = defaultdict(list)
        for spelling, sounds in zip(spellings, _REPEATED.sub(r"\1", heard).split("\n"), strict=False):
            groups[sounds].append(spelling)
        costs: dict[tuple[str, str], float] = {}
        for group in groups.values():
            for (one, first), (other, second) in combinations(group[:_MOST_ALIKE], 2):
                if one != other:
                    cost = sum(map(self._cost, self._sounds(first), self._sounds(second)))
                    costs[one, other] = min(cost, costs.get((one, other), cost))
        return costs

    def _cut(self, key: str) -> list[str]:
        """Into its sounds. An unheard letter goes with the sound before it."""
        return ["".join(letter for _, letter in run) for _, run in groupby(self._heard(key), lambda each: each[0])]

    def _heard(self, key: str) -> Iterator[tuple[str, str]]:
        sound = next(filter(None, map(self._sound, key)), "")
        for letter in key:
            sound = self._sound(letter) or sound
            yield sound, letter

    def _difference(self, one: str, other: str) -> float:
        if one == other:
            return 0
        language = self._language
        first, second = ("".join(x for x in sound if x not in language.unheard) for sound in (one, other))
        bases = unmarked(first), unmarked(second)
        is_vowel = bases[0][:1] in unmarked(language.long)
        cost = _UNHEARD * (len(one) - len(first) != len(other) - len(second))
        cost += (_LENGTH if is_vowel else _LETTER) * (len(bases[0]) != len(bases[1]))
        if set(bases[0]) != set(bases[1]):
            return cost + _LETTER
        cost += (_VOWEL_MARK if is_vowel else _OTHER_MARK) * (set(first) != set(second))
        return cost or _UNHEARD
