"""Converting selections: restoring their diacritics, or bringing them from another spelling system."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

from hocak_lsp.checking.results import Conversion
from hocak_lsp.documents.document import Document, Edit
from hocak_lsp.model.systems import AUTO
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.edits import named, obstacle
from hocak_lsp.server.guesses import Choice, Offer
from hocak_lsp.server.session import Session
from hocak_lsp.text.orthography import composed
from hocak_lsp.text.tokens import FILLER

Place = TypeVar("Place", int, tuple[int, int])

_numbers = count()


class Outcome(NamedTuple):
    edits: list[Edit]
    message: str
    """What the user should be told, if they asked for this: the system that was chosen, or why nothing changes."""
    offer: Offer | None = None


async def converted(
    session: Session, buffer: Buffer, document: Document, spans: Sequence[Json], system: str
) -> Outcome:
    """For the words that the ranges overlap. The rest of their lines gives them context."""
    from hocak_lsp.conversion.converter import convert_document, edits

    if reason := await obstacle(session, buffer, document):
        return Outcome([], reason)
    selections = _merged(sorted([buffer.place(span["start"]), buffer.place(span["end"])]) for span in spans)
    # A selection of whole lines ends at the start of the next, which must not have a say in the system.
    passages = _merged((start[0], max(start[0] + 1, end[0] + bool(end[1]))) for start, end in selections)
    changes: list[Edit] = []
    choices: dict[Edit, Choice] = {}
    readings = []
    for first, stop in passages:
        conversion = convert_document(document, system, document.checker.options.spelling, range(first, stop))
        readings.append(_reading(conversion.system, conversion.resembles, only=len(passages) == 1))
        for words in conversion.slices:
            for word in words:
                for edit in edits(document, [word]) if _is_selected(word, selections) else ():
                    changes.append(edit)
                    if word.uncertain:
                        choices[edit] = _choice(document, word)
            await session.pause(buffer)
        await session.pause(buffer)
    news = list(dict.fromkeys(readings)) if system == AUTO else []
    if not changes:
        news.append("Nothing was changed." if news else "There is nothing to change in the selection.")
    return Outcome(changes, " ".join(news), buffer.expect(changes, choices) if choices else None)


def _merged(stretches: Iterable[Sequence[Place]]) -> list[tuple[Place, Place]]:
    """In order, with those that touch made one."""
    merged: list[tuple[Place, Place]] = []
    for start, end in sorted((start, end) for start, end in stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _is_selected(word: Conversion, selections: Sequence[tuple[tuple[int, int], tuple[int, int]]]) -> bool:
    after = bisect_right(selections, (word.line, word.start), key=lambda selection: selection[1])
    return after < len(selections) and selections[after][0] < (word.line, word.end)


def _reading(system: str | None, resembles: str, *, only: bool) -> str:
    if system:
        return f"Read as {system}."
    advice = f" It is most like {resembles}, which is experimental: choose that by name to try it." if resembles else ""
    return f"No spelling system fits {'the' if only else 'one'} selection.{advice}"


def _choice(document: Document, word: Conversion) -> Choice:
    from hocak_lsp.conversion.converter import edits

    def shown(text: str) -> str:
        key = document.checker.orthography.key(text)
        return named(text, document.checker.pack.attests(key) or key in document.checker.house.written)

    others = [text for text in dict.fromkeys(word.alternatives) if text != word.text]
    replacements = {
        f"Change to {shown(text)}": edit.text for text in others for edit in edits(document, [word._replace(text=text)])
    }
    written = composed(word.written.replace(FILLER, ""))
    replacements[f"Change back to {shown(written)}"] = document.lines[word.line][word.start : word.end]
    guessed = f"guessed from “{written}”" + ("" if word.attested else ", and unattested")
    return Choice(next(_numbers), word.text, replacements, "; or ".join([guessed, *map(shown, others)]))
