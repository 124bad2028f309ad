"""Works tables back out of a pack.bin of format 1, for a folder from which only that file was kept.

The words, their sources, marks and meanings, the pairs of words, the judges and the hand-written spelling tables come
back. The morphology and the learned costs of edits cannot: for the bundled language, the bundled ones stand in.
The names and columns here are those of format 1, whatever has since become of them.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hocak_lsp.model.numeric.arrays import Arrays, Texts, part
from hocak_lsp.model.numeric.batch import SCRAMBLE, Batch
from hocak_lsp.packs.facts import Facts, read_tables
from hocak_lsp.packs.layout import HOOCAK, LANGUAGE, NGRAMS, WORDS
from hocak_lsp.packs.storage import Compiled
from hocak_lsp.text.tables import format_table

_Rows = Iterator[Sequence[object]]
_WORDS = "word", "weight", "sources", "marks", "part_of_speech", "meaning"
_LOG_WEIGHT, _LISTED, _ATTESTED = 1, 3, 5
_DISCOUNT, _DOUBT = 0.8, 2.0


def recover_tables(old: Compiled) -> dict[str, str]:
    facts, arrays = old
    edges = arrays["lexicon.words.edges"].astype(np.intp)
    words = Batch(arrays["lexicon.words.points"], np.diff(edges)).words()
    tables = {
        LANGUAGE: "".join(f"{key} = {_toml(value)}\n" for key, value in facts["language"].items()),
        "confusions.tsv": format_table("", ("meant", "typed", "cost", "before"), facts["confusions"]),
        "variants.tsv": format_table("", ("usual", "variant", "after"), facts["variants"]),
        WORDS: format_table("", _WORDS, _words(words, arrays)),
        NGRAMS: format_table("", ("words", "weight"), _pairs(words, part("prediction", arrays))),
    }
    for name, (rules, confusions) in facts["systems"].items():
        rows = [(written.replace(" ", "␣"), modern) for written, modern in rules]
        rows += [(typed, meant, *rest) for meant, typed, *rest in confusions]
        tables[f"systems/{name}.tsv"] = format_table("", ("written", "modern", "cost", "before"), rows)
    had_morphology = bool(part("morphology", arrays))
    if borrowed := had_morphology and facts["language"]["code"] == Facts.read(HOOCAK).language.code:
        tables |= read_tables(HOOCAK, "morphology/*.tsv", "measured/induced-*.tsv", "measured/edits.tsv")
    # Judges that were trained with a morphology would misread its absence.
    if borrowed or not had_morphology:
        tables["measured/judges.tsv"] = format_table("", ("judge", "layer", "weights"), _judges(arrays))
    return tables


def _toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(", ", " = "))


def _words(words: list[str], arrays: Arrays) -> _Rows:
    traits, marks, citations = arrays["lexicon.traits"], arrays["marks"], Texts("citations", arrays)
    for row in traits[:, _ATTESTED].nonzero()[0].tolist():
        sources, part_of_speech, meaning = citations[row].split("\t")
        has = {"listed": traits[row, _LISTED], "name": marks[row] & 1, "sensitive": marks[row] & 2}
        weight = f"{np.expm1(traits[row, _LOG_WEIGHT]):.5g}"
        yield words[row], weight, sources, " ".join(mark for mark in has if has[mark]), part_of_speech, meaning


def _pairs(words: list[str], prediction: Arrays) -> _Rows:
    """Completion kept each follower's discounted share of the word before, which gives its count back."""
    keys = prediction["histories.keys"].tolist()
    histories = dict(zip(keys, prediction["histories.rows"].tolist(), strict=True))
    names, ends = [*words, "."], defaultdict[str, float](float)
    for word, key in zip(names, (Batch.of(names).hashes * SCRAMBLE * SCRAMBLE).tolist(), strict=True):
        if (history := histories.get(key)) is not None:
            span = slice(*prediction["edges"][history : history + 2])
            total = (_DOUBT + _DISCOUNT * (span.stop - span.start)) / prediction["saved"][history]
            followers = prediction["rows"][prediction["followers"][span]].tolist()
            for row, count in zip(followers, (prediction["shares"][span] * total + _DISCOUNT).tolist(), strict=True):
                ends[words[row]] += count
                ends[word] -= count
                yield f"{word} {words[row]}", f"{count:.4g}"
    # A word that follows others more often than it is followed ended a sentence.
    yield from ((f"{word} .", f"{count:.4g}") for word, count in ends.items() if count > _DISCOUNT and word != ".")


def _judges(arrays: Arrays) -> _Rows:
    for name, weights in part("judges", arrays).items():
        judge, layer = name.split(".")
        if arrays[f"judges.{judge}.hidden"].size:
            yield from ((judge, layer, " ".join(map(str, row))) for row in np.atleast_2d(weights).tolist())
