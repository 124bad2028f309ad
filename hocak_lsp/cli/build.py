"""`hocak-lsp build`: a pack from texts, word lists and lexicons."""

import argparse
from pathlib import Path

from hocak_lsp.cli.terminal import counted, note, printable
from hocak_lsp.errors import InputError

_TYPOS_SHOWN, _HEADWORDS_SHOWN = 20, 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", type=Path, metavar="SOURCE", help="a text, word list or lexicon, or a folder"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder, or a pack to add to")
    parser.add_argument(
        "--corrected",
        action="append",
        default=[],
        nargs=2,
        type=Path,
        metavar=("WRITTEN", "CORRECTED"),
        help="learn errors from a document as written and its corrected copy, or from two folders of them",
    )
    parser.add_argument(
        "--from-scratch", action="store_true", help="keep the language's tables, but no count or weight"
    )
    parser.add_argument("--language", metavar="CODE:NAME", help="start a pack for another language, such as fr:French")
    parser.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help="leave these files out")
    parser.add_argument(
        "--weight", action="append", default=[], type=_weight, metavar="PATTERN=N", help="count these files N times"
    )
    parser.add_argument(
        "--title",
        action="append",
        default=[],
        type=_title,
        metavar="PATTERN=TITLE",
        help="what hover calls these files",
    )
    parser.add_argument("--ngrams", type=int, choices=range(2, 6), help="the most words in a row to keep (default: 2)")
    parser.add_argument("--tier", action="append", default=[], metavar="PATTERN", help="the ELAN tiers to read")
    parser.add_argument("--writing-system", default="", metavar="TAG", help="the LIFT or SFM writing system to read")
    parser.add_argument(
        "--language-id",
        action="append",
        default=[],
        metavar="ID",
        help="the language to read of a table that has several",
    )
    parser.epilog = (
        "The new pack extends the one given with --pack, or else the one in --out, or else the bundled one.\n"
        "A source that it has had before is replaced. With no source, its tables are compiled again, as is\n"
        "needed after editing them.\n\n"
        "Among the sources, essay.txt and essay-corrected.txt are a pair without --corrected. Words are never\n"
        "learned from a copy as written. The tracked changes in a .docx or .odt are read as corrections too.\n\n"
        "examples:\n  hocak-lsp build stories/ lexicon.lift --out my-pack\n"
        "  hocak-lsp build --corrected essays/ marked/ --out my-pack"
    )


def _weight(argument: str) -> tuple[str, float]:
    pattern, _, weight = argument.rpartition("=")
    try:
        return pattern, float(weight)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{argument}' is not like 'stories/*=2'") from None


def _title(argument: str) -> tuple[str, str]:
    pattern, _, title = argument.partition("=")
    if not (pattern and title.strip()):
        raise argparse.ArgumentTypeError(f"'{argument}' is not like 'stories/*=Winter stories'")
    return pattern, title


def run(args: argparse.Namespace) -> int:
    from hocak_lsp.files import read_text
    from hocak_lsp.packs.destination import Destination
    from hocak_lsp.packs.facts import require_plain
    from hocak_lsp.packs.pack import BUNDLED
    from hocak_lsp.packs.sources import Background, Wanted, read_sources
    from hocak_lsp.training.build import PAIRS, build, letters_of
    from hocak_lsp.training.origin import find_origin

    for _, title in args.title:
        require_plain(title, "a title")
    facts, base = find_origin(args.out, args.pack, args.language, args.from_scratch)
    given = bool(args.sources or args.corrected)
    if not base.words and not given:
        raise InputError(f"a pack from scratch needs at least one source: there are no {facts.language.name} words yet")

    note("reading the sources")
    weights = {text: word.weight for text, word in base.words.items()}
    background = Background(
        facts.language.orthography,
        weights,
        base.ledger.shares,
        lambda read: (
            letters_of(read, Destination(args.out), facts, base, bool(args.language)).facts.language.orthography
        ),
    )
    sources = read_sources(
        args.sources,
        args.exclude,
        dict(args.weight),
        note,
        sensitive_meanings=read_text(BUNDLED / "sensitive-meanings.txt").splitlines(),
        titles=dict(args.title),
        tiers=args.tier,
        writing_system=args.writing_system,
        corrected=args.corrected,
        background=background,
        language=Wanted(facts.language.code, facts.language.name, args.language_id),
    )
    if given and not sources:
        raise InputError("there is no file to read among the sources")
    # Compiling a pack again keeps the longer runs that its builder asked for. One with file names had them unasked.
    again = not sources and args.out.exists() and base.folder and base.folder.samefile(args.out) and not base.file_names
    order = args.ngrams or max(map(len, base.ngrams if again else ()), default=PAIRS)
    report = build(sources, args.out, facts, base, max(order, PAIRS), note, more_letters=bool(args.language))

    print(printable(f"{args.out}: {counted(report.words, 'word')}"))
    if report.copy:
        print(printable(f"The old pack had something that this one lacks, so it is kept in {report.copy}"))
    for line in report.letters:
        print(printable(line))
    if odd := report.unspellable:
        some = ", ".join(odd[:_HEADWORDS_SHOWN]) + ", …" * (len(odd) > _HEADWORDS_SHOWN)
        print(printable(f"Headwords left out for a letter that the alphabet lacks: {len(odd):,} ({some})"))
    if report.restricted:
        print(f"Restricted, so accepted but never offered or glossed: {counted(report.restricted, 'word')}")
    if report.coverage is not None:
        print(f"Running text: {counted(report.running_words, 'word')}, and {report.foreign:,} more left out as foreign")
        print(f"Held-out coverage: {report.coverage:.1%} of a line's words are attested outside it")
    corrections = [pair for source in sources for pair in source.corrections]
    if corrections or args.corrected:
        distinct = {tuple(facts.language.orthography.keys(pair)) for pair in corrections}
        print(f"Corrections read: {len(corrections):,} ({len(distinct):,} different)")
    if typos := list(report.typos.items()):
        print(f"Left out as likely typos: {len(typos):,} (all are in measured/typos.tsv; list a word to keep it)")
        for word, (likelier, where) in typos[:_TYPOS_SHOWN]:
            print(printable(f"  {word}\t{likelier and likelier + '?'}\t{where}"))
    return 0
