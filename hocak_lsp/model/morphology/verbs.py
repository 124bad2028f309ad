"""The compiled verbs: their forms by person, and the wrong inflections of any word.

A word is wrongly inflected if it is a base that `regularising` made, with an ending, or a known base with an ending
that has one mistake. Bases are found by the hashes of a batch's beginnings, so only the few words that begin with one
are looked at singly. Whether the mistake is the likeliest account of the word is for the caller to weigh.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from hocak_lsp.model.morphology.ending_rules import EndingRules, Tables, Written
from hocak_lsp.model.morphology.lookup import STEPS_A_WORD, Parts
from hocak_lsp.model.numeric.arrays import Array, Arrays, Texts, part
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.numeric.key_table import KeyTable
from hocak_lsp.text.orthography import unmarked

_OTHER_LETTERS = 3
_MOST_BASES = 2
_WELL_KNOWN = 2
"""How many words a stem must be seen in, for a wrong ending to be recognised on it."""


class Fault(IntEnum):
    PLACE = auto()
    """A prefix before the stem that belongs inside it."""
    CLASS = auto()
    """A stem's onset left alone, where the prefix changes it."""
    OTHER_CLASS = auto()
    """The reverse."""
    JOINING = auto()
    """A missed contraction."""
    SERIES = auto()
    """The prefix that another class of verbs has for that person."""
    IRREGULAR = auto()
    ABLAUT = auto()
    SHAPE = auto()
    """A wrong allomorph of a suffix."""
    ORDER = auto()

    @property
    def in_base(self) -> bool:
        return self <= Fault.IRREGULAR


class Form(NamedTuple):
    person: str
    text: str
    basic: bool
    """It is one of the few that show the verb's class."""


class Verb(NamedTuple):
    stem: str
    meaning: str
    """Empty unless a source gives one for the stem as a verb."""
    stem_class: str
    established: bool
    """The sources show how it is conjugated. If not, it has only the forms that they attest."""
    irregular: bool
    forms: tuple[Form, ...]


class Misinflection(NamedTuple):
    right: str
    fault: Fault
    slips: int
    """How much else differs: 1 for each piece with other diacritics, and more for one with other letters."""
    typed: tuple[str, ...]
    wanted: tuple[str, ...]
    """These two are the pieces concerned. For a base they are the stem, and the person's form."""
    phrase: str = ""
    """For a base: how that form is glossed, with {} for the verb's meaning."""
    meaning: str = ""
    rival: tuple[str, ...] = ()
    """The form and meaning of a prefix with which the word could be right, though no source has that verb."""


class Verbs:
    def __init__(self, arrays: Arrays, parts: Parts) -> None:
        self._arrays, self._parts = arrays, parts

    def of_stem(self, stem: str) -> list[Verb]:
        """Those that are spelled so, or that have this among their irregular forms."""
        [row] = KeyTable(part("verbs.by_stem", self._arrays)).find(Batch.of([stem]).hashes).tolist()
        return [self._verb(number) for number in self._entry("by_stem", row)] if row >= 0 else []

    def all(self) -> list[Verb]:
        return list(map(self._verb, range(len(self._arrays["verbs.entries.edges"]) - 1)))

    def misinflections(self, words: Sequence[str], doubted: Sequence[str]) -> list[list[Misinflection]]:
        """Each way to take each word for a mistake.

        An ending alone is tried only where `doubted` has a text that is ill-formed: the word, with any diacritics that
        it lacks. To read an ending is the slow part.
        """
        found: list[list[Misinflection]] = [[] for _ in words]
        bare = unmarked("\n".join(words)).split("\n")
        # A word with a mark that has no letter of its own cannot be lined up with its plain form.
        plain = [text if len(text) == len(word) else word for word, text in zip(words, bare, strict=True)]
        batch = Batch.of(plain)
        for word, length, row in _hits(batch, self._mistakes.find(batch.beginnings)):
            found[word] += self._in_base(words[word], plain[word], length, row)
        if tried := [n for n, text in enumerate(doubted) if text and not found[n]]:
            tried = list(compress(tried, ~self._are_formed([doubted[n] for n in tried])))
        for word, each in self._in_endings([words[n] for n in tried], [plain[n] for n in tried]) if tried else ():
            found[tried[word]].append(each)
        return found

    def _in_endings(self, words: list[str], plain: list[str]) -> Iterable[tuple[int, Misinflection]]:
        """After each word's longest few bases. A short one with a long chain of suffixes is seldom what was meant."""
        batch, rules = Batch.of(words), self._rules
        bases = self._parts.bases.find(batch.beginnings)
        bases[self._parts.bases.arrays["support"][bases, 0] < _WELL_KNOWN * STEPS_A_WORD] = -1
        letters = np.flatnonzero(bases >= 0)
        bases[letters[:-_MOST_BASES][batch.owner[letters[:-_MOST_BASES]] == batch.owner[letters[_MOST_BASES:]]]] = -1
        bases[batch.ends - 1] = -1
        found = [
            (word, each)
            for word, length, _ in _hits(batch, bases)
            for ending in rules.read(words[word][length:], plain[word][length:])
            for each in (self._in_shape if rules.in_order(ending.chain) else self._in_order)(
                words[word][:length], ending
            )
            if len(each.right) <= LONGEST_WORD
        ]
        # A new ending has to suit the base in person and ablaut too.
        return compress(found, self._are_formed([each.right for _, each in found])) if found else ()

    def _are_formed(self, words: Sequence[str]) -> Array:
        splits = self._parts.splits(Batch.of(words))
        return np.bincount(splits.word, splits.odds, len(words)) > 0

    def _in_base(self, word: str, plain: str, length: int, row: int) -> Iterator[Misinflection]:
        typed, rules = word[:length], self._rules
        endings = [
            (written, _OTHER_LETTERS * (written != ending))
            for ending in rules.read(word[length:], plain[length:])
            for written in ([ending] if rules.in_order(ending.chain) else rules.reorderings(ending))
        ]
        for wrong, number, person, fault, rival in self._entry("mistakes", row) if endings else ():
            if not all(letter in (meant, unmarked(meant)) for letter, meant in zip(typed, wrong, strict=False)):
                continue
            stem, meaning, *_, bases, _ = self._entry("entries", number)
            _, phrase, prefix, _ = self._persons[person]
            for written, slips in endings:
                triggers = rules.triggers(written.chain)
                base = bases[prefix][triggers > 1 / 2]
                forms = rules.write(base, *written) if base else None
                if forms is None or len(right := base + "".join(forms)) > LONGEST_WORD:
                    continue
                # The ending is judged after the base that the writer had in mind.
                total = slips + _slips((typed, *written.forms), (wrong, *(rules.write(wrong, *written) or forms)))
                if fault != Fault.ABLAUT:
                    about = (stem,), (bases[prefix][0],), phrase, meaning, tuple(rival)
                    yield Misinflection(right, Fault(fault), total, *about)
                elif triggers == 1 and total < _OTHER_LETTERS:
                    yield Misinflection(right, Fault.ABLAUT, total, (wrong, forms[0]), (base, forms[0]))

    def _in_order(self, base: str, ending: Written) -> Iterator[Misinflection]:
        for written in self._rules.reorderings(ending):
            moved = [n for n, suffix in enumerate(written.chain) if suffix != ending.chain[n]]
            span = slice(moved[0], moved[-1] + 1)
            for before in self._alternants(base):
                if forms := self._rules.write(before, *written):
                    slips = _slips(written.forms, forms)
                    yield Misinflection(before + "".join(forms), Fault.ORDER, slips, ending.forms[span], forms[span])

    def _in_shape(self, base: str, ending: Written) -> Iterator[Misinflection]:
        """The piece that is wrong comes with the neighbour that decides its shape."""
        rules = self._rules
        for before in self._alternants(base) if rules.triggers(ending.chain) == 1 else [base]:
            typed, wanted = (base, *ending.forms), (before, *(rules.write(before, *ending) or ()))
            if len(typed) != len(wanted) or sum(differ := _differ(typed, wanted)) != 1:
                continue
            at, right, slips = differ.index(True), "".join(wanted), _slips(typed, wanted) - _OTHER_LETTERS
            if rules.triggers(ending.chain[at:]) and wanted[at] in self._alternants(typed[at]):
                yield Misinflection(right, Fault.ABLAUT, slips, typed[at : at + 2], wanted[at : at + 2])
            elif rules.may_precede(ending.chain[at - 1 :], typed[at]):
                yield Misinflection(right, Fault.SHAPE, slips, typed[at - 1 : at + 1], wanted[at - 1 : at + 1])

    def _alternants(self, text: str) -> list[str]:
        """As it is, and with ablaut."""
        changes = [(old, new) for old, new in self._ablauts if text.endswith(old)]
        longest = max((len(old) for old, _ in changes), default=0)
        return [text, *(text.removesuffix(old) + new for old, new in changes if len(old) == longest)]

    def _verb(self, number: int) -> Verb:
        stem, meaning, stem_class, irregular, bases, forms = self._entry("entries", number)
        named = (Form(self._persons[person][0], text, self._persons[person][3]) for person, text in forms)
        return Verb(stem, meaning, stem_class, bool(bases), irregular, tuple(named))

    @cached_property
    def _mistakes(self) -> KeyTable:
        return KeyTable(part("verbs.mistakes", self._arrays))

    @cached_property
    def _rules(self) -> EndingRules:
        return EndingRules(Tables(*self._entry("grammar", 0)))

    @cached_property
    def _persons(self) -> Any:
        """Each one's name, phrase, prefix, and whether it is basic."""
        return self._entry("grammar", 1)

    @cached_property
    def _ablauts(self) -> list[tuple[str, str]]:
        return [(old, new) for ablaut, old, new, _ in self._entry("grammar", 2) if ablaut]

    def _entry(self, table: str, row: int) -> Any:
        return json.loads(Texts(f"verbs.{table}", self._arrays)[row])


def _hits(batch: Batch, rows: Array) -> Iterator[tuple[int, int, int]]:
    """From a row for each beginning: the word, length and row of those that were found."""
    letters = np.flatnonzero(rows >= 0)
    return zip(
        batch.owner[letters].tolist(), (batch.position[letters] + 1).tolist(), rows[letters].tolist(), strict=True
    )


def _differ(typed: Sequence[str], wanted: Sequence[str]) -> list[bool]:
    """For each piece: by more than diacritics."""
    return [a != b and unmarked(a) != unmarked(b) for a, b in zip(typed, wanted, strict=True)]


def _slips(typed: Sequence[str], wanted: Sequence[str]) -> int:
    pieces = zip(typed, wanted, _differ(typed, wanted), strict=True)
    return sum(_OTHER_LETTERS if letters else a != b for a, b, letters in pieces)
