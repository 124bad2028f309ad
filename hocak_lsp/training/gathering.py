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
from hocak_lsp.packs.facts import MOST_LETTERS
from hocak_lsp.packs.sources.records import Entry, Glossed, Source
from hocak_lsp.text.tokens import SENTENCE_END, WORD
from hocak_lsp.training.corpus import FOREIGN, GAP, Corpus
from hocak_lsp.training.english_filter import find_english, without_english_sentences

OPTIONAL = re.compile(r"\([^()]*\)")
_LEAST_SHARE = 1e-4
"""A letter that is rarer than this among words is a stray, and no part of the alphabet."""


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

    @property
    def running(self) -> int:
        """How many words of running text were kept."""
        return int((self.corpus.words > FOREIGN).sum())


def find_alphabet(language: Language, sources: Sequence[Source]) -> str:
    texts = (text for source in sources for text in (*source.sentences, *(entry.headword for entry in source.entries)))
    letters = Counter(
        "".join(language.orthography.keys(sorted({word for text in texts for word in WORD.findall(text)})))
    )
    # A letter may be in few words, but common ones: à and où in French.
    uses: Counter[str] = Counter()
    for entry in (entry for source in sources for entry in source.entries if entry.frequency):
        uses.update(dict.fromkeys(language.orthography.key(entry.headword), entry.frequency))
    few, seldom = _LEAST_SHARE * letters.total(), _LEAST_SHARE * uses.total()
    return "".join(sorted(x for x, seen in letters.most_common(MOST_LETTERS) if seen >= few or uses[x] > seldom))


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
    if english is not None:
        strange = foreign
        is_english, foreign = find_english(language, names, foreign, words, english)
        # Languages share words (de, table), and a list that counts them knows which are its own.
        counted = [numbers[entry.headword] for _, entry in entries if entry.frequency]
        is_english[counted], foreign[counted] = False, strange[counted]
        words = without_english_sentences(words, is_english)
        unspellable = (foreign & ~is_english)[np.append(corpus.words[corpus.words != GAP], listed)]
    if len(unspellable) > 20 and unspellable.mean() > 0.25:
        raise InputError(
            f"{unspellable.mean():.0%} of the sources' words have letters that {language.name} lacks. For another "
            "language, give --language; for an older spelling, run `hocak-lsp convert` first"
        )
    words = np.where(foreign[words], FOREIGN, words)
    native = {name for name, out in zip(names, foreign.tolist(), strict=True) if not out}
    key = language.orthography.key
    pairs = ((key(written), key(meant)) for source in sources for written, meant in source.corrections)
    glossed = (word._replace(word=key(word.word).lstrip("’")) for source in sources for word in source.glossed)
    restricted, phrased = _restricted(language, sources)
    if phrased:
        phrased -= {word for _, e in entries if not e.restricted for word in (e.headword, *e.forms)}
        phrased -= {names[number] for number in np.unique(words).tolist()}
    return Evidence(
        Corpus(names, words, corpus.sources, corpus.lines),
        [(n, e._replace(forms=tuple(f for f in e.forms if f in native))) for n, e in entries if e.headword in native],
        [word for word in glossed if word.word in native and word.word not in restricted],
        [(written, meant) for written, meant in pairs if meant and set(meant) <= {*letters, " "} and written != meant],
        {word for word, balance in capitals.items() if balance > 0},
        int((words == FOREIGN).sum()),
        restricted,
        phrased,
    )


def _restricted(language: Language, sources: Sequence[Source]) -> tuple[set[str], set[str]]:
    """The words that restricted entries have alone, and those that they have in phrases."""
    alone: set[str] = set()
    phrased: set[str] = set()
    for entry in (entry for source in sources for entry in source.entries if entry.restricted):
        for text in (entry.headword, *entry.forms):
            words = (single.headword for single in _single(language, Entry(text)))
            (phrased if len(WORD.findall(text)) > 1 else alone).update(words)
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
                words = WORD.findall(sentence)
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
    words = WORD.findall(entry.headword)
    if len(words) != 1:
        entry = entry._replace(part_of_speech="", meaning="", sensitive=False)
    forms = tuple(key(word) for form in entry.forms for word in WORD.findall(form))
    for spelling in dict.fromkeys(key(text) for word in words for text in (word, OPTIONAL.sub("", word))):
        yield entry._replace(headword=spelling, forms=forms)
