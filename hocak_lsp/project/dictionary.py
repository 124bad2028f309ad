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
from hocak_lsp.text.tokens import APOSTROPHES, split_lines

DICTIONARY_FILE = "hocak-words.txt"
MAX_PROBLEMS = 5
MAX_BYTES = 10_000_000
"""Of all the dictionaries of one document: some 800,000 words. Suggesting them takes a hundred times the memory."""
MAX_WORD = 200

_ARROW = re.compile(r"→|[-=]>")
# Any other sign may mean something that we do not know, as in *eja or eja = eeja, and must not get eja accepted.
_BETWEEN_WORDS = re.compile(rf"[\s\d.,;\"“”\ufeff‐–{APOSTROPHES}-]*")
_HYPHENS = tuple("-‐‑–")
_USUAL = Orthography()
"""For where no pack is at hand."""


class _Rule(NamedTuple):
    line: int
    left: str
    right: str

    @property
    def is_for_word(self) -> bool:
        return kind_of(self.left, self.right) == Kind.WORD


class _Entries:
    """Finds words as the checker will, by a pack's letters."""

    def __init__(self, orthography: Orthography) -> None:
        self.pattern, self._word = orthography.pattern, orthography.word
        # Whether a line can be used must not depend on the pack's notations, or on the spelling system.
        self._plain = Orthography(letters=orthography.letters)
        self.key = self._plain.key

    def is_plain(self, entry: str) -> bool:
        return bool(_BETWEEN_WORDS.fullmatch(self.pattern.sub("", entry)))

    def words(self, entry: str) -> list[str]:
        """’ųų is ųų, and Ho-Chunk is two."""
        if self.pattern.fullmatch(entry):
            return [entry]
        return self._word.findall(entry) if self.is_plain(entry) else []

    def parts(self, left: str, right: str) -> tuple[str, str] | None:
        """The sides of a rule for an ending or for letters, each with the hyphens that the left one has."""
        old, new = (side.strip("".join(_HYPHENS)) for side in (left, right))
        # Part of a word may begin or end with a glottal stop.
        if left.startswith(_HYPHENS) and all(part and self.pattern.fullmatch(f"a{part}a") for part in (old, new)):
            last = HYPHEN * left.endswith(_HYPHENS)
            return f"{HYPHEN}{old}{last}", f"{HYPHEN}{new}{last}"
        return None

    def keys(self, words: Iterable[str]) -> set[str]:
        return set(self._plain.keys(list(words)))

    def without(self, words: Iterable[str], others: Iterable[str]) -> frozenset[str]:
        """Less any that has the key of one of the others."""
        if not (keys := self.keys(others)):
            return frozenset(words)
        listed = list(words)
        return frozenset(word for word, key in zip(listed, self._plain.keys(listed), strict=True) if key not in keys)


def user_dictionary() -> Path:
    return user_folder() / DICTIONARY_FILE


def read_dictionaries(paths: Sequence[Path], orthography: Orthography = _USUAL) -> tuple[HouseStyle, list[str]]:
    """What the files say together, and their problems. Where they disagree about a word, the later file decides."""
    style, problems, room = HouseStyle(), [], MAX_BYTES
    for path in paths:
        try:
            data = _read(path, room)
            later, faults = parse_dictionary(decode(data, path, "replace"), legible(path), orthography)
        except InputError as error:
            problems.append(str(error))
        else:
            style, room = _overlay(style, later, _Entries(orthography)), room - len(data)
            problems += faults
    return style, problems


def parse_dictionary(text: str, name: str, orthography: Orthography = _USUAL) -> tuple[HouseStyle, list[str]]:
    """A line that cannot be used is named in a problem, and the others still count."""
    entries = _Entries(orthography)
    accepted: list[str] = []
    forbidden: list[str] = []
    preferences: list[_Rule] = []
    faults: list[tuple[int, str]] = []
    idle: list[tuple[int, str]] = []
    for number, line in enumerate(split_lines(text), 1):
        if len(line) <= MAX_WORD and entries.pattern.fullmatch(line):
            accepted.append(line)
        elif entry := line.partition("#")[0].strip():
            left, *right = (side.strip() for side in _ARROW.split(entry, maxsplit=1))
            words = entries.words(left.removeprefix("!"))
            if "\ufffd" in entry:
                faults.append((number, "not UTF-8 text; save the file as UTF-8"))
            elif len(entry) > MAX_WORD and max(map(len, entries.pattern.findall(entry)), default=0) > MAX_WORD:
                faults.append((number, f"a word of over {MAX_WORD} letters"))
            elif right and (parts := entries.parts(left, right[0])):
                preferences.append(_Rule(number, *parts))
            elif right and len(words) == 1 and entries.words(right[0]):
                if left.endswith(_HYPHENS) and right[0].endswith(_HYPHENS):
                    idle.append((number, f"{entry} has no effect: a rule cannot name a prefix"))
                else:
                    preferences.append(_Rule(number, words[0], right[0]))
            elif not right and left.startswith("!") and len(words) == 1:
                forbidden += words
                if left[1:].startswith(_HYPHENS):
                    idle.append((number, f"{entry} has no effect on an ending: name the spelling to use, after a →"))
            elif not right and not left.startswith("!") and entries.is_plain(left):
                accepted += words
            else:
                faults.append((number, "expected a word, !word or word → spelling"))

    banned = entries.keys([*forbidden, *(rule.left for rule in preferences if rule.is_for_word)])
    rules: dict[str, _Rule] = {}
    for rule in preferences:
        spelled = entries.words(rule.right) if rule.is_for_word else []
        if not banned.isdisjoint(entries.keys(spelled)):
            faults.append((rule.line, f"{rule.right} cannot be preferred, since this dictionary flags it too"))
            continue
        old = rules.get(key := entries.key(rule.left))
        if old and entries.key(old.right) != entries.key(rule.right):
            idle.append((old.line, f"{old.left} → {old.right} has no effect: line {rule.line} overrules it"))
        rules[key] = rule
        accepted += spelled

    preferred = {rule.left: rule.right for rule in rules.values()}
    places = {rule.left: f"{name}:{rule.line}" for rule in rules.values()}
    accepts, notices = entries.without(accepted, [*forbidden, *preferred]), _told(idle, name, "have no effect")
    style = HouseStyle(accepts, frozenset(forbidden), preferred, places, tuple(notices))
    return style, _told(faults, name, "cannot be used")


def add_words(path: Path, words: Iterable[str], orthography: Orthography = _USUAL) -> None:
    """Appends the words that the file lacks, making it if need be. They are on the disk when this returns.

    A word that the file itself flags is not added, so that a click cannot undo a teacher's rule: the rest are
    added, and then an InputError names it.
    """
    wanted, entries = [composed(word.strip()) for word in words], _Entries(orthography)
    for word in wanted:
        if len(word) > MAX_WORD:
            raise InputError(f"a word of over {MAX_WORD} letters cannot go into a dictionary")
        if not entries.words(word) or len(word.splitlines()) > 1:
            raise InputError(f"{word!r} is not a word, so it cannot go into a dictionary")
    with changing(path):
        old = decode(_read(path, MAX_BYTES), path, "replace") if path.exists() else ""
        style, _ = parse_dictionary(old, str(path), orthography)
        banned = entries.keys([*style.forbidden, *style.preferred])
        seen = banned | entries.keys(style.accepted)
        new = []
        for word in wanted:
            if not seen >= (keys := entries.keys(entries.words(word))):
                seen |= keys
                new.append(word)
        if new:
            data = as_lines(new, after=old).encode()
            _require_room(path, MAX_BYTES - len(data))
            append(path, data)
    if refused := [word for word in wanted if banned & entries.keys(entries.words(word))]:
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


def _overlay(earlier: HouseStyle, later: HouseStyle, entries: _Entries) -> HouseStyle:
    accepted = entries.without(earlier.accepted, [*later.forbidden, *later.preferred]) | later.accepted
    both = replace(later, accepted=accepted, notices=earlier.notices + later.notices)
    if not (earlier.forbidden or earlier.preferred):
        return both
    decided = [*later.accepted, *later.forbidden, *later.preferred, *later.preferred.values()]
    undecided = entries.without(earlier.preferred, decided)
    kept = {word: spelling for word, spelling in earlier.preferred.items() if word in undecided}
    return replace(
        both,
        forbidden=entries.without(earlier.forbidden, decided) | later.forbidden,
        preferred={**kept, **later.preferred},
        places={**earlier.places, **later.places},
    )
