"""`hocak-lsp export hunspell`: the pack as a dictionary for LibreOffice and other programs that use Hunspell."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hocak_lsp.cli.terminal import note, printable

if TYPE_CHECKING:
    from hocak_lsp.packs.export.entries import Rules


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

    folder = args.pack or HOOCAK
    for path in export_hunspell(folder, args.out, THRESHOLDS["normal"], args.region, note, _rules(folder)):
        print(printable(str(path)))
    return 0


def _rules(pack: Path) -> "Rules | None":
    """Those of the working directory's dictionaries. The words that they only accept may be private, and stay out."""
    from hocak_lsp.packs.export.entries import Rules
    from hocak_lsp.packs.pack import Pack
    from hocak_lsp.project import Projects

    opened = Pack.open(pack, note)
    projects = Projects(pack, {"languages": []}, lambda _: opened)
    project = projects.resolve(None, Path.cwd())
    house = project.checker.house
    for remark in (*project.problems, *house.notices):
        note(remark)
    if not (house.named or house.has_preferences):
        return None
    note("following the rules of your dictionaries")
    return Rules(house.named, house.preferred_keys)
