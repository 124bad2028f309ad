"""Words as a learner hears them.

A word's skeleton is what is left once all that is easy to miss is taken away: diacritics, length, voicing and glottal
stops. wąąkšik and waksig have the same one.
"""

import numpy as np

from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.alphabet import Alphabet
from hocak_lsp.model.numeric.arrays import Array, firsts
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.text.orthography import unmarked

_DETAILS = "marked_vowels", "marked_others", "unheard_letters", "foreign_letters", "long_letters", "sound_alike_letters"
_ONE = {name: 1 << 8 * n for n, name in enumerate(_DETAILS)}
"""Each kind of detail is counted in a byte of its own, so that one sum counts them all."""


class Sounds:
    def __init__(self, language: Language, keys: Alphabet) -> None:
        self._keys = keys
        letters = keys.letters
        self._sound = np.array([0, *(ord(language.sound(letter) or "\0") for letter in letters), 0], np.uint32)
        self._detail = np.zeros(keys.size, np.int64)
        self._detail[keys.other] = _ONE["foreign_letters"]
        for symbol, letter in enumerate(letters, 1):
            marked, long = unmarked(letter) != letter, letter in language.long
            details = {
                "marked_vowels": marked and long,
                "marked_others": marked and not long,
                "unheard_letters": letter in language.unheard,
                "foreign_letters": letter not in language.alphabet,
                "sound_alike_letters": language.sound(letter) not in unmarked(letter),
            }
            self._detail[symbol] = sum(_ONE[name] for name, has in details.items() if has)

    def skeletons(self, words: Batch) -> Batch:
        sounds = self._sound.take(self._keys.symbols(words.points))
        kept = firsts(sounds) & (sounds != 0)
        # A sound is said again after an unheard letter just as if it were long: ho’o is hoo.
        kept[2:] &= (sounds[1:-1] != 0) | (sounds[2:] != sounds[:-2]) | (words.position[2:] < 2)
        kept[words.starts] = True
        return Batch(sounds[kept], np.add.reduceat(kept, words.starts, dtype=np.intp))

    def marked(self, words: Batch) -> Array:
        """Whether each word has a letter with a diacritic."""
        details = self.details(words)
        return np.asarray(details["marked_vowels"] + details["marked_others"] > 0)

    def details(self, words: Batch) -> dict[str, Array]:
        """How many of each kind each word has."""
        symbols = self._keys.symbols(words.points)
        repeated = ~firsts(self._sound.take(symbols))
        repeated[words.starts] = False
        packed = np.add.reduceat(self._detail.take(symbols) + repeated * np.int64(_ONE["long_letters"]), words.starts)
        return dict(zip(_DETAILS, packed.astype("<i8").view(np.uint8).reshape(-1, 8).T, strict=False))
