"""The page's size and speed in real Chromium, all on one core. Build it first: npm run build, in editors/web.

python -m benchmarks.web [CORPUS]

Times are taken inside the page, from the browser's own event to the squiggles. Linux only (memory).
"""

import os
import re
import shutil
import statistics
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.latency import TYPED, document
from benchmarks.tables import show, verdict

ROOT = Path(__file__).parents[1]
SITE = ROOT / "editors/web/dist"
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
CHECKED = "#editor[data-checked]"
STARTS = 3

_STOPWATCH = """
window.times = { began: 0, took: [] };
for (const type of ["keydown", "paste"]) addEventListener(type, (event) => (times.began = event.timeStamp), true);
new MutationObserver((changes) => {
  if (changes[0].target.hasAttribute("data-checked")) times.took.push(performance.now() - times.began);
}).observe(document, { subtree: true, attributeFilter: ["data-checked"] });
"""
_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address of the plainest of hosts, which compresses nothing."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _timed(page, act):
    """Milliseconds until the squiggles are up to date."""
    count = page.evaluate("times.took.length")
    act()
    page.wait_for_function("count => times.took.length > count", arg=count, polling=150, timeout=120_000)
    return page.evaluate("times.took.at(-1)")


def _start(context, address):
    page = context.new_page()
    page.goto(address)
    page.wait_for_function("() => times.took.length", polling=250, timeout=120_000)
    return page, page.evaluate("times.took[0]")


def _keystrokes(page):
    times = sorted(_timed(page, partial(_press, page, key)) for key in f" {TYPED} waaksik hinuk")
    return statistics.median(times), times[int(0.95 * len(times))]


def _press(page, key):
    # Playwright sends no key event for a letter that an English keyboard lacks.
    if not key.isascii():
        page.evaluate("times.began = performance.now()")
    page.keyboard.type(key)


def _megabytes(profile):
    """Of the page's process, which holds the worker: its own memory, and its share of Chromium's."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            command = (process / "cmdline").read_text()
            if "--type=renderer" in command and profile in command:
                sizes.append(int(re.search(r"Pss: +(\d+)", (process / "smaps_rollup").read_text())[1]))
        except OSError:
            continue
    return max(sizes) * 1024 / 1e6


def measure(context, address, text, profile):
    context.add_init_script(_STOPWATCH)
    page, first = _start(context, address)
    _timed(page, lambda: page.keyboard.insert_text("waaksik hižą"))
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    starts, first_memory = [], _megabytes(profile)
    for _ in range(STARTS):
        page.close()
        page, took = _start(context, address)
        assert page.locator("#editor .squiggle").count()
        starts.append(took)
    page.keyboard.press("End")
    short = _keystrokes(page)
    page.keyboard.press("Control+a")
    opening = _timed(page, lambda: page.evaluate(_PASTE, text))
    long = _keystrokes(page)
    return [
        ("Download, MB", sum(path.stat().st_size for path in SITE.iterdir()) / 1e6, 25),
        ("First visit over loopback, s", first / 1000, None),
        ("Memory just after it, MB", first_memory, 300),
        ("First squiggle of a cached start, s", statistics.median(starts) / 1000, 4),
        ("Keystroke in a line, median, ms", short[0], 50),
        ("The same, 95th percentile", short[1], None),
        ("Pasting 100 KB, s", opening / 1000, 2),
        ("Keystroke in 100 KB, median, ms", long[0], 50),
        ("The same, 95th percentile", long[1], None),
        ("Memory after all that, MB", _megabytes(profile), 300),
    ]


if __name__ == "__main__":
    corpus = Path(sys.argv[1]) if sys.argv[1:] else ROOT.parent / "shared/corpus"
    text = "\n".join(document([corpus / "dev", corpus / "train"], 100_000))
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with served(SITE) as address, TemporaryDirectory() as profile, sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": [LOOPBACK_ONLY]}
        with playwright.chromium.launch_persistent_context(profile, **options) as context:
            figures = measure(context, address, text, profile)
    rows = [[name, value, most and verdict(value <= most, f"≤ {most}")] for name, value, most in figures]
    show("The page", ["", "Measured", "Target"], rows)
