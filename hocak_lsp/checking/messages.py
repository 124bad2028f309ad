"""Stage 5: what is said of a flagged word. Each function words the findings of one rule, given their words' indices."""

from collections.abc import Callable

import numpy as np

from hocak_lsp.checking import inflection
from hocak_lsp.checking.diagnosis import SPLIT, Diagnosis
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.offering import as_written
from hocak_lsp.checking.passage import Passage
from hocak_lsp.lookup.discretion import withheld
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.text.style import restyle

HOUSE_STYLE, SPELLING_SYSTEM, CAPITALS = "house-style", "spelling-system", "capitals"
"""The codes of the findings that carry their own fix."""
_WORTH_NAMING, _LIKELY = 0.15, 0.75
"""How certain a correction must be for a message to name it, and to do so with no "perhaps"."""

Wording = Callable[[Passage, House, Array], list[Diagnosis]]


def _always(diagnosis: Diagnosis) -> Wording:
    return lambda _passage, _house, words: [diagnosis] * len(words)


too_long = _always(Diagnosis("too-long", f"too long to check: a word may have {LONGEST_WORD} letters"))
unattested = _always(Diagnosis("unattested", "unattested: it may be right, but no source or dictionary has it"))


def split_word(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    joined = ["".join(passage.tokens.words[word : word + 2]) for word in words.tolist()]
    keys = passage.vocabulary.main.orthography.keys(joined)
    return _named(passage, house, 0, joined, keys, [SPLIT] * len(keys), [SPLIT] * len(keys))


def capitals(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    said = Diagnosis(CAPITALS, "a capital inside the word")
    return _named(passage, house, 0, _texts(passage, words), _keys(passage, words), *[[said] * len(words)] * 2)


def banned(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    rulings, distinct = house.rulings(keys := _keys(passage, words)), house.spelling.orthography.letters.distinct
    return [
        Diagnosis(HOUSE_STYLE, "your dictionary prefers that spelling", restyle(rulings[key], text, distinct=distinct))
        if rulings[key]
        else Diagnosis("forbidden", "your dictionary forbids this word")
        for key, text in zip(keys, _texts(passage, words), strict=True)
    ]


def unmarked_dictionary_word(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    keys = _keys(passage, words)
    meant = [house.unmarked[key] for key in keys]
    said = list(map(passage.vocabulary.main.diagnostician.diagnose, keys, meant))
    return _named(passage, house, 0, _texts(passage, words), meant, said, said)


def other_spelling_system(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    """The fix is the writer's own word in other letters, so it gives nothing away."""
    said, attested = f"not in the {house.spelling.name.title()} spelling", passage.facts.attested[0, words].tolist()
    written = map(house.spelling.write, _texts(passage, words))
    return [Diagnosis(SPELLING_SYSTEM, said, *fix) for fix in zip(written, attested, strict=True)]


def wrong_inflection(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    found, main = inflection.misinflected(passage, words), passage.vocabulary.main
    mistakes = [found[number].mistake for number in passage.tokens.types[words].tolist()]
    # The reason names the stem, so it is withheld with either that or the right form.
    hidden = withheld(main.pack, main.model, [each.typed[0] for each in mistakes if each.fault.in_base])
    said = {each: inflection.explained(main, each, house.spelling.write) for each in set(mistakes)}
    rights = ["" if each.typed[0] in hidden else each.right for each in mistakes]
    vague = [Diagnosis(inflection.CODE, "this looks like a wrongly inflected form")] * len(words)
    return _named(passage, house, 0, _texts(passage, words), rights, [said[each] for each in mistakes], vague)


def misspelling(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    """It is worked out once for each word in each language, however often that occurs."""
    languages, said = passage.vocabulary.languages, dict[int, Diagnosis]()
    kinds = passage.tokens.types[words] * len(languages) + passage.languages[words]
    distinct, first = np.unique(kinds, return_index=True)
    for number in set((distinct % len(languages)).tolist()):
        mine = distinct % len(languages) == number
        said.update(zip(distinct[mine].tolist(), _misspelled(passage, house, number, words[first[mine]]), strict=True))
    return [said[kind] for kind in kinds.tolist()]


def _misspelled(passage: Passage, house: House, number: int, words: Array) -> list[Diagnosis]:
    _, model, orthography, diagnostician = passage.vocabulary.languages[number]
    nor = f", nor a word of {passage.vocabulary.main.model.language.name}" if number else ""
    unknown = Diagnosis("unknown-word", f"not a known or likely {model.language.name} word{nor}")
    doubtful = Diagnosis(
        "doubtful-word", f"a source has this {model.language.name} spelling, but another is likelier here"
    )
    vague = [doubtful if attested else unknown for attested in passage.facts.attested[number, words].tolist()]
    texts, certainty = _texts(passage, words), passage.verdicts["certainty"][words].tolist()
    corrections = zip(passage.vocabulary.corrections(number, texts), certainty, strict=True)
    meant = [key if sure > _WORTH_NAMING else "" for key, sure in corrections]
    said = [
        Diagnosis(*diagnostician.diagnose(key, fix)[:2], likely=sure > _LIKELY) if fix else unknown
        for key, fix, sure in zip(orthography.keys(texts), meant, certainty, strict=True)
    ]
    return _named(passage, house, number, texts, meant, said, vague)


def _named(
    passage: Passage,
    house: House,
    number: int,
    texts: list[str],
    fixes: list[str],
    said: list[Diagnosis],
    otherwise: list[Diagnosis],
) -> list[Diagnosis]:
    """What is `said` of each word, with its fix. If it has no fix that may be volunteered, what is said `otherwise`."""
    language = passage.vocabulary.languages[number]
    parts = list(set(" ".join(fixes).split()))
    attested = language.model.attested(parts) | house.written.keys() & parts
    barred = withheld(language.pack, language.model, parts) | house.rulings(parts).keys()
    return [
        Diagnosis(
            *told[:2], as_written(language, not number, house, fix, text), attested.issuperset(words), told.likely
        )
        if (words := fix.split()) and barred.isdisjoint(words)
        else vague
        for text, fix, told, vague in zip(texts, fixes, said, otherwise, strict=True)
    ]


def _texts(passage: Passage, words: Array) -> list[str]:
    return [passage.tokens.words[word] for word in words.tolist()]


def _keys(passage: Passage, words: Array) -> list[str]:
    return passage.vocabulary.main.orthography.keys(_texts(passage, words))
