"""What a build starts from: the pack that is named, or else the one that it writes to, or else the bundled one."""

from collections import defaultdict
from pathlib import Path

from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import LANGUAGE
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import HOOCAK


def find_origin(out: Path, pack: Path | None, language: str | None, from_scratch: bool) -> tuple[Facts, Measured]:
    """`language` is CODE:NAME. It starts from nothing, unless `out` is a pack of that language already."""
    own = (out / LANGUAGE).is_file()
    if language is None:
        folder = pack or (out if own else HOOCAK)
        facts = Facts.read(folder)
    else:
        code, _, name = (part.strip() for part in language.partition(":"))
        named = Facts.start(code, name or code)
        if not own or (facts := Facts.read(folder := out)).language.code.lower() != code.lower():
            return named, Measured()
        if name and name != facts.language.name:
            facts = facts.setting("name", name)
    base = Measured() if from_scratch else Measured.read(folder, facts)
    if base.file_names and facts.language.code == (bundled := Facts.read(HOOCAK)).language.code:
        _credit(base, Measured.read(HOOCAK, bundled))
    if not out.exists() or not out.samefile(folder):
        base.typos = {}  # They were for that pack's builder to look over.
    return facts, base


def _credit(base: Measured, bundled: Measured) -> None:
    """Where a pack with file names has the very words of a bundled source, that source gets its title."""
    titles = {words: bundled.titles[label] for label, words in _words_by_source(bundled).items()}
    base.titles |= {label: titles.get(words, "") for label, words in _words_by_source(base).items()}


def _words_by_source(measured: Measured) -> dict[str, frozenset[str]]:
    words = defaultdict(list)
    for text, word in measured.words.items():
        for label in word.sources:
            words[label].append(text)
    return {label: frozenset(texts) for label, texts in words.items()}
