"""The arrays by which `Glossary.verbs_within` finds a known verb under any prefixes that the grammar allows.

The morphology keeps only the likeliest bases, and takes a common one for a stem of its own: horu’ą is ho- and ru’ą,
"carry". So here each verb's root is kept with its frame, and each frame with all its heads.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from hocak_lsp.model.morphology.cuts import Sample, possible_stems
from hocak_lsp.model.morphology.grammar import Fact, Grammar, Stem, rewrite
from hocak_lsp.model.morphology.induced import Induced
from hocak_lsp.model.morphology.prefixes import prefixes_of
from hocak_lsp.model.numeric.arrays import Array, Texts
from hocak_lsp.packs.sorted_index import SortedIndex


def stem_spellings(induced: Induced) -> dict[Stem, str]:
    """How each stem is written with no affix."""
    stems = {*induced.grammar.stems, *induced.facts, *(cut.stem for cut in induced.cuts)}
    return _spellings(induced.grammar, stems)


def _spellings(grammar: Grammar, stems: Iterable[Stem]) -> dict[Stem, str]:
    frames = {frame: prefixes_of(grammar).citation(n) for n, frame in enumerate(grammar.frames)}
    return {stem: frames[stem[:2]] + stem.root for stem in sorted(stems) if stem[:2] in frames}


def compile_verb_roots(verbs: Collection[str], induced: Induced | None) -> dict[str, Array]:
    roots: defaultdict[str, list[object]] = defaultdict(list)
    heads: list[str] = []
    if induced:
        grammar, prefixes = induced.grammar, prefixes_of(induced.grammar)
        # The texts may be too few to show where a verb takes its infixes, so any place will do unless a table says.
        listed = {spelling: stem for stem, spelling in stem_spellings(induced).items() if stem in grammar.stems}
        possible = possible_stems(grammar, (Sample(verb, "", Fact()) for verb in sorted(verbs) if verb not in listed))
        spelled = _spellings(grammar, [*possible, *listed.values()])
        stems = [(stem, verb) for stem, verb in spelled.items() if verb in verbs]
        frames = [grammar.frames.index(stem[:2]) for stem, _ in stems]
        for (stem, verb), frame in zip(stems, frames, strict=True):
            for root in [stem.root] if frame else sorted({*rewrite(grammar.roots["bound"], [stem.root])[1]}):
                roots[root].append((verb, frame))
        for frame in range(len(grammar.frames)):
            own = ((prefixes.frame == frame) & (prefixes.inflection > 0)).nonzero()[0] if frame in frames else ()
            heads.append(f" {' '.join(sorted({prefixes.texts[head] for head in own}))} ")
    return SortedIndex.compile("roots", roots) | Texts.compile("heads", heads)
