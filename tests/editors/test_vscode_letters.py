"""The extension's test of whether a text is like Hoocąk, run in Node.js."""

import json
import subprocess

from driving import EDITORS, installed

LIKE = [
    "waaksik",
    "suuk - dog",
    "hižą",
    "HINŲK",
    "wa\u0328a\u0328ks\u030cik",
    "The word for a woman is hinųk, and we will learn it in the second week of the course, with the other nouns.",
    "nuup: two\ntaani: three\njoop: four\nsaaca: five\nsuuk: dog",
]
UNLIKE = [
    "",
    "Isaac went skiing in Hawaii, with a naïve fiancée and a vacuum flask.",
    "(i) one, (ii) two, (iii) three, (xxii) many",
    "A Wii, some ASCII, and the bazaar.",
    "One anime fan in our class says kawaii about all of the things that she finds in the shop on the corner.",
    "To są książki, które mają być na półce.",
    "Aš mokausi lietuvių kalbą ir skaitau šią knygą.",
    "Naše škola má příliš mnoho žáků.",
    "Huomenna saan uuden kirjan ja luen sitä kotona.",
    "Zijn naam staat op de kaart bij de muur.",
    "a" * 100_000 + "l",
]


def test_hoocak_is_told_from_languages_with_the_same_letters():
    node, folder = installed("code-server", "node"), EDITORS / "vscode"
    build = "require('esbuild').buildSync({ entryPoints: ['src/letters.ts'], format: 'cjs', write: false })"
    script = f"""
        eval({build}.outputFiles[0].text);
        const texts = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        console.log(JSON.stringify(texts.filter(module.exports.looksLikeHoocak)));
    """
    found = subprocess.check_output([node, "-e", script], cwd=folder, input=json.dumps(LIKE + UNLIKE), encoding="utf-8")
    assert json.loads(found) == LIKE
