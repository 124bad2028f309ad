"""Each markup's constructs, from which documents are generated.

¶ is a place for prose, and § for a word that is no running text, or is wrong on purpose. ¤ is one such word that is the
same throughout a document, as a label and its definition are.
"""

from typing import NamedTuple


class Markup(NamedTuple):
    blocks: list[str]
    """Each has ◊ where its inline constructs go."""
    inlines: list[str]
    whole: str = "◊"
    between: str = "\n\n"


# fmt: off
_ANYWHERE = ["¶", "(¶)", "“¶”", "https://example.org/§", "§@example.org", "§.wav", "src/§", "name=§", "(*§)", "§ [sic]"]
_TEMPLATES = ["{{ § }}", "{{ §|§ }}", "{% if § %}¶{% endif %}", "${§}", "%(§)s", "{§}", "#§,", "--§", "§(x)"]
_TAGS = ['<span class="§">¶</span>', "<code>§</code>", "<!-- § -->", "<my-icon>§</my-icon>", "<del>§</del>"]

MARKUPS = {
    "text": Markup(
        ["◊", "* ◊", "1. ◊", "(1) * § §\n    § §", "(2) ?§ §", "```\n§\n```", "[¤] ◊\n\n[¤]: §"],
        [*_ANYWHERE, *_TEMPLATES, *_TAGS, "`§`", "\\§", "*¶*", "[[§]]"],
        "¶\n\n◊",
    ),
    "markdown": Markup(
        [
            "◊", "## ¶", "> ◊", "> [!§]\n> ◊", "- ◊\n- [x] ¶", "1. ¶\n2. * § §", "|¶|`§`|\n|-|-|\n|¶|¶|",
            "```§\n§\n```", "¶\n\n    §", "$$\n§\n$$", "# ¤ one\n\n[¶](#¤-one)", "¤ two\n---\n\n[¶](#¤-two)",
            "¶[^§]\n\n[^§]: ¶", '<div id="§">\n¶\n</div>', "::: §\n◊\n:::", "::: {.§ #§}\n◊\n:::", "¶ ^§",
            "import § from '§'", "export const § = {\n  §: 1,\n\n  §: 2 }", "<Tabs §={[§, §]}\n  § />",
            "{% highlight § %}\n§\n{% endhighlight %}", "!!! §\n¶",
        ],
        [
            *_ANYWHERE, *_TEMPLATES, *_TAGS, "`§`", "**¶**", "_¶_", "$§$", "[¤]", "[¤][]", "![¤]", "[¶][¤]",
            '[¶](§ "§")', "![¶](§){#fig-§}", "[¶]{.§}", "[[§]]", "![[§|§]]", "[@§]", "{{< § § >}}", ":§:", "(\\*§)",
        ],
        "---\n§: §\n---\n\n◊\n\n[¤]: /§\n",
    ),
    "html": Markup(
        [
            "<p>◊</p>", "<h2 id=§>◊</h2>", "<ul><li>◊<li>* § §</ul>", '<table><tr><td\n title="§ > §">◊</table>',
            "<script>if (§ < §) §()</script>", "<style>.§ { §: § }</style>", "<pre>§</pre>", "<textarea>§</textarea>",
            "<select><option>§<option value=§>¶</select>", "<?php echo $a->§;\n§ ?>", "{{ §(\n§) }}",
        ],
        [*_ANYWHERE, *_TEMPLATES, *_TAGS, '<a href="#§">¶</a>', "<b>¶</b>", '<img alt="§">', "&amp; ¶", "<br>"],
        "<!DOCTYPE html>\n<html><head><title>¶</title></head>\n<body>\n◊\n</body></html>",
    ),
    "latex": Markup(
        [
            "◊", "\\section{¶}\\label{§}", "¶ % §", "\\begin{itemize}[§]\n\\item ◊\n\\item[¶] ¶\n\\end{itemize}",
            "\\begin{verbatim}\n§\n\\end{verbatim}", "\\begin{mine}[§]{§}\n§\n\\end{mine}", "\\[ § \\]",
            "\\begin{tabular}{ll}\n¶&¶\\\\\n\\end{tabular}", "\\ea\\label{§}\n\\gll ¶\\\\\n§\\\\\n\\glt `¶'\n\\z",
            "\\begin{exe}\n\\ex[*]{§ §}\n\\ex ¶\n\\end{exe}", "\\ex. \\a. *§ §\n\\b. ¶", "\\mine\n  {§}% §\n  {§}",
            "\\pex<§>\n\\a\\begingl\\gla ¶//\n\\glb §//\n\\endgl\n\\xe", "\\newcommand{\\§}[1]{§ #1}",
        ],
        [
            *_ANYWHERE, "\\emph{¶}", "\\footnote{¶}", "{\\itshape ¶}", "\\REF{§}", "\\mine[§]{§}{§}", "\\cite[§]{§}",
            "$§$", "\\verb|§|", "\\href{§}{¶}", "\\textcolor{§}{¶}", "§\\isi{§}", "(*\\textit{§})",
            "\\emph{\\mine{§} ¶}",
        ],
        "\\documentclass[§]{§}\n\\title{¶}\n\\begin{document}\n◊\n\\end{document}\n",
    ),
    "toolbox": Markup(
        ["\\xv ◊", "\\lx ¶\n\\ps §\n\\ge §\n§", "\\xv ¶\n◊", "\\xv * § §", "\\ref §\n\\tx *§  §  one\n\\mb §  §  one"],
        [*_ANYWHERE, "|b¶|r", "|i¶|r", "|fv{¶}", "fv:¶", "|s§|r"],
        "\\_sh v3.0 400 §\n\n◊",
        "\n",
    ),
    "usfm": Markup(
        ["\\p\n\\v 1 ◊", "\\q1 ◊", "\\s1 ¶\n\\r (§ 1)", "\\rem §", "\\p \\v 2-3 ◊"],
        [
            *_ANYWHERE, "\\wj ¶\\wj*", "¶\\f + \\fr 1.1 \\ft ¶\\f*", "\\x - \\xo 1.1 \\xt §\\x*", "\\k §\\k*",
            '\\w ¶|lemma="§"\\w*', "\\w §\\w*", '\\qt-s |who="§"\\*¶\\qt-e\\*',
            '\\fig ¶|src="§" size="col" ref="1"\\fig*',
        ],
        "\\id MAT §\n\\c 1\n◊\n",
        "\n",
    ),
    "subtitles": Markup(
        ["00:00:01.000 --> 00:00:02.000\n◊", "§\n00:00:03.000 --> 00:00:04.000 region:§\n¶\n◊", "NOTE §"],
        [*_ANYWHERE, "<i>¶</i>", "<v §>¶", "<c.§>¶</c>", "{\\an8}¶", "{\\fn§}", "¶\\N¶", "¶\\h¶"],
        "WEBVTT §\n\n◊\n",
    ),
    "table": Markup(["§,¶,§", '§,"◊",§', '§,"¶\n¶",§'], _ANYWHERE, "id,¤,audio\n◊\n", "\n"),
    "xml": Markup(
        ['<TIER TIER_ID="§" xmlns:§="§">◊</TIER>', "<¤ §='§'/>", "<!-- § -->", "<?§ §?>"],
        ["§", "<![CDATA[ § > § ]]>", "<¤>§</¤>", "&amp;"],
        '<?xml version="1.0"?>\n<!DOCTYPE ¤ [<!ENTITY § "§">]>\n<¤>\n◊\n</¤>',
    ),
}
# fmt: on
