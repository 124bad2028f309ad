"""Where the writer is in a line of prose: what they have typed of a word, after what, and in which language."""

import re
from functools import cached_property
from math import exp, log

from hocak_lsp.checking.census import Place
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.word_cache import Vocabulary, any_language
from hocak_lsp.completion.beginnings import Beginning
from hocak_lsp.model.numeric.alphabet import UNIT
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prediction import Predictor, outline_of
from hocak_lsp.model.prior.context import EDGE, LONGEST_NGRAM
from hocak_lsp.text.tokens import APOSTROPHES, SENTENCE_END, WORD

_NEIGHBOURS = 8
_CODE, _CLOSING = re.compile(r"[\d_]"), re.compile(r"[\d_.,;:?!)\]”]")
_AT_A_BREAK, _IN_A_PHRASE = 50, 50_000
"""How much likelier a beginning must be in the main language, to be taken for a change to it."""
_TELLING = 3
"""Fewer letters say nothing of their language."""
_OUT_OF_TURN = 4.0
"""The cost, in nats, of a change to the main language inside a phrase of one that there is no pack for."""
_UNMISTAKABLE = 7.0
"""With less of a lead, a beginning may be a whole word of a language that there is no pack for."""
_UNFINISHED, _NO_END = 5, 5.0
"""Fewer letters are a word in some language; and -ln of a chance of ending that no real word has."""


def word_at(line: str, column: int) -> tuple[int, int]:
    """The span of the word that is being typed at this column, with an apostrophe just typed. It may be empty."""
    for word in WORD.finditer(line):
        if word.end() + (line[word.end() : column] in APOSTROPHES) >= column:
            return (word.start(), max(word.end(), column)) if word.start() < column else (column, column)
    return column, column


class Cursor:
    def __init__(self, vocabulary: Vocabulary, line: str, column: int, above: str = "") -> None:
        self._vocabulary, self._above, self.line = vocabulary, above, line
        self.start, end = word_at(line, column)
        self.typed = line[self.start : column]
        self.key = vocabulary.orthographies[0].key(self.typed)
        self.before = _last_words(line[: self.start])
        """As much of the line before the word as has a say in its check."""
        rest = WORD.split(line[end:], _NEIGHBOURS)
        self.after = "".join(rest[: 2 * _NEIGHBOURS]) if rest[0] else ""
        sentence = vocabulary.orthographies[0].keys(WORD.findall(SENTENCE_END.split(self.before)[-1]))
        self.history = [EDGE, *(key[:LONGEST_WORD] or EDGE for key in sentence)][-LONGEST_NGRAM:]

    def invites(self, place: Place) -> bool:
        """Whether a word of the main language may be wanted here. Amid any other, its letters must say so."""
        if (_CODE if self.typed else _CLOSING).fullmatch(self.before[-1:]):
            return False
        passage = Passage(self._vocabulary, [f"{_last_words(self._above)}. {self.before}"])
        if self._vocabulary.alone or not (passage.words or place.silent):
            return True
        language, in_phrase = 0, False
        if passage.words:
            language, in_phrase = passage.languages[-1], self.before.endswith(passage.words[-1] + " ")
            if not language and place.admits(passage.standing.lead[-1], passage.standing.side[-1]):
                return True
        if len(self.key) < _TELLING:
            return False
        main, *guests = self._shares
        if language and main < guests[language - 1] * (_IN_A_PHRASE if in_phrase else _AT_A_BREAK):
            return False
        return place.admits(self._lead - _OUT_OF_TURN * (in_phrase and not language))

    @cached_property
    def _shares(self) -> list[float]:
        """In each language, how much of running text begins as typed."""
        return [Predictor(pack.speller).share(outline_of(pack.speller, self.key)) for pack in self._vocabulary.packs]

    @property
    def _lead(self) -> float:
        """How much likelier the beginning is in the main language than in any other, in nats."""
        main, *guests = self._shares
        neither = exp(any_language().log_probabilities([self.key], ended=False)[0])
        # A word that no pack has may still be in the writer's dictionary.
        return log(main / max([neither, *guests])) if main else 0

    def is_unfinished(self) -> bool:
        """Whether the typed letters are no whole word, of any language here and however spelled, nor a name."""
        if not (self.typed.islower() and _UNFINISHED <= len(self.key) <= LONGEST_WORD):
            return False
        pack, *guests = self._vocabulary.packs
        if any(guest.attests(self.key) for guest in guests) or self._lead < _UNMISTAKABLE:
            return False
        speller = pack.speller
        _, _, deleted = speller.lexicon.by_skeleton.near(speller.prior.sounds.skeletons(Batch.of([self.key])))
        if (deleted == 0).any():
            return False
        spellings = Batch.of(Beginning(speller, self.key).spellings())
        costs, starts = speller.prior.letters.letter_costs(spellings)
        return bool((costs[starts + spellings.lengths] > _NO_END * UNIT).all())


def _last_words(text: str) -> str:
    starts = [word.start() for word in WORD.finditer(text)]
    return text[starts[-_NEIGHBOURS] :] if len(starts) > _NEIGHBOURS else text
