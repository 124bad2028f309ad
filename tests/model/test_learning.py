import numpy as np
import pytest

from hocak_lsp.model.errors.alignment import align
from hocak_lsp.model.errors.channel import Channel, Lattice
from hocak_lsp.model.errors.confusions import general_slips, next_keys
from hocak_lsp.model.errors.costs import EditCosts
from hocak_lsp.model.features import Features
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.batch import Batch
from hocak_lsp.model.prior.context import Context, Stream, compile_context
from hocak_lsp.model.prior.variants import Variant, Variants
from hocak_lsp.packs.facts import Facts
from hocak_lsp.training.corpus import Corpus
from hocak_lsp.training.fitting import Lists, train
from hocak_lsp.training.misspelling import Misspeller

LANGUAGE = Language("xx", "Test", "aąbeikpsš’", long="aąei", unheard="’")


def test_a_network_learns_what_no_line_can_part():
    x, y, noise = np.random.default_rng(1).normal(5, 2, (3, 3000))
    features, right = Features.of({"x": x, "y": y}), (x > 5) ^ (y > 5)
    lists = Lists(features, Features.of({"noise": noise - 5}), np.zeros(3000), right, np.ones(3000, np.intp))
    assert ((train(lists, 30, binary=True).score(features) > 0) == right).mean() > 0.93


def corpus(*sentences):
    names = ["", "?", *sorted(set(" ".join(sentences).split()) - {"?"})]
    words = np.array([0, *(names.index(word) for sentence in sentences for word in [*sentence.split(), ""])])
    return Corpus(names, words, np.zeros_like(words), np.append(0, (words == 0).cumsum()[:-1]))


def test_ngrams_stop_at_sentence_ends_and_foreign_words():
    counts = corpus("a b", "a b ? c").ngrams(3, np.ones(1))
    expected = {". a": 2, "a b": 2, "b .": 1, "c .": 1, ". a b": 2, "a b .": 1}
    assert {" ".join(ngram): count for ngram, count in counts.items()} == expected


def test_a_formula_counts_once_however_often_it_is_said():
    text = corpus(*["a b c"] * 9, "c b a")
    assert sorted(text.names[word] for word in text.words[text.distinct()]) == list("aabbcc")


def test_stupid_back_off_charges_for_each_word_of_history_lost():
    context = Context(compile_context(corpus("x a b", "y a c", "z d e").ngrams(3, np.ones(1))))
    text, options = Batch.of(["x", "a", "?"]), Batch.of(["b", "c", "e"])
    stream = Stream.of(text.hashes, context.classes(text), np.array([True, False, False]))
    gains = context.features(stream, np.full(3, 2), options.hashes, context.classes(options))
    after_both, after_one, unseen = gains["context.words_before"]
    assert after_both - after_one == pytest.approx(np.log(1 / (0.4 * 0.5)), abs=0.01)
    assert after_one > unseen == 0


@pytest.mark.parametrize(
    ("word", "others"), [("nįįra", {"nįįňą"}), ("nįįňą", {"nįįra"}), ("caara", set()), ("eja", {"eeja"})]
)
def test_variants(word, others):
    variants = Variants([Variant("ra", "ňą", "ąįų"), Variant("r", "ň", "ąįų"), Variant("^eeja$", "^eja$")])
    assert variants.others(word) == others


def test_misspellings_are_seeded_and_of_many_kinds():
    first, again = (
        [misspell("šąąp’ek") for _ in range(300)]
        for misspell in [Misspeller(EditCosts(LANGUAGE, []), [], 1) for _ in "12"]
    )
    assert first == again
    assert {"saap’ek", "sapek", "šąp’ek", "šąąpek"} <= set(first)
    assert all(first)


@pytest.mark.parametrize(
    ("setting", "near_a"), [("", "qwsz"), ('keyboard = ["azertyuiop", "qsdfghjklm", "wxcvbn"]', "zq")]
)
def test_a_pack_has_the_usual_keyboard_unless_it_gives_its_own(setting, near_a):
    language = Facts({"language.toml": f'code = "xx"\nname = "Test"\nalphabet = "aąpz"\n{setting}'}).language
    assert next_keys(language.keyboard, "ą") == near_a
    assert next_keys(language.keyboard, "’") == ""


def test_the_error_model_has_every_slip_that_training_makes():
    costs, slips = EditCosts(LANGUAGE, []), general_slips(LANGUAGE)
    assert {("ą", "a"), ("a", "ą"), ("ąą", "ą"), ("e", "ee"), ("’", "")} <= {slip[:2] for slip in slips}
    typed, meant = (Batch.of([f"ąp{getattr(slip, side)}k" for slip in slips]) for side in ("typed", "meant"))
    careful = np.zeros(len(slips), np.uint8)
    found = align(Lattice(Channel(costs.alphabet, costs.compile()), typed, careful), np.arange(len(slips)), meant)
    assert found == pytest.approx([slip.cost for slip in slips], abs=0.1)
