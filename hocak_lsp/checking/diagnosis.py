"""Says how a typed word differs from the word meant, in terms that teach: "missing a hook under a: ą (ogonek)".

Both are cut into sounds, a long letter being one. Sounds that are alike are compared letter by letter; what lies
between the first and last that are not alike is one typo.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import compress, starmap
from operator import ne
from typing import NamedTuple

from hocak_lsp.packs.pack import Pack
from hocak_lsp.text.orthography import decomposed, unmarked

_MOST_POINTS = 3


class Diagnosis(NamedTuple):
    code: str
    message: str
    fix: str = ""
    attested: bool = True
    likely: bool = True
    """These three are as in a Finding."""


SPLIT = Diagnosis("split-word", "extra space: this looks like one word")
_SEVERAL, _SWAPPED = Diagnosis("typo", "several letters differ"), Diagnosis("typo", "letters in the wrong order")

_NAMED = re.compile(r"(.+) \((.+)\)")
_BELOW = range(200, 225)
"""The combining classes of marks that stand under their letter."""


class _Point(NamedTuple):
    """One difference."""

    code: str
    what: str
    """With {} for the letters without their marks, where it shows them."""
    letters: str
    term: str = ""
    """What linguists call it."""


class Diagnostician:
    def __init__(self, pack: Pack, write: Callable[[str], str] = str) -> None:
        """`write` puts letters into the writer's spelling system."""
        self._language = language = pack.language
        self._write, self._by_ear = write, {(meant, typed) for meant, typed, *_ in pack.facts["confusions"]}
        self._sounds = {letter: language.sound(letter) or letter for letter in language.alphabet}
        signs = [letter for letter in language.unheard if unmarked(letter)]
        self._signs = dict.fromkeys(map(ord, signs if language.final or len(signs) > 1 else ""))
        """Unheard letters, where they may end a word or stand together, and so do not each open a sound."""
        # Writers make the same few errors over and over.
        self._compare, self._word = lru_cache(4096)(self._points), lru_cache(4096)(self._worded)

    @cached_property
    def _sound(self) -> re.Pattern[str]:
        language = self._language
        alike = {"".join(x for x in language.long if unmarked(x) == unmarked(letter)) for letter in language.long}
        unheard = f"[{re.escape(language.unheard)}]?" if language.unheard else ""
        long = "".join(f"[{re.escape(group)}]" * 2 + "|" for group in sorted(alike))
        return re.compile(f"{unheard}(?:{long}.)[\u0300-\u036f]*+")

    def diagnose(self, typed: str, meant: str) -> Diagnosis:
        """Both are keys, and they differ."""
        if " " in typed or " " in meant:
            return Diagnosis("run-together", "missing space") if " " in meant else SPLIT
        if self._signs and (points := self._sign_points(typed, meant)):
            return self._word(points)
        given, wanted = self._sound.findall(typed), self._sound.findall(meant)
        if len(given) == len(wanted):
            differing = compress(zip(given, wanted, strict=True), map(ne, given, wanted))
            points = sum(starmap(self._compare, differing), ())
        else:
            points = self._unequal(given, wanted)
        diagnosis = self._word(points)
        return _SWAPPED if diagnosis is _SEVERAL and sorted(typed) == sorted(meant) else diagnosis

    def _sign_points(self, typed: str, meant: str) -> tuple[_Point, ...]:
        """The unheard letters that are missing or extra, if nothing else differs."""
        if typed.translate(self._signs) != meant.translate(self._signs):
            return ()
        lacking = {sign: meant.count(sign) - typed.count(sign) for sign in map(chr, self._signs)}
        return tuple(self._point("missing" if n > 0 else "extra", sign, sign) for sign, n in lacking.items() if n)

    def _worded(self, points: tuple[_Point, ...]) -> Diagnosis:
        if not points or sum(point.code == "typo" for point in points) > 1:
            return _SEVERAL
        letters: dict[tuple[str, str], dict[str, None]] = {}
        for point in points:
            letters.setdefault((point.what, point.term), {})[point.letters] = None
        said = []
        for (what, term), which in letters.items():
            shown = self._write(", ".join(which))
            said.append(f"{what.replace('{}', unmarked(shown))}: {shown}" + f" ({term})" * bool(term))
        return Diagnosis(points[0].code, "; ".join(said[:_MOST_POINTS]))

    def _unequal(self, given: list[str], wanted: list[str]) -> tuple[_Point, ...]:
        earlier: tuple[_Point, ...] = ()
        later: tuple[_Point, ...] = ()
        while given and wanted:
            # Two sounds typed for one: sh for š, an for ą.
            if len(given) > len(wanted) and (wanted[0][-1], pair := given[0][-1] + given[1]) in self._by_ear:
                earlier += (_Point("by-ear", "spelled by ear", f"{pair} is written {wanted[0][-1]}"),)
                del given[:2], wanted[0]
            elif given[0] == wanted[0]:
                del given[0], wanted[0]
            elif self._alike(given[0], wanted[0]):
                earlier += self._compare(given.pop(0), wanted.pop(0))
            else:
                break
        while given and wanted and (given[-1] == wanted[-1] or self._alike(given[-1], wanted[-1])):
            later = self._compare(given.pop(), wanted.pop()) + later
        return *earlier, *self._typo("".join(given), "".join(wanted)), *later

    def _alike(self, given: str, wanted: str) -> bool:
        return self._sounds.get(given[-1], given[-1]) == self._sounds.get(wanted[-1], wanted[-1])

    @staticmethod
    def _typo(given: str, wanted: str) -> list[_Point]:
        if given and wanted:
            return [_Point("typo", "wrong letter" + "s" * (len(given + wanted) > 2), f"{given} for {wanted}")]
        return (
            [_Point("typo", "extra letter" if given else "missing letter", given or wanted)] if given or wanted else []
        )

    def _points(self, given: str, wanted: str) -> tuple[_Point, ...]:
        """The differences between two sounds."""
        points, unheard = [], self._language.unheard
        if (a := given[0] * (given[0] in unheard)) != (b := wanted[0] * (wanted[0] in unheard)):
            points.append(self._point("missing" if b else "extra", b or a, b or a))
        given, wanted = given.removeprefix(a), wanted.removeprefix(b)
        bases = unmarked(given), unmarked(wanted)
        if bases[0][:1] != bases[1][:1]:
            if given and wanted and self._alike(given, wanted):
                return *points, _Point("similar-sound", "similar sounds", f"{given} for {wanted}")
            return *points, *self._typo(given, wanted)
        have, need = (set(decomposed(sound)) - set(base) for sound, base in zip((given, wanted), bases, strict=True))
        if have - need and need - have:
            points.append(_Point("wrong-diacritic", "wrong diacritic", f"{given} for {wanted}"))
        elif have != need:
            points.append(
                self._point(
                    "missing" if need - have else "extra", min(have ^ need), wanted[:1] if need - have else given
                )
            )
        elif given != wanted and len(bases[0]) == len(bases[1]):
            points.append(
                self._point(
                    "missing" if len(decomposed(wanted)) > len(decomposed(given)) else "extra", min(have), wanted
                )
            )
        if len(bases[0]) != len(bases[1]):
            points.append(_Point("vowel-length", "long vowel" if len(bases[1]) > 1 else "short vowel", wanted))
        return tuple(points)

    def _point(self, how: str, sign: str, letters: str) -> _Point:
        """A learner is told what a mark looks like before what it is called."""
        name = self._language.names.get(sign) or unicodedata.name(sign, "mark").lower().removeprefix("combining ")
        if described := _NAMED.fullmatch(name):
            look, name = described.groups()
        elif place := unicodedata.combining(sign):
            look = f"a mark {'under' if place in _BELOW else 'over'} {{}}"
        else:
            look = "a letter"
        verb = "missing" if how == "missing" else "should not have"
        return _Point(f"{how}-{name.replace(' ', '-')}", f"{verb} {look}", letters, name)
