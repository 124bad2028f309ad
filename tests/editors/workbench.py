"""VS Code for tests: the packaged extension in code-server, on loopback, seen through Chromium."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from driving import CACHE, EDITORS, PATIENCE, clean_environment, installed, wait_for
from playwright.sync_api import expect, sync_playwright

_QUIET = {
    "chat.disableAIFeatures": True,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
_KEYS = {"\t": "Tab", "\n": "Enter", "\b": "Backspace", "\0": "Control+Space"}
_OFFLINE = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
expect.set_options(timeout=PATIENCE * 1000)


def _code_server(*arguments):
    # conda-forge's own launcher takes node from PATH, and splits arguments at spaces.
    return [installed("code-server", "node"), CACHE / "code-server/share/code-server/out/node/entry.js", *arguments]


def install_extension(folder):
    """Packages the extension as a user would, and installs it. Returns the folder of extensions."""
    path = f"{installed('code-server', 'node').parent}:{os.environ['PATH']}"
    vsix, extensions = folder / "hocak.vsix", folder / "extensions"
    package = ["npm", "run", "package", "--", "--out", vsix]
    subprocess.run(
        package, cwd=EDITORS / "vscode", env=os.environ | {"PATH": path, "PYTHON": sys.executable}, check=True
    )
    environment = clean_environment(folder / "home") | {"EXTENSIONS_GALLERY": "{}"}
    subprocess.run(
        _code_server("--extensions-dir", extensions, "--install-extension", vsix), env=environment, check=True
    )
    return extensions


@contextmanager
def chromium():
    installed("code-server", "node")
    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[loopback_only])


@contextmanager
def vscode(browser, extensions, environment, workspace, settings=None, trusted=True, **page_options):
    """A window on `workspace`, for the user whose HOME is in `environment`."""
    data = Path(environment["HOME"]) / "code data"
    (data / "User").mkdir(parents=True, exist_ok=True)
    (data / "User/settings.json").write_text(json.dumps(_QUIET | (settings or {})), encoding="utf-8")
    options = ["--bind-addr", "127.0.0.1:0", "--user-data-dir", data, "--extensions-dir", extensions, *_OFFLINE]
    command = _code_server(*options, *(["--disable-workspace-trust"] if trusted else []))
    # VSCODE_CLI keeps a login shell from replacing our PATH.
    password = secrets.token_hex()
    environment = environment | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1", "PASSWORD": password}
    log = data / "code-server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True) as process,
    ):
        try:
            address = wait_for(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text(encoding="utf-8")))[0]
            with browser.new_context(base_url=address, **page_options) as context:
                context.set_default_timeout(PATIENCE * 1000)
                context.request.post("/login", form={"password": password}, max_redirects=0)
                page = context.new_page()
                page.goto(f"/?folder={workspace}")
                yield Workbench(page, workspace)
        finally:
            os.killpg(process.pid, signal.SIGKILL)  # The whole group, so that the extension host goes too.


class Workbench:
    def __init__(self, page, workspace):
        self.page, self.workspace, self.keyboard = page, workspace, page.keyboard
        self.editor = page.locator(".editor-instance .monaco-editor[role=code]")
        self.lines = self.editor.locator(".view-lines .view-line")
        self.squiggles = self.editor.locator(".squiggly-warning")
        self.completions = self.editor.locator(".suggest-widget.visible .monaco-list-row")
        self.highlighted = self.editor.locator(".suggest-widget.visible .monaco-list-row.focused .label-name")
        self.actions = page.locator(".action-widget .monaco-list-row.action")
        self.choices = page.locator(".quick-input-list .monaco-list-row")
        self.status = page.locator('[id="hocak-lsp.hocak.status"]')
        self.tab = page.locator(".tab.active")
        self.dialog = page.locator(".monaco-dialog-box")

    def open(self, name):
        """By a click in the Explorer: no squiggle is drawn in a file that the URL opens."""
        self.page.get_by_role("treeitem", name=name, exact=True).dblclick()
        expect(self.tab).to_contain_text(name)
        expect(self.editor).to_have_class(re.compile(r"\bfocused\b"))

    def wait_for_server(self):
        expect(self.status.locator(".codicon-check, .codicon-eye")).to_be_visible()

    def type(self, text, pause):
        """A key at a time, with so many seconds between keys."""
        for key in text:
            if name := _KEYS.get(key):
                self.keyboard.press(name)
            else:
                self.keyboard.type(key)
            time.sleep(pause)

    def save(self):
        """Saves the active file, and returns its text."""
        self.keyboard.press("Control+s")
        expect(self.tab).not_to_have_class(re.compile(r"\bdirty\b"))
        return (self.workspace / self.tab.get_attribute("data-resource-name")).read_text(encoding="utf-8")

    def pick(self, label):
        self.choices.filter(has_text=label).first.click()

    def run(self, command):
        self.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        self.pick(command)

    def open_quick_fixes(self):
        expect(self.editor.locator(".lightBulbWidget:visible, [class*=codicon-gutter-lightbulb]")).to_be_visible()
        self.keyboard.press("Control+.")
        expect(self.actions.first).to_be_visible()

    def messages(self):
        """The notifications. They are read in the list of them, because a toast goes away."""
        center = self.page.locator(".notifications-center.visible")
        # A click is lost while the window is starting.
        wait_for(lambda: center.is_visible() or self.page.locator('[id="status.notifications"]').click())
        return center.locator(".notification-list-item")

    def message(self, text):
        """Looked for anew each time, since the list closes when its last message goes."""
        return wait_for(lambda: self.messages().filter(has_text=text), lambda found: found.is_visible())
