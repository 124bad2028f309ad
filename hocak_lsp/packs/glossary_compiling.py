"""The arrays of a `glossary.Glossary`, from the entries that `homonyms` finds."""

from collections import Counter, defaultdict
from collections.abc import Collection

from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.model.morphology.grammar import Grammar, StemClass
from hocak_lsp.model.numeric.arrays import Array, Texts, prefixed
from hocak_lsp.model.prior.variants import Variants
from hocak_lsp.packs.english_terms import bases, terms
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.glossary import ENDING, GRAMMAR, INDEXES, Barred, Lexeme
from hocak_lsp.packs.homonyms import find_entries
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sorted_index import SortedIndex, encode
from hocak_lsp.packs.verb_roots import compile_verb_roots

_SHORTEST_VERB, _VERY_COMMON = 4, 10
"""Letters, a long one counting once. A shorter verb ends too many words by chance, unless it has so many uses."""
_MOST_ANALYSED = 20_000
"""Of a larger glossed corpus, only the forms of the commonest entries are analysed for their bases."""


def compile_glossary(
    facts: Facts, measured: Measured, withheld: Collection[str], morphology: Morphology | None
) -> dict[str, Array]:
    variants = Variants(facts.variants)
    entries = sorted(find_entries(measured, variants, withheld), key=lambda entry: -entry[0].uses)
    indexes: dict[str, defaultdict[str, list[object]]] = {name: defaultdict(list) for name in INDEXES}
    spellings, analysed = set(), 0
    headwords = variants.usual_of_each([lexeme.word for lexeme, _ in entries])
    for n, ((lexeme, forms), headword) in enumerate(zip(entries, headwords, strict=True)):
        indexes["headwords"][headword].append(n)
        if " " in headword:
            indexes["phrases"][variants.usual(headword.split()[0])].append(n)
        counts: Counter[tuple[str, str]] = Counter()
        for form, uses in forms.items():
            counts["forms", variants.usual(form)] += uses
            if morphology and uses and analysed < _MOST_ANALYSED and (analysis := morphology.analyse(form)):
                base = lexeme.word if form.startswith(lexeme.word) else analysis.base
                counts["bases", variants.usual(base)] += uses
                analysed += 1
        for (name, key), uses in counts.items():
            indexes[name][key].append((n, uses))
        spellings |= {*forms} if lexeme.bound else {lexeme.word, *forms}
        for base in () if lexeme.bound or lexeme.literal else {b for t in terms(lexeme.meaning) for b in bases(t)}:
            indexes["english"][base].append(n)
    for spelling in sorted(spellings):
        indexes["bare"][facts.language.bare(spelling)].append(spelling)

    barred = _barred(facts.grammar) if facts.grammar else {}
    verbs = {lexeme.word for lexeme, _ in entries if _is_sure_verb(lexeme, facts.language)}
    arrays = compile_verb_roots(verbs, measured.induced) | Texts.compile("barred", [encode(barred)])
    arrays |= Texts.compile("entries", (encode(lexeme) for lexeme, _ in entries))
    for name, index in indexes.items():
        arrays |= SortedIndex.compile(name, index)
    return prefixed("glossary", arrays)


def _is_sure_verb(entry: Lexeme, language: Language) -> bool:
    known = (entry.part_of_speech and entry.classes) or (GRAMMAR in entry.sources and entry.part_of_speech != ENDING)
    letters = len(language.long_letter.sub("", entry.word)) + (entry.uses >= _VERY_COMMON)
    return bool(known) and entry.takes_prefixes and letters >= _SHORTEST_VERB


def _barred(grammar: Grammar) -> dict[str, Barred]:
    def barred(c: StemClass) -> Barred:
        prefixes = {p.meaning for p in grammar.prefixes if "*" in c.prefixes or p.name in c.prefixes}
        # A prefix can change a stem's agreement, so a class that takes any may take any suffix.
        suffixes = {s.meaning for s in grammar.suffixes if c.prefixes or not s.on or c.agreement in s.on}
        return Barred(
            sorted({p.meaning for p in grammar.prefixes} - prefixes),
            sorted({s.meaning for s in grammar.suffixes} - suffixes),
        )

    return {c.name: barred(c) for c in grammar.classes}
