import pytest

from tests.table import Table


@pytest.fixture
def set_table():
    """Makes tables, each with a config of dotted keys."""
    tables = []

    def make(*args, **kwargs):
        tables.append(Table(*args, **kwargs))
        return tables[-1]

    yield make
    for table in tables:
        table.pins.close()


@pytest.fixture
def table(set_table):
    return set_table()
