"""Languages whose letters are not English's. All their words here are invented."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Checker, Document
from hocak_lsp.cli import main
from hocak_lsp.errors import InputError
from hocak_lsp.markup import Prose
from hocak_lsp.packs.export.typography import conversions, word_characters
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.layout import LANGUAGE
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import ENGLISH, HOOCAK, Pack
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.packs.sources.records import Entry, Source
from hocak_lsp.project.dictionary import add_words, parse_dictionary, read_dictionaries
from hocak_lsp.text.style import restyle
from hocak_lsp.text.tokens import WORD, any_word
from hocak_lsp.training.build import build as build_pack
from hocak_lsp.training.lettering import Found, find_letters, without_punctuation

X = "--language", "xx:X"
PLAIN = "kalupa wisanemo tenoki womisu kapuwo lumeki sonapu mikatu pelomi nakuwe"
WORDS = {
    "okina": f"{PLAIN} ʻomeku ʻaliku ʻūlemo subaʻuke kotaʻumi",
    "edges": f"{PLAIN} kalupa' 'omeku 'aliku misuke' suba'uke",
    "length": f"{PLAIN} nu:kamo ta:wiku sukala: kal·lomi nu:sa:'a",
    "seven": f"{PLAIN} tsa7kamu sqa7olu 7amilu mutela7",
    "tones": "ka³lu²mi¹ so²na³² ndi³ku² tu¹me³ nda²si³²",
    "marks": f"{PLAIN} sǫ́kalu mą́kisu x̱aluzi lu᷄meno",
    "two": f"{PLAIN} k'inumeʔ ʔumalun t'axelu mekunaʔ sipunen'",
}


@pytest.fixture(scope="module")
def checkers(tmp_path_factory):
    folder, built = tmp_path_factory.mktemp("letters"), {}

    def checker(name):
        if name not in built:
            rows = "".join(f"{word},{'smoke' if 'omeku' in word else ''}\n" for word in WORDS[name].split())
            (source := folder / f"{name}.csv").write_text(f"word,english\n{rows}", encoding="utf-8")
            build_pack(read_sources([source]), folder / name, Facts.start("xx", "X"), Measured())
            built[name] = Checker(folder / name)
        return built[name]

    return checker


def inferred(headwords="", text="", toml=""):
    source = Source("a", sentences=text.split("\n"), entries=[Entry(word) for word in headwords.split()])
    facts = Facts({LANGUAGE: f'code = "xx"\nname = "X"\n{toml}'})
    return find_letters(facts, [source], Measured(), Found(), Pack.open(ENGLISH))


def signs(language):
    return (
        language.initial,
        "".join(sorted(x for x in language.alphabet if not x.isalpha() or x in "ʔʻ")),
        language.final,
    )


@pytest.mark.parametrize(
    ("headwords", "expected"),
    [
        (WORDS["okina"], ("ʻ", "ʻ", "")),
        (WORDS["edges"], ("'", "'", "'")),
        (WORDS["length"], ("", "':·", ":")),
        (WORDS["seven"], ("7", "7", "7")),
        (WORDS["tones"], ("", "²³¹", "²³¹")),
        (WORDS["two"], ("ʔ", "'ʔ", "'ʔ")),
        ("kalupa' kalupa 'omeku ʔaliku misuʔ", ("ʔ", "ʔ", "ʔ")),
        (f"{PLAIN} mutela7 sqalu7", ("", "7", "7")),
        ("ka32 so2 ndi3 tu32 me2 lu1", ("", "123", "123")),
        ("nu꞉ka ta꞉wi so:mi", ("", "꞉", "")),
        ("ka˥lu˩ so˩mi˥", ("", "˥˩", "˥˩")),
        # Numbers of homographs, quoted cells, labels, syllables and codes.
        ("kalupa1 kalupa2 kalupa3 tenoki¹ tenoki² womisu womisu2 kapuwo₁", ("", "", "")),
        (f"{PLAIN} sonapu2", ("", "", "")),
        ("'kalupa' 'tenoki' ‘womisu’", ("", "", "")),
        ("kalupa: tenoki: womisu:", ("", "", "")),
        (f"{PLAIN} Animals: Kinship:", ("", "", "")),
        (" ".join(f"{word[:2]}·{word[2:]}" for word in PLAIN.split()), ("", "", "")),
        (f"{PLAIN} AB12C", ("", "", "")),
    ],
)
def test_what_headwords_show(headwords, expected):
    initial, inside, final = signs(inferred(headwords).facts.language)
    assert ("".join(sorted(initial)), inside, "".join(sorted(final))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kalupa misuke' tenoki womisu' kapuwo.", ("", "'", "'")),
        ("kalupa 'omeku tenoki 'aliku kapuwo.", ("'", "'", "")),
        ("kalupa nu:ka sukala:, tenoki.", ("", ":", ":")),
        ("kalupa ʔomeku misuʔ.", ("ʔ", "ʔ", "ʔ")),
        ("Kalupa 'tenoki womisu' kapuwo ‘lumeki’ 'sonapu\nmikatu' pelomi 'nakuwe.'", ("", "", "")),
        ("kalupa 'omeku tenoki omeku.", ("", "", "")),
        ("kalupa: basket\nTenoki: womisu kapuwo:\nnu:ka sonapu: Lumeki", ("", ":", "")),
        ("kalupa¹ tenoki² womisu³ kapuwo⁴ lumeki⁵ sonapu6 mikatu7", ("", "", "")),
        ("kalupa tenoki. The dogs' bowls, the boys' hats: 10:30, the 7th, Note:See", ("", "", "")),
    ],
)
def test_what_running_text_shows(text, expected):
    assert signs(inferred(text=text).facts.language) == expected


def test_the_build_says_what_it_took_and_left_out():
    account = "\n".join(inferred(f"{PLAIN} nu:kamo tenoki1 tenoki2").account)
    assert "Taken as a letter: : inside 1 word (nu:kamo)" in account
    assert "Not taken as a letter: 1 2 at the end of 2 words (tenoki1)" in account


def test_what_a_person_states_holds():
    stated = inferred(
        "kalupa! nu:ka kal·lo 'omeku misu'", toml='alphabet = "aeiklmnopsu·ʻ"\nfinal = ""\n'
    ).facts.language
    assert (signs(stated), stated.apostrophe) == (("ʻ", "·ʻ", ""), "ʻ")
    assert stated.orthography.word.findall("kal·lo nu:ka 'omeku misu'") == ["kal·lo", "nu", "ka", "'omeku", "misu"]


def test_any_sign_can_be_stated():
    stated = inferred("@kalu ka@lu kalu^ kalu", toml='alphabet = "aklu@^"').facts.language
    assert signs(stated) == ("@", "@^", "^")


@pytest.mark.parametrize("line", ['apostrophe = "7"', 'distinct = "’"', 'alphabet = "ab"\nfinal = ":"'])
def test_a_key_that_cannot_hold_is_refused(line):
    with pytest.raises(InputError, match=line.split("\n")[-1].split()[0]):
        Facts({LANGUAGE: f'code = "xx"\nname = "X"\n{line}'})


def test_later_sources_add_edges_until_the_key_is_edited(build, save, edit):
    def toml():
        return tomllib.loads(Path("pack", LANGUAGE).read_text(encoding="utf-8"))

    save("a.txt", "nu:kamo\nsukala:\nkalupa\nsubaʔuke\n")
    save("b.txt", "misuʔ\ntenoki\n")
    save("c.txt", "mutela7\ntsa7ka\n")
    build("a.txt", *X)
    build("b.txt")
    assert set(toml()["final"]) == {":", "ʔ"}
    edit(f"pack/{LANGUAGE}", f'final = "{toml()["final"]}"', 'final = "ʔ"')
    assert "Not taken as a letter: 7 at the end" in build("c.txt")
    assert toml()["final"] == "ʔ" and "7" in toml()["alphabet"]


@pytest.mark.parametrize(("old", "new"), [('apostrophe = "ʔ"', 'apostrophe = "ʻ"'), ('uʔ"', 'uʻ"')])
def test_either_key_changes_the_apostrophe(build, save, edit, old, new):
    save("a.txt", "subaʔuke\nkalupa\n")
    build("a.txt", *X)
    edit(f"pack/{LANGUAGE}", old, new)
    build("a.txt", "--from-scratch")
    assert Pack.open(Path("pack")).attests("subaʻuke")


def test_a_source_s_own_punctuation_is_not_learned():
    text = "Mary: 'kalupa' misuke' nu:ka.\nMary: 'omeku kalupa: 'basket' sukala:, kalupa 'tenoki womisu.'"
    language = inferred("misuke' 'omeku sukala: nu:ka tenoki").facts.language
    [source] = without_punctuation(language, [Source("a", sentences=text.split("\n"))], Pack.open(ENGLISH))
    words = language.orthography.word.findall(" ".join(source.sentences))
    assert " ".join(words) == "Mary kalupa misuke' nu:ka Mary 'omeku kalupa basket sukala: kalupa tenoki womisu"


def test_corrections_have_the_sources_letters(build, save):
    save("essay.txt", f"{PLAIN} nukamo {PLAIN} ta:wiku.\n")
    save("essay-corrected.txt", f"{PLAIN} nu:kamo {PLAIN} ta:wiku.\n")
    assert "Corrections read: 1 " in build("essay.txt", "essay-corrected.txt", *X)


@pytest.mark.parametrize("name", WORDS)
@pytest.mark.parametrize("frame", ["{}", "- **{}**: a word", "They say “{}” here.", "He said '{}' twice: once to me."])
def test_every_word_is_whole_and_accepted(checkers, name, frame):
    checker, words = checkers(name), WORDS[name].split()
    document = Document(checker, "\n".join(frame.format(word) for word in words), "markdown")
    assert list(document.findings()) == []
    for word, line in zip(words, document.prose.lines, strict=True):
        assert checker.pack.attests(checker.orthography.key(word))
        # A pair of apostrophes round kalupa may be either.
        assert word in checker.orthography.word.findall(line) or f"{word}'" in words


@pytest.mark.parametrize(
    ("name", "line", "typed", "fix"),
    [
        ("okina", "kalupa {}", "omeku", "ʻomeku"),
        ("okina", "{} kalupa", "Ulemo", "ʻŪlemo"),
        ("okina", "kalupa {}", "ʻtenoki", "tenoki"),
        ("okina", "I don't know: kalupa {}", "subauke", "subaʻuke"),
        ("okina", "kota'umi {}", "subauke", "suba'uke"),
        ("okina", "kalupa {}", "‘omeko", "‘omeku"),
        ("okina", "‘kalupa {}’", "tenokki", "tenoki"),
        ("okina", "We said subaʻuke, but they {} like it.", "dont", "don’t"),
        ("edges", "tenoki {}", "misuke", "misuke'"),
        ("edges", "womisu {}", "tenoki'", "tenoki"),
        ("edges", "Then they wrote '{}' on the board.", "recieve", "receive"),
        ("length", "kalupa {}", "nukamo", "nu:kamo"),
        ("length", "kalupa {}", "sukala", "sukala:"),
        ("length", "kalupa {}", "nu꞉kammo", "nu꞉kamo"),
        ("length", "{}: a fish", "tenokki", "tenoki"),
        ("length", "This is what you {}: nothing.", "recieve", "receive"),
        ("length", "kalupa {}", "kallomi", "kal·lomi"),
        ("seven", "kalupa {}", "tsa7kammu", "tsa7kamu"),
        ("seven", "kalupa {}", "mutela", "mutela7"),
        ("tones", "so²na³² {}", "ka³lu²me¹", "ka³lu²mi¹"),
        ("marks", "kalupa {}", "sǫkalu", "sǫ́kalu"),
        ("marks", "kalupa {}", "xaluzi", "x̱aluzi"),
        ("two", "kalupa {}", "k'inume", "k'inumeʔ"),
    ],
)
def test_fixes(checkers, name, line, typed, fix):
    document = Document(checkers(name), line.format(typed))
    found = list(document.findings())
    assert [finding.word for _, finding in found] == [typed]
    assert document.fixes(found)[0][0].text == fix


@pytest.mark.parametrize("name", ["okina", "edges", "length", "seven"])
def test_english_keeps_its_punctuation(checkers, name):
    text = "Note: the dogs' bowls are 'clean', and ‘the girls’ are too.\nAt 10:30 on the 7th, see this: page 7 of 1977."
    assert list(Document(checkers(name), text).findings()) == []


@pytest.mark.parametrize(
    ("name", "typed", "start", "word"),
    [
        ("okina", "kalupa ome", 7, "ʻomeku"),
        ("okina", "kalupa ʻome", 7, "ʻomeku"),
        ("okina", "kalupa 'ome", 7, "'omeku"),
        ("okina", "kalupa 'ten", 8, "tenoki"),
        ("length", "kalupa ta:", 7, "ta:wiku"),
        ("length", "kalupa ta:w", 7, "ta:wiku"),
        ("seven", "kalupa tsa7", 7, "tsa7kamu"),
        ("tones", "so²na³² kalu", 8, "ka³lu²mi¹"),
    ],
)
def test_completion(checkers, name, typed, start, word):
    first = Document(checkers(name), typed).complete(0, len(typed))[0]
    assert (first.start, first.text) == (start, word)


def test_hover_and_lookup_have_the_pack_s_letter(checkers):
    checker = checkers("okina")
    assert "smoke" in " ".join(checker.explain("kalupa 'omeku", 9).lines)
    assert [checker.lookup(query)[0].word for query in ("smoke", "omeku", "’omeku")] == ["ʻomeku"] * 3


def test_hunspell_is_told_which_edges_are_letters(checkers):
    okina, length = (checkers(name).pack.language for name in ("okina", "length"))
    rows = dict(conversions(okina))
    assert (rows["_'"], rows["’"], rows["'_"].isprintable()) == ("ʻ", "ʻ", False)
    assert {":", "·"} <= set(word_characters(length))


@pytest.mark.parametrize(
    ("replacement", "typed", "line", "distinct", "written"),
    [("ʔumalun", "umalun", "t'axelu", "ʔ", "ʔumalun"), ("ʔumalun", "umalun", "t'axelu", "", "'umalun")],
)
def test_a_letter_of_its_own_takes_no_other_s_shape(replacement, typed, line, distinct, written):
    assert restyle(replacement, typed, line, distinct=distinct) == written


PIECES = st.lists(st.sampled_from([*"'‘’ʻ:·7 \n.(", "kalupa", "omeku", "dogs", " ", "sukala"]), max_size=12).map(
    "".join
)


@pytest.mark.parametrize("name", ["edges", "length"])
@given(text=PIECES)
def test_the_ways_to_find_words_agree_and_go_by_the_line(checkers, name, text):
    word = checkers(name).orthography.word
    parts = word.split(text)
    assert "".join(parts) == text
    assert parts[1::2] == word.findall(text) == [text[slice(*found.span())] for found in word.finditer(text)]
    assert parts[1::2] == [each for line in text.split("\n") for each in word.findall(line)]


@pytest.mark.parametrize("name", WORDS)
def test_any_pack_s_word_is_one_word_with_no_pack(name):
    assert any_word().findall(WORDS[name]) == WORDS[name].split()


def test_hoocak_s_words_are_found_as_ever(build, save):
    """By the very pattern that has no sign, which is also why they are found no slower."""
    save("list.csv", "word,english\n’ųų,do\n’eeja,there\nwaʔų,does\nhi:nųk,woman\nci7,house\n")
    build("list.csv", "--from-scratch")
    assert Checker().orthography.word is Checker("pack").orthography.word is WORD
    assert Facts.read(Path("pack")).language == Facts.read(HOOCAK).language
    words = WORD.findall("’ųų 'wa'ų' hinųk: hi:nųk hi·nųk wąąk¹ ci7")
    assert " ".join(words) == "ųų wa'ų hinųk hi nųk hi nųk wąąk ci"


def test_a_pack_from_before_these_keys_is_read_as_it_was():
    """Its alphabet may have been typed with any apostrophes, and its words have ’ for them all."""
    orthography = Facts({LANGUAGE: 'code = "xx"\nname = "X"\nalphabet = "a, b, \'ʔ-"'}).language.orthography
    assert orthography.word is WORD and orthography.key("aʔb'a") == "a’b’a"


@pytest.mark.parametrize(
    ("name", "text", "kept", "dropped"),
    [
        ("a.sfm", "\\lx nine\n\\ge fish\n\\xv We see the fish.\n\n\\lx to\n\\ge oh\n", "nine to", "fish we see the"),
        ("a.csv", "Headword,Gloss\nnine,fish\nto,oh\ntenoki,kite\nmake kai,eat\n", "nine to make", "kite"),
        ("a.csv", "word\nnine\nto\n", "nine to", ""),
        ("a.txt", "\n".join(["Animals", "nine", "make", *PLAIN.split()]), "nine make", "animals"),
        ("a.txt", "kalupa\nbasket\ntenoki\nwoman\nwomisu\nsmoke\n", "kalupa", "basket woman smoke"),
        ("a.csv", "Word,Translation\nwoman,kalupa\nsmoke,tenoki\nkite,womisu\nlumeki,sonapu\n", "", "woman smoke"),
    ],
)
def test_a_headword_is_a_word_however_english(build, save, name, text, kept, dropped):
    save(name, text)
    build(name, *X)
    assert set(filter(Pack.open(Path("pack")).attests, f"{kept} {dropped}".split())) == set(kept.split())


def flagged(checker, text, kind="text"):
    return [finding.word for _, finding in Document(checker, text, kind).findings()]


@pytest.mark.parametrize(
    ("name", "word"),
    [("okina", "ʻomeko"), ("edges", "misuko'"), ("length", "nu:kami"), ("length", "sukalo:"), ("seven", "mutelo7")],
)
def test_dictionaries_and_directives_have_whole_words(checkers, tmp_path, name, word):
    checker, line, path = checkers(name), f"kalupa {word}, tenoki", tmp_path / "words.txt"
    assert flagged(checker, line) == [word]
    add_words(path, [word], checker.orthography)
    style, problems = read_dictionaries([path], checker.orthography)
    assert (flagged(checker.with_style(style), line), problems) == ([], [])
    assert flagged(checker, f"<!-- hocak: allow {word} -->\n\n{line}", "markdown") == []


def test_a_dictionary_s_rules_tell_edges_apart(checkers):
    style, _ = parse_dictionary("!kalupa'\n'aliku → 'omeku\n", "words", checkers("edges").orthography)
    assert flagged(checkers("edges").with_style(style), "kalupa tenoki kalupa', 'aliku 'omeku") == ["kalupa'", "'aliku"]
    style, _ = parse_dictionary("ta:wiku → nu:kamo\n", "words", checkers("length").orthography)
    assert flagged(checkers("length").with_style(style), "kalupa ta:wiku nu:kamo") == ["ta:wiku"]


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("length", "sukala", "missing a colon: : (length mark)"),
        ("length", "nu:sa'a", "missing a colon: : (length mark)"),
        ("two", "mekuna", "missing the letter: ʔ (glottal stop)"),
    ],
)
def test_a_missing_sign_is_named(checkers, name, typed, message):
    assert [finding.message for finding in checkers(name).check_lines([f"kalupa {typed}"])[0]] == [message]


def test_an_apostrophe_does_not_stand_for_a_distinct_glottal_stop(checkers):
    document = Document(checkers("two"), "t'axelu umalun")
    assert document.fixes(list(document.findings()))[0][0].text == "ʔumalun"
    assert Document(checkers("two"), "t'axelu uma").complete(0, 11)[0].text == "ʔumalun"


def test_a_word_with_a_colon_may_be_changed_unasked():
    assert Prose(["kalupa nu:kami tenoki"], "text").is_safe(0, 7, 14)
    assert not Prose(["kalupa nu:kami tenoki"], "text").is_safe(0, 10, 14)


def test_converting_from_plain_text(build, save, capsys):
    save("list.txt", "kalupa\ntenoki\n’omeku\nmisuke’\nnu:kamo\n")
    save("plain.txt", "kalupa omeku misuke nukamo tenoki misuke’ ’omeku\n")
    build("list.txt", *X)
    assert main(["--pack", "pack", "convert", "--from", "plain", "plain.txt"]) == 0
    assert capsys.readouterr().out == "kalupa ’omeku misuke’ nu:kamo tenoki misuke’ ’omeku\n"


def test_the_apostrophe_can_be_changed_by_hand(build, save, edit):
    save("text.txt", "Kalupa subaʔuke tenoki kotaʔumi.\nWomisu kalupa subaʔuke.\n")
    build("text.txt", *X)
    edit(f"pack/{LANGUAGE}", 'apostrophe = "ʔ"', 'apostrophe = "ʻ"')
    assert Document(Checker("pack"), "Womisu kalupa ").complete(0, 14)[0].text == "subaʻuke"
