"""How a checker finds words that may begin or end with what looks like punctuation: by its pack, and English's."""

from functools import cache

from hocak_lsp.model.model import Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD, Batch
from hocak_lsp.packs.english_weights import with_english
from hocak_lsp.packs.pack import ENGLISH, Pack
from hocak_lsp.text.orthography import Orthography
from hocak_lsp.text.punctuation import Punctuated, Weight


def finder_of_words(pack: Pack, orthography: Orthography) -> Punctuated:
    model = Model(pack.speller)

    def weigh(forms: list[str]) -> list[Weight]:
        keys = [key[:LONGEST_WORD] or "?" for key in orthography.keys(forms)]
        logs, attested = model.log_probabilities(Batch.of(keys)).tolist(), model.attested(keys)
        return with_english(_english(), forms, logs, [key in attested for key in keys])

    return Punctuated(orthography.pattern, orthography.letters.apostrophe, weigh)


@cache
def _english() -> Pack:
    return Pack.open(ENGLISH)
