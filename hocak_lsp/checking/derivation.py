"""English words that no list has, but that are a listed word with one or two affixes: moccasin’s, unsmoked."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from hocak_lsp.files import read_text
from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.pack import ENGLISH
from hocak_lsp.text.tables import parse_table

AFFIXES = "affixes.tsv"
_SHORTEST_STEM = 3
_COMMONEST = 9.0
"""-ln P(stem) counts as at least this: a common word's regular forms are all listed, so comeing is not one."""


def derived_log_probabilities(model: Model, keys: Sequence[str]) -> Array:
    """ln P(word) by its likeliest derivation, which is very low if it has none."""
    found = [
        (n, stem, outer + inner)
        for n, key in enumerate(keys if model.language.code == defaults().secondary else ())
        for base, outer in _bases(key)
        for stem, inner in ((base, 0.0), *_bases(base))
    ]
    logs = np.full(len(keys), -np.inf)
    if found:
        word, stems, affixes = zip(*found, strict=True)
        listed = model.listed_log_probabilities(Batch.of(stems))
        np.maximum.at(logs, list(word), np.minimum(listed, -_COMMONEST) - affixes)
        # Where the list has the stem's last letter doubled before the suffix, that is its spelling: stopped.
        doubled = [(n, stem + keys[n][len(stem) - 1 :]) for n, stem, _ in found if keys[n].startswith(stem)]
        if doubled := [(n, form) for n, form in doubled if len(form) <= LONGEST_WORD]:
            numbers, forms = zip(*doubled, strict=True)
            logs[np.array(numbers)[model.survey(Batch.of(forms)).attested]] = -np.inf
    return logs


def _bases(word: str) -> list[tuple[str, float]]:
    """Each way to take one affix off, and its cost."""
    return [
        (rest + replaced, cost)
        for prefix, suffix, replaced, not_after, cost in _affixes()
        if word.endswith(suffix) and word.startswith(prefix)
        if len(rest := word[len(prefix) : len(word) - len(suffix)]) >= _SHORTEST_STEM and rest[-1] not in not_after
    ]


@cache
def _affixes() -> list[tuple[str, str, str, str, float]]:
    rows = parse_table(read_text(ENGLISH / AFFIXES), ("prefix", "suffix", "replaces", "not_after", "cost"), AFFIXES)
    return [(prefix, suffix, replaced, not_after, float(cost)) for prefix, suffix, replaced, not_after, cost in rows]
