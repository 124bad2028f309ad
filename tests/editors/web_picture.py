"""Retakes docs/web.png from the built site: python tests/editors/web_picture.py"""

import sys

from driving import EDITORS
from workbench import chromium

sys.path.append(str(EDITORS.parent))
from benchmarks.web import SITE, served

# Attested words. Three are typed as on an English keyboard.
SHEET = "Words for this week\ntaani: three\nwaaksik: person\nnųųp: two\njoop: four\nsaaca: five\nšųųk: dog"

with served(SITE) as address, chromium() as browser:
    page = browser.new_page(viewport={"width": 1100, "height": 560})
    page.goto(address)
    page.keyboard.insert_text(SHEET)
    page.click("#editor .squiggle:has-text('waaksik')")
    for shown in (".fix", ".finding", "#meaning"):
        page.wait_for_selector(shown)
    page.screenshot(path=EDITORS.parent / "docs/web.png")
