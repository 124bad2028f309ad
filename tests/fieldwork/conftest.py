import pytest

from hocak_lsp import Checker


@pytest.fixture(scope="session")
def checker(tiny_pack):
    return Checker(tiny_pack)
