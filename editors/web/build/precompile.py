"""Compiles the modules that the server imports, so that no visitor's browser has to. Runs in Pyodide.

/site holds the libraries and our package. A module that is not imported here stays as source, which is smaller.
"""

import json
import marshal
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from unicodedata import normalize

SITE = Path("/site")
STANDARD = next(path for path in sys.path if path.endswith(".zip"))
NEVER_USED = {
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "argparse", "bdb", "configparser", "doctest", "email", "ftplib"),
    *("http", "imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "pydoc", "pydoc_data"),
    *("smtplib", "statistics", "tarfile", "unittest", "wsgiref", "xmlrpc"),
}
"""The largest parts of the standard library that nothing here imports later, either."""


def compiled(source, name):
    """With no date in it, so that the same sources give the same files."""
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def import_all():
    sys.path.insert(0, str(SITE))
    import_module("host")
    for path in SITE.glob("hocak_lsp/**/[!_]*.py"):
        with suppress(ModuleNotFoundError):  # It needs a library that the page does without.
            import_module(".".join(path.relative_to(SITE).with_suffix("").parts))
    # These are imported only once they are used.
    for name in ("numpy.ma", "platformdirs", "encodings.utf_32_le", "encodings.utf_8_sig", "encodings.cp437"):
        import_module(name)
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def compile_site(used):
    for path in list(SITE.rglob("*.py")):
        if str(path) in used:
            path.with_suffix(".pyc").write_bytes(compiled(path.read_bytes(), str(path)))
            path.unlink()


def compile_standard_library(used):
    """Uncompressed, since the whole is compressed for the download, and the browser unpacks that far faster."""
    with zipfile.ZipFile(STANDARD) as old, zipfile.ZipFile(SITE / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if f"{STANDARD}/{name}" in used:
                name, data = f"{name}c", compiled(data, name)
            elif name.partition("/")[0].removesuffix(".py") in NEVER_USED:
                continue
            new.writestr(zipfile.ZipInfo(name), data)


def keys(pack, spelling):
    """The letters that an English keyboard lacks, vowels first, and any mark by which this spelling shows length."""
    from hocak_lsp.checking.spelling_system import Spelling

    language, write = pack.language, Spelling(pack, spelling).write
    letters = [write(letter) for letter in sorted(language.alphabet, key=lambda letter: letter not in language.long)]
    long = normalize("NFD", "".join(write(2 * letter) for letter in language.long))
    marks = sorted(set(long) - set(normalize("NFD", "".join(letters))))
    return [key for key in (*letters, *marks) if not key.isascii()]


def describe_pack():
    """What the page shows before the server has started."""
    from hocak_lsp.packs.defaults import defaults
    from hocak_lsp.packs.pack import HOOCAK, Pack

    pack = Pack.open(HOOCAK)
    systems, own = list(pack.facts["systems"]), defaults().own_spelling
    return {
        "language": pack.language.name,
        "code": pack.language.code,
        "spellings": {name: keys(pack, name) for name in defaults().spellings if name in (own, *systems)},
        "systems": systems,
        "experimental": sorted(pack.experimental_systems()),
    }


used = import_all()
compile_site(used)
compile_standard_library(used)
(SITE / "pack.json").write_text(json.dumps(describe_pack()))
