"""A house style, as the checker applies it: the spelling system, and the rules of a user's dictionaries."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from hocak_lsp.checking.options import HouseStyle
from hocak_lsp.checking.spelling_system import Spelling
from hocak_lsp.model.model import Model
from hocak_lsp.text.orthography import unmarked


class House:
    def __init__(self, style: HouseStyle, spelling: Spelling, model: Model) -> None:
        self.spelling, self._model, self._keys = spelling, model, spelling.orthography.keys
        written = spelling.orthography.word.findall("\n".join([*sorted(style.accepted), *style.preferred.values()]))
        self.written = dict(zip(self._keys(written), written, strict=True))
        """The accepted words by key, as the dictionary has them."""
        self.own_words = model.own_words(self.written)
        self.preferred = dict(zip(self._rule_keys(style.preferred), style.preferred.values(), strict=True))
        self.banned = {*self._rule_keys(style.forbidden), *self.preferred}

    @cached_property
    def unmarked(self) -> dict[str, str]:
        """Each accepted word under what is left of it with no diacritics, or no length either."""
        marked = [key for key in self.written if not key.isascii()]
        text = "\n".join(marked)
        forms = (unmarked(text).split("\n"), self._model.language.bare(text).split("\n")) if marked else ()
        return {form: key for each in forms for form, key in zip(each, marked, strict=True) if form not in self.written}

    def rulings(self, keys: Iterable[str]) -> dict[str, str]:
        """Those of these keys that a rule flags, each with the spelling preferred. A forbidden word has none."""
        return {key: self.preferred.get(key, "") for key in self.banned.intersection(keys)}

    def are_banned(self, words: Sequence[str]) -> list[bool]:
        return [key in self.banned for key in self._keys(words)]

    def lack_marks(self, words: Sequence[str]) -> list[bool]:
        return [key in self.unmarked for key in self._keys(words)]

    def accepted(self, words: Sequence[str]) -> list[str | None]:
        """For each written word, the dictionary's word that it is, with or without an ending."""
        if not self.written:
            return [None] * len(words)
        keys = self._keys(words)
        return [
            next((form for form in (key, *stems) if form in self.written), None)
            for key, stems in zip(keys, self._model.stems(keys), strict=True)
        ]

    def _rule_keys(self, words: Iterable[str]) -> list[str]:
        return [key.lstrip("’") for key in self._keys(list(words))]
