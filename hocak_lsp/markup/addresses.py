"""URLs, e-mail addresses, paths, identifiers and other scraps of code, which are prose in no kind of document.

One quick pass finds the few stretches that could hold one, and only those meet the full pattern. What linguists write
stays prose: hižą/hinųk, /ki-/, wąąk.PL, wąąk=ra, wąąk(ra), and the legacy font's backslash for an ogonek. What may be
either is checked, and `safety.shapes` keeps it from being changed unasked.
"""

import re

from hocak_lsp.markup.canvas import rewrite_near
from hocak_lsp.text.tokens import FILLER

_ENDINGS = (
    "com|org|net|edu|gov|info|io|txt|md|tex|bib|html?|css|js|json|toml|ya?ml|xml|py|csv|tsv|pdf|docx?|odt|xlsx?|pptx?"
    "|png|jpe?g|gif|svg|mp[34]|wav|eaf|lift|sfm|db|srt|vtt|zip|exe"
)
_WORD = rf"\w\u0300-\u036f{FILLER}"
_REST = r"""[^\s<>"“”—]*+"""

_FOLDERS = (
    "src|source|lib|bin|dist|build|docs?|tests?|scripts?|tools|data|config|assets|static|public|content|templates"
    "|images?|img|figures?|audio|video|media|sounds?|recordings|files|pages|posts|chapters?|lessons?|units?|notes|texts"
    "|stories|examples|packs?|projects?|users?|home|usr|etc|var|tmp|opt|api|app|origin|feature|fix|index|main"
)
_KEYS = "key|name|id|lang|language|locale|value|type|class|style|title|label|tag|file|path|dir|user|host|mode|format"
_VALUES = "(?i:true|false|none|null|yes|no|on|off)"
_LONG = "[a-z]{7,}+"
"""Too long for a clitic or an optional ending."""
_VOWEL = r"[aeiouAEIOUÀ-ÆÈ-ÏÒ-ÖÙ-Üà-æè-ïò-öù-ü\u0300-\u0304]"
"""After one of these, a backslash may be the legacy font's."""
_NAME = rf"[A-Za-z][{_WORD}]*+"
_PLAIN_NAME = "[A-Za-z_][A-Za-z0-9_.-]*+"

_CLUE = re.compile(
    r"""(?x) [@_/:.0-9A-Z#$%^=(\\-] (?<!\s[A-Z]) (?! \s (?<!/\s) )      # Most are a sentence's first or last.
        (?: (?<=[@_/.])[^\s.] | (?<=[:=])\S | (?<=\w/) | (?<=[a-z][A-Z]) | (?<=[a-f][0-9])
          | (?<=[#$%^\\])[\w(] | (?<=[A-Za-z0-9]\() | (?<=--)[a-z] ) \S*+"""
)
# Each branch starts only where a run of its characters does, so that a long run is read once.
_ADDRESS = rf"""(?x)
      (?<![A-Za-z]) (?: [A-Za-z]++:// | (?i:mailto:|doi:|www\.) | [A-Za-z]:[\\/] ) {_REST}
    | (?<![{_WORD}.+-]) [{_WORD}.+-]*+ @ [{_WORD}] [{_WORD}.:-]*+                      # e-mail, @mention, @citation
    | (?<![{_WORD}./~-]) (?: (?:~|\.\.?)/ | /[a-z.]++/[A-Za-z0-9._-]++(?!\w) ) {_REST} # ./path, /usr/share
    | (?<![{_WORD}./\\-]) [{_WORD}./\\-]+? \.(?:{_ENDINGS}) (?![{_WORD}'’]) (?:[/?\#]{_REST})?
    | (?<![{_WORD}./-]) (?: (?:{_FOLDERS}) / | (?= [\w./-]*? / (?:{_FOLDERS}) (?![{_WORD}'’]) ) )
        [{_WORD}./*-]++                                                                # src/name
    | (?<![{_WORD}.-]) (?: (?:{_KEYS}|[A-Z][A-Z0-9_]{{2,}}+) = (?=\S)                  # key=value
                         | {_PLAIN_NAME} = (?= ["0-9$/\[] | (?:{_VALUES}|{_LONG}) (?![{_WORD}'’]) )
                       ) [^\s,;]*+
    | (?<![{_WORD}.'’-]) {_PLAIN_NAME} \(                                              # call(x)
        (?: (?:[xyn]?|{_LONG}) \) (?![{_WORD}]) | ["$] | '\w++' | [a-z]++[,=_] ) \S*+
    | (?<![{_WORD}-]) -- [a-z] [{_WORD}-]*+ (?!\]) (?:=\S*+)?                          # --option
    | (?<=\#) (?<![{_WORD}].) [^\W\d] [{_WORD}/'’-]*+                                  # #hashtag
    | (?<![{_WORD}]) (?: [$^] {_NAME} (?>(?:-{_NAME})*) | [%$]\({_NAME}\)[a-z]?
                       | %{_NAME}% | :[a-z][a-z0-9_+-]*+: )
    | (?: (?<!{_VOWEL}) \\ | (?<![A-Z]) \\ (?=[A-Z]) ) {_NAME}                         # \command
    | (?<![{_WORD}]) (?: _*+[A-Za-z0-9]++ (?>(?:(?>(?:_{FILLER}?)+)[A-Za-z0-9]++)+) _*+      # snake_case
                       | [a-z]{{2,}}+ (?>(?:[A-Z][a-z]++)+)                               # camelCase
                       | (?=[a-f]*+[0-9]) [0-9a-f]{{7,}}+                              # a commit's hash
                     ) (?![{_WORD}]) (?:[=(/-][A-Za-z]\S*+)?
"""


def hide_addresses(prose: str) -> str:
    return rewrite_near(_CLUE, prose, lambda stretch: re.sub(_ADDRESS, lambda found: " " * len(found[0]), stretch))
