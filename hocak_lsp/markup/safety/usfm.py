r"""What follows a USFM marker that is not known to hold running text.

A keyword, \k, and a \w with no attributes are not among them, since a glossary links the two by their spelling.
"""

import re
from collections.abc import Iterator

from hocak_lsp.markup.canvas import names
from hocak_lsp.markup.safety.spans import Span, matches
from hocak_lsp.markup.usfm import NOT_PROSE_PARAGRAPHS, STYLES

_PARAGRAPHS = names(
    """h toc toca mt mte ms s sp sd d cl cd c v p m po pr cls pmo pm pmc pmr pi mi nb pc ph b q qr qc qa qm qd lh li lf
    lim tr imt imte is ip ipi im imi ipq imq ipr iq ib ili iot io iex ie lit esb esbe"""
)
_SPANS = names("f fe ef x ex ft fq fqa fk fl fw fp xk xq xta bk dc ord png sig sls qs qac iqt sup lik liv litl fig jmp")
_CELLS = names("th thr thc tc tcr tcc")
_TEXT = _PARAGRAPHS | _SPANS | _CELLS | {*STYLES.split("|")}
_MARKER = re.compile(r"\\\+?([a-z]*+)[0-9]*+(?:-[se])?(\*?)([^\\]*+)")
_NOT_PROSE = rf"\| [^\\]*+ | \\ (?:{NOT_PROSE_PARAGRAPHS}) (?![\w*]) .*+ (?>(?: \n (?!\\) .*+ )*)"


def held(source: str, prose: str) -> Iterator[Span]:
    yield from matches(_NOT_PROSE, source)
    for marker in _MARKER.finditer(source):
        name, closes, content = marker.groups()
        if not (closes or name in _TEXT or (name == "w" and "|" in content)):
            yield marker.span()
