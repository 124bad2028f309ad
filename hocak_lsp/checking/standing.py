"""How sure it is that each word is in the language that it was taken for, and not in one that we have no pack for.

"Neither" joins the languages of a line as one more, with the probabilities of `any_language`, and the languages are
chosen along the line again. What is kept is not the winner but its margin, in nats. The `census` of the whole document
then says how wide a margin is enough.
"""

from typing import NamedTuple

import numpy as np

from hocak_lsp.model.identification import beliefs
from hocak_lsp.model.numeric.arrays import Array

MAIN, GUEST, NEITHER, UNCLEAR = range(4)
"""What a word counts as in a census."""

TELLING = 5.0
"""With this much support, a word is the main language's wherever it stands."""
CLEAR = 3.0
"""A language has a word clearly if it leads all others by this much."""
_ODDEST = -8.0
"""However odd one word is, it may be a name or a slip of the hand, and says no more than this against its line."""


class Standing(NamedTuple):
    """An item a word."""

    margin: Array
    """How far its language is ahead of neither."""
    lead: Array
    """How far the main language is ahead of all others."""
    side: Array
    """MAIN, GUEST, NEITHER or UNCLEAR."""


def support_of(evidence: Array, neither: Array) -> Array:
    """How far the main language is ahead of all others by each word's own letters, with no help from its neighbours."""
    support: Array = evidence[0] - np.maximum(neither, evidence[1:].max(0, initial=-np.inf))
    return support


def assess(evidence: Array, neither: Array, languages: Array, switches: Array) -> Standing:
    """From ln P(word) in each [language, word] and in neither, each word's language, and the costs of switching."""
    gains = np.zeros((len(evidence) + 1, len(languages)), np.float32)
    np.maximum(evidence - neither, _ODDEST, out=gains[:-1])
    belief = beliefs(gains, switches)
    margin = np.take_along_axis(belief, languages[None], 0)[0] - belief[-1]
    lead = belief[0] - belief[1:].max(0)
    side = np.full(len(languages), UNCLEAR)
    side[(languages > 0) & (margin > CLEAR)] = GUEST
    side[belief[-1] - belief[:-1].max(0) > CLEAR] = NEITHER
    side[lead > CLEAR] = MAIN
    return Standing(margin, lead, side)
