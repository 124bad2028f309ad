"""What may be said unasked: which words a message may name, and which meaning it may give a verb."""

import re
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from hocak_lsp.model.word_forms import WordForms
from hocak_lsp.packs.pack import SENSITIVE, Pack

_FIRST_SENSE = re.compile(r"(?:to )?([a-z]+(?: [a-z]+){0,3})(?: *[,;(]|$)")
_SENSITIVE: WeakKeyDictionary[Pack, tuple[set[str], re.Pattern[str]]] = WeakKeyDictionary()


def withheld(pack: Pack, model: WordForms, keys: Sequence[str], *, unprompted: bool = False) -> set[str]:
    """Those that are not to be named: restricted words, and sensitive ones with or without an ending.

    A word with an ordinary sense too may be named, unless it is `unprompted`: the writer has typed nothing like it.
    """
    sensitive, beginning = _sensitive(pack)
    suspects = list(filter(beginning.match, keys))
    stems = zip(suspects, model.stems(suspects), strict=True)
    marked = ((key, sensitive.intersection([key, *own])) for key, own in stems)
    hidden = {key for key, words in marked if words and (unprompted or not all(map(pack.meaning, words)))}
    return pack.restricted(keys) | hidden


def verb_meaning(pack: Pack, model: WordForms, stem: str, meaning: str) -> str:
    """The first sense of the morphology's `meaning`, if it is brief and the pack would give that sense for the stem."""
    sense = _FIRST_SENSE.match(meaning)
    if not sense or withheld(pack, model, [stem]):
        return ""
    shown = pack.meaning(stem)
    return sense[1] if sense[1] in shown or not shown else ""


def _sensitive(pack: Pack) -> tuple[set[str], re.Pattern[str]]:
    """The words, and a quick test of whether another begins like one. An ending may change a word's last sound."""
    if pack not in _SENSITIVE:
        words = pack.marked(SENSITIVE)
        beginnings = sorted({re.escape(word.rstrip(word[-1])) for word in words})
        _SENSITIVE[pack] = words, re.compile("|".join(beginnings) if words else "(?!)")
    return _SENSITIVE[pack]
