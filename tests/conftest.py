import os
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

TESTS = Path(__file__).parent
TINY = TESTS / "tiny"
NO_PRIVILEGE = 1314


def pytest_configure(config):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does, for processes that import numpy first.
    if config.args_source != pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.option.markexpr = "not applications"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        drives_editor = item.path.parent == TESTS / "editors" and item.path.stem != "test_editor_files"
        if drives_editor or item.path.stem == "test_export_writer":
            item.add_marker("applications")


def _symlink(target, link, *arguments, make=os.symlink, **options):
    """Wine pretends to make one. This refuses, as Windows does for most users."""
    make(target, link, *arguments, **options)
    if not os.path.lexists(link):
        raise OSError(None, "no symlink was made", link, NO_PRIVILEGE)


if os.name == "nt":
    os.symlink = _symlink


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except OSError as error:
        if getattr(error, "winerror", None) == NO_PRIVILEGE:
            pytest.skip("needs symlinks")
        raise


def _built(tmp_path_factory, facts):
    folder = tmp_path_factory.mktemp("tiny") / "pack"
    build(read_sources([TINY]), folder, facts, Measured())
    return folder


@pytest.fixture(scope="session")
def tiny_pack(tmp_path_factory):
    return _built(tmp_path_factory, Facts.read(HOOCAK))


@pytest.fixture(scope="session")
def quick_pack(tmp_path_factory):
    """The tiny pack with a few affixes, for tests that build on it. Spelling all of them out takes seconds."""
    small = {f"morphology/{path.name}": path.read_text(encoding="utf-8") for path in (TESTS / "grammar").iterdir()}
    return _built(tmp_path_factory, Facts(Facts.read(HOOCAK).tables | small))


@pytest.fixture(scope="session")
def corpus():
    folder = Path(__file__).parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus is not beside this checkout")
    return folder
