import random
import struct

import pytest
from office_files import BOLD, MAIN, W, deleted, docx, inserted, odt, p, run, table, unzipped, zipped

from hocak_lsp.errors import InputError
from hocak_lsp.office import OfficeFile, archive


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (p("wa", run("ak", BOLD), '<w:proofErr/><w:bookmarkStart w:name="b"/>', "sik"), ["waaksik"]),
        (p("a &amp; &#261;") + "<w:p/>" + p(" ") + p("b"), ["a & ą", "b"]),
        (p("a", "<w:r><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t><w:noBreakHyphen/></w:r>"), ["a\tb", "c\u2011"]),
        (p('<w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>', "a"), ["a"]),
        (p("a ", deleted("old"), inserted("new"), f"<w:moveFrom>{run('moved')}</w:moveFrom>"), ["a new"]),
        (
            p(field("begin"), run("IF", name="instrText"), "code", field("separate"), "shown", field("end"), "!"),
            ["shown!"],
        ),
        (p(f'<w:hyperlink>{run("a")}</w:hyperlink><w:fldSimple w:instr="code">{run("b")}</w:fldSimple>'), ["ab"]),
        (p("a", run("x", "<w:vanish/>"), run("y", "<w:strike/>"), run("b", '<w:strike w:val="0"/>')), ["ab"]),
        (p("a", run(" x ", "<w:strike/>"), "b"), ["a\tb"]),
        (p("a\u0328", '<w:r><w:footnoteReference w:id="2"/></w:r>', "b"), ["a\u0328\tb"]),
        (p("a", "<w:r><w:drawing><x:anchor/></w:drawing></w:r>", "b"), ["ab"]),
        (p("a ", f"<x:oMath>{run('x')}</x:oMath>"), ["a "]),
        (p(f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}</w:sdtContent></w:sdt>"), []),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{p('a')}</w:sdtContent></w:sdt>", ["a"]),
    ],
)
def test_words_prose(body, lines):
    assert OfficeFile(docx(body)).lines == lines


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("wa<text:span>ak<text:bookmark/></text:span><text:soft-page-break/>sik", ["waaksik"]),
        ("\n  a \n<text:span> b</text:span><text:s text:c='2'/>c", ["a b  c"]),
        ("a<text:tab/>b<text:line-break/>c", ["a\tb", "c"]),
        ("a<text:s text:c='99999999999999'/>b", [f"a{' ' * 16}b"]),
        ("a<text:title>field</text:title>b", ["a\tb"]),
        ("a<office:annotation><text:p>comment</text:p></office:annotation>b", ["ab"]),
        ("a<text:span text:style-name='struck'>x</text:span>b", ["ab"]),
        ("a<x:frame text:anchor-type='char'><x:title>x</x:title><text:p>box</text:p></x:frame>b", ["ab", "box"]),
    ],
)
def test_opendocuments_prose(content, lines):
    style = (
        "<style:style style:name='struck'><style:text-properties style:text-line-through-style='solid'/></style:style>"
    )
    assert OfficeFile(odt(f"<text:p>{content}</text:p>", style)).lines == lines


def test_each_line_has_its_place():
    box = f"<w:txbxContent>{p('box')}</w:txbxContent>"
    both = f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"  # noqa: E501
    notes = f'<w:footnote w:type="separator">{p("rule")}</w:footnote><w:footnote>{p("note")}</w:footnote>'
    body = p("one", both) + "<w:p/>" + table(["", "cell"]) + p("two")
    file = OfficeFile(docx(body, header=p("top"), footnotes=notes, comments=p("remark")))
    assert {line: file.place(number) for number, line in enumerate(file.lines)} == {
        "one": "paragraph 1",
        "box": "text box",
        "cell": "table 1, row 1, cell 2",
        "two": "paragraph 2",
        "note": "footnote 1",
        "top": "header",
    }
    assert file.lines.count("box") == 1
    assert unzipped(file.edited([(1, 0, 3, "bin")]))[MAIN].count(b">bin<") == 2


@pytest.mark.parametrize(
    ("contents", "written"),
    [
        ([deleted("old"), inserted("new")], "old"),
        ([deleted("old", "hocak-lsp"), inserted("new", "hocak-lsp")], "new"),
        ([inserted(run("a ") + deleted("old"), "Pupil"), inserted("new")], "a old"),
        ([inserted(deleted("slip")), deleted("old"), inserted("new")], "old"),
    ],
)
def test_the_text_before_its_corrections(contents, written):
    assert OfficeFile(docx(p(*contents))).as_written() == [written]


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(W, "http://purl.oclc.org/ooxml/wordprocessingml/main").encode(),
        lambda xml: xml.replace("w:", "ns0:").replace(":w=", ":ns0=").encode(),
        lambda xml: xml.replace("w:", "").replace(":w=", "=").encode(),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: f'<?xml version="1.0" encoding="UTF-16"?>{xml}'.encode("utf-16"),
        lambda xml: f'<?xml version="1.0" encoding="ISO-8859-1"?>{xml}'.encode("latin-1"),
        lambda xml: xml.replace("hiza", "<![CDATA[hi]]><!-- < -->za").encode(),
    ],
    ids=["strict", "prefix", "no prefix", "mark", "UTF-16", "Latin-1", "CDATA"],
)
@pytest.mark.parametrize("track", [False, True])
def test_xml_may_be_written_in_any_way(change, track):
    parts = unzipped(docx(p("é hiza")))
    file = OfficeFile(zipped(parts | {MAIN: change(parts[MAIN].decode())}))
    assert OfficeFile(file.edited([(0, 2, 6, "hižą")], track=track)).lines == ["é hižą"]


GOOD = docx(p("hiza"))
OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)


def with_part(name, content):
    return zipped(unzipped(GOOD) | {name: content})


def stating(name, offset, value, data=GOOD):
    """With a number changed in the archive's directory."""
    at = data.rindex(name.encode()) - 46 + offset
    return data[:at] + value + data[at + len(value) :]


REFUSED = [
    (b"", "an empty file"),
    (b"plain text", "not a Word or OpenDocument text"),
    (zipped({"a.txt": "a"}), "not a Word or OpenDocument text"),
    (with_part(MAIN, "<workbook/>"), "not a Word or OpenDocument text"),
    (GOOD[:-30], "damaged: its zip archive"),
    (zipped({"_rels/.rels": unzipped(GOOD)["_rels/.rels"]}), "word/document.xml is missing"),
    (with_part(MAIN, "<a><b></a>"), "not well-formed XML"),
    (with_part(MAIN.upper(), ""), "two parts of one name"),
    (with_part(MAIN, "<a>" * 300), "nested more than 200 deep"),
    (with_part(MAIN, '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "has a DOCTYPE"),
    (OLE, "old .doc format"),
    (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    (stating(MAIN, 8, b"\1"), "encrypted"),
    (zipped({"META-INF/manifest.xml": "<encryption-data/>", "content.xml": b"\xff"}), "encrypted"),
    (zipped({"encrypted-package": b"\xff"}), "encrypted"),
    (stating(MAIN, 24, struct.pack("<I", 65_000_000)), "too large: its text and formatting unpack to"),
    (stating("word/media/picture.bin", 24, struct.pack("<I", 2**31)), "too large: it unpacks to"),
    (stating(MAIN, 24, struct.pack("<I", 10)), "cannot be unpacked"),
    (stating(MAIN, 10, b"\x0c"), "packed in a way"),
    (with_part(MAIN, "<" * (archive.MAX_TAGS + 1)), "3,000,000 XML tags"),
    (GOOD + b"PK\1\2" * archive.MAX_MEMBERS, "10,000 parts"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=f"^essay.docx: .*{cause}"):
        OfficeFile(data, "essay.docx")


@pytest.mark.parametrize("data", [GOOD, odt("<text:p>hiza</text:p>")], ids=["docx", "odt"])
def test_any_damage_is_refused_or_does_no_harm(data):
    rng, refused = random.Random(0), 0
    for _ in range(1500):
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] = rng.randrange(256)
        try:
            fixed = OfficeFile(damaged).rewritten("hižą")
        except InputError:
            refused += 1
        else:
            assert OfficeFile(fixed).lines == ["hižą"]
    assert 0 < refused < 1500
