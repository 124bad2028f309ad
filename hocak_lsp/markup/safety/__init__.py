"""Where a word may be changed unasked: only where it is known to be running text.

Masking hides what is surely not prose. Much that is left may still be a key, a name or a form that is wrong on purpose,
and a change there would break a link or spoil an example. So a word must pass three tests:

- It is in none of the spans that its kind of document holds back. Each finder of spans is given the whole source and
  its prose, since what a word is can depend on a line far away.
- No linguist's mark is on it: see `judgements`.
- The signs round it are those of prose: see `shapes`.

A Guard is made for one state of a document. Nothing here runs on a keystroke.
"""

from collections.abc import Iterator
from importlib import import_module
from itertools import accumulate, chain

from hocak_lsp.markup.kinds import ROOTS, TABLE, UNKNOWN
from hocak_lsp.markup.safety import judgements, shapes
from hocak_lsp.markup.safety.spans import MARKUP, Span

_FINDERS = {
    "text": "links templates html text",
    UNKNOWN: "links templates html text",
    TABLE: "templates html table",
    "markdown": "links templates html markdown",
    "html": "templates html",
    "latex": "latex",
    "toolbox": "toolbox",
    "usfm": "usfm",
    "subtitles": "",
    **dict.fromkeys(ROOTS, ""),
}
"""For each kind, the modules here whose `held(source, prose)` gives the spans that it holds back."""


class Guard:
    def __init__(self, source: list[str], prose: list[str], kind: str) -> None:
        self._source = source
        # Plain text shows all its signs, and a word of a syllabary may lie in what was masked as an identifier.
        self._prose = source if kind in ("text", UNKNOWN, TABLE) else prose
        self._starts = [0, *accumulate(len(line) + 1 for line in source)]
        self._held = bytearray(self._starts[-1])
        self._views: dict[int, str] = {}
        texts = "\n".join(source).replace("\ufeff", " "), "\n".join(prose)
        finders = [import_module(f"{__name__}.{name}") for name in (*_FINDERS[kind].split(), "judgements")]
        self._hold(chain.from_iterable(finder.held(*texts) for finder in finders))

    def allows(self, line: int, start: int, end: int) -> bool:
        offset = self._starts[line]
        if line not in self._views:
            self._views[line] = _view(self._source[line], self._prose[line])
            self._hold(judgements.marked(self._views[line]), offset)
        return 1 not in self._held[offset + start : offset + end] and shapes.is_prose(self._views[line], start, end)

    def _hold(self, spans: Iterator[Span], offset: int = 0) -> None:
        done = 0
        for start, end in sorted(spans):  # In order, so that nested spans are not written again and again.
            if end > done:
                start, done = max(start, done), end
                self._held[offset + start : offset + end] = b"\1" * (end - start)


def _view(source: str, prose: str) -> str:
    """A line as it is read, with MARKUP for what is hidden, so that a gap that is no space can be told."""
    if source == prose:
        return source.replace("\ufeff", " ")
    return "".join(
        [MARKUP if shown == " " and not sign.isspace() else shown for sign, shown in zip(source, prose, strict=True)]
    )
