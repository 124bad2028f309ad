r"""Which marker of MDF each marker of a file stands for.

FieldWorks adds a writing system to most markers, and shortens some: \xv_xyz is \xv, and \g_Eng is \ge. Of several
writing systems, one is read as the vernacular and one as the language of meanings. A suffix on a marker that the file
also has bare may be something else, such as a reference (\lx_bibref), and is read only if it is one of those two.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hocak_lsp.packs.sources.reading import NotASourceError, Reading

RESPELLED = "lx_"
r"""Stands for the \lx_xyz that follows a bare \lx: the same headword, in the writing system that is read."""
_VERNACULAR = re.compile(r"lx|lc|se|va|xv|pdv|sg|pl|rd|[1-4][sdp]|1[ei]|tx|t|txt|mb|m")
_SHORTENED = {"g": "ge", "d": "de", "r": "re", "u": "ue", "o": "oe", "x": "xe"}
_TELLING = "lx", "lc", "xv", "tx", "t", "txt"
_PHONETIC = re.compile(r"ipa|xsampa|phon|etic|emic|audio|zxxx")
_ENGLISH = re.compile(r"(?:en|eng|english)(?:\W.*)?")


class Field(NamedTuple):
    line: int
    marker: str
    value: str


def standard_markers(reading: Reading, fields: Sequence[Field]) -> dict[str, str]:
    """For each marker with a suffix that is to be read, the marker of MDF."""
    uses = Counter(field.marker for field in fields if field.value)
    suffixed = {marker: parts for marker in uses if all(parts := marker.partition("_"))}
    vernacular = _vernacular(reading, fields, uses)
    found = {
        m: base for m, (base, _, suffix) in suffixed.items() if suffix == vernacular and _VERNACULAR.fullmatch(base)
    }
    if "lx" in uses and (twin := f"lx_{vernacular}") in found:
        found[twin] = RESPELLED

    others: dict[str, list[str]] = {}
    for marker, (base, _, _) in suffixed.items():
        if not _VERNACULAR.fullmatch(base):
            others.setdefault(_SHORTENED.get(base, base), []).append(marker)
    for base, markers in others.items():
        english = [marker for marker in markers if _ENGLISH.fullmatch(suffixed[marker][2])]
        rest = [marker for marker in markers if marker not in english and base not in uses]
        first = sorted(rest, key=lambda marker: (suffixed[marker][2] == vernacular, -uses[marker]))[:1]
        found |= dict.fromkeys(english or first, base)
        # A meaning in another language stands in where there is none in English.
        if english and base in ("ge", "de"):
            found |= dict.fromkeys(first, f"{base[0]}n")
    return found


def _vernacular(reading: Reading, fields: Sequence[Field], uses: Counter[str]) -> str:
    systems: Counter[str] = Counter()
    sole, copies = set(), _copies(fields)
    for marker, count in uses.items():
        base, _, suffix = marker.partition("_")
        if suffix and base in _TELLING:
            systems[suffix] += count
            sole |= {suffix} if base not in uses or copies[suffix] else set()
    if (chosen := reading.writing_system.lower()) and systems:
        if chosen not in systems:
            raise NotASourceError(f"nothing is in '{reading.writing_system}', only in: {', '.join(systems)}")
        return chosen
    ranked = sorted(
        sole, key=lambda s: (-copies[s], bool(_PHONETIC.search(s) or _ENGLISH.fullmatch(s)), -systems[s], s)
    )
    if ranked and len(systems) > 1:
        reading.note(f"reading the writing system {ranked[0]}, of: {', '.join(systems)} (--writing-system chooses)")
    return "".join(ranked[:1])


def _copies(fields: Iterable[Field]) -> Counter[str]:
    """For each writing system, how many headwords it repeats."""
    copies: Counter[str] = Counter()
    headword = ""
    for _, marker, value in fields:
        if marker == "lx":
            headword = value.strip("-=*")
        elif marker.startswith("lx_") and value and value == headword:
            copies[marker.removeprefix("lx_")] += 1
    return copies
