"""A language's morphology tables, read and checked. The comments in each table say what its columns mean."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from hocak_lsp.errors import InputError
from hocak_lsp.text.orthography import composed
from hocak_lsp.text.tables import parse_table

Row = TypeVar("Row")


class Stem(NamedTuple):
    """Written ho-ro.ǧoc: infixes follow the first part, and prefixes change the onset. The two are its frame."""

    first: str
    onset: str
    root: str

    @classmethod
    def parse(cls, text: str) -> "Stem":
        first, _, rest = text.rpartition("-")
        onset, _, root = rest.rpartition(".")
        if not root:
            raise ValueError(f"the stem '{text}' has no root")
        return cls(first, onset, root)

    def __str__(self) -> str:
        return (self.first and f"{self.first}-") + (self.onset and f"{self.onset}.") + self.root


class Fact(NamedTuple):
    """What a table or dictionary says of a stem."""

    classes: tuple[str, ...] = ()
    ablaut: bool | None = None
    meaning: str = ""


class StemClass(NamedTuple):
    name: str
    share: float
    agreement: str
    prefixes: list[str]
    labels: tuple[str, ...]


class Prefix(NamedTuple):
    name: str
    group: str
    slot: float
    form: str
    weight: float
    agreement: str
    meaning: str


class Shape(NamedTuple):
    form: str
    after: frozenset[str]
    weight: float


class Suffix(NamedTuple):
    name: str
    shapes: list[Shape]
    slot: float
    follows: list[str]
    on: list[str]
    ablauts: bool
    triggers: float
    meaning: str


class Person(NamedTuple):
    """One of a verb's forms."""

    name: str
    phrase: str
    classes: list[str]
    prefix: str
    suffixes: tuple[str, ...]
    basic: bool


class Final(NamedTuple):
    name: str
    letters: list[str]
    last: bool
    group: str


class Change(NamedTuple):
    ablaut: bool
    old: str
    new: str
    weight: float


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    replacement: str
    weight: float


@dataclass(frozen=True, eq=False)
class Grammar:
    """Any table may be missing. With none, each word is a stem."""

    finals: list[Final]
    changes: list[Change]
    classes: list[StemClass]
    prefixes: list[Prefix]
    frames: list[tuple[str, str]]
    contractions: list[Rule]
    roots: dict[str, list[Rule]]
    suffixes: list[Suffix]
    stems: dict[Stem, Fact]
    persons: list[Person]
    irregular: dict[Stem, dict[str, str]]
    """Each irregular verb's forms, by the prefix whose place they take."""
    clashes: dict[str, list[str]]
    """The suffixes that are not to be offered with a prefix, or on a stem of a class."""

    @classmethod
    def parse(cls, tables: Mapping[str, str]) -> "Grammar":
        """From the tables' texts by file name."""
        finals = read(tables, "finals.tsv", "final letters last group", _final) or [Final("any", [], True, "")]
        classes = read(tables, "classes.tsv", "class share agreement prefixes labels", _stem_class)
        classes = classes or [StemClass("word", 1, "any", ["*"], ())]
        prefixes = read(tables, "prefixes.tsv", "name group slot form weight agreement meaning", _prefix)
        suffixes: list[Suffix] = []
        columns = "name form after weight slot follows on ablaut triggers meaning"
        read(tables, "suffixes.tsv", columns, lambda *cells: _add_shape(suffixes, finals, *cells))
        stems = dict(read(tables, "stems.tsv", FACT_COLUMNS, parse_fact))
        frames = [("", "")]
        for first, onsets in read(tables, "frames.tsv", "first onsets", lambda *cells: cells):
            frames += ((first, onset) for onset in ["", *onsets.split()])
        roots = read(tables, "roots.tsv", "rule pattern replacement weight", lambda use, *rule: (use, _rule(*rule)))
        irregular: dict[Stem, dict[str, str]] = {}
        for stem, prefix, form in read(tables, "irregular.tsv", "stem prefix form", _irregular):
            irregular.setdefault(stem, {}).update({prefix: form} if form else {})
        grammar = cls(
            finals,
            read(tables, "changes.tsv", "change from to weight", _change),
            classes,
            prefixes,
            list(dict.fromkeys(frames + [stem[:2] for stem in stems])),
            read(tables, "contractions.tsv", "pattern replacement weight example", lambda *cells: _rule(*cells[:3])),
            {use: [rule for name, rule in roots if name == use] for use in ("shape", "bound", "free", "derived")},
            suffixes,
            stems,
            read(tables, "persons.tsv", "person phrase classes prefix suffixes basic", _person),
            irregular,
            dict(read(tables, "clashes.tsv", "with suffixes", lambda name, barred: (name, barred.split()))),
        )
        require("roots.tsv", [use for use, _ in roots], grammar.roots)
        require("classes.tsv", [name for c in classes for name in c.prefixes], ["*", *(p.name for p in prefixes)])
        require("suffixes.tsv", [name for s in suffixes for name in s.follows], [s.name for s in suffixes])
        require("suffixes.tsv", [name for s in suffixes for name in s.on], ["-", *grammar.agreements])
        require("stems.tsv", [name for fact in stems.values() for name in fact.classes], [c.name for c in classes])
        persons = grammar.persons
        require("persons.tsv", [name for p in persons for name in p.classes], [c.name for c in classes])
        require("persons.tsv", [p.prefix for p in persons if p.prefix], [p.name for p in prefixes])
        require("persons.tsv", [name for p in persons for name in p.suffixes], [s.name for s in suffixes])
        require("irregular.tsv", [name for forms in irregular.values() for name in forms], [p.name for p in prefixes])
        require("clashes.tsv", grammar.clashes, [*(p.name for p in prefixes), *(c.name for c in classes)])
        require("clashes.tsv", [name for some in grammar.clashes.values() for name in some], [s.name for s in suffixes])
        return grammar

    @property
    def agreements(self) -> list[str]:
        named = [c.agreement for c in self.classes] + [p.agreement for p in self.prefixes if p.agreement]
        return list(dict.fromkeys(named))

    def allows(self, stem: Stem) -> bool:
        text = str(stem)
        return all(rule.pattern.search(text) for rule in self.roots["shape"]) or stem in self.stems

    def alternants(self, text: str, ablaut: float) -> list[tuple[str, float, float]]:
        """Each way that a stem or suffix may end, weighed before a plain suffix and before one that triggers ablaut."""
        fitting = [change for change in self.changes if text.endswith(change.old)]
        longest = max((len(change.old) for change in fitting), default=0)
        forms, plain, shifted = [], 1.0, 1.0
        for change in fitting:
            if len(change.old) == longest and (ablaut or not change.ablaut):
                weights = (0.0, change.weight * ablaut) if change.ablaut else (change.weight, change.weight)
                forms.append((text[:-longest] + change.new, *weights))
                plain, shifted = plain - weights[0], shifted - weights[1]
        return [(text, plain, round(max(shifted, 0), 6)), *forms]


def rewrite(rules: Sequence[Rule], texts: Sequence[str]) -> tuple[list[int], list[str], list[float]]:
    """Every outcome of the rules in turn: the index of its source, its text and its weight. A text is a line."""
    sources, weights, lines = list(range(len(texts))), [1.0] * len(texts), "\n".join(texts)
    for rule in rules if texts else ():
        changed = rule.pattern.sub(rule.replacement, lines)
        if changed.count("\n") != len(sources) - 1:
            raise InputError(f"the rule {rule.pattern.pattern} reaches past the end of a word: add \\n to each [^...]")
        if rule.weight >= 1:
            lines = changed
            continue
        added = [lines]
        for n, (old, new) in enumerate(zip(lines.split("\n"), changed.split("\n"), strict=True)):
            if old != new:
                added.append(new)
                sources.append(sources[n])
                weights.append(weights[n] * rule.weight)
                weights[n] *= 1 - rule.weight
        lines = "\n".join(added)
    return sources, lines.split("\n") if texts else [], weights


def read(tables: Mapping[str, str], name: str, columns: str, make: Callable[..., Row]) -> list[Row]:
    if name not in tables:
        return []
    rows = []
    for cells in parse_table(composed(tables[name]), columns.split(), name):
        try:
            rows.append(make(*cells))
        except (ValueError, IndexError, re.error) as error:
            raise InputError(f"{name}: in the row '{' '.join(cells).strip()}': {error}") from error
    return rows


def require(table: str, names: Collection[str], known: Collection[str]) -> None:
    if unknown := sorted(set(names).difference(known)):
        raise InputError(f"{table}: '{unknown[0]}' is not one of: {', '.join(known)}")


FACT_COLUMNS = "stem class ablaut meaning"


def parse_fact(stem: str, classes: str, ablaut: str, meaning: str) -> tuple[Stem, Fact]:
    return Stem.parse(stem), Fact(tuple(classes.split()), _yes(ablaut) if ablaut else None, meaning)


def parse_weight(cell: str, most: float = 1000) -> float:
    if not 0 <= (weight := float(cell)) <= most:
        raise ValueError(f"{cell} is not a number from 0 to {most}")
    return weight


def _yes(cell: str) -> bool:
    if cell.lower() not in ("yes", "no", ""):
        raise ValueError(f"'{cell}' is neither yes nor no")
    return cell.lower() == "yes"


def _final(name: str, letters: str, last: str, group: str) -> Final:
    return Final(name, letters.split(), _yes(last), group)


def _stem_class(name: str, share: str, agreement: str, prefixes: str, labels: str) -> StemClass:
    return StemClass(name, parse_weight(share), agreement, prefixes.split(), tuple(labels.split()))


def _prefix(name: str, group: str, slot: str, form: str, weight: str, agreement: str, meaning: str) -> Prefix:
    return Prefix(name, group, float(slot), form, parse_weight(weight), agreement, meaning)


def _person(name: str, phrase: str, classes: str, prefix: str, suffixes: str, basic: str) -> Person:
    if not name or "{}" not in phrase:
        raise ValueError("a person needs a name, and a phrase with {} in it")
    return Person(name, phrase, classes.split(), prefix, tuple(suffixes.split()), _yes(basic))


def _irregular(stem: str, prefix: str, form: str) -> tuple[Stem, str, str]:
    if bool(prefix) != bool(form):
        raise ValueError("a prefix and a form go together")
    return Stem.parse(stem), prefix, form


def _change(change: str, old: str, new: str, weight: str) -> Change:
    if change not in ("ablaut", "optional") or not (old and new):
        raise ValueError("a change is ablaut or optional, from some letters to others")
    return Change(change == "ablaut", old, new, parse_weight(weight, 1))


def _rule(pattern: str, replacement: str, weight: str) -> Rule:
    compiled = re.compile(pattern, re.MULTILINE)
    compiled.sub(replacement, "")  # Fails now if the replacement names a missing group.
    return Rule(compiled, replacement, parse_weight(weight or "1", 1))


def _add_shape(suffixes: list[Suffix], finals: list[Final], *cells: str) -> None:
    name, form, after, weight, slot, follows, on, ablaut, triggers, meaning = cells
    if name:
        trigger = parse_weight(triggers or "0", 1)
        suffixes.append(Suffix(name, [], float(slot), follows.split(), on.split(), _yes(ablaut), trigger, meaning))
    if not (suffixes and form):
        raise ValueError("a suffix needs a name and a form")
    require("suffixes.tsv", after.split(), dict.fromkeys(n for f in finals for n in (f.name, f.group) if n))
    fitting = frozenset(f.name for f in finals if not after or {f.name, f.group} & set(after.split()))
    suffixes[-1].shapes.append(Shape(form, fitting, parse_weight(weight or "1")))
