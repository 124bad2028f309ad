"""One finding as a line for a person, for a program, or for GitHub Actions. Lines and columns count from 1."""

import json
import os
from collections.abc import Callable, Sequence

from hocak_lsp.checking.results import Finding, Suggestion
from hocak_lsp.cli.inputs import Input
from hocak_lsp.cli.terminal import BOLD, DIM, GREEN, RED, YELLOW, paint, printable
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.tokens import FILLER

SHOWN = 3
"""How many suggestions a person is shown."""
_QUOTED = 30
"""The most characters on each side of a word that are quoted with it."""

_GITHUB_LEVELS = {"error": "error", "warning": "warning"}
_GITHUB_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_text(source: Input, line: int, finding: Finding, suggestions: Sequence[Suggestion]) -> str:
    place = paint(f"{source.name}:{line + 1}:{finding.start + 1}:", BOLD)
    fixes = ", ".join(paint(_marked(fix), GREEN if fix.attested else YELLOW) for fix in suggestions[:SHOWN])
    reason = paint(f"[{_reason(finding, suggestions)}]{whereabouts(source, line, finding.start, finding.end)}", DIM)
    return f"{place} {paint(_word(finding), RED)}{fixes and ' → '}{fixes} {reason}"


def as_json(source: Input, line: int, finding: Finding, suggestions: Sequence[Suggestion]) -> str:
    record = {
        "path": source.name,
        "line": line + 1,
        "column": finding.start + 1,
        "end_column": finding.end + 1,
        "word": _word(finding),
        "code": finding.code,
        "message": _reason(finding, suggestions),
        "language": finding.language,
        "severity": source.project.settings.severity,
        "suggestions": [
            {
                "text": source.document.replacement(line, finding.start, finding.end, fix.text).text,
                "attested": fix.attested,
                "confidence": round(fix.confidence, 4),
            }
            for fix in suggestions
        ],
    }
    if part := source.part(line, finding.start):
        record["place"] = part
    if source.office:
        record["context"] = _context(source.office.lines[line], finding.start, finding.end)
    return printable(json.dumps(record, ensure_ascii=False))


def as_github(source: Input, line: int, finding: Finding, suggestions: Sequence[Suggestion]) -> str:
    level = _GITHUB_LEVELS.get(source.project.settings.severity, "notice")
    file = source.name.replace(os.sep, "/").translate(_GITHUB_PROPERTY)
    fixes = ", ".join(map(_marked, suggestions[:SHOWN]))
    message = f"{_word(finding)}{fixes and ' → '}{fixes} [{_reason(finding, suggestions)}]"
    message = (message + whereabouts(source, line, finding.start, finding.end)).translate(_GITHUB_MESSAGE)
    place = f"file={file},line={line + 1},col={finding.start + 1},endColumn={finding.end + 1}"
    return printable(f"::{level} {place},title={finding.code}::{message}")


FORMATS: dict[str, Callable[[Input, int, Finding, Sequence[Suggestion]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}


def whereabouts(source: Input, line: int, start: int, end: int) -> str:
    """ELAN, FLEx and Word show no line numbers. In Word, a person also needs some words to search for."""
    part = source.part(line, start)
    context = f": “{_context(source.office.lines[line], start, end)}”" if source.office else ""
    return part and f" in {part}{context}"


def _context(text: str, start: int, end: int) -> str:
    """The stretch, with the whole words that are near it."""
    before, after = text[max(0, start - _QUOTED) : start], text[end : end + _QUOTED]
    if start > _QUOTED:
        before = "…" + before.partition(" ")[2]
    if end + _QUOTED < len(text):
        after = after.rpartition(" ")[0] + "…"
    return " ".join((before + text[start:end] + after).split())


def _marked(suggestion: Suggestion) -> str:
    return suggestion.text if suggestion.attested else f"{suggestion.text} (unattested)"


def _reason(finding: Finding, suggestions: Sequence[Suggestion]) -> str:
    """It says which spelling it is about, where a wider search has put another first."""
    if finding.fix and suggestions and len(set(Orthography().keys([finding.fix, suggestions[0].text]))) > 1:
        return f"for {finding.fix}{'' if finding.attested else ' (unattested)'}: {finding.message}"
    return finding.message


def _word(finding: Finding) -> str:
    return finding.word.replace(FILLER, "")
