"""One language's models together: is a word wrong, and what was meant?

A word is wrong when other spellings explain it better than it explains itself, or when random letters do. Bayes' rule
gives those odds. Small networks, trained on held-out words, correct them for what the models get wrong: the ranker
orders candidates, the detector gives the odds of an error, and the restorer orders the readings of a text with no
diacritics.
"""

from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.errors.channel import CAREFUL, Channel
from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.scoring import NO_ANALYSIS, Morphology
from hocak_lsp.model.network import Network, log_sum_exp, untrained
from hocak_lsp.model.numeric.alphabet import Alphabet
from hocak_lsp.model.numeric.arrays import Array, Arrays, best_few, part
from hocak_lsp.model.numeric.batch import Batch, fetch
from hocak_lsp.model.prior import context
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.context import Context, Stream
from hocak_lsp.model.prior.letters import LetterModel
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.model.prior.mixture import COST, DETAIL, DISORDERED, LENGTH, Prior
from hocak_lsp.model.prior.sounds import MARKED_OTHERS, MARKED_VOWELS, Sounds
from hocak_lsp.model.search.candidates import GLANCE, SEARCH, Candidates, corrections

_HOPELESS = -15.0
_GIBBERISH = 4.0
"""-ln of the chance that a writer types random letters."""
_HABITUAL = 1.5
"""What it costs, once for a word, to type it with no diacritics."""
_HABIT_COSTS = 5.0
"""A rival that costs more than this needs a slip as well as the habit."""
_DISORDER = 3.0
"""What it costs to put two suffixes the wrong way round."""
_FAR = 15.0
"""A quick search cannot vouch for a rival that costs more than this: it misses too many others as far away."""
_ERRORS = 2.5
"""-ln of the share of words with an error, which the error model has in it and a likelihood ratio must not."""
_AT_ONCE = 700
"""More words than this in one search overflow the processor's cache, and take more memory to no gain."""

VERDICT = np.dtype(
    [
        ("odds", np.float32),  # ln of P(typed | an error) / P(typed | none), out of context
        ("evidence", np.float32),  # ln P(typed) in this language, as a correct word or not
        ("share", np.float32),  # how sure it is that the rival was meant, if the word is wrong
        ("habitual", np.bool_),  # the word is its rival typed with no diacritics
        ("rival_class", np.uint8),
        ("rival_hash", np.uint64),
    ]
)


class Judges(NamedTuple):
    """Untrained, they only weigh the context."""

    ranker: Network = untrained([0.3] * context.FEATURES)
    detector: Network = untrained([0.1] * context.FEATURES)
    restorer: Network = untrained([0.3] * context.FEATURES)


class Glance(NamedTuple):
    """A quick search's outcome for each word, before the detector has had its say."""

    verdicts: Array
    rivals: Batch
    """The likeliest other spelling, or the word itself if there is none."""
    features: Array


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
        trained = {name: part(f"judges.{name}", self.arrays) for name in Judges._fields}
        return Judges(**{name: Network(**weights) for name, weights in trained.items() if weights})

    def resemblance(self, words: Batch) -> Array:
        """A rough ln P(typed) that needs no search, to rule this language out for most words of another."""
        known = self.lexicon.traits[self.lexicon.find(words.hashes), traits.COST]
        rough: Array = -np.minimum(known, self._casual.word_costs(words) + self.lexicon.unseen)
        return rough

    def judge(self, words: Batch, rows: Array) -> tuple[Array, Batch]:
        """Each word's VERDICT and rival. Those of words with a row in the lexicon were compiled into the pack."""
        known, new = (rows >= 0).nonzero()[0], (rows < 0).nonzero()[0]
        verdicts, rivals = self.examine(words.take(new))
        verdicts = np.concatenate((verdicts, self.arrays["verdicts"].view(VERDICT)[rows[known]]))
        order = np.concatenate((new, known)).argsort()
        return verdicts[order], (rivals + fetch(part("rivals", self.arrays), rows[known])).take(order)

    def examine(self, words: Batch) -> tuple[Array, Batch]:
        verdicts, rivals = np.zeros(len(words), VERDICT), Batch.of([])
        for first in range(0, len(words), _AT_ONCE):
            chosen = np.arange(first, min(first + _AT_ONCE, len(words)))
            found = corrections(self.prior, self.channel, words.take(chosen), GLANCE)
            glance, profile = self.glance(found), found.typed.profile
            odds = glance.verdicts["odds"]
            if self.judges.detector.trained:
                odds[:] = self.judges.detector.score(glance.features)
            if self.morphology:
                # Suffixes in a wrong order look like good letters, and no nearby spelling gives them away.
                disordered = profile[:, COST] - profile[:, DISORDERED] - _DISORDER
                np.maximum(odds, disordered, out=odds, where=profile[:, DISORDERED] < NO_ANALYSIS - 1)
            verdicts[chosen], rivals = glance.verdicts, rivals + glance.rivals
        return verdicts, rivals

    def glance(self, found: Candidates) -> Glance:
        typed, count = found.typed, len(found.habits)
        features, bayes = found.features(), found.bayes()
        scores = bayes + self.judges.ranker.score(features)
        best = best_few(found.word, 500 - scores, 1)
        word = found.word[best]
        sums = np.full((4, count), _HOPELESS, np.float32)
        if len(best):
            starts = found.word.searchsorted(word)
            sums[:3, word] = log_sum_exp(bayes, starts), log_sum_exp(scores, starts), scores[best]
        cost = typed.profile[:, COST]
        sums[3] = cost - (typed.profile[:, LENGTH] + 1) * log(self.channel.alphabet.size) - _GIBBERISH

        rival = np.arange(count)
        rival[word] = count + best
        rivals = (typed.words + found.meant.words).take(rival)
        verdicts = np.zeros(count, VERDICT)
        loose = found.habits != CAREFUL
        habitual = loose[word] & (typed.skeleton[word] == found.meant.skeleton[best])
        sums[0, word[habitual]] -= _HABITUAL
        added = found.meant.profile[best, DETAIL] - typed.profile[word, DETAIL]
        restores = added[:, MARKED_VOWELS] + added[:, MARKED_OTHERS] > 0
        verdicts["habitual"][word] = habitual & restores & (found.channel[best] < _HABIT_COSTS)
        verdicts["odds"] = np.logaddexp(sums[0], sums[3]) + _ERRORS
        verdicts["evidence"] = np.logaddexp(sums[0], 0) - cost
        verdicts["share"][word] = np.exp(sums[2] - sums[1])[word] * (found.channel[best] < _FAR)
        verdicts["rival_hash"], verdicts["rival_class"] = rivals.hashes, self.context.classes(rivals)
        of_best = np.zeros((count, features.shape[1]), np.float32)
        of_best[word] = features[best]
        return Glance(verdicts, rivals, np.concatenate((typed.profile, of_best, np.maximum(sums, _HOPELESS).T), 1))

    def preference(self, stream: Stream, at: Array, verdicts: Array, hashes: Array, classes: Array) -> Array:
        """[word, context feature]: how much better each word's rival fits its place than the word does."""
        hashes, classes = (
            np.concatenate((verdicts["rival_hash"], hashes)),
            np.concatenate((verdicts["rival_class"], classes)),
        )
        fits = self.context.features(stream, np.concatenate((at, at)), hashes, classes)
        difference: Array = fits[: len(at)] - fits[len(at) :]
        return difference

    def search(self, words: Batch, also: Sequence[Lexicon] = ()) -> tuple[Candidates, Array]:
        """The corrections of each word, and their scores out of context."""
        found = corrections(self.prior, self.channel, words, SEARCH, also)
        return found, found.bayes() + self.judges.ranker.score(found.features())
