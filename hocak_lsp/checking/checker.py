"""The checker: prose in; findings, fixes and explanations out, as plain data.

Start reading at `pipeline`, which finds the wrong words. `fixes` searches for corrections, and only when asked.
"""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hocak_lsp.checking import inflection
from hocak_lsp.checking.census import Census, Place
from hocak_lsp.checking.diagnosis import Diagnostician
from hocak_lsp.checking.fixes import Case, find_fixes, shortlist
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.messages import CAPITALS, SPELLING_SYSTEM
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.checking.pipeline import Pipeline
from hocak_lsp.checking.results import Explanation, Finding, Suggestion
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.standing import MAIN, SECONDARY, standing_of
from hocak_lsp.checking.tokens import Tokens, tokenize
from hocak_lsp.checking.vocabulary import KnownLanguage, Vocabulary
from hocak_lsp.lookup.wording import annotated
from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.pack import ENGLISH, HOOCAK, Pack
from hocak_lsp.text.style import restyle

if TYPE_CHECKING:
    from hocak_lsp.checking.explanation import Explainer
    from hocak_lsp.lookup.forms import Paradigm
    from hocak_lsp.lookup.meanings import Meanings
    from hocak_lsp.lookup.search import Entry, Search

_LONGEST_QUERY = 200
_MOST_TRANSLATIONS = 8
_SAME_WORD = CAPITALS, SPELLING_SYSTEM, inflection.CODE
"""Findings whose word has no meaning apart from its fix's."""

_WARM_UP_WORDS = 300


class Checker:
    """Checks prose. It is not thread-safe. Raises InputError for a missing, damaged or newer pack."""

    def __init__(
        self,
        pack: Path | str | None = None,
        options: Options | None = None,
        style: HouseStyle | None = None,
        *,
        open_pack: Callable[[Path], Pack] = Pack.open,
    ) -> None:
        self.options = options or Options()
        self.pack = main = open_pack(Path(pack) if pack else HOOCAK)
        self.spelling = Spelling(main, self.options.spelling)
        self.model, self.orthography = Model(main.speller), self.spelling.orthography
        others = (open_pack(ENGLISH if name == defaults().secondary else Path(name)) for name in self.options.languages)
        by_code = {other.language.code: other for other in others if other.language.code != main.language.code}
        languages = [
            KnownLanguage(main, self.model, self.orthography, Diagnostician(main, self.spelling.write)),
            *(KnownLanguage(p, Model(p.speller), p.language.orthography, Diagnostician(p)) for p in by_code.values()),
        ]
        self.vocabulary = Vocabulary(languages, alone=not self.options.languages)
        self._adopt(style or HouseStyle())

    def _adopt(self, style: HouseStyle) -> None:
        self.style, self.house = style, House(style, self.spelling, self.pack, self.model)
        self.pipeline = Pipeline(self.vocabulary, self.options.strictness, self.house)

    def with_style(self, style: HouseStyle) -> "Checker":
        """A checker with other dictionaries. It shares this one's packs and all that it has worked out."""
        checker = copy.copy(self)
        checker._adopt(style)
        return checker

    def allowing(self, words: Iterable[str]) -> "Checker":
        """A checker that accepts these words too, even if forbidden, for a document whose directives allow them."""
        allowed, key, style = frozenset(words), self.orthography.key, self.style
        keys = set(map(key, allowed))
        forbidden = frozenset(word for word in style.forbidden if key(word) not in keys)
        preferred = {word: better for word, better in style.preferred.items() if key(word) not in keys}
        return self.with_style(HouseStyle(style.accepted | allowed, forbidden, preferred))

    def warm_up(self) -> None:
        """Has every part load its tables, so that the first real check and fix need not wait for them."""
        # Without their last letters but one, these are misspellings, wrong endings and new words.
        line = " ".join(word[:-2] + word[-1] for word in self.model.sample(_WARM_UP_WORDS).words())
        self.fixes([(line, finding) for finding in self.pipeline.doubts([line])[0][:1]])
        self.pack.glossary.entries(line)

    def check_lines(self, lines: Sequence[str]) -> list[tuple[Finding, ...]]:
        """Each line's findings, as if it were a document. One call with many lines is far quicker than many."""
        found: list[tuple[Finding, ...]] = []
        for suspects, tally in self.pipeline.check_lines(lines):
            census = Census([tally] if suspects else [])
            found.append(tuple(suspect.finding for suspect in suspects if suspect.holds(census, 0)))
        return found

    def fixes(self, found: Sequence[Case], *, reasons: bool = True) -> list[list[Suggestion]]:
        """For each line and a finding in it, the replacements, best first. Each passes the check, there and alone.

        Without `reasons` it is a tenth quicker.
        """
        return find_fixes(self.pipeline, found, reasons=reasons)

    def confident_fixes(self, found: Sequence[Case]) -> list[Suggestion | None]:
        """For each line and a finding in it, the replacement that is beyond doubt, if there is one."""
        # A fix would lose a word's optional (parts).
        sure = zip(found, find_fixes(self.pipeline, found, only_sure=True, reasons=False), strict=True)
        return [fixes[0] if fixes and "(" not in finding.word else None for (_, finding), fixes in sure]

    def suggest(self, word: str) -> list[Suggestion]:
        """Ranked spellings of a word out of context. A correct word is its own first."""
        if found := self.pipeline.doubts([word])[0]:
            start, end = found[0][:2]
            return [
                fix._replace(text=word[:start] + fix.text + word[end:]) for fix in self.fixes([(word, found[0])])[0]
            ]
        passage = read_passage(self.vocabulary, [word])
        attested = passage.own(passage.facts.attested)
        itself = Suggestion(
            word, all(a or b for a, b in zip(attested, self.house.accepted(passage.tokens.words), strict=True)), 1.0, ""
        )
        if passage.tokens.words != [word]:
            return [itself]
        language = self.vocabulary.languages[passage.languages[0]].model.language.code
        return shortlist([itself, *self.fixes([(word, Finding(0, len(word), word, "", "", language))])[0]])

    def explain(self, line: str, column: int = 0, place: Place | None = None) -> Explanation | None:
        """What the word at this column means, and why it is accepted or flagged. None where there is no word."""
        [(suspects, tally)] = self.pipeline.check_lines([line])
        census, number, _ = place or Place.alone(tally)
        suspect = next((s for s in suspects if s.finding.start <= column <= s.finding.end), None)
        if suspect and suspect.holds(census, number):
            return Explanation(suspect.finding.word, False, tuple(self._account_of_fix(line, suspect.finding)))
        passage = read_passage(self.vocabulary, [line])
        word = passage.tokens.at([0], [column])
        if word[0] == len(passage.tokens.words) or passage.tokens.spans(word)[1][0] > column:
            return None
        text, language = passage.tokens.words[word[0]], int(passage.languages[word[0]])
        margin, _, side = (column[word[0]] for column in standing_of(passage))
        known = self.vocabulary.alone or census.holds(margin, number, SECONDARY if language else MAIN, side)
        if not (known or self.house.accepted([text])[0]):
            names = " nor ".join(known.model.language.name for known in self.vocabulary.languages)
            return Explanation(text, True, (f"Not checked: taken for neither {names}", *self._if_ours(text)))
        return Explanation(text, True, tuple(self._account(passage.tokens, int(word[0]), language)))

    def lookup(self, query: str) -> list["Entry"]:
        """The entries for a word of the pack's language or for English, best first. Diacritics may be left off."""
        query = " ".join(self.orthography.word.findall(query[:_LONGEST_QUERY]))
        key, search = self.orthography.key(query), self._search
        if not key:
            return []
        return search.entries(search.find(query, key) or search.by_spellings(self._meant(query)))

    def forms(self, word: str) -> list["Paradigm"]:
        """The forms of each verb that this may be a form of, likeliest first."""
        from hocak_lsp.lookup.forms import verb_forms

        return verb_forms(self.pack, self.model, self.orthography.key(word.strip()), self.spelling.write)

    def translate(self, line: str, start: int, end: int) -> tuple[int, int, list[tuple["Entry", str]]]:
        """The columns of the English words that these touch, and their entries, each in the writer's style."""
        passage = read_passage(self.vocabulary, [line])
        tokens = passage.tokens
        touched = ((tokens.start <= end - (start < end)) & (tokens.end >= start + (start < end))).nonzero()[0]
        # With no neighbour to tell, a word of both languages (see, too) may be either.
        if not len(touched) or not (passage.languages[touched].all() or len(touched) == len(tokens.words)):
            return start, end, []
        text = line[(first := int(tokens.start[touched[0]])) : (last := int(tokens.end[touched[-1]]))]
        entries = self._search.translations(text[:_LONGEST_QUERY])
        keys = self.orthography.keys([entry.word for entry in entries])
        ruled = {key: self.spelling.write(new) for key, new in self.house.preferred_keys(keys).items()}
        spelled = [entry._replace(word=ruled.get(key, entry.word)) for entry, key in zip(entries, keys, strict=True)]
        distinct = self.pack.language.distinct
        found = [(entry, restyle(entry.word, text, line, distinct=distinct)) for entry in spelled if entry.word]
        return first, last, found[:_MOST_TRANSLATIONS]

    def _meant(self, query: str) -> list[str]:
        """The keys of what a word with no entry may be a misspelling of, in the pack's language."""
        code = self.pack.language.code
        if " " in query or not any(finding.language == code for finding in self.pipeline.doubts([query])[0]):
            return []
        bare, key = self.pack.language.bare, self.orthography.key
        return [
            key(fix.text)
            for n, fix in enumerate(self.suggest(query))
            if not n or bare(key(fix.text)) == bare(key(query))
        ]

    def _account_of_fix(self, line: str, finding: Finding) -> Iterator[str]:
        """What is said of the fix is indented under it, so that it is not taken to be about the flagged word."""
        yield f"Flagged: {finding.message}"
        ours, explainer = finding.language == self.pack.language.code, self._explainer
        for fix in self.fixes([(line, finding)])[0][:1]:
            keys, lines = self.orthography.keys(self.orthography.word.findall(fix.text)), []
            if ours and len(keys) > 1:
                lines = explainer.briefly(keys)
            elif ours and keys and not explainer.is_sensitive(keys[0]):
                tokens = tokenize([line[: finding.start] + fix.text + line[finding.end :]], self.orthography)
                lines = self._account(tokens, int(tokens.at([0], [finding.start + 1])[0]), 0)
            notes = [
                "unattested" * (not (fix.attested or (lines and len(keys) == 1))),
                fix.reason * (fix.reason not in finding.message),
            ]
            named = annotated(fix.text, *notes)
            yield f"About its likeliest fix, {named}:" if lines else f"Likeliest fix: {named}"
            yield from (f"  {line}" for line in lines)
        if ours and finding.code not in _SAME_WORD and self.orthography.word.fullmatch(finding.word):
            yield from explainer.as_written(self.orthography.key(finding.word))

    def _account(self, tokens: Tokens, at: int, language: int) -> list[str]:
        from hocak_lsp.checking.explanation import word_among

        text = tokens.words[at]
        own = self.house.written.get(self.house.accepted([text])[0] or "", "")
        if language or not 0 < len(self.orthography.key(text)) <= LONGEST_WORD:
            taken = [f"Taken for {self.vocabulary.languages[language].model.language.name}"] * bool(language)
            # Alone, as on a vocabulary sheet, a word of both languages may be either.
            taken += self._if_ours(text) if len(tokens.words) == 1 else ()
            return [f"In your dictionary: {own}"] if own else taken
        return self._explainer.account(word_among(tokens, at, self.orthography), own)

    def _if_ours(self, text: str) -> list[str]:
        meaning = self.pack.meaning(self.orthography.key(text))
        return [f"As a {self.pack.language.name} word: {meaning}"] if meaning else []

    @cached_property
    def _explainer(self) -> "Explainer":
        from hocak_lsp.checking.explanation import Explainer

        return Explainer(self.pack, self.model, self.spelling.write)

    @cached_property
    def meanings(self) -> "Meanings":
        from hocak_lsp.lookup.meanings import Meanings

        return Meanings(self.pack, self.model)

    @cached_property
    def _search(self) -> "Search":
        from hocak_lsp.lookup.search import Search

        return Search(self.pack, self.model, self.spelling.write)
