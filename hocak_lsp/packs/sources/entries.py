"""From an article of any dictionary to entries: one for each spelling and part of speech."""

import re
from dataclasses import dataclass, field

from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.records import Entry
from hocak_lsp.text.tokens import WORD

DOUBTFUL = re.compile(
    r"(?<![a-z])(?:doubtful|dubious|uncertain|unsure|unverified|unconfirmed|bound|ungrammatical|incorrect|wrong)(?![a-z])",
    re.IGNORECASE,
)
# Semicolons and commas part spellings, but not within parentheses: gi- (hai-, rai-).
_SPELLING = re.compile(r"(?>(?:\([^()]*+\)|[^,;])+)")
# A number that touches its word may be a letter (sqa7, ka²). If it is not, it is in no word, and does no harm.
_HOMONYM_NUMBER = re.compile(r"(?:[_ ]|(?<=[-=)]))[\d_ ₀-₉⁰¹²³⁴-⁹]*+$")


@dataclass
class Sense:
    part_of_speech: str = ""
    definition: str = ""
    glosses: list[str] = field(default_factory=list)
    national: str = ""
    """A meaning in another language than English, for where there is no other."""

    @property
    def meaning(self) -> str:
        """The glosses if there are any, since a hover has little room."""
        return "; ".join(self.glosses) or self.definition or self.national


@dataclass
class Article:
    headword: str
    citation: str = ""
    """The word that stands for a headword which is only a root."""
    senses: list[Sense] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    allomorphs: list[str] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Flags, usage labels and semantic domains."""
    related_meanings: list[str] = field(default_factory=list)
    """Never shown, but they may tell that the word is sensitive: a cognate set, a reversal."""
    cognates: str = ""
    """The meaning of its cognate set."""
    count: float = 0
    examples: list[str] = field(default_factory=list)
    withheld: bool = False
    """A note or field of it, or the article that it belongs to, says that it is restricted."""

    @property
    def restricted(self) -> bool:
        said = (text for sense in self.senses for text in (sense.definition, *sense.glosses))
        return (
            self.withheld
            or any(map(restriction.in_label, (*self.labels, *(sense.part_of_speech for sense in self.senses))))
            or any(map(restriction.in_meaning, (self.headword, *said)))
        )


def add_article(reading: Reading, article: Article) -> None:
    """A restricted article gives its spellings, and neither its meanings nor its examples."""
    restricted = article.restricted
    for example in () if restricted else article.examples:
        reading.add_example(example)
    written = (article.headword, article.citation, *article.variants, *article.allomorphs, *article.forms)
    if reading.damage.spoils(" ".join(written), headword=True):
        return
    if restricted:
        article.headword = restriction.unlabelled(article.headword)
    meanings: dict[str, list[str]] = {}
    for sense in article.senses or [Sense()]:
        meanings.setdefault(sense.part_of_speech, []).append("" if restricted else sense.meaning)
    labels = " ; ".join(article.labels)
    said = " ; ".join(
        [*(f"{sense.meaning} ; {sense.definition}" for sense in article.senses), *article.related_meanings]
    )
    sensitive = bool(said or labels) and reading.sensitivity.applies(said, labels)
    # If one meaning accounts for that, the article's others are ordinary.
    unfit = {part for part, own in meanings.items() if sensitive and reading.sensitivity.applies(" ; ".join(own), "")}
    doubtful = bool(DOUBTFUL.search(labels))

    words = _spellings([article.citation or article.headword, *article.variants])
    roots = _spellings([article.headword if article.citation else "", *article.allomorphs])
    forms = tuple(form for form in _spellings(article.forms) if not _is_bound_or_starred(form))
    count = article.count
    for spelling in dict.fromkeys(words + roots):
        no_word = doubtful or spelling not in words or _is_bound_or_starred(spelling)
        for part_of_speech, senses in meanings.items():
            meaning = "; ".join(dict.fromkeys(filter(None, senses)))
            marked = part_of_speech in unfit if unfit else sensitive
            entry = Entry(spelling.strip("*? "), part_of_speech, meaning, forms, marked, no_word, count, restricted)
            reading.source.entries.append(entry._replace(cognates="" if meaning or restricted else article.cognates))
            forms, count = (), 0  # they are evidence once


def _spellings(fields: list[str]) -> list[str]:
    found = (" ".join(part.split()) for text in fields for part in _SPELLING.findall(text))
    return [_HOMONYM_NUMBER.sub("", spelling) for spelling in found if WORD.search(spelling)]


def _is_bound_or_starred(spelling: str) -> bool:
    """Linguists write an affix as -ži or =ra, and a form that no one has said, or that they doubt, with * or ?."""
    return spelling.startswith(("-", "=", "*", "?")) or spelling.endswith(("-", "="))
