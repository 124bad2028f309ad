"""What is prose in each kind of document. NO marks what must be hidden."""

import subprocess
import sys

import pytest

from hocak_lsp.markup import Prose, kind_for, kind_of
from hocak_lsp.text.tokens import FILLER, WORD


def words(text, kind):
    lines = text.split("\n")
    prose = Prose(lines, kind).lines
    assert [*map(len, prose)] == [*map(len, lines)]
    return " ".join(WORD.findall("\n".join(prose))).replace(FILLER, "")


EVERYWHERE = [
    ("https://example.org/NO?a=NO#NO hiza", "hiza"),
    ("(www.NO.example/NO) hiza mailto:NO doi:10.1/NO", "hiza"),
    ("wąąk.NO+NO@example.org hiza @NO", "hiza"),
    ("./NO ../NO/NO /usr/share/NO C:/NO hiza", "hiza"),
    ("NO/wąąk.txt, NO.wav. example.org/NO hiza", "hiza"),
    ("no_no getNoNo 3d6cd48 hiza", "hiza"),
    ("hiza/hinuk /waaksik/ /ki-/ hiza.Hinuk wąąk.PL hiza:hinuk", "hiza hinuk waaksik ki hiza Hinuk wąąk PL hiza hinuk"),
    ("src/NO NO/docs name=NO no=1 no=true no=waaksik hiza", "hiza"),
    ("no(x) no() no(waaksik) no.no(no,no) hiza --no-no=NO", "hiza"),
    ("wąąk=ra waak=hiza (wa)ruc waak(ra) hiza--hinuk", "wąąk ra waak hiza (wa)ruc waak(ra) hiza hinuk"),
    ("hiza...hinuk waruc2 HOocak", "hiza hinuk waruc HOocak"),
    ("\ufeffhiza", "hiza"),
    ("NO hocak: disable-line\nhiza", "hiza"),
    ("hiza hocak: disable-next-line\nNO\nhinuk", "hiza hinuk"),
    ("hiza hocak: disable NO\n\nNO\nNO hocak:enable hinuk", "hiza hinuk"),
    ("hocak: disabled\nHocak: disable", "hocak disabled Hocak disable"),
]
CASES = {
    "text": [
        ("# hiza `NO` ``NO NO`` _waruc_ `one' hinuk `woman' s`uuk", "hiza waruc one hinuk woman s`uuk"),
        ("{NO} ${NO} {{ NO | NO('NO') }} {% NO NO %} <%= NO %> <?NO NO ?> [[NO NO]] hiza", "hiza"),
        ('<NO NO="NO NO">hiza</NO><NO/> <!-- NO --> NO="NO NO" hi<ra>peres a < b', "hiza hi ra peres a b"),
        ("$NO %(NO)s %NO% \\NO hinuk\\NO hiza\\NO hižą\\no ^NO-NO :no:", "hinuk hiza hižą"),
        ('<?xml NO="NO"?>\n<NO NO="NO">hiza</NO>', "hiza"),
        ("<!DOCTYPE html><script>NO</script>hiza", "hiza"),
        ("\\id MAT\n\\c 1\n\\v 1 hiza", "hiza"),
        ("wa\\a\\ks`ik", "wa a ks`ik"),
        (r"C:\Users\NO hiza", "hiza"),
        ("hiza\n# ------------------------ >8 ------------------------\n+NO", "hiza"),
        ("\ufeff\\_sh v3.0 400 MDF\n\n\\lx hiza\n\\ps NO", "hiza"),
        ("A word list\n\n\\lx hiza\n\\ps NO", "A word list hiza"),
    ],
    "markdown": [
        ("<https://example.org/NO#NO> <NO@example.org> <tel:NO> hiza", "hiza"),
        ("ą `NO` ``NO ` NO`` hiza `NO\nNO` hinuk", "ą hiza hinuk"),
        ("```NO\nNO\n\n~~~\n```\nhiza\n\n    NO", "hiza"),
        ("- hiza\n\n    hinuk\n\n  ```\n  NO\n  ```\n- [x] eja", "hiza hinuk eja"),
        ("> ```\n> NO\n\nhiza", "hiza"),
        ('[hiza](NO "NO") ![hinuk](NO) [eja][NO] [waruc]\n\n[NO]: NO "NO"', "hiza hinuk eja waruc"),
        ("hiza[^NO]\n\n[^NO]: hinuk", "hiza hinuk"),
        ("---\ntitle: NO\n\nNO: NO\n---\nhiza", "hiza"),
        ("\ufeff+++\nNO = 1\n+++\nhiza", "hiza"),
        ("---\nhiza: hinuk\n\neja", "hiza hinuk eja"),
        ("hiza\n\n---\nhinuk: eja\n---", "hiza hinuk eja"),
        ('<span class="NO">hiza</span> <code>NO</code> <!-- NO --> hinuk', "hiza hinuk"),
        ('<div id="NO">\nhiza <script>NO</script>\n</div>', "hiza"),
        ("$NO$ hiza\n\n$$\nNO\n$$\n\n$5 hinuk $6", "hiza hinuk"),
        ("Hooc&aogon;k wa&rsquo;ų wa\\'ų hiza&nbsp;hinuk", "Hoocąk wa’ų wa'ų hiza hinuk"),
        ("wa**ruc** _hiza_ **wą**ąk", "waruc hiza wąąk"),
        ("# hiza {#NO}\n\n|hinuk|eja|\n|-|-|\n|`NO`|waruc|", "hiza hinuk eja waruc"),
        ("[[NO]] ![[NO#NO|NO]] #NO/NO hiza ^NO\nNO:: hinuk :no: %%NO NO%%\n\n> [!NO]- eja", "hiza hinuk eja"),
        ("::: {.NO NO=NO}\n![hiza](NO){#NO-NO} [hinuk]{.NO} [@NO] {{< NO NO >}}\n:::\n\n:::NO", "hiza hinuk"),
        ("import NO from 'NO'\nNO\n\nexport const NO = {\n NO }\n\nimport hiza {NO}", "import hiza"),
        ('!!! NO "hiza"\n\n(NO)=\n{NO}`NO` <No NO={NO ? NO : NO} />', "hiza"),
        ("> [!NOTE]\n> hiza", "hiza"),
        ("`hiza\n\n[hinuk\n\n$ eja\n\n<code>\n\nwaruc", "hiza hinuk eja waruc"),
        ("<!-- hocak: disable -->\nNO\n\n<!-- hocak: enable -->\nhiza", "hiza"),
        ("`hocak: disable` hiza", "hiza"),
    ],
    "latex": [
        (r"Hooc\k{a}k Hooc\k ak Hooc{\k a}k \v{s}gaac n\k{\i}\k\i{}", "Hoocąk Hoocąk Hoocąk šgaac nįį"),
        (r"w\'{\k a}k w\k{\'a}k w\textpolhook{a}k wa'\k{u}", "wą\u0301k wą\u0301k wąk wa'ų"),
        (r"\textcite{NO} \textit{hiza} \citep[NO][NO]{NO,NO}{hinuk} \cites{NO}[1]{NO}", "hiza hinuk"),
        ("\\label{NO}\\cref{NO} \\cite{NO,\n NO} \\href{NO%NO}{hiza} \\hyperref[NO]{hinuk}", "hiza hinuk"),
        ("hiza % NO\n5\\% hinuk\\\\% NO", "hiza hinuk"),
        (r"$NO \$ NO$ \(NO\) \[NO\] $$NO$$ \$ hiza \\[2pt] hinuk", "hiza hinuk"),
        ("\\begin{align*}\nNO\n\\end{align*} hiza", "hiza"),
        ("\\verb|NO%| hiza \\begin{verbatim}\n$NO\n\n\\end{verbatim} hinuk", "hiza hinuk"),
        (
            "\\documentclass{NO}\n\\NO{NO}\n\\title{Hooc\\k{a}k}\n\\begin{document}\nhiza\n\\end{document}",
            "Hoocąk hiza",
        ),
        ("\\documentclass{NO}\n% \\begin{document}\n\\NO{NO}\n\\begin{document}\nhiza", "hiza"),
        (r"\newcommand{\NO}[1]{NO{#1}} \def\NO#1{NO} \includegraphics[NO]{NO} hiza", "hiza"),
        (r"\begin{tabular}[t]{NO} hiza & \multicolumn{2}{NO}{hinuk} \end{tabular}", "hiza hinuk"),
        (r"\item[hiza] \section{hinuk}eja\footnote{waruc}zii \NO{caa}{hoo}", "hiza hinuk eja waruc zii caa hoo"),
        (r"NO\isi{NO} \isi{NO}s N\NO{}O N\NO O {\NO}NO N\index{NO}O N$NO$O \textcolor{NO}{N}O hiza", "hiza"),
        (r"\il{NO}hiza\is{NO} \isi{hinuk}-ra eja\ldots zii\textsubscript{i} \NO caa", "hiza hinuk ra eja zii i caa"),
        (r"wa\textbf{ruc} wa\-ruc hiza~hinuk ``eja''", "waruc waruc hiza hinuk eja"),
        ("\\ex \\gll hiza\nhinuk\\\\\nNO NO.\\textsc{NO}\\\\\n\\glt `one woman'", "hiza hinuk one woman"),
        (r"\glll hiza \\ NO \\ NO \\ `one'", "hiza one"),
        ("\\gll hiza\nNO\n\\glt one", "hiza one"),
        ("\\exg. hiza\\\\\nNO\\\\\n`one'", "hiza one"),
        ("\\ex<NO>\\begingl[NO=NO]\n\\gla hiza//\n\\glb NO\nNO//\n\\glft one//\n\\endgl\\xe", "hiza one"),
        ("$hiza\n\n\\cite{hinuk\n\n\\begin{verbatim} eja\n\n\\documentclass{NO} zii$", "hiza hinuk eja zii"),
        ("NO % hocak: disable-line\nhiza", "hiza"),
    ],
    "html": [
        ('<!DOCTYPE NO><?NO?><p title="NO > NO"\n NO=NO>hiza</p><p>hinuk<br/>eja', "hiza hinuk eja"),
        ("<SCRIPT>NO<NO</script><style>\nNO\n</style><pre><code>NO</code></pre>hiza", "hiza"),
        ("<!-- NO > NO\n-->hiza<!-->hinuk", "hiza hinuk"),
        ("Hooc&aogon;k Hooc&#261;k Hooc&#x105;k Hooca&#808;k", "Hoocąk Hoocąk Hoocąk Hooca\u0328k"),
        ("&lsquo;wa&rsquo;&uogon;&rsquo; hiza&amp;hinuk&#10;eja &NO;", "wa’ų hiza hinuk eja"),
        ("wa<b>ruc</b> <td>hiza</td><td>hinuk</td>", "waruc hiza hinuk"),
        ("{{ NO }} {% NO %}hiza <?php NO->NO\nNO ?> <% NO\n%> <![CDATA[NO > NO]]> ${NO}", "hiza"),
        ("hiza < hinuk <eja <code>zii <!-- waruc", "hiza hinuk eja zii waruc"),
    ],
    "toolbox": [
        (
            "\\lx hiza\n\\ps NO\n\\ge NO\nNO\n\\de one\nof them\n\\xv hinuk\neja\n\\dt 1/NO",
            "hiza one of them hinuk eja",
        ),
        ("\\ref NO\n\\tx hiza\n\\mb NO\n\\ge NO\n\n\\ft one\n\\ELANBegin NO", "hiza one"),
        ("\\lx_Win hiza\n\\lx_IPA NO\n\\lx_win-fonipa NO\n\\g_Eng NO\n\\xv_Win hinuk", "hiza hinuk"),
        ("\\nt see fv:hiza |fv{hinuk}", "see hiza hinuk"),
        ("\\xv |bwąąkšik|r |iwaak|r|usik|r wa|fv{ruc} |NO|r |{NO}hiza", "wąąkšik waaksik waruc hiza"),
        ("\\v 1 hiza", "hiza"),
    ],
    "usfm": [
        ("\\id NO NO\n\\rem NO\n\\c 1\n\\s1 hiza\n\\r (NO 1)\n\\q1 \\v 1-2a hinuk", "hiza hinuk"),
        (r"hiza\f NO \fr NO 1 \ft hinuk\f* eja\x - \xo 1 \xt NO\x*", "hiza hinuk eja"),
        (r'\w hiza|NO="NO"\w* wa\bd ruc\bd* \qt-s |NO\*hinuk \+nd eja\+nd*', "hiza waruc hinuk eja"),
    ],
    "table": [('hiza,"hinuk {NO}",NO.wav', "hiza hinuk")],
    "xml": [
        ('<!DOCTYPE NO [<!ENTITY NO "NO">]><_NO NO:NO="NO > NO"\n NO="NO">hiza &NO-NO;</_NO><ą NO="NO"/>', "hiza"),
    ],
    "subtitles": [
        ("hiza\\Nhinuk\\heja\\nzii wa{\\i1}ruc {NO:NO}", "hiza hinuk eja zii waruc"),
        ("\ufeff1\n00:00:01,000 --> 00:00:02,000 NO:1\n{\\an8}<i>hiza</i>\nNOTE hinuk\n\n2", "hiza NOTE hinuk"),
        (
            "WEBVTT NO\nNO: NO\n\nSTYLE\n::NO {}\n\n\nNOTE NO\nNO\n\nNO\n00:01.000 --> 00:02.000 NO:NO\n"
            "<v NO>Hooc&aogon;k wa<00:01.500><c.NO>ruc</c>",
            "Hoocąk waruc",
        ),
    ],
}


@pytest.mark.parametrize(("kind", "text", "expected"), [(kind, *case) for kind in CASES for case in CASES[kind]])
def test_prose(kind, text, expected):
    assert words(text, kind) == expected


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize(("text", "expected"), EVERYWHERE)
def test_addresses_and_directives_in_every_kind(kind, text, expected):
    assert words(text, kind) == expected


@pytest.mark.parametrize(
    ("kind", "text", "allowed"),
    [
        ("text", "hocak: allow hiza, wa'ų\nhocak: allow hinuk", {"hiza", "wa'ų", "hinuk"}),
        ("text", "hocak: allow ka:lu ta7", {"ka:lu", "ta7"}),
        ("markdown", "<!-- hocak: allow hiza --> hinuk", {"hiza"}),
        ("latex", r"% hocak: allow Hooc\k{a}k", {"Hoocąk"}),
        ("toolbox", r"\co hocak: allow hiza", {"hiza"}),
        ("subtitles", "WEBVTT\n\nNOTE hocak: allow hiza", {"hiza"}),
    ],
)
def test_allowed_words(kind, text, allowed):
    assert Prose(text.split("\n"), kind).allowed == allowed


@pytest.mark.parametrize(
    ("kind", "unit"),
    [
        *[("text", unit) for unit in ["a.", "a_", "a@", "aB", "/", "a1", "hocak: enable "]],
        *[("markdown", unit) for unit in ["[", "> ", "*a ", "<a ", "[a]("]],
        *[
            ("latex", unit)
            for unit in ["{", r"\emph{", r"\cite{", r"\cite[", r"\(", r"\begin{verbatim}", r"\k{", r"\gll "]
        ],
        *[("html", unit) for unit in ["<b>", "<!--", "<code>", "<a b='", "&"]],
    ],
)
def test_deep_and_unclosed_constructs_leave_the_rest_as_prose(kind, unit):
    assert words(unit * 5000 + "\n\nhiza", kind).endswith("hiza")


@pytest.mark.parametrize(
    ("kind", "typed", "changed"),
    [
        ("text", "hiza", range(2, 3)),
        ("markdown", "`hiza", range(2, 3)),
        ("markdown", "```", range(2, 7)),
        ("latex", "$", range(2, 3)),
        ("html", "hocak: disable-next-line", range(2, 4)),
    ],
)
def test_an_edit_reports_only_the_lines_that_changed(kind, typed, changed):
    lines = ["hiza", "", "hiza", "hiza", "", "hiza", "hiza"]
    prose = Prose(lines, kind)
    lines[2] = typed
    assert prose.edit(lines, 2, 1, 1) == changed


@pytest.mark.parametrize(
    ("name", "language_id", "kind"),
    [
        ("a/B.MD", "", "markdown"),
        ("a.txt", "latex", "latex"),
        ("a.srt", "plaintext", "subtitles"),
        ("Untitled-1", "", "text"),
        (".git/COMMIT_EDITMSG", "gitcommit", "text"),
        ("lexicon.db", "", "toolbox"),
        ("a.html", "jinja", "html"),
        ("a.CSV", "plaintext", "table"),
        ("a.eaf", "plaintext", "elan"),
        ("a.lift", "html", "lift"),
        ("a.flextext", "xml", "flextext"),
        ("a.svg", "html", "xml"),
        ("a.tex", "html", "latex"),
        ("a.html", "latex", "html"),
        ("a.md", "latex", "markdown"),
        ("a.rst", "plaintext", "unknown"),
        ("a.py", "python", "unknown"),
        ("Untitled-1", "python", "unknown"),
        ("a.txt", "cmake", "unknown"),
        ("CMakeLists.txt", "", "unknown"),
        ("requirements-dev.txt", "plaintext", "unknown"),
        ("Makefile", "", "unknown"),
        ("Thumbs.db", "", "unknown"),
        (".gitignore", "", "unknown"),
    ],
)
def test_kinds(name, language_id, kind):
    assert kind_for(name, language_id) == kind
    assert kind_of(name, language_id) == (None if kind in ("table", "xml", "unknown") else kind)


def test_plain_text_imports_no_parser():
    program = "import sys, hocak_lsp.markup as m; m.Prose(['hiza'], 'text'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pyromark", "html", "difflib", "hocak_lsp.markup.latex", "hocak_lsp.markup.safety"} & set(modules)


def test_linguists_prose_is_left_whole(corpus):
    articles = sorted((corpus / "reference" / "articles").glob("*.txt"))
    assert articles
    for article in articles:
        text = article.read_text(encoding="utf-8")
        assert words(text, "text").split() == WORD.findall(text)
