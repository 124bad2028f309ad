"""A verb's forms by person, from any of its forms.

The word is traced to its stem by the morphology, or else as a wrong inflection, or else by its likeliest correction.
A verb whose conjugation the sources establish has all its forms. Any other has only those that they attest.
"""

from collections.abc import Callable
from typing import NamedTuple

from hocak_lsp.lookup.discretion import verb_meaning, withheld
from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.word_forms import Analysis, Verb
from hocak_lsp.packs.pack import Pack

_POSSIBLE = 0.15
"""The probability at which an analysis's verb is shown."""
_SURE = 0.5
"""That at which a correction is taken to be the word that was meant."""
_PERSONS = 2
"""The short version is left out unless it has so many forms."""


class VerbForm(NamedTuple):
    person: str
    """In English: I, you, he or she … me."""
    text: str
    attested: bool
    """False for a form that the rules generated and no source has. It must be marked wherever it is shown."""
    basic: bool
    """It is one of the few that show how the verb is conjugated."""


class Paradigm(NamedTuple):
    verb: str
    """As a dictionary lists it."""
    meaning: str
    verb_class: str
    """Empty unless the sources establish it. Only then are any forms generated."""
    irregular: bool
    forms: tuple[VerbForm, ...]

    @property
    def short(self) -> str:
        """For hover: `I yaaperes · you hiraperes · he or she hiperes`. Empty if only the verb itself is known."""
        basic = [form for form in self.forms if form.basic]
        shown = (f"{form.person} {form.text}" + " (unattested)" * (not form.attested) for form in basic)
        return " · ".join(shown) if len(basic) >= _PERSONS else ""


def verb_forms(pack: Pack, model: Model, key: str, write: Callable[[str], str] = str) -> list[Paradigm]:
    """Of each verb that the word may be a form of, likeliest first. `write` puts words into a spelling system."""
    if not 0 < len(key) <= LONGEST_WORD or key.split() != [key] or pack.restricted([key]):
        return []
    verbs = _verbs(model, key)
    if not (verbs or pack.attests(key)) and (meant := _meant(model, key)) and not withheld(pack, model, [meant]):
        verbs = _verbs(model, meant)
    return _paradigms(pack, model, verbs, write)


def short_forms(pack: Pack, model: Model, stem: str, write: Callable[[str], str] = str) -> str:
    """The short version for the verb with this stem or irregular form, if there is one and it may be volunteered."""
    verbs = sorted(_distinct(model.verbs(stem)), key=lambda verb: not verb.established)[:1]
    if not verbs or withheld(pack, model, [stem]):
        return ""
    return next((paradigm.short for paradigm in _paradigms(pack, model, verbs, write)), "")


def _meant(model: Model, key: str) -> str:
    """The word that a wrongly inflected or misspelled one most likely stands for."""
    [wrong], judged = model.misinflected([key], [key]), model.judge(Batch.of([key]))
    if wrong and wrong.log_probability > judged.log_probability[0]:
        return wrong.mistake.typed[0] if wrong.mistake.fault.in_base else wrong.mistake.right
    return judged.correction.words()[0] if judged.error_odds[0] > 0 and judged.certainty[0] >= _SURE else ""


def _verbs(model: Model, key: str) -> list[Verb]:
    likely, unlikely = model.verbs(key), list[Verb]()
    for analysis in model.analyses(key):
        for verb in model.verbs(analysis.stem):
            if not _is_homonym(verb, analysis):
                (likely if analysis.probability >= _POSSIBLE else unlikely).append(verb)
    # A word list may have an inflected form as a headword, with no forms of its own.
    inflecting = [verb for verb in likely if len(verb.forms) > 1]
    having = [verb for verb in unlikely if verb.established and any(form.text in key for form in verb.forms)]
    return _distinct(inflecting or having[:1] or likely)


def _is_homonym(verb: Verb, analysis: Analysis) -> bool:
    """An irregular verb with the regular prefix for a person is another verb, which is spelled alike."""
    meanings = [prefix.meaning for prefix in analysis.prefixes]
    return verb.irregular and any([form.person] == meanings and form.text != analysis.base for form in verb.forms)


def _distinct(verbs: list[Verb]) -> list[Verb]:
    """Of those that are spelled alike, the best known. The others are most likely the same verb, cut wrongly."""
    best: dict[str, Verb] = {}
    for verb in verbs:
        best[verb.stem] = max(best.get(verb.stem, verb), verb, key=lambda each: (each.established, len(each.forms)))
    return list(best.values())


def _paradigms(pack: Pack, model: Model, verbs: list[Verb], write: Callable[[str], str]) -> list[Paradigm]:
    texts = [text for verb in verbs for text in (verb.stem, *(form.text for form in verb.forms))]
    restricted, attested, found = pack.restricted(texts), model.attested(texts), []
    for verb in (verb for verb in verbs if verb.stem not in restricted):
        forms = tuple(
            VerbForm(person, write(text), text in attested, basic)
            for person, text, basic in verb.forms
            if text not in restricted and (verb.established or text in attested)
        )
        if forms:
            meaning = verb_meaning(pack, model, verb.stem, verb.meaning)
            found.append(Paradigm(write(verb.stem), meaning, verb.stem_class * verb.established, verb.irregular, forms))
    return found
