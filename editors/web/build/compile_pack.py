"""Writes a pack's folder as one file for this release, which the site has in place of the bundled pack."""

import sys
from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.packs import storage
from hocak_lsp.packs.fingerprint import Fingerprint
from hocak_lsp.packs.pack import Pack

folder, target = map(Path, sys.argv[1:])
try:
    pack = Pack.open(folder)
except InputError as error:
    sys.exit(str(error))
target.write_bytes(storage.encode(storage.Compiled(pack.facts, pack.arrays), Fingerprint.of({})))
