"""What `build` learns of people's errors, and of its sources' care, in an invented language."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from hocak_lsp import Checker, Options

SYLLABLES = ["".join(pair) for pair in product("gklmnst", "aiu")] + ["nga", "taa", "luu"]
WORDS = ["".join(random.Random(n).choices(SYLLABLES, k=4)) for n in range(700)]


def text(words, size=900):
    choices = random.Random(0).choices
    return "".join(" ".join(choices(words, k=4)) + ".\n" for _ in range(size))


def test_corrections_teach_errors_in_words_that_they_do_not_have(cli, write):
    write("text.txt", text(WORDS))
    write("fixed.tsv", "written\tcorrect\n" + "".join(f"{w.replace('su', 'mi', 1)}\t{w}\n" for w in WORDS[:300]))
    cli("build", "text.txt", "--language", "xx:Other", "--out", "before")
    result = cli("build", "text.txt", "fixed.tsv", "--language", "xx:Other", "--out", "after")
    after, before = map(int, re.findall(r"for (\d+)%", result.err))
    assert after > before + 10

    def right(pack):
        checker = Checker(pack, Options(languages=()))
        unseen = {word.replace("su", "mi", 1): word for word in WORDS[300:] if "su" in word}
        return sum(checker.suggest(typed)[0].text == word for typed, word in unseen.items()) / len(unseen)

    assert right("after") > max(0.8, right("before") + 0.1)


def test_a_table_of_corrections_alone_extends_a_pack(cli, write):
    write("text.txt", text(WORDS, 200))
    write("fixed.csv", "written,correct\n" + "".join(f"{w.replace('su', 'mi')},{w}\n" for w in WORDS if "su" in w))
    cli("build", "text.txt", "--language", "xx:Other", "--out", "pack")
    assert cli("--pack", "pack", "build", "fixed.csv", "--out", "pack").status == 0
    assert "su\tmi\t" in Path("pack/measured/edits.tsv").read_text(encoding="utf-8")


@pytest.mark.parametrize("careless", [True, False])
def test_a_source_that_never_marks_length_does_not_make_short_spellings_words(cli, write, careless):
    long = [word for word in WORDS if re.search("aa|uu", word)]
    short = [re.sub(r"(.)\1", r"\1", word) for word in long]
    write("facts/language.toml", 'code = "xx"\nname = "Other"\nlong = "aiu"\n')
    write("careful.txt", text(WORDS, 300))
    write("other.txt", text([*(short if careless else long)[::-1], "taagi"], 200))
    result = cli("--pack", "facts", "build", "careful.txt", "other.txt", "--from-scratch", "--out", "pack")
    pack = Checker("pack").pack
    assert ("other.txt leaves length off" in result.err, "careful.txt leaves" in result.err) == (careless, False)
    assert [word for word in short if pack.attests(word) and word not in WORDS] == []
    assert pack.attests("taagi")
