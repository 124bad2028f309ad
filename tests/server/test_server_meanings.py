from lsp_client import edits_of, span


def test_an_english_word_is_offered_its_translations_only_when_asked(launch):
    editor = launch(None).initialize()
    uri = editor.open("the dogs\n")
    [action] = [a for a in editor.actions(uri, span(0, 5, 5)) if a["title"].startswith("In Hoocąk: šųųk, dog")]
    assert (action["kind"], edits_of(action)) == ("refactor.rewrite", [{"range": span(0, 4, 8), "newText": "šųųk"}])
    assert editor.actions(uri, span(0, 5, 5), ["quickfix"]) == []
    context = {"diagnostics": [], "triggerKind": 2}
    automatic = {"textDocument": {"uri": uri}, "range": span(0, 5, 5), "context": context}
    assert editor.request("textDocument/codeAction", automatic) == []
