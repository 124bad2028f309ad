from pathlib import Path


def test_a_rule_with_no_effect_is_told_once_and_stops_nothing(cli, write):
    write("hocak-words.txt", "eja → eeja\nč → c\n")
    files = [write(name, "hinųk hižą eja hanąąc") for name in ("a.txt", "b.txt")]
    result = cli("fix", "--write", ".")
    assert (result.status, result.err.count("hocak-words.txt:2: č → c has no effect")) == (0, 1)
    assert [file.read_text(encoding="utf-8") for file in files] == ["hinųk hižą eeja hanąąc"] * 2


def test_a_rule_for_a_part_of_a_word_gives_a_build_no_word(cli, write):
    write("hocak-words.txt", "tobarik\nselamun\n-kjane → -kjene\nň → r\neja → eeja\n")
    assert cli("build", "hocak-words.txt", "--language", "xx:X", "--out", "pack").status == 0
    table = Path("pack/measured/words.tsv").read_text(encoding="utf-8")
    assert {"tobarik", "eeja", "kjene", "r"} & set(table.split()) == {"tobarik", "eeja"}
