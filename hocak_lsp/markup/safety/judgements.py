"""Forms that are wrong on purpose: *starred, ?doubtful or #odd ones, and those followed by [sic].

A mark that opens a numbered example covers the example, one that opens a sentence covers the sentence, and any other
covers the words up to the next punctuation. A bullet has a space after it, and emphasis has a closing star.
"""

import re
from collections.abc import Iterator

from hocak_lsp.markup.safety.spans import MARKUP, Span, matches
from hocak_lsp.text.tokens import FILLER

_NUMBER = r"""(?: \( @? [\w'′.-]{0,30}+ \)
                | (?: [0-9]{1,4}+[a-z]? | [A-Za-z] | [ivx]{2,4}+ ) ['′]? [.):]
                | [0-9]{1,4}+[a-z]? (?=\t) )"""
_CLOSING_STAR = r"[^*\n]*+ (?<=[\w\u0300-\u036f.,!?:)\"”'’]) \*++ (?![\w(])"
_EXAMPLE = rf"""
    ^ [ \t>]*+ (?>(?: {_NUMBER} [ \t]*+ ){{1,3}})
    (?: \\?[∗?\#%] | \\\* | \*++ (?: \s | (?!{_CLOSING_STAR}) ) ) .*+
    (?>(?: \n [ \t]++ (?!{_NUMBER}) \S.*+ )*)      # its other tiers
"""
_SIC = r"[\[(] [*_\\]{0,3}+ (?: [a-z]{2,8}\{ | <[a-z]{1,2}> )? (?i:sic) \b | \\sic\b"
_LAST_WORD_BACKWARDS = re.compile(r"\W*+\S*+")

_SURE_MARKS = "∗＊⁎✗✘❌"
"""Stars and crosses that are no kind's markup."""
_MARK = re.compile(
    rf"""(?x) (?<![\w\u0300-\u036f*?]) (?>(?: [*?\#%{_SURE_MARKS}] [{FILLER}\ufe0f]*+ ){{1,3}})
    (?: (?P<loose> (?=\s) ) | (?= [^\d.,;:!?)\]] ) )"""
)
# These three read backwards from a mark.
_SENTENCE_OPENING = re.compile(rf"""[\s{MARKUP}"“‘'(\[•>-]*+(?:$|[.!?:|]|\)\w{{1,4}}\()""")
_NO_BULLET = re.compile(rf' *+(?:[{MARKUP}:)\]|,"]|\t\s*+\S)')
_WORD_ENDING = re.compile(rf"""[{MARKUP}"”’')\]]*+[\w\u0300-\u036f]""")

_SENTENCE = re.compile(r"(?>(?:[^.!?|\t]++|[.!?](?=[\w.]))*)")
_PHRASE = re.compile(r"[^.!?,;:)\]”\"|\t]*+")
_EMPHASIS = re.compile(_CLOSING_STAR, re.VERBOSE)
_BACK = 200


def held(source: str, prose: str) -> Iterator[Span]:
    """What may run over several lines, or be hidden from the prose, as Markdown hides the star of `1. * text`."""
    yield from matches(_EXAMPLE, source)
    for start, end in matches(_SIC, source):
        word = _LAST_WORD_BACKWARDS.match(prose[max(0, start - _BACK) : start][::-1])
        assert word
        yield start - word.end(), end


def marked(view: str) -> Iterator[Span]:
    """What the marks in one line cover."""
    done = 0
    for found in _MARK.finditer(view):
        start, end = found.span()
        if start < done:
            continue
        backwards, is_loose = view[max(0, start - _BACK) : start][::-1], found["loose"] is not None
        opens_sentence = is_loose or bool(_SENTENCE_OPENING.match(backwards))
        match view[start]:
            case "*" if is_loose:
                is_mark = bool(_NO_BULLET.match(backwards))
            case "*":
                is_mark = not _EMPHASIS.match(view, end)
            case "?":
                is_mark = not (backwards.strip(f" \t{MARKUP}") if is_loose else _WORD_ENDING.match(backwards))
            case "#" | "%":  # A loose # opens a heading, and one in mid sentence is a tag.
                is_mark = opens_sentence and not is_loose and not _WORD_ENDING.match(backwards)
            case _:
                is_mark = True
        if is_mark:
            covered = (_SENTENCE if opens_sentence else _PHRASE).match(view, end + 1)
            assert covered
            done = covered.end()
            yield start, done
