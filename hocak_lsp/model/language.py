"""What a pack's language.toml says about a language's writing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hocak_lsp.text.orthography import APOSTROPHE, Letters, Orthography, unmarked


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    alphabet: str = ""
    """Empty until `build` has filled it in from the sources."""
    long: str = ""
    ignored_marks: str = ""
    sound_alike: Sequence[str] = ()
    unheard: str = ""
    notations: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    experimental: Sequence[str] = field(default_factory=list)
    """The spelling systems that are too little tested to be chosen unasked."""
    keyboard: Sequence[str] = field(default_factory=list)
    """The rows of letter keys, from the top."""
    similar: Sequence[str] = field(default_factory=list)
    """Groups of letters that are written for one another."""
    initial: str = ""
    final: str = ""
    """The apostrophe and the signs (: 7 ²) that may begin a word, and end one. All may stand inside."""
    apostrophe: str = APOSTROPHE
    """How it is written, whether it is a glottal stop or something else."""
    distinct: str = ""
    """Shapes of the apostrophe that are letters of their own here, as ʔ is beside the ’ of k’."""

    @cached_property
    def orthography(self) -> Orthography:
        return self.orthography_with({})

    def orthography_with(self, notations: Mapping[str, str]) -> Orthography:
        """With further ways to write its letters."""
        letters = Letters(self.alphabet, self.initial, self.final, self.apostrophe, self.distinct)
        return Orthography(self.ignored_marks, {**self.notations, **notations}, letters)

    def sound(self, letter: str) -> str:
        """The letter that stands for all that sound like this one, or nothing if it is not heard."""
        base = unmarked(letter)[:1]
        return "" if letter in self.unheard else next((group[0] for group in self.sound_alike if base in group), base)

    def bare(self, text: str) -> str:
        """Without diacritics, length or unheard letters: wa’ųų gives wau."""
        return self.long_letter.sub("", unmarked(text)).translate(dict.fromkeys(map(ord, self.unheard)))

    @cached_property
    def long_letter(self) -> re.Pattern[str]:
        """Matches the first half of a long letter, with or without its diacritics."""
        return re.compile(f"([{re.escape(self.long + unmarked(self.long))}])(?=\\1)" if self.long else "(?!)")
