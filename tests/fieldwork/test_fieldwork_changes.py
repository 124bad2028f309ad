"""`fix` and `convert` change only the chosen text, and leave the tiers aligned."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from fieldwork_files import eaf, entry, flextext, form, item, lift, phrase, tier, word

from hocak_lsp import Checker, Document, HouseStyle, apply_edits, convert_text
from hocak_lsp.documents.document import Edit
from hocak_lsp.markup import Prose
from hocak_lsp.markup.fieldwork import fields
from hocak_lsp.text.orthography import composed, decomposed, unmarked

WORDS = ["wąąkšik", "hinųkra", "nįįkjąk", "šųųkra", "wažątire", "horoǧoc", "kerepąną"]
DECOY = "waaksik hinukra"


def fix(checker, text, kind="xml", **options):
    return apply_edits(text, Document(checker, text, kind, **options).confident_edits())


def convert(checker, text, kind="xml"):
    return convert_text(checker, text, "plain", kind)


def as_elan(sentences, write):
    return eaf(
        tier("tx", *(" ".join(map(write, words)) + "." for words in sentences)),
        tier("ft", *[DECOY] * len(sentences), parent="tx"),
        tier("words", *([write(each.lower()) for each in words] for words in sentences), parent="tx"),
        tier("mb", *DECOY.split(), parent="words"),
        f"<!-- {DECOY} --><CV_ENTRY>{DECOY}</CV_ENTRY>",
    )


def as_lift(sentences, write):
    decoys = {"forms": form(DECOY, "win-fonipa"), "more": f"<etymology>{form(DECOY)}</etymology>"}
    decoys["more"] += f"<note>{form(DECOY, 'en')}</note>"
    return lift(*(entry(write(words[-1]), " ".join(map(write, words)), **decoys) for words in sentences))


def as_flextext(sentences, write):
    def analysed(number, words):
        sentence = " ".join(map(write, words)) * (number % 2)
        return phrase(
            sentence, *(word(write(each), ("waaksik", DECOY)) for each in words), more=item(DECOY, "gls", "en")
        )

    return flextext(*(analysed(*each) for each in enumerate(sentences)))


def marked_up(random, spans):
    """Writes a word in one of the ways that XML has. One that is as long gets the same markup in the same places."""

    def write(text):
        letters = re.findall(".[\u0300-\u036f]*", text)
        head, tail = "".join(letters[: (cut := random.randint(1, 3))]), "".join(letters[cut:])
        ways = [text, text, f"<![CDATA[{text}]]>", f"{head}<!--a-->{tail}", f"&#{ord(text[0])};{text[1:]}"]
        return random.choice(ways + [f"{head}<span class='a>'>{tail}</span>"] * spans)

    return write


def saved(text, random):
    return random.choice(["", "\ufeff"]) + text.replace("\n", random.choice(["\n", "\r\n", " "]))


def values(text):
    return [composed("".join(node.itertext())) for node in ElementTree.fromstring(text.encode()).iter()]


@pytest.mark.parametrize("change", [fix, convert])
@pytest.mark.parametrize("file", [as_elan, as_lift, as_flextext])
def test_only_the_vernacular_changes_and_the_tiers_stay_aligned(checker, file, change):
    for seed in range(12):
        random = Random(seed)
        right = [random.choices(WORDS, k=random.randint(2, 5)) for _ in range(4)]
        right = [[words[0].capitalize(), *words[1:]] for words in right]
        lost = set(WORDS if change is convert else random.sample(WORDS, 3))
        wrong = [[unmarked(each) if each.lower() in lost else each for each in words] for words in right]
        normal = decomposed if seed % 2 and wrong != [list(map(unmarked, words)) for words in wrong] else composed
        before, expected = (
            saved(normal(file(sentences, marked_up(Random(seed), file is as_lift))), Random(seed))
            for sentences in (wrong, right)
        )
        after = change(checker, before)
        assert values(after) == values(expected) != values(before), seed
        if "&#" not in before:
            assert after == expected, seed
        # Whatever way a new letter is written in, no other byte has changed.
        assert unmarked(re.sub(r"&#(\d+);", lambda found: chr(int(found[1])), after)) == unmarked(
            re.sub(r"&#(\d+);", lambda found: chr(int(found[1])), before)
        )


@pytest.mark.parametrize("file", [as_elan, as_lift, as_flextext])
def test_a_large_file_follows_edits_as_a_fresh_reading_does(monkeypatch, file):
    monkeypatch.setattr(fields, "LARGE", 0)
    random = Random(0)
    for end in ("\n", " "):
        text = file([WORDS[:4], WORDS[2:]], str).replace("\n", end)
        prose = Prose(lines := text.split("\n"), "xml")
        for _ in range(40):
            at = random.choice([found.start() for found in re.finditer("[ąųš]", text)]) + random.randint(0, 1)
            text = text[:at] + random.choice(["a", "kk", "&#353;"]) + text[at:]
            line = text.count("\n", 0, at)
            lines[line] = text.split("\n")[line]
            prose.edit(lines, line, 1, 1)
            fresh = Prose(lines, "xml")
            column = at - text.rfind("\n", 0, at) - 1
            assert (prose.lines, prose.fields.place(line, column)) == (fresh.lines, fresh.fields.place(line, column))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("hi&#382;&#261; waaksik", "hi&#382;&#261; w&#261;&#261;k&#353;ik"),
        ("hižą w&#x105;aksik", "hižą w&#x105;&#x105;k&#x161;ik"),
        ("hi&#382;&#261; <![CDATA[waaksik]]>", "hi&#382;&#261; <![CDATA[wąąkšik]]>"),
        ("hižą &quot;waaksik&quot; &amp;", "hižą &quot;wąąkšik&quot; &amp;"),
        ("hižą *waaksik", "hižą *waaksik"),
    ],
)
def test_a_fix_is_written_as_the_file_is(checker, before, after):
    assert fix(checker, eaf(tier("tx", before))) == eaf(tier("tx", after))


def test_a_file_in_another_encoding_gets_references(checker):
    before, after = (eaf(tier("tx", text)) for text in ("waaksik", "w&#261;&#261;k&#353;ik"))
    assert fix(checker, before.replace("UTF-8", "ISO-8859-1")) == after.replace("UTF-8", "ISO-8859-1")


def test_a_word_on_a_line_of_its_own_is_judged_in_its_sentence(checker):
    def file(*sentence):
        return flextext(phrase("", *map(word, sentence)))

    assert fix(checker, "Hiza", "text") == "Hiza"
    assert fix(checker, file("Hiza", "wąąkšik", "šųųkra")) == file("Hižą", "wąąkšik", "šųųkra")


def test_edits_to_such_words_leave_the_findings_of_a_fresh_check(checker):
    random, choices = Random(0), ["Hiza", "hiza", "wąąkšik", "the", "womn", "hinuk"]
    document = Document(checker, flextext(*[phrase("", *map(word, choices))] * 2), "flextext")
    for _ in range(25):
        line = random.choice([number for number, text in enumerate(document.lines) if 'type="txt"' in text])
        own = item(random.choice(choices)).strip()
        document.edit(line, 1, random.choice([[own], [own, "</word><word>", own], ["", own], []][: 3 + (line > 25)]))
        fresh = Document(checker, document.lines, "flextext")
        assert list(document.findings()) == list(fresh.findings())
        assert document.confident_edits() == fresh.confident_edits()


def test_a_star_ends_with_its_annotation(checker):
    before, after = (
        eaf(tier("tx", "*hižą waaksik", f"hižą {last}")).replace("\n", " ") for last in ("waaksik", "wąąkšik")
    )
    assert fix(checker, before) == after


def test_the_utterance_follows_a_chosen_word_tier(checker):
    before, after = (
        eaf(tier("tx", f"{own.capitalize()} hižą"), tier("words", [own, "hižą"], parent="tx"))
        for own in ("waaksik", "wąąkšik")
    )
    assert fix(checker, before, tiers=["words"]) == after


def test_one_of_two_like_words_takes_its_own_copy_along(checker):
    def file(second):
        return eaf(tier("tx", f"hiza ruuc {second}"), tier("words", ["hiza", "ruuc", second], parent="tx"))

    document = Document(checker, file("hiza"), "elan")
    line = next(number for number, text in enumerate(document.lines) if "ruuc" in text)
    start = document.lines[line].rindex("hiza")
    made = document.aligned([document.replacement(line, start, start + 4, "hižą")])
    assert apply_edits(file("hiza"), made) == file("hižą") and document.aligned(made) == made


LISTED = '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="listed" CONTROLLED_VOCABULARY_REF="a"/>'


@pytest.mark.parametrize(
    "text",
    [
        eaf(tier("tx", "hižą waaksik"), tier("words", ["hižą", "waak=sik"], parent="tx")),
        eaf(tier("tx", "hižą waaksik", kind="listed"), LISTED),
        eaf(tier("tx", "hižą waaksik")).replace('ID="tx0"', 'ID="tx0" CVE_REF="a"'),
        eaf(tier("tx", "hižą waaksik")).replace("</TIER>", ""),
        lift(entry("waaksik", "hižą waaksik", gloss="reed"), entry("wąąkšik", gloss="person")),
        flextext(phrase("", f"<word>{item('*', 'punct')}</word>", word("hižą"), word("waaksik"))),
        lift(entry("wąąkšk", "hižą wąąkšk")),
    ],
)
def test_what_would_break_is_flagged_and_not_fixed(checker, text):
    assert any(Document(checker, text, "xml", tiers=["tx"]).findings())
    assert fix(checker, text, tiers=["tx"]) == text


def test_a_word_is_not_parted_from_its_analysis():
    prose = Prose([line := flextext(phrase("hinųkhižą", word("hinųkhižą"))).replace("\n", "")], "flextext")
    start = line.index("hinųkhižą")
    assert [prose.is_safe(0, start, start + 9, text) for text in ("hinųkižą", "hinųk hižą")] == [True, False]


def test_a_headword_is_respelled_where_its_meaning_agrees_or_the_user_has_a_rule():
    checker = Checker(style=HouseStyle(preferred={"eja": "eeja"}))

    def file(there, woman):
        return lift(entry(there, gloss="there"), entry(woman, gloss="a woman"), entry("waaksik", gloss="reed"))

    assert fix(checker, file("eja", "hinuk")) == file("eeja", "hinųk")


def bundle(words, measure, spare, markers=("tx", "mb", "ge")):
    """Toolbox's layout: each column is as wide as its widest item."""
    rows = [words, [f"{unmarked(each)[:3]} -rą" for each in words], [f"g{n}  -DEF" for n in range(len(words))]]
    widths = [max(map(measure, column)) + 1 + spare for column in zip(*rows, strict=True)]
    padded = (
        "".join(cell + " " * (width - measure(cell)) for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    return "".join(f"\\{marker} {row.rstrip()}\n" for marker, row in zip(markers, padded, strict=True))


def in_bytes(text):
    return len(text.encode())


def columns(line, measure, every):
    content = line.partition(" ")[2]
    return [measure(content[: found.start()]) for found in re.finditer(r"\S+", content)][::every]


@pytest.mark.parametrize("change", [fix, convert])
@pytest.mark.parametrize("measure", [in_bytes, len])
def test_toolbox_columns_stay_aligned(checker, change, measure):
    for seed in range(10):
        random = Random(seed)
        right, markers = (
            random.choices(WORDS, k=4),
            random.choice([("tx", "mb", "ge"), ("t", "m", "gl"), ("tx", "a", "b")]),
        )
        wrong = [unmarked(each) if change is convert or n != 2 else each for n, each in enumerate(right)]
        before = f"\\ref 1\n{bundle(wrong, measure, random.randint(0, 2), markers)}\\ft A  dog.\n"
        after = change(checker, before, "toolbox")
        _, text, morphemes, glosses, *_ = after.split("\n")
        assert text.split()[1:] == right and after.endswith("\\ft A  dog.\n"), seed
        assert columns(text, measure, 1) == columns(morphemes, measure, 2) == columns(glosses, measure, 2), seed
        assert unmarked(after).split() == unmarked(before).split()


@pytest.mark.parametrize(
    ("before", "end", "text", "after"),
    [
        ("\\tx hiza   ruuc\n\\mb one    eat", 8, "hižą", "\\tx hižą ruuc\n\\mb one    eat"),
        ("\\tx hiza ruuc\n\\mb one  eat\n\\nt a b", 8, "hižą", "\\tx hižą ruuc\n\\mb one    eat\n\\nt a b"),
        ("\\tx hizaa ruuc\n\\mb one   eat", 9, "hi", "\\tx hi    ruuc\n\\mb one   eat"),
        ("\\tx hiza ruuc\n\\mb one eat", 8, "hižą", "\\tx hižą ruuc\n\\mb one eat"),
        ("\\tx hiza ruuc\n\\ft some food", 8, "hižą", "\\tx hižą ruuc\n\\ft some food"),
        ("\\tx hiza\truuc\n\\mb one\teat", 8, "hižą", "\\tx hižą\truuc\n\\mb one\teat"),
    ],
)
def test_toolbox_padding(checker, before, end, text, after):
    document = Document(checker, before, "toolbox")
    made = document.aligned([Edit(0, 4, end, text)])
    assert apply_edits(before, made) == after and document.aligned(made) == made
