"""The user's and the project's dictionaries: `word`, `!forbidden` or a rule on each line, and # comments.

A rule names a word (`eja → eeja`), an ending (`-kjane → -kjene`) or letters (`ň → r`, `-sh- → -š-`).

Invariant: a dictionary is only ever appended to. No failure, and no line that we cannot read, costs an old byte.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.checking.preferences.kinds import HYPHEN, Kind, kind_of
from hocak_lsp.errors import InputError
from hocak_lsp.files import decode, naming, read_bytes, require_ordinary
from hocak_lsp.project.paths import legible
from hocak_lsp.project.user import append, as_lines, changing, user_folder
from hocak_lsp.text.orthography import Orthography, composed
from hocak_lsp.text.tokens import APOSTROPHES, WORD, split_lines

DICTIONARY_FILE = "hocak-words.txt"
MAX_PROBLEMS = 5
MAX_BYTES = 10_000_000
"""Of all the dictionaries of one document: some 800,000 words. Suggesting them takes a hundred times the memory."""
MAX_WORD = 200

_ARROW = re.compile(r"→|[-=]>")
# Any other sign may mean something that we do not know, as in *eja or eja = eeja, and must not get eja accepted.
_BETWEEN_WORDS = re.compile(rf"[\s\d.,;\"“”\ufeff‐–{APOSTROPHES}-]*")
_HYPHENS = tuple("-‐‑–")
_SPELLING = Orthography()


class _Rule(NamedTuple):
    line: int
    left: str
    right: str


def user_dictionary() -> Path:
    return user_folder() / DICTIONARY_FILE


def read_dictionaries(paths: Sequence[Path]) -> tuple[HouseStyle, list[str]]:
    """What the files say together, and their problems. Where they disagree about a word, the later file decides."""
    style, problems, room = HouseStyle(), [], MAX_BYTES
    for path in paths:
        try:
            data = _read(path, room)
            later, faults = parse_dictionary(decode(data, path, "replace"), legible(path))
        except InputError as error:
            problems.append(str(error))
        else:
            style, room = _overlay(style, later), room - len(data)
            problems += faults
    return style, problems


def parse_dictionary(text: str, name: str) -> tuple[HouseStyle, list[str]]:
    """A line that cannot be used is named in a problem, and the others still count."""
    accepted: list[str] = []
    forbidden: list[str] = []
    preferences: list[_Rule] = []
    faults: list[tuple[int, str]] = []
    idle: list[tuple[int, str]] = []
    for number, line in enumerate(split_lines(text), 1):
        if len(line) <= MAX_WORD and WORD.fullmatch(line):
            accepted.append(line)
        elif entry := line.partition("#")[0].strip():
            left, *right = (side.strip() for side in _ARROW.split(entry, maxsplit=1))
            words = _words(left.removeprefix("!"))
            if "\ufffd" in entry:
                faults.append((number, "not UTF-8 text; save the file as UTF-8"))
            elif len(entry) > MAX_WORD and max(map(len, WORD.findall(entry)), default=0) > MAX_WORD:
                faults.append((number, f"a word of over {MAX_WORD} letters"))
            elif right and (parts := _parts(left, right[0])):
                preferences.append(_Rule(number, *parts))
            elif right and len(words) == 1 and _words(right[0]):
                if left.endswith(_HYPHENS) and right[0].endswith(_HYPHENS):
                    idle.append((number, f"{entry} has no effect: a rule cannot name a prefix"))
                else:
                    preferences.append(_Rule(number, words[0], right[0]))
            elif not right and left.startswith("!") and len(words) == 1:
                forbidden += words
                if left[1:].startswith(_HYPHENS):
                    idle.append((number, f"{entry} has no effect on an ending: name the spelling to use, after a →"))
            elif not right and not left.startswith("!") and _is_plain(left):
                accepted += words
            else:
                faults.append((number, "expected a word, !word or word → spelling"))

    banned = _keys([*forbidden, *(word for _, word, spelling in preferences if _is_for_word(word, spelling))])
    rules: dict[str, _Rule] = {}
    for rule in preferences:
        spelled = _words(rule.right) if _is_for_word(rule.left, rule.right) else []
        if not banned.isdisjoint(_keys(spelled)):
            faults.append((rule.line, f"{rule.right} cannot be preferred, since this dictionary flags it too"))
            continue
        earlier = rules.get(key := _SPELLING.key(rule.left))
        if earlier and _SPELLING.key(earlier.right) != _SPELLING.key(rule.right):
            idle.append(
                (earlier.line, f"{earlier.left} → {earlier.right} has no effect: line {rule.line} overrules it")
            )
        rules[key] = rule
        accepted += spelled

    preferred = {rule.left: rule.right for rule in rules.values()}
    places = {rule.left: f"{name}:{rule.line}" for rule in rules.values()}
    accepts, notices = _without(accepted, _keys([*forbidden, *preferred])), _told(idle, name, "have no effect")
    style = HouseStyle(accepts, frozenset(forbidden), preferred, places, tuple(notices))
    return style, _told(faults, name, "cannot be used")


def add_words(path: Path, words: Iterable[str]) -> None:
    """Appends the words that the file lacks, making it if need be. They are on the disk when this returns.

    A word that the file itself flags is not added, so that a click cannot undo a teacher's rule: the rest are
    added, and then an InputError names it.
    """
    wanted = [composed(word.strip()) for word in words]
    for word in wanted:
        if len(word) > MAX_WORD:
            raise InputError(f"a word of over {MAX_WORD} letters cannot go into a dictionary")
        if not _words(word) or len(word.splitlines()) > 1:
            raise InputError(f"{word!r} is not a word, so it cannot go into a dictionary")
    with changing(path):
        old = decode(_read(path, MAX_BYTES), path, "replace") if path.exists() else ""
        style, _ = parse_dictionary(old, str(path))
        banned = _keys([*style.forbidden, *style.preferred])
        seen = banned | _keys(style.accepted)
        new = []
        for word in wanted:
            if not seen >= (keys := _keys(_words(word))):
                seen |= keys
                new.append(word)
        if new:
            data = as_lines(new, after=old).encode()
            _require_room(path, MAX_BYTES - len(data))
            append(path, data)
    if refused := [word for word in wanted if banned & _keys(_words(word))]:
        raise InputError(f"{path} has a rule against {', '.join(refused)}; remove that line to accept the word")


def _read(path: Path, room: int) -> bytes:
    require_ordinary(path)
    _require_room(path, room)
    return read_bytes(path, room)


def _require_room(path: Path, room: int) -> None:
    with naming(path):
        if (path.stat().st_size if path.exists() else 0) > room:
            raise InputError(
                f"{path}: too large: the limit for a document's dictionaries together is {MAX_BYTES:,} bytes"
            )


def _told(lines: Sequence[tuple[int, str]], name: str, others: str) -> list[str]:
    """What is said of the first few lines, and then of all the `others`."""
    told = [f"{name}:{number}: {said}" for number, said in sorted(lines)[:MAX_PROBLEMS]]
    return told + [f"{name}: {len(lines) - MAX_PROBLEMS} more lines {others}"] * (len(lines) > MAX_PROBLEMS)


def _overlay(earlier: HouseStyle, later: HouseStyle) -> HouseStyle:
    accepted = _without(earlier.accepted, _keys([*later.forbidden, *later.preferred])) | later.accepted
    both = replace(later, accepted=accepted, notices=earlier.notices + later.notices)
    if not (earlier.forbidden or earlier.preferred):
        return both
    decided = _keys([*later.accepted, *later.forbidden, *later.preferred, *later.preferred.values()])
    undecided = _without(earlier.preferred, decided)
    kept = {word: spelling for word, spelling in earlier.preferred.items() if word in undecided}
    return replace(
        both,
        forbidden=_without(earlier.forbidden, decided) | later.forbidden,
        preferred={**kept, **later.preferred},
        places={**earlier.places, **later.places},
    )


def _parts(left: str, right: str) -> tuple[str, str] | None:
    """The sides of a rule for an ending or for letters, each with the hyphens that the left one has."""
    old, new = (side.strip("".join(_HYPHENS)) for side in (left, right))
    # Part of a word may begin or end with a glottal stop.
    if left.startswith(_HYPHENS) and all(part and WORD.fullmatch(f"a{part}a") for part in (old, new)):
        last = HYPHEN * left.endswith(_HYPHENS)
        return f"{HYPHEN}{old}{last}", f"{HYPHEN}{new}{last}"
    return None


def _is_for_word(left: str, right: str) -> bool:
    return kind_of(left, right) == Kind.WORD


def _is_plain(entry: str) -> bool:
    return bool(_BETWEEN_WORDS.fullmatch(WORD.sub("", entry)))


def _words(entry: str) -> list[str]:
    """The words as the checker will meet them: ’ųų is ųų, and Ho-Chunk is two."""
    return WORD.findall(entry) if _is_plain(entry) else []


def _keys(words: Iterable[str]) -> set[str]:
    return set(_SPELLING.keys(list(words)))


def _without(words: Iterable[str], keys: set[str]) -> frozenset[str]:
    if not keys:
        return frozenset(words)
    listed = list(words)
    return frozenset(word for word, key in zip(listed, _SPELLING.keys(listed), strict=True) if key not in keys)
