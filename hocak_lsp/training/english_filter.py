"""Finds the English in a language's sources, so that it is not learned as the language.

A word that English has is English unless the language's own letter model, and the words beside it, explain it better.
A dictionary's headword is never English, unless its source turns out to list English words.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.alphabet import Alphabet
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.letters import LetterModel, compile_letters
from hocak_lsp.model.prior.lexicon import COST, Lexicon
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.training.corpus import FOREIGN, GAP

_BORROWING = 3.0
"""-ln of the share of a text's words that are English, against the share that are new."""
_ROUNDS = 3
_SAMPLE = 100_000
"""Words enough to tell a language's letters from English's."""
_MOSTLY, _GLOSSED = 0.7, 0.4
"""Shares of English words: in a column that is English; in a bare list that has its glosses among its words."""
_LONGEST_PHRASE = 4


def find_english(
    language: Language, names: list[str], foreign: Array, words: Array, english: Lexicon
) -> tuple[Array, Array]:
    """For each word: whether English has it, and whether it is foreign. Some are both languages' (here, hide)."""
    batch = Batch.of([name[:LONGEST_WORD] or "?" for name in names])
    row = english.find(batch.hashes)
    is_english = row >= 0
    own = ~(is_english | foreign)
    own[GAP] = False
    if not own.any():
        return is_english, foreign | is_english
    alphabet = Alphabet(language.alphabet, language.long)
    letters = LetterModel(alphabet, compile_letters(alphabet, batch.take(own.nonzero()[0][:_SAMPLE]), 4, 2**16))
    inner, sides = words[1:-1], (words[:-2], words[2:])
    by_letters = english.traits[row, COST] + _BORROWING - letters.word_costs(batch)
    strange, foreign = foreign, foreign | is_english
    # Where words are short, English has most of a word's neighbours too. Each that is won speaks for the next.
    for _ in range(_ROUNDS):
        own = ~foreign
        own[GAP] = False
        beside_own, beside_foreign = (
            sum(np.bincount(inner, x[side], len(names)) for side in sides) for x in (own, foreign)
        )
        by_neighbours = 2 * np.log((1 + beside_own) / (2 + 2 * beside_foreign))
        foreign = strange | is_english & (by_letters + by_neighbours < 0)
    return is_english, foreign


def find_headwords(language: Language, sources: Sequence[Source], english: Lexicon) -> Iterator[str]:
    """The keys that sources vouch for as the language's, however English they look.

    A source whose headwords are English and whose meanings are not is the wrong way round, and vouches for none.
    """
    find, keys = language.orthography.word.findall, language.orthography.keys

    def share(texts: Sequence[str]) -> float:
        words = [word[:LONGEST_WORD] or "?" for word in keys(find("\n".join(texts[:_SAMPLE])))]
        return float((english.find(Batch.of(words).hashes) >= 0).mean()) if words else 0

    for source in (source for source in sources if source.entries):
        meanings = [entry.meaning for entry in source.entries if entry.meaning]
        of_headwords = share([entry.headword for entry in source.entries])
        if not source.is_lexicon and of_headwords > _MOSTLY > share(meanings):
            continue
        bare = not (meanings or source.is_lexicon)
        for entry in () if bare and of_headwords > _GLOSSED else source.entries:
            for text in (entry.headword, *entry.forms):
                # What stands in brackets may be a gloss, and a list may have headings: Animals.
                words = find(text.partition(" (")[0])
                alone = len(words) == 1 and (text.islower() or not bare)
                if alone or (entry.meaning and len(words) <= _LONGEST_PHRASE and share([text]) < 1):
                    yield from keys(words)


def without_english_sentences(words: Array, is_english: Array) -> Array:
    """An English sentence about a language cites its words in pieces, and other languages' too."""
    sentence = (words == GAP).cumsum()
    size, english = np.bincount(sentence, words != GAP), np.bincount(sentence, is_english[words])
    return np.where(((size > 8) & (english > 0.7 * size))[sentence] & (words != GAP), FOREIGN, words)
