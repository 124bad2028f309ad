r"""Toolbox and other standard-format (SFM) files: a field is prose or not by its marker.

A field runs from a line that starts with a marker, such as \lx, to the next such line. Those lines are the cuts.
"""

import re

from hocak_lsp.markup.canvas import blank, join_words, joint
from hocak_lsp.markup.syntax import FRESH, Notation
from hocak_lsp.text.tokens import APOSTROPHES

TEXT_MARKERS = ("t", "tx", "txt", "text")
PROSE_MARKERS = frozenset(TEXT_MARKERS).union(
    re.findall(
        r"\w+",
        # MDF: headwords, other forms, examples and cross-references.
        "lx lc se va xv dv uv ev ov cf sy an mn lv pdv sg pl rd 1s 2s 3s 4s 1d 2d 3d 4d 1p 1e 1i 2p 3p 4p "
        # MDF: English definitions, translations and notes.
        "de xe ue ee oe lt nt na nd ng np nq ns "
        # The free translation of an interlinear text.
        "f ft fte fe tr",
    )
)
_MARKER = re.compile(r"\\(\S*)")
_SUFFIXED = re.compile(r"([a-z0-9]+)_(?!ipa)[a-z]{2,3}")
# MDF changes the type with |fv{text}, or with a bar code: |b, |i or |u, and |r to go back. Either may be inside a word.
_JOINT = r"\|[a-z]{1,3}\{|\}|\|(?!u[cbi])[biurBIUR]"
# How long any other bar code is, nobody can tell, so the word goes with it.
_CHARACTER_STYLE = re.compile(
    rf"(?P<joint>{_JOINT})|\|\{{\w*+\}}|\|[A-Za-z][\w\u0300-\u036f{APOSTROPHES}]*+|\b(?:f[vernslbi]|u[cbi]|sc):"
)

NOTATION = Notation(joint=re.compile(_JOINT))


def plain_marker(marker: str) -> str:
    r"""In small letters, less the writing system that FieldWorks adds, unless that is phonetic: \xv_Xyz is \xv."""
    suffixed = _SUFFIXED.fullmatch(marker := marker.lower())
    return suffixed[1] if suffixed else marker


def mask(text: str, entry: int = FRESH) -> tuple[str, bytearray]:
    prose, cuts = [], bytearray()
    is_prose = True
    for line in text.split("\n"):
        marker = _MARKER.match(line)
        if marker:
            is_prose = plain_marker(marker[1]) in PROSE_MARKERS
        kept = line[marker.end() if marker else 0 :] if is_prose else ""
        prose.append(kept.rjust(len(line)))
        cuts.append(marker is not None)
    styled = "\n".join(prose)
    return join_words(_CHARACTER_STYLE.sub(lambda style: (joint if style["joint"] else blank)(style[0]), styled)), cuts
