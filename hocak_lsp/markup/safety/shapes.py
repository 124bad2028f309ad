"""Whether the signs that touch a word are those of prose.

The word is taken with all that is joined to it, up to a space, a comma or the like. Only signs in ASCII can be markup,
and each is allowed only where writers put it: before words, between them or after them.
"""

import re

from hocak_lsp.markup.safety.spans import MARKUP

_REACH = 200
_JOINED = re.compile(rf"""[^\s{MARKUP},;"|<>\[\]—–…“”]*+""")

# A backslash or a backtick after a letter is the legacy font's.
_WORD = r"(?:[A-Za-z0-9'\x80-\U0010ffff]++[\\`]?)+"
_PROSE = re.compile(
    rf"""(?x)
    (?>(?: [(`*_~+=-] | \.\.++ | [.:!?)](?=[A-Z]) )*)
    (?>{_WORD}) (?>(?: [-/=+~:.!?()*]++ (?>{_WORD}) )*)
    [-/=+~:.!?()*_^%]*+
    """
)
# Without a letter beyond ASCII to show that it is a linguist's, each of these is as likely a programmer's.
_DOUBTFUL = re.compile(
    r"""(?x)
      [a-z] [.:] [a-z] | ::       # object.name, space:name
    | \w = (?:\w{4}|=\w|$)        # key=value: a clitic is short
    | \w \( \w{4,}+ \) (?!\w)     # call(argument): so is an ending
    | / [^/]++ / \w | \w / (?![/\w(])    # a/b/c, folder/
    """
)
_OWN_SIGNS = str.maketrans(dict.fromkeys("\\`~_ :", "'"))


def is_prose(view: str, start: int, end: int) -> bool:
    before, after = _JOINED.match(view[max(0, start - _REACH) : start][::-1]), _JOINED.match(view, end, end + _REACH)
    assert before and after
    # Beside a letter that was lost in saving, it is only a piece of a word.
    if before[0].startswith(("\\", "\ufffd")) or after[0].startswith(("\\", "\ufffd")):
        return False
    # Some spelling systems have signs inside their words.
    whole = before[0][::-1] + view[start:end].translate(_OWN_SIGNS) + after[0]
    return whole.isalpha() or bool(_PROSE.fullmatch(whole) and not (whole.isascii() and _DOUBTFUL.search(whole)))
