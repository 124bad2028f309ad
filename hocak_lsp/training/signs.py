"""Where the sources have apostrophes and signs (: · 7 ²) in their words, and where that shows a letter.

Every sign that touches a word is *seen*. It is *shown* to be a letter there unless something else accounts for it:

- a colon that ends a label, or leads to a quotation;
- apostrophes that open and close in turn, or on a word that the text also has without;
- numbers that count homographs (kalu1, kalu2) or footnotes;
- English, and codes in capitals.

It is taken for a letter in a place if enough different words show it. Headwords are better evidence than text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple
from unicodedata import digit

from hocak_lsp.packs.sources.records import Source
from hocak_lsp.text.orthography import composed, is_sign, unmarked
from hocak_lsp.text.tokens import APOSTROPHES, QUOTES, SHAPES, WORD, any_word


class Place(Enum):
    INITIAL = "at the start of"
    INSIDE = "inside"
    FINAL = "at the end of"


class _Bar(NamedTuple):
    """How many different words must show a sign: one, up to so `few` words in all, and then this `share`, or `most`."""

    few: int
    share: float
    most: int


_HEADWORDS, _TEXT = _Bar(200, 0.002, 4), _Bar(30, 0.005, 200)
_TONES = 0.3
"""Where numbers write tone, at least this share of words end in one."""
_SYLLABLES, _ENOUGH = 0.85, 10
"""A dot inside this share of the words, of so many or more, parts their syllables."""
_OVERLAP = 0.3
"""Two apostrophes are different letters if the letters before them have less than this in common."""
_EDGE_QUOTE = re.compile(rf"(?<![\w\u0300-\u036f])[{QUOTES}](?=\w)|(?<=\S)([{QUOTES}])(?!\w)")
_COLON_IN_CLAUSE = re.compile(r"(?<!\S)(?:\S+:(?=[.,;?!])|(?<=\S )\S+:(?= (\w+)))")
_NUMBERED = re.compile(r"(.*?)([\d²³¹⁰⁴-⁹₀-₉]+)")

Words = defaultdict[tuple[str, Place], set[str]]
IsEnglish = Callable[[Sequence[str]], set[str]]
"""Which of some words are common in English."""


class _Sample:
    """The headwords, or the running text."""

    def __init__(self, text: str, bar: _Bar, pattern: re.Pattern[str], is_english: IsEnglish) -> None:
        self._bar, self._text, listed = bar, text, bar is _HEADWORDS
        chunks = "\n".join(set(composed(text).split()))
        words = {word for word in pattern.findall(chunks) if not (word.isupper() and re.search(r"\d", word))}
        cores = {word: WORD.findall(word) for word in words}
        english = is_english(sorted({core for own in cores.values() for core in own}))
        # A headword is a word whatever it looks like, and English has no ʔ.
        self.words = {
            word
            for word, own in cores.items()
            if not english.issuperset(own) or (listed and word.islower()) or not word.replace("’", "").isascii()
        }
        self.seen: Words = defaultdict(set)
        for word in (word for word in self.words if not (word.isascii() and word.isalpha())):
            for sign, place in _signs_of(word):
                self.seen[sign, place].add(word)
        self._quotes = _unpaired(text, self.words) if not listed else _unwrapped(self.words)
        self._colons = self._final_colons(is_english, listed)
        self._numbers = _unexplained_numbers(self.words)
        self.shown: Words = defaultdict(set)
        for (sign, place), having in self.seen.items():
            self.shown[sign, place] = {word for word in having if self._shows(word, sign, place)}

    def _shows(self, word: str, sign: str, place: Place) -> bool:
        if place is Place.INSIDE:
            return sign != ":" or word.isupper() or not word.partition(":")[2][:1].isupper()
        if sign in QUOTES:
            return word in self._quotes
        if sign == ":":
            return word in self._colons
        return place is Place.INITIAL or not sign.isdigit() or word in self._numbers

    def _final_colons(self, is_english: IsEnglish, listed: bool) -> set[str]:
        if not (ended := self.seen.get((":", Place.FINAL), set())):
            return set()
        if listed:  # Where most end so, each led to its gloss.
            return {word for word in ended if word.islower()} if 2 * len(ended) <= len(self.words) else set()
        found = [(composed(match[0]), match[1] or "") for match in _COLON_IN_CLAUSE.finditer(self._text)]
        english = is_english(sorted({following for _, following in found}))
        return {word for word, after in found if not after or (after.islower() and after not in english)}

    def is_enough(self, words: int) -> bool:
        total = len(self.words)
        return words >= (1 if total <= self._bar.few else max(2, min(self._bar.share * total, self._bar.most)))

    def tones(self) -> set[str]:
        """The numbers that write tone. Unlike those of footnotes, they come again and again."""
        numbers = [found[2] for word in self._numbers if (found := _NUMBERED.fullmatch(word))]
        if len(numbers) < max(3, _TONES * len(self.words)) or len(set(numbers)) == len(numbers):
            return set()
        plain = Counter(number.isascii() for number in numbers).most_common(1)[0][0]
        return {sign for (sign, _), words in self.seen.items() if words and sign.isdigit() and sign.isascii() == plain}

    def parts_syllables(self, shapes: str) -> bool:
        inside, final = (_having(self.seen, shapes, place) for place in (Place.INSIDE, Place.FINAL))
        return not final and len(inside) > _SYLLABLES * max(len(self.words), _ENOUGH)


class Survey:
    """Its questions take all the shapes of one sign."""

    def __init__(self, sources: Sequence[Source], stated: str, is_english: IsEnglish) -> None:
        """The `stated` signs are looked for too, besides the usual ones."""
        entries = [entry for source in sources for entry in source.entries]
        headwords = "\n".join(text for entry in entries for text in (entry.headword, *entry.forms))
        text = "\n".join(line for source in sources for line in source.sentences)
        word = any_word(stated)
        self._samples = _Sample(headwords, _HEADWORDS, word, is_english), _Sample(text, _TEXT, word, is_english)
        self._tones = set().union(*(sample.tones() for sample in self._samples))
        self.signs = {sign for sample in self._samples for sign, _ in sample.seen}

    def seen(self, shapes: str, *places: Place) -> set[str]:
        return {word for sample in self._samples for place in places for word in _having(sample.seen, shapes, place)}

    def commonest(self, shapes: str, places: Iterable[Place]) -> str:
        """Of equals, one that cannot be punctuation. Empty if the sources have none."""
        uses = {shape: len(self.seen(shape, *places)) for shape in shapes}
        return max((x for x in shapes if uses[x]), key=lambda x: (uses[x], x.isalpha()), default="")

    def places(self, shapes: str, stated: bool = False) -> list[Place]:
        """Where it is a letter. If it is `stated` to be one, any word shows where."""
        if not self._tones.isdisjoint(shapes):
            return [Place.INSIDE, Place.FINAL]
        enough = [place for place in Place if any(self._is_shown(sample, shapes, place) for sample in self._samples)]
        if not set(shapes).isdisjoint(QUOTES):
            return [place for place in Place if place in enough or (place is Place.INSIDE and self.seen(shapes, place))]
        if not (stated or self._is_letter(shapes, enough)):
            return []
        once = (place for place in Place if any(_having(sample.shown, shapes, place) for sample in self._samples))
        # In text, a colon may end a clause for its own reasons.
        shown = {*(enough if ":" in shapes and not stated else once), Place.INSIDE}
        return [place for place in Place if place in shown]

    def _is_letter(self, shapes: str, enough: Sequence[Place]) -> bool:
        if "·" in shapes and any(sample.parts_syllables(shapes) for sample in self._samples):
            return False
        if Place.INSIDE in enough:
            return True
        if shapes.isdigit():  # A series of numbers has the one before.
            in_series = any(sign.isdigit() and digit(sign) == digit(shapes) - 1 for sign in self.signs)
            return Place.FINAL in enough and shapes.isascii() and digit(shapes) > 3 and not in_series
        if ":" in shapes:
            listed = self._samples[0]
            return self._is_shown(listed, shapes, Place.FINAL) or bool(enough and self.seen(shapes[1:], Place.FINAL))
        return bool(enough)

    @staticmethod
    def _is_shown(sample: _Sample, shapes: str, place: Place) -> bool:
        return sample.is_enough(len(_having(sample.shown, shapes, place)))

    def is_distinct(self, shape: str) -> bool:
        """Whether it is another letter than the other apostrophes: words have both, or it follows other letters."""
        others = APOSTROPHES.replace(shape, "")
        own = self.seen(shape, *Place)
        rest = {word for sample in self._samples for place in Place for word in _having(sample.shown, others, place)}
        if not (own and rest):
            return False
        before, other = (_shares_before(words, signs) for words, signs in ((own, shape), (rest, others)))
        fewer, overlap = min(len(own), len(rest)), sum(min(share, other.get(x, 0)) for x, share in before.items())
        return len(own & rest) >= max(1, fewer / _ENOUGH) or (fewer >= _ENOUGH and overlap < _OVERLAP)


def _having(words: Words, shapes: str, place: Place) -> set[str]:
    return set().union(*(words.get((shape, place), ()) for shape in shapes))


def _signs_of(word: str) -> Iterator[tuple[str, Place]]:
    shaped = "".join(SHAPES)
    signs = [character in shaped or is_sign(character) for character in word]
    if all(signs):
        return
    first, last = signs.index(False), len(word) - signs[::-1].index(False)
    for at in (at for at, sign in enumerate(signs) if sign and word[at] != "`"):
        # The colon of ta:’ is no label's.
        inside = at < last or (word[at] == ":" and bool(word[at:].strip(":")))
        yield word[at], Place.INITIAL if at < first else Place.INSIDE if inside else Place.FINAL


def _unwrapped(headwords: set[str]) -> set[str]:
    return {word for word in headwords if not (word[0] in QUOTES and word[-1] in QUOTES)}


def _unpaired(text: str, words: set[str]) -> set[str]:
    """The words with an opening apostrophe that is never closed, or a closing one that was never opened."""
    text, places, opened = composed(text), [], -1
    for found in _EDGE_QUOTE.finditer(text):
        if opened >= 0 and not found[1]:
            places.append(opened)
        elif opened < 0 and found[1]:
            places.append(found.start())
        opened = -1 if found[1] else found.start()
    alone = set()
    for place in places + [opened] * (opened >= 0):
        start = max(0, place - 100)
        near = (word for word in any_word().finditer(text, start, place + 100) if word.end() > place)
        if (word := next(near, None)) and word.start() <= place:
            alone.add(word[0])
    # A quotation of several paragraphs opens each of them.
    return {word for word in alone if word.strip(QUOTES) not in words and not word[1:].istitle()}


def _unexplained_numbers(words: set[str]) -> set[str]:
    """The words that end in a number which is not that of a homograph."""
    ended = (found for word in words if word[-1].isdigit() and (found := _NUMBERED.fullmatch(word)))
    numbered = {found[0]: (found[1], int("".join(str(digit(x)) for x in found[2]))) for found in ended}
    have = {*numbered.values(), *((word, 1) for word in words if numbered)}
    return {word for word, (core, number) in numbered.items() if number != 1 and (core, number - 1) not in have}


def _shares_before(words: set[str], signs: str) -> dict[str, float]:
    before = Counter(re.findall(f"(.)(?=[{signs}])", unmarked(" ".join(["", *words]).lower())))
    return {letter: count / before.total() for letter, count in before.items()}
