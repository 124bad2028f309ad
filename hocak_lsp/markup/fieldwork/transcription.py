"""Which ELAN tiers hold the transcription, and which repeat its words. EAF does not say.

A candidate holds words, and its name and type do not call it something else. Candidates are taken in order: those
named as transcriptions first, then those nearest the root. One that covers the same speech as a tier already taken is
passed over, and if nothing told the two apart, the choice is in doubt.
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from hocak_lsp.markup.fieldwork.copies import letters
from hocak_lsp.markup.fieldwork.layout import Choice, NothingChosenError, listed
from hocak_lsp.markup.fieldwork.tiers import Tier
from hocak_lsp.markup.fieldwork.writing_systems import is_english, is_spelling

_TRANSCRIPTION = re.compile(
    r"\b(?:tx|txt|texto?|trs|transcri\w+|orth?\w*|po|ut|utt\w*|sentences?|speech|spch|vernacular|baseline"
    r"|hoo?c[aą]k|ho chunk|win)\b"
)
_SOMETHING_ELSE = re.compile(
    r"\b(?:transla\w+|trad\w*|ft\w?|fe|fn|tl|free|lit|literal|english|eng?|glos\w*|gls?|g[enr]|morph\w*|mb|mr|lemma\w*"
    r"|cf|ps|pos|msa|ref|id|segnum|title|interlinear text|notes?|nt|comments?|gest\w*|gaze)\b"
)
_PHONETIC = re.compile(r"\b(?:phon\w*|ph|ipa|fon[eé]tic\w*)\b")
_WORDS = re.compile(r"\b(?:words?|wd|tokens?)\b")
_FROM_FLEX = "-txt-"
"""In the name of a tier that ELAN took from FLEx, the writing system follows this."""


class _Labels(NamedTuple):
    """What a tier's name, type and language say of it."""

    named: bool
    typed: bool
    """These two: that it is a transcription."""
    something_else: bool
    phonetic: bool
    english: bool
    words: bool

    @property
    def suspect(self) -> bool:
        """It is taken only for want of any other."""
        return self.phonetic or self.english

    @classmethod
    def of(cls, tier: Tier) -> "_Labels":
        own, flex, system = tier.name.partition("@")[0].partition(_FROM_FLEX)
        name, kind = _words_of("" if own == tier.speaker else own + flex), _words_of(tier.kind)
        named, typed = bool(_TRANSCRIPTION.search(name)), bool(_TRANSCRIPTION.search(kind))
        # People give one type to many tiers, so the name counts for more.
        said, language = name if named else f"{name} {kind}", system or tier.language
        english = is_english(language)
        something_else = bool(_SOMETHING_ELSE.search(said)) or (english and not named) or tier.is_controlled
        phonetic = bool(_PHONETIC.search(said)) or not is_spelling(language)
        return cls(named, typed, something_else, phonetic, english, bool(_WORDS.search(f"{name} {kind}")))


def choose(tiers: Sequence[Tier], patterns: Sequence[str]) -> tuple[Choice, list[Tier]]:
    """With the rivals: the tiers that may as well be the transcription as those that were chosen."""
    with_text = [tier.name for tier in tiers if tier.texts]
    if patterns:
        names = [t.name for t in tiers if any(t.name == glob or fnmatchcase(t.name, glob) for glob in patterns)]
        if not names:
            wanted = " or ".join(patterns)
            raise NothingChosenError(f"no tier is named {wanted}; the tiers with text are: {listed(with_text)}")
        return Choice(names), []
    labels = _candidates(tiers)
    if not labels:
        raise NothingChosenError(f"no tier looks like a transcription; the tiers with text are: {listed(with_text)}")

    def rank(tier: Tier) -> tuple[bool, int, bool, bool]:
        return not labels[tier].named, len(tier.lineage), not labels[tier].typed, _divides(tier)

    chosen: list[Tier] = []
    rivals: list[Tier] = []
    for tier in sorted(labels, key=rank):
        taken = next((other for other in chosen if _same_speech(tier, other)), None)
        if not taken:
            chosen.append(tier)
        elif rank(taken) == rank(tier):
            rivals += taken, tier
    names, doubt = [tier.name for tier in tiers if tier in chosen], ""
    if rivals:
        doubt = f"any of the tiers {listed(tier.name for tier in rivals)} may be the transcription"
    elif labels[chosen[0]].suspect:
        doubt = f"the only transcription ({listed(names)}) is marked as phonetic or as English"
    return Choice(names, [name for name in with_text if name not in names], doubt), rivals


def is_repeated_by(tier: Tier, relative: Tier) -> bool:
    """Whether one of the two is the other's sentences, word by word. Morphemes and glosses are not."""
    ours, theirs = _Labels.of(tier), _Labels.of(relative)
    if theirs.something_else or (theirs.suspect and not ours.suspect) or _divides(tier) == _divides(relative):
        return False
    words, sentences = (tier, relative) if _divides(tier) else (relative, tier)
    if sentences.parent is words:
        return False
    found = total = 0
    for group in words.by_parent.values():
        sentence = letters("".join(annotation.text for annotation in sentences.beside(words, group)))
        own = [word for annotation in group if (word := letters(annotation.text))]
        found, total = found + sum(word in sentence for word in own), total + len(own)
    # Words that were left behind when their sentences were respelled are still theirs.
    return 2 * found > total or (words.parent is sentences and _Labels.of(words).words and _holds_words(sentences))


def _candidates(tiers: Sequence[Tier]) -> dict[Tier, _Labels]:
    labels = {tier: _Labels.of(tier) for tier in tiers if tier.texts}
    found = [tier for tier, said in labels.items() if not said.something_else and (said.named or _holds_words(tier))]
    found = [
        tier
        for tier in found
        if not (_divides(tier) and any(other in found and is_repeated_by(tier, other) for other in tier.relatives))
    ]
    # In a file that names its transcriptions, a tier of another type is not one more speaker's.
    kinds = {tier.kind for tier in found if (labels[tier].named or labels[tier].typed) and not labels[tier].phonetic}
    found = [tier for tier in found if not kinds or tier.kind in kinds]
    return {tier: labels[tier] for tier in [tier for tier in found if not labels[tier].suspect] or found}


def _divides(tier: Tier) -> bool:
    """Whether it cuts the annotations of its parent into words, or smaller pieces."""
    is_subdivision = len(tier.by_parent) < len(tier.annotations) or _Labels.of(tier).words
    return bool(tier.parent) and tier.has_single_words and is_subdivision


def _holds_words(tier: Tier) -> bool:
    """A tier of references (story.001) has a number in each annotation, and no space."""
    texts = tier.texts
    return 5 * sum(bool(letters(text)) and (" " in text or not re.search(r"\d", text)) for text in texts) >= 4 * len(
        texts
    )


def _same_speech(tier: Tier, other: Tier) -> bool:
    if tier.speaker and other.speaker and tier.speaker != other.speaker:
        return False
    if tier in other.lineage or other in tier.lineage:
        return True
    ours, theirs = ({each.times for each in some.annotations if each.text and each.times} for some in (tier, other))
    is_kin = tier.lineage[-1] is other.lineage[-1]
    if not (ours and theirs) or (is_kin and (_divides(tier) or _divides(other)) and tier.parent is not other.parent):
        return is_kin
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def _words_of(name: str) -> str:
    return re.sub(r"[\W\d_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).lower()
