"""Small documents, made from the XML of their bodies."""

import zipfile
from io import BytesIO

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
ODF = "urn:oasis:names:tc:opendocument:xmlns:{}:1.0"
MAIN, CONTENT = "word/document.xml", "content.xml"
BOLD = "<w:b/>"

_WORD_NAMES = f'xmlns:w="{W}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:x="urn:x"'
_ODF_NAMES = " ".join(f'xmlns:{name}="{ODF.format(name)}"' for name in ("office", "text", "table", "style", "x"))


def zipped(parts):
    with zipfile.ZipFile(out := BytesIO(), "w") as archive:
        for name, content in parts.items():
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0)), content, method, 1)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _links(targets):
    links = (f'<Relationship Type="http://x/{kind}" Target="{target}"/>' for kind, target in targets.items())
    return f"<Relationships>{''.join(links)}</Relationships>"


def docx(body, **margins):
    return zipped(
        {
            "_rels/.rels": _links({"officeDocument": MAIN}),
            MAIN: f"<w:document {_WORD_NAMES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": _links({kind: f"{kind}.xml" for kind in margins}),
            **{f"word/{kind}.xml": f"<w:{kind} {_WORD_NAMES}>{xml}</w:{kind}>" for kind, xml in margins.items()},
            "word/media/picture.bin": bytes(range(256)) * 9,
        }
    )


def odt(body, styles=""):
    content = f"<office:automatic-styles>{styles}</office:automatic-styles><office:body><office:text>{body}"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            CONTENT: f"<office:document-content {_ODF_NAMES}>{content}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def run(text, formatting="", name="t"):
    return f'<w:r>{formatting and f"<w:rPr>{formatting}</w:rPr>"}<w:{name} xml:space="preserve">{text}</w:{name}></w:r>'


def p(*contents):
    """A Word paragraph of these elements, and of a run for each bare text."""
    return f"<w:p>{''.join(xml if xml.startswith('<') else run(xml) for xml in contents)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def inserted(xml, author="Teacher"):
    return f'<w:ins w:id="1" w:author="{author}">{xml if xml.startswith("<") else run(xml)}</w:ins>'


def deleted(text, author="Teacher"):
    return f'<w:del w:id="2" w:author="{author}">{run(text, name="delText")}</w:del>'
