import pytest
from workbench import chromium, install_extension


@pytest.fixture(scope="session")
def extensions(tmp_path_factory):
    return install_extension(tmp_path_factory.mktemp("extension"))


# No wider in scope: while Playwright runs, it holds the event loop that the async tests need.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
