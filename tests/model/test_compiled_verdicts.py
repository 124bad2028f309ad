"""A pack keeps verdicts so as to spare a search, and they are those that the search gives."""

import pytest

from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.speller import Speller
from hocak_lsp.packs.pack import HOOCAK, Pack


def test_a_common_word_as_a_learner_types_it_needs_no_search(monkeypatch):
    speller, typed = Pack.open(HOOCAK).speller, Batch.of(["waaksik", "waksik", "hiza", "hocak"])
    assert (speller.lexicon.find(typed.hashes) < 0).all()
    searched, corrections = speller.examine(typed)
    monkeypatch.delattr(Speller, "assess")
    kept, rivals = speller.judge(typed)
    assert rivals.words() == corrections.words()
    for name in ("odds", "log_probability", "certainty"):
        assert kept[name] == pytest.approx(searched[name], rel=0.01)
