"""One language's model, as the rest of the program sees it. Only packs and training reach past this module.

Words go in as keys, many at a time, and plain records come out with an item for each. Every score is a natural
logarithm: a log probability, or log odds.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hocak_lsp.model.assessment import ERROR_PRIOR, STRAY_SPACE
from hocak_lsp.model.beginnings import Beginning, WordIndex
from hocak_lsp.model.errors.confusions import TYPO, Confusion, digraphs
from hocak_lsp.model.errors.costs import lossy_channel
from hocak_lsp.model.errors.habits import BARE, CAREFUL, KINDS, PLAIN
from hocak_lsp.model.morphology.analysis import Affix
from hocak_lsp.model.network import log_sum_exp
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, POWERS, SHIFTS, Batch
from hocak_lsp.model.prior import lexicon as traits
from hocak_lsp.model.prior.any_language import AnyLanguage
from hocak_lsp.model.prior.context import EDGE, LONGEST_NGRAM, Stream
from hocak_lsp.model.prior.lexicon import Attestation, Lexicon, compile_lexicon
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.model.search.candidates import readings
from hocak_lsp.model.speller import Speller
from hocak_lsp.model.systems import AUTO, PLAIN_TEXT, System
from hocak_lsp.model.word_forms import WordForms

if TYPE_CHECKING:
    from hocak_lsp.model.writer import Writer

__all__ = [
    "AUTO",
    "BARE",
    "CAREFUL",
    "EDGE",
    "ERROR_PRIOR",
    "KINDS",
    "LONGEST_NGRAM",
    "PLAIN",
    "PLAIN_TEXT",
    "STRAY_SPACE",
    "Affix",
    "AnyLanguage",
    "Beginning",
    "Confusion",
    "Corrections",
    "Grams",
    "Judgements",
    "Model",
    "OwnWords",
    "Readings",
    "Stream",
    "Survey",
    "System",
    "digraphs",
    "log_sum_exp",
]

_OWN_WORD = 9.0
"""-ln P(word) for a word of the user's dictionary, which is there because they use it."""
_UNREADABLE = 2 * TYPO
"""-ln P(written | reading) for a word that only a typo can explain."""
_LAST_RESORT = -50.0
_AT_ONCE = 500


class Survey(NamedTuple):
    """What can be told of each word without a search."""

    log_probability: Array
    """Rough, and too low for a misspelling."""
    attested: Array
    spellable: Array
    """It has a letter of the language's, or one that people type for those."""
    strange: Array
    """It has a letter that is neither."""


class Grams(NamedTuple):
    """Words as the n-gram model knows them."""

    hashes: Array
    classes: Array

    def take(self, chosen: Array) -> "Grams":
        return Grams(self.hashes[chosen], self.classes[chosen])


class Judgements(NamedTuple):
    """The verdict on each word, out of context."""

    error_odds: Array
    """How much likelier it is to be typed by error than correctly."""
    log_probability: Array
    """Of its being typed, correctly or not."""
    correction: Batch
    """The likeliest other spelling."""
    certainty: Array
    """The chance that the correction was meant, if the word is wrong. 0 where there is none."""
    left_out: Array
    """The kinds of detail that the word lacks, if it is its correction as some habit writes it."""
    as_gram: Grams
    correction_as_gram: Grams


class Corrections(NamedTuple):
    """Candidates, in the order of the typed words."""

    word: Array
    keys: list[str]
    scores: Array
    attested: Array
    rows: Array
    """In the lexicon, or -1."""
    left_out: Array
    """As in `Judgements`."""
    grams: Grams


class Readings(NamedTuple):
    """What some words may stand for, in the words' order. The first reading of each is the word as it stands."""

    word: Array
    keys: list[str]
    likelihood: Array
    """ln P(reading) + ln P(written | reading)."""
    scores: Array
    grams: Grams
    attested: Array


class OwnWords:
    """The keys of a user's dictionaries."""

    def __init__(self, speller: Speller, keys: Collection[str]) -> None:
        self._speller, self.keys = speller, keys

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """Indexed so that they can be suggested."""
        words = dict.fromkeys(self._usable(), Attestation(3.0))
        return [Lexicon(compile_lexicon(words, Variants([]), self._speller.prior.sounds))] if words else []

    @cached_property
    def index(self) -> WordIndex:
        """Indexed so that they can be completed."""
        return WordIndex(self._speller, self._usable())

    def _usable(self) -> Iterable[str]:
        return (key for key in self.keys if 0 < len(key) <= LONGEST_WORD)


class Model(WordForms):
    def own_words(self, keys: Collection[str]) -> OwnWords:
        return OwnWords(self._speller, keys)

    # How likely is a word?

    def survey(self, words: Batch) -> Survey:
        keys, lexicon = self._speller.channel.keys, self._speller.lexicon
        typeable = keys.symbols(words.points) < keys.other
        return Survey(
            self._speller.resemblance(words),
            lexicon.attested(lexicon.find(words.hashes)),
            np.logical_or.reduceat(typeable, words.starts),
            ~np.logical_and.reduceat(typeable, words.starts),
        )

    def log_probabilities(self, words: Batch) -> Array:
        """Of each as a correct word."""
        logs: Array = -self._speller.prior.describe(words).cost
        return logs

    def listed_log_probabilities(self, words: Batch) -> Array:
        """By counts alone, so very low for a word that is not known."""
        logs: Array = -self._speller.lexicon.traits[self._speller.lexicon.find(words.hashes), traits.COST]
        return logs

    def join_to_known_words(self, first: Array, first_lengths: Array, second: Array) -> Array:
        """For the hashes of pairs of words: whether the two are a known word with a space in it."""
        return self._speller.lexicon.find(first + second * POWERS[first_lengths] * SHIFTS[1]) >= 0

    def habits(self, words: Batch) -> Array:
        """For each word, the kinds of detail that it does not have."""
        return self._speller.channel.habits(words)

    def sample(self, most: int) -> Batch:
        """Known words, from all over the alphabet."""
        lexicon = self._speller.lexicon
        return lexicon.words(np.arange(0, len(lexicon), len(lexicon) // most + 1))

    @cached_property
    def detail_shares(self) -> list[float]:
        """For each of the KINDS, the share of known words that have it."""
        habits = self.habits(self.sample(_AT_ONCE))
        return [int((habits & kind == 0).sum()) / (len(habits) + 1) for kind in KINDS]

    def have_marks(self, words: Batch) -> Array:
        return self._speller.prior.sounds.marked(words)

    def attested_variants(self, row: int) -> list[str]:
        """The spellings that sources have of the word in this row of the lexicon."""
        lexicon = self._speller.lexicon
        rows = (lexicon.groups[:-1] == lexicon.groups[row]).nonzero()[0]
        return lexicon.words(rows[lexicon.attested(rows)]).words()

    # Is it wrong, and what was meant?

    def judge(self, words: Batch) -> Judgements:
        verdicts, corrections = self._speller.judge(words)
        return Judgements(
            verdicts["odds"],
            verdicts["log_probability"],
            corrections,
            verdicts["certainty"],
            verdicts["left_out"],
            self._grams(words),
            Grams(verdicts["correction_hash"], verdicts["correction_class"]),
        )

    def error_odds_in_context(self, stream: Stream, at: Array, typed: Grams, corrections: Grams) -> Array:
        """What the neighbours of each place add to the odds that its word is an error for this correction."""
        both = map(np.concatenate, zip(corrections, typed, strict=True))
        return self._speller.judges.detector.score_context(self._speller.context.preference(stream, at, *both))

    def corrections(self, keys: Sequence[str], own: OwnWords) -> Corrections:
        """By the wide search, scored out of context."""
        speller = self._speller
        found, scores = speller.search(Batch.of(keys), own.lexicons)
        meant, texts = found.meant, found.meant.words.words()
        attested = speller.lexicon.attested(meant.row)
        if len(pairs := found.spaced.nonzero()[0]):
            halves = Batch.of([half for n in pairs.tolist() for half in texts[n].split()])
            attested[pairs] = speller.lexicon.attested(speller.lexicon.find(halves.hashes)).reshape(-1, 2).all(1)
        if own.keys:
            listed = np.array([text in own.keys for text in texts], bool)
            scores = np.where(listed, np.maximum(scores, found.bayes() + meant.cost - _OWN_WORD), scores)
            attested |= listed
        alike = meant.skeleton == found.typed.skeleton[found.word]
        if not speller.judges.ranker.trained:
            # A pack with too little text to train on can offer a new word only by restoring what a habit leaves out.
            scores = np.where(attested | alike, scores, -np.inf)
        return Corrections(found.word, texts, scores, attested, meant.row, found.left_out, self._grams(meant.words))

    def correction_scores_in_context(self, stream: Stream, at: Array, grams: Grams) -> Array:
        return self._speller.judges.ranker.score_context(self._speller.context.features(stream, at, *grams))

    # What does it stand for, in a spelling that leaves things out?

    def readings(
        self, keys: Sequence[str], own: OwnWords, confusions: Sequence[Confusion], habit: int, settled: Array
    ) -> tuple[Readings, Array]:
        """With each word's log probability as it stands. A `settled` word has no other reading."""
        speller, typed = self._speller, Batch.of(keys)
        as_written, listed = self.log_probabilities(typed), np.array([key in own.keys for key in keys])
        as_written[listed] = np.maximum(as_written[listed], -_OWN_WORD)
        channel = lossy_channel(self.language, confusions)
        # Decoding would drop a sign that stands for no letter, and it may mean something: a footnote's ᵃ.
        strange = np.maximum.reduceat(channel.keys.symbols(typed.points), typed.starts) == channel.keys.other
        doubtful = ~(settled | listed | strange)
        words, likelihoods = [np.arange(len(keys))], [as_written - _UNREADABLE * doubtful]
        meant, scores = typed, [np.full(len(keys), _LAST_RESORT)]
        searched = doubtful.nonzero()[0]
        for first in range(0, len(searched), _AT_ONCE):
            chosen = searched[first : first + _AT_ONCE]
            found = readings(speller.prior, channel, typed.take(chosen), habit)
            if habit == CAREFUL:
                # The nearest to an older spelling that the restorer was trained on.
                found = found._replace(habits=np.full(len(chosen), BARE))
            meant += found.meant.words
            words.append(chosen[found.word])
            likelihoods.append(-found.meant.cost - found.edit_cost)
            scores.append(found.bayes() + speller.judges.restorer.score(found.features()))
        order = (word := np.concatenate(words)).argsort(kind="stable")
        meant = meant.take(order)
        attested = speller.lexicon.attested(speller.lexicon.find(meant.hashes))
        likelihood, score = np.concatenate(likelihoods)[order], np.concatenate(scores)[order]
        return Readings(word[order], meant.words(), likelihood, score, self._grams(meant), attested), as_written

    def writer(self, system: System, name: str) -> "Writer":
        """For a system with confusions. It has learned from the pack's reviews of text in the system so named."""
        from hocak_lsp.model.writer import Writer

        return Writer(system, self._speller, name)

    def reading_scores_in_context(self, stream: Stream, at: Array, grams: Grams) -> Array:
        return self._speller.judges.restorer.score_context(self._speller.context.features(stream, at, *grams))

    def _grams(self, words: Batch) -> Grams:
        return Grams(words.hashes, self._speller.context.classes(words))
