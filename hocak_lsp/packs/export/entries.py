"""Which words the dictionary accepts, suggests and forbids.

Every form that the affix rules make is put before the speller, and those that it doubts are forbidden by name. Hunspell
cannot say that a suggestion is a guess, so only attested words are suggested.
Invariant: Hunspell accepts no word that the speller would flag out of context.
"""

import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.prior.lexicon import COST
from hocak_lsp.model.speller import Speller
from hocak_lsp.packs.export.affixes import Affixes
from hocak_lsp.packs.facts import CONTROL
from hocak_lsp.packs.pack import RESTRICTED, SENSITIVE, Pack

_AT_ONCE = 20_000
_UNWRITABLE = re.compile(rf"[\s/]|{CONTROL.pattern}")
"""What a word from an edited table may have, and a line of the .dic may not."""


class Entries(NamedTuple):
    suggested: list[str]
    """The commonest first."""
    accepted: set[str]
    """These need no ending, and are not suggested."""
    forbidden: set[str]


def choose_entries(pack: Pack, affixes: Affixes, threshold: float) -> Entries:
    lexicon = pack.speller.lexicon
    rows = lexicon.traits[:-1, COST].argsort(kind="stable")
    known, made = lexicon.words(rows).words(), set(affixes.forms())
    doubted = set(_doubted(pack.speller, sorted(made.union(known)), threshold))
    doubted.update(filter(_UNWRITABLE.search, known))
    attested = list(compress(known, lexicon.attested(rows)))
    withheld = doubted | _unspoken(pack, attested)
    suggested = [word for word in attested if word not in withheld]
    return Entries(suggested, affixes.free.union(known).difference(suggested, doubted), doubted & made)


def _doubted(speller: Speller, words: list[str], threshold: float) -> Iterator[str]:
    yield from (word for word in words if len(word) > LONGEST_WORD)
    words = [word for word in words if len(word) <= LONGEST_WORD]
    for first in range(0, len(words), _AT_ONCE):
        batch = Batch.of(some := words[first : first + _AT_ONCE])
        verdicts, _ = speller.judge(batch, speller.lexicon.find(batch.hashes))
        yield from compress(some, verdicts["odds"] > threshold)


def _unspoken(pack: Pack, words: list[str]) -> set[str]:
    """The words that are marked as sensitive or restricted, and those of `words` that may be their inflections."""
    marked, morphology = pack.marked(SENSITIVE | RESTRICTED), pack.speller.morphology
    return marked | morphology.inflections_of(marked, words) if marked and morphology else marked
