import pytest

from hocak_lsp.markup import Prose, respell
from hocak_lsp.text.tokens import WORD


def fixed(line, replacement, kind, around=""):
    """The line with all from its first word to its last replaced."""
    (prose,) = Prose([line], kind).lines
    words = list(WORD.finditer(prose))
    start, end = words[0].start(), words[-1].end()
    return line[:start] + respell(line[start:end], prose[start:end], replacement, kind, around) + line[end:]


@pytest.mark.parametrize(
    ("kind", "line", "replacement", "expected"),
    [
        ("text", "hiza", "hižą", "hižą"),
        ("toolbox", r"\xv waak|bsik|r", "wąąkšik", r"\xv wąąk|bšik|r"),
        ("usfm", r"\v 1 waak\bd sik\bd*", "wąąkšik", r"\v 1 wąąk\bd šik\bd*"),
        ("subtitles", r"hi{\k20}za", "hižą", r"hi{\k20}žą"),
        ("toolbox", r"\lx wa ruc", "waruc", r"\lx waruc"),
        ("markdown", "**hiza**", "hižą", "**hižą**"),
        ("markdown", "wa**ruc**", "waaruc", "waa**ruc**"),
        ("markdown", "**waak**sik", "wąąkšik", "**wąąk**šik"),
        ("markdown", "wa*x*ruc", "waruc", "wa*r*uc"),
        ("markdown", "wa**u**", "wa’ų", "w**a’ų**"),
        ("markdown", r"wa\'u", "wa'ų", r"wa\'ų"),
        ("markdown", "hiza", "a*b", r"a\*b"),
        ("html", "hi&zcaron;a", "hižą", "hi&zcaron;&aogon;"),
        ("html", "hi&#382;a", "hižą", "hi&#382;&#261;"),
        ("html", "hi&#x17e;a", "hižą", "hi&#x17e;&#x105;"),
        ("html", "&lsquo;wa&rsquo;u&rsquo;", "wa’ų", "&lsquo;wa&rsquo;ų&rsquo;"),
        ("html", "<b class='a'>hi</b>za", "hižą", "<b class='a'>hi</b>žą"),
        ("html", "waak&shy;sik", "wąąkšik", "wąąk&shy;šik"),
        ("html", "hiza", "a<b", "a&lt;b"),
        ("subtitles", "hi<00:01.500>za", "hižą", "hi<00:01.500>žą"),
        ("latex", "hiza", "hižą", "hižą"),
        ("latex", r"hi\v za", "hižą", r"hi\v z\k{a}"),
        ("latex", r"hi{\v z}a", "hižą", r"hi{\v z}\k{a}"),
        ("latex", r"{\v s}uc", "suc", "{s}uc"),
        ("latex", r"w\k{a}u", "wa’ų", r"wa'\k{u}"),
        ("latex", r"wa\textbf{ruc}", "waaruc", r"waa\textbf{ruc}"),
        ("latex", r"waak\-sik", "wąąkšik", r"wąąk\-šik"),
        ("latex", r"a\ng", "aŋa", r"a\ng{}a"),
        ("latex", "Hoocak", "Hoocą\u0301k", r"Hooc\'{\k{a}}k"),
        ("latex", "hiza", "a&b", r"a\&b"),
    ],
)
def test_respell(kind, line, replacement, expected):
    assert fixed(line, replacement, kind) == expected


@pytest.mark.parametrize(
    ("kind", "around", "expected"),
    [
        ("latex", r"Hooc\k{a}k hiza", r"hi\v{z}\k{a}"),
        ("latex", r"\emph{Hoocąk} hiza", "hižą"),
        ("html", "Hooc&aogon;k hiza", "hi&zcaron;&aogon;"),
        ("html", "hiza &amp; eja", "hižą"),
    ],
)
def test_a_plain_word_follows_the_text_around_it(kind, around, expected):
    assert fixed("hiza", "hižą", kind, around) == expected


@pytest.mark.parametrize(
    ("kind", "line", "replacement"),
    [
        ("text", r"\lx wa|bruc", "waaruc"),
        ("latex", r"wa \cite{a} ruc", "waruc"),
        ("html", "wa</td><td>ruc", "waruc"),
        ("markdown", "u*x*u", "ųų"),
    ],
)
def test_what_cannot_be_written_safely_is_left_alone(kind, line, replacement):
    assert fixed(line, replacement, kind) == line


def test_a_word_whose_macro_touches_a_command_is_not_offered_for_fixing():
    assert WORD.findall(Prose([r"\item\v{s}uc hiza"], "latex").lines[0]) == ["hiza"]
