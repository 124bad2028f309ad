"""A lexicon is the authority on its own headwords.

A word that the pack lacks is far likelier in a dictionary than in a story, and it may be one letter from a common one.
So where a lexicon has a word as a headword, it is changed unasked, there or in an example, only by the user's own rule,
or to give it the diacritics of an attested word that the lexicon does not tell from it by an entry or a meaning.
"""

from collections.abc import Iterable

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.messages import HOUSE_STYLE, SPELLING_SYSTEM
from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.text.orthography import unmarked
from hocak_lsp.text.tokens import WORD

_SHORTEST_MEANING = 3
"""Letters. A shorter word, such as "to" or "of", does not show that two meanings agree."""


class Headwords:
    def __init__(self, checker: Checker, entries: Iterable[tuple[str, str]]) -> None:
        """From each headword and its meanings."""
        self._checker = checker
        self._meanings: dict[str, str] = {}
        for headword, meanings in entries:
            for key in checker.orthography.keys(checker.orthography.word.findall(headword)):
                # A phrase's meaning is not its words'.
                self._meanings[key] = f"{self._meanings.get(key, '')} {'' if ' ' in headword else meanings}"

    def allow(self, finding: Finding, fix: Suggestion) -> bool:
        old, new = self._checker.orthography.keys([finding.word, fix.text])
        if old not in self._meanings or finding.code in (HOUSE_STYLE, SPELLING_SYSTEM):
            return True
        if not fix.attested or unmarked(old) != unmarked(new) or self._meanings.get(new, "").strip():
            return False
        theirs, ours = _words(self._meanings[old]), _words(self._checker.pack.meaning(new))
        return not (theirs and ours) or not theirs.isdisjoint(ours)


def _words(meaning: str) -> set[str]:
    words = WORD.findall(meaning.lower())
    return {word for word in words if len(word) >= _SHORTEST_MEANING} or set(words)
