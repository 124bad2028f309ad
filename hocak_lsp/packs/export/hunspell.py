"""Writes the .aff and .dic files, as hunspell(5) describes them.

NOSUGGEST on a base covers all its forms. So an attested word stands alone on one line, to be suggested, and again on
the next as a base. Where a spelling has several lines, the first says whether it is forbidden or may be suggested.
"""

from collections.abc import Iterable, Iterator

from hocak_lsp.model.errors.confusions import Confusion
from hocak_lsp.packs.export import guesses, typography
from hocak_lsp.packs.export.affixes import Affixes
from hocak_lsp.packs.export.entries import Entries
from hocak_lsp.packs.facts import CONTROL
from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.style import capitalised

_NOSUGGEST, _NEEDAFFIX, _FORBIDDENWORD, _FIRST_SUFFIX = range(1, 5)


def dictionary(pack: Pack, affixes: Affixes, entries: Entries, notice: str) -> tuple[bytes, bytes]:
    """The .aff and the .dic."""
    bands = sorted(set().union(*affixes.bands.values()))
    flags = {band: flag for flag, band in enumerate(bands, _FIRST_SUFFIX)}
    flagged: list[tuple[str, tuple[int, ...]]] = [(word, ()) for word in entries.suggested]
    flagged += [(word, (_FORBIDDENWORD,)) for word in entries.forbidden]
    flagged += [(word, (_NOSUGGEST,)) for word in entries.accepted.difference(affixes.bands)]
    # Hunspell knows a capital only as a word's first character, and ʻŌlelo has it second.
    signed = (word for word in (*entries.suggested, *entries.accepted) if word[0] in pack.language.initial)
    flagged += [(capitalised(word), (_NOSUGGEST,)) for word in sorted(signed)]
    for base, taken in affixes.bands.items():
        bound = () if base in entries.accepted else (_NEEDAFFIX,)
        flagged.append((base, (_NOSUGGEST, *bound, *sorted(map(flags.__getitem__, taken)))))
    flagged.sort(key=lambda entry: entry[0])
    # AF numbers the sets of flags, which are far fewer than the words.
    aliases = {own: number for number, own in enumerate(sorted({own for _, own in flagged if own}), 1)}
    dic = [str(len(flagged)), *(f"{word}/{aliases[own]}" if own else word for word, own in flagged)]

    aff = [*(f"# {line}".rstrip() for line in notice.splitlines()), "", *_settings(pack, entries)]
    aff += _table("AF", [",".join(map(str, own)) for own in aliases])
    for band, flag in flags.items():
        endings = sorted(affixes.endings[band])
        aff += ["", f"# Join class: {band.join}. Cost: {band.cost}.", f"SFX {flag} N {len(endings)}"]
        aff += [f"SFX {flag} 0 {ending} ." for ending in endings]
    return _encoded(aff), _encoded(dic)


def _settings(pack: Pack, entries: Entries) -> Iterator[str]:
    words, by_rule = entries.suggested, [(f"^{old}$", new) for old, new in entries.replaced.items()]
    language, confusions = pack.language, [Confusion(*row) for row in pack.facts["confusions"]]
    yield "SET UTF-8"
    yield "FLAG num"
    yield f"NOSUGGEST {_NOSUGGEST}"
    yield f"NEEDAFFIX {_NEEDAFFIX}"
    yield f"FORBIDDENWORD {_FORBIDDENWORD}"
    yield f"WORDCHARS {typography.word_characters(language)}"
    yield f"IGNORE {typography.ignored(language)}"
    # Nearly any long word can be cut into two short ones, which nobody meant.
    yield "NOSPLITSUGS"
    yield f"KEY {guesses.neighbouring_keys(language)}"
    yield f"TRY {guesses.likeliest_letters(language, words)}"
    yield from _table("BREAK", ["-", "^-", "-$"])
    yield from _table("ICONV", _pairs(typography.conversions(language)))
    yield from _table("MAP", guesses.related(language))
    yield from _table("REP", _pairs([*by_rule, *guesses.replacements(language, confusions, words)]))


def _pairs(rows: Iterable[tuple[str, str]]) -> list[str]:
    """Spaces part the two sides, so a row with one in a side is left out."""
    return [" ".join(row) for row in rows if " ".join(row).split() == list(row)]


def _table(name: str, rows: list[str]) -> list[str]:
    """Hunspell refuses a table of no rows."""
    return ["", f"{name} {len(rows)}", *(f"{name} {row}" for row in rows)] if rows else []


def _encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{CONTROL.sub('�', line)}\n" for line in lines).encode()
