import pytest

from spider_widget.analysis.solver import solve


@pytest.fixture(autouse=True, scope="package")
def compiled():
    solve("00000-1")
