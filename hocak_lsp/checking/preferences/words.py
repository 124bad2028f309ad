"""A word's rule covers its inflected forms: wąkšik → wąąkšik puts wąkšikra right, and leaves hižą alone under hi → hii.

The rule is first carried over to each form by person that the pack has for either spelling. A word is then covered if
it is one of those bases with an ending, unless it is likelier to divide elsewhere or to have another stem.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby

from hocak_lsp.checking.preferences.boundaries import DISTINCTIVE, Base, Grammar, boundaries, mostly
from hocak_lsp.checking.preferences.kinds import Change, Preference
from hocak_lsp.model.word_forms import Analysis
from hocak_lsp.text.tokens import shared

_HEAD = 4
_ROOT = 3
"""A word is analysed for prefixes only if its base ends in so many letters of a rule's verb."""


class WordRules:
    def __init__(self, rules: Sequence[Preference], grammar: Grammar) -> None:
        self._rules, self._grammar = rules, grammar

    def may_cover(self, key: str) -> bool:
        """A quick test, which most words fail."""
        return any(key[:n] in self._heads for n in range(1, _HEAD + 1)) or any(r[:-1] in key for r in self._roots)

    def apply(self, key: str, bases: Sequence[Base], kept: int) -> tuple[str, Preference | None]:
        """The word by the rule that covers it, if one does. Its first `kept` letters are a dictionary's word."""
        if not self._grammar.has_endings:
            bases = [Base(key[:n], key[:n]) for n in range(len(key), DISTINCTIVE - 1, -1)]
        for written, plain in bases:
            if plain in self._bases and len(written) > kept:
                new, rule = self._bases[plain]
                base = carried(plain, new, written)
                if base and self._is_form(key, Base(written, plain), base, rule):
                    return base + key[len(written) :], rule
        if any(base.plain[-_ROOT:] in self._roots for base in bases):
            return self._with_prefixes(key, kept)
        return key, None

    def undoings(self, key: str) -> Iterator[Change]:
        """What a rule may have replaced in this word."""
        for start, end in combinations(range(len(key) + 1), 2) if self._rules else ():
            yield from (Change(start, end, old) for old in self._olds.get(key[start:end], ()))

    @cached_property
    def _bases(self) -> dict[str, tuple[str, Preference]]:
        """Each base that a rule covers, with its new spelling."""
        found: dict[str, tuple[str, Preference]] = {}
        for rule in self._rules:
            pairs = [(form, carried(rule.old, rule.new, form)) for form in self._by_person(rule.old)]
            pairs += [(carried(rule.new, rule.old, form), form) for form in self._by_person(rule.new)]
            found |= {old: (new, rule) for old, new in pairs if old and new}
        return found | {rule.old: (rule.new, rule) for rule in self._rules}

    @cached_property
    def _heads(self) -> set[str]:
        """How the bases begin, short of their last sound, which an ending may change."""
        return {(base.rstrip(base[-1]) or base[0])[:_HEAD] for base in self._bases}

    @cached_property
    def _olds(self) -> dict[str, list[str]]:
        """By each new spelling of a base, or of the part of a verb that follows its prefixes."""
        pairs = [(old, new) for old, (new, _) in self._bases.items()]
        for old, new in ((rule.old, rule.new) for rule in self._verbs.values()):
            start = max(0, min(shared(old, new) - 1, len(old) - _ROOT))
            pairs.append((old[start:], new[start:]))
        olds: dict[str, list[str]] = {}
        for old, new in pairs:
            olds.setdefault(new, []).append(old)
        return olds

    @cached_property
    def _verbs(self) -> dict[str, Preference]:
        return {rule.old: rule for rule in self._rules if self._grammar.model.verbs(rule.old)}

    @cached_property
    def _roots(self) -> set[str]:
        return {stem[-_ROOT:] for stem in self._verbs}

    def _with_prefixes(self, key: str, kept: int) -> tuple[str, Preference | None]:
        """For a verb with prefixes that its forms by person do not have: wawiperes."""
        analyses = self._grammar.analyses(key)
        if analyses and (best := analyses[0]).prefixes and len(best.base) > kept:
            rule = self._verbs.get(best.stem) if mostly(analyses, lambda each: each.stem == best.stem) else None
            if rule and (base := carried(rule.old, rule.new, best.base)):
                return base + key[len(best.base) :], rule
        return key, None

    def _by_person(self, stem: str) -> list[str]:
        model = self._grammar.model
        forms = [form.text for verb in model.verbs(stem) if verb.stem == stem for form in verb.forms]
        return [form for form, base in zip(forms, model.bases(forms), strict=True) if form == base]

    def _is_form(self, key: str, base: Base, new_base: str, rule: Preference) -> bool:
        grammar, cut = self._grammar, len(base.written)
        new = new_base + key[cut:]
        if not grammar.has_endings:
            # Only the sources can show that the rest is an ending.
            return grammar.pack.attests(new) and not grammar.is_headword(key)
        if cut < len(key) and len(new_base) not in grammar.cuts(new):
            return False

        def fits(analysis: Analysis) -> bool:
            # A form by person may be spelled like a form of another verb.
            same = base.plain == rule.old or analysis.stem in (rule.old, rule.new, base.plain if analysis.guess else "")
            return same and cut in boundaries(analysis)

        analyses = grammar.analyses(key)
        if not analyses or mostly(analyses, fits):
            return True
        # A stem that was guessed from one word may have swallowed its ending.
        return analyses[0].guess and analyses[0].stem == key and cut >= DISTINCTIVE


def carried(stem: str, respelled: str, form: str) -> str:
    """A form of the stem, with the stem's new spelling: hiperes, hipeeres and yaaperes give yaapeeres.

    Empty if the two spellings differ in a part that the form does not share.
    """
    if form == stem:
        return respelled
    old, new, given = (["".join(run) for _, run in groupby(word)] for word in (stem, respelled, form))
    head = shared(old, given)
    tail = shared(old[head:][::-1], given[head:][::-1])
    before, after = "".join(old[: len(old) - tail]), "".join(old[head:])
    if tail and new[: len(old) - tail] == old[: len(old) - tail]:
        return "".join(given[:-tail]) + respelled.removeprefix(before)
    if head and new[len(new) - len(old) + head :] == old[head:]:
        return respelled.removesuffix(after) + "".join(given[head:])
    return ""
