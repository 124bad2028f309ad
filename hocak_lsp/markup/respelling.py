r"""Write a replacement into a word's source.

The source is cut into letters and joints, and its letters are aligned with the replacement's. A letter that stays keeps
its source (\k a, &#261;), a new one is written in the same manner, and every joint is kept, in order.
"""

import re
import unicodedata
from bisect import bisect_left

from hocak_lsp.markup.kinds import syntax_of
from hocak_lsp.markup.syntax import Notation
from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import INVISIBLE

_LETTER = r"(?s).[\u0300-\u036f]*"
_CONTROL_WORD = r"\\[A-Za-z]+$"


def respell(source: str, prose: str, replacement: str, kind: str, around: str = "") -> str:
    """The text to put in place of `source`, whose prose is `prose`, so that it reads as `replacement`.

    `around` is more of the document's source, from which a word without macros or entities learns the author's manner.
    Where no such text is safe, as for two words with a citation between them, the result is `source` itself.
    """
    if any(shown == " " and not written.isspace() for written, shown in zip(source, prose, strict=True)):
        return source
    if kind == "text" and source == prose and not any(sign in source for sign in INVISIBLE):
        return replacement
    from difflib import SequenceMatcher

    notation = syntax_of(kind).NOTATION
    letters, sources, joints = _take_apart(source, notation)
    if "".join(letters) != decomposed(re.sub(f"[{INVISIBLE}]", "", prose)):  # It has markup of another kind.
        return source
    wanted = re.findall(_LETTER, replacement)
    manner = around if source.isascii() and not notation.escape.search(source) else source
    pieces = [notation.encode(letter, manner) for letter in wanted]
    places = []  # For each old letter, how many new ones come before it.
    matcher = SequenceMatcher(None, letters, [*map(decomposed, wanted)], autojunk=False)
    for change, old, old_end, new, new_end in matcher.get_opcodes():
        places += [min(new + n, new_end) for n in range(old_end - old)]
        if change == "equal":
            pieces[new:new_end] = sources[old:old_end]
    places.append(len(wanted))

    moved = [places[index] for index in joints]
    if kind == "markdown" and _neighbours(pieces, moved) != _neighbours(sources, [*joints]):
        moved = _between_letters(pieces, moved)
        if len(moved) < len(joints):
            return source
    for place, joint in reversed([*zip(moved, joints.values(), strict=True)]):
        pieces.insert(place, joint)
    # A macro such as \ng would run into a letter that now follows it.
    for n, piece in enumerate(pieces[:-1]):
        if re.search(_CONTROL_WORD, piece) and pieces[n + 1][0] not in "\\{}":
            pieces[n] += "{}"
    return "".join(pieces)


def _take_apart(source: str, notation: Notation) -> tuple[list[str], list[str], dict[int, str]]:
    """The word's letters in NFD, the source of each, and the joints by the number of letters before them."""
    letters: list[str] = []
    sources: list[str] = []
    joints: dict[int, str] = {}
    position = 0
    while position < len(source):
        if found := notation.escape.match(source, position):
            written, letter = found[0], notation.decode(found[0])
        elif found := notation.joint.match(source, position):
            written, letter = found[0], ""
        else:
            written = letter = source[position]
        position += len(written)
        if not letter.strip(INVISIBLE):
            joints[len(letters)] = joints.get(len(letters), "") + written
        elif letters and unicodedata.combining(letter[0]):
            letters[-1] += letter
            sources[-1] += written
        else:
            letters.append(letter)
            sources.append(written)
    return [*map(decomposed, letters)], sources, joints


def _neighbours(pieces: list[str], places: list[int]) -> list[list[str]]:
    return [pieces[max(0, place - 1) : place + 1] for place in dict.fromkeys(places)]


def _between_letters(pieces: list[str], places: list[int]) -> list[int]:
    """Each place moved to a near gap of its own between two letters; none if there are too few gaps.

    Markdown's stars stop being emphasis beside a space, an apostrophe, an entity or other stars.
    """
    gaps = [n for n in range(1, len(pieces)) if pieces[n - 1][0].isalpha() and pieces[n][0].isalpha()]
    spare = len(gaps) - len(places)
    if spare < 0:
        return []
    moved, passed = [], 0
    for n, place in enumerate(places):
        passed = min(spare, max(passed, bisect_left(gaps, place) - n))
        moved.append(gaps[n + passed])
    return moved
