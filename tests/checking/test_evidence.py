"""Nothing is said or changed without evidence that the text is in the pack's language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hocak_lsp import Checker, Document, HouseStyle, Options, apply_edits, convert_text
from hocak_lsp.text.tokens import WORD

# Strings of words to stand for a document in the language. They are not meant as sentences.
HOOCAK = "hinųk hižą wąąkšik\nšųųk wažątire nąąžį\n\n"
FOREIGN = {
    "Spanish": "La hija de mi hermana nunca hace nada.\nEste archivo no es posible de abrir.",
    "German": "Wir werden heute nicht arbeiten.\nDie Kinder haben ihre Hausaufgaben\ngemacht.",
    "French": "Nous mangeons chaque jour du fromage.\nCette fenêtre ne ferme jamais.",
    "Polish": "Wąski most łączy dwa brzegi rzeki.\nMąż czyta książkę.",
    "Finnish": "Haluaisin kupin kahvia ja pullan.\nHuomenna sataa koko päivän.",
    "Lakota": "Wičháša kiŋ wašté.\nŠúŋka kiŋ sápe.",
    "Russian": "Сегодня хорошая погода.",
}
TECHNICAL = [
    "numpy\nmmap\npprint\npydantic",
    "if kwargs:\n    pass\nelif argv:\n    exec(src)",
    "Run gzip on the sdist, then rsync it here.\nWe recieve teh wheels from upstream.",
]


@pytest.fixture(scope="module")
def checker():
    return Checker()


def flagged(checker, text, asked=False):
    return [finding.word for _, finding in Document(checker, text, asked=asked).findings()]


def fixed(checker, text):
    return apply_edits(text, Document(checker, text).confident_edits())


def completions(checker, text):
    *above, line = text.split("\n")
    return [item.text for item in Document(checker, text, asked=False).complete(len(above), len(line))]


@pytest.mark.parametrize("text", [*FOREIGN.values(), *TECHNICAL])
def test_a_document_without_the_language_is_silent_and_never_changed(checker, text):
    document = Document(checker, text, asked=False)
    assert document.silent
    assert list(document.findings()) == []
    assert document.explain(0, 1) is None
    ends = [(n, word.end()) for n, line in enumerate(document.lines) for word in WORD.finditer(line)]
    assert [end for end in ends if document.complete(*end)] == []
    assert {fixed(checker, text), convert_text(checker, text, "plain"), convert_text(checker, text, "auto")} == {text}


@pytest.mark.parametrize("language", FOREIGN)
def test_a_foreign_passage_is_left_alone_in_a_document_of_the_language(checker, language):
    text = f"{HOOCAK * 5}{FOREIGN[language]}\n\n{HOOCAK}"
    assert flagged(checker, f"{text}waaksik") == ["waaksik"]
    assert fixed(checker, f"{text}waaksik") == f"{text}wąąkšik"
    plain = "waaksik hiza hinuk\n\n{}\n\nwaaksik hiza hinuk".format
    assert convert_text(checker, plain(FOREIGN[language]), "plain").split("\n\n")[1] == FOREIGN[language]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("waaksik", ["waaksik"]),
        ("suuk - dog", ["suuk"]),
        ("nii - water", ["nii"]),
        ("We recieve it.", []),
        ("We recieve it.\n\n\n\n\nhinųk", ["recieve"]),
        (FOREIGN["German"] + "\n\nwaaksikra hinuk", ["waaksikra", "hinuk"]),
        ("hižą xqzvv hinųk", ["xqzvv"]),
    ],
)
def test_a_little_of_the_language_is_enough(checker, text, words):
    assert flagged(checker, text) == words


def test_misspelled_glosses_are_english_however_many_there_are(checker):
    glosses = ["womman", "peeple", "recieve", "becuase", "langwage"]
    assert flagged(checker, "\n".join(f"hinųk - {gloss}" for gloss in glosses)) == glosses


def test_english_is_checked_when_asked_but_never_changed(checker):
    assert flagged(checker, "We recieve it.", asked=True) == ["recieve"]
    assert fixed(checker, f"{HOOCAK}We recieve it becuase of teh rain.").endswith("We recieve it becuase of teh rain.")


def test_with_no_other_language_every_word_is_checked():
    assert flagged(Checker(options=Options(languages=())), "werden spielen") == ["werden", "spielen"]


@pytest.mark.parametrize(
    "line",
    [
        "a aa ą ąą b c e ee g ǧ h i ii į įį u uu ų ųų",
        "Aa Ąą Bb Šš Uu Žž",
        "uu\tas in moon",
        "hi-nųk, wa-žą-ti-re, ke·re·pą·ną, hi.nųk, šųųk=ižą",
        "ii) hinųk  iii) wijuk",
        "iv. Hinųk",
        "Plums, etc. and approx. ten pears, cf. the list, e.g. these.",
        "We have plums, pears, etc.",
        "Ho-Chunk hinųk hižą",
        "Omaha has šą́ge, and Lakota has šúŋka for it.",
        "mp3 x86 sha1sum wąąkšik2 wąąkšik¹",
    ],
)
def test_letters_labels_abbreviations_and_quoted_forms_are_quiet(checker, line):
    assert flagged(checker, HOOCAK + line) == []


@pytest.mark.parametrize(
    ("typed", "word", "first"),
    [
        ("WĄąkšik", "WĄąkšik", "Wąąkšik"),
        ("wĄĄKŠIK", "wĄĄKŠIK", "Wąąkšik"),
        ("wąąKšik", "wąąKšik", "wąąkšik"),
        ("waaksik2", "waaksik", "wąąkšik"),
        ("wąąk7šik", "wąąk7šik", "wąąkšik"),
        ("HooCak", "HooCak", "HooCąk"),
        ("hižą uu", "uu", "ųų"),
    ],
)
def test_slips_that_look_like_codes_are_flagged(checker, typed, word, first):
    document = Document(checker, f"hinųk {typed} hižą")
    found = list(document.findings())
    assert [finding.word for _, finding in found] == [word]
    assert document.fixes(found)[0][0].text == first


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *((f"waaksik{mark}", f"wąąkšik{mark}") for mark in ("¹", "²³", "₁", "①", "†")),
        ("wazatíre", "wažątíre"),
        ("waak\u00adsik", "wąąk\u00adšik"),
        *((same, same) for same in ("waaksikᵃ", "waaksik2", "lessons/waaksik", "Nina", "ma-sí", "WI")),
    ],
)
def test_nothing_but_a_words_own_letters_changes(checker, typed, result):
    assert fixed(checker, f"hinųk {typed} hižą") == f"hinųk {result} hižą"
    assert convert_text(checker, f"hinuk {typed} hiza", "plain") == f"hinųk {result} hižą"


def test_a_dictionarys_rule_is_applied_in_its_own_language_only(checker):
    styled = checker.with_style(HouseStyle(preferred={"here": "heere", "colour": "color"}))
    assert (
        fixed(styled, "hinųk here hižą\nThe colour is right here now.")
        == "hinųk heere hižą\nThe color is right here now."
    )


def test_a_verdict_does_not_depend_on_what_was_checked_before():
    checker = Checker(style=HouseStyle(frozenset({"hąt"})))
    before = checker.check_lines(["hižą hat hinųkra"])
    assert checker.check_lines(["She wore a hat to the dance."]) == [()]
    assert checker.check_lines(["hižą hat hinųkra"]) == before != [()]


def test_the_first_word_of_a_new_file_is_completed(checker):
    assert completions(checker, "waaks")[0] == "wąąkšik"
    assert completions(checker, "No") == completions(checker, "I ") == []


@pytest.mark.parametrize("typed", ["waaks", "hinukr", "wazatir"])
def test_some_beginnings_cannot_be_whole_words(checker, typed):
    assert Document(checker, typed).is_unfinished(0, len(typed))


@pytest.mark.parametrize("typed", ["xete", "haja", "waaksik", "waaksig", "Hana", "Waaks", "woman", "sepan", "p", ""])
def test_any_other_may_be(checker, typed):
    assert not Document(checker, f"hižą {typed}").is_unfinished(0, 5 + len(typed))


LINES = [
    "",
    "hinųk hižą",
    "waaksik",
    "suuk",
    "hija",
    "xqzvv",
    "We recieve it here.",
    *"\n".join(FOREIGN.values()).split("\n"),
]
some_lines = st.lists(st.sampled_from(LINES), min_size=1, max_size=8)


@given(start=some_lines, asked=st.booleans(), data=st.data())
def test_edits_leave_the_findings_of_a_fresh_check_and_every_change_is_told(checker, start, asked, data):
    document, told = Document(checker, start, asked=asked), [()] * len(start)
    for _ in range(data.draw(st.integers(1, 5))):
        first = data.draw(st.integers(0, len(told) - 1))
        removed, lines = data.draw(st.integers(0, len(told) - first)), data.draw(some_lines)
        document.edit(first, removed, lines)
        told[first : first + removed] = [()] * len(lines)
        if data.draw(st.booleans()):
            document.complete(first, 0)
        for numbers in document.check():
            for number in numbers:
                told[number] = document.checked(number)
        fresh = Document(checker, document.lines, asked=asked)
        assert [(n, finding) for n, found in enumerate(told) for finding in found] == list(fresh.findings())
        assert (document.silent, document.confident_edits()) == (fresh.silent, fresh.confident_edits())
