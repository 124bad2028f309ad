"""Words that are inflected wrongly: hahiperes for yaaperes "I know", or two suffixes the wrong way round.

The morphology finds what each new word could be a mistake for. It is taken for that if this explains it better than all
else together: being right under another analysis, being a new word, or being a misspelling.
"""

from collections.abc import Callable
from itertools import count

import numpy as np

from hocak_lsp.checking.diagnosis import Diagnosis
from hocak_lsp.checking.passage import Passage
from hocak_lsp.checking.vocabulary import ALIEN, DOUBTED, IMPOSSIBLE, KnownLanguage
from hocak_lsp.lookup.discretion import verb_meaning
from hocak_lsp.model.numeric.arrays import Array
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.model.word_forms import Fault, Misinflected, Misinflection

CODE = "wrong-inflection"

_WHY = {
    Fault.PLACE: "the person is marked inside {stem}, not before it",
    Fault.CLASS: "a consonant of {stem} changes to mark the person",
    Fault.OTHER_CLASS: "no consonant of {stem} changes to mark the person",
    Fault.JOINING: "the prefix runs together with {stem}",
    Fault.SERIES: "{stem} takes the other set of person prefixes",
    Fault.IRREGULAR: "{stem} is irregular",
    Fault.ABLAUT: "{typed[0]} becomes {wanted[0]} before -{wanted[1]}",
    Fault.SHAPE: "after {wanted[0]} the ending is -{wanted[1]}, not -{typed[1]}",
    Fault.ORDER: "the endings go in the order {order}",
}


def misinflected(passage: Passage, words: Array) -> dict[int, Misinflected]:
    """Those of these words that are best explained so, by their indices among the distinct words."""
    facts, tokens, main = passage.facts, passage.tokens, passage.vocabulary.main
    # A word that is far likelier in another language was never judged.
    judged = (facts.verdicts["log_probability"][words] > IMPOSSIBLE) & (facts.shape[words] < ALIEN)
    words = words[judged & ~facts.attested[0, words]]
    if not (types := dict(zip(tokens.types[words].tolist(), words.tolist(), strict=True))):
        return {}
    verdicts, texts = facts.verdicts[list(types.values())], [tokens.distinct[n] for n in types]
    keys, wrong = main.orthography.keys(texts), verdicts["error_odds"] > DOUBTED
    doubted = [key * doubt for key, doubt in zip(keys, wrong.tolist(), strict=True)]
    plain = (wrong & verdicts["lacks_marks"]).nonzero()[0].tolist()
    for n, key in zip(plain, passage.vocabulary.corrections(0, [texts[n] for n in plain]), strict=True):
        doubted[n] = key[:LONGEST_WORD]
    found = zip(types, main.model.misinflected(keys, doubted), count(), strict=False)
    return {number: each for number, each, n in found if each and _is_likeliest(each, verdicts[n])}


def _is_likeliest(found: Misinflected, verdict: np.void) -> bool:
    if found.log_probability > verdict["log_probability"]:
        return True
    # The model may have the same correction, without knowing why.
    return bool(verdict["error_odds"] > 0 and verdict["correction_hash"] == Batch.of([found.mistake.right]).hashes[0])


def explained(main: KnownLanguage, mistake: Misinflection, write: Callable[[str], str]) -> Diagnosis:
    """`write` puts letters into the writer's spelling system."""
    typed, wanted = list(map(write, mistake.typed)), list(map(write, mistake.wanted))
    why = _WHY[mistake.fault].format(
        stem=typed[0], typed=typed, wanted=wanted, order=", ".join(f"-{w}" for w in wanted)
    )
    if not mistake.fault.in_base:
        return Diagnosis(CODE, why)
    # Where it is the whole fix, it is marked there.
    marked = mistake.wanted[0] != mistake.right and not main.pack.attests(mistake.wanted[0])
    sense = verb_meaning(main.pack, main.model, mistake.typed[0], mistake.meaning)
    # English "be" would have to be conjugated too.
    name = (
        f"“{mistake.phrase.format(sense)}”"
        if sense and sense.split()[0] != "be"
        else f"the “{mistake.phrase.format('').strip()}” form"
    )
    unless = f" (unless {write(mistake.rival[0])}- means “{mistake.rival[1]}” here)" if mistake.rival else ""
    return Diagnosis(CODE, f"{name} is {wanted[0]}{' (unattested)' * marked}; {why}{unless}", likely=not unless)
