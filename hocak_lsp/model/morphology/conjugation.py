"""Which stems the sources establish as verbs of a class, and each verb's forms by person.

A verb is established if stems.tsv lists it, or if it is seen both bare and with person prefixes that leave no doubt of
its class and of where they go. Such a verb gets all the forms of persons.tsv. Any other gets only those that are seen.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from hocak_lsp.model.morphology.bases import Roots
from hocak_lsp.model.morphology.ending_rules import EndingRules
from hocak_lsp.model.morphology.paradigms import Cut, Paradigms

_SURE = 0.8
"""Of a cut or a class: the probability at which it is taken for a fact."""
_SHOWN = 0.7
"""The same for ablaut, which one word shows."""
_RARE = 0.1
"""The share of a root's uses, up to which a spelling of it is passed over."""
_ENOUGH = 3
"""Words that show a class between them, though each alone could be read another way."""


class Grades(NamedTuple):
    """A base before a plain suffix, and before one that triggers ablaut. That is empty if it is not established."""

    plain: str
    shifted: str


class Conjugation(NamedTuple):
    stem: int
    irregular: bool
    bases: dict[str, Grades]
    """By person prefix, for those that are established."""
    forms: dict[int, str]
    """By row of persons.tsv."""


class Conjugator:
    def __init__(self, paradigms: Paradigms, roots: Roots) -> None:
        grammar, prefixes = self._grammar, self._prefixes = paradigms.grammar, paradigms.prefixes
        self._paradigms, self._roots, self._rules = paradigms, roots, EndingRules(paradigms.suffixes.tables)
        self._root_starts = roots.row.searchsorted(np.arange(2 * len(paradigms.stems) + 1)).tolist()
        self._usual = (~roots.derived & (roots.grades.max(1, initial=0) > _RARE)).tolist()
        self._citations = [prefixes.citation(frame) for frame in range(len(grammar.frames))]
        self._inflections = {name: n for n, name in enumerate(prefixes.names)}
        self._persons = {n: p for n, p in enumerate(grammar.persons) if p.prefix in self._inflections}
        suffixes = [suffix.name for suffix in grammar.suffixes]
        self._chains = {p.suffixes: tuple(map(suffixes.index, p.suffixes)) for p in grammar.persons}
        self._subjects = {suffix for chain in self._chains.values() for suffix in chain}
        self._objects = {p.prefix for p in grammar.persons if not (p.basic or p.suffixes)}
        self._actors = {p.prefix for p in grammar.persons if p.basic and p.prefix} - self._objects
        forms = {prefix.name: prefix.form for prefix in grammar.prefixes}
        self._within = {name: {n for n in forms if forms[n] in form.split("-")} for name, form in forms.items()}
        """The prefixes that each is made of: "I, to you" has "I" in it."""
        having = np.array([[c.name in p.classes for p in grammar.persons] for c in grammar.classes], float)
        self._chances: list[list[float]] = (paradigms.classes @ having).tolist()
        """[stem, row of persons.tsv]: that the stem is of a class which has the form."""
        self._words: dict[int, list[tuple[Cut, list[str]]]] = defaultdict(list)
        """The words that have each stem, with the names of their prefixes."""
        self._bare: set[int] = set()
        """The stems that are listed or seen with no person prefix."""
        numbers, names = {stem: n for n, stem in enumerate(paradigms.stems)}, [name.split() for name in prefixes.names]
        for cut in paradigms.cuts:
            if cut.share >= 1 / 2:
                if cut.chain is not None:
                    self._words[numbers[cut.stem]].append((cut, names[cut.inflection]))
                if not prefixes.marked[cut.inflection]:
                    self._bare.add(numbers[cut.stem])

    def conjugations(self) -> list[Conjugation]:
        """Of every stem that is likelier a verb than not, and that has a form besides itself or is listed."""
        paradigms = self._paradigms
        verbs = (n for n, chances in enumerate(self._chances) if max(chances, default=0) > 1 / 2)
        witnesses = {n: self._witnesses(n) for n in verbs if self._words[n] or paradigms.facts[n]}
        # Where two stems are spelled alike but inflect differently, the table or else the words choose between them.
        listed, seen = {self.citation(n) for n in witnesses if self._is_listed(n)}, Counter[str]()
        for n, some in witnesses.items():
            seen[self.citation(n)] += some.total()
        found = []
        for n, some in witnesses.items():
            citation = self.citation(n)
            foremost = citation not in listed and some.total() > _SURE * seen[citation]
            verb = self._conjugation(n, some, self._is_listed(n) or (foremost and self._is_shown(n, some)))
            if set(verb.forms.values()) - {citation} or (verb.forms and paradigms.facts[n]):
                found.append(verb)
        return found

    def _conjugation(self, stem: int, witnesses: Counter[str], established: bool) -> Conjugation:
        if (irregular := self._grammar.irregular.get(self._paradigms.stems[stem])) is not None:
            bases = {prefix: self._graded(stem, form) for prefix, form in irregular.items()}
            # Its regular forms would be those of another verb, which is spelled alike.
            passed_over = {name for name, parts in self._within.items() if not parts.isdisjoint(irregular)}
        elif established:
            bases, passed_over = self._regular_bases(stem, witnesses), set()
        else:
            # A word that begins like an actor prefix and a bare stem may well have another stem.
            bases, passed_over = {}, set() if self._paradigms.frame[stem] or len(witnesses) > 1 else self._actors
        return Conjugation(stem, irregular is not None, bases, dict(self._forms(stem, bases, passed_over)))

    def citation(self, stem: int) -> str:
        return self._citations[int(self._paradigms.frame[stem])] + self._paradigms.stems[stem].root

    def spellings(self, stem: int, prefix: str) -> dict[str, tuple[float, float]]:
        """The bases that the rules give, each with its weights before a plain and a triggering suffix."""
        prefixes, cell = self._prefixes, (self._paradigms.frame[stem], self._inflections[prefix])
        first = prefixes.starts[cell]
        return {
            prefixes.texts[head] + root: (plain * prefixes.weights[head], shifted * prefixes.weights[head])
            for head in range(first, first + prefixes.counts[cell])
            for root, (plain, shifted) in self.roots(stem, bound=bool(prefixes.texts[head])).items()
        }

    def roots(self, stem: int, *, bound: bool) -> dict[str, list[float]]:
        """As `spellings`, for the root alone."""
        roots, row = self._roots, 2 * stem + bound
        rows = range(self._root_starts[row], self._root_starts[row + 1])
        return {roots.texts[n]: roots.grades[n].tolist() for n in rows if self._usual[n]}

    def _witnesses(self, stem: int) -> Counter[str]:
        """For each prefix that shows the stem's class, how many words have it beyond doubt."""
        basic = {p.prefix for n, p in self._persons.items() if p.basic and p.prefix and self._chances[stem][n] >= _SURE}
        framed, found = bool(self._paradigms.frame[stem]), Counter[str]()
        for cut, names in self._words[stem]:
            within = {part for name in names for part in self._within[name]} if cut.share >= _SURE else set()
            for prefix in sorted(basic & within):
                if prefix in self._objects:
                    # With another prefix or a subject's suffix, it may be the object of a verb of another class.
                    found[prefix] += len(names) == 1 and self._subjects.isdisjoint(cut.chain or ())
                else:
                    # Amid a word, only a frame tells a prefix from the start of another stem.
                    found[prefix] += framed or prefix in self._within[names[0]]
        return +found

    def _is_shown(self, stem: int, witnesses: Counter[str]) -> bool:
        telling = bool(self._paradigms.frame[stem]) and not self._objects.issuperset(witnesses)
        return stem in self._bare and (telling or witnesses.total() >= _ENOUGH)

    def _regular_bases(self, stem: int, witnesses: Counter[str]) -> dict[str, Grades]:
        first, onset, root = self._paradigms.stems[stem]

        def tells(prefix: str) -> bool:
            return self._prefixes.changes(first, prefix, onset or root[:2])

        # Where the forms that were seen fit either conjugation, those that differ between the two are not known.
        settled = self._is_listed(stem) or any(map(tells, witnesses))
        prefixes = dict.fromkeys(p.prefix for n, p in self._persons.items() if self._chances[stem][n] >= _SURE)
        return {prefix: self._base(stem, prefix) for prefix in prefixes if settled or not tells(prefix)}

    def _base(self, stem: int, prefix: str) -> Grades:
        """Of the spellings that the rules allow, the one that most words have, or else the likeliest."""
        usual = {text: plain for text, (plain, _) in self.spellings(stem, prefix).items() if plain}
        roots, seen = self.roots(stem, bound=True), Counter[str]()
        for cut, names in self._words[stem]:
            if names == prefix.split():
                seen[max(filter(cut.word.startswith, usual), key=len, default="")] += _ENOUGH
            elif names and prefix and len(roots) > 1:
                # Its other prefixes show whether the root is shortened.
                root = max((text for text in roots if text in cut.word[1:]), key=len, default="")
                seen.update(text for text in usual if root and text.endswith(root))
        return self._graded(stem, max(usual, key=lambda text: (seen[text], usual[text])))

    def _graded(self, stem: int, plain: str) -> Grades:
        ablaut = float(self._paradigms.ablaut[stem])
        shifted, *_ = max(self._grammar.alternants(plain, 1), key=lambda alternant: alternant[2])
        if shifted == plain or 1 - ablaut >= _SHOWN:
            return Grades(plain, plain)
        return Grades(plain, shifted if ablaut >= _SHOWN else "")

    def _forms(self, stem: int, bases: dict[str, Grades], passed_over: Container[str]) -> Iterator[tuple[int, str]]:
        """Words with a prefix that is `passed_over` are not taken for forms of this verb."""
        seen = defaultdict(list)
        for cut, names in self._words[stem]:
            if cut.share >= _SURE or bases:
                seen[" ".join(names), cut.chain].append(cut.word)
        for number, person in self._persons.items():
            if self._chances[stem][number] <= 1 / 2:
                continue
            chain = self._chains[person.suffixes]
            built = self._built(bases[person.prefix], chain) if person.prefix in bases else ""
            words = [] if person.prefix in passed_over else seen[person.prefix, chain]
            if not (person.prefix or chain):
                yield number, self.citation(stem)
            elif built or words:
                yield number, built if built in words or not words else words[0]

    def _built(self, grades: Grades, chain: tuple[int, ...]) -> str:
        base = grades[self._rules.triggers(chain) > 1 / 2]
        forms = self._rules.write(base, chain)
        return base + "".join(forms) if base and forms is not None else ""

    def _is_listed(self, stem: int) -> bool:
        return self._paradigms.stems[stem] in self._grammar.stems
