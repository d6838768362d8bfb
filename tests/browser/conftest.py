import shutil
from contextlib import ExitStack

import pytest

from tests.browser.chromium import launched, watched


@pytest.fixture(scope="module")
def browser():
    """One for each file: Playwright's event loop must be gone before other tests start their own."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the PATH")
    with launched() as browser:
        yield browser


@pytest.fixture
def keep():
    """Enters a context, such as a server or a camera, until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def visit(browser, keep):
    """Opens a watched page. It is closed before whatever was kept earlier."""
    return lambda url, **options: keep(watched(browser, url, **options))
