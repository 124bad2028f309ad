"""The tables of a pack that a linguist writes: language.toml, confusions, variants, morphology and spelling systems."""

import dataclasses
import json
import re
import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from hocak_lsp.errors import InputError
from hocak_lsp.files import read_text
from hocak_lsp.model.errors.confusions import Confusion
from hocak_lsp.model.errors.rewrites import LONGEST_SIDE
from hocak_lsp.model.language import Language
from hocak_lsp.model.morphology.grammar import Grammar
from hocak_lsp.model.prior.variants import Variant
from hocak_lsp.packs.layout import BUNDLED, FORMAT, LANGUAGE, LARGEST_TABLE, PATTERNS, NewerFormatError, matching
from hocak_lsp.text.orthography import APOSTROPHE, unmarked
from hocak_lsp.text.tables import parse_number, parse_table
from hocak_lsp.text.tokens import APOSTROPHES

MOST_LETTERS = 120
_LETTERS = "alphabet", "long", "unheard", "initial", "final"
_SHAPES: dict[type, str] = {str: "text in quotes", list: "a list of texts", dict: "a table of texts"}
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""What breaks a line, reorders it, or cannot stand in XML."""


def require_plain(text: str, what: str) -> None:
    if found := CONTROL.search(text):
        raise InputError(f"{what} has a control character (U+{ord(found[0]):04X}); take it out")


def read_tables(folder: Path, *patterns: str) -> dict[str, str]:
    """The text of each file that matches, by its name within the folder."""
    return {name: read_text(path, LARGEST_TABLE) for name, path in matching(folder, *patterns).items()}


def within(folder: str, tables: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(f"{folder}/"): text for name, text in tables.items() if name.startswith(f"{folder}/")}


class Facts:
    def __init__(self, tables: Mapping[str, str], folder: Path | None = None) -> None:
        self.tables, self.folder = tables, folder
        self.language = _language(tables[LANGUAGE])

    @classmethod
    def read(cls, folder: Path) -> "Facts":
        if not (folder / LANGUAGE).is_file():
            raise InputError(f"{folder}: neither a pack nor a language's tables: it has no {LANGUAGE}")
        return cls(read_tables(folder, *PATTERNS), folder)

    @classmethod
    def start(cls, code: str, name: str) -> "Facts":
        if not code:
            raise InputError("a language needs a code, as in fr:French")
        return cls({LANGUAGE: f"{_assignment('code', code)}\n{_assignment('name', name)}\n"})

    def stated(self, key: str) -> str | None:
        """The text of a key of language.toml as it was typed, or None if the key is not there."""
        value: str | None = tomllib.loads(self.tables[LANGUAGE]).get(key)
        return value

    def setting(self, key: str, value: str) -> "Facts":
        """With one key of language.toml set, and the rest of its text as it is."""
        line, text = _assignment(key, value), self.tables[LANGUAGE]
        old = rf"""^[ \t]*{key}[ \t]*=[ \t]*(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
        text, found = re.subn(old, lambda _: line, text, count=1, flags=re.MULTILINE)
        return Facts({**self.tables, LANGUAGE: text if found else f"{line}\n{text}"}, self.folder)

    def rows(self, name: str, columns: tuple[str, ...]) -> list[list[str]]:
        """A table's rows, with its letters as in keys. A table that is not there has none."""
        if name not in self.tables:
            return []
        return [self.language.orthography.keys(row) for row in parse_table(self.tables[name], columns, name)]

    @cached_property
    def confusions(self) -> list[Confusion]:
        return [self._confusion("confusions.tsv", *row) for row in self.rows("confusions.tsv", Confusion._fields)]

    def _confusion(self, name: str, *cells: str) -> Confusion:
        meant, typed, cost, before = self.language.orthography.keys(cells)
        if meant == typed or max(len(meant), len(typed)) > LONGEST_SIDE:
            raise InputError(
                f"{name}: '{meant}' typed as '{typed}': the sides must differ, and have at most {LONGEST_SIDE} letters"
            )
        if strangers := set(meant) - set(self.language.alphabet or meant):
            raise InputError(f"{name}: '{min(strangers)}' is meant, but it is not in the alphabet of {LANGUAGE}")
        return Confusion(meant, typed, parse_number(cost, name), before)

    @cached_property
    def variants(self) -> list[Variant]:
        variants = [Variant(*row) for row in self.rows("variants.tsv", Variant._fields)]
        if not all(usual.strip("^$") and variant.strip("^$") for usual, variant, _ in variants):
            raise InputError("variants.tsv: each row needs two spellings")
        return variants

    @cached_property
    def systems(self) -> dict[str, tuple[list[tuple[str, str]], list[Confusion]]]:
        """By name, each system's rules and confusions."""
        systems = {}
        for name, text in within("systems", self.tables).items():
            rows = parse_table(text, ("written", "modern", "cost", "before"), name)
            rules = [(written.replace("␣", " "), modern) for written, modern, cost, _ in rows if written and not cost]
            confusions = [self._confusion(name, modern, written, *rest) for written, modern, *rest in rows if rest[0]]
            systems[name.removesuffix(".tsv")] = rules, confusions
        return systems

    @cached_property
    def grammar(self) -> Grammar | None:
        own = self.language.apostrophe
        tables = {name: text.replace(APOSTROPHE, own) for name, text in within("morphology", self.tables).items()}
        return Grammar.parse(tables) if tables else None


def _assignment(key: str, value: str) -> str:
    """A line of TOML, whose strings are JSON's as long as they have no control character."""
    require_plain(value, f"the language's {key}")
    text = json.dumps(value, ensure_ascii=False)
    # A mark with no letter under it would be drawn on the quotation mark.
    return f"{key} = " + re.sub('(?<=^")[\u0300-\u036f]+', lambda marks: json.dumps(marks[0])[1:-1], text)


def _language(text: str) -> Language:
    try:
        given = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{LANGUAGE}: {error}") from error
    # It tells a newer pack that has no pack.bin.
    if isinstance(given.get("format"), int) and (number := given.pop("format")) > FORMAT:
        raise NewerFormatError(LANGUAGE, number)
    defaults = dataclasses.asdict(Language("", "", sound_alike=[]))
    for key, value in {"code": None, "name": None, **given}.items():
        if key not in defaults:
            raise InputError(f"{LANGUAGE}: unknown key '{key}'; the keys are {', '.join(defaults)}")
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
        if type(value) is not type(defaults[key]) or not all(isinstance(part, str) for part in parts):
            shape = _SHAPES[type(defaults[key])]
            raise InputError(f"{LANGUAGE}: '{key}' must be {shape}")
        require_plain("".join((*parts, *(value if isinstance(value, dict) else ()))), f"{LANGUAGE}: '{key}'")
    stated = Language(**given)
    if len(stated.apostrophe) != 1 or stated.apostrophe not in APOSTROPHES:
        raise InputError(f"{LANGUAGE}: 'apostrophe' must be one of {' '.join(APOSTROPHES)}")
    if not set(stated.distinct) <= set(APOSTROPHES) - {stated.apostrophe}:
        raise InputError(f"{LANGUAGE}: 'distinct' may only have other shapes of the apostrophe, such as ʔ")
    key_of = stated.orthography.key
    letters: dict[str, Any] = {key: "".join(dict.fromkeys(key_of(given.get(key, "")))) for key in _LETTERS}
    for key in ("initial", "final"):
        if strangers := set(letters[key]) - {*(letters["alphabet"] or letters[key]), stated.apostrophe, " "}:
            raise InputError(f"{LANGUAGE}: '{key}' has {min(strangers)}, which is not in the alphabet")
    rows = parse_table(read_text(BUNDLED / "signs.tsv"), ("letters", "name"), "signs.tsv")
    names = {sign: name for signs, name in rows for sign in signs if sign in letters["unheard"]}
    letters["names"] = names | {key_of(sign) if sign in APOSTROPHES else sign: x for sign, x in stated.names.items()}
    if len(letters["alphabet"]) > MOST_LETTERS:
        raise InputError(f"{LANGUAGE}: the alphabet has more than the {MOST_LETTERS} letters that a pack can have")
    # A mark that Unicode cannot join to its letter (the accent of ą́) is a letter to the model, and as easily left out.
    letters["unheard"] += "".join(x for x in letters["alphabet"] if not unmarked(x) and x not in letters["unheard"])
    usual = {"keyboard": _usual("keyboard.tsv", "keys")}
    if "sound_alike" not in given:
        usual["similar"] = _usual("similar-letters.tsv", "letters")
    return Language(**{**usual, **given, **letters})


def _usual(table: str, column: str) -> list[str]:
    """What holds for any language that does not say otherwise."""
    return [cell for (cell,) in parse_table(read_text(BUNDLED / table), (column,), table)]
