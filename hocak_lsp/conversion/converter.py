"""Puts text from another spelling system, or with no diacritics, into the modern spelling.

`decoding` says what each word would be. Any text can be read so, and that is no sign that it should be: a word is
converted only where a census of the lines, read in that system, says that it is in the pack's language.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from hocak_lsp.checking.census import Census
from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.results import Conversion
from hocak_lsp.checking.standing import MAIN, NEITHER, SECONDARY
from hocak_lsp.conversion.decoding import OWN_SPELLING, Decoded, Decoder
from hocak_lsp.documents.document import Document, Edit, apply_edits
from hocak_lsp.documents.incremental import slices
from hocak_lsp.markup.directives import PREFIX
from hocak_lsp.model.model import AUTO, PLAIN_TEXT

_CAMEL_CASE = re.compile(r"(?<!\S)[a-z]+(?:[A-Z][a-z]+)+(?=[.,;:?!]?(?!\S))")
_SLICE = 10_000
"""Characters: some 50 ms of work."""
_SAMPLE = 3_000
"""Characters that `auto` goes by."""
_DECISIVE = 0.5
"""Nats a word by which an experimental system must fit better, for `auto` to say that no other does."""


class Converted(NamedTuple):
    system: str | None
    """The one that was asked for, or that `auto` chose. None if none fits."""
    slices: Iterator[list[Conversion]]
    """Every word of the language, changed or not, with a little of the work done at each step."""
    resembles: str = ""
    """The experimental system that fits best, where none fits for that reason."""


def convert_document(document: Document, system: str, to: str = OWN_SPELLING, lines: range | None = None) -> Converted:
    """Of some lines, or all. Raises InputError for a system that the pack has no table for."""
    whole = range(len(document.lines))
    numbers = whole if lines is None else whole[lines.start : lines.stop]
    # A short selection cannot show its language, but the text round it can.
    vouched = document.checker.vocabulary.alone or (numbers != whole and document.census.makeup.has_main)
    if system != AUTO:
        decoder = Decoder(document.checker, system, to)
        return Converted(system, _convert(decoder, document, numbers, vouched))
    chosen, resembles = _likeliest(document, to, numbers, vouched)
    if not chosen:
        return Converted(None, iter(()), resembles)
    return Converted(chosen.name, _convert(chosen, document, numbers, vouched))


def convert_text(
    checker: Checker,
    text: str,
    system: str = PLAIN_TEXT,
    kind: str = "text",
    to: str = OWN_SPELLING,
    *,
    tiers: Sequence[str] = (),
    writing_system: str = "",
) -> str:
    """The whole text converted. Markup, other languages, capitals and punctuation stay."""
    document = Document(checker, text, kind, tiers=tiers, writing_system=writing_system)
    words = list(chain.from_iterable(convert_document(document, system, to).slices))
    return apply_edits(text, document.aligned(edits(document, words)))


def edits(document: Document, conversions: Sequence[Conversion]) -> list[Edit]:
    """Of the words that change, where the markup lets them."""
    return [
        # A word of plain text may lie outside the prose: see `_lines`.
        Edit(*word[:3], word.text) if _is_hidden(document, word) else document.replacement(*word[:3], word.text)
        for word in conversions
        if word.text != word.written and document.prose.is_safe(*word[:3], word.text)
    ]


def _is_hidden(document: Document, word: Conversion) -> bool:
    return document.prose.lines[word.line][word.start : word.end] != word.written


def _lines(decoder: Decoder, document: Document) -> list[str]:
    """Its prose. In a system whose capitals are signs, words look like the identifiers that prose is rid of."""
    # What a directive hides must stay hidden.
    if not (decoder.system.cased and document.kind == "text") or any(PREFIX in line for line in document.lines):
        return document.prose.lines
    return [_with_camel_case(*pair) for pair in zip(document.lines, document.prose.lines, strict=True)]


def _with_camel_case(source: str, prose: str) -> str:
    letters = list(prose)
    for word in _CAMEL_CASE.finditer(source):
        letters[word.start() : word.end()] = word[0]
    return "".join(letters)


def _convert(decoder: Decoder, document: Document, numbers: range, vouched: bool) -> Iterator[list[Conversion]]:
    lines, parts = _lines(decoder, document), []
    for run in slices(numbers, lines, _SLICE):
        parts.append((run[0], decoder.decode(lines[run[0] : run[-1] + 1])))
        yield []
    census = Census([tally for _, part in parts for tally in part.tallies])
    for first, part in parts if vouched or census.makeup.has_main else ():
        words = part.words if decoder.checker.vocabulary.alone else _own(part, census, first - numbers.start)
        yield [word._replace(line=word.line + first) for word in words]


def _own(part: Decoded, census: Census, first: int) -> Iterator[Conversion]:
    """The words whose lead outweighs whichever other language is likeliest round them."""
    for word, lead, side in zip(part.words, part.leads, part.sides, strict=True):
        if all(lead + census.odds(word.line + first, MAIN, other, side) > 0 for other in (SECONDARY, NEITHER)):
            yield word


def _likeliest(document: Document, to: str, numbers: range, vouched: bool) -> tuple[Decoder | None, str]:
    """The system that fits a sample of the lines best, or else the name of an experimental one that does."""
    checker = document.checker
    lines = [document.prose.lines[number] for number in _sampled(document, numbers)]
    sample = [line[: max(200, _SAMPLE // len(lines))] for line in lines]
    experimental, fits = checker.pack.experimental_systems(), []
    for name in (OWN_SPELLING, PLAIN_TEXT, *checker.pack.facts["systems"]):
        decoder = Decoder(checker, name, to)
        # A system differs from the modern one in its signs. Without them, all that it could add is guesses.
        if not decoder.system.rules or decoder.system.shows_in("\n".join(sample), checker.orthography):
            decoded = decoder.decode(sample)
            if vouched or Census(decoded.tallies).makeup.has_main:
                handicap = _DECISIVE * len(decoded.words) * (name in experimental)
                fits.append((decoded.likelihood - handicap, decoder))
    best = max(fits, key=lambda fit: fit[0])[1] if fits else None
    return (None, best.name) if best and best.name in experimental else (best, "")


def _sampled(document: Document, numbers: range) -> list[int]:
    """Some lines from all over the text, leaving out those that are plainly a secondary language's."""
    census, lines = document.census, document.prose.lines
    wanted = [n for n in numbers if lines[n].strip() and not census.is_secondary(n)]
    return wanted[:: sum(len(lines[n]) for n in wanted) // _SAMPLE + 1]
