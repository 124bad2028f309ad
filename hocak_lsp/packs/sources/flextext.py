"""FLEx's interlinear texts: each phrase as a sentence, and each word with its morphemes and their glosses.

An analysis that FLEx only guessed, and nobody approved, is left out.
"""

from hocak_lsp.markup.fieldwork.flextext import choose, items, phrases_of, texts_of, words_of
from hocak_lsp.markup.fieldwork.tree import Node
from hocak_lsp.markup.fieldwork.writing_systems import is_english, language_of
from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.interlinear import join_morphemes, without_bound_pieces
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.records import Glossed
from hocak_lsp.packs.sources.xml_tree import note_system, parsed

_NO_REMARK = ("txt", "gls", "lit", "segnum", "title", "title-abbreviation")
_OPENERS = ("(", "[", "“", "‘", "«", "¿", "¡")


def read_flextext(reading: Reading, text: str) -> None:
    with parsed(reading, text, "flextext") as root:
        language = note_system(reading, choose(root, reading.writing_system))
    for story in texts_of(root):
        for phrase in phrases_of(story) if not _is_restricted(story) else ():
            if not _is_restricted(phrase):
                _read_phrase(reading, phrase, language)


def _read_phrase(reading: Reading, phrase: Node, language: str) -> None:
    [sentence] = without_bound_pieces([_spelling(phrase, language) or _assembled(phrase, language)])
    before = len(reading.source.sentences)
    reading.add_example(sentence)
    if len(reading.source.sentences) > before:  # It is neither starred nor damaged.
        reading.source.glossed += filter(None, (_glossed(word, language) for word in words_of(phrase)))


def _assembled(phrase: Node, language: str) -> str:
    """From its words, among which each punctuation mark is one."""
    parts: list[str] = []
    for word in words_of(phrase):
        mark = "".join(item.words() for item in items(word, "punct") if not any(map(str.isalpha, item.words())))
        if spelling := _spelling(word, language):
            parts.append(spelling if parts and parts[-1].endswith(_OPENERS) else f" {spelling}")
        elif mark:
            parts.append(f" {mark}" if mark.endswith(_OPENERS) else mark)
    return "".join(parts).strip()


def _glossed(word: Node, language: str) -> Glossed | None:
    spelling = _spelling(word, language)
    if not spelling or without_bound_pieces([spelling]) != [spelling]:
        return None
    morphs = [morph for analysis in word.all("morphemes") if _is_approved(analysis) for morph in analysis.all("morph")]
    forms, glosses = [_form(morph, language) for morph in morphs], list(map(_gloss, morphs))
    if morphs and all(forms) and all(glosses):
        return Glossed(spelling, *join_morphemes(forms, glosses))
    return Glossed(spelling, spelling, gloss.replace("-", ".")) if (gloss := _gloss(word)) else None


def _form(morph: Node, language: str) -> str:
    """Without the star that FLEx puts on a bound stem."""
    return _spelling(morph, language).lstrip("*")


def _spelling(node: Node, language: str) -> str:
    return " ".join(item.words(language) for item in items(node, "txt", language)).strip()


def _gloss(node: Node) -> str:
    """The English one if there is one, with full stops between its words as the Leipzig rules have it."""
    glosses = [item for item in items(node, "gls") if _is_approved(item) and item.words().strip("*?")]
    best = min(glosses, key=lambda item: not is_english(language_of(item)), default=None)
    return "" if best is None else ".".join(best.words().split())


def _is_approved(node: Node) -> bool:
    return node.get("analysisStatus") not in ("guess", "guessByStatisticalAnalysis")


def _is_restricted(node: Node) -> bool:
    """By its comments, notes or genres."""
    remarks = (item for item in node.all("item") if item.get("type") not in _NO_REMARK)
    return any(restriction.in_field(item.get("type", ""), item.words()) for item in remarks)
