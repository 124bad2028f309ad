"""The words of some texts that are in the pack's language, with their counts and places.

Lines are read in slices, and numbered on from one text to the next. As in a check, a word's line gives it a margin over
other languages, and the census of its text then says whether that is enough. Only rough probabilities are used,
since a search for each word in each language would take longer than all the rest.
"""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking.census import EMPTY, Census, Tally, tally_lines
from hocak_lsp.checking.language_chain import SWITCH_COSTS, likeliest_languages
from hocak_lsp.checking.standing import CLEAR, MAIN, assess
from hocak_lsp.checking.tokens import tokenize
from hocak_lsp.checking.vocabulary import Vocabulary, any_language
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.text.orthography import unmarked

_USE = np.dtype([("word", np.int32), ("line", np.int32), ("column", np.int32), ("margin", np.float32)])


class Use(NamedTuple):
    line: int
    column: int
    key: str


class Concordance:
    def __init__(self, keys: Sequence[str], uses: Array) -> None:
        self._uses = uses[uses["word"].argsort(kind="stable")]
        edges = self._uses["word"].searchsorted(np.arange(len(keys) + 1)).tolist()
        self._spans = {key: span for key, span in zip(keys, pairwise(edges), strict=True) if span[0] < span[1]}
        self.counts = {key: end - start for key, (start, end) in self._spans.items()}

    def uses(self, keys: Iterable[str], most: int) -> list[Use]:
        """The first few of these words."""
        found = (
            Use(line, column, key)
            for key in keys
            for _, line, column, _ in self._uses[slice(*self._spans[key])][:most].tolist()
        )
        return sorted(found)[:most]


class Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._numbers: dict[str, int] = {}
        self._logs = np.zeros((len(vocabulary.languages) + 1, 0), np.float32)
        """[language, word]: ln P(word), with a last row for a language that has no pack."""
        self._whole = np.zeros(0, bool)
        """By word: it is more than a letter, and of a length that the model takes."""
        self._uses = [np.zeros(0, _USE)]
        self._tallies: list[Tally] = []

    def read(self, lines: Sequence[str]) -> None:
        orthography, first = self._vocabulary.main.orthography, len(self._tallies)
        tokens = tokenize(lines, orthography)
        if not tokens.words:
            self._tallies += [EMPTY] * len(lines)
            return
        keys = orthography.keys(tokens.distinct)
        if new := [key for key in dict.fromkeys(keys) if key not in self._numbers]:
            self._learn(new)
        words = np.array(list(map(self._numbers.__getitem__, keys)))[tokens.types]
        logs, neither = self._logs[:-1, words], self._logs[-1, words]
        languages = likeliest_languages(logs, SWITCH_COSTS.take(tokens.after))
        standing = assess(logs, neither, languages, tokens)
        self._tallies += tally_lines(standing, tokens.line, len(lines))
        own = ((languages == 0) & self._whole[words] & ~(tokens.in_code | tokens.by_digit)).nonzero()[0]
        uses = np.zeros(len(own), _USE)
        uses["word"], uses["line"], uses["margin"] = words[own], tokens.line[own] + first, standing.margin[own]
        uses["column"] = tokens.start[own] - tokens.line_starts[tokens.line[own]]
        self._uses.append(uses)

    def _learn(self, keys: list[str]) -> None:
        self._numbers.update(zip(keys, count(len(self._numbers)), strict=False))
        usable = [key[:LONGEST_WORD] or "?" for key in keys]
        batch = Batch.of(usable)
        logs = [known.model.survey(batch).log_probability for known in self._vocabulary.languages]
        self._logs = np.hstack((self._logs, np.array([*logs, any_language().log_probabilities(usable)], np.float32)))
        self._whole = np.append(self._whole, [len(set(unmarked(key))) > 1 and len(key) <= LONGEST_WORD for key in keys])

    def concordance(self, starts: Sequence[int]) -> Concordance:
        """`starts` has the number of each text's first line."""
        uses = np.concatenate(self._uses)
        if not self._vocabulary.alone:
            odds = [each for text in pairwise([*starts, len(self._tallies)]) for each in self._odds(*text)]
            uses = uses[uses["margin"] + np.array(odds)[uses["line"]] > CLEAR]
        return Concordance(list(self._numbers), uses)

    def _odds(self, first: int, stop: int) -> list[float]:
        """For each line of a text, the prior log odds of the main language against one with no pack."""
        census = Census(self._tallies[first:stop])
        return [census.odds(line, MAIN) - census.makeup.handicap for line in range(stop - first)]
