"""`hocak-lsp variants`: the words and endings that are spelled in more than one way, and rules that settle them."""

import argparse
import json
import os
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from hocak_lsp.checking.variation.concordance import Reader, Use
from hocak_lsp.checking.variation.proposals import propose_rules
from hocak_lsp.checking.variation.records import Spelled, VariantSet
from hocak_lsp.checking.variation.sets import find_variants
from hocak_lsp.cli.arguments import Run, add_paths, add_settings
from hocak_lsp.cli.inputs import Input, read_inputs
from hocak_lsp.cli.terminal import DIM, GREEN, RED, counted, note, paint, printable
from hocak_lsp.documents.incremental import slices
from hocak_lsp.errors import InputError
from hocak_lsp.files import naming
from hocak_lsp.project.dictionary import DICTIONARY_FILE

_SHOWN_AS = {"word": "{}", "stem": "{}-", "ending": "-{}"}
_HEADING = f"""\
# Rules proposed by `hocak-lsp variants`. Each puts the usual spelling in place of another, which may be the right one.
# Turn round or delete those that you disagree with. In a {DICTIONARY_FILE}, they then guide `check` and `fix`."""
_DOUBTFUL = "# The two sides of these may be different words. To use one, take the # from the start of its line."


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text", help="how to print them (default: text)")
    parser.add_argument(
        "--places", type=_number, default=2, metavar="N", help="how many for each spelling (default: 2)"
    )
    parser.add_argument("--rules", type=Path, metavar="FILE", help="write dictionary rules to review to this new file")
    add_settings(parser)
    parser.epilog = "A line has the spelling to keep, the others, and where each is. The likeliest slips come first."


def run(args: argparse.Namespace) -> int:
    this = Run(args)
    if args.rules and os.path.lexists(args.rules):
        raise InputError(f"{args.rules}: it exists, and is never written over; name a new file for the rules")
    by_language = defaultdict(list)
    for batch in read_inputs(this, args.paths, args.markup):
        for source in batch:
            by_language[source.project.checker.pack.language.code].append(source)
    corpora = list(map(_Corpus, by_language.values()))
    rules = [line for corpus in corpora for line in corpus.rules()] if args.rules else []
    _progress("")

    show = _Corpus.as_json if args.format == "json" else _Corpus.as_text
    lines = [show(corpus, found, args.places) for corpus in corpora for found in corpus.found]
    # Before the lines, since their reader may stop at the first few.
    if args.rules:
        _write_rules(args.rules, rules)
    if args.format == "json":
        print("[\n" + ",\n".join(lines) + "\n]" if lines else "[]")
    elif lines:
        print("\n".join(lines))
    if corpora and (sys.stdout.isatty() or not lines):
        words = sum(sum(corpus.concordance.counts.values()) for corpus in corpora)
        names = " or ".join(corpus.checker.pack.language.name for corpus in corpora)
        note(f"{counted(len(lines), 'set')} of spellings among {counted(words, f'{names} word')}.")
    return this.status()


class _Corpus:
    """The inputs in one language, read with the settings of the first."""

    def __init__(self, sources: Sequence[Input]) -> None:
        self._sources, self.checker = sources, sources[0].project.checker
        self._starts = list(accumulate((len(source.document.prose.lines) for source in sources[:-1]), initial=0))
        lines = [line for source in sources for line in source.document.prose.lines]
        reader = Reader(self.checker.vocabulary)
        for some in slices(range(len(lines)), lines):
            _progress(f"Reading: {some.start / len(lines):.0%}…")
            reader.read(lines[some.start : some.stop])
        self.concordance = reader.concordance(self._starts)
        _progress(f"Comparing {counted(len(self.concordance.counts), 'different word')}…")
        self.found = find_variants(self.checker, self.concordance.counts)

    def as_text(self, found: VariantSet, places: int) -> str:
        """The places of the spelling to keep come last, as they are of least use."""
        kept, *others = found.spellings
        counts = (paint(self._shown(found, s), GREEN if s is kept else RED) + f" ×{s.uses}" for s in found.spellings)
        where = (f"{self._shown(found, s)} at {self._places(s, places)}" for s in (*others, kept))
        doubt = " (perhaps different words)" * found.is_doubtful
        return ", ".join(counts) + doubt + (f"\t{paint('; '.join(where), DIM)}" if places else "")

    def as_json(self, found: VariantSet, places: int) -> str:
        spellings = [
            {
                "text": self._shown(found, spelled),
                "count": spelled.uses,
                "places": list(map(self._record, self.concordance.uses(spelled.words, places))),
            }
            for spelled in found.spellings
        ]
        record = {"kind": found.kind, "doubtful": found.is_doubtful, "spellings": spellings}
        return printable(json.dumps(record, ensure_ascii=False))

    def rules(self) -> Iterator[str]:
        """The lines of a dictionary, the sure ones first."""
        _progress("Making rules…")
        proposals, write = propose_rules(self.checker, self.found), self.checker.spelling.write
        for doubtful in (False, True):
            if some := [proposal for proposal in proposals if proposal.among.is_doubtful == doubtful]:
                yield from ("", _DOUBTFUL) if doubtful else ("",)
            for old, new, replaced, among in some:
                counts = f"×{replaced.uses} against ×{among.spellings[0].uses}"
                yield printable(
                    "# " * doubtful + f"{write(old)} → {write(new)}  # {counts}, at {self._places(replaced, 1)}"
                )

    def _shown(self, found: VariantSet, spelled: Spelled) -> str:
        return _SHOWN_AS[found.kind].format(self.checker.spelling.write(spelled.key))

    def _places(self, spelled: Spelled, most: int) -> str:
        places = []
        for use in self.concordance.uses(spelled.words, most):
            source, line = self._located(use)
            word = f" in {self.checker.spelling.write(use.key)}" * (use.key != spelled.key)
            places.append(source.place(line, use.column) + word)
        return ", ".join(places + ["…"] * (spelled.uses > most > 1))

    def _record(self, use: Use) -> dict[str, object]:
        source, line = self._located(use)
        word, part = self.checker.spelling.write(use.key), source.part(line, use.column)
        record = {"path": source.name, "line": line + 1, "column": use.column + 1, "word": word}
        return record | ({"place": part} if part else {})

    def _located(self, use: Use) -> tuple[Input, int]:
        number = bisect_right(self._starts, use.line) - 1
        return self._sources[number], use.line - self._starts[number]


def _write_rules(path: Path, lines: Sequence[str]) -> None:
    if not lines:
        note(f"{path}: not written, as there is no rule to propose.")
        return
    with naming(path), path.open("x", encoding="utf-8") as file:
        file.write("\n".join([_HEADING, *lines, ""]))
    rules = counted(sum(bool(line) and not line.startswith("#") for line in lines), "rule")
    move = "" if path.name == DICTIONARY_FILE else f", and move those that you want into {DICTIONARY_FILE}"
    note(f"Wrote {rules} to {path}. Review them{move}.")


def _progress(step: str) -> None:
    """Each step is written over the last. Nothing is written into a file or pipe."""
    if sys.stderr.isatty():
        print(f"\r{step:<50}\r", end="", file=sys.stderr, flush=True)


def _number(argument: str) -> int:
    if not argument.isdecimal():
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number from 0 up")
    return int(argument)
