"""An entry in words, as hover, `lookup` and code actions all show it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hocak_lsp.packs.glossary import Lexeme


def remarks(entry: "Lexeme") -> list[str]:
    """What a reader must know besides the meaning and the class."""
    said = {
        f"the “{entry.person}” form": entry.person and entry.person not in entry.meaning.split(),
        "part by part": entry.literal,
        "going by related languages": entry.cognates,
    }
    return [remark for remark, applies in said.items() if applies]


def describe(entry: "Lexeme") -> str:
    """wash (verb, the “I” form)"""
    return annotated(entry.meaning, entry.part_of_speech, *remarks(entry))


def annotated(meaning: str, *notes: str) -> str:
    return f"{meaning} ({', '.join(filter(None, notes))})" if any(notes) else meaning
