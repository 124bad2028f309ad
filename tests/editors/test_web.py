"""The built page, in real Chromium. Starting Python takes seconds, so the tests share a page where they can."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from driving import EDITORS, clean_environment
from playwright.sync_api import expect

from benchmarks.web import CHECKED, SITE, served
from hocak_lsp import Checker, convert_text
from hocak_lsp.office import OfficeFile

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 700}
# Attested words, with errors, English, other notations and characters that take two units.
MESSY = """\
😀 nųųp taani joop saaca, waaksik hinuk
wijug: a cat that the womman recieved
wa\u0328a\u0328ks\u030cik hiraperez ha\u0328p wa'u šųųkra hižą
Das ist ein ganz anderer Satz.
<img src=x onerror=alert(1)> hinųk suuk"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A copy that tests may change, in a folder of its host, as a school would have it."""
    if not SITE.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("run `npm ci && npm run build` in editors/web")
    folder = tmp_path_factory.mktemp("host") / "spelling"
    shutil.copytree(SITE, folder)
    with served(folder.parent) as host:
        yield folder, f"{host}spelling/"


@contextmanager
def visitor(browser, address, **options):
    """A new browser profile, none of whose pages may fail, ask another origin, or send anything."""
    with browser.new_context(viewport=DESKTOP, has_touch=True, **options) as context:
        requests, faults = [], []
        context.on("request", lambda request: requests.append((request.method, request.url.removeprefix("blob:"))))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        # The browser blocks what the page's policy forbids, and the server logs its faults.
        signs = 'Content Security Policy|File "/site'
        context.on("console", lambda message: re.search(signs, message.text) and faults.append(message.text))
        context.on("dialog", lambda dialog: dialog.accept() if dialog.type != "alert" else faults.append("alert"))
        yield context
        origin = address.removesuffix("spelling/")
        assert requests
        assert [(method, url) for method, url in requests if method != "GET" or not url.startswith(origin)] == []
        assert faults == []


@pytest.fixture(scope="module")
def shared_page(browser, site):
    with visitor(browser, site[1], permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.goto(site[1])
        yield page


@pytest.fixture
def page(shared_page):
    shared_page.set_viewport_size(DESKTOP)
    shared_page.keyboard.press("Escape")
    shared_page.get_by_role("button", name="Options").click()
    shared_page.locator("#spelling").select_option("wisconsin")
    shared_page.get_by_role("button", name="Clear").click()
    shared_page.get_by_role("tab", name="Findings").click()
    shared_page.evaluate("document.getElementById('notices').replaceChildren()")
    return shared_page


def write(page, text):
    page.get_by_label("Your text", exact=True).focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)
    page.wait_for_selector(CHECKED, timeout=120_000)


def has_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))


def squiggles(page):
    return page.locator("#editor .squiggle")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, button="Save"):
    with page.expect_download() as download:
        press(page, button)
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def choose(page, name, data, field="#document-file"):
    page.set_input_files(field, {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((EDITORS / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
    return [(fault["id"], [node["html"][:200] for node in fault["nodes"]]) for fault in found]


def test_the_findings_are_the_commands(page, tmp_path):
    (tmp_path / "a.txt").write_text(MESSY, encoding="utf-8")
    command = [sys.executable, "-m", "hocak_lsp", "check", "--format", "json", tmp_path / "a.txt"]
    printed = subprocess.run(command, capture_output=True, env=clean_environment(tmp_path)).stdout
    found = json.loads(printed)
    assert len(found) > 5
    write(page, MESSY)
    has_text(page, MESSY)
    expect(squiggles(page)).to_have_text([finding["word"] for finding in found])
    expect(page.locator(".finding")).to_have_count(len(found))
    for row, finding in zip(page.locator(".finding").all(), found, strict=True):
        assert finding["message"].endswith(row.locator(".label").inner_text())
        row.click()
        card = page.get_by_role("dialog", name=f"About {finding['word']}")
        fixes = [fix["text"] + " unattested" * (not fix["attested"]) for fix in finding["suggestions"]]
        expect(card).to_be_visible()
        expect(card.locator(".fix")).to_have_text(fixes)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_typing_fixing_completing_and_restoring(page, size):
    page.set_viewport_size(size)
    pick = (lambda target: target.tap()) if size is PHONE else (lambda target: target.click())
    write(page, "hižą waaksik")
    pick(squiggles(page))
    expect(page.locator(".card")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    pick(page.locator(".fix").first)
    has_text(page, "hižą wąąkšik")

    page.keyboard.press("End")
    page.keyboard.type(" hinu")
    pick(page.get_by_role("option").filter(has=page.get_by_text("hinųk", exact=True)))
    page.keyboard.type(" ")
    for key in ("Capital", "Š", "ų", "ų"):
        pick(page.get_by_role("button", name=key, exact=True))
    page.keyboard.type("k")
    has_text(page, "hižą wąąkšik hinųk Šųųk")
    expect(page.locator("#meaning")).to_contain_text("dog")

    plain = "waaksik hinuk nii paa waruc"
    write(page, plain)
    pick(page.get_by_role("button", name="Restore diacritics"))
    has_text(page, convert_text(Checker(), plain, "plain"))
    expect(page.locator("#editor .guess").first).to_be_visible()
    pick(page.get_by_role("button", name="Undo"))
    has_text(page, plain)
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_the_keyboard_alone_fixes_a_word_and_no_list_takes_a_key(page):
    write(page, "hižą waaksik\nhinųk ")
    page.keyboard.press("Control+,")
    expect(page.locator(".fix").first).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Control+End")
    for keys in (["Enter"], ["Space"], ["ArrowDown", "Enter"], ["Tab"]):
        page.keyboard.type(" waaks")
        expect(page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")).to_contain_text(
            "wąąkšik"
        )
        page.wait_for_timeout(100)  # For a moment after it opens, a list takes no key at all.
        for key in keys:
            page.keyboard.press(key)
    has_text(page, "hižą wąąkšik\nhinųk  waaks\n waaks  wąąkšik waaks")
    expect(page.locator(".cm-content")).not_to_be_focused()


def test_a_card_that_a_click_opened_takes_no_key(page):
    write(page, "hižą waaksik")
    squiggles(page).click()
    expect(page.locator(".fix").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".cm-line")).to_have_count(2)
    assert "".join(page.locator(".cm-line").all_text_contents()) == "hižą waaksik"


def test_spellings_sure_fixes_and_copying(page):
    write(page, "hižą waaksik")
    press(page, "Make the sure fixes")
    has_text(page, "hižą wąąkšik")
    press(page, "Options")
    page.locator("#spelling").select_option("nebraska")
    expect(squiggles(page)).to_have_text(["wąąkšik"])
    page.get_by_label("The spelling that the text is in").select_option("wisconsin")
    press(page, "Convert")
    has_text(page, "hižą wą̄kšik")
    write(page, "Hočąk")
    press(page, "Options")
    page.get_by_label("The spelling that the text is in").select_option("dieterle")
    press(page, "Convert")
    has_text(page, "Hōcąk")
    press(page, "Copy")
    assert page.evaluate("navigator.clipboard.readText()") == "Hōcąk"


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_looking_up_and_every_pane_passes_axe(page, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    write(page, "hižą waaksik.")  # After a full stop no completion comes late, to cover a pane.
    page.get_by_role("tab", name="Look up").click()
    for query, shown in [("<b>zzz</b>", "no entry for “<b>zzz</b>”"), ("dog", "šųųk dog"), ("hiraperes", "know")]:
        page.get_by_role("searchbox").fill(query)
        page.keyboard.press("Enter")
        expect(page.locator("#entries")).to_contain_text(shown)
    page.locator("#entries summary").first.click()
    expect(page.get_by_role("row", name="I yaaperes", exact=True)).to_be_visible()
    assert violations(page) == []
    for role, name in [("tab", "My words"), ("tab", "Findings"), ("button", "Options"), ("button", "How far")]:
        page.get_by_role(role, name=name).click()
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_a_word_document_is_opened_corrected_and_saved(page, tmp_path):
    shutil.copy(EDITORS.parent / "tests/office/lesson.fodt", tmp_path)
    convert = ["soffice", "--headless", "--convert-to", "docx", "lesson.fodt"]
    subprocess.run(convert, cwd=tmp_path, env=clean_environment(tmp_path / "home"), check=True)
    data = (tmp_path / "lesson.docx").read_bytes()
    text = OfficeFile(data).text
    choose(page, "lesson.docx", data)
    has_text(page, text)
    squiggles(page).filter(has_text="waaksik").first.click()
    page.locator(".fix").first.click()
    name, copy = saved(page)
    assert (name, OfficeFile(copy).text) == ("lesson corrected.docx", text.replace("waaksik", "wąąkšik", 1))
    old, new = (zipfile.ZipFile(io.BytesIO(content)) for content in (data, copy))
    assert [part for part in old.namelist() if old.read(part) != new.read(part)] == ["word/document.xml"]


def test_a_text_file_keeps_its_line_ends_and_a_bad_file_changes_nothing(page):
    drop = """() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["\\ufeffhinuk\\r\\nšųųk"], "a.txt"));
      document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop)
    has_text(page, "hinuk\nšųųk")
    for name, data in [("b.docx", b"PK\3\4 cut short"), ("c.pdf", b"%PDF"), ("d.txt", b"\xe9t\xe9")]:
        choose(page, name, data)
        expect(page.locator("#notices .problem").last).to_contain_text(name)
    assert saved(page) == ("a corrected.txt", "\ufeffhinuk\r\nšųųk".encode())


def test_the_draft_and_words_outlast_a_second_tab_an_update_and_the_network(page, site):
    folder, address = site
    write(page, "hižą waaksik hinuk suuk")
    squiggles(page).first.click()
    press(page, "Add to my words")
    expect(squiggles(page)).to_have_text(["hinuk", "suuk"])
    choose(page, "hocak-words.txt", "\ufeffwaaksik\r\nsuuk\r\n".encode(), "#words-file")
    expect(squiggles(page)).to_have_text(["hinuk"])
    page.get_by_role("tab", name="My words").click()
    assert saved(page, "Save list") == ("hocak-words.txt", b"waaksik\nsuuk\n")

    with page.context.new_page() as second:
        second.goto(address)
        has_text(second, "hižą waaksik hinuk suuk")
        second.keyboard.type("haja ")
    has_text(page, "haja hižą waaksik hinuk suuk")

    expect(page.locator("#offline")).to_contain_text("now works")
    page_file, worker = folder / "index.html", folder / "service-worker.js"
    page_file.write_bytes(page_file.read_bytes().replace(b"<title>", b"<title>New "))
    worker.write_bytes(worker.read_bytes().replace(b"./?", b"./?new"))
    page.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
    expect(page.get_by_role("button", name="Update")).to_be_visible()
    gone = folder.rename(folder.with_name("gone"))
    page.context.set_offline(True)
    try:
        press(page, "Update")
        expect(page).to_have_title(re.compile("^New "))
        has_text(page, "haja hižą waaksik hinuk suuk")
        expect(squiggles(page)).to_have_text(["hinuk"])
    finally:
        gone.rename(folder)
        page.context.set_offline(False)


def test_with_no_storage_and_a_broken_download_it_says_so_and_tries_again(browser, site):
    folder, address = site
    [archive] = folder.glob("server-*.bin")
    whole = archive.read_bytes()
    archive.write_bytes(whole[:1000])
    with visitor(browser, address, service_workers="block") as context:
        context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
        page = context.new_page()
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
        page.keyboard.insert_text("hižą waaksik")
        expect(page.get_by_text("Your changes are not being kept")).to_be_visible()
        archive.write_bytes(whole)
        press(page, "Try again")
        expect(squiggles(page)).to_have_text(["waaksik"])
