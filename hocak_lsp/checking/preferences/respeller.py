"""Puts words into the house's spelling: by the rules for words, then for endings, then for letters.

They are applied until none changes the word, so they combine. A word that a dictionary lists is an exception, and so is
that word before an ending. Invariant: a word that has been respelled is not respelled again.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, pairwise
from typing import NamedTuple

from hocak_lsp.checking.preferences.boundaries import Base, Grammar
from hocak_lsp.checking.preferences.endings import EndingRule
from hocak_lsp.checking.preferences.kinds import Change, Kind, Preference
from hocak_lsp.checking.preferences.letters import LetterRule
from hocak_lsp.checking.preferences.words import WordRules
from hocak_lsp.model.numeric.batch import LONGEST_WORD

_MOST_ROUNDS = 12
_MOST_ORIGINALS = 64
_MOST_WORDS = 40_000


class Respelled(NamedTuple):
    key: str
    rules: tuple[Preference, ...]
    """Those that changed it."""


class Respeller:
    def __init__(self, rules: Sequence[Preference], grammar: Grammar, listed: Container[str]) -> None:
        """`listed` are the keys of the dictionary's words."""
        self._grammar, self._listed = grammar, listed
        self._words = WordRules([rule for rule in rules if rule.kind == Kind.WORD], grammar)
        self.idle = dict.fromkeys(_circular(rules), "another rule changes it back")
        """The rules that can change nothing, each with the reason."""
        rules = [rule for rule in rules if rule not in self.idle]
        endings = [EndingRule(rule, grammar, listed) for rule in rules if rule.kind == Kind.ENDING]
        letters = [LetterRule(rule, grammar.pack) for rule in rules if rule.kind == Kind.LETTERS]
        self._parts: list[EndingRule | LetterRule] = []
        for ending in endings:
            if not ending.is_known:
                self.idle[ending.rule] = f"the {grammar.pack.language.name} pack knows neither as an ending"
            elif any(letter.apply(ending.rule.new, 0) == ending.rule.old for letter in letters):
                self.idle[ending.rule] = "a letter's rule changes it back"
            else:
                self._parts.append(ending)
        self._parts += letters
        self._known: dict[str, Respelled | None] = {}

    def respelled(self, keys: Iterable[str]) -> dict[str, Respelled]:
        """Those of these words that the rules change."""
        asked, known = dict.fromkeys(keys), self._known
        if len(known) > _MOST_WORDS:
            known.clear()
        if new := [key for key in asked if key not in known]:
            known.update(dict.fromkeys(new))
            known.update(self._settle([key for key in new if len(key) <= LONGEST_WORD and self._may_change(key)]))
        return {key: found for key in asked if (found := known[key])}

    def originals(self, keys: Sequence[str]) -> list[list[str]]:
        """For each word, those that the rules turn into it."""
        guesses = list(map(self.undone, keys))
        found = {old: new.key for old, new in self.respelled(old for some in guesses for old in some).items()}
        return [[old for old in some if found.get(old) == key] for key, some in zip(keys, guesses, strict=True)]

    def undone(self, key: str) -> list[str]:
        """The word with some of the changes that may have made it undone, the fewest first."""
        changes = sorted({change for rule in (self._words, *self._parts) for change in rule.undoings(key)})
        choices = chain.from_iterable(combinations(changes, size + 1) for size in range(len(changes)))
        apart = (some for some in islice(choices, _MOST_ORIGINALS) if all(a.end <= b.start for a, b in pairwise(some)))
        return [_with(key, some) for some in apart]

    def _may_change(self, key: str) -> bool:
        return any(part.rule.old in key for part in self._parts) or self._words.may_cover(key)

    def _settle(self, keys: list[str]) -> Iterator[tuple[str, Respelled]]:
        """Rules that never stop changing a word leave it as it was."""
        moving = {key: Respelled(key, ()) for key in keys}
        for _ in range(_MOST_ROUNDS):
            if not moving:
                return
            before, moving = moving, {}
            bases = self._grammar.bases([word.key for word in before.values()])
            for (key, word), own in zip(before.items(), bases, strict=True):
                if (changed := self._step(word, own)).key != word.key:
                    moving[key] = changed
                elif word.key != key:
                    yield key, word

    def _step(self, word: Respelled, bases: Sequence[Base]) -> Respelled:
        """The word after the first rule that changes it."""
        kept = next((len(base.written) for base in bases if base.plain in self._listed), 0)
        key, rule = self._words.apply(word.key, bases, kept)
        if rule:
            return Respelled(key, (*word.rules, rule))
        for part in self._parts:
            if (key := part.apply(word.key, kept)) != word.key:
                return Respelled(key, (*word.rules, part.rule))
        return word


def _with(word: str, changes: Sequence[Change]) -> str:
    for change in reversed(changes):
        word = change.made_in(word)
    return word


def _circular(rules: Sequence[Preference]) -> Iterator[Preference]:
    """The rules for endings and letters that lead back to what they flag."""
    general = [rule for rule in rules if rule.kind != Kind.WORD]
    following = {(rule.kind, rule.old): rule.new for rule in general}
    for rule in general:
        seen, new = set[str](), rule.new
        while new not in seen and (rule.kind, new) in following:
            seen.add(new)
            new = following[rule.kind, new]
        if rule.old in seen:
            yield rule
