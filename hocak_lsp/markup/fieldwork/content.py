"""What is between a field's tags: text, references, CDATA, and runs (<span>, <run>) that may name a language."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from hocak_lsp.markup.canvas import blank, join_words, joint, padded
from hocak_lsp.markup.syntax import Notation

OPAQUE = r"<!--(?s:.*?)(?:-->|\Z)|<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)|<\?(?s:.*?)(?:\?>|\Z)"
"""What may hold a < that opens no tag."""
CDATA, _CDATA_END = "<![CDATA[", "]]>"

_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_REFERENCE = re.compile(r"&#?\w++;")
_RUN_TAG = r"""</?(?:span|run)(?![\w.:-])(?>(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*)>"""
# Any other tag belongs to what follows a field that lacks its end tag.
_PIECE = re.compile(rf"(?P<opaque>{OPAQUE})|(?P<run>{_RUN_TAG})|(?P<reference>{_REFERENCE.pattern})|<(?s:.*)|[^<&]++|&")
_LANGUAGE = re.compile(r"""\slang\s*+=\s*+["']([^"']++)""")


def unescaped(source: str) -> str:
    return _REFERENCE.sub(lambda reference: _decode(reference[0]), source)


def plain(source: str, language: str = "") -> str:
    """The text that it stands for, less any run that is marked as not in `language`."""
    if "<" not in source and "&" not in source:
        return source
    return "".join(text for _, text in _pieces(source, language, foreign=False))


def prose(source: str, language: str = "", *, foreign: bool = False) -> str:
    """As `plain`, but as long as its source. In a `foreign` field, only the runs in `language` are prose."""
    if "<" not in source and "&" not in source:
        return blank(source) if foreign else source
    shown = (
        text if text == written else padded(text, written) if text else joint(written)
        for written, text in _pieces(source, language, foreign)
    )
    return join_words("".join(shown))


def _pieces(source: str, language: str, foreign: bool) -> Iterator[tuple[str, str]]:
    """Each piece, and what it reads as: nothing for markup within a word, a space for all else that is hidden."""
    hidden = [foreign]
    for piece in _PIECE.finditer(source):
        written = piece[0]
        if piece["run"]:
            if written.startswith("</"):
                hidden = hidden[:-1] or hidden
            elif not written.endswith("/>"):
                named = _LANGUAGE.search(written) if language else None
                hidden.append(named[1].lower() != language if named else hidden[-1])
            yield written, ""
        elif hidden[-1] or (written[0] == "<" and not piece["opaque"]):
            yield written, " "
        elif written.startswith(CDATA):
            text = written.removeprefix(CDATA).removesuffix(_CDATA_END)
            yield from ((CDATA, ""), (text, text), (written[len(CDATA + text) :], ""))
        else:
            yield written, "" if piece["opaque"] else _decode(written) if piece["reference"] else written


def _decode(reference: str) -> str:
    """One that XML does not have reads as a space."""
    name = reference[1:-1]
    with suppress(ValueError):
        number = int(name[2:], 16) if name.startswith("#x") else int(name[1:]) if name.startswith("#") else 0
        if ord(" ") <= number <= sys.maxunicode and not 0xD800 <= number <= 0xDFFF:
            return chr(number)
    return _NAMED.get(name, " ")


_ESCAPES = str.maketrans({_NAMED[name]: f"&{name};" for name in ("amp", "lt", "gt")})
NOTATION = Notation(
    _REFERENCE,
    re.compile(rf"{_RUN_TAG}|<!--.*?-->|{re.escape(CDATA)}|{re.escape(_CDATA_END)}"),
    _decode,
    lambda letter, _: letter.translate(_ESCAPES),
)
