"""HTML's elements whose content is not known to be running text: a form's values, struck words, and unknown ones."""

import re
from collections.abc import Iterator

from hocak_lsp.markup.canvas import names
from hocak_lsp.markup.safety.spans import Span, enclosed

_TEXT_ELEMENTS = names(
    """html head title body main header footer nav section article aside address div p h1 h2 h3 h4 h5 h6 hgroup
    blockquote q cite figure figcaption details summary dialog ul ol li dl dt dd menu table caption thead tbody tfoot tr
    th td form fieldset legend label button select optgroup a abbr b bdi bdo big center dfn em font i ins mark nobr rb
    rp rt ruby small span strong sub sup time u audio video picture noscript svg g text tspan desc o:p"""
)
_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*+)([^<>]*+)>")
# A font draws an icon for such an element's text, or a script draws a diagram.
_DRAWN = re.compile(r"""\bclass=["']?[^"'=]*?\b(?:material-(?:icons|symbols)|mermaid|math)\b""")
_RUNS_TO_THE_END = ("script", "style", "textarea", "xmp", "plaintext")


def held(source: str, prose: str) -> Iterator[Span]:
    tags = {tag.end(): tag for tag in _TAG.finditer(source) if not tag[3].endswith("/")}
    ends = dict(enclosed((tag[2].lower(), not tag[1], place) for place, tag in tags.items()))
    for start, tag in tags.items():
        if tag[1] or _holds_text(tag):
            continue
        if start in ends:
            yield start, ends[start]
        elif tag[2].lower() == "option":  # It needs no end tag.
            yield start, following if (following := source.find("<", start)) >= 0 else len(source)
        elif tag[2].lower() in _RUNS_TO_THE_END and not _is_mentioned(source, tag.start()):
            yield start, len(source)


def _is_mentioned(source: str, start: int) -> bool:
    """Whether a tag follows words on its line, as when a text speaks of <script>."""
    return source[max(0, start - 80) : start].rstrip(" \t")[-1:] not in ("", "\n", ">")


def _holds_text(tag: re.Match[str]) -> bool:
    name = tag[2].lower()
    if name == "option":  # Without a value, its text is what a form sends.
        return "value" in tag[3].lower()
    # A component of MDX whose tag has a line to itself holds paragraphs.
    is_component = tag[2][0].isupper() and tag[2][1:2].islower() and tag.string.startswith("\n", tag.end())
    return (name in _TEXT_ELEMENTS or is_component) and not _DRAWN.search(tag[3])
