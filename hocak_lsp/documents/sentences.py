"""Puts together again a sentence whose words have a line each, as they do in an interlinear text.

A word alone says little of its language, so few would be fixed. Each is therefore judged within its sentence.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hocak_lsp.checking.pipeline import Checked
from hocak_lsp.checking.standing import UNCLEAR
from hocak_lsp.documents.pieces import LONG_LINE, moved

_GAP = ", "
"""Words are neighbours across this, but are never taken for the halves of one, which no edit of one line could join."""


class Context(NamedTuple):
    """Where a line's word is in its sentence."""

    sentence: str
    start: int
    end: int
    offset: int
    """What to add to a column of the sentence, for that of the line."""

    def share(self, whole: Checked, alone: Checked) -> Checked:
        """The line's own suspects from those of the `whole` sentence. Its tally stays, and need not count them."""
        own = (suspect for suspect in whole.suspects if self.start <= suspect.finding.start < self.end)
        suspects = (suspect._replace(finding=moved(suspect.finding, self.offset), side=UNCLEAR) for suspect in own)
        return Checked(tuple(suspects), alone.tally)


def contexts_of(prose: Sequence[str], sentences: Iterable[Sequence[int]]) -> dict[int, Context]:
    """By line, from the numbers of each sentence's lines."""
    contexts = {}
    for numbers in sentences:
        words = {number: word for number in numbers if (word := prose[number].strip())}
        sentence, start = _GAP.join(words.values()), 0
        for number, word in words.items() if len(sentence) <= LONG_LINE else ():
            contexts[number] = Context(sentence, start, start + len(word), prose[number].index(word) - start)
            start += len(word) + len(_GAP)
    return contexts
