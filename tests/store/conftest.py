from contextlib import closing

import pytest

from golf_solitaire.store.database import Database
from golf_solitaire.store.schema import prepare


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        prepare(opened)
        yield opened
