"""What is known of each written word out of context, worked out once and in batches.

Every language makes a quick claim on a new word. The main one judges it in full at once, if it could still win it. The
others, its guests, judge a word only when a line asks them to, so a text without them never reads their indexes.
Invariant: neither a claim nor a verdict depends on the other words of its batch, or on what was checked before.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from hocak_lsp.checking.derivation import derivation_costs
from hocak_lsp.files import read_text
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.any_language import AnyLanguage
from hocak_lsp.model.speller import VERDICT
from hocak_lsp.packs.pack import BUNDLED, Pack
from hocak_lsp.text.orthography import Orthography

IMPOSSIBLE = -1000.0
_CONTENDER = 11.0
"""How far behind a guest the main language may be on a quick look, in nats, and still be asked."""
_CLOSE = 5.0
_WORTH_NAMING = -6.0
_DOUBTED = -2.0
_ENDING = 4.0
"""The cost of the ending on a foreign name."""
_MOST_WORDS = 40_000
_STRANGE_LETTER, _OTHER_SCRIPT = 2.0, 8.0
"""How much likelier a word is to be in neither language, in nats, for one letter that the main one lacks; for all."""
_LETTER_NAME, _DIGIT = re.compile(r"(.[\u0300-\u036f]*)\1{0,2}"), re.compile(r"\d")

LOWER, CAPITAL, CAPITALS, ALIEN, TOO_LONG = range(5)
"""A word's shape. An alien one has no letter of any of the languages."""

OPINION = np.dtype(
    [
        *VERDICT.descr,
        ("claim", np.float32),  # ln P(typed), as far as it is known before the word's language is chosen
        ("hash", np.uint64),
        ("class", np.uint8),
        ("length", np.uint8),
        ("attested", np.bool_),
        ("strange", np.bool_),  # it has a letter that the language lacks, and that nobody types for one of its own
        ("pending", np.bool_),  # a guest has yet to judge the word
    ]
)
_TRAITS = [
    ("shape", np.uint8),
    ("neither", np.float32),  # ln P(typed) in a language that there is no pack for
    ("letter", np.bool_),  # it is one letter, or one repeated, as in an alphabet chart: ą, Ąą, uu, iii
    ("digit", np.bool_),  # it has one inside
    ("marked", np.bool_),  # it has a diacritic
    ("disputed", np.bool_),  # it is wrong in the main language, by more than a habit, and a guest's claim came close
]


@cache
def any_language() -> AnyLanguage:
    return AnyLanguage(read_text(BUNDLED / "letter-pairs.tsv"))


class Vocabulary:
    def __init__(self, packs: Sequence[Pack], orthography: Orthography, *, alone: bool = False) -> None:
        """The first pack is the main one, and is written in `orthography`. If it is `alone`, every word is its own."""
        self.packs, self.alone = packs, alone
        self.orthographies = [orthography, *(pack.language.orthography for pack in packs[1:])]
        self._record = np.dtype([("opinions", OPINION, len(packs)), *_TRAITS])
        self._blank = np.dtype((np.void, self._record.itemsize))
        self._records: dict[str, bytes] = {}
        self.rivals: list[dict[str, str]] = [{} for _ in packs]
        """A language: for each suspect word, the key of its likeliest correction."""

    def language(self, code: str) -> int:
        """The number of the pack for this language's code."""
        return next((n for n, pack in enumerate(self.packs) if pack.language.code == code), 0)

    def make_room(self) -> None:
        """Forgets all, if there is too much. Any records that were given out lose their `rivals`."""
        if len(self._records) > _MOST_WORDS:
            self._records, self.rivals = {}, [{} for _ in self.packs]

    def records(self, words: Sequence[str]) -> Array:
        """For each of these words: each language's OPINION, and its own traits."""
        if new := [word for word in words if word not in self._records]:
            self._keep(new, self._examine(new))
        return np.frombuffer(bytearray().join(map(self._records.__getitem__, words)), self._record)

    def settle(self, language: int, words: Sequence[str], records: Array, asked: Array) -> None:
        """Has a guest judge some of these words, and fills in their `records`."""
        written, opinion = [words[n] for n in asked.tolist()], records["opinions"][:, language]
        keys, pack = self.orthographies[language].keys(written), self.packs[language]
        self._judge(language, words, Batch.of(keys), asked, opinion)
        doubted = (opinion["odds"][asked] > _DOUBTED).nonzero()[0]
        if len(doubted) and pack.language.code == "en":
            # Bayes' rule again: all that a word may be a misspelling of, against its being a stem with affixes.
            costs, doubted = derivation_costs(pack.speller.lexicon, [keys[n] for n in doubted.tolist()]), asked[doubted]
            opinion["odds"][doubted] = np.minimum(opinion["odds"][doubted], opinion["evidence"][doubted] + costs)
        self._keep(written, records[asked])

    def _keep(self, words: list[str], records: Array) -> None:
        self._records.update(zip(words, records.view(self._blank).tolist(), strict=True))

    def _examine(self, words: list[str]) -> Array:
        records = np.zeros(len(words), self._record)
        opinions = records["opinions"]
        records["shape"] = [
            LOWER if w.islower() else CAPITALS if w.isupper() or not w[1:].islower() else CAPITAL for w in words
        ]
        records["digit"] = [bool(_DIGIT.search(word)) for word in words]
        batches: list[Batch] = []
        spellable = np.zeros(len(words), bool)
        for pack, orthography, opinion in zip(self.packs, self.orthographies, opinions.T, strict=True):
            keys, speller = orthography.keys(words), pack.speller
            batch = Batch.of(keys)
            if (too_long := batch.lengths > LONGEST_WORD).any() or not batch.lengths.all():
                records["shape"][too_long] = TOO_LONG
                batch = Batch.of([key if 0 < len(key) <= LONGEST_WORD else "?" for key in keys])
            alphabet = speller.channel.keys
            typeable = alphabet.symbols(batch.points) < alphabet.other
            spellable |= np.logical_or.reduceat(typeable, batch.starts)
            opinion["strange"] = ~np.logical_and.reduceat(typeable, batch.starts) & ~records["digit"]
            opinion["hash"], opinion["length"] = batch.hashes, batch.lengths
            opinion["claim"] = speller.resemblance(batch)
            opinion["attested"] = speller.lexicon.attested(speller.lexicon.find(batch.hashes))
            if not batches:
                records["neither"] = any_language().log_probabilities(keys)
                records["letter"] = [bool(_LETTER_NAME.fullmatch(key)) for key in keys]
            batches.append(batch)
        records["shape"][~spellable & (records["shape"] != TOO_LONG)] = ALIEN
        records["marked"] = self.packs[0].speller.prior.sounds.marked(batches[0])
        opinions["claim"][~spellable], records["neither"][~spellable] = 0, _OTHER_SCRIPT
        opinions["evidence"], opinions["odds"] = opinions["claim"], IMPOSSIBLE
        opinions["pending"][:, 1:] = (records["shape"] < ALIEN)[:, None]

        main = opinions[:, 0]
        contends = main["claim"] > opinions["claim"].max(1) - _CONTENDER
        main["evidence"][~contends] = IMPOSSIBLE
        if len(asked := (contends & spellable).nonzero()[0]):
            self._judge(0, words, batches[0].take(asked), asked, main)
            self._pass_names(batches[0], records)
        main["claim"] = main["evidence"]
        # The error model takes any letter for a slip, but nobody types ŋ or ʰ by accident.
        np.maximum(records["neither"], main["claim"] + _STRANGE_LETTER, out=records["neither"], where=main["strange"])
        close = opinions["claim"][:, 1:].max(1, initial=IMPOSSIBLE) > main["claim"] - _CLOSE
        records["disputed"] = close & (main["odds"] > 0) & ~main["habitual"] & ~records["marked"]
        return records

    def _judge(self, language: int, written: Sequence[str], words: Batch, asked: Array, opinion: Array) -> None:
        speller = self.packs[language].speller
        rows = speller.lexicon.find(words.hashes)
        verdicts, rivals = speller.judge(words, rows)
        for name in VERDICT.names or ():
            opinion[name][asked] = verdicts[name]
        opinion["class"][asked] = speller.context.classes(words)
        opinion["pending"][asked] = False
        suspects = ((verdicts["odds"] > _WORTH_NAMING) & (verdicts["share"] > 0)).nonzero()[0]
        self.rivals[language].update(
            zip([written[n] for n in asked[suspects].tolist()], rivals.take(suspects).words(), strict=True)
        )

    def _pass_names(self, words: Batch, records: Array) -> None:
        """Accepts a foreign name with an ending of the main language, as Paulga, where that explains a word best."""
        main, opinion = self.packs[0].speller, records["opinions"][:, 0]
        doubted = ((records["shape"] == CAPITAL) & (opinion["odds"] > _DOUBTED)).nonzero()[0]
        if not len(doubted) or not main.morphology or len(self.packs) == 1:
            return
        stems = zip(doubted.tolist(), main.morphology.stems_of_each(words.take(doubted)), strict=True)
        pairs = [(word, stem) for word, found in stems for stem in found if 2 < len(stem) < words.lengths[word]]
        if not pairs:
            return
        word, stem = np.array([word for word, _ in pairs]), Batch.of([stem for _, stem in pairs])
        for pack in self.packs[1:]:
            named = word[
                pack.speller.resemblance(stem) - _ENDING > np.maximum(opinion["evidence"][word], main.resemblance(stem))
            ]
            # A name could be in any language's sentence, so it is no evidence against neither.
            opinion["odds"][named], opinion["evidence"][named], records["neither"][named] = IMPOSSIBLE, 0, 0
