"""What the first letters of a word, as typed, may stand for. A writer may leave out diacritics, length and ’."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from functools import lru_cache
from heapq import nsmallest

from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.prediction import outline_of
from hocak_lsp.model.prior.letters import START
from hocak_lsp.model.speller import Speller
from hocak_lsp.text.orthography import unmarked

_LAPSE, _TOO_MUCH = 0.2, 0.004
"""The chances of leaving out length, ’, or a diacritic after typing another; and of adding any of them."""
_BEAM = 6


class Beginning:
    """The key of what has been typed of a word."""

    def __init__(self, speller: Speller, typed: str) -> None:
        self._speller, self.typed, self.outline = speller, typed, outline_of(speller, typed)
        self._no_mark = 1 if unmarked(typed) == typed else _LAPSE
        language = speller.language
        # A letter stands for a long one only if the next is seen not to be its second half.
        self._readings = [
            _readings(
                language.alphabet, language.long * (unmarked(after) != unmarked(letter)), language.unheard, letter
            )
            for letter, after in zip(typed, typed[1:] + typed[-1:], strict=True)
        ]

    def chance(self, word: str) -> float:
        """P(typed | the writer means this word), for a word whose outline begins as the typed one does."""
        chance, at = 1.0, 0
        for readings in self._readings:
            for letters, left_out, marked in readings:
                if word.startswith(letters, at):
                    chance *= left_out * (self._no_mark if marked else 1)
                    at += len(letters)
                    break
            else:
                # An apostrophe that the word lacks may be a closing quotation mark, and must not be replaced.
                return _TOO_MUCH if self.typed[-1].isalpha() else 0
        return chance

    def spellings(self) -> list[str]:
        """The likeliest beginnings that were meant, by the letter model, so that they need not be known words'."""
        model = self._speller.prior.letters
        beam = [(0.0, START, "")]
        for readings in self._readings:
            longer: dict[str, tuple[float, int, str]] = {}
            for letters, left_out, _ in readings:
                symbols = list(map(model.alphabet.symbol, letters))
                for cost, state, text in beam:
                    for symbol in symbols:
                        cost, state = cost + model.costs.item(state, symbol), model.following.item(state, symbol)
                    longer.setdefault(text + letters, (cost + 2 * UNIT * (left_out < 1), state, text + letters))
            beam = nsmallest(_BEAM, longer.values())
        return [text for cost, _, text in beam if cost < beam[0][0] + 6 * UNIT]


Reading = tuple[str, float, bool]
"""Letters, the chance of leaving out all but one of them, and whether a diacritic was left out too."""


@lru_cache(maxsize=256)
def _readings(alphabet: str, long: str, unheard: str, typed: str) -> list[Reading]:
    """What a typed letter may stand for, longest first."""
    letters = [typed, *(letter for letter in alphabet if letter != typed and unmarked(letter) == typed)]
    stops = [("", 1.0), *((stop, _LAPSE) for stop in unheard)]
    short = [(stop + letter, chance, letter != typed) for stop, chance in stops for letter in letters]
    doubled = [(text + text[-1], chance * _LAPSE, marked) for text, chance, marked in short if text[-1] in long]
    return doubled + short


class WordIndex:
    """Words that are not a pack's, found by the beginnings of their outlines."""

    def __init__(self, speller: Speller, words: Iterable[str] = ()) -> None:
        self._speller = speller
        self._entries = sorted(self._entries_of(list(words)))

    def add(self, words: list[str]) -> None:
        for entry in self._entries_of(words):
            insort(self._entries, entry)

    def remove(self, words: list[str]) -> None:
        for entry in self._entries_of(words):
            del self._entries[bisect_left(self._entries, entry)]

    def beginning(self, outline: str) -> list[str]:
        first, last = (bisect_left(self._entries, (edge,)) for edge in (outline, outline + "\U0010ffff"))
        return [word for _, word in self._entries[first:last]]

    def _entries_of(self, words: list[str]) -> Iterable[tuple[str, str]]:
        return zip(outline_of(self._speller, "\n".join(words)).split("\n"), words, strict=False)
