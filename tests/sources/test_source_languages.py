"""Sources with several languages or writing systems. All their words are invented."""

import pytest

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources import Wanted, read_sources

LONG = "ID,Language_ID,Parameter_ID,Form\n1,alpha,water,kalupa\n2,beta,water,womisu\n3,gamma,2_big_fish,tenoki\n"
WIDE = "English,Alpha,Beta\nwater,kalupa,womisu\nfish,tenoki,sonapu\n"


def entries(source):
    return [(entry.headword, entry.meaning) for entry in source.entries]


@pytest.mark.parametrize("column", ["Language_ID", "DOCULECT", "Language", "iso639-3"])
def test_a_table_of_several_languages_asks_which(read, column):
    with pytest.raises(InputError, match=r"3 languages: alpha \(1 row\), beta .* Which is X\? .*--language-id"):
        read("a.csv", LONG.replace("Language_ID", column), language=Wanted("xx", "X"))


@pytest.mark.parametrize(
    ("text", "wanted", "expected"),
    [
        (LONG, Wanted(named=["Beta"]), [("womisu", "water")]),
        (LONG, Wanted(named=["alpha", "gamma"]), [("kalupa", "water"), ("tenoki", "big fish")]),
        (LONG, Wanted("xx", "Beta"), [("womisu", "water")]),
        (LONG, Wanted("xx", "Beta", ["alpha"]), [("kalupa", "water")]),
        (WIDE, Wanted("xx", "Beta"), [("womisu", "water"), ("sonapu", "fish")]),
        (WIDE, Wanted("xx", "X"), [("kalupa", "water"), ("tenoki", "fish")]),
        ("word,language\nkalupa,alpha\ntenoki,alpha\n", Wanted("xx", "X"), [("kalupa", ""), ("tenoki", "")]),
        (
            "word,language\nkalupa,French\nkapu,Cree\ntenoki,\n",
            Wanted(),
            [("kalupa", ""), ("kapu", ""), ("tenoki", "")],
        ),
    ],
)
def test_choosing(read, text, wanted, expected):
    assert entries(read("a.csv", text, language=wanted)) == expected


@pytest.mark.parametrize("text", [LONG, WIDE])
def test_a_language_that_is_not_there(read, text):
    with pytest.raises(InputError, match=r"(?i)delta, only.*alpha"):
        read("a.csv", text, language=Wanted(named=["delta"]))


def test_unread_columns_are_named(read, notes):
    read("a.csv", WIDE)
    assert "and not Beta (--language-id chooses)" in notes[0]


@pytest.mark.parametrize(
    "tables",
    [
        {
            "forms": "ID,Language_ID,Parameter_ID,Value,Form\r\n1,a1,7,kalupa,kalupa\r\n2,b2,7,womisu,womisu\r\n",
            "parameters": "ID,Name\r\n7,water\r\n",
            "cognates": "ID,Form_ID,Form,Cognateset_ID\n1,2,womisu,3\n",
        },
        {
            "entries": "ID,Language_ID,Headword\nE1,a1,kalupa\nE2,b2,womisu\n",
            "senses": "ID,Description,Entry_ID\nS1,water,E1\nS2,stream,E2\n",
        },
    ],
)
def test_a_cldf_dataset(tmp_path, tables):
    for name, text in {**tables, "languages": "ID,Name,ISO639P3code\na1,Alpha_52,qaa\nb2,Beta,\n"}.items():
        (tmp_path / f"{name}.csv").write_bytes(text.encode())
    for wanted in (Wanted("qaa", "X"), Wanted("xx", "Alpha")):
        assert list(map(entries, read_sources([tmp_path], language=wanted))) == [[("kalupa", "water")]]


FLEX = r"""\lx kalupa
\lx_Ipa kalúpa
\lx_Xyz kalupa
\sn 1
\ps_Spa Sustantivo
\ps_Eng Noun
\g_Spa canasta
\g_Eng basket
\d_Eng a woven basket
\xv_Ipa oméku kalúpa
\xv_Xyz Omeku kalupa.
\x_Eng The basket is smoking.
\dt 01/Jan/2020

\lx -mo
\lx_Ipa mó
\lx_Xyz mo
\g_Spa pasado

\lx tenoki
\lx_Xyz tenoki
\g_Eng song
\sd_Eng sacred
"""


def test_suffixed_markers(read, notes):
    source = read("a.sfm", FLEX)
    assert entries(source) == [("kalupa", "basket"), ("-mo", "pasado"), ("tenoki", "")]
    assert (source.entries[0].part_of_speech, source.sentences) == ("Noun", ["Omeku kalupa."])
    assert source.entries[1].doubtful and source.entries[2].restricted
    assert "writing system xyz, of: ipa, xyz" in notes[0]
    assert notes[1].endswith(r"markers not read: \lx_Ipa ×2, \ps_Spa ×1, \xv_Ipa ×1, \x_Eng ×1, \dt ×1")


def test_another_writing_system(read):
    source = read("a.sfm", FLEX, writing_system="IPA")
    assert (entries(source)[:2], source.sentences) == ([("kalúpa", "basket"), ("-mó", "pasado")], ["oméku kalúpa"])
    with pytest.raises(InputError, match="only in: ipa, xyz"):
        read("a.sfm", FLEX, writing_system="abc")


@pytest.mark.parametrize(
    ("text", "expected", "sentences"),
    [
        ("\\lx_qaa-x-a kalupa\n\\ge_en basket\n\\xv_qaa-x-a Omeku kalupa.", [("kalupa", "basket")], ["Omeku kalupa."]),
        ("\\lx kalupa\n\\d_Fre panier\n\\xv_xyz Omeku kalupa.", [("kalupa", "panier")], ["Omeku kalupa."]),
        ("\\lx kalupa\n\\lx_bibref Smith\n\\de basket\n\\de_bibref Jones", [("kalupa", "basket")], []),
        ("\\lx fe:ta\n\\gn canasta\n\\xv fv:omeku fe:ta", [("fe:ta", "canasta")], ["omeku fe:ta"]),
        ("\\ref 1\n\\tx_xyz Omeku kalupa.\n\\ft_en Smoke.", [], ["Omeku kalupa."]),
    ],
)
def test_other_markers(read, text, expected, sentences):
    source = read("a.sfm", text)
    assert (entries(source), source.sentences) == (expected, sentences)
