"""Spells out the likeliest bases and endings, as the tables that `lookup` reads.

Both have a weight for each join: a grade (plain, or triggering ablaut) with an agreement. An ending is keyed by the
final that it follows as well.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from hocak_lsp.model.morphology.bases import Bases, greatest, joins, spell_bases, spell_roots
from hocak_lsp.model.morphology.conjugation import Conjugator
from hocak_lsp.model.morphology.estimation import NEGLIGIBLE, POSSIBLE, PSEUDOCOUNT
from hocak_lsp.model.morphology.grammar import Stem
from hocak_lsp.model.morphology.lookup import NEVER, STEPS_A_NAT, STEPS_A_WORD, compile_entries
from hocak_lsp.model.morphology.paradigms import Paradigms
from hocak_lsp.model.morphology.prefixes import hashes_of
from hocak_lsp.model.morphology.regularising import regularise
from hocak_lsp.model.morphology.suffixes import EDGE, Ending
from hocak_lsp.model.morphology.verb_tables import compile_verbs
from hocak_lsp.model.numeric.arrays import Array, narrow, prefixed
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.numeric.key_table import KeyTable

_MOST_PARTS = 16_000
"""Of each kind from which new stems are made."""
_RAREST_ENDING = 2e-7
_NEW_STEM = 0.2
"""How often a word has a known root in a frame that it was not seen in, or a whole stem where a root would be."""
_COMPOUND = 0.06
_MOST_HOMONYMS = 12_000


class Compiler:
    def __init__(self, paradigms: Paradigms, silent: Collection[Stem] = ()) -> None:
        """The meanings of the `silent` stems are left out."""
        self._silent = silent
        self._paradigms, self._grammar, self._prefixes = paradigms, paradigms.grammar, paradigms.prefixes
        self._roots = spell_roots(paradigms)
        forms, self._conjugator = spell_bases(paradigms, self._roots), Conjugator(paradigms, self._roots)
        self._verbs = self._conjugator.conjugations()
        self._mistakes, mistaken = regularise(paradigms, self._conjugator, self._verbs, forms)
        self._forms = Bases(*(column[~mistaken] for column in forms))

    def arrays(self) -> dict[str, Array]:
        paradigms, prefixes, forms = self._paradigms, self._prefixes, self._forms
        bases, best = _table(forms.hashes, forms.weights)
        labels = {
            "stem": forms.stem,
            "inflection": prefixes.inflection[forms.head],
            "derived": self._roots.derived[forms.root],
        }
        homonyms, rows = _homonyms(bases, forms.hashes, forms.weights)
        bases |= prefixed("homonyms", homonyms | {name: narrow(label[rows]) for name, label in labels.items()})
        stem, inflection, derived = (label[best] for label in labels.values())
        support = np.column_stack((paradigms.support[stem], paradigms.seen[stem, inflection]))
        bases["support"] = _padded(np.minimum(support * ~derived[:, None] * STEPS_A_WORD, 255)).astype(np.uint8)
        bases |= {"stem": narrow(stem), "inflection": narrow(inflection), "derived": derived}

        spelled, weights = self._endings
        finals = np.array([ending.final for ending in spelled], np.uint64)
        hashes = hashes_of([ending.text for ending in spelled]) + finals
        endings, best = _table(hashes, weights)
        homonyms, rows = _homonyms(endings, hashes, weights)
        endings |= prefixed("homonyms", homonyms)
        # The glossary has each row's likeliest ending, and then the homonyms.
        glossed = [spelled[n] for n in np.append(best, rows).tolist()]
        spelled = glossed[: len(best)]
        slots = [suffix.slot for suffix in self._grammar.suffixes]
        ranks = [sorted({*slots}).index(slot) + 1 for slot in slots]
        ends = [(ranks[ending.chain[0]], ranks[ending.chain[-1]]) if ending.chain else (0, 0) for ending in spelled]
        endings["slots"] = np.array([*ends, (0, 0)], np.uint8)
        # For completion: the endings by the final that they follow, and then alphabetically.
        order = sorted(range(len(spelled)), key=lambda n: (spelled[n].final, spelled[n].text))

        grammar = self._grammar
        letters = {text: n for n, final in enumerate(grammar.finals) for text in final.letters}
        finals = np.zeros((max(map(ord, "".join(letters)), default=0) + 2, 2), np.uint8)
        for text in sorted(letters, key=len):
            finals[ord(text[0]), len(text) - 1 :] = letters[text]
        glossary: dict[str, Sequence[object]] = {
            "stems": self._stem_entries(),
            "inflections": [
                [(p.form.lower(), p.meaning, p.slot >= 0) for p in chain] for chain in prefixes.inflections
            ],
            "suffixes": [suffix.meaning for suffix in grammar.suffixes],
            "endings": [(ending.final, ending.forms, ending.chain) for ending in glossed],
            "changes": [grammar.changes],
            "agreements": grammar.agreements,
            "clashes": [self._clashing(names.split()) for names in prefixes.names],
            "class_clashes": [{c.name: self._clashing([c.name]) for c in grammar.classes}],
        }
        return {
            **prefixed("bases", bases),
            **prefixed("endings", endings),
            **prefixed("openers", self._openers()),
            **prefixed("roots", self._closers()),
            **self._root_letters(),
            "finals": finals.ravel(),
            "glossary.order": narrow(np.array(order, np.intp)),
            **{k: a for name, rows in glossary.items() for k, a in compile_entries(f"glossary.{name}", rows).items()},
            **compile_verbs(paradigms, self._conjugator, self._verbs, self._mistakes, self._silent),
        }

    def _clashing(self, names: list[str]) -> list[int]:
        barred = {suffix for name in names for suffix in self._grammar.clashes.get(name, ())}
        return [n for n, suffix in enumerate(self._grammar.suffixes) if suffix.name in barred]

    def _stem_entries(self) -> list[tuple[str, str | None, int, str]]:
        """Each stem's spelling, its meaning if it is listed, how many letters precede an infix, and its class."""
        paradigms, grammar = self._paradigms, self._grammar
        frames = {frame: self._prefixes.citation(n) for n, frame in enumerate(grammar.frames)}
        return [
            (
                frames[stem[:2]] + stem.root,
                fact and fact.meaning * (stem not in self._silent),
                len(frames.get((stem.first, ""), stem.first.replace("-", ""))),
                grammar.classes[likeliest].name,
            )
            for stem, fact, likeliest in zip(paradigms.stems, paradigms.facts, paradigms.classes.argmax(1), strict=True)
        ]

    def listed_bases(self) -> list[tuple[str, str, float]]:
        heads, roots, forms = self._prefixes.texts, self._roots.texts, self._forms
        texts = [heads[head] + roots[root] for head, root in zip(forms.head.tolist(), forms.root.tolist(), strict=True)]
        return self._listed(texts, list(map(self._paradigms.suffixes.final, texts)), forms.weights)

    def listed_endings(self) -> list[tuple[str, str, float]]:
        spelled, weights = self._endings
        return self._listed([ending.text for ending in spelled], [ending.final for ending in spelled], weights)

    def _listed(self, texts: list[str], finals: list[int], weights: Array) -> list[tuple[str, str, float]]:
        kinds = [f"{grade} {name}" for grade in ("plain", "ablaut") for name in self._grammar.agreements]
        names = [[f"{final.name} {join}" for join in kinds] for final in self._grammar.finals]
        kept = weights > NEGLIGIBLE * weights.max(1, keepdims=True)
        totals: dict[tuple[str, str], float] = defaultdict(float)
        for (n, join), weight in zip(np.argwhere(kept).tolist(), weights[kept].tolist(), strict=True):
            totals[texts[n], names[finals[n]][join]] += weight
        return [(*key, weight) for key, weight in totals.items()]

    @cached_property
    def _endings(self) -> tuple[list[Ending], Array]:
        paradigms, suffixes, roots = self._paradigms, self._paradigms.suffixes, self._roots
        finals = np.array(list(map(suffixes.final, roots.texts)), np.intp)
        shares = np.bincount(finals, paradigms.odds[roots.row // 2] * roots.grades.mean(1), len(self._grammar.finals))
        floors = _RAREST_ENDING / (shares / max(shares.sum(), 1e-9) + 0.02)
        odds = sum(paradigms.chains.values(), np.ones(len(self._grammar.agreements)))
        found = list(suffixes.spell(paradigms.chains, odds / odds.sum(), floors))
        spelled = [ending for ending, _ in found]
        triggers = np.array([suffixes.triggers[ending.chain[0] if ending.chain else EDGE] for ending in spelled])
        grades = np.column_stack((1 - triggers, triggers)) * np.array([ending.weight for ending in spelled])[:, None]
        return spelled, joins(grades, np.array([chain for _, chain in found]))

    def _openers(self) -> dict[str, Array]:
        """What may stand before a known root in a new stem: any head, or another stem in a compound. By agreement."""
        paradigms, prefixes, roots = self._paradigms, self._prefixes, self._roots
        frames = np.zeros((len(self._grammar.frames), len(self._grammar.classes)))
        np.add.at(frames, paradigms.frame, paradigms.classes * np.minimum(paradigms.support, 1)[:, None])
        frames *= _NEW_STEM / max(frames.sum(), 1)
        classes = frames[prefixes.frame] * paradigms.by_class.T[prefixes.inflection] * prefixes.weights[:, None]
        heads = greatest(classes.sum(1) * (prefixes.lengths > 0), _MOST_PARTS)
        forms = self._forms
        agreements = forms.weights[:, : len(self._grammar.agreements)] * _COMPOUND
        bare = (prefixes.inflection[forms.head] == 0) & ~roots.derived[forms.root]
        members = greatest(agreements.sum(1) * bare, _MOST_PARTS)
        # A compound need not be of its first member's class.
        mixed = agreements[members].mean(1, keepdims=True).repeat(agreements.shape[1], 1)
        weights = np.concatenate((paradigms.agreeing(classes[heads], prefixes.inflection[heads]), mixed))
        return _table(np.concatenate((prefixes.hashes[heads], forms.hashes[members])), weights)[0]

    def _closers(self) -> dict[str, Array]:
        """What may follow an opener: a root as it is after a head, or a whole stem. By grade."""
        paradigms, prefixes, roots = self._paradigms, self._prefixes, self._roots
        stem = roots.row // 2
        exists = np.minimum(paradigms.support, 1)
        weights = roots.grades * (exists / max(exists.sum(), 1))[stem, None]
        head = prefixes.starts[paradigms.frame[stem], 0]
        framed = prefixes.lengths[head] > 0
        whole = prefixes.joined(head, roots.hashes)
        weights[roots.row % 2 == 0] *= _NEW_STEM
        hashes, weights = np.append(roots.hashes, whole[framed]), np.concatenate((weights, _NEW_STEM * weights[framed]))
        kept = greatest(weights.sum(1), _MOST_PARTS)
        return _table(hashes[kept], weights[kept])[0]

    def _root_letters(self) -> dict[str, Array]:
        """A bigram model of roots. Letter 0 is the edge, and 1 is any letter that no root has."""
        paradigms = self._paradigms
        batch = Batch.of(["\0"] + [f"{stem.root}\0" for stem in paradigms.stems])
        counts = np.bincount(batch.points)
        counts[0] = 0
        used = counts.nonzero()[0]
        letters = np.ones(len(counts) + 1, np.intp)
        letters[0], letters[used] = 0, np.arange(len(used)) + 2
        pairs = np.full((len(used) + 2,) * 2, PSEUDOCOUNT)
        text = letters[batch.points]
        np.add.at(pairs, (text[:-1], text[1:]), np.minimum(paradigms.support, 1)[batch.owner[1:] - 1])
        return {"letters": letters, "letter_pairs": _costs(pairs / pairs.sum(1, keepdims=True))}


def _table(hashes: Array, weights: Array) -> tuple[dict[str, Array], Array]:
    """The costs of each distinct hash, summed over its rows; and its weightiest row."""
    order = np.argsort(-weights.sum(1), kind="stable")
    keys, first, key = np.unique(hashes[order], return_index=True, return_inverse=True)
    totals = np.column_stack([np.bincount(key, column[order], len(keys)) for column in weights.T])
    rows = KeyTable.order(keys)
    return {**KeyTable.compile(keys[rows]), "costs": _costs(_padded(totals[rows]))}, order[first[rows]]


def _homonyms(table: dict[str, Array], hashes: Array, weights: Array) -> tuple[dict[str, Array], Array]:
    """The readings of each row of a `_table` that has several, by row; and their indices among the `hashes`."""
    row = KeyTable(table).find(hashes)
    totals = np.column_stack([np.bincount(row, column) for column in weights.T])[row]
    kept = (weights > POSSIBLE * np.maximum(totals, POSSIBLE * totals.max(1, keepdims=True))).any(1)
    kept = greatest(totals.sum(1) * kept * (np.bincount(row, kept)[row] > 1), _MOST_HOMONYMS)
    kept = kept[row[kept].argsort(kind="stable")]
    return {"row": row[kept].astype(np.int32), "costs": _costs(weights[kept])}, kept


def _costs(odds: Array) -> Array:
    costs: Array = np.clip(np.rint(-np.log(odds + 1e-30) * STEPS_A_NAT), 0, NEVER).astype(np.uint8)
    return costs


def _padded(rows: Array) -> Array:
    """With a last row of zeros, for keys that are not found."""
    return np.pad(rows, ((0, 1), (0, 0)))
