import subprocess
import sys

import pytest
from lsp_client import PATIENCE, PROGRAM, PUBLISH, RequestError, position, span

CONFIGURABLE = {"workspace": {"configuration": True}}
PULL = {"textDocument": {"diagnostic": {}}}


def patched(replacement):
    """A server whose checker first does something else with each batch of lines."""
    return [
        "-c",
        "import sys; from hocak_lsp.cli import main; from hocak_lsp.checking.pipeline import Pipeline\n"
        "check = Pipeline.check_lines\n"
        f"def check_lines(self, lines):\n    {replacement}\n    return check(self, lines)\n"
        "Pipeline.check_lines = check_lines; sys.exit(main())",
    ]


def code_of(call, *arguments):
    with pytest.raises(RequestError) as failure:
        call(*arguments)
    return failure.value.code


@pytest.mark.parametrize(("shutdown", "code"), [(True, 0), (False, 1)])
def test_exit_code(launch, shutdown, code):
    editor = launch(program=PROGRAM).initialize()
    if shutdown:
        assert editor.request("shutdown") is None
    editor.notify("exit")
    assert editor.process.wait(PATIENCE) == code
    assert editor.log.read_text() == ""


def test_ends_with_its_input(launch):
    editor = launch(program=PROGRAM).initialize()
    editor.process.stdin.close()
    assert editor.process.wait(PATIENCE) == 1


def test_ends_with_the_editors_process(launch):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as parent:
        editor = launch(program=PROGRAM).initialize(processId=parent.pid)
        assert editor.flagged(editor.open("hiza")) == ["hiza"]
    assert editor.process.wait(PATIENCE) == 1


def test_requests_out_of_turn_are_refused(launch):
    editor = launch()
    assert code_of(editor.request, "shutdown") == -32002
    editor.initialize()
    assert code_of(editor.initialize) == -32600
    editor.request("shutdown")
    assert code_of(editor.request, "textDocument/hover") == -32600


def test_a_reply_after_shutdown_does_not_hang(launch):
    editor = launch(program=PROGRAM)
    editor.answers["workspace/configuration"] = None
    editor.initialize(CONFIGURABLE)
    asked = editor.wait(lambda message: message.get("method") == "workspace/configuration")
    editor.request("shutdown")
    editor.write({"id": asked["id"], "result": [{}, {}]}, {"method": "exit"})
    assert editor.process.wait(PATIENCE) == 0


def test_bad_messages_do_not_end_the_server(editor):
    editor.write(b"{not json", b"\xff", b"[1]", b"{}", {"method": "$/cancelRequest"}, {"id": "unasked", "result": 1})
    editor.notify("textDocument/didOpen", {"textDocument": {"text": "private"}})
    editor.notify("textDocument/didChange", {"textDocument": {"uri": "file:///never-opened.txt"}})
    editor.notify("no/such/notification")
    assert code_of(editor.request, "no/such/request") == -32601
    assert code_of(editor.request, "textDocument/hover", {"private": 1}) == -32603
    assert editor.flagged(editor.open("hiza")) == ["hiza"]
    codes = [message["error"]["code"] for message in editor.received if message.get("id", 0) is None]
    assert codes == [-32700, -32700, -32600, -32600, -32600]
    assert "private" not in editor.log.read_text()


def test_requests_about_a_closed_document_get_nothing(shared_editor):
    uri = shared_editor.open("hiza")
    shared_editor.close(uri)
    assert shared_editor.actions(uri, span(0, 0, 4)) == []
    assert shared_editor.at("hover", uri, 0, 0) is None
    assert shared_editor.at("completion", uri, 0, 2) is None
    assert shared_editor.sent(PUBLISH)[-1] == {"uri": uri, "diagnostics": []}


def test_printing_does_not_reach_the_protocol(launch):
    editor = launch(program=patched("print('stray', flush=True)")).initialize()
    assert editor.flagged(editor.open("hiza")) == ["hiza"]
    assert "stray" in editor.log.read_text()


def test_a_fault_costs_one_check_and_logs_no_text(launch):
    editor = launch(program=patched("assert 'hinuk' not in lines, lines")).initialize()
    uri = editor.open("hinuk\nwaaksik", "a.txt")
    assert editor.flagged(uri) == []
    assert editor.told("a.txt is not checked")
    editor.change(uri, (span(0, 0, 5), "hiza"))
    assert editor.flagged(uri) == ["hiza", "waaksik"]
    assert "AssertionError" in editor.log.read_text()
    assert "waaksik" not in editor.log.read_text()


def opening(editor, texts):
    """Opens them all in one write, behind a document whose check holds the server until that has arrived."""
    messages, editor.notify = [], lambda method, params: messages.append({"method": method, "params": params})
    uris = [editor.open(text) for text in texts]
    del editor.notify
    editor.flagged(editor.open("first"))
    editor.open("wait")
    editor.write(*messages)
    return uris


WAIT = "'wait' in lines and __import__('time').sleep(0.3)"


def test_documents_that_open_together_are_checked_together(launch):
    editor = launch(program=patched(f"{WAIT}; print('hiza' in lines and 'hinuk' in lines, flush=True)")).initialize()
    uris = opening(editor, ["hiza\nwaaksik", "hižą", "hocak: allow waaksik\nwaaksik hiza", "\0", "hinuk"])
    assert [editor.flagged(uri) for uri in uris] == [["hiza", "waaksik"], [], ["hiza"], [], ["hinuk"]]
    assert "True" in editor.log.read_text()


def test_a_fault_in_one_of_several_new_documents_spares_the_others(launch):
    editor = launch(program=patched(f"{WAIT}; assert 'hinuk' not in lines")).initialize()
    uris = opening(editor, ["hiza", "hinuk", "waaksik"])
    assert [editor.flagged(uri) for uri in uris] == [["hiza"], [], ["waaksik"]]
    assert editor.told("1.txt is not checked")


@pytest.mark.parametrize("method", ["hover", "completion"])
def test_a_request_in_a_huge_new_document_holds_up_no_other(launch, method):
    editor = launch(program=patched("len(lines) > 9 and __import__('time').sleep(0.1)")).initialize()
    small, huge = editor.open("hiza"), editor.open("".join(f"hižą waaksik {n:400}\n" for n in range(4000)))
    slow, quick = (
        editor.question(f"textDocument/{method}", {"textDocument": {"uri": uri}, "position": position(0, column)})
        for uri, column in ((huge, 10), (small, 3))
    )
    editor.write(slow, quick)
    assert "wąąkšik" in str(editor.answer(slow)) and "hižą" in str(editor.answer(quick))
    answered = [message["id"] for message in editor.received if "result" in message]
    assert answered[-2:] == [quick["id"], slow["id"]]


def test_a_missing_pack_is_named_once(launch, tmp_path):
    editor = launch(tmp_path / "gone").initialize()
    assert [editor.flagged(editor.open("hiza")) for _ in range(2)] == [[], []]
    assert ["gone" in shown["message"] for shown in editor.sent("window/showMessage")] == [True]


def test_an_editor_that_pulls_gets_no_push(launch):
    editor = launch().initialize(PULL | {"workspace": {"diagnostics": {"refreshSupport": True}}})
    uri = editor.open("hiza hinuk")
    asked = {"textDocument": {"uri": uri}}
    asked["previousResultId"] = editor.request("textDocument/diagnostic", asked)["resultId"]
    assert editor.request("textDocument/diagnostic", asked)["kind"] == "unchanged"
    editor.run("hocak.addToUserDictionary", uri, ["hiza"])
    assert editor.sent("workspace/diagnostic/refresh") == [None]
    assert editor.request("textDocument/diagnostic", asked)["kind"] == "full"
    assert editor.flagged(uri) == ["hinuk"]
    editor.close(uri)
    assert editor.diagnostics(uri) == []
    assert editor.sent(PUBLISH) == []


def test_an_editor_that_cannot_be_told_to_pull_again_gets_push(launch):
    editor = launch().initialize(PULL, clientInfo={"name": "Neovim"})
    assert "diagnosticProvider" not in editor.offers
    assert editor.flagged(editor.open("hiza")) == ["hiza"]
