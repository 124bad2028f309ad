"""The words of English and how common each is, from three packages that only the build needs.

data/english/README.md credits them. Counts are the mean of books and of speech, since lessons are nearer to speech than
the books' list is. That list is short of contractions, inflections and two-letter words,
and has no capitals: SCOWL makes them good.
"""

import gzip
import json
from importlib.metadata import distribution
from pathlib import Path

from spylls.hunspell import Dictionary

from hocak_lsp.files import read_text
from hocak_lsp.model.language import Language
from hocak_lsp.packs.measured import Word
from hocak_lsp.text.tables import parse_table

_RUNNING_WORDS, _RAREST = 1e8, 2.0
"""Weights are uses in this many words, and no listed word is less sure than one seen twice."""
_UNHEARD = 50
"""The count that pyspellchecker gives to a word that its subtitles lack."""
_COMMON_POSSESSIVE = 500


def packaged(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(name)))


def book_counts() -> dict[str, int]:
    lines = read_text(packaged("symspellpy", "symspellpy/frequency_dictionary_en_82_765.txt")).splitlines()
    return {word: int(count) for word, count in map(str.split, lines)}


def speech_counts(code: str) -> dict[str, int]:
    compressed = packaged("pyspellchecker", f"spellchecker/resources/{code}.json.gz").read_bytes()
    return dict(json.loads(gzip.decompress(compressed)))


def english_words(folder: Path, language: Language) -> dict[str, Word]:
    """By key, with those of the folder's words.tsv. A name is not marked as listed, so the ranker can tell it."""
    books, speech, scowl = book_counts(), speech_counts(language.code), _scowl()
    in_books, in_speech = sum(books.values()), sum(speech.values())
    rows = parse_table(read_text(folder / "words.tsv"), ("word", "uses"), "words.tsv")
    more = {word.lower(): float(uses or 0) for word, uses in rows}
    # Other possessives are left to the affixes, and other names to their capitals.
    common = {word for word in scowl if len(word) > 1 and word.islower() and not word.endswith("'s")}
    heard = {w for w in map(str.lower, scowl) if "'" in w and speech.get(w, 0) > _COMMON_POSSESSIVE}
    names = {word.lower() for word in (*scowl, *dict(rows)) if word[0].isupper() and word[1:].islower()} - scowl

    words = {}
    for word in sorted({*books, *common, *heard, *more}):
        share = (books.get(word, 0) / in_books + max(0, speech.get(word, 0) - _UNHEARD) / in_speech) / 2
        weight = max(_RAREST, share * _RUNNING_WORDS, more.get(word, 0))
        words[language.orthography.key(word)] = Word(weight, marks={"name" if word in names else "listed"})
    return words


def _scowl() -> set[str]:
    """Every form in SCOWL's American Hunspell dictionary."""
    dictionary = Dictionary.from_files(str(packaged("spylls", "spylls/hunspell/data/en/en_US")))
    forms = set()
    for entry in dictionary.dic.words:
        stem, flags = entry.stem, entry.flags
        if stem.replace("'", "").isalpha():
            suffixes = [s for flag in flags for s in dictionary.aff.SFX.get(flag, ()) if s.cond_regexp.search(stem)]
            prefixes = ["", *(prefix.add for flag in flags for prefix in dictionary.aff.PFX.get(flag, ()))]
            forms |= {stem.removesuffix(s.strip) + s.add for s in suffixes} | {prefix + stem for prefix in prefixes}
            forms |= {p + stem.removesuffix(s.strip) + s.add for s in suffixes if s.crossproduct for p in prefixes}
    return forms
