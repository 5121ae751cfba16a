"""What all the tests share. A site is built, and a JupyterLab started, once in each process."""

import pytest

from spider_widget.site.building import pyodide_files, site_files, write_site
from tests.browser.servers import jupyterlab
from tests.site.serving import FileServer


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the player's real saves."""
    monkeypatch.setenv("SPIDER_WIDGET_HOME", str(tmp_path / "spider-home"))


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    """Its address and its folder. Each notebook has a kernel of its own."""
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as address:
        yield address, folder


@pytest.fixture(scope="session")
def real_pyodide():
    return pyodide_files()


@pytest.fixture(scope="session")
def built_site(real_pyodide):
    return site_files(real_pyodide)


@pytest.fixture(scope="session")
def site(built_site, tmp_path_factory):
    """A server of the offline page, for tests that neither change it nor stop it."""
    write_site(folder := tmp_path_factory.mktemp("site"), built_site)
    yield (server := FileServer(folder))
    server.stop()
