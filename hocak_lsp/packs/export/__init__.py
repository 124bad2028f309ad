"""A pack as a Hunspell dictionary, for programs that cannot run the language server.

affixes     which endings each base takes
entries     which words are accepted, suggested or forbidden
typography  the ways of typing one spelling: ICONV and its kin
guesses     how Hunspell looks for a correction: REP, MAP, KEY and TRY
hunspell    the .aff and .dic files
office      the LibreOffice extension
"""

import re
from collections.abc import Callable
from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.files import naming, read_text, write_bytes
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.destination import CREDITS
from hocak_lsp.packs.export import hunspell, office
from hocak_lsp.packs.export.affixes import Affixes
from hocak_lsp.packs.export.entries import Rules, choose_entries
from hocak_lsp.packs.facts import CONTROL, Facts, read_tables
from hocak_lsp.packs.layout import FOLDER
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import Pack

_NOTICES = Path(__file__).parent / "notices"
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def export_hunspell(
    folder: Path,
    out: Path,
    threshold: float,
    region: str = "",
    progress: Callable[[str], None] = lambda step: None,
    rules: Rules | None = None,
) -> list[Path]:
    """Writes the .aff, .dic and .oxt. No word is accepted whose ln odds of being an error are above `threshold`."""
    pack = Pack.open(folder, progress)
    # A pack from elsewhere may have anything in its name.
    tag, language = _tag(pack.language.code, region), CONTROL.sub(" ", pack.language.name)
    notice = _notice(pack.language.code, language, folder)
    with naming(out):
        out.mkdir(parents=True, exist_ok=True)
    progress("making affix rules")
    affixes = _affixes(folder) if pack.speller.morphology else Affixes()
    progress("checking every form")
    entries = choose_entries(pack, affixes, threshold, rules)
    aff, dic = hunspell.dictionary(pack, affixes, entries, notice)
    name = tag.replace("-", "_")
    files = {f"{name}.aff": aff, f"{name}.dic": dic}
    files[f"{name}.oxt"] = office.extension(tag, language, files, notice)
    for file, data in files.items():
        write_bytes(out / file, data)
    return [out / file for file in files]


def _tag(code: str, region: str) -> str:
    """The BCP 47 tag by which a document asks for the dictionary."""
    language, *rest = re.split("[-_]", code)
    tag = "-".join(filter(None, (language.lower(), *rest, region.upper() or defaults().regions.get(code))))
    if not _TAG.fullmatch(tag):
        raise InputError(
            f"'{tag}' is not a language tag such as win-US or fr; check the pack's code in language.toml, and --region"
        )
    return tag


def _notice(code: str, language: str, folder: Path) -> str:
    paths = _NOTICES / "general.txt", *_NOTICES.glob(f"{code}.txt"), *folder.glob(CREDITS)
    text = "\n\n".join([f"{language} spelling dictionary", *(read_text(path).strip() for path in paths)])
    return "".join(f"{CONTROL.sub(' ', line)}\n" for line in text.splitlines())


def _affixes(folder: Path) -> Affixes:
    induced = Measured.parse(read_tables(folder, f"{FOLDER}/induced-*.tsv"), Facts.read(folder)).induced
    return Affixes(induced.bases(), induced.endings()) if induced else Affixes()
