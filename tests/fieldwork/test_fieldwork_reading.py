"""What is prose in a fieldwork file, and what its places are called."""

import pytest
from fieldwork_files import eaf, entry, flextext, form, item, lift, phrase, tier, word

from hocak_lsp.markup import Prose
from hocak_lsp.markup.syntax import Selection
from hocak_lsp.text.tokens import FILLER, WORD

SAID, OTHER, ENGLISH = "hinųk hižą", "šųųk haja", "a woman"
CONTROLLED = '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="listed" CONTROLLED_VOCABULARY_REF="a"/>'


def read(text, **selection):
    return Prose(text.split("\n"), "xml", Selection(**selection))


def words(text, **selection):
    return " ".join(WORD.findall("\n".join(read(text, **selection).lines))).replace(FILLER, "")


@pytest.mark.parametrize(
    ("tiers", "chosen"),
    [
        ([tier("default", SAID)], ["default"]),
        ([tier("Ann", SAID), tier("Ben", OTHER, start=2)], ["Ann", "Ben"]),
        ([tier("tx@A", SAID), tier("tx@B", OTHER)], ["tx@A", "tx@B"]),
        ([tier("Ge", SAID, PARTICIPANT="Ge")], ["Ge"]),
        ([tier("Ann", ENGLISH), tier("Transcription", SAID)], ["Transcription"]),
        ([tier("Ann", SAID), tier("Ann2", ENGLISH, parent="Ann")], ["Ann"]),
        ([tier("Ann", "first part"), tier("orthography", SAID, parent="Ann")], ["orthography"]),
        ([tier("Traducción", ENGLISH), tier("Ann", SAID)], ["Ann"]),
        ([tier("K-Spch", SAID, kind="utterance"), tier("K-RGU", "left hand", kind="unit", start=2)], ["K-Spch"]),
        ([tier("Ann", SAID), tier("mood", "very glad", kind="listed", start=2), CONTROLLED], ["Ann"]),
        ([tier("tx", SAID, kind="gloss"), tier("ft", ENGLISH, kind="text", parent="tx")], ["tx"]),
        ([tier("IPA", OTHER), tier("Ann", SAID, parent="IPA")], ["Ann"]),
        ([tier("tx@A", SAID), tier("tx@B", ENGLISH, LANG_REF="eng")], ["tx@A"]),
        ([tier("r", "story.1"), tier("tx", SAID.split(), parent="r"), tier("x", "a", "b", parent="tx")], ["tx"]),
        ([tier("x", ENGLISH, parent="po"), tier("po", SAID, parent="ref"), tier("ref", "a.1")], ["po"]),
        (
            [
                tier("A_phrase-segnum-en", "1"),
                tier("A_word-txt-id", SAID.split(), parent="A_phrase-segnum-en"),
                tier("A_phrase-txt-id", SAID, parent="A_phrase-segnum-en"),
                tier("A_morph-txt-id", "hinųk", "hižą", parent="A_word-txt-id"),
            ],
            ["A_phrase-txt-id"],
        ),
    ],
)
def test_the_transcription_is_found(tiers, chosen):
    prose = read(eaf(*tiers))
    assert (prose.fields.layout.choice.chosen, prose.fields.doubt, prose.understood) == (chosen, "", True)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (eaf(tier("one", SAID), tier("two", OTHER)), "any of the tiers one, two may be"),
        (eaf(tier("r", "a.1"), tier("tx", SAID, parent="r"), tier("tx2", SAID, parent="r")), "tiers tx, tx2 may"),
        (eaf(tier("A_phrase-txt-qaa-fonipa", SAID)), "marked as phonetic"),
        (
            eaf(tier("text", ENGLISH, LANG_REF="eng"), tier("x", "left hand", parent="text", kind="x")),
            "(text) is marked",
        ),
        (eaf(tier("gestures", ENGLISH)), "no tier looks like a transcription; the tiers with text are: gestures"),
        (lift(entry("hinųk", forms=form("hinunk", "win-x-old"))), "writing systems win, win-x-old may"),
        (flextext(phrase("", word("hinųk", more=item("winyan", lang="dak")))), "writing systems win, dak may"),
        (lift(entry("hinųk")).replace('"win"', '"win-fonipa"'), "may be no spelling"),
    ],
)
def test_a_doubtful_choice_is_told(text, doubt):
    prose = read(text)
    assert doubt in prose.fields.doubt and "(choose with --" in prose.fields.doubt and not prose.understood


def test_the_users_choice_is_never_in_doubt():
    assert read(text := eaf(tier("one", SAID), tier("[two]", OTHER)), tiers=["[two]"]).understood
    assert (words(text, tiers=["[two]"]), words(text, tiers=["o*"])) == (OTHER, SAID)
    text = lift(entry("hinųk", SAID, forms=form("hinunk", "win-x-Old")))
    assert words(text, writing_system="WIN-x-old") == "hinunk"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (eaf(tier("tx", "Hinųk, hižą."), tier("w", ["hinųk", "hižą"], parent="tx")), "Hinųk hižą"),
        (eaf(tier("tx", SAID), tier("words", ["hinuk", "hižą"], parent="tx")), "hinųk hižą hinuk"),
        (eaf(tier("tx", "wąąk =ra -se wa- haja")), "wąąk haja"),
        (eaf(tier("tx", "hi&#382;&#x105; wa&apos;ų &lt;x <![CDATA[<a>&amp;]]> a<!-- b -->c")), "hižą wa'ų x a amp ac"),
        (lift(entry("hi<span class='a'>n</span>ųk", "a <span lang='en'>dog</span>", gloss="woman")), "hinųk a"),
        (lift(entry("a", more="<note>" + form("see <span lang='win'>haja</span>", "en") + "</note>")), "a haja"),
        (lift(entry("a", more=f"<note type='reference'>{form('b')}</note><etymology>{form('c')}</etymology>")), "a"),
        (lift(entry("a", more=f"<pronunciation>{form('b')}</pronunciation><variant>{form('c')}</variant>")), "a c"),
        (lift(entry("ra", SAID, more="<trait name='morph-type' value='suffix'/>")), SAID),
        (lift(entry("a"), entry("b").replace("id=", "dateDeleted='2020' id=")), "a"),
        (flextext(phrase(SAID, word("hinųk", ("x", "y")), word("hižą"), more=item(ENGLISH, "gls", "en"))), SAID),
        (flextext(phrase("", word("hinųk", more=item("x", lang="win-fonipa")), word("hižą"))), SAID),
        (flextext(phrase(SAID).replace("phrase>", "word>"), more=item("Šųųk", "title")), f"Šųųk {SAID}"),
        (flextext(phrase("<run lang='win'>hinųk </run><run lang='en'>dog</run>")), "hinųk"),
    ],
)
def test_prose(text, expected):
    assert words(text) == words(text.replace("\n", " ")) == expected


@pytest.mark.parametrize(
    ("whole", "typed"),
    [
        ("</ANNOTATION_VALUE>", ""),
        ("</ANNOTATION_VALUE>", "</ANNOT"),
        ("</TIER>", ""),
        ("'tx'", "'tx' x='"),
        ("hižą", "hižą <"),
    ],
)
def test_a_half_typed_file_keeps_its_prose_and_is_never_changed(whole, typed):
    text = eaf(tier("tx", SAID, OTHER), tier("ft", ENGLISH, parent="tx")).replace(whole, typed, 1)
    assert words(text) == f"{SAID} {OTHER}" and not read(text).understood


def test_words_that_share_their_utterances_time_are_placed():
    timed = tier("w", "hinųk", "haja", "hižą").replace("<TIER", "<TIER PARENT_REF='tx'")
    for old, new in {"ts1": "x", "ts2": "x", "ts3": "y", "ts4": "y", "ts5": "ts1"}.items():
        timed = timed.replace(f'"{old}"', f'"{new}"')
    [passage] = read(eaf(tier("tx", "hinųk haja hižą"), timed)).fields.layout.passages
    assert [copy.place for copy in passage.copies[0]] == ["tier w at 00:00:00.250"] * 3


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (eaf(tier("ref", "a.1", "a.2"), tier("tx", SAID, "haja", parent="ref")), "tier tx at 00:00:02.250"),
        (lift(entry("šųųk"), entry("hin&#371;k", "haja")), "entry “hinųk”, example"),
        (lift(entry("haja")), "entry “haja”, headword"),
        (flextext(phrase(SAID), phrase("", word("haja"))), "text “Story”, phrase 2"),
        (
            flextext(
                phrase("haja", more=item("4.1", "segnum")).replace("<phrase", "<phrase begin-time-offset='61500'")
            ),
            "text “Story”, phrase 4.1 at 00:01:01.500",
        ),
    ],
)
def test_places(text, place):
    line = text.replace("\n", " ")
    assert read(line).fields.place(0, line.index("haja")) == place


def test_other_xml_is_not_taken_for_these():
    assert [Prose([line], "elan").kind for line in ("<TIER>", "<document><p>", "<lift>", "")] == [
        "xml",
        "xml",
        "lift",
        "elan",
    ]
