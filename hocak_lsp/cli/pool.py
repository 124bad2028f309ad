"""Findings and fixes for many documents at once.

Each call to a checker has a fixed cost that would dwarf a small file. So the lines of all the small documents that
share a checker go to it together, and so do their findings. Invariant: the results are those that each Document gives
by itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.fixes import Case
from hocak_lsp.checking.results import Suggestion
from hocak_lsp.documents.document import Document, Edit, Located, check_together

Answer = TypeVar("Answer")
Flagged = list[tuple[Located, list[Suggestion]]]


def findings_with_suggestions(documents: Sequence[Document], wanted: bool = True) -> list[Flagged]:
    ask = Checker.fixes if wanted else lambda _, cases: [[] for _ in cases]
    return list(_ask_together(documents, Document.findings, ask).values())


def confident_edits(documents: Sequence[Document]) -> list[list[Edit]]:
    answers = _ask_together(documents, Document.changeable, Checker.confident_fixes)
    return [document.edits(fixes) for document, fixes in answers.items()]


def _ask_together(
    documents: Sequence[Document],
    choose: Callable[[Document], Iterable[Located]],
    ask: Callable[[Checker, list[Case]], list[Answer]],
) -> dict[Document, list[tuple[Located, Answer]]]:
    """Each document's chosen findings, each with the checker's answer about it."""
    groups = defaultdict(list)
    for document in documents:
        groups[document.checker].append(document)
    results: dict[Document, list[tuple[Located, Answer]]] = {document: [] for document in documents}
    for checker, group in groups.items():
        check_together(group)
        found = [(document, located) for document in group for located in choose(document)]
        answers = ask(checker, [document.case(*located) for document, located in found])
        for (document, located), answer in zip(found, answers, strict=True):
            results[document].append((located, answer))
    return results
