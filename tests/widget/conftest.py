import pytest

from spider_widget.widget.connection import Connection
from tests.widget.client import Client


@pytest.fixture
def show():
    """Opens tables, as `Connection` does, and closes them after the test."""
    connections = []

    def opened(*arguments, **options):
        connections.append(Connection(*arguments, **options))
        return Client(connections[-1])

    yield opened
    for connection in connections:
        connection.table.close()
