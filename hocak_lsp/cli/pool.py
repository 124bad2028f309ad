"""Findings and fixes for many documents at once.

Each call to a checker has a fixed cost that would dwarf a small file. So the lines of all the small documents that
share a checker go to it together, and so do their findings. For much text, `workers` use the other cores.
Invariant: the results are those that each Document gives by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

from hocak_lsp.checking.results import Suggestion
from hocak_lsp.cli.inputs import Input
from hocak_lsp.cli.workers import ANSWERED_AT_ONCE, Answers, answer, working_ahead
from hocak_lsp.documents.document import Document, Edit, Located, check_together
from hocak_lsp.documents.pieces import pieces_of

Flagged = list[tuple[Located, list[Suggestion]]]

WORTH_A_WORKER = 200_000
"""Bytes of text for each worker. With fewer, the work is nearly done by the time that it has started."""


def findings(sources: Sequence[Input]) -> list[Flagged]:
    """With no suggestions."""
    for group in _by_checker(sources):
        check_together([source.document for source in group])
    return [[(located, []) for located in source.document.findings()] for source in sources]


def findings_with_suggestions(sources: Sequence[Input]) -> list[Flagged]:
    return list(_ask_together(sources, sure=False).values())


def confident_edits(sources: Sequence[Input]) -> list[list[Edit]]:
    return [
        document.edits((located, fix) for located, fixes in flagged for fix in fixes)
        for document, flagged in _ask_together(sources, sure=True).items()
    ]


def _by_checker(sources: Sequence[Input]) -> Iterable[list[Input]]:
    groups = defaultdict(list)
    for source in sources:
        groups[source.document.checker].append(source)
    return groups.values()


def _ask_together(sources: Sequence[Input], sure: bool) -> dict[Document, Flagged]:
    """Each document's findings with their fixes: all, or those that are `sure` enough to be made unasked."""
    choose = Document.changeable if sure else Document.findings
    results: dict[Document, Flagged] = {source.document: [] for source in sources}
    for group in _by_checker(sources):
        documents = [source.document for source in group]
        answers: Answers = {}
        with _workers(group, sure, answers):
            check_together(documents)
            found = [(document, located) for document in documents for located in choose(document)]
            cases = [document.case(*located) for document, located in found]
            unanswered = (case for case in dict.fromkeys(cases) if case not in answers)
            while some := list(islice(unanswered, ANSWERED_AT_ONCE)):
                answers.update(zip(some, answer(documents[0].checker, some, sure), strict=True))
        for (document, located), case in zip(found, cases, strict=True):
            results[document].append((located, answers[case]))
    return results


def _workers(group: Sequence[Input], sure: bool, answers: Answers) -> AbstractContextManager[None]:
    wanted = sum(source.size for source in group) // WORTH_A_WORKER
    # A project with a problem may have fallen back on another pack than its settings name.
    if not wanted or group[0].project.problems:
        return nullcontext()
    lines = dict.fromkeys(line for source in group for line in source.document.prose.lines)
    pieces = [piece for line in lines for piece in pieces_of(line)]
    return working_ahead(wanted, group[0].document.checker, group[0].project.settings.pack, pieces, sure, answers)
