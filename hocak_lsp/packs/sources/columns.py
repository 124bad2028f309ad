"""What each column of a table holds: by the names in its header or, failing that, by the look of its cells."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.cells import NUMBER, Row
from hocak_lsp.text.orthography import decomposed
from hocak_lsp.text.tokens import WORD


class Role(Enum):
    WORD = auto()
    PART_OF_SPEECH = auto()
    MEANING = auto()
    GLOSS = auto()
    COGNATE_SET = auto()
    FORMS = auto()
    VARIANT = auto()
    COUNT = auto()
    FLAG = auto()
    LABEL = auto()
    SENSITIVE = auto()
    DOUBTFUL = auto()
    SENTENCE = auto()
    SEGMENTED = auto()
    WRITTEN = auto()
    CONVERTED = auto()
    CORRECT = auto()
    LANGUAGE = auto()
    OTHER = auto()


_NAMES = {
    Role.WORD: "word, headword, lexeme, lexeme form, citation form, lemma, word form, lx, hoocak, hocak, ho-chunk, "
    "hocank, winnebago, vernacular, form, term, entry, spelling, vocabulary, phrase",
    Role.PART_OF_SPEECH: "pos, ps, part of speech, parts of speech, word class, word type, grammatical category, "
    "grammatical info",
    Role.MEANING: "english, meaning, definition, translation, sense, ge, de",
    Role.GLOSS: "gloss, glosses",
    Role.COGNATE_SET: "cognate set, concept",
    Role.FORMS: "forms, inflected form, inflection, paradigm, plural",
    Role.VARIANT: "variant",
    Role.COUNT: "count, frequency, frequencies, freq, occurrence",
    Role.FLAG: "flag",
    Role.LABEL: "status, usage, register, label, tag, domain, semantic domain, category",
    Role.SENSITIVE: "sensitive, taboo, vulgar",
    Role.DOUBTFUL: "doubtful, uncertain, bound",
    Role.SENTENCE: "sentence, surface, text, primary text, example, transcription, utterance",
    Role.SEGMENTED: "segmented, segmentation, morphemes, analyzed word",
    Role.WRITTEN: "written, older, old, typed, wrong, incorrect, misspelling, misspelled, error",
    Role.CONVERTED: "converted",
    Role.CORRECT: "correct, corrected, correction, modern, standard, meant",
    Role.LANGUAGE: "language, language id, language name, language code, lang, doculect, iso, iso code, "
    "iso 639-3, iso639p3code, glottocode",
    Role.OTHER: "id, no, number, line, note, comment, source, speaker, date, page, audio, ipa, pronunciation, "
    "alternatives",
}
# In a name of several words, the first of these roles that any word has wins: "English word", "Word count".
_QUALIFIERS = (Role.OTHER, Role.MEANING, Role.GLOSS, Role.PART_OF_SPEECH, Role.COUNT, Role.SENTENCE, Role.WRITTEN)
_PART_OF_SPEECH = re.compile(
    r"(?:n|noun|v[ti]?|verb|adj|adjective|adv|adverb|pro|pron|pronoun|num|numeral|part|particle|conj|conjunction"
    r"|interj|interjection|prep|preposition|postposition|dem|det|prefix|suffix|enclitic)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"@|(?<![a-zà-ʯ\u0300-\u036f\d])\d\d|\d{3}|0\d")
"""Two digits after a small letter may be a tone."""
_ASIDE = {Role.OTHER, Role.LANGUAGE}
_TITLE_ROWS = 20


def _words(name: str) -> list[str]:
    bare = re.sub(r"[\u0300-\u036f-]", "", decomposed(name.casefold()))
    return re.findall(r"[^\W_]+", bare)


_ROLES = {"".join(_words(name)): role for role, names in _NAMES.items() for name in names.split(",")}


class Layout(NamedTuple):
    columns: dict[Role, list[int]]
    start: int
    """The index of the first row of data."""
    width: int = 0
    """The number of cells in the header; 0 if there is none."""
    guessed: bool = False
    """No header named the column of words."""
    rivals: Sequence[int] = ()
    """Further columns that could have been taken for it, as in a table with one for each language."""


def find_header(rows: Sequence[Row]) -> Layout | None:
    """The first row that is made of column names. A list may itself hold Hoocąk or "word", so one name is not enough
    unless only titles come before it, and two words of one role (Hoocąk, Ho-Chunk) are an entry."""
    top = rows[:_TITLE_ROWS]
    widest = max((row.filled for row in top), default=0)
    under_titles = True
    for index, row in enumerate(top):
        columns: dict[Role, list[int]] = {}
        for column, name in enumerate(row.cells):
            if role := _role(name, loosely=under_titles and row.filled > 1):
                columns.setdefault(role, []).append(column)
        named = sum(map(len, columns.values()))
        alone = named == 1 and under_titles and row.filled == widest and not columns.keys() & _ASIDE
        # Further down, "language" is what some word means.
        several = len(columns) > 1 + (Role.LANGUAGE in columns and not under_titles)
        if (several or alone) and not any(map(NUMBER.fullmatch, row.cells)):
            return Layout(columns, index + 1, len(row.cells))
        before_gap = index + 1 < len(top) and top[index + 1].line > row.line + 1
        under_titles &= row.filled < widest or _is_title(row) or (before_gap and index == 0)
    return None


def find_layout(rows: Sequence[Row]) -> Layout | None:
    """The layout of a table that starts with these rows, or None if it has no column to learn from."""
    header = find_header(rows)
    if header is None:
        return _guess_layout(rows)
    # Segmented words with their glosses, and no column of sentences, give meanings alone.
    glosses_only = header.columns.keys() - {Role.FLAG} == {Role.SEGMENTED, Role.GLOSS}
    if header.columns.keys() & {Role.WORD, Role.SENTENCE, Role.CORRECT} or (
        glosses_only and header.width == len(header.columns)
    ):
        return header
    if not header.columns.keys() & {Role.MEANING, Role.GLOSS, Role.COGNATE_SET, Role.PART_OF_SPEECH, Role.COUNT}:
        return None
    # The words are under a name that we cannot know, such as that of the language.
    named = {column for columns in header.columns.values() for column in columns}
    found = [c for c in range(header.width) if c not in named and _holds_words(_cells(rows[header.start :], c))]
    columns = header.columns | {Role.WORD: found[:1]}
    return header._replace(columns=columns, guessed=True, rivals=found[1:]) if found else None


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 5 * sum(bool(test(cell)) for cell in cells) >= 4 * len(cells) > 0


def _role(name: str, loosely: bool) -> Role | None:
    words = _words(name)
    if role := _named("".join(words)):
        return role
    # Meta_Language_ID is that of a translation, and Language_Notes are notes.
    roles = [None if (role := _named(word)) is Role.LANGUAGE else role for word in words]
    if not loosely or not roles or not (all(roles) or (roles[0] and re.search(r"[_(/]", name))):
        return None
    return next((role for role in (*_QUALIFIERS, Role.CORRECT) if role in roles), roles[0])


def _named(key: str) -> Role | None:
    return _ROLES.get(key) or _ROLES.get(key.removesuffix("s"))


def _is_title(row: Row) -> bool:
    return row.filled == 1 and " " in "".join(row.cells)


def _guess_layout(rows: Sequence[Row]) -> Layout | None:
    """The first column of words holds the words; parts of speech, meanings and counts may follow it."""
    wide = 2 * sum(row.filled > 1 for row in rows) >= len(rows)
    start = next((index for index, row in enumerate(rows) if not (wide and _is_title(row))), 0)
    columns: dict[Role, list[int]] = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        cells = _cells(rows[start:], column)
        if Role.WORD not in columns:
            if _holds_words(cells):
                columns[Role.WORD] = [column]
            elif mostly(WORD.fullmatch, cells) and len(set(cells)) > len(cells) / 2:
                return None  # an alphabet
        elif mostly(NUMBER.fullmatch, cells):
            columns.setdefault(Role.COUNT, [column])
        elif mostly(_PART_OF_SPEECH.match, cells):
            columns.setdefault(Role.PART_OF_SPEECH, [column])
        elif 2 * len(cells) <= len(rows) and mostly(restriction.in_note, cells):
            columns.setdefault(Role.LABEL, [column])
        elif cells:
            columns.setdefault(Role.MEANING, [column])
    return Layout(columns, start, guessed=True) if columns else None


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _holds_words(cells: Sequence[str]) -> bool:
    """Not numbers or codes, not the few names of speakers or lessons, and not the letters of an alphabet."""
    return (
        mostly(lambda cell: WORD.search(cell) and not _CODE.search(cell), cells)
        and len(set(cells)) > len(cells) / 2
        and not mostly(lambda cell: len("".join(_words(cell))) <= 2, cells)
    )
