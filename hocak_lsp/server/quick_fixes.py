"""The quick fixes for the flagged and the guessed words in a range.

Invariant: the replacements come first, best first, and only they are a single edit over a diagnostic's range.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.documents.document import Document, Edit, Located
from hocak_lsp.server import commands, switching
from hocak_lsp.server.buffer import Buffer
from hocak_lsp.server.connection import Json
from hocak_lsp.server.diagnostics import SOURCE
from hocak_lsp.server.edits import named, workspace_edit
from hocak_lsp.server.guesses import Guess, Guesses
from hocak_lsp.server.session import Session
from hocak_lsp.text.style import restyle

QUICK_FIX = "quickfix"
BATCH = 25
"""How many words get their fixes between two pauses: some 8 ms of work."""

Squiggle = TypeVar("Squiggle", Finding, Guess)


async def quick_fixes(session: Session, buffer: Buffer, document: Document, params: Json) -> list[Json]:
    lines = buffer.place(params["range"]["start"])[0], buffer.place(params["range"]["end"])[0] + 1
    found = _selected(buffer, document.findings(*lines), params)
    guessed = _selected(buffer, buffer.guesses.within(*lines), params) if buffer.guesses else []
    actions, best = await _replacements(session, buffer, document, found)
    if buffer.guesses and guessed:
        actions += _choices(session, buffer, buffer.guesses, guessed)
    if best and len({finding.word for _, finding in found}) == 1:
        actions += _replace_all(session, buffer, document, found[0], best)
    return actions + _additions(buffer, document, found) + (_switches(buffer) if found or guessed else [])


def command(title: str, name: str, *arguments: object) -> Json:
    return {"title": title, "kind": QUICK_FIX, "command": {"title": title, "command": name, "arguments": arguments}}


def _selected(buffer: Buffer, on_lines: Iterable[tuple[int, Squiggle]], params: Json) -> list[tuple[int, Squiggle]]:
    """The words that the range touches or, if there are none, those on its lines that the editor names."""
    start, end, near = buffer.place(params["range"]["start"]), buffer.place(params["range"]["end"]), list(on_lines)
    if touched := [(line, word) for line, word in near if start <= (line, word.end) and (line, word.start) <= end]:
        return touched
    given = params.get("context", {}).get("diagnostics") or ()
    places = {buffer.place(item["range"]["start"]) for item in given if item.get("source") == SOURCE}
    return [(line, word) for line, word in near if (line, word.start) in places]


async def _replacements(
    session: Session, buffer: Buffer, document: Document, found: Sequence[Located]
) -> tuple[list[Json], Suggestion | None]:
    """The actions, and the first one's suggestion."""
    actions: list[Json] = []
    best = None
    for first in range(0, len(found), BATCH):
        if first:
            await session.pause(buffer)
        batch = found[first : first + BATCH]
        for (line, finding), suggestions in zip(batch, document.suggestions(batch), strict=True):
            fixed = {"kind": QUICK_FIX, "diagnostics": buffer.diagnostics.describe(line, [finding])}
            for rank, suggestion in enumerate(suggestions):
                best = best or suggestion
                edit = document.replacement(line, finding.start, finding.end, suggestion.text)
                action = {"title": f"Change to {named(suggestion.text, suggestion.attested)}", "isPreferred": rank == 0}
                action["edit"] = workspace_edit(session, buffer, [edit])
                actions.append(action | fixed | _recording(buffer, (line, finding), suggestion))
    return actions, best


def _recording(buffer: Buffer, found: Located, fix: Suggestion) -> Json:
    """What an action needs besides its edit, for the fix to be recorded."""
    if not (buffer.project and buffer.project.settings.record):
        return {}
    from hocak_lsp.server.recording import command_arguments

    arguments = command_arguments(buffer.project.checker, buffer, *found, fix)
    return {"command": command("Record this fix", commands.RECORD, *arguments)["command"]} if arguments else {}


def _choices(session: Session, buffer: Buffer, guesses: Guesses, selected: Sequence[tuple[int, Guess]]) -> list[Json]:
    """None is preferred, so that an editor's automatic fix never undoes a conversion."""
    actions: list[Json] = []
    for line, guess in selected:
        fixed = {"kind": QUICK_FIX, "diagnostics": guesses.diagnostics.describe(line, [guess.finding()])}
        for title, text in guess.choice.replacements.items():
            edit = workspace_edit(session, buffer, [Edit(line, guess.start, guess.end, text)])
            actions.append({"title": title, **fixed, "edit": edit})
        actions.append(command(f"Keep “{guess.choice.word}”", commands.KEEP, buffer.uri, guess.choice.number) | fixed)
    if any(islice(guesses.within(), 1, 2)):
        actions.append(command("Keep all guessed words in this file", commands.KEEP, buffer.uri))
    return actions


def _replace_all(session: Session, buffer: Buffer, document: Document, found: Located, best: Suggestion) -> list[Json]:
    """Each flagged occurrence keeps its own capitals. It is one choice, so it is recorded once."""
    word = found[1].word
    text = best.text if word.islower() else best.text.lower()
    in_style = partial(restyle, text, distinct=document.checker.pack.language.distinct)
    edits = [
        document.replacement(line, f.start, f.end, best.text if f.word == word else in_style(f.word))
        for line, f in document.occurrences(word)
    ]
    if len(edits) < 2:
        return []
    title = f"Replace all {len(edits)} in this file with {named(best.text, best.attested)}"
    action = {"title": title, "kind": QUICK_FIX, "edit": workspace_edit(session, buffer, edits)}
    return [action | _recording(buffer, found, best)]


def _additions(buffer: Buffer, document: Document, selected: Sequence[Located]) -> list[Json]:
    if not (words := list(commands.addable(document, selected))):
        return []
    what = f"“{words[0]}”" if len(words) == 1 else f"these {len(words)} words"
    scopes = ["user", "project"] if buffer.project and buffer.project.project_dictionary else ["user"]
    actions = [
        command(f"Add {what} to the {scope} dictionary", commands.ADD[scope], buffer.uri, words) for scope in scopes
    ]
    chosen = set(words)
    if any(word not in chosen for word in commands.addable(document, document.findings())):
        title = f"Add all flagged words in this file to the {scopes[-1]} dictionary"
        actions.append(command(title, commands.ADD_FLAGGED, buffer.uri, scopes[-1]))
    return actions


def _switches(buffer: Buffer) -> list[Json]:
    scopes = ["file", "folder"] if buffer.path else ["file"]
    return [command(f"Stop checking this {scope}", switching.OFF, buffer.uri, scope) for scope in scopes]
