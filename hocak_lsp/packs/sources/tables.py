"""CSV and TSV files. The columns tell what a row is: a correction, an entry, a sentence, or several of these."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources import cldf, languages, restriction
from hocak_lsp.packs.sources.cells import NUMBER, SEPARATORS, Row, parse_counts, split_rows
from hocak_lsp.packs.sources.columns import Layout, Role, find_header, find_layout, mostly
from hocak_lsp.packs.sources.entries import DOUBTFUL, Article, Sense, add_article
from hocak_lsp.packs.sources.interlinear import align_glosses
from hocak_lsp.packs.sources.reading import NotASourceError, Reading
from hocak_lsp.packs.sources.records import Entry

_SAMPLE_ROWS = 200
_TOTAL = ("total", "totals", "grand total", "sum")
_CONTENT = Role.WORD, Role.MEANING, Role.GLOSS, Role.COGNATE_SET, Role.SENTENCE, Role.SEGMENTED, Role.FORMS, Role.COUNT
SENTENCE_END = re.compile(r"""[.!?…]["”’')]*$""")

Record = dict[Role, list[str]]
"""A row's filled cells, under every role that the table has."""


def sample(text: str, separator: str) -> list[Row]:
    return list(islice(split_rows(text, separator), _SAMPLE_ROWS))


def find_separator(text: str) -> str:
    """The separator that brings out the most column names or, without any, that parts the most rows."""

    def merit(separator: str) -> tuple[int, int]:
        rows = sample(text, separator)
        header = find_header(rows)
        return len(header.columns) if header else 0, sum(len(row.cells) > 1 for row in rows)

    return max(SEPARATORS, key=merit)


def read_table(reading: Reading, text: str, separator: str) -> None:
    top = sample(text, separator)
    layout = find_layout(top)
    if top and cldf.is_side_table(reading.path, top[0].cells):
        raise NotASourceError("of a CLDF dataset's tables, only forms.csv, entries.csv and examples.csv have its words")
    if layout is None:
        raise NotASourceError("no column of words; head one 'word', or 'sentence' if it holds running text")
    header, start = top[layout.start - 1].cells if layout.width else [], layout.start
    if layout.guessed and any(row.filled > 1 for row in top):
        layout = _choose_column(reading, layout, header)

    def every_row() -> Iterable[Row]:
        # Joined files repeat the header.
        return (row for row in islice(split_rows(text, separator), start, None) if row.cells != header)

    is_wanted = _choose_rows(reading, layout, every_row)

    def rows() -> Iterable[Row]:
        return filter(is_wanted, every_row())

    roles = layout.columns
    # With a column of unknown content beside it, "Word" may head the English.
    is_known = len(roles.get(Role.WORD, ())) == 1 and sum(map(len, roles.values())) == layout.width
    reading.source.is_lexicon = is_known and not layout.guessed and roles.keys().isdisjoint((Role.MEANING, Role.GLOSS))
    linked = cldf.Meanings(reading.path, header)
    counts = _counts(reading, layout, top[start:], rows())
    last_count = max(counts, default=0)
    content = {column for role in _CONTENT for column in layout.columns.get(role, ())}
    names = dict(enumerate(header))
    # A comparative dictionary may give the class of the whole cognate set, which is only a hint at a word's own.
    hinted = any("cognate" in names.get(c, "").lower() for c in layout.columns.get(Role.PART_OF_SPEECH, ()))
    for row in rows():
        is_total = row.line == last_count and row.cells[0].lower() in _TOTAL
        if not is_total:
            remarks = ((names.get(c, ""), cell) for c, cell in enumerate(row.cells) if c not in content)
            withheld = any(restriction.in_field(*remark) for remark in remarks)
            record = _record(reading, layout, row, separator)
            if not _first(record, Role.MEANING, Role.GLOSS) and (meaning := linked.of(row.cells)):
                record[Role.MEANING] = [meaning]
            if hinted:
                record[Role.PART_OF_SPEECH] = [f"{cell}?" for cell in record[Role.PART_OF_SPEECH]]
            _add_record(reading, record, counts.get(row.line, 0), withheld)


def _choose_column(reading: Reading, layout: Layout, header: list[str]) -> Layout:
    """Where no column is headed as the words: that of the language which is wanted, or else the first."""
    columns = {header[c]: c for c in (*layout.columns[Role.WORD], *layout.rivals) if header and header[c]}
    wanted = reading.language.among(dict.fromkeys(columns, ()))
    if layout.rivals and columns and reading.language.named and not wanted:
        raise NotASourceError(f"no column is headed {', '.join(reading.language.named)}, only: {', '.join(columns)}")
    column = columns[wanted[0]] if wanted else layout.columns[Role.WORD][0]
    rest = ", ".join(name for name, other in columns.items() if other != column)
    unread = f", and not {rest} ({languages.OPTION} chooses)" if rest else ""
    reading.note(f"no column is headed 'word', so column {column + 1} is read as the words{unread}")
    return layout._replace(columns=layout.columns | {Role.WORD: [column]})


def _choose_rows(reading: Reading, layout: Layout, rows: Callable[[], Iterable[Row]]) -> Callable[[Row], bool]:
    """Whether a row is in the language that is wanted. A column that is mostly empty only says whence loans come."""
    columns = layout.columns.get(Role.LANGUAGE, [])
    cells = [[row.cell(column) for column in columns] for row in rows()] if columns else []
    if not (filled := [n for n in range(len(columns)) if mostly(bool, [own[n] for own in cells])]):
        return lambda _: True
    first, known = filled[0], cldf.language_names(reading.path)
    counts = Counter(own[first] for own in cells if own[first])
    names = {own[first]: [*known.get(own[first], ()), *own[first + 1 :]] for own in cells if own[first]}
    wanted, there = reading.language.among(names), languages.listing(counts, names)
    if len({name.casefold() for name in counts}) == 1 and (wanted or not reading.language.named):
        return lambda _: True
    if not wanted and reading.language.named:
        raise NotASourceError(f"no row is in {', '.join(reading.language.named)}, only in: {there}")
    if not wanted:
        raise InputError(
            f"{reading.path}: it has {len(counts):,} languages: {there}. Which is {reading.language.name or 'wanted'}? "
            f"Choose with {languages.OPTION} ID, and give that again for each further one to read"
        )
    read = sum(counts[each] for each in wanted)
    reading.note(f"reading {', '.join(wanted)}: {read:,} of {len(cells):,} rows, in {len(counts):,} languages")
    return lambda row: row.cell(columns[first]) in wanted


def _counts(reading: Reading, layout: Layout, top: list[Row], rows: Iterable[Row]) -> dict[int, float]:
    """The count on each line. A column of frequencies in words (common, rare) gives none."""
    if Role.COUNT not in layout.columns:
        return {}
    column = layout.columns[Role.COUNT][0]
    if not any(NUMBER.search(row.cell(column)) for row in top):
        return {}
    cells = {row.line: row.cell(column) for row in rows}
    for line, cell in cells.items():
        if cell and not NUMBER.fullmatch(cell):
            raise reading.error(line, f"the count in column {column + 1} is not a number of 0 or more: {cell[:40]}")
    return dict(zip(cells, parse_counts(list(cells.values())), strict=True))


def _record(reading: Reading, layout: Layout, row: Row, separator: str) -> Record:
    if layout.width and any(row.cells[layout.width :]):
        last = layout.width - 1
        if not any(last in layout.columns.get(role, ()) for role in (Role.MEANING, Role.GLOSS, Role.OTHER)):
            message = f"{len(row.cells)} cells under a header of {layout.width}; quote a cell that holds {separator!r}"
            raise reading.error(row.line, message)
        # Typed by hand: hinųk,woman, lady.
        row = Row(row.line, [*row.cells[:last], ", ".join(filter(None, row.cells[last:]))])
    return {role: [cell for c in columns if (cell := row.cell(c))] for role, columns in layout.columns.items()}


def _add_record(reading: Reading, record: Record, count: float, withheld: bool) -> None:
    article = Article(
        _first(record, Role.WORD),
        senses=[Sense(_first(record, Role.PART_OF_SPEECH), _first(record, Role.MEANING, Role.GLOSS))],
        variants=record.get(Role.VARIANT, []),
        forms=record.get(Role.FORMS, []),
        labels=_labels(record),
        related_meanings=_all(record, Role.MEANING, Role.GLOSS, Role.COGNATE_SET),
        cognates=_first(record, Role.COGNATE_SET),
        count=count,
        withheld=withheld,
    )
    sentences = record.get(Role.SENTENCE, [])
    if Role.CORRECT in record:
        _add_correction(reading, record, article.restricted)
        return
    if _is_running_text(record):
        sentences = [article.headword]
    elif article.headword:
        add_article(reading, article)
        for written in record.get(Role.WRITTEN, ()):
            reading.add_correction(written, article.headword)
    if _ticked(record, Role.FLAG) or DOUBTFUL.search(" ".join(article.labels)) or article.restricted:
        return
    segmented, gloss = _first(record, Role.SEGMENTED), _first(record, Role.GLOSS)
    for sentence in sentences:
        reading.add_example(sentence, segmented, gloss)
    if record.keys().isdisjoint((Role.WORD, Role.SENTENCE)) and not segmented.startswith("*"):
        reading.source.glossed += align_glosses(segmented, gloss)


def _is_running_text(record: Record) -> bool:
    """Whether the cell under a name such as Hoocąk is a sentence, and not a headword."""
    if Role.WORD not in record or Role.SENTENCE in record or Role.PART_OF_SPEECH in record:
        return False
    word = _first(record, Role.WORD)
    return record.keys() >= {Role.SEGMENTED, Role.GLOSS} or bool(" " in word and SENTENCE_END.search(word))


def _add_correction(reading: Reading, record: Record, restricted: bool) -> None:
    written, correct = _first(record, Role.WRITTEN, Role.VARIANT, Role.WORD), _first(record, Role.CORRECT)
    if written and correct and not reading.add_correction(written, correct):
        return
    if Role.CONVERTED in record and correct:
        reading.source.entries.append(Entry(correct, restricted=restricted))


def _labels(record: Record) -> list[str]:
    ticked = [role.name for role in (Role.SENSITIVE, Role.DOUBTFUL) if _ticked(record, role)]
    return _all(record, Role.FLAG, Role.LABEL) + ticked


def _ticked(record: Record, role: Role) -> bool:
    return role in record and any(cell.lower() not in restriction.NO for cell in record[role])


def _all(record: Record, *roles: Role) -> list[str]:
    return [cell for role in roles for cell in record.get(role, ())]


def _first(record: Record, *roles: Role) -> str:
    return next(iter(_all(record, *roles)), "")
