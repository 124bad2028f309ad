"""Engines that `accuracy.score` can ask in this process, with no server between."""

from unittest.mock import patch

from benchmarks.accuracy import overlaps, pages
from benchmarks.cases import WORD, unstressed
from hocak_lsp.checking.verdicts import THRESHOLDS
from hocak_lsp.documents.document import Document


def threshold_at(odds):
    """A context in which the default strictness has this threshold."""
    return patch.dict(THRESHOLDS, normal=odds)


def documents(checker, cases):
    """Each of the yardstick's pages, and its cases."""
    return ((Document(checker, [case[0] for case in page]), page) for page in pages(cases))


def library(checker, fixes=True):
    """Our Python API, which answers as the server does."""

    def engine(cases):
        for document, page in documents(checker, cases):
            spans, hits = [[] for _ in page], {}
            for line, finding in document.findings():
                _, start, end, meant = page[line]
                spans[line].append(finding[:2])
                if fixes and meant and overlaps(finding, start, end):
                    hits.setdefault(line, finding)
            offered = dict(zip(hits, document.suggestions(list(hits.items())), strict=True))
            yield from ((found, [fix.text for fix in offered.get(line, ())]) for line, found in enumerate(spans))

    return engine


def automatic(checker):
    """Our confident fixes alone: a word counts as flagged if it is changed."""

    def engine(cases):
        for document, page in documents(checker, cases):
            edits = document.confident_edits()
            for line, (_, start, end, _) in enumerate(page):
                made = {(edit.start, edit.end): edit.text for edit in edits if edit.line == line}
                yield list(made), [text for span, text in made.items() if overlaps(span, start, end)]

    return engine


def word_by_word(is_wrong, suggest):
    """A method that sees one word at a time, normalised as for the peers."""

    def engine(cases):
        for line, start, end, meant in cases:
            words = {word.span(): unstressed(word[0]).lower() for word in WORD.finditer(line)}
            spans = [span for span, word in words.items() if is_wrong(word)]
            hits = [span for span in spans if meant and overlaps(span, start, end)]
            yield spans, suggest(words[hits[0]]) if hits else []

    return engine
