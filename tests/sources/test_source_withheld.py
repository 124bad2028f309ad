"""Restricted entries, and lines that lost their letters. The labels here are for the tests: no source gives them."""

import pytest

from hocak_lsp.errors import InputError


def lift(inside, more=""):
    return (
        f'<lift><entry id="1"><lexical-unit>{form("peec", "win")}</lexical-unit><sense>'
        f'<gloss lang="en"><text>fire</text></gloss><example>{form("peec hižą", "win")}</example>{inside}'
        f"</sense></entry>{more}</lift>"
    )


def form(text, lang="en"):
    return f'<form lang="{lang}"><text>{text}</text></form>'


def table(column, value):
    return "a.csv", f"word,meaning,example,{column}\npeec,fire,peec hižą,{value}\n"


def toolbox(field):
    return "a.sfm", f"\\lx peec\n\\ge fire\n\\xv peec hižą\n{field}\n"


RESTRICTED = [
    *(table("status", label) for label in ("Sacred", "RESTRICTED use", "ceremonial", "not_for_publication", "secret")),
    table("Sacred?", "x"),
    table("restrictions", "winter only"),
    table("public", "no"),
    table("access", "restricted to the family"),
    table("notes", "From the archive. Do not share."),
    table("anything", "sacred word"),
    ("a.csv", "word,meaning\npeec,(sacred) fire\n"),
    ("a.csv", "word,meaning\npeec [restricted],fire\n"),
    ("a.tsv", "peec\tfire\tsacred\n"),
    ("a.txt", "peec # sacred\n"),
    ("a.txt", "peec (ceremonial)\n"),
    *map(toolbox, (r"\ue sacred", r"\st restricted", r"\nt This word is sacred.", r"\sacred yes", r"\ps n. sacred")),
    ("a.sfm", "\\lx peec\n\\ue secret\n\\se peecra\n\\ge the fire\n"),
    ("a.lift", lift('<trait name="usage-type" value="sacred"/>')),
    ("a.lift", lift('<trait name="do-not-publish-in" value="Main Dictionary"/>')),
    ("a.lift", lift(f'<note type="restrictions">{form("Ask first")}</note>')),
    ("a.lift", lift(f'<field type="Access">{form("Clan members only")}</field>')),
    (
        "a.lift",
        lift(
            f"<note>{form('Sacred')}</note>",
            f"<entry><lexical-unit>{form('pec', 'win')}</lexical-unit><relation type='_component-lexeme' ref='1'>"
            "<trait name='variant-type' value='Free Variant'/></relation></entry>",
        ),
    ),
]
OPEN = [
    *(table("status", label) for label in ("unrestricted", "not sacred", "non-sacred", "private parts", "women only")),
    table("sacred", "no"),
    table("restrictions", "none"),
    table("public", "yes"),
    table("notes", "Lit beside the sacred lake; not shared with Chiwere"),
    ("a.csv", "word,meaning\npeec,sacred\n"),
    ("a.csv", "peec,sacred\nhinųk,woman\n"),
    ("a.csv", 'word,meaning,cognate set\npeec,"be lost, secret (of a sacred fire)",sacred (2a)\n'),
    *map(toolbox, (r"\de sacred", r"\lt sacred", r"\xe Do not share.", r"\sacred")),
    ("a.lift", lift(f'<field type="literal-meaning">{form("sacred")}</field>')),
]


@pytest.mark.parametrize(("name", "text"), RESTRICTED)
def test_a_restricted_entry_gives_only_its_spelling(read, name, text):
    source = read(name, text)
    assert ({(e.restricted, e.meaning) for e in source.entries}, source.sentences) == ({(True, "")}, [])
    assert source.entries[0].headword == "peec"


@pytest.mark.parametrize(("name", "text"), OPEN)
def test_a_mention_is_no_label(read, name, text):
    assert {(e.restricted, bool(e.meaning)) for e in read(name, text).entries} == {(False, True)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "sentence,status\npeec hižą,sacred\nhinųk hižą,\n"),
        ("a.sfm", "\\ref 1\n\\tx peec hižą\n\\nt Sacred\n\\ref 2\n\\tx hinųk hižą\n"),
        ("a.sfm", "\\id 1\n\\st restricted\n\\ref 1\n\\tx peec hižą\n\\id 2\n\\ref 1\n\\tx hinųk hižą\n"),
    ],
)
def test_a_restricted_sentence_is_left_out(read, name, text):
    assert read(name, text).sentences == ["hinųk hižą"]


FILES = {
    "a.csv": "word,english\nhinųk,woman\nwąąkšik,person\nnąą,tree\n",
    "a.txt": "Hinųk hižą.\nWąąkšik hižą.\n",
    "list.txt": "hinųk\nwąąkšik\n",
    "a.sfm": "\\lx hinųk\n\\lx wąąkšik\n",
    "a.lift": "<lift>{}</lift>".format(f"<entry><lexical-unit>{form('wąąkšik', 'win')}</lexical-unit></entry>" * 2),
    "pairs.csv": "written,correct\nhinuk,hinųk\nwaaksik,wąąkšik\n",
}
SAVINGS = {
    "ANSI": lambda text: text.encode("cp1252", "replace").decode("cp1252"),
    "ASCII": lambda text: text.encode().decode("ascii", "replace"),
    **{
        codec: lambda text, codec=codec: text.encode().decode(codec)
        for codec in ("latin-1", "cp1252", "cp1250", "mac_roman", "cp437")
    },
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_file_that_lost_its_letters_is_refused(read, name, saving):
    with pytest.raises(InputError, match=f"{name}: its letters were (lost|garbled) in saving"):
        read(name, SAVINGS[saving](FILES[name]))


@pytest.mark.parametrize("text", ["ruuc\n" * 50 + "hin?k\nhiž?\n", "An English line.\n" * 50 + "W??k.\nHiž?.\n"])
def test_one_sure_loss_condemns_a_file_that_has_no_such_letters_left(read, text):
    with pytest.raises(InputError, match="lost in saving"):
        read("a.txt", text)


def test_a_few_damaged_lines_are_left_out_with_a_note(read, notes):
    source = read("a.txt", "Hinųk hižą.\n" * 50 + "Hin?k hiž?.\n")
    assert set(source.sentences) == {"Hinųk hižą."}
    assert "left out 1 of its lines, whose letters were lost in saving, as in 'Hin?k'" in notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "Jaagu?",
        "Jaagu?? Eeja?Eegi.",
        "?eeja ??eegi (?) [?]",
        "« L’ÉTÉ » “CAFÉ” “IRMÃ” l’été",
        "Íš ƒé Åsa",
        "eeja a.php?id=3",
    ],
)
def test_real_question_marks_and_letters_are_no_damage(read, notes, line):
    assert (len(read("a.csv", f"sentence\n{line}\n{line}\n").sentences), notes) == (2, [])


def test_a_doubted_or_asking_headword_is_no_damage(read, notes):
    entries = read("a.csv", "word,english\n?eeja,there?\njaagu?,what?\n").entries
    assert ([(entry.headword, entry.doubtful) for entry in entries], notes) == ([("eeja", True), ("jaagu", False)], [])
