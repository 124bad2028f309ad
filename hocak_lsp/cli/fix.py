"""`hocak-lsp fix`: the fixes that are safe to make unasked, as a diff or in place."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence

from hocak_lsp.cli import pool
from hocak_lsp.cli.arguments import Run, add_paths, add_settings
from hocak_lsp.cli.diff import unified_diff
from hocak_lsp.cli.formats import whereabouts
from hocak_lsp.cli.inputs import Input, read_inputs
from hocak_lsp.cli.terminal import BOLD, DIM, GREEN, RED, counted, note, paint, write_text
from hocak_lsp.documents.document import Edit
from hocak_lsp.errors import InputError
from hocak_lsp.files import write_bytes
from hocak_lsp.markup.kinds import XML


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--write", action="store_true", help="change the files; for -, print the fixed text")
    parser.add_argument("--track", action="store_true", help="write them to a .docx as tracked changes, to accept")
    add_settings(parser)
    parser.epilog = "Doubtful words are left as they are: `hocak-lsp check` lists them."


def run(args: argparse.Namespace) -> int:
    this = Run(args)
    files = fixes = held = 0
    for batch in read_inputs(this, args.paths, args.markup):
        with this.counter.showing("Fixing"):
            fixed = pool.confident_edits(batch)
        for source, edits in zip(batch, fixed, strict=True):
            try:
                if args.write or args.track:
                    _write(source, edits, args.track)
                else:
                    _show(source, edits)
            except InputError as error:
                this.fail(str(error))
                continue
            files += bool(edits)
            fixes += len(edits)
            held += len(source.document.prose.refused)
            if source.obstacle:
                this.fail(source.obstacle)
            elif source.document.prose.kind == XML:
                note(f"{source.name}: not changed, as it is XML, whose text may be keys or data")
            elif not source.document.prose.understood:
                note(f"{source.name}: not changed, as its format is not known; if it is prose, add --markup text")
    done = f"{counted(fixes, 'fix', 'fixes')} in {counted(files, 'file')}"
    if fixes and args.track:
        note(f"Tracked {done}. Accept or reject them in Word or LibreOffice.")
    elif fixes:
        note(f"Made {done}." if args.write else f"{done}. Add --write to apply.")
    elif not (held or this.status()):
        note("No confident fixes.")
    if held:
        where = "in markup, starred forms or headwords"
        note(f"Held back {counted(held, 'fix', 'fixes')} {where}: `hocak-lsp check` lists them.")
    return this.status()


def _show(source: Input, edits: Sequence[Edit]) -> None:
    if not edits:
        return
    fixed = source.edited(edits)
    if not source.office:
        parts = defaultdict(list)
        for edit in source.document.aligned(edits):
            parts[edit.line].append(source.part(edit.line, edit.start))
        print("\n".join(unified_diff(source.name, source.data.decode(), fixed, parts)))
        return
    # No patch could change such a file, and `patch` passes over these lines.
    for line, start, end, text in edits:
        place, old = paint(f"{source.name}:{line + 1}:{start + 1}:", BOLD), source.office.lines[line][start:end]
        print(f"{place} {paint(old, RED)} → {paint(text, GREEN)}{paint(whereabouts(source, line, start, end), DIM)}")


def _write(source: Input, edits: Sequence[Edit], track: bool) -> None:
    if source.path:
        if edits:
            write_bytes(source.path, source.saved(edits, track), replacing=source.data)
    elif not source.office:
        write_text(source.saved(edits, track).decode())
    elif sys.stdout.isatty():
        raise InputError("a whole document cannot be shown on a screen; send the output to a file")
    else:
        sys.stdout.buffer.write(source.saved(edits, track))
