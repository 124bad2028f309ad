"""`hocak-lsp export hunspell`: the pack as a dictionary for LibreOffice and other programs that use Hunspell."""

import argparse
from pathlib import Path

from hocak_lsp.cli.terminal import note, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("format", choices=["hunspell"], help="an .aff, a .dic, and a LibreOffice extension (.oxt)")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write them to")
    parser.add_argument(
        "--region", default="", metavar="CODE", help="the country in the dictionary's name, such as FR (Hoocąk: US)"
    )
    parser.epilog = "example:\n  hocak-lsp export hunspell --out dictionary"


def run(args: argparse.Namespace) -> int:
    from hocak_lsp.checking.verdicts import THRESHOLDS
    from hocak_lsp.packs.export import export_hunspell
    from hocak_lsp.packs.pack import HOOCAK

    for path in export_hunspell(args.pack or HOOCAK, args.out, THRESHOLDS["normal"], args.region, note):
        print(printable(str(path)))
    return 0
