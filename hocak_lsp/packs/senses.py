"""measured/senses.tsv: each meaning that each source gives a word. `homonyms` groups the rows into entries."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from hocak_lsp.errors import InputError
from hocak_lsp.packs.citing import Uses, format_uses, parse_uses
from hocak_lsp.packs.layout import SENSES
from hocak_lsp.packs.ledger import digest
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.tables import format_table, parse_number, parse_table

FIRST, SENSITIVE, BOUND, COGNATES, LITERAL, UNCITED = MARKS = (
    "first",
    "sensitive",
    "bound",
    "cognates",
    "literal",
    "uncited",
)
_COMMENT = f"""\
Generated: each meaning that each source gives. Rows may be edited, added and deleted, and builds keep that.
part_of_speech: with a ? it is only a hint, and is not shown. uses: how often glossed text has the sense.
marks: {FIRST} goes before other meanings, as does a row with no source; {SENSITIVE} is not for a classroom;
{BOUND} is only a stem; {COGNATES} is what related languages' words mean; {LITERAL} is the parts of a compound;
{UNCITED} comes from a pack that did not record the source.
person: which form of a verb it is. forms: words that have it. after: stems that it was seen to follow."""


class Sense(NamedTuple):
    word: str
    """A key, or a phrase of keys."""
    part_of_speech: str
    meaning: str
    source: str = ""
    """Its label."""
    uses: int = 0
    marks: frozenset[str] = frozenset()
    person: str = ""
    forms: tuple[tuple[str, int], ...] = ()
    """Each with its uses, or 0 where a dictionary lists it."""
    after: tuple[str, ...] = ()

    @property
    def cells(self) -> tuple[object, ...]:
        marks, forms = " ".join(sorted(self.marks)), format_uses(dict(self.forms))
        return *self[:4], self.uses or "", marks, self.person, forms, " ".join(self.after)

    @property
    def identity(self) -> str:
        """A digest that stays the same when its source is given again with more examples of it."""
        return digest(self.word, self.meaning, self.person)

    def without(self, words: Collection[str]) -> "Sense | None":
        """With nothing said of these words. None if that is all that it was."""
        forms = tuple(form for form in self.forms if not any(word in words for word in form[0].split()))
        if any(word in words for word in self.word.split()) or (self.uses and self.forms and not forms):
            return None
        return self._replace(forms=forms)


def format_senses(senses: Iterable[Sense]) -> str:
    """A word's rows stay in their order, which is its dictionary's."""
    ordered = sorted(senses, key=lambda sense: (sense.word, len(sense.source), sense.source))
    return format_table(_COMMENT, Sense._fields, (sense.cells for sense in ordered))


def parse_senses(text: str, orthography: Orthography) -> list[Sense]:
    """A row that someone added by hand may have a capital or a stress mark. One with no meaning is as if deleted."""
    rows = [row for row in parse_table(text, Sense._fields, SENSES) if row[2]]
    words, forms = (orthography.keys([row[column] for row in rows]) for column in (0, 7))
    return [
        Sense(
            " ".join(word.split()),
            part_of_speech,
            meaning,
            source,
            max(0, int(parse_number(uses or "0", SENSES))),
            _marks(marks),
            person,
            _counted(parse_uses(listed, SENSES)),
            tuple(after.split()),
        )
        for word, listed, (_, part_of_speech, meaning, source, uses, marks, person, _, after) in zip(
            words, forms, rows, strict=True
        )
        if word
    ]


def _counted(uses: Uses) -> tuple[tuple[str, int], ...]:
    return tuple((form, max(0, count)) for form, count in uses.items())


def _marks(cell: str) -> frozenset[str]:
    marks = frozenset(cell.lower().replace(",", " ").split())
    if unknown := marks.difference(MARKS):
        raise InputError(f"{SENSES}: the mark '{min(unknown)}' is not one of: {', '.join(MARKS)}")
    return marks
