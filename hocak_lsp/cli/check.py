"""`hocak-lsp check`: the findings in files and folders, each with its fixes."""

import argparse
import sys

from hocak_lsp.cli import pool
from hocak_lsp.cli.arguments import Run, add_paths, add_settings
from hocak_lsp.cli.formats import FORMATS
from hocak_lsp.cli.inputs import read_inputs
from hocak_lsp.cli.terminal import counted, note


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="how to print findings (default: text)")
    parser.add_argument("--no-fixes", action="store_true", help="only find the words, which is several times quicker")
    add_settings(parser)
    parser.epilog = (
        "Exit status: 0 if nothing is flagged, 1 if something is,\n"
        "2 if a file or setting cannot be used, or there is nothing to check."
    )


def run(args: argparse.Namespace) -> int:
    this = Run(args)
    show = FORMATS[args.format]
    is_array = args.format == "json"
    files = findings = 0
    for batch in read_inputs(this, args.paths, args.markup):
        with this.counter.showing("Checking"):
            flagged = pool.findings(batch) if args.no_fixes else pool.findings_with_suggestions(batch)
        lines = [
            show(source, *located, suggestions)
            for source, found in zip(batch, flagged, strict=True)
            for located, suggestions in found
        ]
        if lines and is_array:
            sys.stdout.write((",\n" if findings else "[\n") + ",\n".join(lines))
        elif lines:
            print("\n".join(lines))
        files += len(batch)
        findings += len(lines)
    if is_array:
        print("\n]" if findings else "[]")
    if sys.stdout.isatty():
        note(f"{counted(findings, 'finding')} in {counted(files, 'file')}.")
    return this.status(1 if findings else 0)
