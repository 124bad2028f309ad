"""Stage 4: which words are flagged. RULES is an ordered list, and the first rule that applies to a word decides it.

The model's verdict is one of the last. Those before it are what no model of single words can know: the user's
dictionaries, and what a word's place in its line says. A word that no rule applies to is right.
`python -m benchmarks.rules` switches each off in turn, to show what it earns.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hocak_lsp.checking import house_messages, inflection, joining, messages
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.messages import Wording
from hocak_lsp.checking.options import Strictness
from hocak_lsp.checking.passage import TELLING, Passage
from hocak_lsp.checking.tokens import LINE, SPACE
from hocak_lsp.checking.verdicts import THRESHOLDS, error_odds
from hocak_lsp.checking.vocabulary import ALIEN, CAPITALS, LOWER, TOO_LONG
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.style import is_miscased

_LONGEST_ABBREVIATION = 6


class Case(NamedTuple):
    """What a rule goes by."""

    passage: Passage
    house: House
    strictness: Strictness
    wrong: Array
    """By the model."""
    undecided: Array
    """By the rules before it. A rule need not get the other words right."""

    @property
    def secondary(self) -> Array:
        return self.passage.languages > 0

    def where(self, test: Callable[[list[str]], list[bool]], among: Array) -> Array:
        """Which of these words pass a test of their spelling, which is given each spelling once."""
        tokens, passed = self.passage.tokens, np.zeros(len(self.passage.tokens.distinct), bool)
        if len(types := np.bincount(tokens.types[among & self.undecided]).nonzero()[0]):
            passed[types] = test([tokens.distinct[n] for n in types.tolist()])
        return among & passed.take(tokens.types)


class Rule(NamedTuple):
    name: str
    applies: Callable[[Case], Array | None]
    """To which words. None is none."""
    says: Wording | None = None
    """The message for each of some words. A rule without one accepts its words."""
    anywhere: bool = False
    """It does not go by the word's letters, so they need not look like any known language's."""


class Rulings(NamedTuple):
    rules: tuple[Rule, ...]
    deciding: Array
    """For each word, the index of the rule that decided it, or else one past the last."""

    def by(self, test: Callable[[Rule], object]) -> Array:
        """Which words were decided by a rule that passes this test."""
        chosen: Array = np.array([*map(bool, map(test, self.rules)), False]).take(self.deciding)
        return chosen

    @property
    def second_halves(self) -> Array:
        """Of split words. They are part of the finding of the first."""
        return np.append(False, self.by(lambda rule: rule is SPLIT_WORD)[:-1])

    @property
    def right(self) -> Array:
        """The whole words that were judged, and passed."""
        return ~(self.by(lambda rule: rule is not DICTIONARY_WORD) | self.second_halves)


def apply_rules(passage: Passage, house: House, strictness: Strictness) -> Rulings:
    wrong = error_odds(passage, strictness) > THRESHOLDS[strictness]
    case, deciding = Case(passage, house, strictness, wrong, np.ones_like(wrong)), np.full(len(wrong), len(RULES))
    for number, rule in enumerate(RULES):
        if (words := rule.applies(case)) is not None and words.any():
            deciding[words & case.undecided] = number
            case = case._replace(undecided=case.undecided & ~words)
    return Rulings(RULES, deciding)


def labels(passage: Passage, own: Array, support: Array) -> Array:
    """Which words are letters, labels or abbreviations. `own` are the main language's, with this `support`."""
    tokens, letters, shapes = passage.tokens, passage.facts.letter, passage.shapes
    # A letter is an initial, a label or part of an alphabet, unless it goes on from a word: e for ee.
    after_word = np.append(False, (own & ~letters)[:-1]) & (tokens.after == SPACE)
    in_step = (shapes == LOWER) | (shapes == CAPITALS) & (passage.facts.length > 1)
    found: Array = letters & ~(own & after_word & in_step)
    if tokens.stopped.any():
        # A full stop that ends no sentence (approx. two), or that numbers a line (iv. Two).
        goes_on = np.append(shapes[1:] == LOWER, False) | (tokens.after == LINE)
        # Learners leave the capital off a sentence, so the main language keeps the words that are plainly its own.
        found |= tokens.stopped & goes_on & (passage.facts.length <= _LONGEST_ABBREVIATION) & (support < TELLING)
    return found


def _split(case: Case) -> Array:
    """The first halves, unless a dictionary has either."""
    halves = np.zeros_like(case.wrong)
    for word in joining.split_words(case.passage, case.wrong & case.undecided).tolist():
        halves[word] = not any(case.house.accepted(case.passage.tokens.words[word : word + 2]))
    return halves


def _named(case: Case) -> Array | None:
    return case.where(case.house.are_named, case.undecided) if case.house.named else None


def _covered(case: Case) -> Array | None:
    """By a rule for a word's stem, its ending or a letter. One that has another error too is a misspelling."""
    if not case.house.has_preferences:
        return None
    # Its neighbours may have passed a secondary language's word off as the main one's.
    attested = case.passage.facts.attested
    covered = case.where(case.house.are_covered, ~case.secondary & (attested[0] | ~attested.any(0)))
    put_right = case.where(lambda words: case.house.are_put_right(words, case.strictness), covered & case.wrong)
    return covered & ~case.wrong | put_right


def _unmarked_dictionary_word(case: Case) -> Array | None:
    """A dictionary's hąt does not make English's hat a word that lacks an ogonek."""
    if not case.house.unmarked:
        return None
    return case.where(case.house.lack_marks, ~case.passage.own(case.passage.facts.attested))


def _quoted_form(case: Case) -> Array:
    """A word with letters that a secondary language lacks is a third's: Lakota's nážiŋ in an English sentence."""
    return np.asarray(case.secondary & case.passage.own(case.passage.facts.strange))


def _acronym(case: Case) -> Array | None:
    """It looks like no language, so its neighbours speak for it. SUUK, short of its caron, is none."""
    if not (capitals := case.passage.shapes == CAPITALS).any():
        return None
    beside = case.passage.tokens.beside(case.secondary) & ~case.passage.facts.verdicts["lacks_marks"]
    return np.asarray(capitals & (case.secondary | beside))


def _other_spelling_system(case: Case) -> Array | None:
    """A spelling system is the main language's alone: English keeps its oo."""
    if not (spelling := case.house.spelling).differs:
        return None
    return case.where(lambda words: [spelling.write(word) != word for word in words], ~case.secondary)


def _dictionary_word(case: Case) -> Array | None:
    if not (case.house.written or case.house.has_preferences):
        return None
    doubted = case.wrong | (case.passage.shapes == CAPITALS) | (case.strictness == "attested")
    return case.where(lambda words: case.house.are_own(words, case.strictness), doubted)


def _piece(case: Case) -> Array:
    return joining.pieces_of_right_words(case.passage, case.wrong & case.undecided, THRESHOLDS[case.strictness])


def _misinflected(case: Case) -> Array | None:
    found = inflection.misinflected(case.passage, (case.undecided & ~case.secondary).nonzero()[0])
    if not found:
        return None
    # A dictionary's word was only looked for where the model had doubts, and it may have none of these.
    among = np.isin(case.passage.tokens.types, list(found)) & ~case.secondary
    return case.where(lambda words: [not own for own in case.house.are_own(words, case.strictness)], among)


def _unattested(case: Case) -> Array | None:
    return ~case.passage.own(case.passage.facts.attested) if case.strictness == "attested" else None


def _miscased(case: Case) -> Array | None:
    """A slip of the shift key, in a word that is otherwise right: WĄąkšik."""
    among = (case.passage.shapes == CAPITALS) & ~case.secondary & (case.passage.support > TELLING)
    return case.where(lambda words: list(map(is_miscased, words)), among) if among.any() else None


SPLIT_WORD = Rule("split word", _split, house_messages.in_house_spelling(messages.split_word))
DICTIONARY_WORD = Rule("dictionary's word", _dictionary_word)
RULES = (
    Rule("too long", lambda case: case.passage.shapes == TOO_LONG, messages.too_long, anywhere=True),
    Rule("code or other script", lambda case: case.passage.shapes == ALIEN),
    SPLIT_WORD,
    Rule("dictionary's rule", _named, messages.banned, anywhere=True),
    Rule("dictionary's word less its marks", _unmarked_dictionary_word, messages.unmarked_dictionary_word),
    Rule("name", lambda case: case.passage.borrowed | case.passage.facts.named & ~case.secondary),
    Rule("letter, label or abbreviation", lambda case: labels(case.passage, ~case.secondary, case.passage.support)),
    Rule("quoted form", _quoted_form),
    Rule("acronym", _acronym),
    Rule("dictionary's rule for a part", _covered, house_messages.covered),
    Rule("other spelling system", _other_spelling_system, messages.other_spelling_system),
    DICTIONARY_WORD,
    Rule("piece of a right word", _piece),
    Rule("ending after a hyphen", lambda case: joining.hyphened_endings(case.passage, case.wrong & case.undecided)),
    Rule("wrong inflection", _misinflected, house_messages.in_house_spelling(messages.wrong_inflection)),
    Rule("misspelling", lambda case: case.wrong, house_messages.in_house_spelling(messages.misspelling, compared=True)),
    Rule("unattested", _unattested, messages.unattested),
    Rule("capitals", _miscased, messages.capitals),
)
