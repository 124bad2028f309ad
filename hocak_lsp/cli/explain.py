"""`hocak-lsp explain`: why each word is accepted or flagged, as the editor's hover says it."""

import argparse

from hocak_lsp.cli.arguments import Run, add_settings, add_words
from hocak_lsp.cli.terminal import BOLD, GREEN, RED, paint, printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_words(parser)
    add_settings(parser)
    parser.epilog = "Put a phrase in quotation marks to have its words judged in context."


def run(args: argparse.Namespace) -> int:
    this = Run(args)
    checker = this.project().checker
    for phrase in args.words:
        words = checker.orthography.word.finditer(phrase)
        explanations = [found for word in words if (found := checker.explain(phrase, word.start()))]
        if not explanations:
            this.fail(f"{phrase!r} has no word to explain")
        for explanation in explanations:
            verdict = paint("accepted", GREEN) if explanation.accepted else paint("flagged", RED)
            print(f"{paint(explanation.word, BOLD)}: {verdict}")
            for line in explanation.lines:
                print(f"  {printable(line)}")
    return this.status()
