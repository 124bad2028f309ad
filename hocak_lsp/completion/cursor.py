"""Where the writer is in a line of prose: what they have typed of a word, after what, and in which language."""

import re
from functools import cached_property
from math import exp, log

from hocak_lsp.checking.census import Place
from hocak_lsp.checking.language_chain import IN_A_PHRASE
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.checking.standing import standing_of
from hocak_lsp.checking.vocabulary import Vocabulary, any_language
from hocak_lsp.model.model import EDGE, LONGEST_NGRAM
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.tokens import APOSTROPHES, QUOTES, SENTENCE_END, any_word

_NEIGHBOURS = 8
_CODE, _CLOSING = re.compile(r"[\d_]"), re.compile(r"[\d_.,;:?!)\]”]")
_TELLING = 3
"""Fewer letters say nothing of their language."""
_UNMISTAKABLE = 7.0
"""With less of a lead, a beginning may be a whole word of a language that there is no pack for."""
_UNFINISHED, _NO_END = 5, 5.0
"""Fewer letters are a word in some language; and -ln of a chance of ending that no real word has."""
_QUOTING = 20
"""An apostrophe opens a quotation if the letters after it begin so many times more words without it."""


def word_at(line: str, column: int, orthography: Orthography | None = None) -> tuple[int, int]:
    """The span of the word that is being typed at this column, with an apostrophe or sign just typed. It may be empty.

    With no `orthography`, it takes in all that may be a letter in some language.
    """
    pattern, signs = (orthography.pattern, APOSTROPHES + orthography.signs) if orthography else (any_word(), "")
    for word in pattern.finditer(line):
        if word.start() >= column:
            break
        if word.end() >= column or (word.end() == column - 1 and line[word.end()] in signs):
            return word.start(), max(word.end(), column)
    # A word may begin with its glottal stop, where that cannot be a quotation mark.
    last = line[column - 1 : column]
    return column - bool(orthography and last.isalpha() and last in orthography.initial), column


class Cursor:
    def __init__(self, vocabulary: Vocabulary, line: str, column: int, above: str = "") -> None:
        self._vocabulary, self._above, self.line = vocabulary, above, line
        orthography = vocabulary.main.orthography
        self.start, end = word_at(line, column, orthography)
        self.start += self._is_quoted(line[self.start : column])
        self.typed = line[self.start : column]
        self.key = orthography.key(self.typed)
        self.before = self._last_words(line[: self.start])
        """As much of the line before the word as bears on its check."""
        rest = orthography.pattern.split(line[end:], _NEIGHBOURS)
        self.after = "".join(rest[: 2 * _NEIGHBOURS]) if rest[0] else ""
        sentence = orthography.keys(orthography.word.findall(SENTENCE_END.split(self.before)[-1]))
        self.history = [EDGE, *(key[:LONGEST_WORD] or EDGE for key in sentence)][-LONGEST_NGRAM:]

    def _is_quoted(self, typed: str) -> bool:
        """Whether its first sign is a quotation mark, which a completion must not replace."""
        if not typed or typed[0] not in QUOTES:
            return False
        main = self._vocabulary.main
        outline = main.model.outline(main.orthography.key(typed[1:])[:LONGEST_WORD])
        chances, apostrophe = main.model.predict(outline, [EDGE]), main.model.language.apostrophe
        with_it = sum(chance for word, chance in chances.items() if word.startswith(apostrophe))
        return sum(chances.values()) > _QUOTING * with_it

    def _last_words(self, text: str) -> str:
        starts = [word.start() for word in self._vocabulary.main.orthography.pattern.finditer(text)]
        return text[starts[-_NEIGHBOURS] :] if len(starts) > _NEIGHBOURS else text

    def invites(self, place: Place) -> bool:
        """Whether a word of the main language may be wanted here. Amid any other, its letters must say so."""
        if (_CODE if self.typed else _CLOSING).fullmatch(self.before[-1:]):
            return False
        passage = read_passage(self._vocabulary, [f"{self._last_words(self._above)}. {self.before}"])
        if self._vocabulary.alone or not (passage.tokens.words or place.silent):
            return True
        language, in_phrase = 0, False
        if passage.tokens.words:
            language, in_phrase = passage.languages[-1], self.before.endswith(passage.tokens.words[-1] + " ")
            if not language and place.admits((standing := standing_of(passage)).lead[-1], standing.side[-1]):
                return True
        if len(self.key) < _TELLING:
            return False
        main, *others = self._shares
        # Inside a phrase, the language would have to change and change back.
        if language and main < others[language - 1] * exp(IN_A_PHRASE * (1 + in_phrase)):
            return False
        return place.admits(self._lead - IN_A_PHRASE * (in_phrase and not language))

    @cached_property
    def _shares(self) -> list[float]:
        """In each language, how much of running text begins as typed."""
        return [known.model.share_beginning(self.key) for known in self._vocabulary.languages]

    @property
    def _lead(self) -> float:
        """How much likelier the beginning is in the main language than in any other, in nats."""
        main, *others = self._shares
        neither = exp(any_language().log_probabilities([self.key], ended=False)[0])
        # A word that no pack has may still be in the writer's dictionary.
        return log(main / max([neither, *others])) if main else 0

    def is_unfinished(self) -> bool:
        """Whether the typed letters are no whole word, of any language here and however spelled, nor a name."""
        if not (self.typed.islower() and _UNFINISHED <= len(self.key) <= LONGEST_WORD):
            return False
        main, *others = self._vocabulary.languages
        if any(other.pack.attests(self.key) for other in others) or self._lead < _UNMISTAKABLE:
            return False
        return main.model.log_probability_of_ending(self.key) < -_NO_END
