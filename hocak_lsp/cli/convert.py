"""`hocak-lsp convert`: a text in the modern spelling, or a table of the words that need a reader's eye."""

import argparse
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from hocak_lsp.cli.arguments import Run, add_reading, add_settings
from hocak_lsp.cli.terminal import counted, note, write_text
from hocak_lsp.errors import InputError
from hocak_lsp.files import write_bytes
from hocak_lsp.markup import kind_of
from hocak_lsp.markup.kinds import OFFICE_SUFFIXES, OPENDOCUMENT_SUFFIXES, WORD_SUFFIXES
from hocak_lsp.model.systems import AUTO, PLAIN_TEXT
from hocak_lsp.project.projects import OWN_FILE

if TYPE_CHECKING:
    from hocak_lsp.checking.results import Conversion
    from hocak_lsp.cli.inputs import Input
    from hocak_lsp.documents.document import Edit

_SYSTEMS = """\
systems:
  plain        typed with no diacritics, and perhaps no length or glottal stops
  auto         whichever system the text is likeliest in, but never an experimental one
  wisconsin    the modern spelling (with --to nebraska)
  nebraska     macrons for length
  miner        Kenneth Miner's
  radin, dieterle, gospels, syllabary, legacy-font     experimental

examples:
  hocak-lsp convert --from plain story.txt --out restored.txt
  hocak-lsp convert --from plain story.docx --out restored.docx
  hocak-lsp convert --from miner archive --out converted"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a file, a folder, or - for standard input")
    parser.add_argument("--from", dest="system", required=True, metavar="SYSTEM", help="the text's spelling")
    parser.add_argument("--to", metavar="SYSTEM", help="as for --spelling (default: the spelling setting)")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write to this file or, for a folder, into this one")
    parser.add_argument("--report", action="store_true", help="print a table of the uncertain words, to review")
    parser.add_argument("--write", action="store_true", help="change the files in place; it guesses, so keep a copy")
    add_reading(parser)
    add_settings(parser)
    parser.epilog = _SYSTEMS


def run(args: argparse.Namespace) -> int:
    from hocak_lsp.cli.inputs import read_input

    this = Run(args)
    if args.write or os.path.isdir(args.path):  # noqa: PTH112 (Path takes "" for ".")
        _convert_files(this, args)
        return this.status()
    source = read_input(this, args.path, args.markup)
    is_copy = _is_office_copy(source, args.out, args.report)
    words, changes, remarks = _convert(source, args)
    # Without a byte order mark, Excel opens a saved table in the wrong encoding.
    mark = "\ufeff" * bool(args.out or _is_saved())
    text = mark + "".join(_report(words, source)) if args.report else source.edited(changes)
    if args.out:
        _write(source.saved(changes) if is_copy else text.encode(), args.out, source)
    else:
        write_text(text)
    if source.office and not (args.out or args.report):
        note(f"That is its text alone. For a copy with its formatting, give --out NAME{_suffixes(source)[0]}.")
    for remark in remarks:
        note(remark)
    return this.status()


def _convert_files(this: Run, args: argparse.Namespace) -> None:
    """In place, or as copies in another folder."""
    from hocak_lsp.cli.inputs import STDIN, read_inputs

    if args.report or args.path == STDIN:
        raise InputError("--report and standard input take one text at a time, and do not go with --write")
    if args.write == bool(args.out):
        raise InputError("give either --write, to change files in place, or --out with a folder for their copies")
    files = words = 0
    for source in chain.from_iterable(read_inputs(this, [args.path], args.markup)):
        assert source.path
        try:
            with this.counter.showing("Converting"):
                _, changes, remarks = _convert(source, args)
            if args.out:
                copy = args.out / source.path.relative_to(args.path)
                copy.parent.mkdir(parents=True, exist_ok=True)
                _write(source.saved(changes), copy, source)
            elif changes:
                write_bytes(source.path, source.saved(changes), replacing=source.data)
        except InputError as error:
            this.fail(str(error))
            continue
        files += bool(changes)
        words += len(changes)
        for remark in remarks:
            note(f"{source.name}: {remark}")
    note(f"Changed {counted(words, 'word')} in {counted(files, 'file')}.")


def _convert(source: "Input", args: argparse.Namespace) -> tuple[list["Conversion"], list["Edit"], list[str]]:
    """Its words, the edits of those that change, and what the user should be told."""
    from hocak_lsp.conversion.converter import convert_document, edits

    if source.obstacle:
        raise InputError(source.obstacle)
    document, name = source.document, source.document.checker.pack.language.name
    converted = convert_document(document, args.system, args.to or document.checker.options.spelling)
    words = list(chain.from_iterable(converted.slices))
    changes, remarks = edits(document, words), []
    if system := converted.resembles:
        remarks.append(
            f"Left as it is: it is most like {system}, which is experimental. To try that, give --from {system}."
        )
    elif not words:
        remarks.append(f"Left as it is: no {name} was found in {'any' if args.system == AUTO else 'that'} spelling.")
    elif converted.system != args.system:
        remarks.append(f"Read as {converted.system}.")
    if converted.system == PLAIN_TEXT and (marked := {word.line for word in words if not word.guessed}):
        remarks.append(f"{counted(len(marked), 'line')} had diacritics already, so some or all of each was left alone.")
    if held := sum(word.text != word.written for word in words) - len(changes):
        where = "in markup" if document.prose.understood else "as the file's format is not known (see --markup)"
        remarks.append(f"{counted(held, 'word')} not changed, {where}.")
    if not args.report and (doubts := sum(word.uncertain and word.text != word.written for word in words)):
        remarks.append(f"{counted(doubts, 'change')} uncertain or unattested: --report lists them.")
    return words, changes, remarks


def _suffixes(source: "Input") -> tuple[str, ...]:
    """What a copy of it as a document may be named. Word does not open a template or macros under another suffix."""
    if not source.office:
        return ()
    if source.path and source.path.suffix.lower() in OFFICE_SUFFIXES:
        return (source.path.suffix.lower(),)
    return WORD_SUFFIXES if source.office.is_word else OPENDOCUMENT_SUFFIXES


def _is_office_copy(source: "Input", out: Path | None, is_report: bool) -> bool:
    """Whether `out` is to be a whole document, and not text."""
    if not out:
        return False
    suffixes = () if is_report else _suffixes(source)
    if out.suffix.lower() in suffixes:
        return True
    if out.suffix.lower() in OFFICE_SUFFIXES or (suffixes and not kind_of(out.name)):
        wanted = ".tsv" if is_report else f"{suffixes[0]} or .txt" if suffixes else "its source's suffix"
        raise InputError(f"{out}: a conversion changes the spelling, not the format; end the name with {wanted}")
    return False


def _write(data: bytes, out: Path, source: "Input") -> None:
    if source.path and out.exists() and out.samefile(source.path):
        raise InputError(
            f"{out}: a conversion guesses, so it never replaces its source unasked; give --out another name, or --write"
        )
    if source.project.exclusion(out) is OWN_FILE:
        raise InputError(f"{out}: a dictionary or settings file is never replaced; give --out another name")
    write_bytes(out, data)


def _report(words: Iterable["Conversion"], source: "Input") -> Iterator[str]:
    """`build` reads it back, and takes only the rows in which someone has filled in the last column."""
    yield "line\twritten\tconverted\talternatives\tcorrect\tstatus\n"
    seen = set()
    for word in words:
        if word.uncertain and (pair := (word.written.lower(), word.text.lower())) not in seen:
            seen.add(pair)
            # Each cell opens with a letter, so none is a formula.
            place = source.part(word.line, word.start) or word.line + 1
            cells = place, word.written, word.text, ", ".join(word.alternatives), ""
            yield "\t".join(map(str, (*cells, "attested" if word.attested else "unattested"))) + "\n"


def _is_saved() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
