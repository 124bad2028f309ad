"""The language server: the only package that knows LSP. Start reading at `protocol`, then `session`."""

import os
from pathlib import Path


def serve(pack: Path | None = None) -> int:
    """Serves one editor over stdio. Returns 0 if the editor asked for a shutdown first, else 1, as LSP has it."""
    # The protocol gets descriptors of its own, and whatever else is printed goes to stderr.
    stdin, stdout = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    from hocak_lsp.server.protocol import create_server

    return create_server(pack).run(stdin, stdout)
