import pytest

from spider_widget.storage.store import home_folder, player_store


@pytest.fixture
def home(own_home):
    return home_folder()


@pytest.fixture
def store(home):
    yield (store := player_store())
    store.close()
