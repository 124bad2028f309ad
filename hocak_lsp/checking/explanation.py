"""What the sources and the morphology say of a word, in sentences."""

from collections.abc import Callable

from hocak_lsp.model.model import Affix, Model
from hocak_lsp.packs.pack import Pack


def account(pack: Pack, model: Model, key: str, write: Callable[[str], str]) -> list[str]:
    """Its meaning, where it is attested, and its parts. `write` puts words into the writer's spelling system."""
    lines, row = [], pack.row(key)
    sources, part_of_speech, meaning = pack.citation(row) if row >= 0 else ("", "", "")
    if meaning:
        lines.append(f"Meaning: {meaning}" + f" ({part_of_speech.lower()})" * bool(part_of_speech))
    if sources:
        lines.append(f"Attested in: {sources}")
    elif row >= 0:
        attested = map(write, model.attested_variants(row))
        lines.append(f"Unattested as written, but a variant spelling of {', '.join(attested)}")
    else:
        lines.append("Unattested: no source has this form")
    analysis = model.analyse(key)
    if analysis and (analysis.prefixes or analysis.suffixes) and not (meaning or pack.restricted([key])):
        parts = [
            *(_glossed(affix, "{}-", write) for affix in analysis.prefixes),
            _glossed(Affix(analysis.stem, pack.meaning(analysis.stem) or analysis.meaning), "{}", write),
            *(_glossed(affix, "-{}", write) for affix in analysis.suffixes),
        ]
        label = "A guess at its parts (no dictionary has this stem)" if analysis.guess else "Likely parts"
        lines.append(f"{label}: {' + '.join(part for part in parts if part)}")
    return lines


def _glossed(affix: Affix, shape: str, write: Callable[[str], str]) -> str:
    return shape.format(write(affix.form)) + f" “{affix.meaning}”" * bool(affix.meaning) if affix.form else ""
