"""Which words the dictionary accepts, suggests and forbids.

Every form that the affix rules make is put before the speller, and those that it doubts are forbidden by name. Hunspell
cannot say that a suggestion is a guess, so only attested words are suggested. A house style then respells them all.
Invariant: Hunspell accepts no word that the checker would flag out of context.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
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
    replaced: dict[str, str]
    """For each word that would be suggested but for a house style, what is suggested in its place."""


class Rules(NamedTuple):
    """A house style."""

    named: Collection[str]
    """The keys of the words that its rules name, which the pack may not have."""
    rulings: Callable[[Sequence[str]], Mapping[str, str]]
    """Those of some keys that it flags, each with the key preferred. A forbidden word has none."""


def choose_entries(pack: Pack, affixes: Affixes, threshold: float, rules: Rules | None = None) -> Entries:
    lexicon = pack.speller.lexicon
    rows = lexicon.traits[:-1, COST].argsort(kind="stable")
    known, made = lexicon.words(rows).words(), set(affixes.forms())
    doubted = set(_doubted(pack.speller, sorted(made.union(known)), threshold))
    doubted.update(filter(_UNWRITABLE.search, known))
    attested = list(compress(known, lexicon.attested(rows)))
    withheld = doubted | _unspoken(pack, attested)
    suggested = [word for word in attested if word not in withheld]
    accepted = affixes.free.union(known).difference(suggested, doubted)
    entries = Entries(suggested, accepted, doubted & made, {})
    return _in_house_style(entries, made - doubted, rules, withheld - doubted) if rules else entries


def _in_house_style(entries: Entries, made: set[str], rules: Rules, unspoken: set[str]) -> Entries:
    """Each word that a rule flags gives way to the spelling preferred. The affix rules have `made` some."""
    suggested = [*entries.suggested, *sorted(set(rules.named) - unspoken)]
    words, ruled = sorted(made.union(suggested, entries.accepted)), dict[str, str]()
    for first in range(0, len(words), _AT_ONCE):
        ruled.update(rules.rulings(words[first : first + _AT_ONCE]))
    better = {old: new for old, new in ruled.items() if new and not _UNWRITABLE.search(new)}
    offered = dict.fromkeys(better.get(word, word) for word in suggested if word in better or word not in ruled)
    return Entries(
        list(offered),
        entries.accepted.union(better.values()).difference(ruled, offered),
        entries.forbidden.difference(better.values()) | made.intersection(ruled),
        {word: better[word] for word in suggested if word in better},
    )


def _doubted(speller: Speller, words: list[str], threshold: float) -> Iterator[str]:
    yield from (word for word in words if len(word) > LONGEST_WORD)
    words = [word for word in words if len(word) <= LONGEST_WORD]
    for first in range(0, len(words), _AT_ONCE):
        batch = Batch.of(some := words[first : first + _AT_ONCE])
        verdicts, _ = speller.judge(batch)
        yield from compress(some, verdicts["odds"] > threshold)


def _unspoken(pack: Pack, words: list[str]) -> set[str]:
    """The words that are marked as sensitive or restricted, and those of `words` that may be their inflections."""
    marked, morphology = pack.marked(SENSITIVE | RESTRICTED), pack.speller.morphology
    return marked | morphology.inflections_of(marked, words) if marked and morphology else marked
