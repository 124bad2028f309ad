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

MARKED_VOWELS, MARKED_OTHERS, UNHEARD, FOREIGN, LENGTHENED, VOICING = DETAILS = range(6)


class Sounds:
    def __init__(self, language: Language, keys: Alphabet) -> None:
        self._keys = keys
        letters = keys.letters
        self._sound = np.array([0, *(ord(language.sound(letter) or "\0") for letter in letters), 0], np.uint32)
        # Each kind of detail is counted in its own byte, so that one sum counts them all.
        self._detail = np.zeros(keys.size, np.int64)
        self._detail[keys.other] = 1 << 8 * FOREIGN
        for symbol, letter in enumerate(letters, 1):
            marked, long = unmarked(letter) != letter, letter in language.long
            kinds = marked and long, marked and not long, letter in language.unheard, letter not in language.alphabet
            self._detail[symbol] = sum(int(has) << 8 * kind for kind, has in enumerate(kinds))
            self._detail[symbol] += int(language.sound(letter) not in unmarked(letter)) << 8 * VOICING

    def skeletons(self, words: Batch) -> Batch:
        sounds = self._sound.take(self._keys.symbols(words.points))
        kept = firsts(sounds) & (sounds != 0)
        # A sound is said again after an unheard letter just as if it were long: ho’o is hoo.
        kept[2:] &= (sounds[1:-1] != 0) | (sounds[2:] != sounds[:-2]) | (words.position[2:] < 2)
        kept[words.starts] = True
        return Batch(sounds[kept], np.add.reduceat(kept, words.starts, dtype=np.intp))

    def marked(self, words: Batch) -> Array:
        """Whether each word has a letter with a diacritic."""
        return np.asarray(self.details(words)[:, : MARKED_OTHERS + 1].any(1))

    def details(self, words: Batch) -> Array:
        """[word, detail]: how many of each the word has."""
        symbols = self._keys.symbols(words.points)
        repeated = ~firsts(self._sound.take(symbols))
        repeated[words.starts] = False
        packed = np.add.reduceat(
            self._detail.take(symbols) + (repeated.astype(np.int64) << 8 * LENGTHENED), words.starts
        )
        return packed.astype("<i8").view(np.uint8).reshape(-1, 8)[:, : len(DETAILS)]
