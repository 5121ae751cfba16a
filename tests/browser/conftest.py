"""One JupyterLab, one browser and one page serve all the browser tests of a process."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.lab import WIDE, Lab

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield (launched := chromium.launch(playwright))
        launched.close()


@pytest.fixture(scope="package")
def shared_lab(browser, lab_server):
    permissions = ["clipboard-read", "clipboard-write"]
    context = browser.new_context(viewport=WIDE, has_touch=True, permissions=permissions)
    yield Lab(context, *lab_server)
    context.close()


@pytest.fixture
def lab(shared_lab, tmp_path):
    shared_lab.reset(tmp_path / "spider-home")
    yield shared_lab
    # JupyterLab has errors of its own; the table's code is loaded from a blob.
    assert not [error for error in shared_lab.errors if "blob:" in error]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In a parallel run, tests that share a server or a browser stay in one process."""
    for item in items:
        if "browser" in item.fixturenames:
            group = "lab" if "lab" in item.fixturenames else "hosts"
            item.add_marker(pytest.mark.xdist_group(group))
