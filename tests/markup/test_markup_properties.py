"""Documents made of random fragments of markup, edited at random."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp.markup import KINDS, Prose, respell
from hocak_lsp.markup.kinds import ROOTS
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.tokens import WORD

# fmt: off
COMMON = [
    *["\n"] * 8, *["\n\n", "hiza", "wąąk", " "] * 3, "\nhiza\n", "'", "\t", "😀", "̨", "\ufeff", "\ud800", "\x0c",
    "http://a.org/b", "a@b.org", " hocak: disable ", " hocak: enable ", " hocak: disable-next-line ",
    " hocak: allow hiza ", "*", "(1) ", "[sic]", "{", "}", "#", "=",
]
HTML = [
    "<", ">", "<b>", "</b>", "<p", " a=", '"', "<!--", "-->", "<code>", "</code>", "<script>", "</script>",
    "&aogon;", "&rsquo;", "&#10;", "&shy;", "&",
]
XML = ["<", ">", '"', "<!--", "-->", "<![CDATA[", "]]>", "<span>", "</span>", "&#261;", "&#10;", "&apos;", "&"]
FRAGMENTS = {
    "text": [
        "\\lx ", "\\ps ", "_", "/", ".", "`", "<a", ">", "[hiza]", ": ", "\\v 1 ", "<?xml", "#!",
    ],
    "markdown": [
        *HTML, "\n```", "`", "$", "$$", "*", "**", "_", "~~", "[", "]", "](", ")", "(", "[a]: ", "[a]", "[^a]",
        ":", "\n---\n", "---\na: b\n", "\n- ", "\n2. ", "\n> ", "\n    ", "\n  ", "|", "\n|-|-|\n", "\n===", "# ",
        "\\", "{", "}", "<div>", "\n\n|a|b|\n|-|-|\n|c|\n", "\n|hiza|hiza|hiza|\n",
        "[[", "]]", "\n:::", "\nimport a from 'b'", "\nexport {", "](#hiza)",
    ],
    "latex": [
        "$", "$$", "{", "}", "[", "]", "%", "\\", "\\\\", "\\[", "\\]", "\\k{a}", "\\v s", "\\'", "\\ng",
        "\\emph{", "\\cite", "\\cite{", "\\item", "\\gll ", "\\glt ", "\\glb ", "//", "\\verb|", "|",
        "\\begin{verbatim}", "\\end{verbatim}", "\\begin{align}", "\\end{align}", "\\begin{exe}",
        "\\documentclass", "\\begin{document}", "\n\\title{", "\\-", "\\isi{", "\\foo", "\\ex", "$*$",
    ],
    "html": [*HTML, "<%", "%>", "<![CDATA[", "]]>", "<!DOCTYPE a ["],
    "xml": HTML,
    "elan": [
        *XML, "<TIER TIER_ID='tx'><ANNOTATION><A ANNOTATION_ID='a'><ANNOTATION_VALUE>", "</TIER>", "</ANNOTATION>",
        "<TIER TIER_ID='words' PARENT_REF='tx'>", "<ANNOTATION><A ANNOTATION_REF='a'><ANNOTATION_VALUE>",
    ],
    "lift": [
        *XML, "<entry><citation><form lang='x'><text>", "<sense><example><form lang='y'><text>", "</text>",
        "</form></citation>", "<span lang='x'>", "<span lang='y'>",
    ],
    "flextext": [
        *XML, "<interlinear-text><paragraphs><paragraph><phrases><phrase>", "<phrase>", "<words><word>", "</item>",
        *["<item type='txt' lang='x'>"] * 3,
    ],
    "table": [",", '"', "id,"],
    "usfm": ["\\v 1 ", "\\rem ", "\\bd ", "\\bd*", "\\w ", "|", "\\"],
    "toolbox": [
        "\n\\lx ", "\n\\ps ", "\\", "|fv{", "|b", "|r", "\n\\tx ", "\n\\mb ",
    ],
    "subtitles": [
        *HTML, "\n00:01.000 --> 00:02.000", "1", "NOTE", "WEBVTT", "<v A>", "{\\an8}",
    ],
}
# fmt: on
REPLACEMENTS = ["hižą", "wąąkšik", "wa’ų", "hižą hinųk", "ųų", "Hoocą\u0301k"]


def random_lines(random, kind, most):
    return "".join(random.choices(COMMON + FRAGMENTS[kind], k=random.randint(0, most))).split("\n")


def safe_words(prose):
    return [prose.is_safe(n, *word.span()) for n, line in enumerate(prose.lines) for word in WORD.finditer(line)]


def check_edits(random, kind):
    lines = ([f"<{ROOTS[kind]}>"] if kind in ROOTS else []) + random_lines(random, kind, 120)
    prose = Prose(lines, kind)
    for _ in range(15):
        first = random.randint(0, len(lines))
        removed = min(random.choice([0, 1, 1, 1, 3]), len(lines) - first)
        new = random_lines(random, kind, 3) if random.random() < 0.9 else []
        if new and removed:
            column = random.randint(0, len(lines[first]))
            new[0] = lines[first][:column] + new[0]
            new[-1] += lines[first][column + random.randint(0, 1) :]
        lines[first : first + removed] = new
        shifted = [*prose.lines[:first], *[None] * len(new), *prose.lines[first + removed :]]
        changed = prose.edit(lines, first, removed, len(new))
        fresh = Prose(lines, kind)
        assert [*map(len, fresh.lines)] == [*map(len, lines)], lines
        assert (prose.lines, prose.allowed) == (fresh.lines, fresh.allowed), lines
        assert safe_words(prose) == safe_words(fresh), lines
        assert all(n in changed for n, line in enumerate(fresh.lines) if line != shifted[n]), lines


@pytest.mark.parametrize("kind", KINDS)
@given(random=st.randoms(use_true_random=True))
def test_an_edited_document_equals_a_fresh_one(kind, random):
    check_edits(random, kind)


@pytest.mark.parametrize("kind", KINDS)
@given(lines=st.lists(st.text(st.characters(exclude_characters="\r\n"))))
def test_any_text_keeps_its_shape(kind, lines):
    assert [*map(len, Prose(lines, kind).lines)] == [*map(len, lines)]


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("markdown", ["wa", "ž", "**ruc**k", "*a*k", "<b>i</b>", "k&aogon;k", "k'ų"]),
        (
            "html",
            ["wa", "ž", "<b>ruc</b>", "<i class='a'>a</i>", "&aogon;", "a&#x328;", "&rsquo;ų", "'<b>ų</b>", "a&shy;"],
        ),
        ("latex", ["wa", "ž", r"\textbf{ruc}", r"\k{a}", r"{\v s}", r"\'{\k a}", r"\k\i{}", r"a\-", "'ų", r"\ng\k a"]),
    ],
)
@given(data=st.data(), replacement=st.sampled_from(REPLACEMENTS))
def test_a_respelled_word_reads_as_the_replacement_and_keeps_its_markup(kind, parts, data, replacement):
    line = "h" + "".join(data.draw(st.lists(st.sampled_from(parts), min_size=1, max_size=4)))
    (prose,) = Prose([line], kind).lines
    (word,) = WORD.finditer(prose)
    source = line[word.start() : word.end()]
    written = respell(source, word[0], replacement, kind)
    if written == source and kind == "markdown":
        return
    fixed = line[: word.start()] + written + line[word.end() :]
    key = Orthography().key
    assert key(Prose([fixed], kind).lines[0]).split() == key(replacement).split()
    assert [*map(fixed.count, ["*", "<", "textbf"])] == [*map(line.count, ["*", "<", "textbf"])]
    assert fixed.count("{") == fixed.count("}")


@pytest.mark.parametrize("after", ["2. hiza", "<b>", '"hiza', "    hiza"])
def test_a_line_after_a_links_definition_is_not_read_alone(after):
    lines = ["[a]: b", after, "`hiza`", "`hiza`", 'hiza"']
    prose = Prose(lines, "markdown")
    lines[3] = "hinuk"
    prose.edit(lines, 3, 1, 1)
    assert prose.lines == Prose(lines, "markdown").lines
