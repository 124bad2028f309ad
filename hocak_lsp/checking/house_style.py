"""A house style, as the checker applies it: the spelling system, and the rules of a user's dictionaries.

A rule for a word holds for that very word in any language. All else that `preferences` covers is the main language's.
"""

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hocak_lsp.checking.options import HouseStyle, Strictness
from hocak_lsp.checking.preferences.kinds import HYPHEN, Preference
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.verdicts import THRESHOLDS
from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import unmarked

if TYPE_CHECKING:
    from hocak_lsp.checking.preferences.boundaries import Grammar
    from hocak_lsp.checking.preferences.respeller import Respeller

_SAMPLE = 200
"""So many of the pack's words have every sound that an ending may follow."""
_MOST_WORDS = 40_000


class House:
    def __init__(self, style: HouseStyle, spelling: Spelling, pack: Pack, model: Model) -> None:
        self.spelling, self._keys = spelling, spelling.orthography.keys
        self._style, self._pack, self._model = style, pack, model
        self._rules, self._idle = self._read_rules() if style.preferred else ([], [])
        self.has_preferences = bool(self._rules)
        words = [rule for rule in self._rules if rule.is_for_word]
        listed = "\n".join([*sorted(style.accepted), *(rule.right for rule in words)])
        orthography = spelling.orthography
        # A word's last colon may be taken for its own in one place, and for a label's in another.
        written = orthography.pattern.findall(listed) + orthography.word.findall(listed * orthography.is_ambiguous)
        self.written = dict(zip(self._keys(written), written, strict=True))
        """The accepted words by key, as the dictionary has them."""
        self.own_words = model.own_words(self.written)
        self.named = dict.fromkeys(self._rule_keys(style.forbidden), "") | {rule.old: rule.right for rule in words}
        """The words that a rule names, each with the spelling preferred. A forbidden word has none."""
        self._error_odds: dict[str, float] = {}

    @cached_property
    def unmarked(self) -> dict[str, str]:
        """Each accepted word under what is left of it with no diacritics, or no length either."""
        marked = [key for key in self.written if not key.isascii()]
        text = "\n".join(marked)
        forms = (unmarked(text).split("\n"), self._model.language.bare(text).split("\n")) if marked else ()
        return {form: key for each in forms for form, key in zip(each, marked, strict=True) if form not in self.written}

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """Which rules have no effect, and why. They stop nothing, since the text is as safe as without them."""
        idle = [*self._idle, *(self._respeller.idle.items() if self._rules else ())]
        idle += [
            (rule, f"for letters inside words, write -{rule.left}- → -{rule.right}-")
            for rule in self._rules
            if rule.is_for_word and rule.looks_like_letters and not self._pack.attests(rule.old)
            if not (unmarked(rule.new) == rule.old and self._pack.attests(rule.new))
        ]
        places = {left: f"{place}: " for left, place in self._style.places.items()}
        said = (f"{places.get(rule.left, '')}{rule.written} has no effect: {reason}" for rule, reason in idle)
        return (*self._style.notices, *said)

    @cached_property
    def without_preferences(self) -> "House":
        """With only its accepted and forbidden words."""
        house = copy.copy(self)
        house.has_preferences, house.named = False, {key: "" for key, better in self.named.items() if not better}
        return house

    def rulings(self, keys: Iterable[str]) -> dict[str, str]:
        """Those of these keys that a rule flags, each with the spelling preferred. A forbidden word has none."""
        return {key: self.spelling.write(text) for key, text in self.preferred(keys).items()}

    def preferred(self, keys: Iterable[str], *, main: bool = True) -> dict[str, str]:
        """As `rulings`, in the pack's own spelling system. The keys are of the `main` language, or of another."""
        if not (self.named or self.has_preferences):
            return {}
        keys, found = list(keys), {}
        if main and self.has_preferences:
            for key, (new, rules) in self._respeller.respelled(keys).items():
                # A form keeps the capitals and accents that the dictionary gives its word.
                word = next((rule for rule in rules if rule.is_for_word and new.startswith(rule.new)), None)
                found[key] = word.right + new.removeprefix(word.new) if word else new
        return found | {key: self.named[key] for key in keys if key in self.named}

    def preferred_keys(self, keys: Iterable[str], *, main: bool = True) -> dict[str, str]:
        """As `preferred`, from key to key. A key may be several words."""
        if not (self.named or self.has_preferences):
            return {}
        parts = {key: key.split() for key in keys}
        texts = self.preferred((word for words in parts.values() for word in words), main=main)
        better = dict(zip(texts, self._keys(list(texts.values())), strict=True))
        ruled = {key: [better.get(w, w) for w in words] for key, words in parts.items() if better.keys() & words}
        return {key: " ".join(words) * all(words) for key, words in ruled.items()}

    def beginning(self, typed: str) -> str:
        """The start of a word, with the rules undone if no word of the pack's starts so."""
        if not self.has_preferences or self._model.share_beginning(typed):
            return typed
        return max([typed, *self._respeller.undone(typed)], key=self._model.share_beginning)

    def rules_for(self, key: str) -> list[str]:
        """Those that change a word, as the dictionary has them."""
        found = self._respeller.respelled([key]).get(key)
        return [rule.written for rule in dict.fromkeys(found.rules)] if found else []

    def are_named(self, words: Sequence[str]) -> list[bool]:
        return [key in self.named for key in self._keys(words)]

    def are_covered(self, words: Sequence[str]) -> list[bool]:
        """Whether a rule for a word, an ending or a letter changes each."""
        found = self._respeller.respelled(keys := self._keys(words))
        return [key in found for key in keys]

    def are_put_right(self, words: Sequence[str], strictness: Strictness) -> list[bool]:
        """Whether the rules alone make each a right word."""
        found = self.preferred_keys(keys := self._keys(words))
        new = [found.get(key) or key for key in keys]
        right = self._right(new, strictness)
        return [key in right or own for key, own in zip(new, self.are_own(new, strictness), strict=True)]

    def are_own(self, words: Sequence[str], strictness: Strictness) -> list[bool]:
        """Whether each is a dictionary's word, or is how the rules spell a right word. The pack may know neither."""
        listed = list(map(bool, self.accepted(words)))
        if not self.has_preferences:
            return listed
        originals = self._respeller.originals(self._keys(words))
        right = self._right([key for some in originals for key in some], strictness)
        return [own or not right.isdisjoint(some) for own, some in zip(listed, originals, strict=True)]

    def lack_marks(self, words: Sequence[str]) -> list[bool]:
        return [key in self.unmarked for key in self._keys(words)]

    def accepted(self, words: Sequence[str]) -> list[str | None]:
        """For each written word, the dictionary's word that it is, with or without an ending."""
        if not self.written:
            return [None] * len(words)
        keys = self._keys(words)
        return [
            next((form for form in (key, *stems) if form in self.written), None)
            for key, stems in zip(keys, self._model.stems(keys), strict=True)
        ]

    def _right(self, keys: Sequence[str], strictness: Strictness) -> set[str]:
        """Those that would pass out of context, but for the rules."""
        listed = {key for key, own in zip(keys, self.accepted(keys), strict=True) if own}
        if strictness == "attested":
            return listed | self._model.attested(keys)
        odds, usable = self._error_odds, [key for key in dict.fromkeys(keys) if 0 < len(key) <= LONGEST_WORD]
        if len(odds) > _MOST_WORDS:
            odds.clear()
        if new := [key for key in usable if key not in odds]:
            odds.update(zip(new, self._model.judge(Batch.of(new)).error_odds.tolist(), strict=True))
        return listed.union(key for key in usable if odds[key] <= THRESHOLDS[strictness])

    @cached_property
    def grammar(self) -> "Grammar":
        from hocak_lsp.checking.preferences.boundaries import Grammar

        return Grammar(self._pack, self._model, self._model.sample(_SAMPLE).words())

    @cached_property
    def _respeller(self) -> "Respeller":
        from hocak_lsp.checking.preferences.respeller import Respeller

        return Respeller(self._rules, self.grammar, self.written)

    def _read_rules(self) -> tuple[list[Preference], list[tuple[Preference, str]]]:
        """The rules, and those whose two sides are one spelling to this pack: č → c."""
        preferred = self._style.preferred
        sides = self._rule_keys(preferred), self._rule_keys(preferred.values()), preferred, preferred.values()
        rules, same = list(map(Preference.of, *sides)), "the checker takes the two for one spelling"
        return [r for r in rules if r.old != r.new], [(r, same) for r in rules if r.old == r.new]

    def _rule_keys(self, words: Iterable[str]) -> list[str]:
        """As the checker meets them: a sign at the edge is no part of a word, unless the pack has it so."""
        find, keys = self.spelling.orthography.pattern.findall, self._keys(list(words))
        return [found[0] if key[:1] != HYPHEN and len(found := find(key)) == 1 else key for key in keys]
