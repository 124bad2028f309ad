"""The tables of a pack that `build` measures, under measured/. With the hand-written ones, they compile to pack.bin."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.model.errors.confusions import Adjustment, Reviewed
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.model.prior.lexicon import Attestation
from hocak_lsp.model.speller import Judges
from hocak_lsp.packs.citing import Uses, format_uses, is_label, next_label, parse_uses
from hocak_lsp.packs.facts import Facts, read_tables, require_plain, within
from hocak_lsp.packs.judges_table import format_judges, parse_judges
from hocak_lsp.packs.layout import FOLDER, NGRAMS, SENSES, TABLES, WORDS
from hocak_lsp.packs.ledger import LEDGER, Ledger, name_tag
from hocak_lsp.packs.senses import Sense, format_senses, parse_senses
from hocak_lsp.text.orthography import composed
from hocak_lsp.text.tables import format_table, parse_number, parse_table

_WORDS = "word", "weight", "sources", "marks", "part_of_speech", "meaning"
_WORDS_COMMENT = """\
Generated: a word's weight counts its different contexts.
The sources' meanings are in senses.tsv. One that is written here replaces all of the word's."""
_EDITS_COMMENT = "Generated: changes to the costs of edits."
_REVIEWS_COMMENT = "A row with systems is a reviewed word, which only `convert` uses, from those systems."
_SYSTEMS = "systems"
_NGRAMS = "words", "weight"
_SOURCES = "number", "title"
_TYPOS = "word", "likelier", "sources"

Ngrams = dict[tuple[str, ...], float]


@dataclass
class Word:
    weight: float = 0
    sources: Uses = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)
    """Of listed, name, sensitive and restricted."""
    part_of_speech: str = ""
    meaning: str = ""
    """What a person wrote, in place of the word's senses. A pack with no senses.tsv has its sources' here too."""

    @property
    def attestation(self) -> Attestation:
        return Attestation(self.weight, len(self.sources), "listed" in self.marks)


class Typo(NamedTuple):
    likelier: str
    sources: Uses


@dataclass
class Measured:
    words: dict[str, Word] = field(default_factory=dict)
    ngrams: Ngrams = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    induced: Induced | None = None
    judges: Judges = field(default_factory=Judges)
    titles: dict[str, str] = field(default_factory=dict)
    """By label; empty for a source that has none."""
    typos: dict[str, Typo] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    file_names: dict[str, str] = field(default_factory=dict)
    """Of tables that cited their sources by file name: the label that each name was given. Never written."""
    folder: Path | None = None
    """Where the tables were read from."""
    senses: list[Sense] | None = None
    """None in a pack from before senses.tsv."""

    def tables(self) -> dict[str, str]:
        words = (
            (text, f"{w.weight:.5g}", format_uses(w.sources), " ".join(sorted(w.marks)), w.part_of_speech, w.meaning)
            for text, w in sorted(self.words.items())
        )
        ngrams = ((" ".join(ngram), f"{weight:.4g}") for ngram, weight in sorted(self.ngrams.items()))
        sources = ((label.removeprefix("#"), title) for label, title in self.titles.items())
        typos = [(text, typo.likelier, format_uses(typo.sources)) for text, typo in sorted(self.typos.items())]
        tables = {
            "sources.tsv": format_table("What hover calls each source. The titles may be edited.", _SOURCES, sources),
            "words.tsv": format_table(_WORDS_COMMENT, _WORDS, words),
            "ngrams.tsv": format_table("Generated: a full stop is the start or end of a sentence.", _NGRAMS, ngrams),
            "edits.tsv": _format_edits(self.adjustments),
            "judges.tsv": format_judges(self.judges),
            **(self.induced.tables() if self.induced else {}),
        }
        if self.senses is not None:
            tables["senses.tsv"] = format_senses(self.senses)
        if typos:
            tables["typos.tsv"] = format_table("Generated: left out as likely typos.", _TYPOS, typos)
        return {f"{FOLDER}/{name}": text for name, text in tables.items()}

    @classmethod
    def read(cls, folder: Path, facts: Facts) -> "Measured":
        tables = read_tables(folder, *TABLES, LEDGER)
        measured = cls.parse(tables, facts)
        measured.folder = folder
        # A table that is deleted whole is to be made again, and is not so many rows deleted for good.
        if LEDGER in tables and WORDS in tables and not measured.file_names:
            measured.ledger = Ledger.parse(tables[LEDGER])
            for share in () if NGRAMS in tables else measured.ledger.shares:
                share.ngrams = {}
            for share in () if SENSES in tables else measured.ledger.shares:
                share.senses = {}
        return measured

    @classmethod
    def parse(cls, tables: Mapping[str, str], facts: Facts) -> "Measured":
        """A table that is not there is empty."""
        own = {name: composed(text) for name, text in within(FOLDER, tables).items()}

        def rows(name: str, columns: tuple[str, ...]) -> list[list[str]]:
            return parse_table(own[name], columns, f"{FOLDER}/{name}") if name in own else []

        measured = cls()
        words_rows = rows("words.tsv", _WORDS)
        # A word that someone added by hand may have a capital or a stress mark.
        keys = facts.language.orthography.keys([row[0] for row in words_rows])
        for text, (_, weight, sources, marks, part_of_speech, meaning) in zip(keys, words_rows, strict=True):
            earlier = measured.words.get(text) or Word()  # A second row for a word adds to the first.
            measured.words[text] = Word(
                earlier.weight + parse_number(weight, "words.tsv"),
                earlier.sources | parse_uses(sources, "words.tsv"),
                earlier.marks.union(marks.lower().replace(",", " ").split()),
                part_of_speech or earlier.part_of_speech,
                meaning or earlier.meaning,
            )
        if "senses.tsv" in own:
            measured.senses = parse_senses(own["senses.tsv"], facts.language.orthography)
        for text, likelier, sources in rows("typos.tsv", _TYPOS):
            measured.typos[text] = Typo(likelier, parse_uses(sources, "typos.tsv"))
        for number, title in rows("sources.tsv", _SOURCES):
            require_plain(title, f"{FOLDER}/sources.tsv: a title")
            measured.titles[f"#{number}"] = title
        measured._label_sources(names_are_files="sources.tsv" not in own)
        # The shape of the apostrophe may have been changed since they were counted.
        shapes = str.maketrans(facts.language.orthography.letters.shapes)
        for words, weight in rows("ngrams.tsv", _NGRAMS):
            measured.ngrams[tuple(words.translate(shapes).split())] = parse_number(weight, "ngrams.tsv")
        if "edits.tsv" in own:
            measured.adjustments = list(_parse_edits(own["edits.tsv"]))
        if "judges.tsv" in own:
            measured.judges = parse_judges(own["judges.tsv"])
        for text, word in measured.words.items():
            if word.weight <= 0 or not 0 < len(text) <= LONGEST_WORD:
                raise InputError(
                    f"{FOLDER}/words.tsv: '{text}' needs a weight above 0, and 1 to {LONGEST_WORD} letters"
                )
        measured.induced = Induced.parse(facts.grammar, own) if facts.grammar else None
        return measured

    def _label_sources(self, names_are_files: bool) -> None:
        """Sees that every label has a row of its own, and puts labels in place of file names."""
        citations = [*(word.sources for word in self.words.values()), *(typo.sources for typo in self.typos.values())]
        names = dict.fromkeys(name for uses in citations for name in uses)
        self.titles |= {name: "" for name in names if is_label(name) and name not in self.titles}
        for name in names if names_are_files else ():
            if not is_label(name):
                self.file_names[name] = self.ledger.unrecorded[name_tag(name)] = label = next_label(self.titles)
                self.titles[label] = ""
        for uses in citations if self.file_names else ():
            for name in list(uses):
                uses[self.file_names.get(name, name)] = uses.pop(name)


def _format_edits(rows: Sequence[Adjustment]) -> str:
    """Only a pack that has learned from a review has the column of systems."""
    if not any(isinstance(row, Reviewed) for row in rows):
        return format_table(_EDITS_COMMENT, Adjustment._fields, rows)
    cells = ((*row, ", ".join(row.systems)) if isinstance(row, Reviewed) else row for row in rows)
    return format_table(f"{_EDITS_COMMENT}\n{_REVIEWS_COMMENT}", (*Adjustment._fields, _SYSTEMS), cells)


def _parse_edits(text: str) -> Iterator[Adjustment]:
    name = f"{FOLDER}/edits.tsv"
    try:
        rows = parse_table(text, (*Adjustment._fields, _SYSTEMS), name)
    except InputError:
        rows = [[*row, ""] for row in parse_table(text, Adjustment._fields, name)]
    for meant, typed, after, before, change, systems in rows:
        if systems:
            yield Reviewed.of(meant, typed, map(str.strip, systems.split(",")))
        else:
            yield Adjustment(meant, typed, after, before, parse_number(change, "edits.tsv"))
