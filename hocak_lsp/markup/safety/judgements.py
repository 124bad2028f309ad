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

_MARK = re.compile(
    rf"""(?x)
    (?<![\w\u0300-\u036f*∗?]) (?P<mark> (?>(?: [*∗?\#%] {FILLER}*+ ){{1,3}}) )
    (?: (?P<glued> (?= [(\[‘“"'{MARKUP}-] | [^\W\d_] ) ) | (?=\s) )
    """
)
_SENTENCE_OPENING = re.compile(rf"""[\s{MARKUP}"“‘'(\[•>-]*+(?:$|[.!?:|]|\)\w{{1,4}}\()""")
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
        sign, backwards = found["mark"][0], view[max(0, start - _BACK) : start][::-1]
        is_loose = found["glued"] is None
        opens_sentence = is_loose or bool(_SENTENCE_OPENING.match(backwards))
        if sign != "*":
            is_first = not backwards.strip(f" \t{MARKUP}")
            is_mark = is_first if is_loose else not _WORD_ENDING.match(backwards)
            # A lone # opens a heading, and one in mid sentence a tag.
            is_mark &= sign in "?∗" or (opens_sentence and not is_loose)
        elif is_loose:  # After markup, as in `\xv * text`, it is no bullet.
            is_mark = backwards.lstrip().startswith(MARKUP)
        else:
            is_mark = not _EMPHASIS.match(view, end)
        if is_mark:
            covered = (_SENTENCE if opens_sentence else _PHRASE).match(view, end + 1)
            assert covered
            done = covered.end()
            yield start, done
