import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.cells import SEPARATORS, split_rows
from hocak_lsp.packs.sources.records import Entry, Glossed

ENTRIES = [Entry("hinųk", "n", "woman, lady"), Entry("ruuc", "v", "eat")]
CLEAN = 'word,pos,english\nhinųk,n,"woman, lady"\nruuc,v,eat\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        "Lesson 3 words,,\n,,\n" + CLEAN + ",,\n\n",
        "Vocabulary\nSaved by,Ann\n" + CLEAN,
        CLEAN + "word,pos,english\n",
        CLEAN.replace('"', ""),
        CLEAN.replace(", lady", ",\nlady"),
        CLEAN.replace(", lady", ",\tlady"),
        "sep=;\nHEADWORD;Part of Speech;Meaning\nhinųk;n;woman, lady\nruuc;v;eat\n",
        "#\tEnglish word\tWord class\tHoocąk word\n1\twoman, lady\tn\thinųk\n2\teat\tv\truuc\n",
        "Definition | POS | Ho-Chunk (Wisconsin)\nwoman, lady | n | hinųk\neat | v | ruuc\n",
        ',"Lexeme", "Gloss" ,"ps"\n,"hinųk ", "woman, lady" ,"n"\n,"ruuc","eat","v"\n',
        "Notes,Mot,pos,english\nheard,hinųk,n,woman, lady\nread,ruuc,v,eat\n",
        'hinųk,n,"woman, lady"\nruuc,v,eat\n',
        "Lesson 3 words\n1\thinųk\tn\twoman, lady\n2\truuc\tv\teat\n",
    ],
)
def test_a_word_list_however_it_is_saved(read, text):
    assert read("list.CSV", text).entries == ENTRIES


@pytest.mark.parametrize(
    ("text", "headwords"),
    [
        ("Word\nhinųk\nruuc\n", ["hinųk", "ruuc"]),
        ("Lesson 3 words\nWord\nhinųk\nruuc\n", ["hinųk", "ruuc"]),
        ("hinųk\nHoocąk\nruuc\n", ["hinųk", "Hoocąk", "ruuc"]),
        ("Hoocąk,Ho-Chunk\nruuc,eat\n", ["Hoocąk", "ruuc"]),
        ("ruuc,eat\nHoocąk,Winnebago\nhit’e,word\n", ["ruuc", "Hoocąk", "hit’e"]),
        ("word,count\nruuc,2\nhinųk,3\nTotal,5\n", ["ruuc", "hinųk"]),
        ("word,12\nform,3\n", ["word", "form"]),
        ('word\tenglish\nruuc\t"eat\nhinųk\twoman"\n', ["ruuc", "hinųk"]),
        ('word,english\nruuc,"eat\nhinųk,"woman, lady"\n', ["ruuc", "hinųk"]),
        ('word,english\n"eeja, eja",there\nhii2,make\n,orphan\n', ["eeja", "eja", "hii2"]),
        ("word,english\n'ųų,do\nhawaną(ną),roll\n", ["'ųų", "hawaną(ną)"]),
    ],
)
def test_no_word_is_lost_or_made_up(read, text, headwords):
    assert [entry.headword for entry in read("list.csv", text).entries] == headwords


def test_a_guessed_column_is_noted(read, notes):
    read("named.csv", CLEAN)
    assert notes == []
    read("bare.csv", "1,ruuc,eat\n2,hinųk,woman\n")
    assert "column 2 is read as the words" in notes[0]


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        (["1234", "", "5"], [1234, 0, 5]),
        (["1,234", "1.234.567", "1\u202f234"], [1234, 1234567, 1234]),
        (["1.234", "0.5", "1.2E+3"], [1.234, 0.5, 1200]),
        (["1.234,5", "2,5", "3"], [1234.5, 2.5, 3]),
        (["common", "rare", ""], [0, 0, 0]),
    ],
)
def test_counts(read, cells, counts):
    rows = "".join(f"{word};{cell}\n" for word, cell in zip(["ruuc", "hinųk", "hižą"], cells, strict=True))
    assert [entry.frequency for entry in read("list.csv", "Word;Word count\n" + rows).entries] == counts


@pytest.mark.parametrize(
    ("row", "sensitive", "doubtful"),
    [
        ("ruuc,eat,,,no", False, False),
        ("ruuc,eat,,optional_parts,", False, False),
        ("ruuc,eat,,Doubtful,", False, True),
        ("ruuc,eat,,bound,", False, True),
        ("-ra,the,,,", False, True),
        ("*ruuc,eat,,,", False, True),
        ("ruuc,eat,,,x", True, False),
        ("ruuc,eat,,vulgar,", True, False),
        ("ree,Penis,,,", True, False),
        ("teex,,urinate (2),,", True, False),
        ("wįį,break.wind,,,", True, False),
        ("huuporo,knee,,Anat,", False, False),
        ("nąąp,hand; class; analysis; pussy willow,,,", False, False),
    ],
)
def test_marks(read, row, sensitive, doubtful):
    (entry,) = read("list.csv", f"word,english,cognate_set,flag,sensitive\n{row}\n").entries
    assert (entry.sensitive, entry.doubtful) == (sensitive, doubtful)


def test_forms_variants_and_examples(read):
    source = read("list.csv", "word,variant,forms,example\nhaja,,waaja; hacaa,hižą haja\neeja,eja,,\n")
    assert source.entries == [Entry("haja", forms=("waaja", "hacaa")), Entry("eeja"), Entry("eja")]
    assert source.sentences == ["hižą haja"]


def test_glossed_sentences(read):
    source = read(
        "text.tsv",
        "hoocak\tenglish\tsegmented\tgloss\tflag\n"
        "Waicop.\tchop them\twa-gicop\tOBJ.3PL-chop\n"
        "(nįį) rook hožura\t\tnįį rook_hožu=ra\twater pie=DEF\n"
        "hinųk hižą\ta woman\thinųk\twoman\n"
        "hižą hinųk\t\thižą hinųk\tone woman\tungrammatical\n"
        "*hižą hinųk\t\thižą hinųk\tone woman\n",
    )
    assert source.sentences == ["Waicop.", "(nįį) rook hožura", "hinųk hižą"]
    assert source.glossed == [
        Glossed("Waicop", "wa-gicop", "OBJ.3PL-chop"),
        Glossed("nįį", "nįį", "water"),
        Glossed("rook hožura", "rook_hožu=ra", "pie=DEF"),
    ]
    assert source.entries == []


def test_a_sentence_among_headwords(read):
    source = read("phrases.csv", "Hoocąk,English\nhinųk hižą,a woman\nHinųk hižą.,A woman.\n")
    assert (source.entries, source.sentences) == ([Entry("hinųk hižą", meaning="a woman")], ["Hinųk hižą."])


@pytest.mark.parametrize("header", ["older,modern", "Variant,Standard", "typed,meant", "Old spelling,Modern spelling"])
def test_corrections(read, header):
    source = read("pairs.csv", f"{header}\nhinuk,hinųk\nhiza,\n")
    assert (source.corrections, source.entries) == ([("hinuk", "hinųk")], [])


@pytest.mark.parametrize("separator", "\t,;")
def test_only_reviewed_rows_count(read, separator):
    text = "line/written/converted/alternatives/correct\n1/hiza/hižą/hiža/\n2/'hinuk/'hinuk/hinųk/'hinųk\n3/a///\n"
    source = read("review.csv", text.replace("/", separator))
    assert (source.corrections, source.entries, source.sentences) == ([("'hinuk", "'hinųk")], [Entry("'hinųk")], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('word,english,count\nruuc,"eat\nup",3\nhinųk,woman,many\n', "list.csv:4: the count in column 3"),
        ("english,word\neat,ruuc\nwoman, lady,hinųk\n", "list.csv:3: 3 cells under a header of 2"),
        ("north,south,ipa\na,a,a\naa,ā,aː\nb,b,b\nc,č,tʃ\nš,sh,ʃ\n", "no column of words"),
        ("line,written,converted\n1,hiza,hižą\n", "no column of words"),
        ("english,notes\nwoman,ask again\n", "no column of words"),
        ("1,2\n3,4\n", "no column of words"),
        ("", "no column of words"),
    ],
)
def test_bad_tables(read, text, message):
    with pytest.raises(InputError, match=message):
        read("list.csv", text)


@given(st.lists(st.lists(st.text('aą",;| \n'), min_size=1, max_size=4), max_size=5), st.sampled_from(SEPARATORS))
def test_cells_agree_with_the_csv_module(rows, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, lineterminator="\n").writerows(rows)
    tidy = [[" ".join(cell.split()) for cell in row] for row in rows]
    assert [row.cells for row in split_rows(saved.getvalue(), separator)] == [row for row in tidy if any(row)]
