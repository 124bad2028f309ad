"""Toolbox, LIFT and ELAN."""

import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.records import Entry, Glossed

MDF = r"""\_sh v3.0  400  MDF 4.0

\lx haja
\hm 1
\ps v
\sn 1
\ge see
\de perceive with the eyes
\sn 2
\ge look_at
\pdl OBJ.3PL
\pdv waaja
\1s hacaa
\se
\xv hinųk
hižą
\xe a woman
\se hinųk hižą
\de a |fi{certain} fe:woman
\dt 01/Jan/2020

\lx eeja
\va eja
\ps adv
\ge there

\lx nįį
\ps n
\ge water
\ps v
\ge breathe

\lx -ra
\lx gic
\lc rusgic
\lx ree
\ue vulg.
\lx teex
\ge go
\de urinate
\lx nąąp
\sd Body parts
"""


@pytest.mark.parametrize("name", ["lexicon.db", "lexicon.txt", "lexicon.sfm"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_an_mdf_lexicon(read, name, end):
    source = read(name, MDF.replace("\n", end))
    assert source.sentences == ["hinųk hižą"]
    assert source.entries == [
        Entry("haja", "v", "see; look at", ("waaja", "hacaa")),
        Entry("hinųk hižą", "", "a certain woman"),
        Entry("eeja", "adv", "there"),
        Entry("eja", "adv", "there"),
        Entry("nįį", "n", "water"),
        Entry("nįį", "v", "breathe"),
        Entry("-ra", doubtful=True),
        Entry("rusgic"),
        Entry("gic", doubtful=True),
        Entry("ree", sensitive=True),
        Entry("teex", "", "go", sensitive=True),
        Entry("nąąp"),
    ]


def test_a_record_without_a_headword_is_noted(read, notes):
    assert read("a.db", "\\lx ruuc\n\n\\lx\n\\ge woman\n").entries == [Entry("ruuc")]
    assert "a.db:3: " in notes[0]


def test_an_interlinear_text(read):
    source = read(
        "story.txt",
        r"""\ref 001
\tx Hinųkra     xeexete
\mb hinųk =ra   xee  - xete
\ge woman DEF   hill - big

\tx waicop.
\mb wa-      gicop
\ge OBJ.3PL- chop
\ft A translation.
\ref 002
\tx hinųk hižą
\mb hinųk hižą
\ge woman
\ref 003
\tx Ruuc.
\tx Haja.
""",
    )
    assert source.sentences == ["Hinųkra xeexete waicop.", "hinųk hižą", "Ruuc.", "Haja."]
    assert source.glossed == [
        Glossed("Hinųkra", "hinųk=ra", "woman=DEF"),
        Glossed("xeexete", "xee-xete", "hill-big"),
        Glossed("waicop", "wa-gicop", "OBJ.3PL-chop"),
    ]


def form(text, lang="win", tag="form"):
    return f'<{tag} lang="{lang}"><text>{text}</text></{tag}>'


LIFT = f"""<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<entry><lexical-unit>{form("hinũk", "win-fonipa")}{form("hin<span class='x'>ų</span>k")}</lexical-unit>
  <sense><grammatical-info value="Noun"/>{form("femme", "fr", "gloss")}{form("woman", "en", "gloss")}
    <example>{form("hinųk hižą")}<translation>{form("a woman", "en")}</translation></example>
    <subsense><definition>{form("queen", "en")}</definition></subsense></sense>
  <etymology type="proto" source="">{form("other")}</etymology></entry>
<entry dateDeleted="2020-01-01"><lexical-unit>{form("hinuk")}</lexical-unit></entry>
<entry><lexical-unit>{form("ra")}</lexical-unit><trait name="morph-type" value="enclitic"/></entry>
<entry><lexical-unit>{form("gic")}</lexical-unit><citation>{form("rusgic")}</citation>
  <trait name="morph-type" value="bound root"/></entry>
<entry><lexical-unit>{form("eeja")}</lexical-unit><variant>{form("eja")}</variant>
  <variant>{form("ija")}<trait name="morph-type" value="stem"/></variant></entry>
<entry><lexical-unit>{form("ree")}</lexical-unit>
  <sense><trait name="semantic-domain-ddp4" value="2.1.8.3 Male organs"/></sense></entry>
</lift>"""


def test_a_lift_lexicon(read, notes):
    source = read("a.lift", LIFT)
    assert source.sentences == ["hinųk hižą"]
    assert source.entries == [
        Entry("hinųk", "Noun", "woman; queen"),
        Entry("ra", doubtful=True),
        Entry("rusgic"),
        Entry("gic", doubtful=True),
        Entry("eeja"),
        Entry("eja"),
        Entry("ija", doubtful=True),
        Entry("ree", sensitive=True),
    ]
    assert "writing system win, of: win, win-fonipa" in notes[0]


def test_choosing_a_writing_system(read):
    assert [entry.headword for entry in read("a.lift", LIFT, writing_system="win-fonipa").entries] == ["hinũk"]
    with pytest.raises(InputError, match="only in: win, win-fonipa"):
        read("a.lift", LIFT, writing_system="de")


def tier(name, *values, parent=None, kind="default-lt"):
    tag, link = ("REF_ANNOTATION", 'ANNOTATION_REF="a1"') if parent else ("ALIGNABLE_ANNOTATION", "")
    body = "".join(
        f"<ANNOTATION><{tag} {link}><ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{tag}></ANNOTATION>"
        for value in values
    )
    parent_ref = f'PARENT_REF="{parent}"' if parent else ""
    return f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}" {parent_ref}>{body}</TIER>'


def eaf(*tiers):
    return f"<ANNOTATION_DOCUMENT>{''.join(tiers)}</ANNOTATION_DOCUMENT>"


TOOLBOX_STYLE = eaf(
    tier("ref@A", "story.001"),
    tier("ft@A", "a woman", parent="ref@A"),
    tier("tx@A", "hinųk hižą", parent="ref@A"),
    tier("words@A", "hinųk", "hižą", parent="tx@A"),
    tier("ref@EN", "story.002"),
    tier("tx@EN", "ruuc", parent="ref@EN"),
)


@pytest.mark.parametrize(
    "text",
    [
        TOOLBOX_STYLE,
        eaf(tier("default", "hinųk hižą", "", "ruuc")),
        eaf(tier("Ann", "hinųk hižą"), tier("Ann2", "a woman", kind="FreeTranslation"), tier("Ben", "ruuc")),
        eaf(tier("Ann", "s1", "s2"), tier("x", "hinųk", "hižą", parent="Ann"), tier("B", "ruuc"), tier("notes", "hm")),
        eaf(tier("A_phrase-gls-en", "a woman"), tier("A_phrase-txt-win", "hinųk hižą", "ruuc")),
    ],
)
def test_elan_transcriptions(read, text):
    assert read("a.eaf", text).sentences == ["hinųk hižą", "ruuc"]


def test_choosing_tiers(read):
    assert read("a.eaf", TOOLBOX_STYLE, tiers=["ft@*"]).sentences == ["a woman"]
    with pytest.raises(InputError, match=r"no tier is named tx; .* tx@A"):
        read("a.eaf", TOOLBOX_STYLE, tiers=["tx"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.lift", "<lift>\n<entry>\n</lift>", "a.lift:3: damaged XML: mismatched tag"),
        ("a.eaf", "", "a.eaf:1: damaged XML"),
        ("a.eaf", "\n<lift/>", "a.eaf:2: the root element is <lift>"),
        ("a.lift", '\n<!DOCTYPE lift [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><lift>&b;</lift>', "a.lift:2: a DOCTYPE"),
        ("a.eaf", eaf(tier("English", "a woman")), "no tier looks like a transcription"),
        ("a.sfm", "\\w ruuc\n", "neither a Toolbox lexicon"),
    ],
)
def test_bad_files(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)
