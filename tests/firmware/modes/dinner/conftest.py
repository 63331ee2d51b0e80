import pytest


@pytest.fixture
def table(table):
    table.start("dinner", [1, 2, 3, 4])
    return table
