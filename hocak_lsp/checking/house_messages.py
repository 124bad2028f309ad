"""What is said of a word that a rule for a part of it flags, and of any whose fix the house spells otherwise."""

from hocak_lsp.checking.diagnosis import Diagnosis
from hocak_lsp.checking.house_style import House
from hocak_lsp.checking.messages import HOUSE_STYLE, Wording
from hocak_lsp.checking.offering import as_written
from hocak_lsp.checking.passage import Passage
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.text.style import restyle


def covered(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
    """The rules are quoted, since the dictionary does not have the word itself."""
    main, texts = passage.vocabulary.main, [passage.tokens.words[word] for word in words.tolist()]
    keys, language = main.orthography.keys(texts), main.pack.language
    rulings, new = house.rulings(keys), house.preferred_keys(keys)
    attested = main.model.attested([*new, *new.values()]) | house.written.keys() & new.values()
    return [
        Diagnosis(
            HOUSE_STYLE,
            f"your dictionary has {' and '.join(house.rules_for(key))}",
            restyle(rulings[key], text, "", language.ignored_marks, language.distinct),
            key in attested or new[key] in attested,
        )
        for key, text in zip(keys, texts, strict=True)
    ]


def in_house_spelling(wording: Wording, *, compared: bool = False) -> Wording:
    """With each fix as the rules spell it. If the message `compared` the word with its fix, it does so anew."""

    def reworded(passage: Passage, house: House, words: Array) -> list[Diagnosis]:
        if not house.has_preferences:
            return wording(passage, house, words)
        said = wording(passage, house.without_preferences, words)
        for number, language in enumerate(passage.vocabulary.languages):
            own = [n for n in (passage.languages[words] == number).nonzero()[0].tolist() if said[n].fix]
            fixes = language.orthography.keys([said[n].fix for n in own])
            ruled = house.preferred_keys(fixes, main=not number)
            for n, fix in zip(own, fixes, strict=True):
                if new := ruled.get(fix):
                    typed = passage.tokens.words[words[n]]
                    said[n] = said[n]._replace(fix=as_written(language, not number, house, new, typed))
                    if compared and (key := language.orthography.key(typed)) != new:
                        code, message, *_ = language.diagnostician.diagnose(key, new)
                        said[n] = said[n]._replace(code=code, message=message)
        return said

    return reworded
