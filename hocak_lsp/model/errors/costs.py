"""Builds the error model's tables: typos, the slips of any language, a language's own, then what real pairs show."""

from collections.abc import Sequence
from math import log
from string import ascii_lowercase

import numpy as np

from hocak_lsp.model.errors.channel import BARE, CAREFUL, HABITS, PLAIN, Channel
from hocak_lsp.model.errors.confusions import (
    EXCESS,
    HABITUAL_DETAIL,
    HABITUAL_MARK,
    SLIP,
    TYPO,
    Adjustment,
    Confusion,
    general_slips,
    next_keys,
)
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.alphabet import END, NEVER, UNIT, Alphabet
from hocak_lsp.model.numeric.arrays import Array, text_array
from hocak_lsp.text.orthography import unmarked


class EditCosts:
    """Every edit's cost. Axes are the habit, the typed neighbours and letter in their order, and the letter meant."""

    def __init__(
        self,
        language: Language,
        confusions: Sequence[Confusion],
        adjustments: Sequence[Adjustment] = (),
        *,
        typos: bool = True,
    ) -> None:
        """Without `typos`, the only edits are the confusions and what a habit leaves out."""
        self.language = language
        self.alphabet = Alphabet(language.alphabet, language.long)
        typeable = ascii_lowercase + "".join(confusion.typed for confusion in confusions)
        self.keys = Alphabet("".join(dict.fromkeys(language.alphabet + typeable)), "")
        size, columns = self.keys.size, self.alphabet.columns
        any_letter = TYPO + log(self.alphabet.size) if typos else NEVER
        self.after = np.full((len(HABITS), size, size, columns), any_letter, float)
        self.before = np.zeros_like(self.after)
        """To be added to `after`."""
        self.omitted = np.full_like(self.after, TYPO if typos else NEVER)
        self.spurious = np.full((size, size, size), any_letter, float)
        self.lengthening = np.zeros((size, columns), bool)
        """[typed, meant]: the letter meant would be the second half of a long one."""
        letters = np.arange(1, self.alphabet.other)
        self.after[:, :, letters, letters] = 0
        if typos:
            self._add_keyboard()
        for slip in general_slips(language, self.keys.letters):
            if (typos or slip.cost <= SLIP) and set(slip.typed) <= set(self.keys.letters):
                self._add(slip)
        self._add_habits()
        for confusion in sorted(confusions, key=lambda confusion: len(confusion.typed)):
            self._add(confusion)
        for adjustment in adjustments:
            self._adjust(adjustment)

    def _add_keyboard(self) -> None:
        """A key hit twice, or instead of its neighbour, or with it; and a stray sign that is no letter at all."""
        self.spurious[:, self.keys.other] = EXCESS
        for t, typed in enumerate(self.keys.letters, 1):
            near = [self.keys.symbol(key) for key in next_keys(self.language.keyboard, typed)]
            near = [symbol for symbol in near if symbol != self.keys.other]
            cost = TYPO + log(len(near) + 1)
            self.spurious[[*near, t], t, :] = self.spurious[:, t, near] = cost
            self.after[:, :, t, [m for m in near if m < self.alphabet.other]] = cost

    def _add_habits(self) -> None:
        """What the plain and the bare habit leave out, and what follows for the second half of a long letter."""
        for t, typed in enumerate(self.keys.letters, 1):
            for m, meant in enumerate(self.alphabet.letters, 1):
                long = meant in self.language.long and unmarked(meant) == unmarked(typed)
                if meant != typed == unmarked(meant):
                    self.after[[PLAIN, BARE], :, t, m] = HABITUAL_MARK
                    # The second half of a long letter tends to lose its diacritic if the first did.
                    self.after[CAREFUL, t, t, m] = SLIP / 2 if long else SLIP
                if long:
                    self.omitted[:, t, :, m], self.lengthening[t, m] = SLIP, True
                    self.omitted[BARE, t, :, m] = HABITUAL_DETAIL
        for letter in self.language.unheard:
            self.omitted[BARE, ..., self.alphabet.symbol(letter)] = HABITUAL_DETAIL

    def _add(self, confusion: Confusion) -> None:
        """Lower the costs so that this confusion costs no more than it says. A pair of letters is two edits."""
        meant, typed, cost, before = confusion
        m, t = self.alphabet.symbol(meant[:1]), self.keys.symbol(typed[:1])
        following = [self.neighbour(letter) for letter in before] or list(range(self.keys.size))
        if not typed:
            self.omitted[:, :, following, m] = np.minimum(self.omitted[:, :, following, m], cost)
        elif not meant:
            self.spurious[:, t, following] = np.minimum(self.spurious[:, t, following], cost)
        elif len(typed) == 2:
            second = self.keys.symbol(typed[1])
            # Where the first letter is wrong too (oo for u), it carries the cost, so that oo for o stays dear.
            first = 0.0 if unmarked(meant) == unmarked(typed[0]) else max(0.0, cost - EXCESS / 2)
            self.spurious[t, second, following] = np.minimum(self.spurious[t, second, following], cost - first)
            self.before[:, t, second, m] = np.minimum(0, max(first, HABITUAL_MARK) - self.after[:, END, t, m])
        else:
            self.after[:, :, t, m] = np.minimum(self.after[:, :, t, m], cost)
            if len(meant) == 2:
                self.omitted[:, t, :, self.alphabet.symbol(meant[1])] = cost if meant[0] == typed else 0

    def neighbour(self, letter: str) -> int:
        return END if letter in "^$" else self.keys.symbol(letter)

    def _adjust(self, adjustment: Adjustment) -> None:
        meant, typed, after, before, change = adjustment
        m, t = self.alphabet.symbol(meant), self.keys.symbol(typed)
        left = self.neighbour(after) if after else slice(None)
        right = self.neighbour(before) if before else slice(None)
        if not typed:
            self.omitted[:, left, right, m] += change
        elif not meant:
            self.spurious[left, t, right] += change
        elif before:
            self.before[:, t, right, m] += change
        else:
            self.after[:, left, t, m] += change

    def compile(self) -> dict[str, Array]:
        def table(costs: Array, least: int, most: int) -> Array:
            units: Array = np.clip(np.rint(costs * UNIT), least, most).astype(np.int8)
            return units.reshape(-1, costs.shape[-1])

        size, other = self.keys.size, self.alphabet.other
        after, before = table(self.after, 0, 100), table(self.before, -100, 26)
        omitted, spurious = table(self.omitted, 1, 100), table(self.spurious, 1, 100).reshape(size, size, size)
        # Only the end of the typed word can end the word meant, and a word meant has no foreign letter.
        after[:, END] = after[:, other:] = after[END::size] = omitted[:, END] = omitted[:, other:] = NEVER
        after[END::size, END], spurious[:, END] = 0, NEVER
        habit = np.full((size, size), BARE, np.uint8)
        habit[:, self.keys.other] = CAREFUL
        for t, typed in enumerate(self.keys.letters, 1):
            habit[t, t] = PLAIN if typed in self.language.long else BARE
            if typed in self.language.unheard or unmarked(typed) != typed:
                habit[:, t] = PLAIN if typed in self.language.unheard else CAREFUL
        return {
            "keys": text_array(self.keys.letters),
            "after": after,
            "before": before,
            "omitted": omitted.view(np.uint8),
            "spurious": spurious.view(np.uint8),
            "lengthening": self.lengthening * np.uint8(NEVER),
            "habit": habit,
        }


_LOSSY: dict[tuple[object, ...], Channel] = {}


def lossy_channel(language: Language, confusions: Sequence[Confusion] = ()) -> Channel:
    """The error model of a writer who makes no typos, but whose habit or spelling system leaves things out."""
    if (key := (language.alphabet, language.long, language.unheard, *confusions)) not in _LOSSY:
        costs = EditCosts(language, confusions, typos=False)
        _LOSSY[key] = Channel(costs.alphabet, costs.compile())
    return _LOSSY[key]
