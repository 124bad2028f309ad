"""Builds the error model's tables: typos, the slips of any language, a language's own, then what real pairs show."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import log
from string import ascii_lowercase

import numpy as np

from hocak_lsp.model.errors.channel import Channel
from hocak_lsp.model.errors.confusions import (
    EXCESS,
    HABITUAL_DETAIL,
    HABITUAL_MARK,
    MISHEARD,
    ONE_HABIT,
    SLIP,
    TYPO,
    Adjustment,
    Confusion,
    general_slips,
    next_keys,
)
from hocak_lsp.model.errors.habits import BARE, HABITS, LENGTH, PLAIN, UNHEARD, kind_of
from hocak_lsp.model.errors.rewrites import ANY_REWRITE, LONGEST_SIDE, Rewrite, Rewrites
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, prefixed, text_array
from hocak_lsp.text.orthography import unmarked

_USUAL = 0.5
"""The share of wrong or extra letters that are one which the language often has there, and not just any."""
_IN_TABLES = (0, 1), (1, 0), (1, 1), (1, 2), (2, 1)
"""The numbers of letters meant and typed that the tables of edits can hold. Any other confusion is a rewrite."""
_OFTEN = 0.01
"""The share of a letter's uses, from which the language is said to double it, or to follow it with another."""


class EditCosts:
    """Every edit's cost to a careful writer. Axes are the typed neighbours and letter in order, then the one meant."""

    def __init__(
        self,
        language: Language,
        confusions: Sequence[Confusion],
        adjustments: Sequence[Adjustment] = (),
        words: Iterable[str] = (),
        *,
        typos: bool = True,
    ) -> None:
        """`words` show what the language looks like. Without `typos`, the only edits are confusions and omissions."""
        self.language, self._typos = language, typos
        self.alphabet = Alphabet(language.alphabet, language.long)
        typeable = ascii_lowercase + "".join(confusion.typed for confusion in confusions)
        self.keys = Alphabet("".join(dict.fromkeys(language.alphabet + typeable)), "")
        size, columns = self.keys.size, self.alphabet.columns
        self.after = np.full((size, size, columns), NEVER, float)
        self.before = np.zeros_like(self.after)
        """To be added to `after`."""
        self.omitted = np.full_like(self.after, TYPO if typos else NEVER)
        self.spurious = np.full((size, size, size), NEVER, float)
        self.rewrites: dict[tuple[str, str], Rewrite] = {}
        self.lengthening = np.zeros((size, columns), bool)
        """[typed, meant]: the letter meant would be the second half of a long one."""
        if typos:
            trigrams = self._trigrams(words)
            self._add_wrong_letters(trigrams)
            self._add_keyboard()
            self._add_repeats(trigrams.sum(2))
        letters = np.arange(1, self.alphabet.other)
        self.after[:, letters, letters] = self.before[letters, :, letters] = 0
        for slip in general_slips(language, self.keys.letters):
            if (typos or slip.cost <= SLIP) and set(slip.typed) <= set(self.keys.letters):
                self._add(slip)
        self._add_long_letters()
        for confusion in sorted(confusions, key=lambda confusion: len(confusion.typed)):
            self._add(confusion)
        for adjustment in adjustments:
            self.adjust(adjustment)

    def _trigrams(self, words: Iterable[str]) -> Array:
        """How often each three keys are in a row. END is the edge of a word."""
        points = np.frombuffer("\0".join(("", *words, "")).encode("utf-32-le"), np.uint32)
        text, size = np.where(points > 0, self.keys.symbols(points), END), self.keys.size
        cells = ((text[:-2] * size + text[1:-1]) * size + text[2:])[text[1:-1] != END]
        return np.bincount(cells, minlength=size**3).reshape(size, size, size)

    def _add_wrong_letters(self, trigrams: Array) -> None:
        """People's errors look like words, so a wrong or extra letter is mostly one that is usual where it stands."""

        def cost(counts: Array) -> Array:
            usual = (counts + 1 / self.alphabet.size) / (counts.sum(1, keepdims=True) + 1)
            usual[:, self.keys.other] = 1 / self.alphabet.size
            costs: Array = -np.log(_USUAL * usual + (1 - _USUAL) / self.alphabet.size)
            return costs

        self.spurious[:] = TYPO + cost(trigrams)
        # The tables have a neighbour each, so each takes half.
        after, before = cost(trigrams.sum(2)), cost(trigrams.sum(0).T).T
        self.after[:] = (TYPO + (after + log(self.alphabet.size)) / 2)[..., None]
        self.before[:] = ((before - log(self.alphabet.size)) / 2)[..., None]

    def _add_keyboard(self) -> None:
        """A key hit twice, or instead of its neighbour, or with it; and a stray sign that is no letter at all."""
        self.spurious[:, self.keys.other] = EXCESS
        for t, typed in enumerate(self.keys.letters, 1):
            near = [self.keys.symbol(key) for key in next_keys(self.language.keyboard, typed)]
            near = [symbol for symbol in near if symbol != self.keys.other]
            cost = TYPO + log(len(near) + 1)
            self.spurious[[*near, t], t, :] = np.minimum(self.spurious[[*near, t], t, :], cost)
            self.spurious[:, t, near] = np.minimum(self.spurious[:, t, near], cost)
            for meant in near:
                if meant < self.alphabet.other:
                    self._substitute(meant, t, cost)

    def _add_repeats(self, bigrams: Array) -> None:
        """A double letter typed once or a single one twice; a syllable typed twice; and oo for aa, as o for a."""
        letters, often = self.alphabet.letters, bigrams > _OFTEN * bigrams.sum(1, keepdims=True)
        doubled = [letter for n, letter in enumerate(letters, 1) if often[n, n]]
        for letter in doubled:
            self._add(Confusion(letter * 2, letter, SLIP))
            self._add(Confusion(letter, letter * 2, EXCESS))
        for (first, x), (second, y) in permutations(enumerate(letters, 1), 2):
            if often[first, second] and often[second, first]:
                self.rewrite(y, y + x + y).after[first] = TYPO
        for group in self.language.similar:
            for meant, typed in permutations(set(group).intersection(letters), 2):
                self._add(Confusion(meant, typed, MISHEARD))
                if meant in doubled and typed in doubled:
                    self.rewrite(meant * 2, typed * 2).after[:] = MISHEARD

    def _add_long_letters(self) -> None:
        for t, typed in enumerate(self.keys.letters, 1):
            for m, meant in enumerate(self.alphabet.letters, 1):
                if meant in self.language.long and unmarked(meant) == unmarked(typed):
                    self.omitted[t, :, m], self.lengthening[t, m] = SLIP, True
                    if meant != typed == unmarked(meant):
                        # The second half of a long letter tends to lose its diacritic if the first did.
                        self.after[t, t, m] = SLIP / 2

    def _add(self, confusion: Confusion) -> None:
        """Lower the costs so that this confusion costs no more than it says. A pair of letters is two edits."""
        meant, typed, cost, before = confusion
        m, t = self.alphabet.symbol(meant[:1]), self.keys.symbol(typed[:1])
        following = [self.neighbour(letter) for letter in before] or list(range(self.keys.size))
        if (len(meant), len(typed)) not in _IN_TABLES:
            rewrite = self.rewrite(meant, typed)
            rewrite.before[following] = np.minimum(rewrite.before[following], cost - rewrite.after.min())
        elif not typed:
            self.omitted[:, following, m] = np.minimum(self.omitted[:, following, m], cost)
        elif not meant:
            self.spurious[:, t, following] = np.minimum(self.spurious[:, t, following], cost)
        elif len(typed) == 2:
            second = self.keys.symbol(typed[1])
            # Where the first letter is wrong too (oo for u), it carries the cost, so that oo for o stays dear.
            first = 0.0 if unmarked(meant) == unmarked(typed[0]) else max(0.0, cost - EXCESS / 2)
            self.spurious[t, second, following] = np.minimum(self.spurious[t, second, following], cost - first)
            self.before[t, second, m] = min(0, max(first, HABITUAL_MARK) - self.after[END, t, m])
        else:
            self._substitute(m, t, cost)
            if len(meant) == 2:
                self.omitted[t, :, self.alphabet.symbol(meant[1])] = cost if meant[0] == typed else 0

    def _substitute(self, meant: int, typed: int, cost: float) -> None:
        if cost < self.after[:, typed, meant].mean():
            self.after[:, typed, meant], self.before[typed, :, meant] = cost, 0

    def neighbour(self, letter: str) -> int:
        return END if letter in "^$" else self.keys.symbol(letter)

    def rewrite(self, meant: str, typed: str) -> Rewrite:
        if (meant, typed) not in self.rewrites:
            zeros = np.zeros(self.keys.size)
            self.rewrites[meant, typed] = Rewrite(meant, typed, zeros + ANY_REWRITE, zeros)
        return self.rewrites[meant, typed]

    def adjust(self, adjustment: Adjustment) -> None:
        """A row with a letter that cannot be typed or meant, or with too many, says nothing."""
        meant, typed, after, before, change = adjustment
        longest = max(len(meant), len(typed))
        if longest > LONGEST_SIDE or meant == typed or not self.can_spell(meant, typed):
            return
        m, t = self.alphabet.symbol(meant), self.keys.symbol(typed)
        left = self.neighbour(after) if after else slice(None)
        right = self.neighbour(before) if before else slice(None)
        if longest > 1 and before:
            self.rewrite(meant, typed).before[right] += change
        elif longest > 1:
            self.rewrite(meant, typed).after[left] += change
        elif not typed:
            self.omitted[left, right, m] += change
        elif not meant:
            self.spurious[left, t, right] += change
        elif before:
            self.before[t, right, m] += change
        else:
            self.after[left, t, m] += change

    def can_spell(self, meant: str, typed: str) -> bool:
        return not (meant.strip(self.alphabet.letters) or typed.strip(self.keys.letters))

    def by_neighbours(self, meant: str, typed: str) -> Array:
        """The cost of an edit or rewrite: [key before, key after]."""
        costs: Array
        if max(len(meant), len(typed)) > 1:
            known = self.rewrites.get((meant, typed))
            costs = known.after[:, None] + known.before if known else np.full((self.keys.size,) * 2, ANY_REWRITE)
        elif not typed:
            costs = self.omitted[..., self.alphabet.symbol(meant)]
        elif not meant:
            costs = self.spurious[:, self.keys.symbol(typed)]
        else:
            m, t = self.alphabet.symbol(meant), self.keys.symbol(typed)
            costs = self.after[:, t, m, None] + self.before[t, :, m]
        return costs

    def compile(self) -> dict[str, Array]:
        size, other = self.keys.size, self.alphabet.other
        after, before = _table(self.after, 0, 100), _table(self.before, -100, 26)
        omitted, spurious = _table(self.omitted, 1, 100), _table(self.spurious, 1, 100).reshape(size, size, size)
        # Only the end of the typed word can end the word meant, and a word meant has no foreign letter.
        after[:, END] = after[:, other:] = after[END::size] = omitted[:, END] = omitted[:, other:] = NEVER
        before[:, END] = before[:, other:] = before[:size] = 0
        after[END::size, END], spurious[:, END] = 0, NEVER
        return {
            "keys": text_array(self.keys.letters),
            "after": after,
            "before": before,
            "omitted": omitted.view(np.uint8),
            "spurious": spurious.view(np.uint8),
            "lengthening": self.lengthening * np.uint8(NEVER),
            **self._habit_tables(),
            **prefixed("rewrites", Rewrites.compile(self.keys, (r for _, r in sorted(self.rewrites.items())))),
        }

    def _habit_tables(self) -> dict[str, Array]:
        """The habits that each pair of keys allows; by habit, what a key may stand for, and what is lost after it."""
        size, language = self.keys.size, self.language
        allowed = np.full((size, size), BARE, np.uint8)
        allowed[:, self.keys.other] = BARE & ~PLAIN
        for t, typed in enumerate(self.keys.letters, 1):
            # A look-alike (ş for š) shows that its writer types diacritics, but not of which kind.
            kind = kind_of(language, typed)
            allowed[:, t] &= BARE & ~(PLAIN if kind and typed not in language.alphabet else kind)
            allowed[t, t] &= BARE & ~(LENGTH * (typed in language.long))
        always, never = np.full((2, len(HABITS), size, self.alphabet.columns), NEVER, float)
        for habit in HABITS:
            # To leave out all diacritics is common, and so is to leave out everything. Any other habit is less so.
            mark = HABITUAL_MARK if habit & PLAIN == PLAIN or not self._typos else ONE_HABIT
            detail = HABITUAL_DETAIL if habit == BARE or not self._typos else ONE_HABIT
            for m, meant in enumerate(self.alphabet.letters, 1):
                if (kind := kind_of(language, meant) & habit) == UNHEARD:
                    never[habit, :, m] = detail if habit == BARE else SLIP
                elif kind and unmarked(meant) in self.keys.letters:
                    always[habit, self.keys.symbol(unmarked(meant)), m] = mark
            if habit & LENGTH:
                never[habit, self.lengthening] = detail
        tables = {"always_typed": always, "never_typed": never}
        return {"habit": allowed} | {name: _table(costs, 1, NEVER).view(np.uint8) for name, costs in tables.items()}


def _table(costs: Array, least: int, most: int) -> Array:
    units: Array = np.clip(np.rint(costs * UNIT), least, most).astype(np.int8)
    return units.reshape(-1, costs.shape[-1])


_LOSSY: dict[tuple[object, ...], Channel] = {}


def lossy_channel(language: Language, confusions: Sequence[Confusion] = ()) -> Channel:
    """The error model of a writer who makes no typos, but whose habit or spelling system leaves things out."""
    if (key := (language.alphabet, language.long, language.unheard, *confusions)) not in _LOSSY:
        costs = EditCosts(language, confusions, typos=False)
        _LOSSY[key] = Channel(costs.alphabet, costs.compile())
    return _LOSSY[key]
