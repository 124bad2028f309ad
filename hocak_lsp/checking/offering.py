"""How a correction is written for the writer, in a message and in a quick fix alike."""

from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.vocabulary import KnownLanguage
from hocak_lsp.packs.pack import NAME
from hocak_lsp.text.style import capitalised, restyle


def as_written(language: KnownLanguage, main: bool, house: House, key: str, typed: str, line: str = "") -> str:
    """A correction in the house's spelling and the writer's style. Only the `main` language has systems and accents."""
    key = house.preferred_keys([key], main=main).get(key) or key
    pack, own = language.pack, house.written.get(key)
    if main:
        text = house.spelling.write(own or key)
    else:
        text = own or (capitalised(key) if pack.marks[pack.row(key)] & NAME else key)
    # Most words show no style at all.
    if not line and typed.isascii() and typed.isalpha() and typed.islower():
        return text
    return restyle(text, typed, line, pack.language.ignored_marks if main else "", pack.language.distinct)
