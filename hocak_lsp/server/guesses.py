"""The marks on words that a conversion had to guess.

A finding depends on the text alone, and a mark on what happened to it, so the two are kept apart. No message says that
an editor has applied a code action, and editors reshape an edit as they please. So the lines that a conversion would
give are remembered, and its marks are set when the text comes to have them. From then on a mark moves with its word,
and goes when the word is changed.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, count, groupby
from typing import NamedTuple

from hocak_lsp.checking.results import Finding
from hocak_lsp.documents.document import Edit
from hocak_lsp.server.diagnostics import Diagnostics
from hocak_lsp.server.positions import Positions
from hocak_lsp.text.tokens import WORD, shared

CODE = "guessed"
_OFFERS = 8
"""How many conversions are waited for at once: an editor may be offered several before its user chooses."""


class Choice(NamedTuple):
    """What else a guessed word might be."""

    number: int
    """Names it in a command, wherever it has moved by then."""
    word: str
    """The guess as it is read, without markup."""
    replacements: Mapping[str, str]
    """The other readings, and last the word as it was: the text for the document, under the fix's title."""
    message: str


class Guess(NamedTuple):
    start: int
    end: int
    text: str
    choice: Choice

    def finding(self) -> Finding:
        return Finding(self.start, self.end, self.text, CODE, self.choice.message, "")

    def at(self, start: int) -> "Guess":
        return Guess(start, start + len(self.text), self.text, self.choice)


@dataclass(eq=False)
class Offer:
    lines: list[tuple[int, str, list[Guess]]]
    """Each line that it changes: the number, the new text and the guesses."""
    patience: int
    """How many more changes the editor may take to bring it about."""


class Guesses:
    def __init__(self, lines: Sequence[str], positions: Positions) -> None:
        """`lines` is the buffer's own list, which changes in place."""
        self._lines = lines
        self._marks: list[Sequence[Guess]] = [()] * len(lines)
        self._offers: deque[Offer] = deque(maxlen=_OFFERS)
        self.diagnostics = Diagnostics(lines, self._findings, positions, "information")

    def within(self, first: int = 0, stop: int | None = None) -> Iterator[tuple[int, Guess]]:
        return (
            (line, guess) for line in compress(count(first), self._marks[first:stop]) for guess in self._marks[line]
        )

    def expect(self, edits: Sequence[Edit], choices: Mapping[Edit, Choice]) -> Offer:
        """Waits for these edits to be made to the present text. Those with a choice are the guesses."""
        lines = []
        for number, group in groupby(sorted(edits), lambda edit: edit.line):
            parts: list[str] = []
            old, guesses, done, shift = self._lines[number], [], 0, 0
            for edit in group:
                if edit in choices:
                    guesses.append(Guess(0, 0, edit.text, choices[edit]).at(edit.start + shift))
                parts += old[done : edit.start], edit.text
                done, shift = edit.end, shift + len(edit.text) - (edit.end - edit.start)
            lines.append((number, "".join(parts) + old[done:], guesses))
        # An editor works from one end or the other, so looking at both ends first soon shows that it has not finished.
        self._offers.append(offer := Offer(lines[-1:] + lines[:-1], len(edits) + 1))
        return offer

    def withdraw(self, offer: Offer) -> None:
        if offer in self._offers:
            self._offers.remove(offer)

    def wait(self) -> None:
        """Called after each change. A later edit must not be taken for an action that was never chosen."""
        for offer in list(self._offers):
            offer.patience -= 1
            if not offer.patience:
                self.withdraw(offer)

    def keep(self, number: int | None) -> None:
        """Takes away this mark, or all."""
        for line in {line for line, guess in self.within() if number in (None, guess.choice.number)}:
            self._set(line, [guess for guess in self._marks[line] if number not in (None, guess.choice.number)])

    def follow(self, first: int, old: Sequence[str], new: Sequence[str], head: int, tail: int) -> None:
        """Called once `new` lines stand in place of `old`, of which `head` and `tail` characters were left alone."""
        marks = self._marks[first : first + len(old)]
        self._marks[first : first + len(old)] = [()] * len(new)
        self.diagnostics.edit(first, len(old), len(new))
        if any(marks):
            flat = [
                guess.at(start + guess.start) for start, on in zip(_starts(old), marks, strict=False) for guess in on
            ]
            starts, moved = _starts(new), _survivors(flat, "\n".join(old), "\n".join(new), head, tail)
            for n, row in groupby(moved, lambda guess: bisect_right(starts, guess.start) - 1):
                self._set(first + n, [guess.at(guess.start - starts[n]) for guess in row])
        if offer := next(filter(self._is_made, reversed(self._offers)), None):
            self._offers.clear()
            for line, _, guesses in offer.lines:
                self._set(line, list({guess.start: guess for guess in (*self._marks[line], *guesses)}.values()))

    def _is_made(self, offer: Offer) -> bool:
        return all(number < len(self._lines) and self._lines[number] == text for number, text, _ in offer.lines)

    def _set(self, line: int, guesses: list[Guess]) -> None:
        self._marks[line] = sorted(guesses, key=lambda guess: guess.start)
        self.diagnostics.update([line])

    def _findings(self, line: int) -> list[Finding]:
        return [guess.finding() for guess in self._marks[line]]


def _starts(lines: Sequence[str]) -> list[int]:
    return list(accumulate((len(line) + 1 for line in lines), initial=0))


def _survivors(guesses: list[Guess], old: str, new: str, head: int, tail: int) -> list[Guess]:
    """The guesses whose words an edit has left whole, in their new places and in order."""
    head += shared(old[head : len(old) - tail], new[head : len(new) - tail])
    tail += shared(old[head : len(old) - tail][::-1], new[head : len(new) - tail][::-1])
    stop, shift = len(old) - tail, len(new) - len(old)
    kept = [guess for guess in guesses if guess.end <= head]
    kept += [guess.at(guess.start + shift) for guess in guesses if guess.start >= stop]
    # Some editors send several changes as one. A word that is there as often as before is taken to be untouched.
    if inside := {guess.start: guess for guess in guesses if head < guess.end and guess.start < stop}:
        low, high = min(head, *inside), max(stop, *(guess.end for guess in inside.values()))
        for text in {guess.text for guess in inside.values()}:
            before, after = _places(text, old, low, high), _places(text, new, low, high + shift)
            pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
            kept += [inside[start].at(to) for start, to in pairs if start in inside and inside[start].text == text]
    return sorted((guess for guess in kept if _is_whole(new, guess.start, guess.end)), key=lambda guess: guess.start)


def _places(word: str, text: str, start: int, end: int) -> list[int]:
    found = re.compile(re.escape(word)).finditer(text, start, end)
    return [match.start() for match in found if _is_whole(text, *match.span())]


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether no letter has been joined on, at either end or across an apostrophe."""
    sides = text[max(0, start - 2) : start][::-1], text[end : end + 2]
    return all(WORD.findall(f"a{side}")[0] == "a" for side in sides)
