import pytest
from lsp_client import RequestError, edits_of, span


def test_an_english_word_is_offered_its_translations_only_when_asked(launch):
    editor = launch(None).initialize()
    uri = editor.open("the dogs\n")
    [action] = [a for a in editor.actions(uri, span(0, 5, 5)) if a["title"].startswith("In Hoocąk: šųųk, dog")]
    assert (action["kind"], edits_of(action)) == ("refactor.rewrite", [{"range": span(0, 4, 8), "newText": "šųųk"}])
    assert editor.actions(uri, span(0, 5, 5), ["quickfix"]) == []
    context = {"diagnostics": [], "triggerKind": 2}
    automatic = {"textDocument": {"uri": uri}, "range": span(0, 5, 5), "context": context}
    assert editor.request("textDocument/codeAction", automatic) == []


def test_lookup_gives_entries_and_a_verbs_forms(launch):
    editor = launch(None).initialize()
    english = editor.request("hocak/lookup", {"query": "dog"})
    assert english["entries"][0]["word"] == "šųųk"
    assert "šųųk" not in [verb["verb"] for verb in english["verbs"]]
    verb = editor.request("hocak/lookup", {"query": "hiraperes"})["verbs"][0]
    assert (verb["verb"], verb["conjugated"]) == ("hiperes", True)
    assert {"person": "I", "text": "yaaperes", "attested": True, "basic": True} in verb["forms"]
    assert editor.request("hocak/lookup", {"query": " "}) == {"entries": [], "verbs": []}
    with pytest.raises(RequestError, match="expected a query"):
        editor.request("hocak/lookup", {"query": 3})
