"""Retakes docs/screenshot.png in real VS Code, with the bundled pack: python tests/editors/screenshot.py"""

import tempfile
from pathlib import Path

from driving import EDITORS, environment_with_server
from playwright.sync_api import expect
from workbench import chromium, install_extension, vscode

# Attested words. Three are typed as on an English keyboard.
SHEET = """\
# Words for this week

- nųųp: two
- taani: three
- joop: four
- saaca: five
- šųųk: dog
- hinųk: woman
- waaksik: person"""
LOOK = {"editor.fontSize": 16, "editor.minimap.enabled": False, "breadcrumbs.enabled": False}
WIDTH, HEIGHT = 640, 425


def main():
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        (folder / "course").mkdir()
        (folder / "course/vocabulary.md").write_text(SHEET, encoding="utf-8")
        extensions, environment = install_extension(folder), environment_with_server(folder / "home")
        with vscode(browser, extensions, environment, folder / "course", LOOK, device_scale_factor=1.5) as code:
            code.open("vocabulary.md")
            expect(code.squiggles).to_have_count(3)
            for key in ("Control+End", "Home", "Control+ArrowRight", "Control+ArrowRight"):
                code.keyboard.press(key)
            code.open_quick_fixes()
            corner = code.tab.bounding_box()
            clip = {"x": corner["x"], "y": corner["y"], "width": WIDTH, "height": HEIGHT}
            code.page.screenshot(path=EDITORS.parent / "docs/screenshot.png", clip=clip, animations="disabled")


if __name__ == "__main__":
    main()
