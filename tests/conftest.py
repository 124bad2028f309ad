from pathlib import Path

import pytest
from hypothesis import settings

from hocak_lsp.packs.facts import Facts
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import HOOCAK
from hocak_lsp.packs.sources import read_sources
from hocak_lsp.training.build import build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

TINY = Path(__file__).parent / "tiny"


@pytest.fixture(scope="session")
def tiny_pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "pack"
    build(read_sources([TINY]), folder, Facts.read(HOOCAK), Measured())
    return folder


@pytest.fixture(scope="session")
def corpus():
    folder = Path(__file__).parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus is not beside this checkout")
    return folder
