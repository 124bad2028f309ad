"""Letters that were lost when a file was saved: hin?k, hin�k or hinÅ³k for hinųk.

A line with such a word is left out whole, since a letter lost at a word's edge looks like a question mark. For the same
reason a file with many is refused: its other lines cannot be trusted.
"""

import re

from hocak_lsp.errors import InputError

_MANY = 0.05
"""The share of lines past which the damage is the whole file's."""


def _second_bytes(codec: str) -> str:
    """What the bytes that continue a UTF-8 letter look like in an older encoding."""
    return bytes(range(0x80, 0xC0)).decode(codec, "ignore")


_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WINDOWS = f"[{_second_bytes('cp1252')}\x80-\x9f]"
_MAC = "[{}]".format("".join(sign for sign in _second_bytes("mac_roman") if not sign.islower()))
_MISREADINGS = (
    # Windows, Western: the accented Latin letters, and punctuation. IRMÃ” is a real word at the end of a quotation.
    rf"[ÃÄÅ](?![’”»\xa0]\B){_WINDOWS}|â€|á[¸-»]{_WINDOWS}",
    # Other letters and marks show as a capital in mid-word, or as two pairs: Íš alone may be a word.
    rf"(?<=[a-z])[Æ-Ñ]{_WINDOWS}|(?:[Æ-Ñ]{_WINDOWS}){{2}}",
    "Ĺ[łľˇ]|ÄŻ",  # Windows, Central European
    rf"[√ƒ≈]{_MAC}|≈æ|(?<=[a-z])Ã{_MAC}|‚Ä",
    rf"(?<=[A-Za-z])[─├┼][{_second_bytes('cp437')}]",  # the Windows console
)
_MISREAD = re.compile("|".join(_MISREADINGS))
_LOST = re.compile(rf"[\ufffd\x1a]{_LETTER}|{_LETTER}[\ufffd\x1a]")
_ASKED = re.compile(rf"({_LETTER})\?++({_LETTER})(?!\w*+=)")  # but not an address's page?id=3
_DOUBLY_ASKED = re.compile(rf"{_LETTER}\?\?")
_SUSPECT = re.compile("[?\ufffd\x1aÃ-ÑâáĹ√ƒ≈─├┼]")
"""Every pattern above needs one of these, and most lines have none."""
_BEYOND_WESTERN = re.compile("[\u0100-\u015f\u0162-\u017c\u017f-\u036f]")


class Damage:
    """Counts the damaged lines of one file."""

    def __init__(self) -> None:
        self._lines = self._damaged = 0
        self._first = ""
        self._has_letters = self._beyond_doubt = False

    def spoils(self, line: str, headword: bool = False) -> bool:
        """Whether the line is to be left out."""
        self._lines += 1
        self._has_letters = self._has_letters or bool(_BEYOND_WESTERN.search(line))
        if not _SUSPECT.search(line):
            return False
        lost = _LOST.search(line) or ("?" in line and _question_marks(line, headword))
        if not (found := lost or _MISREAD.search(line)):
            return False
        self._damaged += 1
        self._beyond_doubt |= bool(lost and (headword or "??" in lost[0]))
        if not self._first:
            word = line[: found.start()].rpartition(" ")[2][-20:] + line[found.start() :].partition(" ")[0][:20]
            self._first = (
                f"letters were lost in saving, as in '{word}'. Save it again from the original as UTF-8 (in Excel, "
                '"CSV UTF-8"); if ? is a glottal stop, write ʔ'
                if lost
                else f"letters were garbled in saving, as in '{word}': UTF-8 text was opened in another encoding. "
                "Open the original as UTF-8, and save it as UTF-8"
            )
        return True

    def report(self, name: object) -> str:
        """What to tell of a file with little damage, if anything. One with much is refused."""
        # One slip is no proof against a file that has kept other letters, and one that has kept none has lost them all.
        if self._damaged > max(_MANY * self._lines, self._has_letters) or (
            self._beyond_doubt and not self._has_letters
        ):
            raise InputError(f"{name}: its {self._first}")
        return self._first and f"left out {self._damaged:,} of its lines, whose {self._first}"


def _question_marks(line: str, headword: bool) -> re.Match[str] | None:
    """Any that stand for letters. Before a capital, one only lacks its space: hižą?Hinųk."""
    inside = (found for found in _ASKED.finditer(line) if found[1].isupper() or not found[2].isupper())
    return next(inside, None) or (_DOUBLY_ASKED.search(line) if headword else None)
