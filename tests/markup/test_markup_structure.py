"""After `fix` and `convert`, a generated document is the same to another parser, but for the letters of its prose."""

import csv
import io
import re
from itertools import accumulate, pairwise
from operator import eq
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import html5lib
import pysubs2
import pytest
import usfmtc
from constructs import MARKUPS
from markdown_it import MarkdownIt
from mdit_py_plugins import anchors, attrs, container, dollarmath, footnote, front_matter, tasklists
from pylatexenc.latexwalker import LatexCharsNode, LatexWalker

from hocak_lsp.checking.checker import Checker
from hocak_lsp.conversion.converter import convert_text
from hocak_lsp.documents.document import Document, apply_edits
from hocak_lsp.markup import KINDS
from hocak_lsp.markup.kinds import ROOTS
from hocak_lsp.text.orthography import unmarked

DOCUMENTS = 25
WORDS = ["wąąkšik", "hinųk", "hižą"]
PHRASES = ["hinųkra {} haja", "{} wąąkšik", "wąąkra {} šųųkra"]
NOT_PROSE_ELEMENTS = {"code", "pre", "script", "style", "textarea", "del", "my-icon"}


def tree(element, in_prose=True):
    """With the diacritics taken off its prose, and nothing else."""
    in_prose = in_prose and isinstance(element.tag, str) and element.tag not in NOT_PROSE_ELEMENTS
    read = unmarked if in_prose else str
    children = [(tree(child, in_prose), read(child.tail or "")) for child in element]
    return element.tag, element.attrib, read(element.text or ""), children


def parse_html(text):
    return tree(html5lib.parse(text, namespaceHTMLElements=False))


MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(anchors.anchors_plugin, max_level=6)
    .use(attrs.attrs_plugin, spans=True)
    .use(container.container_plugin, "div", validate=lambda *_: True)
    .use(dollarmath.dollarmath_plugin)
    .use(footnote.footnote_plugin)
    .use(front_matter.front_matter_plugin)
    .use(tasklists.tasklists_plugin)
)


def parse_markdown(text):
    page = html5lib.parse(MARKDOWN.render(text), namespaceHTMLElements=False)
    # A heading's anchor follows its text, and an image's description is prose.
    anchors = {element.attrib.pop("id", None) for element in page.iter() if element.tag in ("h1", "h2")}
    for image in page.iter("img"):
        image.set("alt", unmarked(image.get("alt", "")))
    return tree(page), [unquote(link.get("href"))[1:] in anchors for link in page.iter("a")]


def parse_latex(text):
    def outline(node):
        if isinstance(node, LatexCharsNode):
            return unmarked(node.chars)
        arguments = getattr(getattr(node, "nodeargd", None), "argnlist", None) or []
        if children := [*filter(None, arguments), *getattr(node, "nodelist", [])]:
            return (
                type(node),
                getattr(node, "macroname", getattr(node, "environmentname", "")),
                [*map(outline, children)],
            )
        return node.latex_verbatim()

    return [*map(outline, LatexWalker(text).get_latex_nodes()[0])]


def parse_toolbox(text):
    fields = re.findall(r"(?ms)^\\(\S+)(.*?)(?=^\\|\Z)", text)
    # The columns of an interlinear text count bytes.
    columns = [
        [word.start() for word in re.finditer(rb"\S+", value.encode())] for name, value in fields if name == "tx"
    ]
    return [(name, unmarked(value) if name in ("lx", "xv") else value) for name, value in fields], columns


PARSERS = {
    "text": lambda text: re.split(r"[\w\u0300-\u036f]+", text),
    "markdown": parse_markdown,
    "html": parse_html,
    "latex": parse_latex,
    "toolbox": parse_toolbox,
    "usfm": lambda text: tree(usfmtc.USX.fromUsfm(text).getroot()),
    "subtitles": lambda text: [(c.start, c.end, unmarked(c.text)) for c in pysubs2.SSAFile.from_string(text, "vtt")],
    "table": lambda text: [(key, unmarked(word), file) for key, word, file in csv.reader(io.StringIO(text))],
    "xml": lambda text: tree(ElementTree.fromstring(text), in_prose=False),
}


def generate(kind, random):
    """The pieces of a document. Every other one is a place for prose."""
    markup = MARKUPS[kind]
    blocks = [
        block.replace("◊", " ".join(["¶" * (kind != "xml"), *random.choices(markup.inlines, k=random.randint(0, 4))]))
        for block in random.choices(markup.blocks, k=random.randint(2, 8))
    ]
    text = markup.whole.replace("◊", markup.between.join(blocks)).replace("¤", unmarked(random.choice(WORDS)))
    return re.split("(¶)", re.sub("§", lambda _: unmarked(random.choice(WORDS)), text))


def fix(checker, text, kind):
    return apply_edits(text, Document(checker, text, kind).confident_edits())


def convert(checker, text, kind):
    return convert_text(checker, text, "plain", kind)


@pytest.fixture(scope="module")
def checker():
    return Checker()


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in ROOTS])
@pytest.mark.parametrize("change", [fix, convert])
def test_only_the_letters_of_prose_change(checker, kind, change):
    places = mended = 0
    for seed in range(DOCUMENTS):
        random = Random(seed)
        pieces = generate(kind, random)
        chosen = [(random.choice(PHRASES), random.choice(WORDS)) for _ in pieces[1::2]]
        right = [phrase.format(word) for phrase, word in chosen]
        # Prose that has diacritics is fixed, and prose that has none is converted.
        slips = [phrase.format(unmarked(word)) for phrase, word in chosen]
        pieces[1::2] = slips if change is fix else map(unmarked, right)
        before = "".join(pieces)

        after = change(checker, before, kind)

        assert PARSERS[kind](after) == PARSERS[kind](before)
        assert unmarked(after) == unmarked(before)
        ends = [*accumulate(map(len, pieces), initial=0)]
        changed = [after[start:end] for start, end in pairwise(ends)]
        assert changed[::2] == pieces[::2]
        places += len(right)
        mended += sum(map(eq, changed[1::2], right))
    assert places >= DOCUMENTS * (kind != "xml") and mended >= 0.8 * places
