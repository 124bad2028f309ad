"""The request `hocak/lookup`, for an editor with a dictionary pane: a word's entries, and a verb's forms."""

from pygls.exceptions import JsonRpcInvalidParams

from hocak_lsp.server.connection import Json
from hocak_lsp.server.session import Session

_MOST_VERBS = 4
"""How many of the best entries are conjugated."""


def look_up(session: Session, params: Json) -> Json:
    query, uri = params.get("query"), params.get("uri")
    if not (isinstance(query, str) and isinstance(uri, str | None)):
        raise JsonRpcInvalidParams("expected a query and, if any, a document's URI")
    checker = session.workspace.project(uri).checker
    entries = checker.lookup(query)
    words = dict.fromkeys(entry.word for entry in entries[:_MOST_VERBS])
    verbs = [verb for word in words for verb in checker.forms(word) if verb.verb == word]
    return {
        "entries": [{"word": e.word, "description": e.description, "sources": e.sources} for e in entries],
        "verbs": [
            {
                "verb": verb.verb,
                "meaning": verb.meaning,
                "conjugated": bool(verb.verb_class),
                "forms": [form._asdict() for form in verb.forms],
            }
            for verb in verbs
        ],
    }
