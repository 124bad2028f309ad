"""What a user can change about the checking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from hocak_lsp.packs.defaults import defaults

Strictness = Literal["lenient", "normal", "strict", "attested"]


@dataclass(frozen=True)
class Options:
    strictness: Strictness = "normal"
    """At `attested`, every word that is in no source or dictionary is flagged."""
    languages: tuple[str, ...] = (defaults().secondary,)
    """The languages that may be mixed in with the pack's own: `en`, or the folder of a pack."""
    spelling: str = defaults().own_spelling


@dataclass(frozen=True)
class HouseStyle:
    """What the user's and the project's dictionaries say, as written there."""

    accepted: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    preferred: Mapping[str, str] = field(default_factory=dict)
    """A spelling to flag, and the one to offer in its place: of a word (eja), an ending (-kjane) or a letter (ň)."""
    places: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Where each of those was read, for messages: hocak-words.txt:3."""
    notices: tuple[str, ...] = field(default=(), compare=False)
    """About lines that were read and have no effect."""
