import pytest
from fieldwork_files import eaf, entry, lift, tier
from lsp_client import edits_of, span


def transcript(said):
    return eaf(
        tier("tx", f"😀 hi&#382;ą {said}"), tier("words", ["hižą", said], parent="tx"), tier("ft", "hiza", parent="tx")
    )


@pytest.mark.parametrize("end", ["\r\n", " "])
def test_squiggles_hover_completion_and_fix_all(shared_editor, end):
    editor = shared_editor
    uri = editor.open(transcript("waaksik").replace("\n", end), f"a{len(end)}.eaf", "xml")
    [squiggle] = editor.diagnostics(uri)
    assert editor.flagged(uri) == ["waaksik"] and squiggle["message"].endswith("(tier tx at 00:00:00.250)")
    line, column = squiggle["range"]["start"].values()
    assert editor.at("hover", uri, line, column + 2)["contents"]["value"].startswith("waaksik")
    completion = editor.at("completion", uri, line, column + 5)["items"][0]["textEdit"]
    assert completion == {"range": span(line, column, column + 5), "newText": "wąąkšik"}
    [fix_all] = editor.actions(uri, squiggle["range"], ["source.fixAll"])
    editor.apply(uri, edits_of(fix_all if "edit" in fix_all else editor.request("codeAction/resolve", fix_all)))
    assert editor.texts[uri] == transcript("wąąkšik").replace("\n", end)


def test_a_findings_entry_follows_an_edit_elsewhere(shared_editor):
    uri = shared_editor.open(lift(entry("hinųk", "hižą waaksik")), "a.lift")
    assert "entry “hinųk”" in shared_editor.diagnostics(uri)[0]["message"]
    shared_editor.apply(uri, [{"range": span(4, 28, 28), "newText": "ra"}])
    assert "entry “hinųkra”" in shared_editor.diagnostics(uri)[0]["message"]


def test_an_open_choice_is_shown_until_a_setting_makes_it(editor, tmp_path):
    text = eaf(tier("one", "hižą waaksik"), tier("two", "hinųk hiza"))
    notice, *squiggles = editor.diagnostics(editor.open(text, "a.eaf"))
    assert "any of the tiers one, two" in notice["message"] and len(squiggles) == 2
    (tmp_path / "hocak.toml").write_text("tiers = ['two']", encoding="utf-8")
    assert editor.flagged(editor.open(text, "b.eaf")) == ["hiza"]


def test_a_file_of_many_slices_is_read_whole(shared_editor):
    padding = f"<!-- {'a ' * 100} -->\n" * 1500
    text = eaf(tier("one", "hiza"), padding, tier("tx", "hižą waaksik"))
    assert shared_editor.flagged(shared_editor.open(text, "long.eaf")) == ["waaksik"]


def test_a_suffix_wins_over_the_id_of_another_file(shared_editor):
    """Eglot in Emacs 29 sends the id of the first file that it opened."""
    assert shared_editor.flagged(shared_editor.open("hižą waaksik % hiza", "a.tex", "html")) == ["waaksik"]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("b.eaf", transcript("waaksik"), transcript("wąąkšik")),
        ("b.sfm", "\\tx waaksik ruuc\n\\mb a       b", "\\tx wąąkšik ruuc\n\\mb a          b"),
    ],
)
def test_a_quick_fix_keeps_the_tiers_aligned(shared_editor, name, before, after):
    uri = shared_editor.open(before, name)
    shared_editor.apply(uri, edits_of(shared_editor.actions(uri, shared_editor.diagnostics(uri)[0]["range"])[0]))
    assert shared_editor.texts[uri] == after


def test_a_conversion_keeps_the_tiers_aligned(editor):
    before, after = (
        eaf(tier("tx", said), tier("w", said.split(), parent="tx")) for said in ("hiza waaksik", "hižą wąąkšik")
    )
    uri = editor.open(before, "a.eaf")
    editor.apply(uri, editor.convert(uri, span(0, 0, 0, before.count("\n")), "plain"))
    assert editor.texts[uri] == after
