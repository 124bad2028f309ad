"""From sources to senses, and whose meaning wins."""

import shutil

import pytest

from hocak_lsp import Checker, InputError
from hocak_lsp.packs.pack import Pack
from hocak_lsp.packs.sources.glosses import read_gloss

LIFT = """<lift><entry><lexical-unit><form lang="win"><text>wąąk</text></form></lexical-unit>
<sense><gloss lang="en"><text>fellow</text></gloss></sense></entry></lift>"""


@pytest.fixture
def pack(glossed_pack, tmp_path):
    """A copy that is someone else's, as the bundled pack is."""
    return shutil.copytree(glossed_pack, tmp_path / "pack", ignore=lambda *_: ["ledger.json"])


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def first_lines(pack, *words):
    checker = Checker(pack)
    return [checker.explain(word).lines[0] for word in words]


def make_older(pack, **meanings):
    """As packs were before senses.tsv."""
    (pack / "measured/senses.tsv").unlink()
    rows = [f"{word}\t1\t\t\t\t{meaning}\n" for word, meaning in meanings.items()]
    with (pack / "measured/words.tsv").open("a", encoding="utf-8") as file:
        file.writelines(rows)


@pytest.mark.parametrize(
    ("segmented", "gloss", "morphemes", "verb"),
    [
        ("wa-ha-tuuwį=ra", "OBJ.3PL-1E.A-buy\\1E.A=DEF", [("tuuwį", "buy", "I")], True),
        ("ho<ha-gi>tak", "<1E.A-APPL.BEN>tell\\1E.A", [("hotak", "tell", "I")], True),
        ("hii=ra", "make/CAUS=DEF", [("hii", "make, cause", "")], False),
        ("hanį", "have.NTL", [("hanį", "have", "")], False),
        ("haja", "see(SBJ.3SG)", [("haja", "see", "")], False),
        ("ø-ruwį", "3S/O-buy", [("ruwį", "buy", "")], True),
        ("wąąkšik", "Indian/person", [("wąąkšik", "Indian, person", "")], False),
        ("nee", "I", [("nee", "I", "")], False),
        ("hąke", "NEG.IN", [("hąke", "not", "")], False),
        ("ruuc-nį", "eat-NEG.FIN", [("ruuc", "eat", "")], False),
        ("ruus-i-kjene", "take-0-FUT", [("ruus", "take", "")], True),
        ("nįį-gi-k’ee", "1&2-APPL.BEN-dig", [("k’ee", "dig", "")], False),
        ("anąga", "and", [("anąga", "and", "")], False),
        ("Mike-ga", "Mike-PROP", [], False),
        ("wąąk-ra", "man", [], False),
    ],
)
def test_glosses(segmented, gloss, morphemes, verb):
    assert read_gloss(segmented, gloss) == (tuple(morphemes), verb)


def test_glosses_with_no_sentence_add_no_word_and_no_typo(checker):
    assert [checker.pack.attests(word) for word in ("wijukra", "šuuk", "mąs")] == [False] * 3
    assert [checker.pack.meaning(word) for word in ("wijuk", "šuuk", "mąs")] == ["cat", "", ""]


def test_the_short_meaning_has_each_homonym_that_is_fit_for_a_classroom(checker):
    words = "wąąk", "ree", "šųųcge", "wažątire", "ružaire"
    assert [checker.pack.meaning(word) for word in words] == ["man; upper region", "go", "", "", ""]


def test_no_sentence_is_kept_as_a_headword(make):
    pack = make({"phrases.csv": "word,pos,meaning\nhižą šųųk wijuk hinųk caa,phrase,untold\nšųųk,noun,dog\n"})
    assert "untold" not in (pack / "measured/senses.tsv").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "text"), [("own.csv", "word,meaning\nwąąk,fellow\n"), ("own.lift", LIFT)])
def test_a_users_dictionary_wins(make, pack, name, text):
    own = make({name: text}, pack)
    assert [line.partition(": ")[2][:6] for line in first_lines(own, "wąąk", "wąąkra", "wąąkižą")] == ["fellow"] * 3
    assert (Pack.open(own).meaning("wąąk"), Checker(own).lookup("fellow")[0].sources) == ("fellow", ("Own",))


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("morphology/stems.tsv", "meaning\n", "meaning\nruxoro\tverb\t\tpare\n"),
        ("measured/words.tsv", "\nruža\t", "\nRuxoro\t1\t\t\t\tpare\nruža\t"),
        ("measured/senses.tsv", "\tpeel\t", "\tpare\t"),
        ("measured/senses.tsv", "\nruža\t", "\nRuxoro\t\tpare\nruža\t"),
    ],
)
def test_a_hand_edit_wins(pack, table, old, new):
    edit(pack / table, old, new)
    assert [line.partition(": ")[2][:4] for line in first_lines(pack, "ruxoro", "ruxoroire")] == ["pare"] * 2


def test_a_wrong_mark_is_named(pack):
    edit(pack / "measured/senses.tsv", "\tsensitive", "\tsensitve")
    with pytest.raises(InputError, match=r"senses.tsv: the mark 'sensitve'"):
        Pack.open(pack)


def test_a_deleted_sense_stays_deleted_when_its_source_has_more_examples(make):
    glossed = "sentence\tsegmented\tgloss\nšųųk wijuk\tšųųk wijuk\tdog cat\n"
    pack = make({"glossed.tsv": glossed})
    edit(pack / "measured/senses.tsv", "\tdog\t", "\t\t")
    for _ in range(2):
        make({"glossed.tsv": glossed + "šųųk\tšųųk\tdog\n"}, pack, pack)
        assert [Pack.open(pack).meaning(word) for word in ("šųųk", "wijuk")] == ["", "cat"]


def test_an_older_pack_shows_its_meanings_and_is_fit_for_a_classroom(pack):
    make_older(pack, ree="go there; penis", wąąk="fellow")
    assert first_lines(pack, "ree", "wąąk", "wąąkižą") == [
        "Meaning: go there",
        "Meaning: fellow",
        "Likely meaning: fellow, from wąąk",
    ]
    assert Pack.open(pack).meaning("ruxoro") == "peel"


def test_an_older_packs_one_class_for_a_word_does_not_rule_out_its_inflections(pack):
    make_older(pack)
    edit(pack / "measured/words.tsv", "\nruža\t", "\nruxoro\t1\t\t\tnoun\tpeel\nruža\t")
    assert "peel" in first_lines(pack, "ruxoroire")[0]


def test_an_older_pack_keeps_its_meanings_when_a_dictionary_is_added_and_that_wins(make, pack):
    make_older(pack, wąąk="upper region", šųųk="hound")
    checker = Checker(make({"own.csv": "word,meaning\nwąąk,man\n"}, pack))
    assert [entry.meaning for word in ("wąąk", "šųųk", "ruxoro") for entry in checker.lookup(word)] == [
        "man",
        "upper region",
        "hound",
        "peel",
    ]
