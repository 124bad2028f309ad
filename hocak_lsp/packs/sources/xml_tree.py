"""What the readers of ELAN, LIFT and flextext share. `markup.fieldwork` describes those formats."""

from collections.abc import Iterator
from contextlib import contextmanager

from hocak_lsp.markup.fieldwork.layout import Choice, NothingChosenError, listed
from hocak_lsp.markup.fieldwork.tree import Node, find_damage, parse
from hocak_lsp.markup.kinds import ROOTS
from hocak_lsp.packs.sources.reading import NotASourceError, Reading


@contextmanager
def parsed(reading: Reading, text: str, kind: str) -> Iterator[Node]:
    """The root of a sound file. One in which nothing can be chosen is no source."""
    if damage := find_damage(text, ROOTS[kind]):
        raise reading.error(*damage)
    try:
        yield parse(text)
    except NothingChosenError as error:
        raise NotASourceError(str(error)) from None


def note_system(reading: Reading, choice: Choice) -> str:
    """Tells which writing system is read, if there were several, and returns it."""
    [chosen] = choice.chosen
    if choice.others:
        doubt = choice.doubt and f"; {choice.doubt}, so choose with --writing-system"
        reading.note(f"reading the writing system {chosen}, of: {listed([chosen, *choice.others])}{doubt}")
    return chosen
