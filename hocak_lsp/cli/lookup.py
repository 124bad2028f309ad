"""`hocak-lsp lookup`: a line for each entry of a word, or of an English meaning."""

import argparse

from hocak_lsp.cli.arguments import Run, add_settings, add_words
from hocak_lsp.cli.terminal import note, printable


def configure(parser: argparse.ArgumentParser) -> None:
    add_words(parser)
    add_settings(parser)
    parser.epilog = (
        "Give English, or a word with or without its diacritics. Several words are one phrase.\n"
        "Each line is an entry, best first: the word, its meaning and its sources, with tabs between.\n"
        "The status is 1 if there is none."
    )


def run(args: argparse.Namespace) -> int:
    this, query = Run(args), " ".join(args.words)
    entries = this.project().checker.lookup(query)
    for entry in entries:
        print(printable("\t".join((entry.word, entry.description, ", ".join(entry.sources)))))
    if not entries:
        note(printable(f"The pack’s sources have no entry for “{query}”."))
    return this.status(0 if entries else 1)
