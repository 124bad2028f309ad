import re
import zipfile
from html import escape
from io import BytesIO
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from office_files import BOLD, CONTENT, MAIN, W, docx, inserted, odt, p, run, table, unzipped, zipped

from hocak_lsp.errors import InputError
from hocak_lsp.office import OfficeFile


def body(data):
    parts = unzipped(data)
    return re.search("<(w:body|office:text)>(.*)</\\1>", parts.get(MAIN, parts.get(CONTENT)).decode(), re.DOTALL)[2]


@pytest.mark.parametrize(
    ("runs", "new", "after"),
    [
        (["wa", "aks", "ik"], "wąąkšik", ["wą", "ąkš", "ik"]),
        (["wak", "sik"], "wąąkšik", ["wąąk", "šik"]),
        (["hiz", "a"], "hiz\u030ca\u0328", ["hiz\u030c", "a\u0328"]),
        (["sh", "unk"], "šųųk", ["š", "ųųk"]),
        (["waak", " ", "sik"], "wąąkšik", ["wąąk", "", "šik"]),
        (["&quot;wa&apos;u", "&#33;"], "\"wa'ų!", ["&quot;wa&apos;ų", "&#33;"]),
        (["a"], "<&>\0", ["&lt;&amp;&gt;"]),
        (["wa\u00adu"], "wa\u00adų", ["wa\u00adų"]),
    ],
)
def test_each_letter_keeps_its_run_and_its_spelling_in_xml(runs, new, after):
    def in_word(texts):
        return p(*(run(text, BOLD) if text else f"<w:r><w:rPr>{BOLD}</w:rPr></w:r>" for text in texts))

    def in_opendocument(texts):
        return f"<text:p>{''.join(f'<text:span>{text}</text:span>' for text in texts)}</text:p>"

    for make, xml in ((docx, in_word), (odt, in_opendocument)):
        file = OfficeFile(make(xml(runs)))
        assert body(file.edited([(0, 0, len(file.text), new)])) == body(file.rewritten(new)) == xml(after)


def test_other_members_stay_packed_as_they_were():
    def members(data):
        found = zipfile.ZipFile(BytesIO(data)).infolist()
        return [(m.filename, m.date_time, m.compress_type, m.filename != MAIN and m.compress_size) for m in found]

    data = docx(p("hiza"), header=p("hiza"))
    file = OfficeFile(data)
    assert members(file.edited([(0, 0, 4, "hižą")])) == members(data)
    assert file.edited([]) == file.rewritten(file.text) == file.rewritten("hiza\r\nhiza\r\n") == data


def undated(data):
    return re.sub(r' w:date="[^"]*"| xml:space="preserve"', "", body(data))


def test_a_tracked_change_is_a_whole_word_out_and_a_whole_word_in():
    file = OfficeFile(docx(p("a wa", run("aksik", BOLD))))
    ours, bold = 'w:author="hocak-lsp"', f"<w:rPr>{BOLD}</w:rPr>"
    assert undated(file.edited([(0, 2, 9, "wąąkšik")], track=True)) == (
        f'<w:p><w:r><w:t>a </w:t></w:r><w:del w:id="1" {ours}><w:r><w:delText>wa</w:delText></w:r></w:del>'
        f'<w:del w:id="2" {ours}><w:r>{bold}<w:delText>aksik</w:delText></w:r></w:del>'
        f'<w:ins w:id="3" {ours}><w:r><w:t>wą</w:t></w:r><w:r>{bold}<w:t>ąkšik</w:t></w:r></w:ins></w:p>'
    )


def test_a_tracked_change_ends_another_authors_insertion():
    file = OfficeFile(docx(p(inserted("hiza"))))
    assert undated(file.edited([(0, 0, 4, "hižą")], track=True)) == (
        '<w:p><w:ins w:id="1" w:author="Teacher"><w:del w:id="2" w:author="hocak-lsp"><w:r><w:delText>hiza</w:delText>'
        '</w:r></w:del></w:ins><w:ins w:id="3" w:author="hocak-lsp"><w:r><w:t>hižą</w:t></w:r></w:ins></w:p>'
    )


HEADING = '<w:pPr><w:pStyle w:val="H"/></w:pPr>'
MARK = '<w:bookmarkStart w:name="b"/>'


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        (p(HEADING, run("one", BOLD)), "one\ntwo", p(HEADING, run("one", BOLD)) + p(HEADING, run("two", BOLD))),
        (p("one"), "two\none", p("two") + p("one")),
        (p(HEADING, "one") + p("hiza waak"), "hižą wąąk šik", p("hižą wąąk šik")),
        (p(MARK, "one") + p("two"), "two", p(MARK, "<w:r></w:r>") + p("two")),
        (table(["one"]) + p("two"), "two", table(["<w:r></w:r>"]) + p("two")),
        (table(["one"]) + p("two"), "one\nnew\ntwo", table(["one"]) + p("new") + p("two")),
        (
            p("<w:pPr><w:sectPr><w:pgSz/></w:sectPr></w:pPr>", "one"),
            "one\ntwo",
            p("<w:pPr><w:sectPr><w:pgSz/></w:sectPr></w:pPr>", "one") + p("<w:pPr></w:pPr>", "two"),
        ),
    ],
)
def test_added_and_removed_lines(before, text, after):
    assert body(OfficeFile(docx(before)).rewritten(text)) == after


def test_a_line_added_at_the_end_goes_to_the_body():
    file = OfficeFile(docx(p("one"), footer=p("page")))
    assert OfficeFile(file.rewritten("one\npage\ntwo")).lines == ["one", "two", "page"]


@pytest.mark.parametrize("between", ["\n", " "], ids=["paragraphs", "one paragraph"])
def test_a_long_text_with_many_changes_keeps_its_formatting(between):
    def document(words):
        runs = [run(word, BOLD if "7" in word else "") for word in words]
        return docx(p(run(" ").join(runs)) if between == " " else "".join(map(p, runs)))

    old = [f"w{number}" for number in range(1500)]
    new = [word + "x" * (number % 9 == 0) for number, word in enumerate(old) if number not in (3, 1200)]
    written = body(OfficeFile(document(old)).rewritten(between.join(new)))
    assert re.findall(r"<w:b/></w:rPr><w:t [^>]*>(\w+)", written) == [word for word in new if "7" in word]


def test_a_new_paragraph_starts_no_new_page():
    styles = "<style:style style:name='P1' style:master-page-name='First'/><style:style style:name='P2'/>"
    one, two = "<text:p text:style-name='P1'>one</text:p>", "<text:p text:style-name='P2'>two</text:p>"
    written = OfficeFile(odt(one + two, styles)).rewritten("one\na\ntwo\nb")
    assert body(written) == f"{one}<text:p>a</text:p>{two}<text:p text:style-name='P2'>b</text:p>"


@pytest.mark.parametrize(
    ("data", "change", "cause"),
    [
        (odt("<text:p>a</text:p>"), lambda file: file.edited([(0, 0, 1, "b")], track=True), "only in a .docx"),
        (docx(p("a")), lambda file: file.edited([(0, 0, 2, "b")]), "outside its text"),
        (docx(p("ab")), lambda file: file.edited([(0, 0, 2, "c"), (0, 1, 2, "d")]), "overlap"),
        (docx("<w:p/>"), lambda file: file.rewritten("a"), "no paragraph"),
        (zipped(unzipped(docx(p("a"))) | {"_xmlsignatures/origin.sigs": ""}), lambda f: f.rewritten("b"), "signed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_changes_that_are_refused(data, change, cause):
    with pytest.raises(InputError, match=cause):
        change(OfficeFile(data))


TEXT = st.text("aąš\u0328 <&'😀", max_size=6)
TYPED = st.text("aąb\u0328 \t<&\u00ad😀", max_size=5)
WORD_RUNS = [
    run,
    lambda text: run(text, BOLD),
    lambda text: f"<w:hyperlink>{run(text)}</w:hyperlink>{MARK}",
    lambda text: f"<w:r><w:t>{text}</w:t><w:tab/><w:t>{text}</w:t><w:br/></w:r>",
    lambda text: inserted(run(text)).replace('w:id="1" ', ""),
    lambda text: run(text, "<w:strike/>").replace(" ", "").replace("xml:", " xml:"),
]
OPEN_SPANS = [
    str,
    "<text:span>{}</text:span>".format,
    "<text:a><text:span>{}</text:span><text:bookmark/></text:a>".format,
    "<text:s text:c='2'/>{}<text:tab/>".format,
    "{}<text:line-break/>\n ".format,
]


def documents(makers, paragraph, make):
    pieces = st.builds(lambda maker, text: maker(escape(text)), st.sampled_from(makers), TEXT)
    paragraphs = st.lists(pieces, max_size=5).map(lambda some: paragraph.format("".join(some)))
    return st.lists(paragraphs, max_size=4).map(lambda some: make("".join(some) + paragraph.format(makers[0]("z"))))


WORD_FILES = documents(WORD_RUNS, "<w:p>{}</w:p>", docx)
FILES = WORD_FILES | documents(OPEN_SPANS, "<text:p>{}</text:p>", odt)


def draw_edits(data, lines):
    """Some edits, and the lines that they give."""
    edits, after = [], []
    for number, line in enumerate(lines):
        cuts = sorted(data.draw(st.lists(st.integers(0, len(line)), max_size=6)))
        some = [(number, *span, data.draw(TYPED)) for span in dict.fromkeys(zip(cuts[::2], cuts[1::2], strict=False))]
        for _, start, end, text in reversed(some):
            line = line[:start] + text + line[end:]
        edits += some
        after.append(line)
    return edits, [line for line in after if line.strip()]


@given(FILES, st.data())
def test_edits_read_back(original, data):
    file = OfficeFile(original)
    edits, after = draw_edits(data, file.lines)
    assert OfficeFile(file.edited(edits)).lines == after


@given(FILES, st.data())
def test_freely_typed_text_reads_back(original, data):
    file = OfficeFile(original)
    lines = data.draw(st.lists(st.sampled_from(file.lines) | TYPED, max_size=6))
    _, lines = draw_edits(data, lines)
    assert OfficeFile(file.rewritten("\n".join(lines))).lines == lines


def letters(data, without):
    """Each character with its run's formatting, but for our tracked changes of one kind. It uses none of our code."""
    root = ElementTree.fromstring(unzipped(data)[MAIN])
    ids = [found.get(f"{{{W}}}id") for found in root.iter() if found.get(f"{{{W}}}id")]
    assert len(ids) == len(set(ids)) and not root.findall(f".//{{{W}}}ins/{{{W}}}ins")
    for change in root.findall(f".//{{{W}}}{without}[@{{{W}}}author='hocak-lsp']"):
        change.clear()
    return [
        (character, [found.tag for found in element.findall(f"{{{W}}}rPr/*")])
        for element in root.iter(f"{{{W}}}r")
        for child in element
        if child.tag != f"{{{W}}}rPr"
        for character in (child.text or "" if child.tag.endswith(("}t", "}delText")) else [child.tag])
        if "strike" not in str([found.tag for found in element.iter()])
    ]


@given(WORD_FILES, st.data())
def test_tracked_changes_can_be_accepted_or_rejected(original, data):
    file = OfficeFile(original)
    edits, _ = draw_edits(data, file.lines)
    tracked = file.edited(edits, track=True)
    assert letters(tracked, without="ins") == letters(original, without="ins")
    assert letters(tracked, without="del") == letters(file.edited(edits), without="del")
