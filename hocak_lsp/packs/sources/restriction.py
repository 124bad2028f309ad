"""Whether a source says that an entry is sacred, or otherwise not to be given out.

How much is read into a word depends on where it stands. In a label, "sacred" counts anywhere. In a note it has to be
a clause of its own, since a note may tell of a sacred lake. In a meaning it has to be set apart: (sacred) song.
"""

import re

_KIND = (
    r"(?:sacred|sacr|restricted|restr|ceremonial|cerem|ritual|secret|confidential|private(?! part)|esoteric|embargoed"
    r"|unpublishable|non ?public|culturally sensitive)"
)
_INSIDERS = r"(?:initiates|initiated|elders|members|clan|lodge|community|internal|ceremon\w+|rituals?)"
_NOT_FOR = r"not for (?:the )?(?:general )?(?:publi\w+|sharing|distribution|circulation|print\w*|release|outsiders)"
_BAN = re.compile(
    rf"\b(?:{_NOT_FOR}|not public|(?:do not|don t|never) (?:publish|share|distribute|circulate|print|release)"
    r"|(?:not|never) (?:to )?be (?:published|shared|distributed|circulated|printed|released|made public)"
    rf"|{_INSIDERS}(?: use)? only|(?:only (?:used )?(?:in|for|by)|restricted to) (?:the |a )?{_INSIDERS})\b"
)
_LABEL = re.compile(rf"(?<!\bnot )(?<!\bnon )(?<!\bno longer )\b{_KIND}\b(?! (?:no|false|none|0)$)")
_CLAUSE = re.compile(
    r"(?:(?:this|it|the)(?: word| term| name| entry)? is )?(?:(?:an?|considered|very|highly|culturally) ){0,3}"
    rf"{_KIND}(?: (?:and |or )?{_KIND})?(?: (?:word|term|name|entry|use|usage|language|speech|knowledge|access))?"
)
_CLAUSE_END = re.compile(r"[.,;:!/()\[\]–—]| - ")
_SET_APART = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
_HEADING = re.compile(rf"^\W*{_KIND}\s*:|\b{_NOT_FOR}", re.IGNORECASE)
_PUBLIC = re.compile(r"(?:is |ok to |can )?(?:public|publish|publishable|publication|share|share?able)")
_ACCESS = re.compile(r"\b(?:access|permissions?|visibility|sensitiv\w+|protocols?|rights)\b")
NO = {"", "no", "n", "false", "0", "-"}
_OPEN = {*NO, "none", "n a", "na", "open", "public", "unrestricted", "no restriction", "no restrictions"}


def in_label(label: str) -> bool:
    words = _words(label)
    return bool(_LABEL.search(words) or _BAN.search(words))


def in_note(note: str) -> bool:
    return bool(_BAN.search(_words(note))) or any(_CLAUSE.fullmatch(_words(part)) for part in _CLAUSE_END.split(note))


def in_meaning(meaning: str) -> bool:
    return bool(_HEADING.search(meaning)) or any(map(in_note, _SET_APART.findall(meaning)))


def in_field(name: str, value: str) -> bool:
    """For a column, marker or trait of any name: "Sacred: x", "Public: no", "Comment: do not share"."""
    if not value:
        return False
    name, answer = _words(name), _words(value)
    if in_label(name) or re.search(r"\brestrictions?\b", name):
        return answer not in _OPEN and not re.fullmatch(f"(?:not|non) {_KIND}", answer)
    if _PUBLIC.fullmatch(name) and answer and answer in NO:
        return True
    return in_label(value) if _ACCESS.search(name) else in_note(value)


def unlabelled(headword: str) -> str:
    """Without a restriction that is written beside it."""
    return _SET_APART.sub(lambda found: "" if in_note(found[1]) else found[0], headword).strip()


def _words(text: str) -> str:
    """In lower case, with only spaces between: DoNotPublish, do-not-publish."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))
