"""What every reader is handed: one file, the source to fill, and the user's choices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hocak_lsp.errors import InputError
from hocak_lsp.packs.sources.damage import Damage
from hocak_lsp.packs.sources.interlinear import align
from hocak_lsp.packs.sources.languages import Wanted
from hocak_lsp.packs.sources.records import Source
from hocak_lsp.packs.sources.sensitivity import Sensitivity


class NotASourceError(Exception):
    """The file is not damaged, but holds nothing that we know how to read. The message says why."""


@dataclass(frozen=True)
class Reading:
    path: Path
    source: Source
    tell: Callable[[str], None]
    sensitivity: Sensitivity
    tiers: Sequence[str]
    writing_system: str
    language: Wanted = field(default_factory=Wanted)
    damage: Damage = field(default_factory=Damage)

    def add_example(self, text: str, segmented: str = "", gloss: str = "") -> None:
        """Adds a linguist's sentence, unless a star says that it is ungrammatical."""
        sentence = " ".join(text.split())
        if sentence and not sentence.startswith("*") and not self.damage.spoils(sentence):
            self.source.sentences.append(sentence)
            self.source.glossed += align(sentence, segmented, gloss) if segmented else []

    def add_correction(self, written: str, correct: str) -> bool:
        """False if it is left out."""
        if whole := not self.damage.spoils(f"{written} {correct}", headword=True):
            self.source.corrections.append((written, correct))
        return whole

    def note(self, message: str, line: int = 0) -> None:
        self.tell(f"{self.path}:{line}: {message}" if line else f"{self.path}: {message}")

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.path}:{line}: {message}")
