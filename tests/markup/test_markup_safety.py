"""What may be changed unasked. In each text, every hinuk may be, and no waaksik."""

import pytest

from hocak_lsp.markup import Prose
from hocak_lsp.text.tokens import WORD


def changeable(text, kind):
    prose = Prose(text.split("\n"), kind)
    words = ((n, word) for n, line in enumerate(prose.lines) for word in WORD.finditer(line))
    return " ".join(word[0] for n, word in words if prose.is_safe(n, *word.span())).lower()


EVERYWHERE = [
    "hinuk, (hinuk) “hinuk” 'hinuk'; hinuk! hinuk? hinuk... ...hinuk hinuk—hinuk hinuk: 😀hinuk hinuk¹ 1.hinuk",
    "hinuk/hižą hinuk/hinuk hinuk=ra hinuk-ra hinuk.PL hinuk(ra) hinuk.Hinuk hinuk = woman",
    "obj.waaksik waaksik.xyz ns:waaksik .waaksik /waaksik a/waaksik/c waaksik/ waaksik=hiza len(waaksik) !waaksik",
    "a_b(waaksik) getName=waaksik a_b-waaksik waaksik=a_b a_b/waaksik hinuk",
    "hinuk *waaksik, hinuk",
    "hinuk (*waaksik) hinuk, *(waaksik) hinuk",
    "hinuk. *Waaksik, waaksik. Hinuk",
    "?waaksik waaksik\n\n??waaksik\n\n∗waaksik waaksik\n\nhinuk ?*waaksik",
    "(1) * waaksik, waaksik. Waaksik\n    waaksik-ra\n\n(2) hinuk",
    "3. a. *waaksik waaksik\n   b. hinuk\n   c. ? waaksik",
    "hinuk: * waaksik\n\nhinuk\t* waaksik\n\nhinuk ✗ waaksik\n\n*_waaksik_ waaksik",
    "hinuk waaksik [sic] hinuk waaksik, (sic!) hinuk waaksik\n[Sic]",
]
TEMPLATES = [
    "{{ a(\nwaaksik\n) }} hinuk {% if a %} hinuk {% endif %} {{ a }}waaksik",
    "[waaksik a]hinuk[/waaksik] [a b=waaksik waaksik] [% waaksik %] $(waaksik) *.waaksik",
    "{% highlight c %}\nwaaksik\n\nwaaksik\n{% endhighlight %} hinuk",
    "{{< math >}} waaksik {{< /math >}} {{< figure >}} hinuk",
    "hinuk $$ waaksik\n\nThe <style> tag\n\nhinuk",
    "{ waaksik\n\nhinuk",
    'a <a href="waaksik waaksik\n\nhinuk',
    "<b>hinuk</b> <my-icon>waaksik</my-icon> <del>waaksik</del> <i>*waaksik</i>",
    "<textarea>waaksik</textarea> <option>waaksik <option value=1>hinuk",
    "hinuk <!-- waaksik\n\nwaaksik",
    "#waaksik waaksik\n\nhinuk #waaksik hinuk",
    "(4) # waaksik waaksik",
]
LINKS = [
    "[waaksik] [Waaksik][] ![waaksik] [hinuk][waaksik] [hinuk](waaksik waaksik)\n\n[WAAKSIK]: a 'waaksik'",
    "# Waaksik, one\n# hinuk\n\nwaaksik 2\n---\n\n[hinuk](#waaksik-one) <a href='#waaksik-2'>hinuk</a>",
    "## Hižą waaksik\n\n[a]: #hi%C5%BE%C4%85-waaksik",
    "# `a` [waaksik](b)\n\n[[#a waaksik|b]]",
    "# hinuk {#a}\n\n[hinuk](#a)",
    "# Waaksik one {#a}\n\n[a][waaksik one] ==hinuk== a==waaksik",
    "waaksik hinuk\n\n*[waaksik]: person",
    "* hinuk\n* *hinuk* **hinuk hinuk** _hinuk_\n1. **hinuk**\n2. *hinuk* hinuk\n\n- *waaksik",
    "\\*waaksik waaksik\n\nhinuk waaksik [*sic*]\n\n1. * waaksik",
    "\\ref{waaksik} \\cite[waaksik]{a} $waaksik + a$ hinuk\n\n\\begin{tikzpicture}\nwaaksik\n\\end{tikzpicture}",
    "---\ntitle: waaksik\n---\nhinuk",
]
CASES = {
    "text": [
        *TEMPLATES,
        *LINKS,
        "a [hinuk] hinuk\n[waaksik]\n$ run waaksik\n```\nwaaksik\n```\nhinuk | hinuk\thinuk",
        "waaksik\\nwaaksik &waaksik; waaksik@ `hinuk' hinuk<ra>",
        "\ufeffhinuk",
        "\ufeff*waaksik",
    ],
    "markdown": [
        *TEMPLATES,
        *LINKS,
        "[waaksik] [see waaksik, p. 3] [hinuk]{.smallcaps} ^[hinuk] ![hinuk](a) ~~waaksik~~ hinuk[^a]\n\n[^a]: hinuk",
        "export function a() {\n  b\n\n  return waaksik\n}\n\nhinuk",
        "<Tabs\n  a={[1, 2]}\n  b={waaksik}\n  waaksik\n>\n\n<Note>\nhinuk\n</Note> <Icon>waaksik</Icon>",
        ":::tip waaksik\nhinuk\n:::\n\n::video[waaksik]{a=1}\n\n%%\nwaaksik\n%%\n\n\\(waaksik\\)",
        "hinuk\n\n---\ntitle: waaksik\nb: waaksik\n...\n\nhinuk",
        "|hinuk|*waaksik|\n|-|-|\n\n**waaksik*\n\n*<i>waaksik</i>\n\n**Why**? hinuk",
    ],
    "html": [
        *TEMPLATES,
        "<li>* waaksik waaksik</li>\n<li>&#42;waaksik</li>\n<p><b>hinuk</b>?</p><p>hinuk</p>\n<td>*<i>waaksik</i>",
        "<title>hinuk</title><h1 id='a'>hinuk</h1> <span class='material-icons'>waaksik</span>",
        "hinuk\n<script> waaksik",
        "{% if a %}hinuk{% endif %} hinuk (*waaksik) hinuk<li>* waaksik",
    ],
    "latex": [
        r"\REF{waaksik} hinuk \foo[waaksik]{waaksik}{a {waaksik} waaksik} hinuk \foo(waaksik)<waaksik>{waaksik}",
        "\\foo% a }\n  {waaksik}\n  {waaksik \\} waaksik}\n\n{hinuk}",
        r"\foo waaksik hinuk \input waaksik hinuk \foo|a waaksik| \mintinline{c}|a waaksik| hinuk",
        r"\myref{a}{waaksik} \def\a#1.{waaksik} \DeclareRobustCommand\a{waaksik} \hyphenation{waaksik}",
        "\\label\n{waaksik} hinuk \\emph{hinuk \\foo{waaksik} hinuk} \\href{a%20b}{hinuk} \\textcolor{red}{hinuk}",
        r"\section*[hinuk]{hinuk}\footnote{hinuk} \caption{hinuk} \item[hinuk] {\itshape hinuk} ``hinuk'' hinuk~hinuk",
        r"\begin{foo}[waaksik]{waaksik} waaksik \end{foo} \begin{itemize}[waaksik] \item hinuk \end{itemize}",
        r"\newtheorem{foo}{a} \begin{foo}{waaksik} hinuk \end{foo} \begin{tabular}{ll} hinuk&hinuk\\ \end{tabular}",
        "\\ea\\label{a} hinuk \\ex[]{hinuk} \\ex {hinuk} \\gll [hinuk hinuk] \\k{a}\\\\ a\\\\ \\glt hinuk \\z",
        "\\ex[*]{\\label{a}\\gll waaksik. Waaksik\nwaaksik\\\\ a\\\\}\n\\ex hinuk",
        "\\exi{(a)}[?]{waaksik} \\ex~*waaksik. Waaksik \\item[(b)] * waaksik \\z\nhinuk",
        "\\ex.\\label{a}\n\\a. * waaksik, waaksik\n\\b. hinuk\n\\c.*waaksik\n\nhinuk",
        "\\pex\n\\a \\ljudge{*} waaksik waaksik\n\\a\\begingl\\gla \\#waaksik. Waaksik//\\endgl\n\\xe hinuk",
        r"hinuk *\textit{waaksik}, \textit{*waaksik}, \*waaksik, $^*$waaksik, \#waaksik, waaksik \sic, hinuk",
        "hinuk waaksik [\\textit{sic}] \\verb|\\foo{| hinuk % \\foo{\nhinuk \\foo{waaksik\n\nwaaksik",
    ],
    "toolbox": [
        "\\lx hinuk\n\\xv |bhinuk|r |fv{hinuk} fv:hinuk\n\\va hinuk |bwaaksik\n\\va hinuk |rwaaksik",
        "\\xv * waaksik waaksik\n\\xv *waaksik\n\\xv |b*waaksik|r\n\\xv hinuk",
        "\\tx waaksik waaksik\n\\mb a       b\n\n\\tx hinuk hinuk\n\\ft a",
    ],
    "usfm": [
        '\\s1 hinuk\n\\q2 \\v 1 hinuk\\f + \\ft hinuk\\f* \\w hinuk|lemma="a"\\w* \\w waaksik\\w* \\wj hinuk\\wj*',
        "\\rem a\nwaaksik\n\\p hinuk\nhinuk \\k waaksik\\k* \\zmine waaksik\\zmine* hinuk \\w hinuk|\nwaaksik\\w*",
    ],
    "subtitles": ["1\n00:01.000 --> 00:02.000\n{\\an8}<i>hinuk</i>\\Nhinuk\n-hinuk *waaksik"],
    "table": [
        'id,waaksik,english,Audio file\nwaaksik,"hinuk, ""hinuk""\nhinuk",hinuk,waaksik\nwaaksik,hinuk,"=A(1) waaksik"',
        "hinuk\twoman\nhinuk\twoman",
    ],
}


@pytest.mark.parametrize(
    ("kind", "text"),
    [(kind, text) for kind, texts in CASES.items() for text in (*texts, *EVERYWHERE)],
)
def test_only_running_text_may_be_changed(kind, text):
    words = changeable(text, kind)
    assert (words.count("waaksik"), words.count("hinuk")) == (0, text.lower().count("hinuk"))


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("unknown", "waaksik"),
        ("xml", "<a>waaksik</a>"),
        ("text", '\ufeff<?xml version="1.0"?>\nwaaksik'),
        ("text", '\n<TEI version="0.13"><entry>waaksik'),
        ("toolbox", "<document>\nwaaksik"),
        ("text", "#!/bin/sh\necho waaksik"),
        ("text", "{\\rtf1}\nwaaksik"),
        ("text", '[\n"waaksik"]'),
    ],
)
def test_nothing_changes_in_what_is_not_understood(kind, text):
    prose = Prose(text.split("\n"), kind)
    assert not prose.understood and "waaksik" in "".join(prose.lines)
    assert changeable(text, kind) == ""


@pytest.mark.parametrize("word", ["wa\\a\\ks`ik", "s~u\\u\\k", "hi\\(gi)wus", "KidiKi", "wa_ruc"])
def test_a_word_of_an_older_system_may_have_signs_in_it(word):
    assert Prose([f"({word}-hiz`a\\)."], "text").is_safe(0, 1, 1 + len(word))


@pytest.mark.parametrize("kind", CASES)
def test_unclosed_and_nested_constructs_are_read_to_the_end(kind):
    units = [
        "{",
        "[",
        "[a](",
        "<a b=",
        "<x>",
        "*",
        "* a ",
        "(1) ",
        "\\foo{",
        "\\foo[",
        "\\begin{a}",
        "\\ex ",
        "|b",
        "$",
    ]
    for unit in units:
        assert changeable(f"hinuk\n\n{unit * 3000}", kind).startswith("hinuk")
