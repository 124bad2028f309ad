"""An ending's rule holds where the letters are that ending, whatever follows: -re is not the end of -ire.

The word's analyses decide. If the old spelling has none, those of the new one do. With an unknown stem, or no grammar
tables, the ending must follow a known word, or make one, or be too long to be there by chance.
"""

from collections.abc import Container, Iterator
from functools import cached_property

from hocak_lsp.checking.preferences.boundaries import DISTINCTIVE, Grammar, boundaries, mostly
from hocak_lsp.checking.preferences.kinds import Change, Preference

_SHORTEST_LINKED = 3
"""An ending of so many letters may have a vowel to link it (-ikje). A shorter one would be another ending (-ire)."""


class EndingRule:
    def __init__(self, rule: Preference, grammar: Grammar, listed: Container[str]) -> None:
        """`listed` are the dictionary's words."""
        self.rule, self._grammar, self._listed = rule, grammar, listed

    @cached_property
    def _lead(self) -> int | None:
        """How many of its letters are the stem's, as the g of -gra is. None if the grammar has no such ending."""
        sides = self.rule.old, self.rule.new
        leads = (n for n in (0, 1) if any(side[n:] and self._grammar.hosts(side[n:]) for side in sides))
        return next(leads, None) if self._grammar.has_endings else 0

    @property
    def is_known(self) -> bool:
        return self._lead is not None

    @cached_property
    def _holds_apart(self) -> bool:
        """For an ending that is written as a word, or after a hyphen, where what it follows is not known."""
        old, new = map(self._grammar.hosts, (self.rule.old, self.rule.new))
        return (old <= new or not new) and not (self._lead or self._grammar.is_headword(self.rule.old))

    def apply(self, key: str, kept: int) -> str:
        """The first `kept` letters are a dictionary's word."""
        old, new = self.rule.old, self.rule.new
        if key == old:
            return key if kept or not self._holds_apart else new
        done = _places(key, new) if old in new else []
        for start in reversed(_places(key, old)):
            change = Change(start, start + len(old), new)
            is_new = any(first <= start and change.end <= first + len(new) for first in done)
            if start and change.end > kept and not is_new and self._is_here(key, change):
                return change.made_in(key)
        return key

    def undoings(self, key: str) -> Iterator[Change]:
        """What the rule may have replaced in this word."""
        return (Change(start, start + len(self.rule.new), self.rule.old) for start in _places(key, self.rule.new))

    def _is_here(self, key: str, change: Change) -> bool:
        grammar, new = self._grammar, change.made_in(key)
        if not grammar.has_endings:
            signs = self._signs(key, change)
            return signs >= (1 if change.end == len(key) else 2) and not grammar.is_headword(key)
        start = change.start + (self._lead or 0)
        has_old, has_new = (grammar.hosts(side[self._lead :]) for side in (self.rule.old, self.rule.new))
        # The new shape may belong after other sounds: -ra → -ňą is for nasal vowels.
        if has_new and min(grammar.cuts(new), default=len(new)) > start >= min(grammar.cuts(key), default=len(key)):
            return False
        word, end = (key, change.end) if has_old else (new, change.start + len(change.text))
        own = grammar.analyses(key)
        if not has_old and own and not own[0].guess:
            return False
        if analyses := own if has_old else grammar.analyses(new):
            if mostly(analyses, lambda analysis: self._spans(word, boundaries(analysis), start, end)):
                return True
            # A stem that was guessed from a word or two may have swallowed their ending.
            if not analyses[0].guess or len(self.rule.old) < DISTINCTIVE:
                return False
        return self._spans(word, {*grammar.cuts(word), len(word)}, start, end) and self._signs(key, change) > 0

    def _spans(self, word: str, cuts: Container[int], start: int, end: int) -> bool:
        linked = end - start >= _SHORTEST_LINKED and word[start - 1] in self._grammar.model.language.long
        return end in cuts and (start in cuts or (linked and start - 1 in cuts))

    def _signs(self, key: str, change: Change) -> int:
        """How many things speak for its being the ending, where no analysis does."""
        base, attests = key[: change.start], self._grammar.pack.attests
        after_word = base in self._listed or attests(base)
        return after_word + attests(change.made_in(key)) + (len(self.rule.old) >= DISTINCTIVE)


def _places(word: str, letters: str) -> list[int]:
    return [n for n in range(len(word)) if word.startswith(letters, n)] if letters in word else []
