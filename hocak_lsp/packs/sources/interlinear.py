"""Pairs the words of a sentence with their segmentations and glosses, where the three lines agree in length."""

import re
from collections.abc import Sequence

from hocak_lsp.markup.fieldwork.layout import BOUND_PIECE
from hocak_lsp.packs.sources.records import Glossed

_PUNCTUATION = '.,;:!?…"“”„«»'


def align(sentence: str, segmented: str, gloss: str) -> list[Glossed]:
    """The glossed words; none if the lines do not match word for word, since one slip would mispair all the rest."""
    words = [word for word in _tokens(sentence) if any(map(str.isalpha, word))]
    analyses, glosses = _tokens(segmented), _tokens(gloss)
    # An underscore joins words that share one gloss: rook_hožu, pie.
    if len(analyses) != len(glosses) or len(words) != sum(analysis.count("_") + 1 for analysis in analyses):
        return []
    glossed = []
    position = 0
    for analysis, meaning in zip(analyses, glosses, strict=True):
        own = words[position : position + analysis.count("_") + 1]
        glossed.append(Glossed(" ".join(map(_unbracketed, own)), _unbracketed(analysis), meaning))
        position += len(own)
    return glossed


def align_glosses(segmented: str, gloss: str) -> list[Glossed]:
    """As `align`, where there is no sentence. They give meanings, and no word is attested by them."""
    analyses, glosses = _tokens(segmented), _tokens(gloss)
    pairs = zip(analyses, glosses, strict=True) if len(analyses) == len(glosses) else ()
    return [Glossed("", _unbracketed(analysis), meaning) for analysis, meaning in pairs]


def join_morphemes(forms: Sequence[str], glosses: Sequence[str]) -> tuple[str, str]:
    """One word's segmentation and gloss, from its morphemes with their own hyphens (wa-, =ra) and a gloss for each."""
    segmented = glossed = previous = ""
    for form, gloss in zip(forms, glosses, strict=True):
        joint = "=" if previous.endswith("=") or form.startswith("=") else "-" * bool(previous)
        segmented += joint + form.strip("-=").replace("-", "").replace("=", "")
        glossed += joint + gloss.strip("-=").replace("-", ".").replace("=", ".")
        previous = form
    return segmented, glossed


def without_bound_pieces(sentences: Sequence[str]) -> Sequence[str]:
    """A transcriber may cut clitics and affixes off their words: wąąk =ra, or wąąk=ra.

    Such a piece is no word, and whether it is spelled as one with its host cannot be told, so only the host is kept.
    A hyphen inside a word is taken for the spelling's own, unless the sentences show that they are cut up.
    """
    is_cut_up = any("=" in sentence or BOUND_PIECE.search(sentence) for sentence in sentences)
    return list(map(_hosts, sentences)) if is_cut_up else sentences


def _hosts(sentence: str) -> str:
    """Of pieces that are written together, the longest is taken for the host."""
    star, words = "*" * sentence.startswith("*"), BOUND_PIECE.sub("", sentence).split()
    return star + " ".join(max(re.split("[-=]+", word), key=len) for word in words).removeprefix(star)


def _tokens(line: str) -> list[str]:
    return [token for part in line.split() if (token := part.strip(_PUNCTUATION))]


def _unbracketed(token: str) -> str:
    """Drops parentheses that enclose whole words, (nįį), and keeps those of an optional part, ha(a)kinį."""
    inner = token.removeprefix("(").removesuffix(")")
    return token if "(" in inner or ")" in inner else inner.strip(_PUNCTUATION)
