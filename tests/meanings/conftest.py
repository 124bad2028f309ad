"""A small pack with homonyms. Its glossed lines are strings of words for the counts, and not meant as sentences."""

from pathlib import Path

import pytest

from hocak_lsp import Checker
from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.build import build

ROOT = Path(__file__).parents[2]
DICTIONARY = """\
word,pos,meaning,label
wąąk,noun,upper region,
wąąk,noun,man,
hii,noun,tooth,
hiira,verb,bathe,
ree,noun,penis,
ree,verb,go,
šųųcge,noun,testicle,
wįį,verb,break wind,
huuporo,N.,knee,Anat
šųųk,noun,"dog, horse",
ruža,,"wash, v.tr.",
ruxoro,verb,peel,
nųųwąk,verb,run,
nįįkjąk,noun,child,
mąįtajeehi,noun,wind,
haašjek,noun,strawberries,
hiperes,verb,know,
hinįk,noun,son,
tuuc,verb,be cooked,
haja,verb,see,
wažątire,noun,car,sacred
"""
GLOSSED = """\
sentence\tsegmented\tgloss
hinįk hiira\thinįk hii=ra\tson have.kin=DEF
tuuc hiira hiire\ttuuc hii=ra hii-ire\tbe.cooked make/CAUS=DEF make/CAUS-SBJ.3PL
wąąkra wįįre\twąąk=ra wįį-ire\tman=DEF make/CAUS\\1E.U-SBJ.3PL
rook hožura ruxoroire\trook_hožu=ra ruxoro-ire\tpie=DEF peel-SBJ.3PL
hąąke tuuža\thąąke tuuža\tNEG.IN wash\\1E.A
wažątirera haja\twažątire=ra haja\tcar=DEF see
caa caara caaižą xete\tcaa caa=ra caa-ižą xete\tdeer deer=DEF deer-one be.big
"""
COGNATES = "headword\tpos_of_cognate_set\tenglish\tcognate_set\nsaacą\tverb\t\tfive (2)\nwąąk\t\t\tchild > youth\n"
GLOSSES = "segmented\tgloss\nwijuk-ra šuuk-ra mąs\tcat-DEF dog-DEF metal\n"


@pytest.fixture(scope="session")
def make(tmp_path_factory, quick_pack):
    """Builds a pack from files by name, on the small grammar or on the pack in `base`, and gives its folder."""
    lines = (ROOT / "data/sensitive-meanings.txt").read_text(encoding="utf-8").splitlines()

    def make(files, base=None, out=None):
        folder = tmp_path_factory.mktemp("meanings")
        (folder / "in").mkdir()
        for name, text in files.items():
            (folder / "in" / name).write_text(text, encoding="utf-8")
        titles = {name: name.partition(".")[0].title() for name in files}
        sources = read_sources([folder / "in"], sensitive_meanings=lines, titles=titles)
        facts = Facts.read(base or quick_pack)
        build(sources, out or folder / "pack", facts, Measured.read(base, facts) if base else Measured())
        return out or folder / "pack"

    return make


@pytest.fixture(scope="session")
def glossed_pack(make):
    words = (ROOT / "tests/tiny/words.txt").read_text(encoding="utf-8")
    files = {"dictionary.csv": DICTIONARY, "glossed.tsv": GLOSSED, "cognates.tsv": COGNATES, "articles.tsv": GLOSSES}
    return make(files | {"words.txt": words})


@pytest.fixture(scope="session")
def checker(glossed_pack):
    return Checker(glossed_pack)


@pytest.fixture(scope="session")
def bundled_checker():
    return Checker()
