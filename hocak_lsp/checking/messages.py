"""Stage 5: what is said of a flagged word. Each function words the findings of one rule, given their words' indices."""

from collections.abc import Callable

import numpy as np

from hocak_lsp.checking.diagnosis import SPLIT, Diagnosis
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.passage import Passage
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD

HOUSE_STYLE, SPELLING_SYSTEM, CAPITALS = "house-style", "spelling-system", "capitals"
"""The codes of the findings that carry their own fix."""
_WORTH_TEACHING = 0.75
"""A message names the error only if one correction is this certain."""

Wording = Callable[[Passage, House, Array], list[Diagnosis]]


def _always(diagnosis: Diagnosis) -> Wording:
    return lambda _passage, _house, words: [diagnosis] * len(words)


split_word = _always(SPLIT)
too_long = _always(Diagnosis("too-long", f"too long to check: a word may have {LONGEST_WORD} letters"))
unattested = _always(Diagnosis("unattested", "unattested: it may be right, but no source or dictionary has it"))
capitals = _always(Diagnosis(CAPITALS, "a capital inside the word"))


def banned(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    return [
        Diagnosis(HOUSE_STYLE, f"your dictionary prefers {house.preferred[key]}")
        if key in house.preferred
        else Diagnosis("forbidden", "your dictionary forbids this word")
        for key in _keys(passage, words)
    ]


def unmarked_dictionary_word(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    return [passage.vocabulary.main.diagnostician.diagnose(key, house.unmarked[key]) for key in _keys(passage, words)]


def other_spelling_system(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    written = (house.spelling.write(passage.tokens.words[word]) for word in words.tolist())
    return [Diagnosis(SPELLING_SYSTEM, f"{house.spelling.name.title()} spelling: {text}") for text in written]


def misspelling(passage: Passage, _house: House, words: Array) -> list[Diagnosis]:
    """It is worked out once for each word in each language, however often that occurs."""
    languages, said = passage.vocabulary.languages, dict[int, Diagnosis]()
    kinds = passage.tokens.types[words] * len(languages) + passage.languages[words]
    distinct, first = np.unique(kinds, return_index=True)
    for number, language in enumerate(languages):
        mine = distinct % len(languages) == number
        chosen, name = words[first[mine]], language.model.language.name
        unknown = Diagnosis("unknown-word", f"not a known or likely {name} word")
        doubtful = Diagnosis("doubtful-word", f"a source has this {name} spelling, but another is likelier here")
        attested = passage.facts.attested[number, chosen].tolist()
        said |= {kind: doubtful if a else unknown for kind, a in zip(distinct[mine].tolist(), attested, strict=True)}

        clear = passage.verdicts["certainty"][chosen] > _WORTH_TEACHING
        texts = [passage.tokens.words[word] for word in chosen[clear].tolist()]
        pairs = language.orthography.keys(texts), passage.vocabulary.corrections(number, texts)
        said.update(zip(distinct[mine][clear].tolist(), map(language.diagnostician.diagnose, *pairs), strict=True))
    return [said[kind] for kind in kinds.tolist()]


def _keys(passage: Passage, words: Array) -> list[str]:
    return passage.vocabulary.main.orthography.keys([passage.tokens.words[word] for word in words.tolist()])
