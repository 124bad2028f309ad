"""The checker: prose in; findings, fixes and explanations out, as plain data.

Start reading at `pipeline`, which finds the wrong words. `fixes` searches for corrections, and only when asked.
"""

import copy
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from hocak_lsp.checking.census import Census, Place
from hocak_lsp.checking.diagnosis import Diagnostician
from hocak_lsp.checking.explanation import account
from hocak_lsp.checking.fixes import Case, find_fixes, shortlist
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.options import HouseStyle, Options
from hocak_lsp.checking.passage import read_passage
from hocak_lsp.checking.pipeline import Pipeline
from hocak_lsp.checking.results import Explanation, Finding, Suggestion
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.checking.standing import MAIN, SECONDARY, standing_of
from hocak_lsp.checking.vocabulary import KnownLanguage, Vocabulary
from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.packs.defaults import defaults
from hocak_lsp.packs.pack import ENGLISH, HOOCAK, Pack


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
        self.style, self.house = style, House(style, self.spelling, self.model)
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
        """Why the word at this column is accepted or flagged. None where there is no word to explain."""
        [(suspects, tally)] = self.pipeline.check_lines([line])
        census, number, _ = place or Place.alone(tally)
        suspect = next((s for s in suspects if s.finding.start <= column <= s.finding.end), None)
        if suspect and suspect.holds(census, number):
            finding = suspect.finding
            lines = [f"Flagged: {finding.message}"]
            for fix in self.fixes([(line, finding)])[0][:1]:
                lines.append(f"Likeliest: {fix.text}" + f" ({fix.reason})" * (fix.reason not in ("", finding.message)))
                lines += self._account(fix.text, finding.language)
            return Explanation(finding.word, False, tuple(lines))
        passage = read_passage(self.vocabulary, [line])
        word = passage.tokens.at([0], [column])
        if word[0] == len(passage.tokens.words) or passage.tokens.spans(word)[1][0] > column:
            return None
        text, language = passage.tokens.words[word[0]], int(passage.languages[word[0]])
        margin, _, side = (column[word[0]] for column in standing_of(passage))
        known = self.vocabulary.alone or census.holds(margin, number, SECONDARY if language else MAIN, side)
        if not (known or self.house.accepted([text])[0]):
            names = " nor ".join(known.model.language.name for known in self.vocabulary.languages)
            return Explanation(text, True, (f"Not checked: taken for neither {names}",))
        return Explanation(
            text, True, tuple(self._account(text, self.vocabulary.languages[language].model.language.code))
        )

    def _account(self, text: str, code: str) -> list[str]:
        language = self.vocabulary.number(code)
        pack, model, orthography, _ = self.vocabulary.languages[language]
        key = orthography.key(text)
        if own := self.house.accepted([text])[0]:
            return [f"In your dictionary: {self.house.written[own]}"]
        if language or " " in key or not 0 < len(key) <= LONGEST_WORD:
            return [f"Taken for {pack.language.name}"] if language else []
        return account(pack, model, key, self.spelling.write)
