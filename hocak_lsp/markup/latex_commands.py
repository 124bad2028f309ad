"""What LaTeX's commands and environments do with their arguments.

Those of any other command are checked, since most are prose, but never changed unasked, since some are keys.
"""

import re
from functools import lru_cache

from hocak_lsp.markup.canvas import names

STYLES = names("emph textit textbf textsl textup textsc textmd textrm textsf textnormal underline uline mbox")
"""These can change the type within a word."""

TITLES = names("part chapter section subsection subsubsection paragraph subparagraph caption subcaption item")
"""Their option is text too."""
EXAMPLES = names("ex exg ea eal a b c d e f ag bg cg dg pex sn exi exr exp item")
"""Each starts an example or a part of one: gb4e, langsci-gb4e, linguex and ExPex."""
TIERS = names("gll glll gllll gla glb glc glt glft glpreamble trans begingl")
_TEXT = names(
    """title subtitle author date thanks abstract footnote footnotetext endnote marginpar sidenote epigraph enquote
    textquote blockquote textsubscript frametitle framesubtitle alert fbox framebox makebox hbox centerline shortstack
    makecell thead hl ul uuline uwave textenglish addchap addsec MakeUppercase jambox"""
)
_NO_ARGUMENT = names(
    """z zl xe endgl par noindent indent newline linebreak pagebreak newpage clearpage cleardoublepage bigskip medskip
    smallskip hfill vfill dotfill hrulefill quad qquad enspace thinspace xspace space relax protect nobreak allowbreak
    centering raggedright raggedleft maketitle tableofcontents appendix pause footnotemark hline toprule midrule
    bottomrule lsptoprule lspbottomrule tabularnewline ldots dots textellipsis textendash textemdash slash textbackslash
    textquoteleft textquotedblleft textquotedblright textless textgreater textbullet LaTeX TeX today else fi
    em it bf sl sc rm sf itshape bfseries slshape scshape upshape mdseries rmfamily sffamily normalfont
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"""
)
RUNNING_TEXT = TITLES | EXAMPLES | TIERS | _TEXT | _NO_ARGUMENT
"""What follows one of these, in braces or not, is running text."""
WORD_BREAKS = RUNNING_TEXT | names("begin end verb documentclass")
"""No word goes on across one of these."""

TEXT_ENVIRONMENTS = names(
    """document abstract center flushleft flushright quote quotation verse displayquote itemize enumerate description
    list compactitem compactenum inparaenum figure table subfigure subtable wrapfigure wraptable sidewaystable tabular
    tabularx tabulary longtable tblr tabbing minipage multicols landscape titlepage appendices otherlanguage sloppypar
    spacing singlespace doublespace footnotesize small large frame block columns column theorem definition example
    remark proof framed exe xlist xlista xlisti examples pages Leftside Rightside paracol"""
)
MATHS = names("math displaymath equation align alignat flalign gather multline eqnarray")
VERBATIM = names("verbatim Verbatim lstlisting minted alltt comment filecontents tikzpicture forest")

ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(
        names("tabular longtable tblr array minipage multicols subfigure thebibliography otherlanguage"), 1
    ),
    **dict.fromkeys(names("tabularx tabulary tabular* wrapfigure wraptable list"), 2),
}

_KEY_ARGUMENTS = {
    **dict.fromkeys(names("hyperref printbibliography"), 0),
    **dict.fromkeys(
        names(
            """label bibitem index href url nolinkurl path texttt input include includeonly includegraphics
            includepdf subfile usepackage RequirePackage bibliography bibliographystyle addbibresource
            graphicspath lstinputlisting end vspace hspace color textcolor colorbox rowcolor cellcolor pagestyle
            thispagestyle pagenumbering cline cmidrule selectlanguage foreignlanguage setmainfont fontspec
            hypersetup geometry lingset parbox raisebox scalebox rotatebox newcounter stepcounter hyperlink
            hypertarget ensuremath textipa gls Gls glspl exr exp exi il ili is ia"""
        ),
        1,
    ),
    **dict.fromkeys(
        names(
            """newcommand renewcommand providecommand def setlength addtolength setcounter addtocounter newfontfamily
            multicolumn multirow resizebox rule fontsize addcontentsline crefrange Crefrange"""
        ),
        2,
    ),
    **dict.fromkeys(names("newenvironment renewenvironment definecolor NewDocumentCommand"), 3),
}
_MOST_ARGUMENTS = 99


@lru_cache(maxsize=1024)
def key_arguments(command: str) -> int | None:
    """How many of a command's first arguments are keys, paths, lengths or code. None if it is not known."""
    if command in _KEY_ARGUMENTS:
        return _KEY_ARGUMENTS[command]
    if re.search("[cC]ites$", command):
        return _MOST_ARGUMENTS
    return 1 if re.search("[cC]ite|ref$", command) else None


def leading_keys(command: str) -> int:
    """How many of its arguments come before any that is known to be text."""
    if command in RUNNING_TEXT or command in STYLES:
        return _KEY_ARGUMENTS.get(command, 0)
    # That a name ends in "ref" tells of its first argument only.
    return _KEY_ARGUMENTS.get(command, _MOST_ARGUMENTS)
