import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the player's real saves."""
    monkeypatch.setenv("SPIDER_WIDGET_HOME", str(tmp_path / "spider-home"))
