"""Tells a letter at a word's edge from the punctuation that looks like it: the ends of 'omeku, misu' and ta:.

Each such sign has a *gain*: how much likelier its word is without it, in nats. Two apostrophes on a line are quotation
marks if together they gain enough. One alone is a letter, unless it follows English (dogs') or has a shape that the
pack does not write. A colon ends a label if it gains anything. Only a pack that has such letters at an edge comes here.

Invariant: the words of a line depend on that line alone.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hocak_lsp.text.tokens import QUOTES

_SURE, _QUOTED, _LABEL = 8.0, 4.0, 1.0
"""The gain of a sign that is in no word; what quotation marks must gain; what a line's first word adds to its colon."""
_REACH = 100
"""How many apostrophes may lie within a quotation."""
_MOST_FORMS = 40_000
_DOUBTFUL = re.compile(rf"[{QUOTES}:](?!\w)|[{QUOTES}](?<!\w.)")
_LOOSE = re.compile(rf"(?<![^\s(\[“\"—])([{QUOTES}])(?=\S)|(?<=\S)[{QUOTES}](?!\w)")
_WHOLE = re.compile("(.+)")


class Weight(NamedTuple):
    """What is known of one way to take a word."""

    log_probability: float
    attested: bool
    """In the pack's language."""
    english: bool
    """It is likelier in English."""


class _Sign(NamedTuple):
    place: int
    opens: bool
    gain: float
    unpaired: bool
    """It is punctuation even with no partner."""


class Punctuated:
    """A WordFinder that leaves punctuation outside the words of `pattern`."""

    def __init__(self, pattern: re.Pattern[str], apostrophe: str, weigh: Callable[[list[str]], list[Weight]]) -> None:
        self._pattern, self._apostrophe, self._weigh = pattern, apostrophe, weigh
        self._weights: dict[str, Weight] = {}

    def finditer(self, string: str, /) -> Iterator[re.Match[str]]:
        return (found for span in self._spans(string) if (found := _WHOLE.match(string, *span)))

    def findall(self, string: str, /) -> list[str]:
        return self._pattern.findall(self.blanked(string))

    def split(self, string: str, /) -> list[str]:
        edges = [0, *(edge for span in self._spans(string) for edge in span), len(string)]
        return [string[start:end] for start, end in pairwise(edges)]

    def fullmatch(self, string: str, /) -> re.Match[str] | None:
        return self._pattern.fullmatch(string)

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        return (word.span() for word in self._pattern.finditer(self.blanked(text)))

    def blanked(self, text: str) -> str:
        """With a space for each such piece of punctuation."""
        lines = text.split("\n")
        doubtful = {line: self._edged(line) for line in lines if _DOUBTFUL.search(line)}
        forms = {form for words in doubtful.values() for word in words for form in _forms(word[0])}
        if len(self._weights) > _MOST_FORMS:
            self._weights = {}
        if new := sorted(forms.difference(self._weights)):
            self._weights.update(zip(new, self._weigh(new), strict=True))
        done = {line: _without(line, self._punctuation(line, words)) for line, words in doubtful.items() if words}
        return "\n".join(done.get(line, line) for line in lines) if done else text

    def _edged(self, line: str) -> list[re.Match[str]]:
        return [word for word in self._pattern.finditer(line) if word[0][0] in QUOTES or word[0][-1] in QUOTES + ":"]

    def _punctuation(self, line: str, words: Sequence[re.Match[str]]) -> Iterator[int]:
        signs = {found.start(): _Sign(found.start(), bool(found[1]), _SURE, False) for found in _LOOSE.finditer(line)}
        first = self._pattern.search(line)
        for found in words:
            word, start = found[0], found.start()
            if word[-1] == ":" and line[found.end() : found.end() + 1] not in (".", ",", ";", "?", "!"):
                kept, without = self._best(_openings(word)), self._best(_forms(word[:-1]))
                label = _LABEL * bool(first and first.start() == start)
                if not kept.attested and without.log_probability + label > kept.log_probability:
                    yield found.end() - 1
                    word = word[:-1]
            if word[0] in QUOTES:
                signs[start] = self._sign(line, start, True, _closings(word), _closings(word[1:]))
            if word[-1] in QUOTES:
                last = start + len(word) - 1
                signs[last] = self._sign(line, last, False, _openings(word), _openings(word[:-1]))
        yield from (sign.place for sign in signs.values() if sign.unpaired)
        yield from _quotation_marks(sorted(signs.values()))

    def _sign(self, line: str, place: int, opens: bool, with_it: Sequence[str], less_it: Sequence[str]) -> _Sign:
        kept, without = self._best(with_it), self._best(less_it)
        gain = max(-_SURE, min(_SURE, without.log_probability - kept.log_probability))
        stray = (without.english or line[place] != self._apostrophe) and not kept.attested
        return _Sign(place, opens, gain, stray and gain > _QUOTED)

    def _best(self, forms: Sequence[str]) -> Weight:
        return max(map(self._weights.__getitem__, forms))


def _openings(word: str) -> list[str]:
    return [word, word[1:]] if word[0] in QUOTES else [word]


def _closings(word: str) -> list[str]:
    return [word, word[:-1]] if word[-1] in QUOTES else [word]


def _forms(word: str) -> list[str]:
    """With and without each doubtful sign."""
    endings = [word, *_closings(word[:-1])] if word[-1] == ":" else _closings(word)
    return [form for ending in endings for form in _openings(ending)]


def _quotation_marks(signs: Sequence[_Sign]) -> Iterator[int]:
    """Each opening takes the best closing before the next opening that is as likely."""
    for number, opening in enumerate(signs):
        closings = []
        for sign in signs[number + 1 : number + _REACH] if opening.opens else ():
            if not sign.opens:
                closings.append((sign.gain, sign.place))
            elif sign.gain >= min(opening.gain, _QUOTED):
                break
        if closings and opening.gain + (best := max(closings))[0] > _QUOTED:
            yield from (opening.place, best[1])


def _without(line: str, places: Iterator[int]) -> str:
    letters = list(line)
    for place in places:
        letters[place] = " "
    return "".join(letters)
