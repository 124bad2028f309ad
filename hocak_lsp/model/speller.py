"""One language's models together: is a word wrong, and what was meant?

A search finds a word's candidates (`search.candidates`), and Bayes' rule scores them. Three small networks, the judges,
correct those scores for what the models get wrong on held-out words.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.assessment import Assessment, assess, odds_of_an_error
from hocak_lsp.model.errors.channel import Channel
from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.model.network import Network
from hocak_lsp.model.numeric.alphabet import Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, part, prefixed
from hocak_lsp.model.numeric.batch import Batch, fetch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.model.prior import context
from hocak_lsp.model.prior.context import Context
from hocak_lsp.model.prior.letters import LetterModel
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.mixture import Prior
from hocak_lsp.model.prior.sounds import Sounds
from hocak_lsp.model.search.candidates import QUICK, THOROUGH, Candidates, corrections

_UNTRAINED = Network.untrained(dict.fromkeys(context.FEATURES, 0.2))
"""It only weighs the context, at a discount, since its features overlap."""
_AT_ONCE = 700
"""More words than this in one search overflow the processor's cache, and take more memory to no gain."""

VERDICT = np.dtype(
    [
        ("odds", np.float32),
        ("log_probability", np.float32),
        ("certainty", np.float32),
        ("left_out", np.uint8),
        ("correction_class", np.uint8),
        ("correction_hash", np.uint64),
    ]
)
"""What is kept of an `Assessment`, with the detector's odds in place of Bayes' if it is trained."""


class Judges(NamedTuple):
    ranker: Network = _UNTRAINED
    """Orders a word's candidates."""
    detector: Network = _UNTRAINED
    """Gives the odds that a word is wrong."""
    restorer: Network = _UNTRAINED
    """Orders the readings of a word that was written with no diacritics."""

    def stored(self) -> dict[str, Array]:
        """As a Speller's arrays have them."""
        networks = (prefixed(f"judges.{name}", network.stored()) for name, network in self._asdict().items())
        return {name: array for arrays in networks for name, array in arrays.items()}


class Speller:
    def __init__(self, language: Language, arrays: Arrays) -> None:
        self.language, self.arrays = language, arrays
        alphabet = Alphabet(language.alphabet, language.long)
        self.channel = Channel(alphabet, part("channel", arrays))
        self.lexicon = Lexicon(part("lexicon", arrays))
        self.context = Context(part("context", arrays))
        forms = part("morphology", arrays)
        self.morphology = Morphology(forms) if forms else None
        letters = LetterModel(alphabet, part("letters", arrays))
        self._casual = LetterModel(alphabet, part("casual", arrays))
        self.prior = Prior(Sounds(language, self.channel.keys), self.lexicon, letters, self.morphology)

    @cached_property
    def judges(self) -> Judges:
        stored = {name: part(f"judges.{name}", self.arrays) for name in Judges._fields}
        return Judges(**{name: Network.load(arrays) for name, arrays in stored.items() if arrays})

    def with_judges(self, judges: Judges) -> "Speller":
        return Speller(self.language, {**self.arrays, **judges.stored()})

    def resemblance(self, words: Batch) -> Array:
        """A rough ln P(typed) that needs no search, to rule this language out for most words of another."""
        return -self.prior.rough_costs(words, self._casual)

    def judge(self, words: Batch) -> tuple[Array, Batch]:
        """As `examine`, but it reads the compiled answer for a known word, or for a common one as learners type it."""
        rows, foreseen = self.lexicon.find(words.hashes), self._foreseen.find(words.hashes)
        rows = np.where((rows < 0) & (foreseen >= 0), len(self.lexicon) + foreseen, rows)
        known, new = (rows >= 0).nonzero()[0], (rows < 0).nonzero()[0]
        verdicts, best = self.examine(words.take(new))
        verdicts = np.concatenate((verdicts, self.arrays["verdicts"].view(VERDICT)[rows[known]]))
        order = np.concatenate((new, known)).argsort()
        return verdicts[order], (best + fetch(self._rivals, rows[known])).take(order)

    @cached_property
    def _foreseen(self) -> KeyTable:
        return KeyTable(part("foreseen", self.arrays))

    @cached_property
    def _rivals(self) -> Arrays:
        return part("rivals", self.arrays)

    def examine(self, words: Batch) -> tuple[Array, Batch]:
        """Each word's VERDICT, and its likeliest correction."""
        verdicts, best, detector = np.zeros(len(words), VERDICT), Batch.of([]), self.judges.detector
        # A search takes as many steps as its longest word has letters, so words of one length go together.
        order = words.lengths.argsort(kind="stable")
        for first in range(0, len(words), _AT_ONCE):
            found = self.assess(words.take(order[first : first + _AT_ONCE]))
            some = verdicts[first : first + _AT_ONCE]
            some["odds"] = odds_of_an_error(found, detector)
            some["log_probability"], some["certainty"] = found.log_probability, found.certainty
            some["left_out"] = found.left_out
            some["correction_hash"] = found.corrections.hashes
            some["correction_class"] = self.context.classes(found.corrections)
            best += found.corrections
        back = order.argsort()
        return verdicts[back], best.take(back)

    def assess(self, words: Batch) -> Assessment:
        """By the quick search."""
        found = corrections(self.prior, self.channel, words, QUICK)
        return assess(found, self.judges.ranker, self.channel.alphabet.size)

    def search(self, words: Batch, also: Sequence[Lexicon] = ()) -> tuple[Candidates, Array]:
        """The corrections of each word by the thorough search, and their scores out of context."""
        found = corrections(self.prior, self.channel, words, THOROUGH, also)
        return found, found.bayes() + self.judges.ranker.score(found.features())
