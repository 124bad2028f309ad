"""From sources as written to evidence about one language: normalised, counted once, and with the English taken out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from hocak_lsp.errors import InputError
from hocak_lsp.model.language import Language
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.model.prior.lexicon import Lexicon
from hocak_lsp.packs.sources.records import Entry, Glossed, Source
from hocak_lsp.text.tokens import SENTENCE_END
from hocak_lsp.training.corpus import FOREIGN, GAP, Corpus
from hocak_lsp.training.english_filter import find_english, find_headwords, without_english_sentences

OPTIONAL = re.compile(r"\([^()]*\)")


class Evidence(NamedTuple):
    corpus: Corpus
    entries: list[tuple[int, Entry]]
    """Each with its source's number. Headwords and forms are single words, as keys."""
    glossed: list[Glossed]
    corrections: list[tuple[str, str]]
    names: set[str]
    """Words that have a capital even inside a sentence."""
    foreign: int
    """How many words of running text were left out."""
    restricted: set[str]
    phrased: set[str]
    """Words that the sources have only within restricted phrases. They are restricted unless the base pack has them."""
    unspellable: list[str]
    """The headwords that have a letter outside the alphabet, and are not English."""

    @property
    def running(self) -> int:
        """How many words of running text were kept."""
        return int((self.corpus.words > FOREIGN).sum())


def gather(language: Language, sources: Sequence[Source], english: Lexicon | None) -> Evidence:
    numbers: defaultdict[str, int] = defaultdict(count(2).__next__)
    corpus, capitals = _running_text(language, sources, numbers)
    entries = [
        (n, entry) for n, source in enumerate(sources) for given in source.entries for entry in _single(language, given)
    ]
    listed = np.array([numbers[word] for _, entry in entries for word in (entry.headword, *entry.forms)], np.intp)
    names = ["", "?", *numbers]
    letters = set(language.alphabet)
    foreign = np.array([not set(name) <= letters or len(name) > LONGEST_WORD for name in names])
    words, unspellable = corpus.words, foreign[np.append(corpus.words[corpus.words != GAP], listed)]
    strange, is_english, headwords = foreign, np.zeros_like(foreign), np.zeros_like(foreign)
    if english is not None:
        is_english, foreign = find_english(language, names, foreign, words, english)
        # Languages share words (de, table), and a list that counts them knows which are its own.
        counted = [numbers[entry.headword] for _, entry in entries if entry.frequency]
        is_english[counted], foreign[counted] = False, strange[counted]
        words = without_english_sentences(words, is_english)
        headwords[[numbers[word] for word in find_headwords(language, sources, english)]] = True
        headwords &= foreign & ~strange
        unspellable = (foreign & ~is_english)[np.append(corpus.words[corpus.words != GAP], listed)]
    if len(unspellable) > 20 and unspellable.mean() > 0.25:
        raise InputError(
            f"{unspellable.mean():.0%} of the sources' words have letters that {language.name} lacks. For another "
            "language, give --language; for an older spelling, run `hocak-lsp convert` first"
        )
    # In running text, a headword that looks English is the language's own only beside another of its words.
    own = np.pad(~foreign[words] & (words > FOREIGN), 1)
    words = np.where(foreign[words] & ~(headwords[words] & (own[:-2] | own[2:])), FOREIGN, words)
    foreign = foreign & ~headwords
    native = {name for name, out in zip(names, foreign.tolist(), strict=True) if not out}

    def key(text: str) -> str:
        return language.orthography.trimmed(language.orthography.key(text))

    pairs = ((key(written), key(meant)) for source in sources for written, meant in source.corrections)
    shapes = str.maketrans(language.orthography.letters.shapes)
    glossed = (Glossed(key(word), parts.translate(shapes), gloss) for s in sources for word, parts, gloss in s.glossed)
    restricted, phrased = _restricted(language, sources)
    if phrased:
        phrased -= {word for _, e in entries if not e.restricted for word in (e.headword, *e.forms)}
        phrased -= {names[number] for number in np.unique(words).tolist()}
    odd = strange & ~is_english
    return Evidence(
        Corpus(names, words, corpus.sources, corpus.lines),
        [(n, e._replace(forms=tuple(f for f in e.forms if f in native))) for n, e in entries if e.headword in native],
        [word for word in glossed if word.word in native and word.word not in restricted],
        [(written, meant) for written, meant in pairs if meant and set(meant) <= {*letters, " "} and written != meant],
        {word for word, balance in capitals.items() if balance > 0},
        int((words == FOREIGN).sum()),
        restricted,
        phrased,
        sorted({e.headword for _, e in entries if not e.doubtful and odd[numbers[e.headword]]}),
    )


def _restricted(language: Language, sources: Sequence[Source]) -> tuple[set[str], set[str]]:
    """The words that restricted entries have alone, and those that they have in phrases."""
    alone: set[str] = set()
    phrased: set[str] = set()
    for entry in (entry for source in sources for entry in source.entries if entry.restricted):
        for text in (entry.headword, *entry.forms):
            words = (single.headword for single in _single(language, Entry(text)))
            (phrased if len(language.orthography.word.findall(text)) > 1 else alone).update(words)
    return alone, phrased - alone


def _running_text(
    language: Language, sources: Sequence[Source], numbers: defaultdict[str, int]
) -> tuple[Corpus, Counter[str]]:
    """The corpus, and for each word how much more often it has a capital inside a sentence than not."""
    written: defaultdict[str, int] = defaultdict(count(1).__next__)
    tokens, source_sizes, line_sizes, seen = [GAP], [1], [1], set()
    for source in sources:
        source_start = len(tokens)
        for line in source.sentences:
            line_start = len(tokens)
            for sentence in SENTENCE_END.split(line):
                words = language.orthography.word.findall(sentence)
                # A sentence in two files, as an example and again with its gloss, counts once.
                if words and (mark := hash(language.orthography.key(" ".join(words)))) not in seen:
                    seen.add(mark)
                    tokens += map(written.__getitem__, words)
                    tokens.append(GAP)
                    for optional in filter(OPTIONAL.search, words if "(" in sentence else ()):
                        tokens += written[OPTIONAL.sub("", optional)], GAP
            line_sizes.append(len(tokens) - line_start)
        source_sizes.append(len(tokens) - source_start)
    keys, surface = language.orthography.keys(list(written)), np.array(tokens, np.int32)
    inside = np.bincount(surface[1:][surface[:-1] != GAP], minlength=len(keys) + 1)[1:].tolist()
    capitals: Counter[str] = Counter()
    for word, key, uses in zip(written, keys, inside, strict=True):
        capitals[key] += uses if word[0].isupper() else -uses
    numbered = np.array([GAP, *(numbers[key] for key in keys)], np.int32)[surface]
    from_source = np.maximum(np.arange(-1, len(sources), dtype=np.int32), 0).repeat(source_sizes)
    return Corpus([], numbered, from_source, np.arange(len(line_sizes), dtype=np.int32).repeat(line_sizes)), capitals


def _single(language: Language, entry: Entry) -> Iterator[Entry]:
    """An entry for each word of a headword, with and without its optional parts. A phrase's meaning is lost."""
    key = language.orthography.key
    words = language.orthography.word.findall(entry.headword)
    if len(words) != 1:
        entry = entry._replace(part_of_speech="", meaning="", sensitive=False)
    forms = tuple(key(word) for form in entry.forms for word in language.orthography.word.findall(form))
    for spelling in dict.fromkeys(key(text) for word in words for text in (word, OPTIONAL.sub("", word))):
        yield entry._replace(headword=spelling, forms=forms)
