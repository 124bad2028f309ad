"""What is known of each written word out of context, worked out once and in batches.

Every language gives a new word a rough probability. The main one also judges it at once, with a search, unless another
is far likelier. A secondary language judges a word only when asked, so a text without it never reads its indexes.
Invariant: no answer depends on the other words of its batch, or on what was asked before.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.derivation import derived_log_probabilities
from hocak_lsp.checking.diagnosis import Diagnostician
from hocak_lsp.checking.language_chain import IN_A_PHRASE
from hocak_lsp.files import read_text
from hocak_lsp.model.model import PLAIN, AnyLanguage, Model
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.pack import BUNDLED, Pack
from hocak_lsp.text.orthography import Orthography

IMPOSSIBLE = -1000.0
ODDEST = 2 * IN_A_PHRASE
"""However odd a word is, it may be a name or a slip, so it never outweighs leaving its phrase and coming back."""
FAR_BEHIND = 11.0
"""By more than this, a rough log probability rules a language, or a word, out."""
DOUBTED = -2.0
"""Error odds above which a costlier explanation of a word is worth looking for."""
_MOST_WORDS = 40_000
_LETTER_NAME, _DIGIT = re.compile(r"(.[\u0300-\u036f]*)\1{0,2}"), re.compile(r"\d")

LOWER, CAPITAL, CAPITALS, ALIEN, TOO_LONG = range(5)
"""A word's shape. An alien one has no letter of any of the languages, or is part of a code."""

VERDICT = np.dtype(
    [
        ("error_odds", np.float32),
        ("log_probability", np.float32),
        ("certainty", np.float32),
        ("left_out", np.uint8),
        ("lacks_marks", np.bool_),
        ("class", np.uint8),
        ("correction_class", np.uint8),
        ("correction_hash", np.uint64),
    ]
)
"""The model's Judgements, as they are kept. A word `lacks_marks` if it is its correction with no diacritics at all."""


class KnownLanguage(NamedTuple):
    """A language that is checked."""

    pack: Pack
    model: Model
    orthography: Orthography
    diagnostician: Diagnostician


class Facts(NamedTuple):
    """An item for each word. Those that differ by language are [language, word]."""

    shape: Array
    length: Array
    letter: Array
    """It is one letter, or one repeated, as in an alphabet chart: ą, Ąą, uu, iii."""
    has_digit: Array
    has_marks: Array
    habit: Array
    """The kinds of detail that it does not have."""
    named: Array
    """It is a foreign name with an ending of the main language: Paulga."""
    disputed: Array
    """It is wrong in the main language, by more than its diacritics, and a secondary one is not ruled out."""
    neither: Array
    """ln P(word) in a language that there is no pack for."""
    verdicts: Array
    """The main language's VERDICT."""
    log_probabilities: Array
    attested: Array
    strange: Array
    hashes: Array


@cache
def any_language() -> AnyLanguage:
    return AnyLanguage(read_text(BUNDLED / "letter-pairs.tsv"))


class Vocabulary:
    def __init__(self, languages: Sequence[KnownLanguage], *, alone: bool = False) -> None:
        """The first language is the main one. If it is `alone`, every word is taken for its own."""
        self.languages, self.main, self.alone = languages, languages[0], alone
        each = len(languages)
        self._record = np.dtype(
            [
                *((name, np.uint8) for name in ("shape", "length", "habit")),
                *((name, np.bool_) for name in ("letter", "has_digit", "has_marks", "named", "disputed")),
                ("neither", np.float32),
                ("verdicts", VERDICT),
                ("log_probabilities", np.float32, (each,)),
                *((name, np.bool_, (each,)) for name in ("attested", "strange")),
                ("hashes", np.uint64, (each,)),
            ]
        )
        self._forget()

    def _forget(self) -> None:
        self._facts: dict[str, bytes] = {}
        self._verdicts: list[dict[str, bytes]] = [{} for _ in self.languages]
        self._corrections: list[dict[str, str]] = [{} for _ in self.languages]

    def number(self, code: str) -> int:
        """Of the language with this code."""
        return next((n for n, known in enumerate(self.languages) if known.model.language.code == code), 0)

    def facts(self, distinct: Sequence[str], types: Array) -> Facts:
        """For the words that have these indices in `distinct`."""
        if len(self._facts) > _MOST_WORDS:
            self._forget()
        if new := list(filterfalse(self._facts.__contains__, distinct)):
            self._facts.update(zip(new, _as_bytes(self._examine(new)), strict=True))
        records = np.frombuffer(b"".join(map(self._facts.__getitem__, distinct)), self._record)
        return Facts(*(np.ascontiguousarray(records[name].T).take(types, -1) for name in Facts._fields))

    def verdicts(self, language: int, words: Sequence[str]) -> Array:
        """A secondary language's VERDICT on each word."""
        known = self._verdicts[language]
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            keys = self.languages[language].orthography.keys(new)
            verdicts = self._judge(language, new, _batch(keys))
            if len(doubted := (verdicts["error_odds"] > DOUBTED).nonzero()[0]):
                # Bayes' rule again: all that a word may be a misspelling of, against its being a stem with affixes.
                derived = derived_log_probabilities(self.languages[language].model, [keys[n] for n in doubted.tolist()])
                odds = verdicts["log_probability"][doubted] - derived
                verdicts["error_odds"][doubted] = np.minimum(verdicts["error_odds"][doubted], odds)
            known.update(zip(new, _as_bytes(verdicts), strict=True))
        return np.frombuffer(b"".join(map(known.__getitem__, words)), VERDICT)

    def corrections(self, language: int, words: Sequence[str]) -> list[str]:
        """The key of each word's likeliest correction."""
        known = self._corrections[language]
        if new := [word for word in dict.fromkeys(words) if word not in known]:
            model, keys = self.languages[language].model, self.languages[language].orthography.keys(new)
            known.update(zip(new, model.judge(_batch(keys)).correction.words(), strict=True))
        return [known[word] for word in words]

    def _judge(self, language: int, written: Sequence[str], words: Batch) -> Array:
        model = self.languages[language].model
        judged, verdicts = model.judge(words), np.zeros(len(words), VERDICT)
        for name in ("error_odds", "log_probability", "certainty", "left_out"):
            verdicts[name] = getattr(judged, name)
        verdicts["lacks_marks"] = (judged.left_out & PLAIN > 0) & (model.habits(words) & PLAIN == PLAIN)
        verdicts["class"] = judged.as_gram.classes
        verdicts["correction_hash"], verdicts["correction_class"] = judged.correction_as_gram
        # Only these are likely to be asked for.
        doubted = (judged.error_odds > DOUBTED).nonzero()[0]
        corrections = judged.correction.take(doubted).words()
        self._corrections[language].update(zip([written[n] for n in doubted.tolist()], corrections, strict=True))
        return verdicts

    def _examine(self, words: list[str]) -> Array:
        records = np.zeros(len(words), self._record)
        keys = [known.orthography.keys(words) for known in self.languages]
        batches = list(map(_batch, keys))
        surveys = [known.model.survey(batch) for known, batch in zip(self.languages, batches, strict=True)]
        spellable = np.any([survey.spellable for survey in surveys], 0)
        too_long = np.any([np.fromiter(map(len, each), np.intp, len(words)) > LONGEST_WORD for each in keys], 0)
        records["shape"] = np.where(too_long, TOO_LONG, np.where(spellable, list(map(_shape, words)), ALIEN))
        records["length"], records["has_marks"] = batches[0].lengths, self.main.model.have_marks(batches[0])
        records["habit"] = self.main.model.habits(batches[0])
        records["letter"] = list(map(bool, map(_LETTER_NAME.fullmatch, keys[0])))
        # A digit that is one of the language's letters does not count.
        for n in surveys[0].strange.nonzero()[0].tolist():
            records["has_digit"][n] = bool(_DIGIT.search(words[n]))
        records["hashes"] = np.transpose([batch.hashes for batch in batches])
        records["attested"] = np.transpose([survey.attested for survey in surveys])
        records["strange"] = np.transpose([survey.strange & ~records["has_digit"] for survey in surveys])
        logs = np.where(spellable, [survey.log_probability for survey in surveys], 0)

        verdicts, likely = records["verdicts"], logs[0] > logs.max(0) - FAR_BEHIND
        verdicts["error_odds"], verdicts["log_probability"] = IMPOSSIBLE, np.where(likely, logs[0], IMPOSSIBLE)
        if len(asked := (likely & spellable).nonzero()[0]):
            verdicts[asked] = self._judge(0, [words[n] for n in asked.tolist()], batches[0].take(asked))
        as_name = self._as_names(keys[0], (records["shape"] == CAPITAL) & (verdicts["error_odds"] > DOUBTED))
        records["named"] = named = as_name > verdicts["log_probability"]
        logs[0] = np.maximum(verdicts["log_probability"], as_name)
        records["log_probabilities"] = logs.T

        neither = np.where(spellable, any_language().log_probabilities(keys[0]), ODDEST)
        # The error model takes any letter for a slip, but nobody types ŋ or ʰ by accident.
        neither = np.where(records["strange"][:, 0], np.maximum(neither, logs[0]), neither)
        # A name could be in any language's sentence.
        records["neither"] = np.where(named, logs[0], neither)
        wrong = (verdicts["error_odds"] > 0) & ~(verdicts["lacks_marks"] | records["has_marks"] | named)
        records["disputed"] = wrong & (logs[1:].max(0, initial=IMPOSSIBLE) > logs[0] - FAR_BEHIND)
        return records

    def _as_names(self, keys: list[str], chosen: Array) -> Array:
        """ln P(word) as a secondary language's word with an ending of the main one, for the chosen words."""
        logs, numbers = np.full(len(keys), IMPOSSIBLE), chosen.nonzero()[0].tolist()
        stems = zip(numbers, self.main.model.stems([keys[n] for n in numbers]), strict=True)
        if pairs := [(n, stem) for n, found in stems for stem in found if 2 < len(stem) < len(keys[n])]:
            word, stem = np.array([n for n, _ in pairs]), Batch.of([stem for _, stem in pairs])
            own, *others = (known.model.survey(stem).log_probability for known in self.languages)
            # The language changes between the name and its ending.
            for other in (each - IN_A_PHRASE for each in others):
                np.maximum.at(logs, word, np.where(other > own, other, IMPOSSIBLE))
        return logs


def _shape(word: str) -> int:
    return LOWER if word.islower() else CAPITALS if word.isupper() or not _after_initial(word).islower() else CAPITAL


def _after_initial(word: str) -> str:
    """A glottal stop or other sign at the start has no capital: ʻŌlelo."""
    return word[1:] if word[0].isupper() else word[2:]


def _batch(keys: Sequence[str]) -> Batch:
    """With a stand-in for each key that the model cannot take."""
    batch = Batch.of(keys)
    if batch.lengths.min() > 0 and batch.lengths.max() <= LONGEST_WORD:
        return batch
    return Batch.of([key if 0 < len(key) <= LONGEST_WORD else "?" for key in keys])


def _as_bytes(records: Array) -> list[bytes]:
    rows: list[bytes] = records.view(np.dtype((np.void, records.itemsize))).tolist()
    return rows
