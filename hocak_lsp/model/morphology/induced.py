"""What was learned from a corpus: how each word is cut, and what dictionaries say of the stems."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hocak_lsp.model.morphology.compiler import Compiler
from hocak_lsp.model.morphology.grammar import FACT_COLUMNS, Fact, Grammar, Stem, parse_fact, parse_weight, read
from hocak_lsp.model.morphology.paradigms import Cut, Paradigms
from hocak_lsp.model.morphology.prefixes import prefixes_of
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.tables import format_table

_CUTS, _CUT_COLUMNS = "induced-cuts.tsv", "stem word share prefixes suffixes ablaut"
_FACTS = "induced-stems.tsv"
_HEADWORD = "-"


@dataclass(frozen=True)
class Induced:
    grammar: Grammar
    cuts: list[Cut]
    facts: dict[Stem, Fact]
    refit: Callable[[set[str]], "Induced"] | None = field(default=None, compare=False)
    """Induces again without some words. Only `induce` can supply it."""
    silent: frozenset[Stem] = frozenset()
    """Stems whose meanings are not compiled, even if the grammar's own table gives them."""

    def unglossed(self, stems: Collection[Stem]) -> "Induced":
        silent = frozenset(stems)
        facts = {stem: fact._replace(meaning="") if stem in silent else fact for stem, fact in self.facts.items()}
        return Induced(self.grammar, self.cuts, facts, silent=silent)

    def without(self, held_out: Collection[str]) -> "Induced":
        """As if these words had not been seen. If this was parsed from tables, the other words keep their cuts."""
        gone = set(held_out)
        if self.refit:
            return self.refit(gone)
        return Induced(self.grammar, [cut for cut in self.cuts if cut.word not in gone], self.facts)

    def tables(self) -> dict[str, str]:
        """Texts by file name, from which `parse` gives the same arrays."""
        prefixes, suffixes = prefixes_of(self.grammar).names, self.grammar.suffixes
        cuts = [
            (
                cut.stem,
                cut.word,
                f"{cut.share:g}",
                prefixes[cut.inflection],
                _HEADWORD if cut.chain is None else " ".join(suffixes[n].name for n in cut.chain),
                "yes" if cut.shifted else "",
            )
            for cut in self._ordered
        ]
        facts = [(stem, " ".join(fact.classes), "", fact.meaning) for stem, fact in sorted(self.facts.items())]
        return {
            _CUTS: format_table(
                "Generated: each stem with the words that may contain it, and the share of each word that does.\n"
                f"Suffixes are {_HEADWORD} where a dictionary or gloss lists the stem. Corrections go in stems.tsv.",
                _CUT_COLUMNS.split(),
                cuts,
            ),
            _FACTS: format_table("Generated: what dictionaries and glosses say of stems.", FACT_COLUMNS.split(), facts),
        }

    @classmethod
    def parse(cls, grammar: Grammar, tables: Mapping[str, str]) -> "Induced":
        """Rows that name an affix or frame which has since left the grammar are dropped."""
        inflections = {name: n for n, name in enumerate(prefixes_of(grammar).names)}
        numbers = {suffix.name: n for n, suffix in enumerate(grammar.suffixes)}
        frames = set(grammar.frames)

        def cut(text: str, word: str, share: str, prefixes: str, suffixes: str, ablaut: str) -> Cut | None:
            stem = Stem.parse(text)
            try:
                chain = None if suffixes == _HEADWORD else tuple(numbers[name] for name in suffixes.split())
                found = Cut(word, stem, inflections[prefixes], chain, bool(ablaut), parse_weight(share))
            except KeyError:
                return None
            return found if stem[:2] in frames else None

        cuts = list(filter(None, read(tables, _CUTS, _CUT_COLUMNS, cut)))
        return cls(grammar, cuts, dict(read(tables, _FACTS, FACT_COLUMNS, parse_fact)))

    def compile(self) -> dict[str, Array]:
        """The arrays of a `analysis.Morphology`."""
        return self._compiler.arrays()

    def bases(self) -> list[tuple[str, str, float]]:
        """Text, join class and probability. Summed over a word's splits and joins, base × ending is P(word)."""
        return self._compiler.listed_bases()

    def endings(self) -> list[tuple[str, str, float]]:
        """Text, join class and probability after a base of that class."""
        return self._compiler.listed_endings()

    @cached_property
    def _ordered(self) -> list[Cut]:
        return sorted(self.cuts, key=lambda cut: (cut.stem, cut.word, cut.inflection, cut.chain or (), cut.share))

    @cached_property
    def _compiler(self) -> Compiler:
        return Compiler(Paradigms(self.grammar, self._ordered, self.facts), self.silent)
