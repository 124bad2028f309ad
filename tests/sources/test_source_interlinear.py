"""FLEx's interlinear texts, and the pieces of words in ELAN."""

import pytest
from fieldwork_files import eaf, entry, flextext, form, item, lift, phrase, tier, word

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.records import Glossed

WOMAN = word("Hinųkra", ("hinųk", "woman"), ("=ra", "DEF"))


def mark(sign):
    return f"<word>{item(sign, 'punct')}</word>"


def test_a_flextext_gives_sentences_morphemes_and_glosses(read):
    chop = word("waicop", ("wa-", "OBJ.3PL-"), ("*gicop", "chop up"))
    one = word("hižą", more=item("un", "gls", "fr") + item("one", "gls", "en"))
    guessed = word("haja", ("haja", "see")).replace("<morphemes", "<morphemes analysisStatus='guess'")
    text = flextext(phrase("Hinųkra waicop.", WOMAN, chop), phrase("", one, mark(","), mark("“"), guessed, mark(".”")))
    source = read("a.flextext", text)
    assert source.sentences == ["Hinųkra waicop.", "hižą, “haja.”"]
    assert source.glossed == [
        Glossed("Hinųkra", "hinųk=ra", "woman=DEF"),
        Glossed("waicop", "wa-gicop", "OBJ.3PL-chop.up"),
        Glossed("hižą", "hižą", "one"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        flextext(phrase("*Hinųkra", WOMAN)),
        flextext(phrase("", mark("*"), WOMAN)),
        flextext(phrase("Hinųkra", WOMAN, more=item("Do not share", "note", "en"))),
        flextext(phrase("Hinųkra", WOMAN), more=item("sacred", "comment", "en")),
    ],
)
def test_a_starred_or_restricted_phrase_is_left_out(read, text):
    source = read("a.flextext", text)
    assert (source.sentences, source.glossed) == ([], [])


def test_choosing_a_flextexts_writing_system(read, notes):
    text = flextext(phrase("", word("hinųk", more=item("hinunk", lang="win-x-old"))))
    assert read("a.flextext", text).sentences == ["hinųk"] and "choose with --writing-system" in notes[0]
    assert read("a.flextext", text, writing_system="win-x-old").sentences == ["hinunk"]
    with pytest.raises(InputError, match="no word is in 'de', only in: win, win-x-old"):
        read("a.flextext", text, writing_system="de")


@pytest.mark.parametrize(
    ("tiers", "sentences"),
    [
        ([tier("ref", "a.1"), tier("tx", ["wąąk", "=gi", "wa-", "haja", "-se"], parent="ref")], ["wąąk haja"]),
        ([tier("tx", "wąąk=gi haja-se, (=ra) ruuc -se.")], ["wąąk haja ruuc"]),
        ([tier("tx", "hoxete-ra - ruuc", "%ignore%")], ["hoxete-ra - ruuc"]),
        ([tier("tx", "*wa-gicop =gi", "ruuc")], ["ruuc"]),
    ],
)
def test_bound_pieces_are_no_words(read, tiers, sentences):
    assert read("a.eaf", eaf(*tiers)).sentences == sentences


def test_lift_015_names_its_fields(read):
    def field(name, text):
        return f'<field name="{name}">{form(text, "en")}</field>'

    text = lift(entry("peec", more=field("restricted", "yes")), entry("nįį", more=field("literal-meaning", "sacred")))
    assert [each.restricted for each in read("a.lift", text).entries] == [True, False]
